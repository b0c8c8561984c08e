// Tells a tap from a drag from a long press. A tap is left to the `click` that follows it.

import type { Point } from "../protocol";

const SLOP = { mouse: 4, finger: 8 };
const LONG_PRESS_MS = 500;

export interface Dragging {
  move: (to: Point, event: PointerEvent) => void;
  /** Without an event, it was called off. */
  end: (event?: PointerEvent) => void;
}

export interface Handlers {
  drag?: ((from: Point) => Dragging | undefined) | undefined;
  long?: () => void;
}

let pressing = false;
let spent = false;

export function pointOf(event: MouseEvent): Point {
  return { x: event.clientX, y: event.clientY };
}

/** The press that is going on has done its work, so the click that ends it must do nothing. */
export function spend(): void {
  spent = true;
}

export function watchClicks(): void {
  const fresh = (event: Event): void => {
    if (!(event instanceof PointerEvent) || event.isPrimary) spent = false;
  };
  const swallow = (event: MouseEvent): void => {
    if (!spent || event.detail === 0) return;
    spent = false;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", fresh, true);
  addEventListener("click", swallow, true);
}

export function press(down: PointerEvent, { drag, long }: Handlers): void {
  if (pressing || down.button !== 0 || !down.isPrimary) return;
  pressing = true;
  const from = pointOf(down);
  const mouse = down.pointerType === "mouse";
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let dragging: Dragging | undefined;

  const finish = (event?: PointerEvent): void => {
    pressing = false;
    clearTimeout(timer);
    listening.abort();
    dragging?.end(event);
  };
  const held = (): void => {
    spend();
    finish();
    long?.();
  };
  const timer = long && !mouse ? window.setTimeout(held, LONG_PRESS_MS) : undefined;

  const moved = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    const to = pointOf(event);
    if (!dragging) {
      if (Math.hypot(to.x - from.x, to.y - from.y) < (mouse ? SLOP.mouse : SLOP.finger)) return;
      clearTimeout(timer);
      spend();
      dragging = drag?.(from);
      if (!dragging) finish();
    }
    dragging?.move(to, event);
  };
  addEventListener("pointermove", moved, options);
  addEventListener("pointerup", (event) => event.pointerId === down.pointerId && finish(event), options);
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  addEventListener("touchmove", (event) => dragging && event.cancelable && event.preventDefault(), {
    ...options,
    passive: false,
  });
  // A second finger means a pinch.
  addEventListener("pointerdown", (event) => event !== down && !dragging && finish(), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(), options);
  for (const type of ["pointercancel", "blur"]) addEventListener(type, () => finish(), options);
}
