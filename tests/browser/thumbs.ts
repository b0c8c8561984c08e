// A second tap, and a tap that is only meant for looking.

import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { setTimeout } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { awaitedOrOver, pickGame } from "./support/games";
import type { Player } from "./support/player";

const GAMES = ["Kittens", "Hearts", "Last Card", "Hold'em"];
/** A game is left once so many taps in a row have found no new button. */
const NOTHING_NEW = 5;

/** Says how many moves the two taps sent. The second comes after the first has been answered, if the bot is quick. */
async function tapTwice(player: Player, target: Locator): Promise<number> {
  await target.tap({ trial: true });
  const [{ x, y }, before] = [await player.middle(target), player.moves];
  await Promise.all([0, 200].map((late) => setTimeout(late).then(() => player.page.touchscreen.tap(x, y))));
  await player.settled();
  return player.moves - before;
}

/** Selects cards until a button for them lights up. */
async function select(player: Player): Promise<void> {
  const cards = player.place("hand").locator(".card:not(.barred, .picked)");
  const ready = player.page.locator(".actions :is(.primary, .success):enabled");
  do await player.tap(cards.first());
  while ((await ready.count()) === 0 && (await cards.count()) > 0);
}

for (const game of GAMES) {
  evening(`in ${game}, two quick taps on any button make one move`, async (table) => {
    const both = [await table.arrive("ada", PHONE), await table.arrive("bo", PHONE)] as const;
    await pickGame(both[0], game);
    strictEqual(await tapTwice(both[1], both[1].button("Join")), 1);
    strictEqual(await tapTwice(both[0], both[0].button("Start")), 1);

    const tried = new Set<string>();
    let moves = 0;
    for (let stale = 0; stale < NOTHING_NEW; stale++) {
      // An all-in may end the match, once its cards have been run out.
      const player = await awaitedOrOver([...both]);
      if (!player) break;
      const sheet = player.page.locator("dialog[open] .choices");
      const buttons = ((await sheet.isVisible()) ? sheet : player.page.locator(".actions")).locator(
        ".button[data-key]:enabled",
      );
      const isPlayable = (await player.place("hand").locator(".legal").count()) > 0 && stale % 2 === 1;
      if (!(await sheet.isVisible()) && (isPlayable || (await buttons.count()) === 0)) await select(player);
      // Buttons that differ only in a number or a card count as one.
      const kinds = (await buttons.allTextContents()).map((label) => label.split(" ")[0] ?? "");
      const fresh = kinds.findIndex((kind) => !tried.has(kind));
      const index = fresh < 0 ? kinds.length - 1 : fresh;
      if (fresh >= 0) stale = -1;
      tried.add(kinds[index] ?? "");
      const sent = await tapTwice(player, buttons.nth(index));
      ok(sent <= 1, `${kinds[index]} made ${sent} moves`);
      moves += sent;
    }
    ok(moves >= 3, `only ${moves} moves were made, by ${[...tried]}`);
  });
}

evening("a second tap does not pass the question before the end of a game", async (table) => {
  const ada = await table.arrive("ada", PHONE);
  await pickGame(ada, "Hearts");
  await ada.press("Start");
  await ada.sees("hand", 13);
  await ada.press("More");
  strictEqual(await tapTwice(ada, ada.button("End the game")), 0);
  strictEqual(await tapTwice(ada, ada.button(/^Yes/)), 1);
  await ada.reads("ended the game");
  await ada.button("Rematch").waitFor();
});

evening(
  "tapping one pile after another moves nothing, and a pick of three takes no fourth",
  async (table) => {
    await table.bot.type("ada", DEAL, "/draw Standard");
    const ada = await table.arrive("ada", PHONE);
    for (const pile of ["Standard", "Standard discards", "Standard"]) await ada.tap(ada.top(pile));
    await ada.tap(ada.top("hand"));
    strictEqual(ada.moves, 0);

    await table.bot.type("ada", "/game start game:Hearts", "Start");
    await ada.sees("hand", 13);
    const hand = await ada.cards("hand");
    for (const name of hand.slice(0, 4)) await ada.tap(ada.card("hand", name));
    const picked = ada.place("hand").locator(".picked");
    deepStrictEqual(await picked.evaluateAll((all) => all.map((it) => it.dataset.card)), hand.slice(0, 3));
  },
);
