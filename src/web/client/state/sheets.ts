// What is open over the table.

import { signal } from "@preact/signals";
import type { Card, FaceId, Markup, OfferKey, Question, Role } from "../protocol";

/** A button: an offer of the server's, or something that the page does by itself. */
export interface Action {
  /** Its offer's, if it has one. */
  key?: OfferKey;
  /** What it would do, where that can change while its label stays. */
  meaning?: string | undefined;
  role?: Role | undefined;
  repeats?: boolean | undefined;
  /** A heading that it shares with its neighbours in a list. */
  group?: string;
  color?: string | undefined;
  faces?: FaceId[] | undefined;
  label: string;
  detail?: string | undefined;
  tone?: "primary" | "success" | "danger" | "disabled" | "chosen" | undefined;
  /** It opens a further choice. */
  leadsOn?: boolean;
  run: () => void;
}

export type Sheet =
  | { kind: "page"; title: string; text?: Markup | undefined; cards?: Card[] | undefined; actions?: Action[] }
  | { kind: "form"; title: string; questions: Question[]; submit: (answers: string[]) => Promise<boolean> }
  | { kind: "question"; title: string; text: string; yes: Action }
  | { kind: "hand"; title: string };

export type PanelName = "Log" | "Scores" | "Decks";

export const sheet = signal<Sheet | null>(null);
/** Beside the table where there is room, and over it otherwise. */
export const panel = signal<PanelName | null>(null);
/** The offer whose amount is being chosen on a slider. */
export const sliding = signal<OfferKey | null>(null);
export const deckTab = signal<string | null>(null);
export const notice = signal<{ text: Markup; actions?: Action[] } | null>(null);
