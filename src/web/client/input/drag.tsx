// Dragging cards. Nothing is drawn anew or measured while the pointer moves: one transform follows it.

import { effect } from "@preact/signals";
import { render } from "preact";
import { camera, onFelt, viewport } from "../layout/camera";
import { type Box, CARD, INSET, toPoint } from "../layout/geometry";
import { gapAt } from "../layout/hand";
import { stage } from "../layout/room";
import { animate } from "../motion/animate";
import { atRest, cardBox, placeElement } from "../motion/measure";
import { FELT, put, reorder, type Target } from "../play/moves";
import { marked } from "../play/taps";
import type { Drag, PileId, Point } from "../protocol";
import { carried, countOf, type Holding, NOTHING, selectionsOf, turning } from "../state/holding";
import { outlet, scene } from "../state/pending";
import { cardsIn, MINE, publicId, sizeOf } from "../state/places";
import { Bundle } from "../view/Art";
import { Glow } from "./glow";
import type { Dragging } from "./press";

const TELL_EVERY_MS = 110;
const HALO = 9;

interface Zone {
  place: PileId;
  element: Element;
  box: Box;
}

function contains({ x, y, width, height }: Box, at: Point): boolean {
  return at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height;
}

function around({ x, y, width, height }: Box): Box {
  return { x: x - HALO, y: y - HALO, width: width + 2 * HALO, height: height + 2 * HALO };
}

function boxesOf(selector: string): Box[] {
  return [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
}

/** `grabbed` is the picture of the card that was pressed, or of the top card of its pile. */
export function startDrag(holding: Holding, grabbed: Element, from: Point): Dragging | undefined {
  const selections = selectionsOf(scene.value, holding);
  const [first] = selections;
  if (!first) return undefined;
  const count = countOf(holding);
  const cards = selections.flatMap((selection) => cardsIn(scene.value, selection));
  const start = cardBox(grabbed);
  const whole = selections.every((selection) => selection.whole) && scene.value.free;

  const ghost = document.createElement("div");
  ghost.className = "flyer carried";
  ghost.style.setProperty("--w", `${start.width}px`);
  render(<Bundle cards={cards} count={count} />, ghost);
  const air = document.getElementById("air");
  const [onPile, onBareFelt] = [new Glow(air), new Glow(air)];
  air?.append(ghost);
  carried.value = holding;

  let zones: Zone[] = [];
  let slots: Box[] = [];
  const measure = (): void => {
    zones = [...document.querySelectorAll<HTMLElement>("[data-pile]")].reverse().map((element) => ({
      place: Number(element.dataset.pile),
      element,
      box: (element.querySelector(".zone") ?? element).getBoundingClientRect(),
    }));
    slots = boxesOf(".hand .card");
  };
  // Others go on playing meanwhile.
  const stopMeasuring = effect(() => {
    void [scene.value, camera.value, viewport.value];
    requestAnimationFrame(() => atRest(measure));
  });
  measure();

  let box = start;
  let lit: Element | null = null;
  let over: PileId | typeof FELT | undefined;
  let gap: number | undefined;
  const light = (element: Element | null): void => {
    if (element === lit) return;
    lit?.removeAttribute("data-over");
    element?.setAttribute("data-over", "");
    lit = element;
  };
  const corner = (): Point => {
    const { x, y } = onFelt({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    return toPoint({ x: x - CARD.width / 2 - INSET.x, y: y - CARD.height / 2 - INSET.y });
  };

  let told = "";
  const tell = (): void => {
    const source = publicId(scene.value, first.pile);
    // How a hand is being sorted is nobody else's business.
    const hidden = source === undefined || (over === undefined && !told);
    if (hidden) return;
    const place = typeof over === "number" ? publicId(scene.value, over) : source;
    const drag: Drag = {
      from: source,
      count,
      ...(over === FELT ? { at: corner() } : { over: place ?? source }),
    };
    const text = JSON.stringify(drag);
    if (text === told) return;
    told = text;
    outlet.send({ type: "drag", drag });
  };
  const telling = setInterval(tell, TELL_EVERY_MS);

  return {
    move(to) {
      box = { ...start, x: start.x + to.x - from.x, y: start.y + to.y - from.y };
      ghost.style.transform = `translate(${box.x}px, ${box.y}px)`;
      const onTheFelt = contains(stage.value, to);
      const inTheMiddle = contains(viewport.value, to);
      // The middle clips what is panned out of it.
      const beneath = zones.filter(
        (zone) => contains(zone.box, to) && (inTheMiddle || !zone.element.closest(".middle")),
      );
      const zone = beneath.find(({ place }) => marked.value.has(place));
      const home = !whole && beneath.some(({ place }) => place === first.pile);
      gap = home && first.pile === MINE && !onTheFelt ? gapAt(slots, to) : undefined;
      over =
        zone?.place ??
        ((scene.value.free ? inTheMiddle : onTheFelt) && !home && marked.value.has(FELT) ? FELT : undefined);
      onPile.show(zone?.element.matches(".pile") ? zone.box : undefined);
      onBareFelt.show(over === FELT ? around(box) : undefined);
      if (gap === undefined) light(zone?.element ?? null);
      else light(placeElement(MINE)?.querySelectorAll(".card, .end")[gap] ?? null);
    },

    end(event) {
      clearInterval(telling);
      if (told) outlet.send({ type: "drag", drag: null });
      stopMeasuring();
      light(null);
      render(null, ghost);
      for (const part of [ghost, onPile, onBareFelt]) part.remove();
      const release = (): void => {
        carried.value = NOTHING;
      };
      if (event && over !== undefined) {
        const target: Target = over === FELT ? { felt: corner() } : { pile: over };
        put(holding, target, box, turning.value !== event.shiftKey);
        release();
      } else if (event && gap !== undefined) {
        reorder(holding.hand, gap);
        release();
      } else {
        const faces = cards.map((card) => card.face);
        animate([{ from: first.pile, to: first.pile, count: sizeOf(first), faces, origin: box }], release);
      }
    },
  };
}
