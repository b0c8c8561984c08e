// The three party games, each played to its end by taps.

import { ok } from "node:assert";
import { PHONE } from "./support/chromium";
import { evening } from "./support/evening";
import { anyMove, awaitedOrOver } from "./support/games";
import type { Player } from "./support/player";

/** Everybody makes some move whenever they have one, until there is a result. */
async function playOut(
  players: Player[],
  move: (player: Player, turn: number) => Promise<unknown>,
): Promise<void> {
  for (let turn = 0; turn < 400; turn++) {
    const player = await awaitedOrOver(players);
    if (!player) return;
    await move(player, turn);
  }
  ok(false, "the game did not end");
}

for (const [game, names, settings] of [
  ["Party", ["ada", "bo", "cy"], ["Length: to 3 points"]],
  ["Signals", ["ada", "bo"], []],
] as const) {
  evening(`${game} is played to its end by taps`, async (table) => {
    const players: Player[] = [];
    for (const name of names) players.push(await table.arrive(name, PHONE));
    await table.bot.type("ada", `/game start game:${game}`, ...settings);
    for (const name of names.slice(1)) await table.bot.type(name, "Join");
    await table.bot.type("ada", "Start");
    await playOut(players, anyMove);
  });
}

evening("Roles is played to its end by taps, and the roles are then shown", async (table) => {
  const names = ["ada", "bo", "cy", "di"];
  const players: Player[] = [];
  for (const name of names) players.push(await table.arrive(name, PHONE));
  await table.bot.type("ada", "/game start game:Roles");
  for (const name of names.slice(1)) await table.bot.type(name, "Join");
  await table.bot.type("ada", "Start");
  // Each names whoever is listed first, and by day then presses Done.
  await playOut(players, async (player) => {
    const isDay = await player.button("Done").isVisible();
    await player.tap(
      player.page
        .locator(".actions .button[data-key]:enabled")
        .filter({ hasText: /^(ada|bo|cy|di)$/ })
        .first(),
    );
    await player.settled();
    if (isDay) await player.press("Done");
    await player.settled();
  });
  await players[0]?.reads(/The guests are safe|The thieves have the house/);
});
