// A pile on the felt. A card takes that card; the label and the count take the whole pile.

import type { ButtonHTMLAttributes, JSX } from "preact";
import { startDrag } from "../input/drag";
import { press } from "../input/press";
import { reveal } from "../layout/camera";
import type { Lie } from "../layout/felt";
import { CARD, INSET } from "../layout/geometry";
import { captionAt, isSpread, SLOT_STEP } from "../layout/pile";
import { isShared } from "../layout/room";
import { showAllActions } from "../play/actions";
import { canHandle, enlarge, marked, tapPile } from "../play/taps";
import type { Card, Pile as PileData } from "../protocol";
import {
  allOf,
  cardsAt,
  carried,
  type Holding,
  selected,
  selectIn,
  selectionOn,
  topOf,
} from "../state/holding";
import { scene } from "../state/pending";
import { backOf, firstShown, isSelected, sizeOf, titleOf } from "../state/places";
import { faceOf } from "../state/table";
import { Art, nameOf } from "./Art";
import { counted } from "./Text";

/** A pile shows one more edge from each of these sizes on. */
const DEPTHS = [2, 5, 12, 24, 40];

export function Pile({ pile, lie }: { pile: PileData; lie: Lie }): JSX.Element {
  const [cards, scale] = [pile.cards ?? [], lie.scale ?? 1];
  const [chosen, lifted] = [selectionOn(selected.value, pile.id), selectionOn(carried.value, pile.id)];
  const selection = lifted ?? chosen;
  const taken = selection ? sizeOf(selection) : 0;
  const handled = canHandle(pile);
  const takes = marked.value.has(pile.id);
  const isRoomy = pile.kind === "trick" || Boolean(pile.room) || lie.cards.length === 0;
  const across = isRoomy ? [INSET.x, lie.width / scale - CARD.width - INSET.x] : lie.cards.map(({ x }) => x);
  const resting = pile.count - (pile.fanned ? cards.length : Math.max(taken, 1));
  const edges = DEPTHS.filter((least) => resting + 1 >= least).length;

  const holdingAt = (position: number | undefined): Holding => {
    const within = position === undefined ? chosen?.whole : isSelected(chosen, pile, position);
    if (chosen && within)
      return { hand: [], piles: [chosen, ...selected.value.piles.filter((it) => it !== chosen)] };
    if (position === undefined) return { hand: [], piles: [allOf(pile)] };
    return { hand: [], piles: [pile.fanned ? cardsAt(pile, [position]) : topOf(pile, 1)] };
  };
  const menu = (position: number | undefined): void => {
    if (!handled) return;
    selectIn(pile.id, holdingAt(position).piles[0] ?? null, false);
    showAllActions(pile.name);
  };
  const gestures = (position?: number, card?: Card): ButtonHTMLAttributes<HTMLButtonElement> => ({
    onClick: (event) => tapPile(pile, position, event.shiftKey || event.ctrlKey || event.metaKey),
    onPointerDown: (event) => {
      const holding = holdingAt(position);
      const own = holding.piles[0]?.whole ? null : event.currentTarget.querySelector(".art");
      const grabbed = own ?? event.currentTarget.parentElement?.querySelector(".base");
      press(event, {
        drag: handled && grabbed ? (from) => startDrag(holding, grabbed, from) : undefined,
        long: () => (card && faceOf(card) ? enlarge([card]) : menu(position)),
      });
    },
    onContextMenu: (event) => {
      event.preventDefault();
      if (event.button === 2) menu(position);
    },
    onFocus: (event) => event.currentTarget.matches(":focus-visible") && isShared(pile) && reveal(lie),
  });

  const classes = [
    pile.fanned ? "fanned" : "squared",
    handled && "handled",
    takes && "takes",
    isSpread(pile) && "spread",
    pile.kind === "trick" && "trick",
    pile.room && "roomy",
  ];
  return (
    <fieldset
      class={`pile ${classes.filter(Boolean).join(" ")}`}
      aria-label={`${pile.name}, ${counted(pile.count, "card")}`}
      data-place={pile.name}
      data-pile={pile.id}
      data-count={pile.count}
      style={{
        width: `${lie.width / scale}px`,
        height: `${lie.height / scale}px`,
        transform: `translate(${lie.x}px, ${lie.y}px) scale(${scale})`,
        fontSize: `${0.9 / Math.min(scale, 0.9)}em`,
        "--left": `${Math.min(...across)}px`,
        "--right": `${Math.max(...across)}px`,
      }}
    >
      <span class="zone" />
      <span class="anchor" />
      <span class={`base edges-${edges}`}>{resting > 0 && <Art card={backOf(cards.at(-1))} />}</span>
      {Array.from({ length: pile.room ?? 0 }, (_, at) => (
        <span key={at} class="slot" style={{ left: `${INSET.x + at * SLOT_STEP}px` }} />
      ))}
      {cards.length === 0 && (
        <button type="button" class="vacant" aria-label={`${pile.name}, empty`} {...gestures()} />
      )}
      {cards.map((card, index) => {
        const position = firstShown(pile) + index;
        const { x, y, showing } = lie.cards[index] ?? { ...INSET, showing: CARD.width };
        const picked = isSelected(chosen, pile, position);
        const state = [
          picked && "picked",
          isSelected(lifted, pile, position) && "lifted",
          card.sideways && "sideways",
          card.marked && "marked",
          card.tap && "legal",
        ];
        return (
          <button
            key={keyOf(cards, index)}
            type="button"
            class={`card ${state.filter(Boolean).join(" ")}`}
            style={{
              width: `${showing}px`,
              transform: `translate(${x}px, ${y}px)`,
            }}
            tabIndex={index === cards.length - 1 ? 0 : -1}
            aria-pressed={handled ? picked : undefined}
            data-card={faceOf(card)?.name}
            {...gestures(position, card)}
          >
            <span class="unseen">{takes ? `Put on ${pile.name}` : `${nameOf(card)}, in ${pile.name}`}</span>
            <Art card={card} covered={showing < CARD.width * 0.7} />
            {pile.kind !== "trick" && captionAt(cards, index) && (
              <span class="caption" aria-hidden="true">
                {card.caption}
              </span>
            )}
            {card.counters ? (
              <b class="counters" aria-hidden="true">
                {card.counters}
              </b>
            ) : null}
          </button>
        );
      })}
      {pile.fanned && resting > 0 && <b class="beneath">+{resting}</b>}
      <button type="button" class={`label ${chosen?.whole ? "picked" : ""}`} tabIndex={-1} {...gestures()}>
        <span>{labelOf(pile)}</span>
        {pile.count > (pile.fanned && !handled ? cards.length : 0) && <b class="count">{pile.count}</b>}
      </button>
      {handled && pile.count > 1 && (
        <b class={`coming ${taken > 0 ? "taken" : ""}`} aria-hidden="true" data-all={pile.count}>
          <span>{Math.max(taken, 1)} of </span>
          {pile.count}
        </b>
      )}
    </fieldset>
  );
}

/** A card keeps its element while others come and go, so that it glides. */
function keyOf(cards: Card[], index: number): string {
  const face = cards[index]?.face;
  return `${face}#${cards.slice(0, index).filter((other) => other.face === face).length}`;
}

function labelOf(pile: PileData): string {
  // Before its seat, a pile need not say whose it is.
  if (!isShared(pile))
    return pile.kind === "discards"
      ? "Discards"
      : pile.name.replace(`${scene.value.seats[pile.seat ?? -1]?.name}'s `, "");
  const discards = scene.value.piles.filter((other) => other.kind === "discards" && isShared(other));
  return discards.length === 1 && pile.kind === "discards" && pile.deck
    ? "Discards"
    : titleOf(scene.value, pile);
}
