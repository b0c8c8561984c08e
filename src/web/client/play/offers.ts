// Taking up what the server offers. An offer is known by its key and placed by its role; its label is only shown.

import type { Gesture, Offer, Page, PageId, PileSelection, Role, Scene } from "../protocol";
import { deselect } from "../state/holding";
import { scene } from "../state/pending";
import { markOf, pileOf, sizeOf } from "../state/places";
import { type Action, sheet, sliding } from "../state/sheets";
import { confirmed, people, welcome } from "../state/table";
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

/** Whether the offer can be taken with these cards selected. `partly` if more may yet be selected. */
export function fits(offer: Offer, selection: PileSelection | undefined, partly = false): boolean {
  const { uses } = offer;
  const wanted =
    "pick" in offer
      ? offer.pick
      : uses && selection && { least: uses.count, most: uses.count, among: uses.among };
  if (!wanted) return true;
  const [count, cards] = [selection ? sizeOf(selection) : 0, selection?.cards];
  const areAmong =
    wanted.among.length === 0 ||
    !cards ||
    !("at" in cards) ||
    cards.at.every((at) => wanted.among.includes(at));
  return areAmong && count <= wanted.most && (partly || count >= wanted.least);
}

/** The question of an offer whose choices are amounts, if a slider can answer it. */
export function sliderOf(
  offer: Offer,
): { ask: Offer; least: number; most: number; step: number } | undefined {
  for (const ask of choicesOf(offer)) {
    const input = "ask" in ask ? ask.ask.questions[0]?.input : undefined;
    if (typeof input === "object") return { ask, ...input.range };
  }
  return undefined;
}

export function answer(offer: Offer, answers: string[]): void {
  if ("ask" in offer) void press(offer, offer.ask.command, { table: scene.value }, answers);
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
  const possible = fits(offer, selection);
  const state = possible ? offer.state : "disabled";
  return {
    key: offer.key,
    meaning: offer.repeats
      ? undefined
      : "send" in offer
        ? offer.send
        : "pick" in offer
          ? offer.pick.command
          : undefined,
    role: offer.role,
    repeats: offer.repeats,
    color: offer.color,
    faces: offer.faces,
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
  const [only, second] = choicesOf(offer);
  if (offer.warning) {
    const { warning, ...sure } = offer;
    sheet.value = {
      kind: "question",
      title,
      text: warning,
      yes: { ...toAction(sure, seen.selection, seen.table), label: "Yes" },
    };
  } else if (only?.role === "risky" && !second) {
    sheet.value = {
      kind: "question",
      title,
      text: only.detail ?? "",
      yes: toAction(only, seen.selection, seen.table),
    };
  } else if (sliderOf(offer)) {
    sliding.value = offer.key;
  } else if ("send" in offer || "pick" in offer) {
    const sent = press(offer, "send" in offer ? offer.send : offer.pick.command, seen, [], shows);
    if (seen.selection && !offer.repeats) deselect();
    await sent;
  } else if ("choose" in offer || "menu" in offer) {
    const actions = choicesOf(offer).map((choice) => toAction(choice, seen.selection, seen.table));
    sheet.value = { kind: "page", title, actions };
  } else if ("ask" in offer) {
    const { command } = offer.ask;
    const { questions } = (askingNow(scene.value.offers, command) ?? offer).ask;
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

/** A menu may have been open for a while, and a question such as "It is 5 now" has to be true when it is asked. */
function askingNow(offers: Offer[], command: string): Extract<Offer, { ask: unknown }> | undefined {
  for (const offer of offers) {
    const found =
      "ask" in offer && offer.ask.command === command ? offer : askingNow(choicesOf(offer), command);
    if (found) return found;
  }
  return undefined;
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

/** Everyone who has a seat or has the table open, which is who gets cards from a deal that is made here. */
export function dealtIn(): string {
  const unseated = people.value.filter(({ seat }) => seat === undefined);
  const names = [...scene.value.seats, ...unseated].map(({ name }) =>
    name === welcome.value.name ? "you" : name,
  );
  return new Intl.ListFormat("en-GB").format(names.length > 0 ? names : ["you"]);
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
