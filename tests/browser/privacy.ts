import { deepStrictEqual, doesNotMatch, ok, strictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { becomes } from "./support/eventually";
import type { Player } from "./support/player";

function heardOf(player: Player, names: string[]): string[] {
  ok(names.length > 0 && player.heard.length > 0);
  return names.filter((name) => player.heard.some((message) => message.includes(name)));
}

evening(
  "a hand dragged into an order of one's own stays so after a reload, and nobody else learns of it",
  async (table) => {
    await table.bot.type("ada", DEAL);
    const ada = await table.arrive("ada", PHONE);
    const bo = await table.arrive("bo", DESKTOP);
    await bo.page.locator(".seat.present").nth(1).waitFor();
    const hand = await ada.cards("hand");
    const before = bo.heard.length;

    const start = await ada.middle(ada.card("hand", hand[0] ?? ""));
    await ada.drag(ada.top("hand"), { x: start.x - 12, y: start.y });
    const sorted = [...hand.slice(-1), ...hand.slice(0, -1)];
    await becomes(() => ada.cards("hand"), sorted);
    await ada.settled();

    // Anything about the sorting would have reached bo before this does.
    await table.bot.type("cy", "/note text:Ready?");
    await bo.reads("Ready?");
    const news = bo.heard.slice(before).filter((message) => !message.includes("pong"));
    ok(news[0]?.includes("Ready?"), news[0]);

    await ada.page.reload();
    await becomes(() => ada.cards("hand"), sorted);
  },
);

evening("joining or rejoining in the middle of a game tells no more than staying would", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", DESKTOP);
  const secrets = await ada.cards("hand");
  await table.bot.type("ada", `/play card:"${secrets[0]}" face:down`, `/discard card:"${secrets[1]}"`);
  await ada.sees("hand", 3);

  for (const name of ["bo", "onlooker"]) {
    const late = await table.arrive(name, PHONE);
    await late.page.reload();
    await late.sees("Table", 1);
    await late.sees("ada", 3);
    deepStrictEqual(heardOf(late, secrets), [secrets[1]]);
  }
});

evening("the stream view shows no hand, is sent none, and stays so after a reload", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", DESKTOP);
  const hand = await ada.cards("hand");
  await ada.press("Menu");
  await ada.press("Stream view");
  await ada.sees("ada", 5);
  strictEqual(await ada.page.locator("[data-card], [data-face]").count(), 0);

  ada.heard.length = 0;
  await ada.page.reload();
  await ada.sees("ada", 5);
  strictEqual(await ada.page.locator("[data-card], [data-face]").count(), 0);
  deepStrictEqual(heardOf(ada, hand), []);

  await ada.press("Show my hand");
  await becomes(() => ada.cards("hand"), hand);
});

evening(
  "a link leaves the address bar, reopens in its own browser, and opens nothing in another",
  async (table) => {
    const link = await table.bot.link("ada");
    const ada = await table.visitor(PHONE);
    const hosts = new Set<string>();
    ada.page.on("request", (request) => hosts.add(new URL(request.url()).host));
    await ada.page.goto(link);
    await ada.reads("Playing as ada");
    doesNotMatch(ada.page.url(), /#/);
    await ada.page.goto("about:blank");
    await ada.page.goto(link);
    await ada.reads("Playing as ada");
    deepStrictEqual([...hosts], [new URL(link).host]);

    const stranger = await table.visitor(PHONE);
    await stranger.page.goto(link);
    await stranger.reads(/\/table web/);
    strictEqual(stranger.heard.length, 0);

    await ada.press("Menu");
    await ada.press("Sign out");
    await ada.page.getByLabel("Your name").waitFor();
  },
);

evening(
  "an outside host is asked for the same pictures, once each, whatever a page's player holds",
  async (table) => {
    const cards = [1, 2, 3, 4, 5, 6].map((number) => `Art ${number},https://art.invalid/${number}.svg`);
    writeFileSync(join(table.bot.folder, "Art.csv"), ["Name,Image", ...cards].join("\n"));
    await table.bot.type("ada", "/library upload file:Art.csv", "/deal deck:Art count:2 players:@ada @bo");
    for (const name of ["ada", "bo"]) {
      const asked: string[] = [];
      const player = await table.visitor(PHONE);
      await player.page.route("https://art.invalid/*", (route) => {
        asked.push(new URL(route.request().url()).pathname);
        const body = `<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7"/>`;
        return route.fulfill({
          contentType: "image/svg+xml",
          headers: { "cache-control": "no-store" },
          body,
        });
      });
      await player.page.goto(await table.bot.link(name));
      await becomes(() => player.place("hand").locator("canvas").count(), 2);
      await table.bot.type(name, "/draw deck:Art to:hand");
      await becomes(() => player.place("hand").locator("canvas").count(), 3);
      deepStrictEqual(asked.sort(), ["/1.svg", "/2.svg", "/3.svg", "/4.svg", "/5.svg", "/6.svg"]);
    }
  },
);
