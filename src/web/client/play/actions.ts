// The buttons that go with what is selected, and their places on the bar.
//
// The bar has three places, and a role always takes the same one: letting go by on the left, moving play on or risking
// something in the middle, and the likeliest move on the right. What has no role of its own fills the places that are left.

import { computed } from "@preact/signals";
import type { Offer, PileSelection, Role, Scene } from "../protocol";
import { selected, selectionsOf } from "../state/holding";
import { scene } from "../state/pending";
import { MINE, pileOf, sizeOf } from "../state/places";
import { wide } from "../state/screen";
import { type Action, sheet } from "../state/sheets";
import { handling, moving } from "./handling";
import { offersFor } from "./moves";
import { choicesOf, fits, takesCards, toAction } from "./offers";

export interface Bar {
  places: (Action | undefined)[];
  /** A game's choices that are too many for the places, such as bids. They get rows of their own. */
  choices: Action[];
  more: Action[];
}

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const PLACES: Partial<Record<Role, number>> = {
  pass: LEFT,
  help: LEFT,
  advance: MIDDLE,
  risky: MIDDLE,
  main: RIGHT,
  join: RIGHT,
};
const MOST_IN_A_SHORT_MENU = 8;

/** The scene's offers, the hand's first. The board's repeat some of them. */
export const offered = computed((): Offer[] => {
  const all = scene.value.offers.flatMap((offer): Offer[] =>
    offer.role === "more" ? choicesOf(offer).map((it) => ({ ...it, shown: "more" })) : [offer],
  );
  const nearest = [...all.filter((offer) => !offer.shown), ...all.filter((offer) => offer.shown)];
  return nearest.filter((offer, index) => nearest.findIndex(({ key }) => key === offer.key) === index);
});

export const bar = computed((): Bar => {
  const table = scene.value;
  const selections = selectionsOf(table, selected.value);
  const [selection] = selections;
  // Undo has a place of its own in the header, and a lobby shows its settings itself.
  const offers = offered.value.filter(
    ({ role }) => role !== "undo" && (role !== "setting" || table.status.stage !== "lobby"),
  );
  const standing = offers.filter((offer) => !takesCards(offer));
  if (!selection) return placed(table, ...unselected(table, table.free ? standing : offers));

  const [own, seldom] =
    selection.pile === MINE ? forHand(table, offers, selection) : forPile(table, selections);
  if (table.free)
    return placed(table, [...own, ...moving(table, selection)], [...seldom, ...handling(table, selections)]);
  const [usual, rest] = unselected(table, standing);
  const others = usual.filter(
    ({ key, role }) => role && PLACES[role] !== MIDDLE && !own.some((action) => action.key === key),
  );
  const quiet = others.map(
    (action): Action => (action.tone === "primary" ? { ...action, tone: undefined } : action),
  );
  return placed(table, [...own, ...quiet], [...seldom, ...handling(table, selections), ...rest]);
});

function placed({ free }: Scene, usual: Action[], more: Action[]): Bar {
  const places: Bar["places"] = Array.from({ length: free && wide.value ? 5 : 3 });
  const rest = usual.filter((action) => {
    const role = action.role ?? (action.repeats ? "main" : undefined);
    const place = role && PLACES[role];
    if (place === undefined || places[place]) return true;
    places[place] = action;
    return false;
  });
  const vacant = [MIDDLE, LEFT, RIGHT, 3, 4].filter((place) => place < places.length && !places[place]);
  if (!free && rest.length > vacant.length) return { places, choices: rest, more };
  // Those that come together read from left to right.
  const taken = vacant.slice(0, rest.length).sort();
  taken.forEach((place, index) => {
    places[place] = rest[index];
  });
  return { places, choices: [], more: [...rest.slice(taken.length), ...more] };
}

