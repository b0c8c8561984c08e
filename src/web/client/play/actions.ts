// The buttons that go with what is selected: those worth the bar, and the rest for its menu.

import { computed } from "@preact/signals";
import { arrangement } from "../layout/camera";
import { vacancy } from "../layout/felt";
import type { Offer, PileId, PileSelection, Scene } from "../protocol";
import { adding, aim, type Holding, selected, selectionsOf, turning } from "../state/holding";
import { scene } from "../state/pending";
import { cardsIn, keyed, MINE, pileOf, placeOfSeat, sizeOf, titleOf } from "../state/places";
import { type Action, sheet } from "../state/sheets";
import { faceOf } from "../state/table";
import { nudge, put, takers } from "./moves";
import { choicesOf, fits, takesCards, toAction } from "./offers";
import { enlarge } from "./taps";

export interface Actions {
  /** The bar grows a row for these. */
  main: Action[];
  /** These take what room is left. */
  spare: Action[];
  more: Action[];
}

/** The scene's offers, the hand's first. The board's repeat some of them. */
export const offered = computed((): Offer[] => {
  const all = scene.value.offers.flatMap((offer): Offer[] =>
    offer.role === "more" ? choicesOf(offer).map((it) => ({ ...it, shown: "more" })) : [offer],
  );
  const nearest = [...all.filter((offer) => !offer.shown), ...all.filter((offer) => offer.shown)];
  return nearest.filter((offer, index) => nearest.findIndex(({ key }) => key === offer.key) === index);
});

export const actions = computed((): Actions => {
  const table = scene.value;
  const selections = selectionsOf(table, selected.value);
  const [selection] = selections;
  // Undo has a place of its own, in the header.
  const offers = offered.value.filter((offer) => offer.role !== "undo");
  const standing = offers.filter((offer) => !takesCards(offer));
  // A game has few buttons, and one that waits for cards says what there is to do.
  if (!selection) return unselected(table, table.free ? standing : offers);

  const own = selection.pile === MINE ? forHand(table, offers, selection) : forPile(table, selections);
  const more = [...own.more, ...handling(table, selections)];
  if (table.free) return { main: own.main, spare: moving(table, selection), more };
  // The selection's own button is the one that stands out.
  const others = unselected(table, standing);
  const rest = others.main
    .filter(({ key, tone }) => tone !== "disabled" && !own.main.some((action) => action.key === key))
    .map((action): Action => (action.tone === "primary" ? { ...action, tone: undefined } : action));
  return { main: own.main, spare: rest, more: [...more, ...others.more] };
});

function takesSoMany(offer: Offer, count: number): boolean {
  return "pick" in offer ? fits(offer, count) : choicesOf(offer).some((choice) => takesSoMany(choice, count));
}

function unselected({ free, hand, status }: Scene, offers: Offer[]): Actions {
  const rank = ({ shown, role, state, ...behavior }: Offer): keyof Actions => {
    if (shown !== "board") return shown ?? "main";
    if (status.stage !== "playing" || "menu" in behavior) return "main";
    if (state !== "disabled" && (role === "main" || role === "advance" || role === "join")) return "main";
    // A player's own moves are among the hand's offers, and a stray tap must not show every hand or deal again.
    return hand ? "more" : "spare";
  };
  const among = (wanted: keyof Actions): Action[] =>
    offers.filter((offer) => rank(offer) === wanted).map((offer) => toAction(offer));
  const main = among("main");
  if (main.length === 0 && !free && hand?.cards.some((held) => held.tap)) {
    main.push({ label: "Select a card, or drag it", tone: "disabled", run: () => {} });
  }
  return { main, spare: among("spare"), more: among("more").filter(({ tone }) => tone !== "disabled") };
}

function forHand(table: Scene, offers: Offer[], selection: PileSelection): Omit<Actions, "spare"> {
  const picks = offers.filter((offer) =>
    table.free ? takesSoMany(offer, sizeOf(selection)) : takesCards(offer),
  );
  const among = (more: boolean): Action[] =>
    picks.filter((offer) => (offer.shown === "more") === more).map((offer) => toAction(offer, selection));
  const [card, second] = cardsIn(table, selection);
  const tap = second ? undefined : table.hand?.cards.find((held) => held === card)?.tap;
  if (!tap || picks.some(({ key, shown }) => key === tap.key && !shown)) {
    return { main: among(false), more: among(true) };
  }
  return { main: [{ ...toAction(tap, selection), tone: "primary" }, ...among(false)], more: among(true) };
}

function forPile(table: Scene, [selection, ...others]: PileSelection[]): Omit<Actions, "spare"> {
  const pile = selection && others.length === 0 ? pileOf(table, selection.pile) : undefined;
  if (!selection || !pile) return { main: [], more: [] };
  const offers = pile.offers?.filter((offer) => fits(offer, sizeOf(selection))) ?? [];
  // What was picked out comes before the pile that it lies in.
  const first = "at" in selection.cards || pile.count === 1 ? offers.filter(takesCards) : [];
  const all = [...new Set([...first, ...offers])].map((offer) => toAction(offer, selection));
  return {
    main: all.filter(({ tone }) => tone !== "danger"),
    more: all.filter(({ tone }) => tone === "danger"),
  };
}

function moving(table: Scene, selection: PileSelection): Action[] {
  const turn: Action = {
    label: cardsIn(table, selection).at(-1)?.face ? "Land face down" : "Land face up",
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
  return sizeOf(selection) > 0 ? [move, turn] : [move];
}

function destinations(table: Scene, holding: Holding): Action[] {
  const open = takers(table, holding);
  const places: [PileId, string][] = [
    [MINE, "Your hand"],
    ...table.piles.map((pile): [PileId, string] => [pile.id, titleOf(table, pile)]),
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

function handling(table: Scene, selections: PileSelection[]): Action[] {
  const cards = selections.flatMap((selection) => cardsIn(table, selection));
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
  const { main, spare, more } = actions.value;
  sheet.value = { kind: "page", title, actions: [...main, ...spare, ...more] };
}
