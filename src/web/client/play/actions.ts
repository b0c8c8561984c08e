// The buttons that go with what is selected: those worth the bar, and the rest for its menu.

import { computed } from "@preact/signals";
import { arrangement } from "../layout/camera";
import { vacancy } from "../layout/felt";
import type { Grip, Offer, PileId, Scene } from "../protocol";
import { adding, aim, gripsOf, type Holding, selected, turning } from "../state/holding";
import { scene } from "../state/pending";
import { cardsIn, keyed, MINE, pileOf, placeOfSeat, sizeOf } from "../state/places";
import { type Action, sheet } from "../state/sheets";
import { faceOf } from "../state/table";
import { nudge, put, takers } from "./moves";
import { fits, toAction } from "./offers";
import { enlarge } from "./taps";

export interface Actions {
  main: Action[];
  more: Action[];
}

/** It has a place of its own in the header. */
export const UNDO = "Undo";

export const actions = computed((): Actions => {
  const table = scene.value;
  const grips = gripsOf(table, selected.value);
  const [grip] = grips;
  const offers = distinct(table.offers).filter((offer) => offer.label !== UNDO);
  const standing = offers.filter((offer) => !("pick" in offer));
  if (!grip) {
    // A game has few buttons, and one that waits for cards says what there is to do.
    const { main, more } = split(table.free ? standing : offers);
    const waiting = main.length === 0 && table.hand?.cards.some((held) => held.tap);
    return {
      main: waiting ? [{ label: "Select a card, or drag it", tone: "disabled", run: () => {} }] : main,
      more,
    };
  }

  const own = grip.pile === MINE ? offersForHand(table, offers, grip) : offersForPile(table, grips);
  const { main, more } = split(own, grip);
  if (table.free)
    return { main: [...main, ...moving(table, grip)], more: [...more, ...handling(table, grips)] };
  const rest = standing.filter((offer) => !own.some(({ label }) => label === offer.label));
  // The selection's own button is the one that stands out.
  const others = split(
    rest.map(({ tone, ...offer }) => (tone && tone !== "primary" ? { ...offer, tone } : offer)),
  );
  return { main: [...main, ...others.main], more: [...more, ...handling(table, grips), ...others.more] };
});

function distinct(offers: Offer[]): Offer[] {
  const nearest = [...offers.filter((offer) => !offer.shown), ...offers.filter((offer) => offer.shown)];
  return nearest.filter((offer, index) => nearest.findIndex(({ label }) => label === offer.label) === index);
}

function split(offers: Offer[], grip?: Grip): Actions {
  const among = (more: boolean): Action[] =>
    offers.filter((offer) => (offer.shown === "more") === more).map((offer) => toAction(offer, grip));
  return { main: among(false), more: among(true) };
}

function offersForHand(table: Scene, offers: Offer[], grip: Grip): Offer[] {
  const picks = (offer: Offer): boolean => {
    const within = "choose" in offer ? offer.choose : "menu" in offer ? offer.menu : [];
    return "pick" in offer ? !table.free || fits(offer, sizeOf(grip)) : within.some(picks);
  };
  const cards = cardsIn(table, grip);
  const tap = cards.length === 1 ? table.hand?.cards.find((held) => held === cards[0])?.tap : undefined;
  return [...(tap ? [{ ...tap, tone: "primary" as const }] : []), ...offers.filter(picks)];
}

function offersForPile(table: Scene, [grip, ...others]: Grip[]): Offer[] {
  if (!grip || others.length > 0) return [];
  return pileOf(table, grip.pile)?.offers?.filter((offer) => fits(offer, sizeOf(grip))) ?? [];
}

function moving(table: Scene, grip: Grip): Action[] {
  const turn: Action = {
    label: cardsIn(table, grip).at(-1)?.face ? "Land face down" : "Land face up",
    tone: turning.value ? "chosen" : undefined,
    run: () => {
      turning.value = !turning.value;
    },
  };
  const move: Action = {
    label: "Move to…",
    leadsOn: true,
    run: () => {
      sheet.value = { kind: "page", title: "Move to", actions: destinations(table, selected.value) };
    },
  };
  return sizeOf(grip) > 0 ? [move, turn] : [move];
}

function destinations(table: Scene, holding: Holding): Action[] {
  const open = takers(table, holding);
  const places: [PileId, string][] = [
    [MINE, "Your hand"],
    ...table.piles.map((pile): [PileId, string] => [pile.id, pile.name]),
    ...table.seats.flatMap((seat, index): [PileId, string][] =>
      placeOfSeat(table, index) === MINE ? [] : [[seat.hand, seat.name]],
    ),
  ];
  const felt: Action = {
    label: "A spot on the felt",
    run: () => {
      aim.value = vacancy(arrangement.value);
    },
  };
  const to = ([pile, label]: [PileId, string]): Action => ({ label, run: () => put(holding, { pile }) });
  return [felt, ...places.filter(([place]) => open.has(place)).map(to)];
}

function handling(table: Scene, grips: Grip[]): Action[] {
  const cards = grips.flatMap((grip) => cardsIn(table, grip));
  const keys = selected.value.hand;
  const read: Action[] = cards.some(faceOf) ? [{ label: "Look closer", run: () => enlarge(cards) }] : [];
  if (keys.length === 0) {
    const add = (): void => {
      adding.value = true;
    };
    return table.free ? [...read, { label: "Select more stacks", run: add }] : read;
  }
  const all = (): void => {
    selected.value = { hand: keyed(table.hand).map(({ key }) => key), piles: [] };
  };
  return [
    ...read,
    { label: "Shift left in your hand", run: () => nudge(keys, -1) },
    { label: "Shift right in your hand", run: () => nudge(keys, 1) },
    ...(table.free ? [{ label: "Select your whole hand", run: all }] : []),
  ];
}

export function showAllActions(title: string): void {
  const { main, more } = actions.value;
  sheet.value = { kind: "page", title, actions: [...main, ...more] };
}
