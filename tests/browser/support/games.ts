// Getting a game going from the page.

import type { Locator } from "playwright-core";
import { eventually } from "./eventually";
import type { Player } from "./player";

export async function pickGame(player: Player, name: string): Promise<void> {
  await player.press("Pick a game");
  await player.tap(player.button(name));
  await player.page.getByRole("heading", { name, level: 1 }).waitFor();
}

/** The first opens the game, the others join, and the first starts it. */
export async function startGame(name: string, [opener, ...others]: [Player, ...Player[]]): Promise<void> {
  await pickGame(opener, name);
  for (const other of others) {
    await other.press("Join");
    await other.button("Start").waitFor();
  }
  await opener.press("Start");
  await opener.page.locator(".status").waitFor();
}

/** Of several players, the one whose move it is. */
export function awaited(players: Player[]): Promise<Player> {
  return eventually(async () => {
    for (const player of players) if (await player.page.locator(".status.awaited").isVisible()) return player;
    throw new Error("it is nobody's move");
  });
}

/** The same, or nobody once the match has a result. */
export function awaitedOrOver(players: Player[]): Promise<Player | undefined> {
  return eventually(async () => {
    for (const player of players) {
      if (await player.page.locator(".result").isVisible()) return undefined;
      if (await player.page.locator(".status.awaited").isVisible()) return player;
    }
    throw new Error("it is nobody's move");
  });
}

/** Makes some move by taps alone, as somebody would who knows no rules. `turn` varies it. False if none is on offer. */
export async function anyMove(player: Player, turn: number): Promise<boolean> {
  const { page } = player;
  const sheet = page.locator("dialog[open] .choices .button:enabled");
  const buttons = page
    .locator(".actions .button[data-key]:enabled")
    .filter({ hasNotText: /^(Hint|Take it back)/ });
  const cards = page.locator(".card.legal:not(.picked)");
  const among = async (all: Locator): Promise<boolean> => {
    const count = await all.count();
    if (count > 0) await player.tap(all.nth(turn % count));
    return count > 0;
  };
  const ready = page.locator(".actions :is(.primary, .success):enabled");
  const isSelected = (await page.locator(".card.picked").count()) > 0;
  const wasMade =
    (await among(sheet)) ||
    (isSelected && (await among(ready))) ||
    (turn % 3 > 0 && (await among(cards))) ||
    (await among(buttons)) ||
    (await among(cards));
  await player.settled();
  return wasMade;
}
