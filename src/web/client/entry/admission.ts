// From an address to a seat at the table: by a link, a kept session, a name, or Discord's frame.

import { effect, signal } from "@preact/signals";
import type { About, Admission } from "../protocol";
import { arrived, streaming, tiled } from "../state/table";
import type { Frame } from "./activity";
import { call, explain, Refusal } from "./api";
import { forget, keep, keepStreaming, recall, wasStreaming } from "./memory";
import { connect } from "./socket";

export type Door =
  | { state: "waiting" }
  | { state: "open" }
  | { state: "naming"; problem?: string }
  | { state: "shut"; reason: string; retry?: () => void };

const HOW_TO_ENTER = "To get a link of your own, press Open table in Discord.";
const OR_BY_LINK = "You can also press Open table in the chat, and play in your browser.";
const HANDSHAKE_MS = 15_000;

export const door = signal<Door>({ state: "waiting" });
export const inDiscord = new URLSearchParams(location.search).has("frame_id");

export function enter(): void {
  streaming.value = wasStreaming();
  effect(() => keepStreaming(streaming.value));
  // A link that is opened in this very tab changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  const link = location.hash.slice(1);
  if (link) history.replaceState(null, "", location.pathname + location.search);
  attempt(inDiscord ? byFrame : () => byLink(link));
}

function attempt(way: () => Promise<void>): void {
  door.value = { state: "waiting" };
  way().catch((error: unknown) => {
    const final = error instanceof Refusal && !inDiscord;
    const reason = inDiscord ? `${explain(error)}\n${OR_BY_LINK}` : explain(error);
    door.value = { state: "shut", reason, ...(!final && { retry: () => attempt(way) }) };
  });
}

async function byLink(link: string): Promise<void> {
  const kept = recall();
  if (link && link !== kept?.link) {
    const { session } = await call<Admission>("session", { link });
    keep({ session, link });
    sit(session);
  } else if (kept) {
    keep(kept);
    sit(kept.session);
  } else {
    await turnAway(`This page opens a card table from Discord. ${HOW_TO_ENTER}`);
  }
}

async function turnAway(reason: string): Promise<void> {
  door.value = { state: "shut", reason };
  const about = await call<About>("about").catch((): About => ({}));
  if (about.try) door.value = { state: "naming" };
}

export async function byName(name: string): Promise<void> {
  try {
    const { session } = await call<Admission>("try", { name });
    keep({ session });
    sit(session);
  } catch (error) {
    door.value = { state: "naming", problem: explain(error) };
  }
}

let frame: Promise<Frame> | undefined;
/** Discord gives no further code to a page that has signed in, so this is how it signs in again. */
let granted: string | undefined;

async function byFrame(): Promise<void> {
  const { activity } = await call<About>("about");
  if (!activity) throw new Refusal("The host of this bot has not turned the Activity on.");
  const { greet } = await import("./activity");
  frame ??= greet(activity, (small) => {
    tiled.value = small;
  });
  const silence = new Promise<never>((_, reject) => {
    setTimeout(
      () => reject(new Refusal("Discord did not answer. Close the Activity and open it again.")),
      HANDSHAKE_MS,
    );
  });
  const discord = await Promise.race([frame, silence]);
  const consent = granted ? { access_token: granted } : { code: await askConsent(discord) };
  const { session, access_token } = await call<Admission>("activity", {
    ...consent,
    instance: discord.instance,
  });
  // The table needs nothing further of Discord, so play goes on even if this fails.
  if (access_token && !granted) discord.authenticate(access_token).catch(() => {});
  granted = access_token;
  sit(session);
}

async function askConsent(discord: Frame): Promise<string> {
  const code = await discord.authorize().catch(() => {
    throw new Refusal("Discord could not sign you in. Try again, or close the Activity and open it anew.");
  });
  if (code) return code;
  throw new Refusal(
    "The table needs your Discord name to know whose cards are whose. Allow that to play here.",
  );
}

function sit(session: string): void {
  door.value = { state: "open" };
  connect(session, (reason) => {
    forget(session);
    arrived.value = false;
    if (inDiscord) door.value = { state: "shut", reason, retry: () => attempt(byFrame) };
    else void turnAway(reason);
  });
}
