// Requests that have not been answered, and the scene as it will be if they go through.

import { computed, signal } from "@preact/signals";
import type { ClientMessage, Intent, Request } from "../protocol";
import { foresee } from "./foresee";
import { confirmed } from "./table";

export interface Pending {
  message: Request & { id: number };
  /** What to show meanwhile. */
  shows?: Intent | undefined;
  settle: (done: boolean) => void;
}

export const pending = signal<Pending[]>([]);

export const scene = computed(() =>
  pending.value.reduce((ahead, { shows }) => (shows ? foresee(ahead, shows) : ahead), confirmed.value),
);

/** The socket puts its own `send` here. */
export const outlet = { send: (_: ClientMessage): void => {} };
