// The viewer's own cards.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { startDrag } from "../input/drag";
import { press } from "../input/press";
import { type HandRoom, layOutHand } from "../layout/hand";
import { showAllActions } from "../play/actions";
import { choicesOf } from "../play/offers";
import { enlarge, marked, tapPlace, toggleHeld } from "../play/taps";
import { carried, selected } from "../state/holding";
import { scene } from "../state/pending";
import { isAwaited, keyed, MINE } from "../state/places";
import { low, short, wide } from "../state/screen";
import { faceOf } from "../state/table";
import { Art, nameOf } from "./Art";
import { useBox } from "./hooks";
import { counted } from "./Text";

function roomFor(width: number, indexed: boolean): HandRoom {
  const room = { width, strip: indexed ? 24 : 32, wholeRows: indexed ? 0 : 1, showing: 1.04 };
  if (low.value) return { ...room, cardWidth: 72, rows: 2, showing: 0.74 };
  if (wide.value) return { ...room, cardWidth: 108, rows: 3, strip: room.strip + 8 };
  if (short.value) return { ...room, cardWidth: indexed ? 62 : 70, rows: 3, showing: 0.8 };
  return { ...room, cardWidth: indexed ? 78 : 96, rows: 5, wholeRows: 2 * room.wholeRows };
}

export function Hand(): JSX.Element {
  const width = useSignal(0);
  const focused = useSignal("");
  const ref = useBox<HTMLElement>((box) => {
    width.value = box.width;
  });
  const { hand, free, offers } = scene.value;
  const cards = keyed(hand);
  const indexed = cards.every(({ held }) => !held.face || faceOf(held)?.indexed);
  const layout = layOutHand(cards.length, roomFor(width.value, indexed));
  const last = layout.slots.at(-1);
  const takes = marked.value.has(MINE);
  // In a game, the cards that can be played are told from those that cannot.
  const judged = !free && isAwaited(scene.value) && cards.some(({ held }) => held.tap);
  const sets = offers
    .flatMap((offer) => [offer, ...choicesOf(offer)])
    .flatMap((offer) => ("pick" in offer ? offer.pick : (offer.uses ?? [])));
  const isInASet = (position: number): boolean =>
    sets.some(({ among }) => among.length === 0 || among.includes(position));
  const emptiness = hand ? (free ? "Your hand is empty" : "") : "Drag a card here to take a seat";
  const stop = cards.some(({ key }) => key === focused.value) ? focused.value : cards[0]?.key;
  const classes = [
    takes && "takes",
    isAwaited(scene.value) && "active",
    layout.width > width.value && "scrolls",
  ];

  return (
    <section
      ref={ref}
      class={`hand ${classes.filter(Boolean).join(" ")}`}
      aria-label={`Your hand, ${counted(cards.length, "card")}`}
      data-place="hand"
      data-pile={MINE}
      data-count={cards.length}
      style={{ "--w": `${layout.cardWidth}px` }}
    >
      <div
        class="rows"
        style={{ width: `${layout.width}px`, height: hand ? `${layout.height}px` : undefined }}
      >
        <span class="anchor" />
        {(takes || cards.length === 0) && (
          <button type="button" class="vacant" disabled={!takes} onClick={() => tapPlace(MINE)}>
            <span>{takes ? "Take into your hand" : emptiness}</span>
          </button>
        )}
        {cards.map(({ key, held }, index) => {
          const slot = layout.slots[index];
          if (!slot) return null;
          const picked = selected.value.hand.includes(key);
          const legal = judged && held.tap !== undefined;
          const state = [
            picked && "picked",
            carried.value.hand.includes(key) && "lifted",
            legal && "legal",
            held.marked && "marked",
          ];
          return (
            <button
              key={key}
              type="button"
              class={`card ${state.filter(Boolean).join(" ")} ${judged && !legal && !isInASet(held.position) ? "barred" : ""}`}
              style={{
                width: `${slot.width}px`,
                height: `${slot.height}px`,
                transform: `translate(${slot.x}px, ${slot.y}px)`,
                "--tilt": `${slot.tilt}deg`,
              }}
              tabIndex={key === stop ? 0 : -1}
              aria-pressed={picked}
              data-card={faceOf(held)?.name}
              data-key={key}
              onFocus={() => {
                focused.value = key;
              }}
              onClick={() => toggleHeld(key)}
              onPointerDown={(event) => {
                const holding = picked ? selected.value : { hand: [key], piles: [] };
                const art = event.currentTarget.querySelector(".art");
                press(event, {
                  drag: art ? (from) => startDrag(holding, art, from) : undefined,
                  long: () => enlarge([held]),
                });
              }}
              onContextMenu={(event) => {
                event.preventDefault();
                if (event.button !== 2) return;
                if (!picked) selected.value = { hand: [key], piles: [] };
                showAllActions(nameOf(held));
              }}
            >
              <span class="unseen">{legal ? `${nameOf(held)}, playable` : nameOf(held)}</span>
              <Art card={held} covered={slot.width < layout.cardWidth * 0.7} />
              {held.caption && (
                <b class="caption" aria-hidden="true">
                  {held.caption}
                </b>
              )}
            </button>
          );
        })}
        {last && (
          <span class="end" style={{ transform: `translate(${last.x + last.width}px, ${last.y}px)` }} />
        )}
      </div>
    </section>
  );
}
