// Putting cards somewhere, whether they were dragged there or selected and sent.

import { arrangement } from "../layout/camera";
import { type Box, toPoint } from "../layout/geometry";
import { animate, type Flight } from "../motion/animate";
import type { Gesture, Offer, PileId, PileSelection, Placing, Point, Scene } from "../protocol";
import { landing, NEW_STACK } from "../state/foresee";
import { deselect, type Holding, selectionsOf, turning } from "../state/holding";
import { scene } from "../state/pending";
import { cardsIn, keyed, MINE, pileOf, placeOfSpot, publicId, sizeOf } from "../state/places";
import { notice, sheet } from "../state/sheets";
import { streaming } from "../state/table";
import { choicesOf, fits, take } from "./offers";
import { carryOut, request } from "./requests";

export type Target = { pile: PileId } | { felt: Point };
export const FELT = "felt";

/** The offers that stand for just these cards: a card's own, or those that use such a set. */
export function offersFor(table: Scene, selection: PileSelection): Offer[] {
  const [card, second] = cardsIn(table, selection);
  const all = selection.pile === MINE ? table.offers.flatMap((offer) => [offer, ...choicesOf(offer)]) : [];
  const sets = all.filter((offer) => offer.uses && fits(offer, selection));
  return card?.tap && !second ? [card.tap, ...sets.filter(({ key }) => key !== card.tap?.key)] : sets;
}

/** In a game cards do not simply move: letting go of them takes up the offer that goes with them. */
function offerFor(table: Scene, selection: PileSelection): Offer | undefined {
  const open = (offer: Offer): boolean => offer.state !== "disabled";
  const others =
    selection.pile === MINE
      ? table.offers.filter((offer) => "pick" in offer && fits(offer, selection))
      : (pileOf(table, selection.pile)?.offers?.filter((offer) => "send" in offer) ?? []);
  return [...offersFor(table, selection), ...others].find(open);
}

function targetOf(table: Scene, { target }: Offer): PileId | [] {
  return target ? placeOfSpot(table, target) : [];
}

/** The places that would take these cards. */
export function takers(table: Scene, holding: Holding): Set<PileId | typeof FELT> {
  const selections = selectionsOf(table, holding);
  const [first] = selections;
  if (!first || streaming.value) return new Set();
  if (!table.free) {
    const offer = offerFor(table, first);
    if (!offer) return new Set();
    const targets = [offer, ...choicesOf(offer)].flatMap((it) => targetOf(table, it));
    return new Set(first.pile === MINE ? [FELT, ...targets] : targets.length > 0 ? targets : [MINE]);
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
  const run = (): void =>
    animate(
      flightsOf(table, shows(from), origin),
      () => void carryOut({ selections: from, request: ask, shows }),
    );
  const isShown = turned || (to !== "hand" && "pile" in to && pileOf(table, to.pile)?.kind === "discards");
  const text = from.map(({ pile }) => pileOf(table, pile)?.warning).find(Boolean);
  if (text && isShown)
    sheet.value = { kind: "question", title: "Turn it face up", text, yes: { label: "Yes", run } };
  else run();
}

function playInGame(table: Scene, selection: PileSelection, target: Target, origin: Box | undefined): void {
  const general = offerFor(table, selection);
  if (!general) return;
  const offer =
    choicesOf(general).find((choice) => "pile" in target && targetOf(table, choice) === target.pile) ??
    general;
  const pile = targetOf(table, offer);
  const certain = "send" in offer && !offer.warning && typeof pile === "number";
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
