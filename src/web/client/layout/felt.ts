// Where piles lie on the felt, in pixels before any zoom.

import type { Pile, PileId, Point, Scene } from "../protocol";
import { type Box, CELL, overlap, type Size, toPixels, toPoint } from "./geometry";
import { type Shape, shapeOf } from "./pile";

const WIDEST_ROW = 14;

/** A new arrangement must show the cards this much larger to be worth moving every pile. */
const WORTH_MOVING = 1.12;

export type Lie = Point & Shape;

export interface Arrangement {
  lies: Map<PileId, Lie>;
  bounds: Box;
  columns: number;
}

export function scaleToFit(bounds: Size, view: Size, largest: number): number {
  return Math.min(largest, view.width / bounds.width, view.height / bounds.height);
}

/** Placed piles lie where they were put. The rest fill rows, as wide as shows the cards largest. */
export function arrange(
  scene: Scene,
  piles: Pile[],
  view: Size,
  largest: number,
  columnsBefore?: number,
): Arrangement {
  const scale = (tried: Arrangement): number => scaleToFit(tried.bounds, view, largest);
  let best = inRows(scene, piles, WIDEST_ROW);
  for (let columns = WIDEST_ROW - 1; columns >= 2; columns--) {
    const tried = inRows(scene, piles, columns);
    if (scale(tried) > scale(best) * 1.03) best = tried;
  }
  const before = columnsBefore ? inRows(scene, piles, columnsBefore) : best;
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

function inRows(scene: Scene, piles: Pile[], columns: number): Arrangement {
  const limit = columns * CELL.width;
  const lies = new Map<PileId, Lie>();
  for (const pile of piles) {
    if (!pile.at) continue;
    lies.set(pile.id, { ...toPixels(pile.at), ...shapeOf(pile, scene) });
  }
  // A pile that only grazes a cell does not drive another out of it.
  const taken = [...lies.values()].map((lie) => ({
    x: lie.x + 24,
    y: lie.y + 40,
    width: lie.width - 48,
    height: lie.height - 80,
  }));

  let row: Lie[] = [];
  const rows = [row];
  let next: Point = { x: 0, y: 0 };
  for (const pile of piles.filter(({ at }) => !at)) {
    const shape = shapeOf(pile, scene, limit);
    for (;;) {
      if (next.x > 0 && next.x + shape.width > limit) {
        next = { x: 0, y: next.y + around(row).height };
        row = [];
        rows.push(row);
      }
      const blocking = taken.find((box) => overlap(box, { ...shape, ...next }));
      if (!blocking) break;
      next = { ...next, x: blocking.x + blocking.width + 24 };
    }
    const lie = { ...shape, ...next };
    lies.set(pile.id, lie);
    row.push(lie);
    next = { ...next, x: next.x + shape.width };
  }
  if (!scene.free && taken.length === 0) centre(rows);
  return { lies, bounds: around([...lies.values()]), columns };
}

function centre(rows: Lie[][]): void {
  const widest = around(rows.flat()).width;
  for (const row of rows) {
    const shift = (widest - around(row).width) / 2;
    for (const lie of row) lie.x += shift;
  }
}

function around(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, ...CELL };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}
