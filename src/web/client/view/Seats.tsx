// Who sits at the table.

import type { JSX } from "preact";
import type { Box } from "../layout/geometry";
import { MOST_ON_A_SEAT, room } from "../layout/room";
import { enlarge, marked, tapPlace } from "../play/taps";
import type { Seat as SeatData } from "../protocol";
import { scene } from "../state/pending";
import { MINE, placeOfSeat, usualBack } from "../state/places";
import { panel } from "../state/sheets";
import { faceOf, people } from "../state/table";
import { Art } from "./Art";
import { Chips } from "./Chips";
import { Clock } from "./Clock";
import { Icon } from "./Icon";
import { counted } from "./Text";

export function Seats(): JSX.Element {
  return (
    <section class="seats" aria-label="Players">
      {[...room.value.seats].map(([index, box]) => (
        <Seat key={index} index={index} box={box} />
      ))}
    </section>
  );
}

/** A name always has the same colour. */
function hueOf(name: string): number {
  return [...name].reduce((hash, letter) => (hash * 67 + (letter.codePointAt(0) ?? 0) * 29) % 360, 0);
}

export function Avatar({ seat }: { seat: SeatData }): JSX.Element {
  return (
    <span
      class={`avatar ${seat.team === undefined ? "" : `team-${seat.team % 2}`}`}
      style={{ "--hue": hueOf(seat.name) }}
    >
      {seat.computer ? <Icon name="computer" /> : [...seat.name][0]?.toUpperCase()}
      {seat.dealer && <b class="dealer">D</b>}
    </span>
  );
}

/** Without a box, it is the viewer's own, on the bar. */
export function Seat({ index, box }: { index: number; box?: Box & { flat: boolean } }): JSX.Element | null {
  const table = scene.value;
  const seat = table.seats[index];
  if (!seat) return null;
  const place = placeOfSeat(table, index);
  const own = place === MINE;
  const present = people.value.some((person) => person.seat === index);
  const all = seat.showing ?? [];
  // More cards than these lie before it as a pile, which is then the place.
  const [showing, isThePlace] = all.length > MOST_ON_A_SEAT ? [[], false] : [all, !own];
  const { deadline, stage, resting } = table.status;
  const isToPlay = seat.active && stage === "playing" && !resting;
  const facts = [
    own ? `${seat.name} (you)` : seat.name,
    counted(seat.cards, "card"),
    seat.score && counted(seat.score.value, seat.score.unit),
    seat.bet && `${seat.bet} in front`,
    seat.team !== undefined && `team ${seat.team + 1}`,
    seat.dealer && "dealer",
    ...(seat.badges ?? []),
    isToPlay && "to play",
    present && "here",
  ];
  const tapped = (): void => {
    if (tapPlace(place)) return;
    if (all.length > 0) enlarge(all, seat.name);
    else panel.value = "Scores";
  };
  const classes = [
    own && "own",
    box?.flat && "flat",
    !own && marked.value.has(place) && "takes",
    seat.active && "active",
    seat.out && "out",
    present && "present",
  ];
  return (
    <div
      class={`seat ${classes.filter(Boolean).join(" ")}`}
      style={box && inPixels(box)}
      data-seat={seat.name}
      data-place={isThePlace ? seat.name : undefined}
      data-pile={own ? undefined : place}
      data-count={seat.cards}
    >
      <button type="button" onClick={tapped}>
        <span class="unseen">{facts.filter(Boolean).join(", ")}</span>
        <span class="figure" aria-hidden="true">
          <Avatar seat={seat} />
          {!own && (
            <span class={`held ${seat.cards === 0 || showing.length > 0 ? "none" : ""}`}>
              <span class="anchor">
                <Art card={usualBack(table)} />
              </span>
              <b>{seat.cards}</b>
            </span>
          )}
          {!own && isToPlay && deadline !== undefined && <Clock deadline={deadline} small />}
        </span>
        <span class="about" aria-hidden="true">
          <b class="name">{seat.name}</b>
          {seat.score && (
            <span class={`score ${seat.score.unit}`}>{seat.score.value.toLocaleString("en")}</span>
          )}
          {seat.badges && <small class="badges">{seat.badges.join(" · ")}</small>}
        </span>
      </button>
      {showing.length > 0 && (
        <span class="shown">
          {showing.map((card, at) => (
            <span
              key={at}
              class={`card ${card.marked ? "marked" : ""}`}
              role="img"
              aria-label={faceOf(card)?.name}
              data-card={faceOf(card)?.name}
            >
              <Art card={card} />
            </span>
          ))}
        </span>
      )}
      {!own && seat.bet ? <Chips amount={seat.bet} /> : null}
    </div>
  );
}

export function inPixels({ x, y, width, height }: Box): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
