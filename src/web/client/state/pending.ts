// Requests that have not been answered, and the scene as it will be if they go through.

import { computed, signal } from "@preact/signals";
import type { ClientMessage, FaceId, Gesture, PileSelection, Request } from "../protocol";
import { foresee } from "./foresee";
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
  /** What the gripped cards looked like to the player. */
  faces: (FaceId | undefined)[];
  /** Until then, it waits for the player's own earlier moves. */
  sent: boolean;
  settle: (done: boolean) => void;
}

export const pending = signal<Pending[]>([]);

export const scene = computed(() =>
  pending.value.reduce(
    (ahead, { shows, selections }) => (shows ? foresee(ahead, shows(selections)) : ahead),
    confirmed.value,
  ),
);

/** The socket puts its own `send` here. */
export const outlet = { send: (_: ClientMessage): void => {} };

export function messageOf({ request, selections, id }: Pending): ClientMessage {
  return { ...request(selections), id };
}
