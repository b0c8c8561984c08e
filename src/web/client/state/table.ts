// What the server has said about the table.

import { signal } from "@preact/signals";
import type { Card, Drag, Face, FaceId, Person, Pile, PileId, Scene, Update, Welcome } from "../protocol";

const NOTHING_YET: Scene = {
  title: "",
  color: "#1f6b4e",
  free: false,
  status: { stage: "playing", headline: "", begun: false },
  seats: [],
  piles: [],
  counters: [],
  hand: null,
  notes: [],
  mark: 0,
  sheet: { columns: [], earlier: 0, rounds: [], totals: [] },
  result: [],
  offers: [],
};

/** The table as it was last committed. What is drawn is `scene`, which runs ahead of it. */
export const confirmed = signal(NOTHING_YET);
export const arrived = signal(false);
export const online = signal(false);
export const welcome = signal<Welcome & { ahead: number }>({ name: "", now: 0, ahead: 0 });
export const people = signal<Person[]>([]);
export const othersDrags = signal<{ who: number; name: string; drag: Drag }[]>([]);
/** The view of no viewer, in which nothing can be done and so nothing private can open. */
export const streaming = signal(false);
/** Discord shows the Activity as a small tile. */
export const tiled = signal(false);

const faces = new Map<FaceId, Face>();

export function learn(more: Update["faces"] = {}): void {
  for (const [id, face] of Object.entries(more)) faces.set(id, face);
}

export function faceOf(card: Card | undefined): Face | undefined {
  return card?.face === undefined ? undefined : faces.get(card.face);
}

export function merge(update: Update): void {
  const { piles, faces: named, motions: _motions, moments: _moments, ...changed } = update;
  const before = confirmed.peek();
  const earlier = new Map(before.piles.map((pile) => [pile.id, pile]));
  const whole = (pile: Pile | PileId): Pile | [] =>
    typeof pile === "number" ? (earlier.get(pile) ?? []) : pile;
  learn(named);
  confirmed.value = {
    ...before,
    ...changed,
    piles: piles?.flatMap(whole) ?? before.piles,
  };
  arrived.value = true;
}
