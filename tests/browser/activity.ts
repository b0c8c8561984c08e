import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, type Evening, evening } from "./support/evening";
import { becomes, eventually } from "./support/eventually";
import { consent, type Launch, launch, layOut } from "./support/frame";
import type { Player } from "./support/player";

const SECRET = "the-client-secret";
const ON = { DISCORD_CLIENT_SECRET: SECRET };
/** The stand-in's name for an instance in #table with ada and bo in it. */
const INSTANCE = "i-table-ada,bo";

async function launched(table: Evening, how: Launch, device: object = PHONE): Promise<Player> {
  const player = await table.visitor(device);
  await launch(player, table.bot.address, how);
  return player;
}

evening(
  "people in one Activity are at its channel's table, as themselves",
  async (table) => {
    await table.bot.type("ada", DEAL);
    const ada = await launched(table, { code: "code-ada", instance: INSTANCE });
    const bo = await launched(table, { code: "code-bo", instance: INSTANCE }, DESKTOP);
    await ada.reads(/Playing as ada in .*table/);
    await bo.reads("Playing as bo");
    await ada.page.locator("iframe[data-authenticated]").waitFor();

    const [card = ""] = await ada.cards("hand");
    await ada.drag(ada.card("hand", card), ada.top("Standard discards"));
    await becomes(() => bo.cards("Standard discards"), [card]);
    doesNotMatch(ada.heard.join() + table.bot.log, new RegExp(SECRET));
  },
  ON,
);

evening(
  "a tile shows whose turn it is and no hand, and the table keeps to the safe area",
  async (table) => {
    await table.bot.type("ada", DEAL, "/turn to:@bo");
    const ada = await launched(table, { code: "code-ada", instance: INSTANCE });
    await ada.sees("hand", 5);
    for (const mode of [1, 2]) {
      await layOut(ada, mode);
      await ada.view.getByRole("heading", { name: /bo.s turn/ }).waitFor();
      strictEqual(await ada.view.locator("[data-card], [data-face]").count(), 0);
      await layOut(ada, 0);
      await ada.sees("hand", 5);
    }

    await ada.view.evaluate(() => {
      document.documentElement.style.setProperty("--discord-safe-area-inset-top", "50px");
      document.documentElement.style.setProperty("--discord-safe-area-inset-bottom", "30px");
    });
    const [header, hand] = [
      await ada.view.locator("header").boundingBox(),
      await ada.place("hand").boundingBox(),
    ];
    ok(header && header.y >= 50 && hand && hand.y + hand.height <= PHONE.viewport.height - 30);
  },
  ON,
);

evening(
  "a forged channel, user or instance opens nobody else's table",
  async (table) => {
    await table.bot.type("ada", DEAL);
    const claimed = { channel_id: "1", guild_id: "1", user_id: "1" };
    const elsewhere = await launched(table, { code: "code-ada", instance: "i-garden-ada", claimed });
    await elsewhere.reads(/Playing as ada in .*garden/);
    deepStrictEqual(await elsewhere.piles(), []);

    for (const forged of [
      { code: "code-cy", instance: INSTANCE },
      { code: "made-up", instance: INSTANCE },
      { code: "code-ada", instance: "ended" },
    ]) {
      const stranger = await launched(table, forged);
      await stranger.reads(/\/table web/);
      await stranger.button("Try again").waitFor();
      deepStrictEqual(stranger.heard, []);
    }
  },
  ON,
);

evening(
  "a refused consent says why it is needed, and can be given after all",
  async (table) => {
    const ada = await launched(table, { instance: INSTANCE });
    await ada.reads(/needs your Discord name/);
    await consent(ada, "code-ada");
    await ada.press("Try again");
    await ada.reads("Playing as ada");
  },
  ON,
);

evening(
  "Try again works once a session has ended, and a failure at Discord is not taken for a refusal",
  async (table) => {
    const ada = await launched(table, { code: "broken", instance: INSTANCE });
    await ada.reads("Discord could not sign you in");
    await consent(ada, "code-ada");
    await ada.press("Try again");
    await ada.page.locator("iframe[data-authenticated]").waitFor();
    await ada.reads("Playing as ada");
    await table.bot.type("ada", "/table web end_others:True");
    await ada.press("Try again");
    await ada.reads("Playing as ada");
  },
  ON,
);

evening("without a client secret, the page refuses to be framed", async (table) => {
  const ada = await launched(table, { code: "code-ada", instance: INSTANCE });
  await eventually(() => match(ada.faults.join(), /frame-ancestors/));
  ada.faults.length = 0;
  deepStrictEqual(ada.heard, []);
});
