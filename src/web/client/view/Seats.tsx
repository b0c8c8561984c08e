// Who sits at the table, in the order of play from the viewer on.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { enlarge, marked, tapPlace } from "../play/taps";
import type { Seat as SeatData } from "../protocol";
import { scene } from "../state/pending";
import { MINE, placeOfSeat } from "../state/places";
import { panel } from "../state/sheets";
import { faceOf, people } from "../state/table";
import { Art } from "./Art";
import { counted } from "./Text";

export function Seats(): JSX.Element | null {
  const { seats, hand } = scene.value;
  const ref = useRef<HTMLElement | null>(null);
  const active = seats.findIndex((seat) => seat.active);
  useEffect(() => {
    ref.current?.querySelector(".active")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [active]);
  if (seats.length === 0) return null;
  const order = seats.map((_, index) => (index + (hand?.seat ?? 0)) % seats.length);
  return (
    <section
      ref={ref}
      class={`seats ${seats.some((seat) => seat.showing) ? "showing" : ""}`}
      aria-label="Seats"
    >
      {order.map((index) => seats[index] && <Seat key={index} seat={seats[index]} index={index} />)}
    </section>
  );
}

function Seat({ seat, index }: { seat: SeatData; index: number }): JSX.Element {
  const place = placeOfSeat(scene.value, index);
  const own = place === MINE;
  const takes = !own && marked.value.has(place);
  const present = people.value.some((person) => person.seat === index);
  const showing = (seat.showing ?? []).map((face) => ({ face }));
  const facts = [
    own ? `${seat.name} (you)` : seat.name,
    counted(seat.cards, "card"),
    seat.score && counted(seat.score.value, seat.score.unit),
    ...(seat.badges ?? []),
    seat.active && "to play",
    seat.out && "out",
    present && "here",
  ];
  const tapped = (): void => {
    if (tapPlace(place)) return;
    if (showing.length > 0) enlarge(showing, seat.name);
    else panel.value = "Scores";
  };
  const classes = [
    own && "own",
    takes && "takes",
    seat.active && "active",
    seat.out && "out",
    present && "present",
  ];
  return (
    <div
      class={`seat ${classes.filter(Boolean).join(" ")}`}
      data-place={own ? undefined : seat.name}
      data-pile={place}
      data-count={seat.cards}
    >
      <button type="button" onClick={tapped}>
        <span class="unseen">{facts.filter(Boolean).join(", ")}</span>
        <b class="name" aria-hidden="true">
          {seat.name}
        </b>
        <span class="held" aria-hidden="true" hidden={scene.value.status.stage === "lobby"}>
          <span class="anchor" />
          {seat.cards}
        </span>
        {seat.score && (
          <span class="score" aria-hidden="true">
            {seat.score.value.toLocaleString("en")}
          </span>
        )}
        {seat.badges && <small aria-hidden="true">{seat.badges.join(" · ")}</small>}
      </button>
      {showing.length > 0 && (
        // biome-ignore lint/a11y: The seat's button opens the same cards.
        <span class="shown" onClick={tapped}>
          {showing.map((card, at) => (
            <span
              key={at}
              class="card"
              role="img"
              aria-label={faceOf(card)?.name}
              data-card={faceOf(card)?.name}
            >
              <Art card={card} />
            </span>
          ))}
        </span>
      )}
    </div>
  );
}
