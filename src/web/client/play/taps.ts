// What a tap, a click or Enter does: it selects, or sends the selection to a place that is marked.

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
  topOf,
} from "../state/holding";
import { scene } from "../state/pending";
import { firstShown, isSelected, MINE } from "../state/places";
import { sheet } from "../state/sheets";
import { faceOf, streaming } from "../state/table";
import { put, takers } from "./moves";

/** The places that would take what is being dragged, or else what is selected. */
export const marked = computed(() => {
  if (!isEmpty(carried.value)) return takers(scene.value, carried.value);
  return adding.value ? new Set<never>() : takers(scene.value, selected.value);
});

/** Says whether the place took the selection. */
export function tapPlace(place: PileId): boolean {
  if (!marked.value.has(place)) return false;
  put(selected.value, { pile: place });
  return true;
}

export function tapHeld(key: string): void {
  if (!tapPlace(MINE)) toggleHeld(key);
}

export function toggleHeld(key: string): void {
  const { free, offers } = scene.value;
  const before = selected.value.hand;
  const several = free || offers.some((offer) => "pick" in offer && offer.pick.most > 1);
  const hand = before.includes(key)
    ? before.filter((other) => other !== key)
    : [...(several ? before : []), key];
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
  } else {
    const shown = (pile.cards ?? []).map((_, index) => firstShown(pile) + index);
    const at = shown.filter((other) => isSelected(before, pile, other) !== (other === position));
    selectIn(pile.id, at.length > 0 ? cardsAt(pile, at) : null, keep);
  }
}

/** Otherwise it can only be looked at. */
export function canHandle(pile: Pile): boolean {
  return !streaming.value && pile.id >= 0 && (scene.value.free || (pile.offers?.length ?? 0) > 0);
}

export function enlarge(cards: Card[], title?: string): void {
  const visible = cards.filter(faceOf);
  const only = visible.length === 1 ? faceOf(visible[0]) : undefined;
  if (visible.length > 0)
    sheet.value = { kind: "page", title: only?.name ?? title ?? "Cards", cards: visible };
}
