// The moves and the chat, in one order. The server sends the end of it, each new line, and earlier lines on request.

import { signal } from "@preact/signals";
import type { Line, LogCursor, ServerMessage } from "../protocol";

/** Oldest first. */
export const lines = signal<Line[]>([]);
/** Where to ask for what came before them. It is null at the beginning, and while an answer is awaited. */
export const earlier = signal<LogCursor | null>(null);

/** Somebody has said something since the log was last in view. */
export const unread = signal(false);

export function addLines({
  place,
  lines: sent,
  earlier: cursor,
}: Extract<ServerMessage, { type: "log" }>): void {
  const kept = place === "instead" ? [] : lines.peek();
  const known = new Set(kept.map(({ id }) => id));
  const added = sent.filter(({ id }) => !known.has(id));
  const undone = new Set(added.map(({ undoes }) => undoes));
  const all = place === "before" ? [...added, ...kept] : [...kept, ...added];
  lines.value = all.map((line) => (undone.has(line.id) ? { ...line, undone: true } : line));
  if (place !== "after") earlier.value = cursor;
  else if (added.some(({ chat }) => chat)) unread.value = true;
}
