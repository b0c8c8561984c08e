// Keeps a tap that was meant for one button from landing on the next.
//
// A button that has just appeared, or has come to mean something else, ignores taps for a moment. That is not needed when the
// player brought it up by selecting cards, since their finger was on the cards.

import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEmpty, selected } from "../state/holding";

const SETTLE_MS = 600;
/** A render follows its cause within this. */
const SAME_INSTANT_MS = 80;

let tappedAt = Number.NEGATIVE_INFINITY;
let selectedAt = Number.NEGATIVE_INFINITY;

addEventListener(
  "click",
  ({ target }) => {
    tappedAt = target instanceof Element && target.closest(".card, .label, .vacant") ? performance.now() : 0;
  },
  true,
);
effect(() => {
  if (!isEmpty(selected.value) && performance.now() - tappedAt < SAME_INSTANT_MS)
    selectedAt = performance.now();
});

/** Whether a button still ignores taps, and the way to make it do so again after it has acted. */
export function useSettling(meaning: string): [boolean, () => void] {
  const timer = useRef<number | undefined>(undefined);
  const last = useRef<string | undefined>(undefined);
  const until = useRef(0);
  const redraw = useSignal(0);
  const unsettle = (): void => {
    until.current = performance.now() + SETTLE_MS;
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      until.current = 0;
      redraw.value++;
    }, SETTLE_MS);
  };
  if (last.current !== meaning && performance.now() - selectedAt > SAME_INSTANT_MS) unsettle();
  last.current = meaning;
  useLayoutEffect(() => () => clearTimeout(timer.current), []);
  void redraw.value;
  const again = (): void => {
    unsettle();
    redraw.value++;
  };
  return [until.current > 0, again];
}
