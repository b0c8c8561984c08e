// Cards in flight. They are copies in a layer above the table, which is itself always up to date.

import { type ComponentChild, render } from "preact";
import type { Box } from "../layout/geometry";
import type { Card, FaceId, PileId } from "../protocol";
import { usualBack } from "../state/places";
import { still } from "../state/screen";
import { confirmed } from "../state/table";
import { Art } from "../view/Art";
import { atRest, type Seen, type Sighting, views } from "./measure";

export interface Flight {
  from: PileId;
  to: PileId;
  count: number;
  faces: (FaceId | undefined)[];
  /** Where the cards were let go, if they were dragged. */
  origin?: Box | undefined;
  /** They go to their taker, and not into the hand. */
  sweeps?: boolean;
}

export type Effect = Flight | { shuffle: PileId } | { flip: PileId } | { reveal: PileId };

const FLIGHT_MS = 340;
const SHUFFLE_MS = 900;
const MOST_IN_FLIGHT = 48;
const EASE = "cubic-bezier(.2, .7, .25, 1)";

/** Makes a change to the scene, and shows how it came about. */
export function animate(effects: Effect[], change: () => void): void {
  const places = [...new Set(effects.flatMap((it) => ("from" in it ? [it.from, it.to] : Object.values(it))))];
  const look = (): Map<PileId, Sighting | undefined> => new Map(places.map((place) => [place, views(place)]));
  const before = look();
  change();
  if (places.length === 0 || document.hidden) return;

  requestAnimationFrame(() => {
    const after = atRest(look);
    const known = new Set(
      [...before.values()].flatMap((seen) => seen?.cards.map((card) => card.element) ?? []),
    );
    const gone = new Map(
      places.map((it) => [it, before.get(it)?.cards.filter((c) => !c.element.isConnected)]),
    );
    const come = new Map(places.map((it) => [it, after.get(it)?.cards.filter((c) => !known.has(c.element))]));
    const share = Math.max(1, Math.floor(MOST_IN_FLIGHT / effects.length));
    let delay = 0;
    let previous: Flight | undefined;

    for (const effect of effects) {
      if ("shuffle" in effect) {
        shuffle(after.get(effect.shuffle), delay);
        delay = Math.min(delay + SHUFFLE_MS / 2, SHUFFLE_MS);
      } else if (still.value) {
        // The log says what moved.
      } else if ("flip" in effect) {
        turnUp(come.get(effect.flip)?.length ? come.get(effect.flip) : after.get(effect.flip)?.cards);
      } else if ("reveal" in effect) {
        turnUp(come.get(effect.reveal));
      } else {
        const [from, to] = [
          before.get(effect.from) ?? after.get(effect.from),
          after.get(effect.to) ?? before.get(effect.to),
        ];
        if (!from || !to) continue;
        // Cards that go on from where others have just landed, as a trick does, wait to be seen.
        if (previous?.to === effect.from) delay = Math.min(delay + FLIGHT_MS, 3 * FLIGHT_MS);
        const ends = {
          from,
          to,
          gone: gone.get(effect.from) ?? [],
          come: effect.sweeps ? [] : (come.get(effect.to) ?? []),
        };
        fly(effect, ends, Math.min(effect.count, share, 13), delay);
        // The card that is about to be covered stays until then.
        for (const covered of effect.origin ? [] : (gone.get(effect.to) ?? []).slice(-1)) {
          if (to.cards.length === 1) linger(covered, delay + FLIGHT_MS);
        }
        delay += effect.sweeps ? FLIGHT_MS : 30;
        previous = effect;
      }
    }
  });
}

interface Ends {
  from: Sighting;
  to: Sighting;
  gone: Seen[];
  come: Seen[];
}

