// Getting a game going from the page.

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
