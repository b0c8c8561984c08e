// How the felt is shared out: the seats round its edge, each seat's own piles before it, and the middle.
//
// The viewer sits at the bottom and the others follow clockwise. While nobody has piles of their own, the seats keep to the
// edge. Otherwise each of the others gets a cell along the top, with its piles beneath it. What is given to a seat never
// shrinks during a match, so that the piles in the middle stay where they are.

import { computed, signal } from "@preact/signals";
import type { Pile, PileId, Scene } from "../protocol";
import { scene } from "../state/pending";
import { wide } from "../state/screen";
import { arrange, type Lie, scaleToFit } from "./felt";
import type { Box, Size } from "./geometry";

/** The felt's place in the window. */
export const stage = signal<Box>({ x: 0, y: 0, width: 0, height: 0 });

export interface Room {
  /** By place in the scene's seats. The viewer's own is on the bar, and not among them. */
  seats: Map<number, Box & { flat: boolean }>;
  /** The piles that lie before seats, each in the felt's pixels. */
  owned: { pile: Pile; lie: Lie }[];
  facts: Box;
  middle: Box;
}

/** More of a seat's cards than this are laid out before it. */
export const MOST_ON_A_SEAT = 2;
const PAD = 4;
const FACTS_HEIGHT = 30;
const FLAT_HEIGHT = 42;
const NARROW = 600;

export function isShared(pile: Pile): boolean {
  return pile.seat === undefined || pile.at !== undefined;
}

function ownedBy(table: Scene, seat: number): Pile[] {
  const own = table.piles.filter((pile) => !isShared(pile) && pile.seat === seat);
  const { showing = [], hand: id = 0, name = "", cards: count = 0 } = table.seats[seat] ?? {};
  if (showing.length <= MOST_ON_A_SEAT) return own;
  return [
    { id, name, kind: "stack", seat, count, fanned: true, closed: true, cards: showing, mark: 0 },
    ...own,
  ];
}

let most = { occasion: "", values: new Map<string, number>() };

/** The greatest value that this measure has had in this match, at this size. */
function ratchet(name: string, value: number): number {
  most.values.set(name, Math.max(value, most.values.get(name) ?? 0));
  return most.values.get(name) ?? value;
}

export const room = computed((): Room => {
  const [table, { width, height }] = [scene.value, stage.value];
  const occasion = `${table.title} ${table.status.stage === "lobby"} ${table.seats.length} ${width} ${table.piles.length > 0}`;
  if (occasion !== most.occasion) most = { occasion, values: new Map() };
  const count = table.seats.length;
  const others = Array.from(
    { length: table.hand ? count - 1 : count },
    (_, at) => ((table.hand?.seat ?? -1) + 1 + at) % count,
  );
  const factsHeight = ratchet("facts", table.counters.length > 0 ? FACTS_HEIGHT : 0);
  const hasOwned = ratchet("owned", Number(table.seats.some((_, seat) => ownedBy(table, seat).length > 0)));
  return (hasOwned ? inCells : inARing)(table, others, { width, height }, factsHeight);
});

function inARing(table: Scene, all: number[], { width, height }: Size, factsHeight: number): Room {
  const chips = table.seats.some(({ score }) => score?.unit === "chip");
  const token = wide.value
    ? { width: 124, height: chips ? 122 : 96 }
    : { width: 70, height: chips ? 88 : 70 };
  const seats: Room["seats"] = new Map();
  const put = (seat: number | undefined, x: number, y: number, across = token.width): void => {
    if (seat !== undefined) seats.set(seat, { ...token, x, y, width: across, flat: false });
  };
  // With no seat of the viewer's own, the first takes its place.
  const [nearest, others] = table.hand || all.length < 3 ? [undefined, all] : [all[0], all.slice(1)];
  const floor = height - (nearest === undefined ? (chips ? 26 : 0) : token.height);
  put(nearest, (width - token.width) / 2, floor);

  const perRow = Math.max(1, Math.floor(width / (token.width - 4)));
  const wanted =
    others.length < 2 || (table.free && width < NARROW && others.length <= 4) ? 0 : others.length < 6 ? 1 : 2;
  const side = Math.min(wanted, Math.max(0, Math.floor((height - token.height) / (token.height * 0.8))));
  const above = others.slice(side, others.length - side);
  const rows = Math.ceil(above.length / perRow);
  const columns = Math.ceil(above.length / Math.max(rows, 1));
  const across = Math.min(width / Math.max(columns, 1), token.width * 1.9);
  above.forEach((seat, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    put(seat, (width - columns * across) / 2 + column * across, PAD + row * token.height, across);
  });
  const top = Math.min(PAD + rows * token.height, height / 2);

  // On an upright phone the seats at the sides go into the corners where they can, and leave the cards the whole width.
  const hasATrick = table.piles.some(({ kind }) => kind === "trick");
  const inCorners = width < NARROW && !hasATrick && floor - top - side * token.height >= 130;
  for (let index = 0; index < side; index++) {
    const spaced = Math.max(top - PAD, top + ((height - top) * (index + 0.5)) / side - token.height / 2);
    const y = inCorners ? (index === 0 ? top : floor - token.height) : spaced;
    put(others[side - 1 - index], PAD, y);
    put(others[others.length - side + index], width - PAD - token.width, y);
  }
  const inset = side > 0 ? token.width + PAD : 0;
  if (!inCorners || side === 0)
    return {
      seats,
      owned: [],
      ...withFacts({ x: inset, y: top, width: width - 2 * inset, height: floor - top }, factsHeight),
    };
  const facts = { x: inset, y: top, width: width - 2 * inset, height: token.height };
  return {
    seats,
    owned: [],
    facts,
    middle: { x: 0, y: top + token.height, width, height: floor - top - side * token.height },
  };
}

