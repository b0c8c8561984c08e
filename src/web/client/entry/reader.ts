// Reads a socket's messages. The server defines each offer once, and from then on names it by its number.

import type { Offer, ServerMessage } from "../protocol";

/** The fields that hold lists of offers. A `tap` holds one. */
const LISTS = ["offers", "choose", "menu"];

/** What it returns is good for one socket, and gives each message with its offers in place of their numbers. */
export function newReader(): (text: string) => ServerMessage {
  const known = new Map<number, Offer>();

  function expand(part: unknown): void {
    if (typeof part !== "object" || part === null) return;
    const fields = part as Record<string, unknown>;
    for (const [name, value] of Object.entries(fields)) {
      if (name === "tap") fields[name] = known.get(value as number);
      else if (LISTS.includes(name)) fields[name] = (value as number[]).flatMap((id) => known.get(id) ?? []);
      else expand(value);
    }
  }

  return (text) => {
    const { defined = {}, ...message } = JSON.parse(text);
    // Numbers come in rising order, so an offer's choices are known before it is.
    for (const [id, offer] of Object.entries<Offer>(defined)) {
      expand(offer);
      known.set(Number(id), offer);
    }
    expand(message);
    return message;
  };
}
