// Taking up what the server offers. An offer is known by its key and placed by its role; its label is only shown.

import type { Gesture, Offer, Page, PageId, PileSelection, Role, Scene } from "../protocol";
import { deselect } from "../state/holding";
import { scene } from "../state/pending";
import { markOf, pileOf, sizeOf } from "../state/places";
import { type Action, sheet } from "../state/sheets";
import { confirmed } from "../state/table";
import { carryOut, request } from "./requests";

const TONES: Partial<Record<Role, Action["tone"]>> = {
  main: "primary",
  join: "primary",
  advance: "success",
  risky: "danger",
};

/** What the player was looking at when an offer was put before them. A menu keeps it for as long as it stays open. */
interface Seen {
  table: Scene;
  /** The selection that the offer is about, if any. */
  selection?: PileSelection | undefined;
}

/** Whether the offer can be taken with so many cards selected. */
export function fits(offer: Offer, count: number): boolean {
  return !("pick" in offer) || (count >= offer.pick.least && count <= offer.pick.most);
}

export function choicesOf(offer: Offer): Offer[] {
  if ("choose" in offer) return offer.choose;
  return "menu" in offer ? offer.menu : [];
}

/** Whether it acts on cards that are selected. */
export function takesCards({ subject = "table" }: Offer): boolean {
  return subject === "hand" || (subject !== "table" && "cards" in subject);
}

export function toAction(offer: Offer, selection?: PileSelection, table = scene.value): Action {
  const possible = fits(offer, selection ? sizeOf(selection) : 0);
  const state = possible ? offer.state : "disabled";
  return {
    key: offer.key,
    label: offer.label,
    detail: possible ? offer.detail : needs(offer),
    tone: state && state !== "ready" ? state : TONES[offer.role ?? "other"],
    leadsOn: "choose" in offer || "menu" in offer,
    run: () => void take(offer, { table, selection }),
  };
}

function needs(offer: Offer): string | undefined {
  if (!("pick" in offer)) return undefined;
  const { least, most } = offer.pick;
  if (most === 1) return "Select one card first.";
  return least === most ? `Select ${least} cards first.` : `Select from ${least} to ${most} cards first.`;
}

export async function take(
  offer: Offer,
  seen: Seen,
  shows?: (selections: PileSelection[]) => Gesture,
): Promise<void> {
  const title = offer.label;
  if ("send" in offer || "pick" in offer) {
    const sent = press(offer, "send" in offer ? offer.send : offer.pick.command, seen, [], shows);
    if (seen.selection && !offer.repeats) deselect();
    await sent;
  } else if ("choose" in offer || "menu" in offer) {
    const actions = choicesOf(offer).map((choice) => toAction(choice, seen.selection, seen.table));
    sheet.value = { kind: "page", title, actions };
  } else if ("ask" in offer) {
    const { questions, command } = offer.ask;
    sheet.value = {
      kind: "form",
      title,
      questions,
      submit: (answers) => press(offer, command, seen, answers),
    };
  } else if ("read" in offer) {
    sheet.value = { kind: "page", title, text: offer.read };
  } else {
    await browse(offer.browse);
  }
}

function press(
  offer: Offer,
  command: string,
  { table, selection }: Seen,
  answers: string[],
  shows?: (selections: PileSelection[]) => Gesture,
): Promise<boolean> {
  const { subject = "table", repeats } = offer;
  const pile = typeof subject === "string" ? undefined : "pile" in subject ? subject.pile : subject.cards;
  const ask = ([held = selection]: PileSelection[]) => {
    const own = subject === "table" ? undefined : held;
    const cards = own && "pick" in offer ? positions(own, repeats ? table : confirmed.value) : [];
    const mark = own?.mark ?? (pile === undefined ? table.mark : markOf(table, pile)) ?? 0;
    return { type: "press" as const, press: { command, cards, mark, answers } };
  };
  // What can be repeated does not depend on which cards lie there, so it need not wait for earlier moves.
  const selections = selection && !repeats && (subject !== "table" || shows) ? [selection] : [];
  return carryOut({ selections, request: ask, shows }, repeats);
}

export function browse(page: PageId): Promise<boolean> {
  return request({ type: "browse", page });
}

export function showPage({ title, text, cards, offers }: Page): void {
  sheet.value = { kind: "page", title, text, cards, actions: offers.map((offer) => toAction(offer)) };
}

/** Bottom first, as they lie. */
function positions({ pile, cards }: PileSelection, table: Scene): number[] {
  if ("at" in cards) return cards.at;
  const count = pileOf(table, pile)?.count ?? 0;
  return Array.from({ length: cards.top }, (_, index) => Math.max(0, count - cards.top) + index);
}
