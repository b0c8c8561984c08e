// Which part of the felt is in view. It shows everything until the viewer zooms or pans.

import { computed, effect, signal } from "@preact/signals";
import type { Point } from "../protocol";
import { scene } from "../state/pending";
import { arrange, scaleToFit } from "./felt";
import type { Box, Size } from "./geometry";
import { isShared, room as shares, stage } from "./room";

export type Camera = Point & { scale: number };

const MARGIN = 6;
const CLOSEST = 2.5;

/** The place in the window of the felt's middle, where the shared piles lie. */
export const viewport = computed((): Box => {
  const { x, y, width, height } = shares.value.middle;
  return { x: stage.value.x + x, y: stage.value.y + y, width, height };
});
export const camera = signal<Camera>({ x: 0, y: 0, scale: 1 });
export const steered = signal(false);

const room = computed(
  (): Size => ({
    width: Math.max(viewport.value.width - 2 * MARGIN, 1),
    height: Math.max(viewport.value.height - 2 * MARGIN, 1),
  }),
);

/** A free table keeps some felt bare, to drop cards on. */
const largest = computed(() =>
  scene.value.free
    ? Math.min(1.15, Math.max(0.8, room.value.width / 700))
    : Math.min(1.25, Math.max(0.9, room.value.width / 600)),
);

let before: { columns: number; width: number; title: string } | undefined;

export const arrangement = computed(() => {
  const { width } = room.value;
  const { title } = scene.value;
  const columns = before?.width === width && before.title === title ? before.columns : undefined;
  const arranged = arrange(
    scene.value,
    scene.value.piles.filter(isShared),
    room.value,
    largest.value,
    columns,
  );
  before = { columns: arranged.columns, width, title };
  return arranged;
});

function fitted(): Camera {
  const { bounds } = arrangement.value;
  const { width, height } = viewport.value;
  const scale = scaleToFit(bounds, room.value, largest.value);
  return {
    x: (width - bounds.width * scale) / 2 - bounds.x * scale,
    y: (height - bounds.height * scale) / 2 - bounds.y * scale,
    scale,
  };
}

function shows({ x, y, scale }: Camera, box: Box): boolean {
  const { width, height } = viewport.value;
  const [left, top] = [x + box.x * scale, y + box.y * scale];
  return left >= 0 && top >= 0 && left + box.width * scale <= width && top + box.height * scale <= height;
}

let fittedFor = "";

effect(() => {
  if (steered.value) return;
  const { title, free, piles } = scene.value;
  const [now, wanted] = [camera.peek(), fitted()];
  const occasion = `${title} ${viewport.value.width} ${piles.length > 0}`;
  // A card that was dropped on the felt stays under the finger, for as long as everything is still in view.
  const settled =
    free && occasion === fittedFor && piles.some((pile) => pile.at) && now.scale > wanted.scale * 0.8;
  if (!settled || !shows(now, arrangement.value.bounds)) camera.value = wanted;
  fittedFor = occasion;
});

export function fit(): void {
  fittedFor = "";
  steered.value = false;
}

/** Zooms about a point of the window, then pans. Some of the cards always stay in view. */
export function steer(about: Point, zoom: number, pan: Point = { x: 0, y: 0 }): void {
  const { bounds } = arrangement.value;
  const view = viewport.value;
  const anchor = onFelt(about);
  const scale = Math.min(CLOSEST, Math.max(fitted().scale / 2, camera.value.scale * zoom));
  const within = (wanted: number, start: number, length: number, space: number): number =>
    Math.min(space - 60 - start * scale, Math.max(60 - (start + length) * scale, wanted));
  steered.value = true;
  camera.value = {
    x: within(about.x - view.x + pan.x - anchor.x * scale, bounds.x, bounds.width, view.width),
    y: within(about.y - view.y + pan.y - anchor.y * scale, bounds.y, bounds.height, view.height),
    scale,
  };
}

export function middle(): Point {
  const { x, y, width, height } = viewport.value;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Pans to something that the keyboard has reached, if it is out of view. */
export function reveal(box: Box): void {
  if (shows(camera.value, box)) return;
  const [from, to] = [onScreen({ x: box.x + box.width / 2, y: box.y + box.height / 2 }), middle()];
  steer(to, 1, { x: to.x - from.x, y: to.y - from.y });
}

export function onFelt(screen: Point): Point {
  const [{ x, y, scale }, view] = [camera.value, viewport.value];
  return { x: (screen.x - view.x - x) / scale, y: (screen.y - view.y - y) / scale };
}

export function onScreen(felt: Point): Point {
  const [{ x, y, scale }, view] = [camera.value, viewport.value];
  return { x: view.x + x + felt.x * scale, y: view.y + y + felt.y * scale };
}
