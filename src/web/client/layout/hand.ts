// Where the cards of the hand lie: one arc if they fit, then overlapping rows, and past that rows that scroll.

import type { Point } from "../protocol";
import type { Box } from "./geometry";

/** How far a selected card stands above the rest. */
const RAISE = 20;
const MARGIN = 12;
const GAP = 5;
/** Widths of a card that has to be read and not just recognised. */
const COMFORTABLE = 68;
const LEGIBLE = 52;

export interface HandRoom {
  width: number;
  cardWidth: number;
  rows: number;
  /** Cards with no corner to know them by lie side by side, in up to so many rows. */
  wholeRows: number;
  /** The least of a card that tells it apart, and that a finger can hit. */
  strip: number;

  /** How much of the nearest row's height is in view. */
  showing: number;
}

export interface HandLayout {
  /** The part of each card that no other covers. */
  slots: (Box & { tilt: number })[];
  cardWidth: number;
  width: number;
  height: number;
}

export function layOutHand(count: number, room: HandRoom): HandLayout {
  for (let rows = 1; rows <= room.wholeRows; rows++) {
    const perRow = Math.max(1, Math.ceil(count / rows));
    const fitting = (room.width - 2 * MARGIN + GAP) / perRow - GAP;
    const cardWidth = Math.floor(Math.min(fitting, room.cardWidth * (rows > 1 ? 0.78 : 1)));
    if (cardWidth >= (rows < room.wholeRows ? COMFORTABLE : LEGIBLE))
      return apart(count, perRow, cardWidth, room.width);
  }
  return overlapping(count, room);
}

function apart(count: number, perRow: number, cardWidth: number, width: number): HandLayout {
  const height = cardWidth * 1.4;
  const slots = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const span = Math.min(perRow, count - row * perRow) * (cardWidth + GAP) - GAP;
    const x = (width - span) / 2 + (index % perRow) * (cardWidth + GAP);
    return { x, y: RAISE + row * (height + GAP), width: cardWidth, height, tilt: 0 };
  });
  return {
    slots,
    cardWidth,
    width,
    height: RAISE + Math.max(1, Math.ceil(count / perRow)) * (height + GAP) + 2,
  };
}

function overlapping(count: number, room: HandRoom): HandLayout {
  const space = room.width - 2 * MARGIN;
  const widthFor = (rows: number): number => Math.round(room.cardWidth * Math.max(0.62, 1.12 - 0.12 * rows));
  const fits = (rows: number): boolean =>
    widthFor(rows) + (Math.ceil(count / rows) - 1) * room.strip <= space;
  let rows = 1;
  while (rows < room.rows && !fits(rows)) rows++;

  const cardWidth = widthFor(rows);
  const cardHeight = cardWidth * 1.4;
  const perRow = Math.max(1, Math.ceil(count / rows));
  const step = Math.max(
    room.strip,
    Math.min(cardWidth * 0.62, (space - cardWidth) / Math.max(1, perRow - 1)),
  );
  const rowStep = cardHeight * 0.5;
  const span = cardWidth + (perRow - 1) * step;
  const width = Math.max(room.width, span + 2 * MARGIN);
  const bend = rows === 1 && count > 2 ? Math.min(count * 0.6, 4) : 0;

  const slots = Array.from({ length: count }, (_, index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const last = column === perRow - 1 || index === count - 1;
    const aside = perRow > 1 ? (2 * column) / (perRow - 1) - 1 : 0;
    return {
      x: (width - span) / 2 + column * step,
      y: RAISE + row * rowStep + aside * aside * bend * 2,
      width: last ? cardWidth : Math.min(step, cardWidth),
      height: row < rows - 1 ? rowStep : cardHeight * room.showing - 2 * bend,
      tilt: aside * bend,
    };
  });
  return { slots, cardWidth, width, height: RAISE + (rows - 1) * rowStep + cardHeight * room.showing };
}

/** Before which card something that is dropped at this point goes. */
export function gapAt(slots: Box[], at: Point): number {
  const distance = ({ x, y, width, height }: Box): number =>
    Math.abs(at.x - x - width / 2) + 20 * Math.max(0, y - at.y, at.y - y - height);
  const nearest = slots.reduce<Box | undefined>(
    (best, slot) => (best && distance(best) <= distance(slot) ? best : slot),
    undefined,
  );
  return nearest ? slots.indexOf(nearest) + Number(at.x > nearest.x + nearest.width / 2) : 0;
}
