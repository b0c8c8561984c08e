// What a tap, a click or Enter does: it selects, or sends cards of the hand to a place that is marked. Tapping one pile after
// another is how people look at them, so that never moves a card.

import { computed } from "@preact/signals";
import type { Card, Pile, PileId } from "../protocol";
import {
  adding,
  allOf,
  cardsAt,
  carried,
  deselect,
  isEmpty,
  selected,
  selectIn,
  selectionOn,
  selectionsOf,
  topOf,
} from "../state/holding";
import { scene } from "../state/pending";
import { firstShown, isSelected, pileOf } from "../state/places";
import { sheet } from "../state/sheets";
import { faceOf, streaming } from "../state/table";
import { put, takers } from "./moves";
import { choicesOf, fits } from "./offers";

/** The places that would take what is being dragged, or else what is selected in the hand. */
export const marked = computed(() => {
  if (!isEmpty(carried.value)) return takers(scene.value, carried.value);
  return selected.value.hand.length > 0 ? takers(scene.value, selected.value) : new Set<never>();
});

/** Says whether the place took the selection. */
export function tapPlace(place: PileId): boolean {
  if (!marked.value.has(place)) return false;
  put(selected.value, { pile: place });
  return true;
}

export function toggleHeld(key: string): void {
  const table = scene.value;
  const before = selected.value.hand;
  const [longer] = selectionsOf(table, { hand: [...before, key], piles: [] });
  const offers = table.offers
    .flatMap((offer) => [offer, ...choicesOf(offer)])
    .filter((offer) => "pick" in offer || offer.uses);
  const mayJoin = table.free || offers.some((offer) => fits(offer, longer, true));
  // A pick of three takes no fourth. Any other card that does not go with the selection starts a new one.
  const isFull =
    before.length > 1 && offers.some((offer) => "pick" in offer && offer.pick.most === before.length);
  if (isFull && !mayJoin && !before.includes(key)) return;
  const hand = before.includes(key)
    ? before.filter((other) => other !== key)
    : [...(mayJoin ? before : []), key];
  if (hand.length === 0) deselect();
  else selected.value = { hand, piles: [] };
}

/** Without a position, the pile's label or its empty place was tapped. `also` keeps other piles selected. */
export function tapPile(pile: Pile, position: number | undefined, also: boolean): void {
  if (!also && tapPlace(pile.id)) return;
  if (!canHandle(pile)) {
    enlarge(
      position === undefined ? (pile.cards ?? []) : [pile.cards?.[position - firstShown(pile)] ?? {}],
      pile.name,
    );
    return;
  }
  const keep = also || adding.value;
  const before = selectionOn(selected.value, pile.id);
  if (position === undefined) {
    selectIn(pile.id, before?.whole ? null : allOf(pile), keep);
  } else if (!pile.fanned) {
    selectIn(pile.id, before ? null : keep ? allOf(pile) : topOf(pile, 1), keep);
  } else if (!scene.value.free) {
    selectIn(pile.id, isSelected(before, pile, position) ? null : cardsAt(pile, [position]), false);
  } else {
    const shown = (pile.cards ?? []).map((_, index) => firstShown(pile) + index);
    const at = shown.filter((other) => isSelected(before, pile, other) !== (other === position));
    selectIn(pile.id, at.length > 0 ? cardsAt(pile, at) : null, keep);
  }
}

/** Otherwise it can only be looked at. */
export function canHandle(pile: Pile): boolean {
  const isOffered = Boolean(pile.offers?.length || pile.cards?.some(({ tap }) => tap));
  return (
    !streaming.value &&
    pile.id >= 0 &&
    (scene.value.free || isOffered) &&
    pileOf(scene.value, pile.id) !== undefined
  );
}

export function enlarge(cards: Card[], title?: string): void {
  const visible = cards.filter(faceOf);
  const only = visible.length === 1 ? faceOf(visible[0]) : undefined;
  if (visible.length > 0)
    sheet.value = { kind: "page", title: only?.name ?? title ?? "Cards", cards: visible };
}
