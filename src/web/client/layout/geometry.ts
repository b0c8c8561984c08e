// The felt's measures, in pixels before any zoom.

import type { Point } from "../protocol";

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
