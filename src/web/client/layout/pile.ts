// Where the cards of one pile lie: squared, fanned, or in the positions of a spread.

import type { Card, Pile, Point } from "../protocol";
import { faceOf } from "../state/table";
import { CARD, CELL, INSET, type Size } from "./geometry";

const WIDEST_FAN = 560;
const STEP = { apart: 106, named: 44, corner: 30, back: 18 };
/** Room for a caption above each card, and for one that lies across it. */
const POSITION: Size = { width: 132, height: 172 };
/** A card that crosses another lies this much lower, so that both can be read. */
const CROSSING = 20;
/** A fan that a game shows only for the record is this much smaller. */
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

/** Cards that one person played in a row share a caption, on the last of them. */
export function captionAt(cards: Card[], index: number): string | undefined {
  const caption = cards[index]?.caption;
  return caption === cards[index + 1]?.caption && !cards[index]?.cell ? undefined : caption;
}

/** A fan closes up to fit into `room`, unless that would hide captions or counters. */
export function shapeOf(pile: Pile, free: boolean, room = Number.POSITIVE_INFINITY): Shape {
  const cards = pile.cards ?? [];
  if (!pile.fanned) return { ...CELL, cards: cards.map(() => ({ ...INSET, showing: CARD.width })) };
  if (isSpread(pile)) return spread(cards);
  const open =
    cards.slice(0, -1).some((card, index) => captionAt(cards, index) || card.counters) ||
    (!free && cards.length <= 5);
  const shape = fan(cards, open ? WIDEST_FAN : Math.min(WIDEST_FAN, room - 2 * INSET.x), free);
  if (free || pile.matters) return shape;
  return { ...shape, width: shape.width * ASIDE, height: shape.height * ASIDE, scale: ASIDE };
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

function fan(cards: Card[], widest: number, free: boolean): Shape {
  const few = cards.length <= 5;
  const stepAfter = (card: Card, index: number): number => {
    const face = faceOf(card);
    if (captionAt(cards, index) || card.counters || card.sideways || (few && !free)) return STEP.apart;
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
  // A game's fan has room for a few cards from the start, so that the table holds still while they are played.
  const width = Math.max(span + ends, free ? 0 : Math.min(widest, 3 * STEP.apart + CARD.width));

  let next = INSET.x + overhang(cards[0]) + (width - span - ends) / 2;
  const placed = cards.map((_, index) => {
    const [x, step] = [next, index < steps.length ? ((steps[index] ?? 0) * span) / wanted : CARD.width];
    next += step;
    return { x, y: INSET.y, showing: Math.min(step, CARD.width) };
  });
  return { width: width + 2 * INSET.x, height: CELL.height, cards: placed };
}
