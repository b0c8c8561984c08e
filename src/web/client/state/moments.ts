// What has just happened, and is being shown.

import { signal } from "@preact/signals";
import type { Moment } from "../protocol";

/** A full trick that lies on the table, although the server has given it to its taker already. */
export const heldTrick = signal<Moment | null>(null);
/** The first is on show. Each stays for its whole length, however quickly the next one comes. */
export const moments = signal<Moment[]>([]);
/** It stays until the viewer has acknowledged it. */
export const personal = signal<Moment | null>(null);

/** A page that has fallen further behind than this lets the oldest go. */
const MOST_WAITING = 4;
let timer: number | undefined;

export function showMoment(moment: Moment): void {
  if (moment.kind === "notice") personal.value = moment;
  else if (!document.hidden) {
    const [first, ...waiting] = [...moments.peek(), moment];
    moments.value = [first, ...waiting.slice(-MOST_WAITING)];
    timer ??= window.setTimeout(endMoment, first.length);
  }
}

export function endMoment(): void {
  clearTimeout(timer);
  moments.value = moments.peek().slice(1);
  const [next] = moments.peek();
  timer = next && window.setTimeout(endMoment, next.length);
}

export function forgetMoments(): void {
  moments.value = [];
  heldTrick.value = personal.value = null;
  endMoment();
}
