// Pictures at outside addresses. Their host sees every request, so each is fetched once, when the server lists it, and
// never because a card shows it: the list is the same for everyone at the table, and a hand is not.

import { signal } from "@preact/signals";

const asked = new Set<string>();

/** Those that have arrived, by address. */
export const gallery = signal<ReadonlyMap<string, HTMLImageElement>>(new Map());

export function load(addresses: string[]): void {
  for (const address of addresses.filter((it) => !asked.has(it))) {
    asked.add(address);
    const image = new Image();
    image.referrerPolicy = "no-referrer";
    image.onload = () => {
      gallery.value = new Map(gallery.peek()).set(address, image);
    };
    image.src = address;
  }
}