/** Those worth the bar, and the rest. */
function unselected({ free, hand, status, piles }: Scene, offers: Offer[]): [Action[], Action[]] {
  const isUsual = (offer: Offer): boolean => {
    const { shown, role, state } = offer;
    if (shown === "more" || role === "setting" || role === "exit") return false;
    // Cards that are selected bring up what a list of them would offer.
    if (shown !== "board") return !choicesOf(offer).some(({ uses }) => uses) && !offer.uses;
    if (status.stage !== "playing" || "menu" in offer) return true;
    if (state === "disabled" || (free && piles.length === 0)) return false;
    // A player's own moves are among the hand's offers, and a stray tap must not show every hand or deal again.
    return (
      role === "main" || role === "advance" || role === "join" || (free && !hand && offer.repeats === true)
    );
  };
  const actions = (usual: boolean): Action[] =>
    offers.filter((offer) => isUsual(offer) === usual).map((offer) => toAction(offer));
  return [actions(true), actions(false).filter(({ tone }) => tone !== "disabled")];
}

function takes(offer: Offer, selection: PileSelection): boolean {
  return "pick" in offer
    ? fits(offer, selection)
    : choicesOf(offer).some((choice) => takes(choice, selection));
}

function forHand(table: Scene, offers: Offer[], selection: PileSelection): [Action[], Action[]] {
  const picks = offers.filter((offer) => (table.free ? takes(offer, selection) : takesCards(offer)));
  const among = (more: boolean): Action[] =>
    picks.filter((offer) => (offer.shown === "more") === more).map((offer) => toAction(offer, selection));
  const own = offersFor(table, selection).filter(
    ({ key }) => !picks.some((pick) => pick.key === key && !pick.shown),
  );
  const first = own.map(
    (offer): Action => ({
      ...toAction(offer, selection),
      role: table.free ? "main" : "advance",
      tone: "primary",
    }),
  );
  return [[...first, ...among(false)], among(true)];
}

function forPile(table: Scene, [selection, ...others]: PileSelection[]): [Action[], Action[]] {
  const pile = selection && others.length === 0 ? pileOf(table, selection.pile) : undefined;
  if (!selection || !pile) return [[], []];
  const own = table.free ? [] : offersFor(table, selection).filter((offer) => !pile.offers?.includes(offer));
  const offers = [...own, ...(pile.offers?.filter((offer) => fits(offer, selection)) ?? [])];
  // What was picked out comes before the pile that it lies in.
  const first =
    "at" in selection.cards || pile.count === 1
      ? offers.filter((offer) => own.includes(offer) || takesCards(offer))
      : [];
  const all = [...new Set([...first, ...offers])];
  const these = sizeOf(selection) > 1 ? "These cards" : "This card";
  const action = (offer: Offer): Action => ({
    ...toAction(offer, selection),
    ...(own.includes(offer) && { role: "advance", tone: "primary" }),
    group: takesCards(offer) ? these : "The whole pile",
  });
  return [
    all.filter(({ shown }) => shown !== "more").map(action),
    all.filter(({ shown }) => shown === "more").map(action),
  ];
}

/** A pile's menu has its cards' actions and its own apart, and what is seldom needed one step further on. */
export function showAllActions(title: string): void {
  const { places, choices, more } = bar.value;
  const all = [...places.filter((action) => action !== undefined), ...choices, ...more];
  const isAPile = selected.value.piles.length > 0;
  const grouped = (actions: Action[]): Action[] =>
    actions.toSorted((one, other) => (other.group ?? "").localeCompare(one.group ?? ""));
  if (!isAPile || all.length <= MOST_IN_A_SHORT_MENU) {
    sheet.value = { kind: "page", title, actions: isAPile ? grouped(all) : all };
    return;
  }
  const rest: Action = {
    label: "Other actions…",
    leadsOn: true,
    run: () => {
      sheet.value = { kind: "page", title, actions: grouped(all.slice(MOST_IN_A_SHORT_MENU - 1)) };
    },
  };
  sheet.value = { kind: "page", title, actions: [...grouped(all.slice(0, MOST_IN_A_SHORT_MENU - 1)), rest] };
}
