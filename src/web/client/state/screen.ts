// The shape of the window. The same queries are in `style/shapes.css`.

import { type ReadonlySignal, signal } from "@preact/signals";

function matching(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const wide = matching("(min-width: 1000px) and (min-height: 541px)");
/** A phone on its side. */
export const low = matching("(max-height: 540px) and (orientation: landscape)");
/** A small phone, or one whose browser takes much of it. */
export const short = matching("(max-height: 640px)");
export const still = matching("(prefers-reduced-motion: reduce)");
