// Taking up what the server offers.

import type { Grip, Intent, Offer, Page, Press } from "../protocol";
import { deselect } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf, sizeOf } from "../state/places";
import { type Action, sheet } from "../state/sheets";
import { request } from "./requests";

/** Whether the offer can be taken with so many cards selected. */
export function fits(offer: Offer, count: number): boolean {
  return !("pick" in offer) || (count >= offer.pick.least && count <= offer.pick.most);
}

/** `grip` is the selection that the offer is about, if any. */
export function toAction(offer: Offer, grip?: Grip): Action {
  const possible = fits(offer, grip ? sizeOf(grip) : 0);
  return {
    label: offer.label,
    detail: possible ? offer.detail : needs(offer),
    tone: possible ? offer.tone : "disabled",
    leadsOn: "choose" in offer || "menu" in offer,
    run: () => void take(offer, grip),
  };
}

function needs(offer: Offer): string | undefined {
  if (!("pick" in offer)) return undefined;
  const { least, most } = offer.pick;
  if (most === 1) return "Select one card first.";
  return least === most ? `Select ${least} cards first.` : `Select from ${least} to ${most} cards first.`;
}

export async function take(offer: Offer, grip?: Grip, shows?: Intent): Promise<void> {
  const title = offer.label;
  const send = (press: Press): Promise<boolean> => request({ type: "press", press }, shows);
  if ("send" in offer || "pick" in offer) {
    const picked = "pick" in offer && grip ? { cards: positions(grip), mark: grip.mark } : {};
    const sent = send({ command: "send" in offer ? offer.send : offer.pick.command, ...picked });
    if (grip) deselect();
    await sent;
  } else if ("choose" in offer || "menu" in offer) {
    const choices = "choose" in offer ? offer.choose : offer.menu;
    sheet.value = { kind: "page", title, actions: choices.map((choice) => toAction(choice, grip)) };
  } else if ("ask" in offer) {
    const { questions, command } = offer.ask;
    sheet.value = { kind: "form", title, questions, submit: (answers) => send({ command, answers }) };
  } else if ("read" in offer) {
    sheet.value = { kind: "page", title, text: offer.read };
  } else {
    await open(offer.open);
  }
}

export function open(screen: unknown): Promise<boolean> {
  return request({ type: "open", screen });
}

export function showPage({ title = "For you", text, cards, offers = [] }: Page): void {
  sheet.value = { kind: "page", title, text, cards, actions: offers.map((offer) => toAction(offer)) };
}

function positions({ pile, cards }: Grip): number[] {
  if ("at" in cards) return cards.at;
  const count = pileOf(scene.value, pile)?.count ?? 0;
  return Array.from({ length: cards.top }, (_, index) => count - 1 - index);
}
