// The cards that are selected, and those that are being dragged. The server hears of neither.

import { batch, effect, signal } from "@preact/signals";
import type { Pile, PileId, PileSelection, Point, Scene } from "../protocol";
import { scene } from "./pending";
import { cardsIn, firstShown, keyed, MINE, pileOf, sizeOf } from "./places";

/** `whole` is the pile itself and not just its cards, so the felt takes it as it is. */
export type PileGrip = PileSelection & { whole?: boolean };

export interface Holding {
  /** Keys of cards in the hand, in the order in which they were picked. */
  hand: string[];
  piles: PileGrip[];
}

export const NOTHING: Holding = { hand: [], piles: [] };

export const selected = signal(NOTHING);
export const carried = signal(NOTHING);
/** A tap on another pile selects that as well, and moves nothing. */
export const adding = signal(false);
/** The selection is to land with its other side up. */
export const turning = signal(false);
/** Where on the felt the selection is about to be put, by a tap or by the arrow keys. */
export const aim = signal<Point | null>(null);

export function isEmpty(holding: Holding): boolean {
  return holding.hand.length + holding.piles.length === 0;
}

export function selectionsOf(table: Scene, holding: Holding): PileGrip[] {
  const cards = keyed(table.hand);
  const at = holding.hand
    .flatMap((key) => cards.filter((card) => card.key === key))
    .map(({ held }) => held.position)
    .filter((position) => position >= 0);
  return at.length > 0 ? [{ pile: MINE, mark: table.hand?.mark ?? 0, cards: { at } }] : holding.piles;
}

export function countOf(holding: Holding): number {
  return holding.piles.reduce((sum, selection) => sum + sizeOf(selection), holding.hand.length);
}

export function selectionOn(holding: Holding, pile: PileId): PileGrip | undefined {
  return holding.piles.find((selection) => selection.pile === pile);
}

export function topOf(pile: Pile, count: number): PileGrip {
  const top = Math.min(Math.max(count, 1), pile.count);
  return {
    pile: pile.id,
    mark: pile.mark,
    cards: { top },
    whole: top === pile.count && pile.kind === "stack",
  };
}

export function allOf(pile: Pile): PileGrip {
  return { ...topOf(pile, pile.count), whole: true };
}

export function cardsAt(pile: Pile, at: number[]): PileGrip {
  return {
    pile: pile.id,
    mark: pile.mark,
    cards: { at },
    whole: at.length === pile.count && pile.kind === "stack",
  };
}

export function deselect(): void {
  batch(() => {
    selected.value = NOTHING;
    adding.value = false;
    turning.value = false;
    aim.value = null;
  });
}

/** Changes what is selected of one pile, and keeps the other piles only if asked to. */
export function selectIn(pile: PileId, selection: PileGrip | null, keepOthers: boolean): void {
  const others = keepOthers ? selected.value.piles.filter((other) => other.pile !== pile) : [];
  const piles = selection ? [...others, selection] : others;
  if (piles.length === 0) deselect();
  else selected.value = { hand: [], piles };
}

/** The same cards of a fan that has changed around them, if all of them lie face up and are still there. */
function foundAgain(selection: PileGrip, earlier: Scene, pile: Pile): PileGrip | [] {
  const at: number[] = [];
  for (const { face } of "at" in selection.cards ? cardsIn(earlier, selection) : []) {
    const index = pile.cards?.findIndex(
      (card, place) => face && card.face === face && !at.includes(firstShown(pile) + place),
    );
    if (index === undefined || index < 0) return [];
    at.push(firstShown(pile) + index);
  }
  return at.length > 0 ? cardsAt(pile, at) : [];
}

let earlier = scene.peek();

// A selection never comes to mean other cards than those that were picked.
effect(() => {
  const [table, last] = [scene.value, earlier];
  earlier = table;
  const before = selected.peek();
  const keys = keyed(table.hand).map(({ key }) => key);
  const kept: Holding = {
    hand: before.hand.filter((key) => keys.includes(key)),
    piles: before.piles.flatMap((selection) => {
      const pile = pileOf(table, selection.pile);
      if (selection.mark === pile?.mark) return selection;
      // One top card of a draw pile is as good as another, so its Draw stays under the finger.
      if (pile?.kind === "draw" && pile.count > 0 && sizeOf(selection) === 1) return topOf(pile, 1);
      return pile ? foundAgain(selection, last, pile) : [];
    }),
  };
  if (
    kept.hand.length === before.hand.length &&
    before.piles.every((selection) => kept.piles.includes(selection))
  )
    return;
  if (isEmpty(kept)) deselect();
  else selected.value = kept;
});
