// What the server has said about the table.

import { signal } from "@preact/signals";
import type {
  Card,
  Drag,
  Face,
  FaceId,
  Markup,
  Person,
  Pile,
  PileId,
  Scene,
  Update,
  Welcome,
} from "../protocol";

const LONGEST_LOG = 200;

const NOTHING_YET: Scene = {
  title: "",
  color: "#1f6b4e",
  free: false,
  status: { stage: "playing", headline: "" },
  seats: [],
  piles: [],
  counters: [],
  hand: null,
  notes: [],
  log: [],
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

export function learn(more: Record<FaceId, Face> = {}): void {
  for (const [id, face] of Object.entries(more)) faces.set(id, face);
}

export function faceOf(card: Card | undefined): Face | undefined {
  return card?.face === undefined ? undefined : faces.get(card.face);
}

export function merge(update: Update): void {
  const { piles, offers, log, faces: named, motions: _, ...changed } = update;
  const before = confirmed.peek();
  const earlier = new Map(before.piles.map((pile) => [pile.id, pile]));
  const whole = (pile: Pile | PileId): Pile | [] =>
    typeof pile === "number"
      ? (earlier.get(pile) ?? [])
      : { offers: earlier.get(pile.id)?.offers ?? [], ...pile };
  learn(named);
  confirmed.value = {
    ...before,
    ...changed,
    piles: piles?.flatMap(whole) ?? before.piles,
    offers:
      offers?.flatMap((it) => (typeof it === "number" ? (before.offers[it] ?? []) : it)) ?? before.offers,
    log: log ? continued(before.log, log).slice(-LONGEST_LOG) : before.log,
  };
  arrived.value = true;
}

/** A scene has only the latest moves. Where they carry on from those already here, the earlier ones stay. */
function continued(earlier: Markup[], latest: Markup[]): Markup[] {
  const start = earlier.findIndex((_, from) =>
    earlier.slice(from).every((line, index) => line === latest[index]),
  );
  return [...earlier.slice(0, Math.max(0, start)), ...latest];
}