function fly(flight: Flight, { from, to, gone, come }: Ends, count: number, start: number): void {
  const back = [...from.cards, ...to.cards].find((card) => card.back)?.back ?? usualBack(confirmed.peek());
  for (let index = 0; index < count; index++) {
    const named = flight.faces[flight.faces.length - count + index];
    const left = take(gone, named);
    const landed = named || come.length >= count - index ? take(come, named) : undefined;
    const face = named ?? landed?.face;
    const [source, target] = [flight.origin ?? left?.box ?? from.anchor, landed?.box ?? to.anchor];
    const size = source.width > target.width ? source : target;
    const timing = {
      duration: flight.origin ? FLIGHT_MS / 2 : FLIGHT_MS,
      delay: start + (flight.origin ? 0 : index * Math.min(70, 500 / count)),
      easing: EASE,
      fill: "backwards",
    } as const;

    const turns = face !== undefined && !left?.face && !flight.origin;
    const card: Card = face ? { face } : (left?.back ?? back);
    const flyer = float(
      size,
      <span class="turning">
        <Art card={card} />
        {turns && <Art card={back} />}
      </span>,
    );
    const path = [
      { transform: onto(source, size) },
      { transform: onto(target, size), opacity: landed ? 1 : 0.5 },
    ];
    if (turns) flyer.firstElementChild?.animate({ transform: ["rotateY(180deg)", "none"] }, timing);
    dispose(flyer, flyer.animate(path, timing));
    landed?.element.animate({ opacity: [0, 0] }, timing.delay + timing.duration);
  }
}

function take(cards: Seen[], face: FaceId | undefined): Seen | undefined {
  const index = face === undefined ? 0 : cards.findIndex((card) => card.face === face);
  return index < 0 ? undefined : cards.splice(index, 1)[0];
}

function linger({ box, face, back }: Seen, duration: number): void {
  const copy = float(box, <Art card={face ? { face } : (back ?? {})} />);
  copy.parentElement?.prepend(copy);
  dispose(copy, copy.animate({ transform: [onto(box, box), onto(box, box)] }, duration));
}

function turnUp(cards: Seen[] = []): void {
  cards.forEach(({ element }, index) => {
    const timing = {
      duration: 260,
      delay: Math.min(index * 40, 400),
      easing: EASE,
      fill: "backwards",
    } as const;
    element.animate(
      { transform: ["perspective(600px) rotateY(90deg)", "perspective(600px) rotateY(0)"] },
      timing,
    );
  });
}

/** Anonymous backs are cut to both sides and riffled together, twice. The word shows even where nothing may move. */
function shuffle(pile: Sighting | undefined, delay: number): void {
  if (!pile) return;
  const box = pile.anchor;
  const back = pile.cards.at(-1)?.back ?? usualBack(confirmed.peek());
  const home = onto(box, box);
  for (let index = 0; index < (still.value ? 0 : 8); index++) {
    const side = index % 2 ? 1 : -1;
    const out = `${home} translateX(${side * box.width * (0.45 + index * 0.03)}px) rotate(${side * (6 + index)}deg)`;
    const copy = float(box, <Art card={back} />);
    const timing = {
      duration: SHUFFLE_MS - 200,
      delay: delay + index * 25,
      easing: "ease-in-out",
      fill: "both",
    } as const;
    dispose(copy, copy.animate({ transform: [home, out, home, out, home] }, timing));
  }
  const word = float(box, <b class="shuffled">Shuffled</b>);
  word.style.transform = home;
  dispose(word, word.animate({ opacity: [0, 1, 1, 1, 1, 0] }, { duration: 1600, delay, fill: "both" }));
}

function onto(box: Box, size: Box): string {
  const [x, y] = [box.x + (box.width - size.width) / 2, box.y + (box.height - size.height) / 2];
  return `translate(${x}px, ${y}px) scale(${box.width / size.width})`;
}

function float(size: Box, content: ComponentChild): HTMLElement {
  const element = document.createElement("div");
  element.className = "flyer";
  element.style.setProperty("--w", `${size.width}px`);
  render(content, element);
  document.getElementById("air")?.append(element);
  return element;
}

function dispose(element: HTMLElement, animation: Animation): void {
  animation.onfinish = animation.oncancel = () => {
    render(null, element);
    element.remove();
  };
}
