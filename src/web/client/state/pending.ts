// Requests that have not been answered, and the scene as it will be if they go through.

import { computed, signal } from "@preact/signals";
import type { ClientMessage, FaceId, Gesture, PileSelection, Request, Scene } from "../protocol";
import { foresee } from "./foresee";
import { heldTrick } from "./moments";
import { confirmed } from "./table";

/** A request, in terms of the cards that it is about. Their positions and marks may change before it is sent. */
export interface Plan {
  selections: PileSelection[];
  request: (selections: PileSelection[]) => Request;
  /** What to show meanwhile. */
  shows?: ((selections: PileSelection[]) => Gesture) | undefined;
}

export interface Pending extends Plan {
  id: number;
  /** What the selected cards looked like to the player. */
  faces: (FaceId | undefined)[];
  /** Until then, it waits for the player's own earlier moves. */
  sent: boolean;
  settle: (done: boolean) => void;
}

export const pending = signal<Pending[]>([]);

export const scene = computed((): Scene => {
  const ahead = pending.value.reduce(
    (table, { shows, selections }) => (shows ? foresee(table, shows(selections)) : table),
    confirmed.value,
  );
  const trick = heldTrick.value;
  // Until a game's move has been answered and seen, what was on offer before it is out of date.
  const isBetweenMoves =
    trick || pending.value.some(({ shows, selections }) => shows && selections.length > 0);
  if (ahead.free || !isBetweenMoves) return ahead;
  const cards = trick?.cards.map((card) => ({ ...card, marked: card.by === trick.seats[0] }));
  return {
    ...ahead,
    piles: ahead.piles.map((pile) =>
      cards && pile.kind === "trick" ? { ...pile, cards, count: cards.length } : pile,
    ),
    hand: ahead.hand && {
      ...ahead.hand,
      prompt: "",
      awaited: false,
      cards: ahead.hand.cards.map(({ tap: _, ...held }) => held),
    },
    status: { stage: ahead.status.stage, headline: trick?.title ?? "", begun: true },
  };
});

/** The socket puts its own `send` here. */
export const outlet = { send: (_: ClientMessage): void => {} };

export function messageOf({ request, selections, id }: Pending): ClientMessage {
  return { ...request(selections), id };
}
