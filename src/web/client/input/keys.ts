// The keyboard. Cards and places are buttons, so Tab and Enter need nothing from here.

import { atRest } from "../motion/measure";
import { showAllActions } from "../play/actions";
import { nudge } from "../play/moves";
import { canHandle, enlarge } from "../play/taps";
import type { Pile, Point } from "../protocol";
import { allOf, deselect, selected, selectIn, selectionOn, topOf, turning } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf, sizeOf } from "../state/places";
import { streaming } from "../state/table";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Digits that follow each other this quickly make one number. */
const TYPING_MS = 800;
let typed = { digits: "", when: 0 };

export function keyPressed(event: KeyboardEvent): void {
  const focus = event.target instanceof HTMLElement ? event.target : document.body;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || focus.closest("dialog"))
    return;
  if (event.key === "Escape") deselect();
  else if (!focus.matches("input, textarea") && obey(event, focus)) event.preventDefault();
}

function obey({ key, shiftKey, timeStamp }: KeyboardEvent, focus: HTMLElement): boolean {
  const arrow = ARROWS[key];
  const held = focus.dataset.key;
  if (arrow && shiftKey && held && arrow.x !== 0) {
    nudge(selected.value.hand.includes(held) ? selected.value.hand : [held], arrow.x < 0 ? -1 : 1);
    return true;
  }
  if (arrow) return !focus.closest("aside") && atRest(() => step(focus, arrow));

  const letter = key.toLowerCase();
  if (letter === "v") {
    const face = (focus.querySelector<HTMLElement>(":scope > .art") ?? pointedAt(".art"))?.dataset.face;
    enlarge(face ? [{ face }] : []);
  } else if (streaming.value) return false;
  else if (letter === "h") document.querySelector<HTMLElement>('.hand [tabindex="0"]')?.focus();
  else if (letter === "m") showAllActions("More");
  else if (letter === "f") turning.value = !turning.value;
  else return count(pileInQuestion(focus), letter, timeStamp);
  return true;
}

function pointedAt(selector: string): HTMLElement | null {
  return document.querySelector(`${selector}:hover`);
}

function pileInQuestion(focus: HTMLElement): Pile | undefined {
  const element = pointedAt(".pile") ?? focus.closest<HTMLElement>(".pile");
  return pileOf(scene.value, element ? Number(element.dataset.pile) : (selected.value.piles[0]?.pile ?? -1));
}

/** Chooses how many of a pile's cards to take. */
function count(pile: Pile | undefined, key: string, when: number): boolean {
  if (!pile || !canHandle(pile) || !scene.value.free) return false;
  const selection = selectionOn(selected.value, pile.id);
  const before = selection ? sizeOf(selection) : 0;
  if (key === "a") selectIn(pile.id, allOf(pile), true);
  else if (key === "+" || key === "=") selectIn(pile.id, topOf(pile, before + 1), true);
  else if (key === "-") selectIn(pile.id, before > 1 ? topOf(pile, before - 1) : null, true);
  else if (/^\d$/.test(key)) {
    typed = { digits: (when - typed.when < TYPING_MS ? typed.digits : "") + key, when };
    selectIn(pile.id, topOf(pile, Number(typed.digits)), true);
  } else return false;
  return true;
}

/** Goes to the nearest card, place or button in that direction. */
function step(focus: HTMLElement, way: Point): boolean {
  const middle = (element: Element): Point => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const from = middle(focus);
  // Left and right stop at the ends of the hand.
  const area = (way.x !== 0 && focus.closest(".hand")) || document;
  const reachable = area.querySelectorAll<HTMLElement>(
    "main :is(.card, .vacant, .seat > button, .actions button)",
  );
  const [nearest] = [...reachable]
    .map((element) => {
      const to = middle(element);
      const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
      const aside = Math.abs((to.x - from.x) * way.y + (to.y - from.y) * way.x);
      return { element, ahead, cost: ahead + aside * (way.x ? 4 : 1) };
    })
    .filter(({ ahead }) => ahead > (way.x ? 1 : 30))
    .sort((one, other) => one.cost - other.cost);
  nearest?.element.focus({ preventScroll: nearest.element.closest(".felt") !== null });
  return true;
}

/** When the card that had the focus has been played, the focus goes to the hand and not to the top of the page. */
export function keepFocus(): void {
  const focus = document.activeElement;
  if (!focus?.matches(":focus-visible") || !focus.closest("main")) return;
  const place = focus.closest("[data-pile]");
  requestAnimationFrame(() => {
    if (document.activeElement !== document.body) return;
    const within = place?.isConnected ? place : document.querySelector(".hand");
    (focus.isConnected
      ? (focus as HTMLElement)
      : within?.querySelector<HTMLElement>('[tabindex="0"]')
    )?.focus();
  });
}
