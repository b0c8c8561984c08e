// Where the cards of one pile lie: squared, fanned, in the cells of a spread or a grid, or round a trick.

import type { Card, Pile, Point, Scene } from "../protocol";
import { faceOf } from "../state/table";
import { CARD, CELL, INSET, type Size } from "./geometry";

const WIDEST_FAN = 560;
const STEP = { apart: 106, named: 44, corner: 30, back: 18 };
export const SLOT_STEP = STEP.apart;
/** Room for a caption above each card, and for one that lies across it. */
const POSITION: Size = { width: 132, height: 172 };
/** A card that crosses another lies this much lower, so that both can be read. */
const CROSSING = 20;
/** From the middle of a trick to each card. */
const TRICK: Size = { width: 96, height: 74 };
/** A card that lies on another in a grid is moved by this much, so that the corner beneath it shows. */
const LAYER: Point = { x: 30, y: 20 };
/** A pile that a game shows only for the record is this much smaller. */
const ASIDE = 0.6;

export interface Shape extends Size {
  /** The size is that on the felt; the cards are placed before this is applied. */
  scale?: number;
  /** Each card's corner, and how much of its width the next leaves in view. */
  cards: (Point & { showing: number })[];
}

export function isSpread(pile: Pile): boolean {
  return Boolean(pile.fanned && pile.cards?.length && pile.cards.every((card) => card.cell));
}

/** Cards that one person played in a row share a caption, on the last of them. A marked card keeps its own. */
export function captionAt(cards: Card[], index: number): string | undefined {
  const { caption, cell, marked } = cards[index] ?? {};
  return caption === cards[index + 1]?.caption && !cell && !marked ? undefined : caption;
}

/** A fan closes up to fit into `room`, unless that would hide captions or counters. */
export function shapeOf(pile: Pile, table: Scene, room = Number.POSITIVE_INFINITY): Shape {
  const shape = fullSize(pile, table, room);
  return pile.aside
    ? { ...shape, width: shape.width * ASIDE, height: shape.height * ASIDE, scale: ASIDE }
    : shape;
}

function fullSize(pile: Pile, table: Scene, room: number): Shape {
  const [cards, free] = [pile.cards ?? [], table.free];
  if (pile.kind === "trick") return trick(cards, table);
  if (!pile.fanned) return { ...CELL, cards: cards.map(() => ({ ...INSET, showing: CARD.width })) };
  if (isSpread(pile)) return free ? spread(cards) : grid(cards);
  if (pile.room && cards.length <= pile.room) return slots(cards.length, pile.room);
  const open = cards.slice(0, -1).some((card, index) => captionAt(cards, index) || card.counters);
  return fan(cards, open ? WIDEST_FAN : Math.min(WIDEST_FAN, room - 2 * INSET.x));
}

function trick(cards: Card[], { seats, hand }: Scene): Shape {
  const towards = ({ by = 0 }: Card): Shape["cards"][number] => {
    const angle = (2 * Math.PI * (by - (hand?.seat ?? 0))) / Math.max(seats.length, 1);
    return {
      x: INSET.x + TRICK.width * (1 - Math.sin(angle)),
      y: 6 + TRICK.height * (1 + Math.cos(angle)),
      showing: CARD.width,
    };
  };
  return {
    width: CELL.width + 2 * TRICK.width,
    height: CARD.height + 12 + 2 * TRICK.height,
    cards: cards.map(towards),
  };
}

function slots(count: number, room: number): Shape {
  const cards = Array.from({ length: count }, (_, at) => ({
    x: INSET.x + at * STEP.apart,
    y: INSET.y,
    showing: CARD.width,
  }));
  return { width: CELL.width + (room - 1) * STEP.apart, height: CELL.height, cards };
}

function grid(cards: Card[]): Shape {
  const layers = cards.map(({ cell }, index) =>
    Number(cards.slice(0, index).some((other) => String(other.cell) === String(cell))),
  );
  const most = Math.max(...layers);
  const [across, down] = [STEP.apart + most * LAYER.x, CARD.height + 8 + most * LAYER.y];
  const placed = cards.map(({ cell: [column, row] = [0, 0] }, index) => ({
    x: INSET.x + column * across + (layers[index] ?? 0) * LAYER.x,
    y: INSET.y + row * down + (layers[index] ?? 0) * LAYER.y,
    showing: CARD.width,
  }));
  const last = (axis: 0 | 1): number => Math.max(...cards.map(({ cell }) => cell?.[axis] ?? 0));
  return {
    width: CELL.width + last(0) * across + most * LAYER.x,
    height: CELL.height + last(1) * down + most * LAYER.y,
    cards: placed,
  };
}

function spread(cards: Card[]): Shape {
  const placed = cards.map(({ cell: [column, row] = [0, 0], sideways }) => ({
    x: INSET.x + column * POSITION.width,
    y: INSET.y + row * POSITION.height + (sideways ? CROSSING : 0),
    showing: CARD.width,
  }));
  return {
    width: Math.max(...placed.map(({ x }) => x)) - INSET.x + CELL.width,
    height: Math.max(...placed.map(({ y }) => y)) - INSET.y + CELL.height,
    cards: placed,
  };
}

function fan(cards: Card[], widest: number): Shape {
  const few = cards.length <= 5;
  const stepAfter = (card: Card, index: number): number => {
    const face = faceOf(card);
    if (captionAt(cards, index) || card.counters || card.sideways) return STEP.apart;
    if (!face) return STEP.back;
    if (face.indexed) return STEP.corner;
    return few ? STEP.apart : STEP.named;
  };
  // A card on its side sticks out by this much to the left and to the right.
  const overhang = (card: Card | undefined): number => (card?.sideways ? (CARD.height - CARD.width) / 2 : 0);
  const steps = cards
    .slice(0, -1)
    .map((card, index) => stepAfter(card, index) + overhang(card) + overhang(cards[index + 1]));
  const ends = overhang(cards[0]) + overhang(cards.at(-1)) + CARD.width;
  const wanted = steps.reduce((sum, step) => sum + step, 0);
  const span = Math.min(wanted, widest - ends);
  const width = span + ends;

  let next = INSET.x + overhang(cards[0]);
  const placed = cards.map((_, index) => {
    const [x, step] = [next, index < steps.length ? ((steps[index] ?? 0) * span) / wanted : CARD.width];
    next += step;
    return { x, y: INSET.y, showing: Math.min(step, CARD.width) };
  });
  return { width: width + 2 * INSET.x, height: CELL.height, cards: placed };
}
