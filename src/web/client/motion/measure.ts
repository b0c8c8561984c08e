// Where places and their cards are in the window.

import type { Box } from "../layout/geometry";
import type { Card, PileId } from "../protocol";

export interface Seen {
  element: HTMLElement;
  box: Box;
  face: string | undefined;
  back: Card | undefined;
}

export interface Sighting {
  /** Where a card would lie that has no place of its own there. */
  anchor: Box;
  cards: Seen[];
}

export function placeElement(place: PileId): HTMLElement | null {
  return document.querySelector(`[data-place][data-pile="${place}"]`);
}

/** An upright card's box with the same middle, whatever the element's tilt. */
export function cardBox(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const across = Math.min(width, height, 140);
  const tall = across * 1.4;
  return { x: x + (width - across) / 2, y: y + (height - tall) / 2, width: across, height: tall };
}

export function views(place: PileId): Sighting | undefined {
  const element = placeElement(place);
  const anchor = element?.querySelector(".anchor");
  if (!element || !anchor) return undefined;
  const cards = [...element.querySelectorAll<HTMLElement>(".card > .art")].map((art) => ({
    element: art,
    box: cardBox(art),
    face: art.dataset.face,
    back: art.dataset.back ? { back: art.dataset.back, backImage: art.dataset.backImage } : undefined,
  }));
  return { anchor: cardBox(anchor), cards };
}

/** Measures as if everything that is gliding had arrived. */
export function atRest<T>(measure: () => T): T {
  const gliding = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
  const times = gliding.map((animation) => animation.currentTime);
  for (const animation of gliding)
    animation.currentTime = Number(animation.effect?.getComputedTiming().endTime) - 1;
  const measured = measure();
  gliding.forEach((animation, index) => {
    animation.currentTime = times[index] ?? 0;
  });
  return measured;
}
