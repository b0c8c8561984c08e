// The bare felt: one finger pans, two zoom, the wheel zooms, and the mouse draws a box around stacks.

import { arrangement, onFelt, steer, viewport } from "../layout/camera";
import { overlap } from "../layout/geometry";
import { canHandle } from "../play/taps";
import type { Point } from "../protocol";
import { allOf, carried, isEmpty, selected } from "../state/holding";
import { scene } from "../state/pending";
import { type Dragging, pointOf, press, spend } from "./press";

const fingers = new Map<number, Point>();

export function feltPressed(event: PointerEvent): void {
  if (event.pointerType === "touch") follow(event);
  if (event.target instanceof Element && event.target.closest("button")) return;
  const boxing = event.shiftKey && scene.value.free;
  press(event, { drag: boxing ? box : pan });
}

function pan(from: Point): Dragging {
  let last = from;
  return {
    move(to) {
      if (fingers.size < 2) steer(last, 1, { x: to.x - last.x, y: to.y - last.y });
      last = to;
    },
    end() {},
  };
}

function box(from: Point): Dragging {
  const outline = document.createElement("div");
  outline.className = "marquee";
  document.getElementById("air")?.append(outline);
  const between = (one: Point, other: Point) => ({
    x: Math.min(one.x, other.x),
    y: Math.min(one.y, other.y),
    width: Math.abs(one.x - other.x),
    height: Math.abs(one.y - other.y),
  });
  let last = from;
  return {
    move(to) {
      const { x, y, width, height } = between(from, to);
      Object.assign(outline.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      last = to;
    },
    end(event) {
      outline.remove();
      const area = between(onFelt(from), onFelt(last));
      const inside = scene.value.piles.filter((pile) => {
        const lie = arrangement.value.lies.get(pile.id);
        return lie && overlap(lie, area) && canHandle(pile);
      });
      if (event) selected.value = { hand: [], piles: inside.map(allOf) };
    },
  };
}

function follow(down: PointerEvent): void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  fingers.set(down.pointerId, pointOf(down));
  const moved = (event: PointerEvent): void => {
    const before = fingers.get(event.pointerId);
    if (event.pointerId !== down.pointerId || !before) return;
    const now = pointOf(event);
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other || !isEmpty(carried.value)) return;
    const apart = ({ x, y }: Point): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
    spend();
    steer({ x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 }, apart(now) / apart(before), {
      x: (now.x - before.x) / 2,
      y: (now.y - before.y) / 2,
    });
  };
  const lifted = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    fingers.delete(down.pointerId);
    listening.abort();
  };
  addEventListener("pointermove", moved, options);
  addEventListener("pointerup", lifted, options);
  addEventListener("pointercancel", lifted, options);
}

export function wheeled(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  // A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps.
  if (viewport.value.width > 0) steer(pointOf(event), Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)));
}
