// What the page does with each message from the server.

import { batch } from "@preact/signals";
import { animate, type Effect } from "../motion/animate";
import type { Motion, Scene, ServerMessage, Update } from "../protocol";
import { NEW_STACK } from "../state/foresee";
import { load } from "../state/gallery";
import { addLines } from "../state/log";
import { heldTrick, showMoment } from "../state/moments";
import { type Pending, pending } from "../state/pending";
import { pileOf, placeOfSeat, placeOfSpot } from "../state/places";
import { deckTab, notice, panel } from "../state/sheets";
import { confirmed, learn, merge, online, othersDrags, people, welcome } from "../state/table";
import { flightsOf } from "./moves";
import { showPage, toAction } from "./offers";
import { settle } from "./requests";

/** Messages that came while a trick was held. They are taken in order, so that nothing is shown before its cause. */
let waitingTheirTurn: ServerMessage[] = [];
let holding: number | undefined;

export function forgetWaiting(): void {
  clearTimeout(holding);
  [waitingTheirTurn, holding] = [[], undefined];
}

export function receive(message: ServerMessage): void {
  if (holding !== undefined) {
    waitingTheirTurn.push(message);
    return;
  }
  switch (message.type) {
    case "welcome":
      welcome.value = { ...message, ahead: message.now - Date.now() };
      break;
    case "scene":
      holdTrickThenUpdate(message);
      break;
    case "done":
      learn(message.faces);
      settle(waiting(message.id), true, message.mark);
      if (message.page) showPage(message.page);
      break;
    case "refused": {
      const request = waiting(message.id);
      const flights = flightsOf(confirmed.value, request?.shows?.(request.selections));
      const back = flights.map((flight) => ({ ...flight, from: flight.to, to: flight.from }));
      animate(back, () => settle(request, false));
      notice.value = { text: message.reason, actions: message.offers.map((offer) => toAction(offer)) };
      break;
    }
    case "log":
      addLines(message);
      break;
    case "pictures":
      load(message.addresses);
      break;
    case "present":
      people.value = message.people;
      break;
    case "drag": {
      const { who, name, drag } = message;
      const others = othersDrags.value.filter((other) => other.who !== who);
      othersDrags.value = drag ? [...others, { who, name, drag }] : others;
      break;
    }
  }
}

function waiting(id: number | null): Pending | undefined {
  return pending.value.find((request) => request.id === id);
}

function holdTrickThenUpdate(message: Update): void {
  const trick = message.moments?.findLast(({ kind }) => kind === "trick");
  const pile = confirmed.value.piles.find(({ kind }) => kind === "trick");
  if (!trick || !pile || document.hidden) {
    update(message, []);
    return;
  }
  const faces = trick.cards.map(({ face }) => face);
  const fillsIt = (motion: Motion): boolean =>
    "move" in motion &&
    placeOfSpot(confirmed.value, motion.move.to) === pile.id &&
    motion.move.faces.every((face) => faces.includes(face));
  const motions = message.motions ?? [];
  learn(message.faces);
  animate(effectsOf(message, motions.filter(fillsIt)), () => {
    heldTrick.value = trick;
  });
  holding = window.setTimeout(() => {
    const sweep = {
      from: pile.id,
      to: placeOfSeat(confirmed.value, trick.seats[0] ?? -1),
      count: faces.length,
      faces,
      sweeps: true,
    };
    const later = waitingTheirTurn;
    forgetWaiting();
    batch(() => {
      update({ ...message, motions: motions.filter((motion) => !fillsIt(motion)) }, [sweep]);
      later.forEach(receive);
    });
  }, trick.length);
}

function effectsOf(message: Update, motions: Motion[]): Effect[] {
  const before = confirmed.value;
  const seated: Scene = {
    ...before,
    seats: message.seats ?? before.seats,
    hand: message.hand ?? before.hand,
  };
  const shown = pending.value.flatMap(({ shows, selections, sent }) =>
    sent ? flightsOf(before, shows?.(selections)) : [],
  );
  return motions.map((motion): Effect => {
    const effect = effectOf(seated, motion);
    if (!("from" in effect)) return effect;
    // The viewer's own move has flown already, and at most has a face to show.
    const own = shown.find(({ from, to }) => from === effect.from && (to === effect.to || to === NEW_STACK));
    return own ? { reveal: own.to } : effect;
  });
}

function update(message: Update, first: Effect[]): void {
  const effects = [...first, ...effectsOf(message, message.motions ?? [])];
  animate(effects, () =>
    batch(() => {
      heldTrick.value = null;
      merge(message);
      message.moments?.filter(({ kind }) => kind !== "trick").forEach(showMoment);
      online.value = true;
      const drawn = effects.flatMap((effect) =>
        "from" in effect ? (pileOf(confirmed.value, effect.to) ?? []) : [],
      );
      const deck = drawn.find((pile) => pile.kind === "discards")?.deck;
      if (deck && pending.value.some(({ request, selections }) => request(selections).type === "press"))
        showDeck(deck);
    }),
  );
}

/** Somebody who has no hand and draws a card wants to read it. */
function showDeck(deck: string): void {
  deckTab.value = deck;
  if (confirmed.value.free && !confirmed.value.hand) panel.value = "Decks";
}

function effectOf(table: Scene, motion: Motion): Effect {
  if ("shuffle" in motion) return { shuffle: placeOfSpot(table, motion.shuffle) };
  if ("flip" in motion) return { flip: placeOfSpot(table, motion.flip) };
  const { from, to, count, faces } = motion.move;
  return { from: placeOfSpot(table, from), to: placeOfSpot(table, to), count, faces };
}
