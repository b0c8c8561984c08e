// Where piles lie on the felt, in pixels before any zoom.

import type { Card, Pile, PileId, Point, Scene } from "../protocol";
import { faceOf } from "../state/table";

export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

export const CARD: Size = { width: 100, height: 140 };
/** A squared pile with its label: 100 each way in a scene's points. */
export const CELL: Size = { width: 128, height: 200 };
/** From a cell's corner to its card's. */
export const INSET: Point = { x: 14, y: 20 };

const WIDEST_ROW = 14;
const WIDEST_FAN = 560;
const STEP = { apart: 106, named: 44, corner: 30, back: 18 };
/** A new arrangement must show the cards this much larger to be worth moving every pile. */
const WORTH_MOVING = 1.12;

export interface Lie extends Box {
  /** Of each card, from the left of the first. */
  offsets: number[];
  /** It lies across an earlier pile, so its label goes elsewhere. */
  crosses?: boolean;
}

export interface Arrangement {
  lies: Map<PileId, Lie>;
  bounds: Box;
  columns: number;
}

export function toPixels(at: Point): Point {
  return { x: (at.x * CELL.width) / 100, y: (at.y * CELL.height) / 100 };
}

export function toPoint(pixels: Point): Point {
  return { x: Math.round((pixels.x * 100) / CELL.width), y: Math.round((pixels.y * 100) / CELL.height) };
}

export function overlap(one: Box, other: Box): boolean {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

export function scaleToFit(bounds: Size, view: Size, largest: number): number {
  return Math.min(largest, view.width / bounds.width, view.height / bounds.height);
}

/** Placed piles lie where they were put. The rest fill rows, as wide as shows the cards largest. */
export function arrange(scene: Scene, view: Size, largest: number, columnsBefore?: number): Arrangement {
  const scale = (tried: Arrangement): number => scaleToFit(tried.bounds, view, largest);
  let best = inRows(scene, WIDEST_ROW);
  for (let columns = WIDEST_ROW - 1; columns >= 2; columns--) {
    const tried = inRows(scene, columns);
    if (scale(tried) > scale(best) * 1.03) best = tried;
  }
  const before = columnsBefore ? inRows(scene, columnsBefore) : best;
  return scale(best) > scale(before) * WORTH_MOVING ? best : before;
}

/** The first cell that no pile covers. */
export function vacancy({ lies, bounds }: Arrangement): Point {
  const columns = Math.max(3, Math.floor(bounds.width / CELL.width));
  for (let index = 0; ; index++) {
    const x = bounds.x + (index % columns) * CELL.width;
    const cell = { ...CELL, x, y: bounds.y + Math.floor(index / columns) * CELL.height };
    if (![...lies.values()].some((lie) => overlap(lie, cell))) return toPoint(cell);
  }
}

function inRows(scene: Scene, columns: number): Arrangement {
  const limit = columns * CELL.width;
  const lies = new Map<PileId, Lie>();
  for (const pile of scene.piles) {
    if (!pile.at) continue;
    const corner = toPixels(pile.at);
    const crosses = [...lies.values()].some((lie) => lie.x === corner.x && lie.y === corner.y);
    lies.set(pile.id, { ...corner, ...spread(pile, WIDEST_FAN, scene.free), crosses });
  }
  // A pile that only grazes a cell does not drive another out of it.
  const taken = [...lies.values()].map((lie) => ({
    x: lie.x + 24,
    y: lie.y + 40,
    width: lie.width - 48,
    height: lie.height - 80,
  }));

  const rows: Lie[][] = [];
  let next: Point = { x: 0, y: 0 };
  for (const pile of inTableOrder(scene)) {
    // Captions and counters must stay apart, even if that takes a smaller table.
    const marked =
      pile.cards?.some((card) => card.caption || card.counters) || (!scene.free && pile.count <= 5);
    const shape = spread(pile, marked ? WIDEST_FAN : Math.min(WIDEST_FAN, limit - 2 * INSET.x), scene.free);
    for (;;) {
      if (next.x > 0 && next.x + shape.width > limit) next = { x: 0, y: next.y + CELL.height };
      const blocking = taken.find((box) => overlap(box, { ...shape, ...next }));
      if (!blocking) break;
      next = { ...next, x: blocking.x + blocking.width + 24 };
    }
    const lie = { ...shape, ...next };
    lies.set(pile.id, lie);
    rows[next.y / CELL.height] = [...(rows[next.y / CELL.height] ?? []), lie];
    next = { ...next, x: next.x + shape.width };
  }
  if (!scene.free && taken.length === 0) centre(rows);
  return { lies, bounds: around([...lies.values()]), columns };
}

/** As at a real table: the others' own piles are beyond the shared ones, and the viewer's are nearest. */
function inTableOrder({ piles, hand }: Scene): Pile[] {
  const band = ({ seat }: Pile): number => {
    if (seat === undefined) return 1;
    return seat === hand?.seat || !hand ? 2 : 0;
  };
  return piles.filter((pile) => !pile.at).sort((one, other) => band(one) - band(other));
}

function centre(rows: Lie[][]): void {
  const widest = around(rows.flat()).width;
  for (const row of rows) {
    const shift = (widest - around(row).width) / 2;
    for (const lie of row) lie.x += shift;
  }
}

function spread(pile: Pile, widest: number, free: boolean): Size & { offsets: number[] } {
  const cards = pile.cards ?? [];
  if (!pile.fanned) return { ...CELL, offsets: cards.map(() => 0) };
  const few = cards.length <= 5;
  const stepAfter = (card: Card): number => {
    const face = faceOf(card);
    if (card.caption || card.counters || card.sideways || (few && !free)) return STEP.apart;
    if (!face) return STEP.back;
    if (face.indexed) return STEP.corner;
    return few ? STEP.apart : STEP.named;
  };
  // A card on its side sticks out by this much to the left and to the right.
  const overhang = (card: Card | undefined): number => (card?.sideways ? (CARD.height - CARD.width) / 2 : 0);
  const steps = cards
    .slice(0, -1)
    .map((card, index) => stepAfter(card) + overhang(card) + overhang(cards[index + 1]));
  const ends = overhang(cards[0]) + overhang(cards.at(-1)) + CARD.width;
  const wanted = steps.reduce((sum, step) => sum + step, 0);
  const span = Math.min(wanted, widest - ends);
  // A game's fan has room for a few cards from the start, so that the table holds still while they are played.
  const width = Math.max(span + ends, free ? 0 : Math.min(widest, 3 * STEP.apart + CARD.width));
  let offset = overhang(cards[0]) + (width - span - ends) / 2;
  const offsets = [offset];
  for (const step of steps) {
    offset += (step * span) / wanted;
    offsets.push(offset);
  }
  return { width: width + 2 * INSET.x, height: CELL.height, offsets };
}

function around(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, ...CELL };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}
