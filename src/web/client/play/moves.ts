// Putting cards somewhere, whether they were dragged there or selected and sent.

import { arrangement } from "../layout/camera";
import { type Box, toPoint } from "../layout/geometry";
import { animate, type Flight } from "../motion/animate";
import type { Gesture, Offer, PileId, PileSelection, Placing, Point, Scene } from "../protocol";
import { landing, NEW_STACK } from "../state/foresee";
import { deselect, type Holding, selectionsOf, turning } from "../state/holding";
import { scene } from "../state/pending";
import { cardsIn, keyed, MINE, pileOf, publicId, sizeOf } from "../state/places";
import { notice } from "../state/sheets";
import { streaming } from "../state/table";
import { fits, take } from "./offers";
import { carryOut, request } from "./requests";

export type Target = { pile: PileId } | { felt: Point };
export const FELT = "felt";

/** In a game cards do not simply move: letting go of them takes up the offer that goes with them. */
function offerFor(table: Scene, selection: PileSelection): Offer | undefined {
  const open = (offer: Offer): boolean => offer.state !== "disabled";
  if (selection.pile !== MINE)
    return pileOf(table, selection.pile)?.offers?.find((offer) => open(offer) && "send" in offer);
  const cards = cardsIn(table, selection);
  const tap = cards.length === 1 ? table.hand?.cards.find((held) => held === cards[0])?.tap : undefined;
  return tap ?? table.offers.find((offer) => open(offer) && "pick" in offer && fits(offer, cards.length));
}

/** The places that would take these cards. */
export function takers(table: Scene, holding: Holding): Set<PileId | typeof FELT> {
  const selections = selectionsOf(table, holding);
  const [first] = selections;
  if (!first || streaming.value) return new Set();
  if (!table.free) {
    if (!offerFor(table, first)) return new Set();
    if (first.pile !== MINE) return new Set([MINE]);
    return new Set([
      FELT,
      ...table.piles.filter((pile) => pile.matters && pile.kind !== "draw").map((pile) => pile.id),
    ]);
  }
  const fixed = (selection: PileSelection): boolean =>
    sizeOf(selection) === 0 || Boolean(pileOf(table, selection.pile)?.closed);
  if (selections.every(fixed)) return new Set(selections.every((selection) => selection.whole) ? [FELT] : []);
  const others = table.seats.filter((_, seat) => seat !== table.hand?.seat).map((seat) => seat.hand);
  const places = [MINE, ...others, ...table.piles.map((pile) => pile.id)];
  return new Set([
    FELT,
    ...places.filter(
      (place) => place !== NEW_STACK && !selections.some((selection) => selection.pile === place),
    ),
  ]);
}

/** `origin` is where they were let go. `turned` lands them on their other side. */
export function put(holding: Holding, target: Target, origin?: Box, turned = turning.value): void {
  const table = scene.value;
  const selections = selectionsOf(table, holding);
  const [first] = selections;
  if (!first) return;
  if (!table.free) playInGame(table, first, target, origin);
  else if ("pile" in target) move(selections, target.pile === MINE ? "hand" : target, origin, turned);
  else if (selections.every((selection) => selection.whole) && !turned)
    place(besideEachOther(selections, target.felt));
  else move(selections, target, origin, turned);
  if (table.free) deselect();
}

function move(
  selections: PileSelection[],
  to: Target | "hand",
  origin: Box | undefined,
  turned: boolean,
): void {
  const table = scene.value;
  const from = selections
    .filter((selection) => sizeOf(selection) > 0)
    .map(({ pile, mark, cards }) => ({ pile, mark, cards }));
  const side = from.flatMap((selection) => cardsIn(table, selection)).at(-1)?.face ? "Down" : "Up";
  const shows = (held: PileSelection[]): Gesture => ({
    move: { from: held, to, ...(turned && { face: side }) },
  });
  const known = (selection: PileSelection): PileSelection => ({
    ...selection,
    pile: publicId(table, selection.pile) ?? selection.pile,
  });
  const ask = (held: PileSelection[]) => ({ type: "gesture" as const, gesture: shows(held.map(known)) });
  animate(
    flightsOf(table, shows(from), origin),
    () => void carryOut({ selections: from, request: ask, shows }),
  );
}

function playInGame(table: Scene, selection: PileSelection, target: Target, origin: Box | undefined): void {
  const offer = offerFor(table, selection);
  if (!offer) return;
  const [, played] = takers(table, { hand: [], piles: [selection] });
  const pile = "pile" in target ? target.pile : played;
  const certain = "send" in offer && typeof pile === "number";
  const shows = certain ? (from: PileSelection[]): Gesture => ({ move: { from, to: { pile } } }) : undefined;
  animate(
    flightsOf(table, shows?.([selection]), origin),
    () => void take(offer, { table, selection }, shows),
  );
}

/** The first pile goes to the point, and the others keep their places beside it. */
function besideEachOther(selections: PileSelection[], to: Point): Placing[] {
  const corners = selections.map((selection) =>
    toPoint(arrangement.value.lies.get(selection.pile) ?? { x: 0, y: 0 }),
  );
  const [lead = to] = corners;
  return selections.map(({ pile }, index) => {
    const { x, y } = corners[index] ?? lead;
    return { pile, at: { x: to.x + x - lead.x, y: to.y + y - lead.y } };
  });
}

function place(piles: Placing[]): void {
  const gesture = { place: { piles } };
  void request({ type: "gesture", gesture }, gesture);
}

export function flightsOf(table: Scene, gesture: Gesture | undefined, origin?: Box): Flight[] {
  if (!gesture || !("move" in gesture)) return [];
  const { from, to } = gesture.move;
  return from.map((selection) => ({
    from: selection.pile,
    to: landing(to),
    count: sizeOf(selection),
    faces: cardsIn(table, selection).map((card) => card.face),
    origin,
  }));
}

/** Puts cards of the hand before the one that is now at `gap`. */
export function reorder(keys: string[], gap: number): void {
  const { hand } = scene.value;
  const cards = keyed(hand);
  const staying = (part: typeof cards): typeof cards => part.filter(({ key }) => !keys.includes(key));
  const moving = cards.filter(({ key }) => keys.includes(key));
  const order = [...staying(cards.slice(0, gap)), ...moving, ...staying(cards.slice(gap))];
  if (!hand || order.every((card, index) => card === cards[index])) return;
  if (hand.cards.some(({ face }) => !face)) {
    notice.value = {
      text: "Cards that you cannot see keep their places, since the others speak of them by those.",
    };
    return;
  }
  const gesture = { order: { cards: order.map(({ held }) => held.position), mark: hand.mark } };
  void request({ type: "gesture", gesture }, gesture);
}

/** Moves cards of the hand one place to the left or to the right. */
export function nudge(keys: string[], by: -1 | 1): void {
  const indices = keyed(scene.value.hand).flatMap(({ key }, index) => (keys.includes(key) ? index : []));
  reorder(keys, by < 0 ? Math.max(0, Math.min(...indices) - 1) : Math.max(...indices) + 2);
}