function withFacts(box: Box, height: number): Pick<Room, "facts" | "middle"> {
  return { facts: { ...box, height }, middle: { ...box, y: box.y + height, height: box.height - height } };
}

function inCells(table: Scene, others: number[], { width, height }: Size, factsHeight: number): Room {
  const perRow =
    width < NARROW ? (others.length === 4 ? 2 : others.length > 6 ? 4 : 3) : Math.floor(width / 130);
  const rows = Math.ceil(others.length / perRow);
  const columns = Math.ceil(others.length / Math.max(rows, 1));
  const cellWidth = width / Math.max(columns, 1);
  const own = table.hand ? ownedBy(table, table.hand.seat) : [];
  // A phone on its side has no height to spare, so the viewer's piles lie beside the middle.
  const isBeside = width > 1.9 * height && ratchet("own", own.length) > 0;
  const [ownWidth, largest] = [isBeside ? width / 2 : width, wide.value ? 1 : 0.75];

  const wish = (name: string, groups: Pile[][], across: number, scale: number): number => {
    const size = { width: across - 2 * PAD, height: height * 0.4 };
    const bounds = groups
      .filter((piles) => piles.length > 0)
      .map((piles) => arrange(table, piles, size, scale).bounds);
    return ratchet(name, Math.max(0, ...bounds.map((box) => box.height * scaleToFit(box, size, scale))));
  };
  const theirs = wish(
    "theirs",
    others.map((seat) => ownedBy(table, seat)),
    cellWidth,
    largest * 0.75,
  );
  const mine = wish("mine", [own], ownWidth, largest);
  const shared = Math.max(
    90,
    wish("shared", [table.piles.filter(isShared)], isBeside ? width / 2 : width, largest),
  );
  const spare = height - PAD - rows * FLAT_HEIGHT - factsHeight;
  const share = Math.max(
    0.2,
    Math.min(1, spare / (rows * theirs + (isBeside ? Math.max(mine, shared) : mine + shared))),
  );

  const [seats, owned]: [Room["seats"], Room["owned"]] = [new Map(), []];
  const cellHeight = FLAT_HEIGHT + theirs * share;
  others.forEach((seat, index) => {
    const [x, y] = [(index % columns) * cellWidth, PAD + Math.floor(index / columns) * cellHeight];
    seats.set(seat, { x, y, width: cellWidth, height: FLAT_HEIGHT, flat: true });
    owned.push(
      ...laidIn(
        table,
        ownedBy(table, seat),
        { x, y: y + FLAT_HEIGHT, width: cellWidth, height: theirs * share },
        largest * 0.75,
      ),
    );
  });
  const top = PAD + rows * cellHeight;
  const ownTop = isBeside ? top : height - mine * share;
  owned.push(
    ...laidIn(
      table,
      own,
      { x: width - ownWidth, y: ownTop, width: ownWidth, height: height - ownTop },
      largest,
    ),
  );
  const rest = {
    x: 0,
    y: top,
    width: isBeside ? width / 2 : width,
    height: (isBeside ? height : ownTop) - top,
  };
  return { seats, owned, ...withFacts(rest, factsHeight) };
}

function laidIn(table: Scene, piles: Pile[], box: Box, largest: number): Room["owned"] {
  const size = { width: box.width - 2 * PAD, height: box.height };
  const { lies, bounds }: { lies: Map<PileId, Lie>; bounds: Box } = arrange(table, piles, size, largest);
  const scale = scaleToFit(bounds, size, largest);
  const [left, top] = [
    box.x + (box.width - bounds.width * scale) / 2,
    box.y + (box.height - bounds.height * scale) / 2,
  ];
  return piles.flatMap((pile) => {
    const lie = lies.get(pile.id);
    if (!lie) return [];
    const at = { x: left + (lie.x - bounds.x) * scale, y: top + (lie.y - bounds.y) * scale };
    return {
      pile,
      lie: {
        ...lie,
        ...at,
        width: lie.width * scale,
        height: lie.height * scale,
        scale: (lie.scale ?? 1) * scale,
      },
    };
  });
}
