// Finding piles, hands and their cards in a scene.

import type { Card, Hand, Held, Pile, PileId, PileSelection, Scene, Spot } from "../protocol";

/** The viewer's own hand, which has no id until they have a seat. */
export const MINE: PileId = -1;

export function pileOf(scene: Scene, id: PileId): Pile | undefined {
  return scene.piles.find((pile) => pile.id === id);
}

export function placeOfSeat(scene: Scene, seat: number): PileId {
  return seat === scene.hand?.seat ? MINE : (scene.seats[seat]?.hand ?? Number.NaN);
}

export function placeOfSpot(scene: Scene, spot: Spot): PileId {
  return "pile" in spot ? spot.pile : placeOfSeat(scene, spot.seat);
}

/** The id by which the server and the other pages know a place. */
export function publicId(scene: Scene, place: PileId): PileId | undefined {
  return place === MINE ? scene.seats[scene.hand?.seat ?? -1]?.hand : place;
}

/** The cards of a hand, each with a key that outlasts the coming and going of others. */
export function keyed(hand: Hand | null): { key: string; held: Held }[] {
  const copies = new Map<string, number>();
  return (hand?.cards ?? []).map((held) => {
    const side = held.face ?? "back";
    const copy = copies.get(side) ?? 0;
    copies.set(side, copy + 1);
    return { key: `${side}#${copy}`, held };
  });
}

/** The position of the lowest card that the scene shows. */
export function firstShown(pile: Pile): number {
  return pile.count - (pile.cards?.length ?? 0);
}

export function sizeOf(selection: PileSelection): number {
  return "top" in selection.cards ? selection.cards.top : selection.cards.at.length;
}

export function isSelected(selection: PileSelection | undefined, pile: Pile, position: number): boolean {
  if (!selection) return false;
  return "top" in selection.cards
    ? position >= pile.count - selection.cards.top
    : selection.cards.at.includes(position);
}

/** Those of the selected cards that the scene shows, bottom first. */
export function cardsIn(scene: Scene, selection: PileSelection): Card[] {
  if (selection.pile === MINE) {
    const positions = "at" in selection.cards ? selection.cards.at : [];
    return positions.flatMap((at) => scene.hand?.cards.filter((held) => held.position === at) ?? []);
  }
  const pile = pileOf(scene, selection.pile);
  return pile?.cards?.filter((_, index) => isSelected(selection, pile, firstShown(pile) + index)) ?? [];
}

export function markOf(scene: Scene, place: PileId): number | undefined {
  return (place === MINE ? scene.hand : pileOf(scene, place))?.mark;
}

export function isAwaited({ hand, status }: Scene): boolean {
  return hand?.awaited === true && status.stage === "playing";
}

/** A pile's name, with whose it is where the name does not say. */
export function titleOf({ seats, hand }: Scene, { name, seat }: Pile): string {
  const owner = seats[seat ?? -1]?.name;
  if (!owner || name.includes(owner)) return name;
  return `${name} (${seat === hand?.seat ? "yours" : owner})`;
}

/** What a card beneath this one is taken to look like: the same back, or else a blank. */
export function backOf(card: Card | undefined): Card {
  return { back: card?.back, backImage: card?.backImage };
}

/** For cards whose own back the scene does not show. */
export function usualBack({ piles, color }: Scene): Card {
  const cards = piles.flatMap((pile) => pile.cards ?? []);
  return backOf(cards.find((card) => card.back) ?? { back: color });
}

/** There are no cards to look at. A lobby that opens over a table in play does not hide it. */
export function isBare({ free, piles, seats, status }: Scene): boolean {
  const waits = free || status.stage === "lobby";
  return piles.length === 0 && (waits ? seats.every(({ cards }) => cards === 0) : seats.length === 0);
}
