import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, type Evening, evening } from "./support/evening";
import { becomes } from "./support/eventually";
import type { Player } from "./support/player";

/** A phone whose messages pass through `send` and `receive`. */
async function throughLine(
  table: Evening,
  send: (deliver: () => void) => void,
  receive: (message: string) => string = (message) => message,
): Promise<Player> {
  const ada = await table.visitor(PHONE);
  await ada.page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => send(() => server.send(message)));
    server.onMessage((message) => socket.send(receive(String(message))));
  });
  await ada.page.goto(await table.bot.link("ada"));
  await ada.settled();
  return ada;
}

evening("Take to hand takes the cards that are selected", async (table) => {
  await table.bot.type(
    "ada",
    DEAL,
    "/move from:Standard to:Fan count:5 face:up",
    "/stack fan Fan fanned:True",
  );
  const ada = await table.arrive("ada", DESKTOP);
  const fan = await ada.cards("Fan");
  for (const name of fan.slice(1, 3)) await ada.card("Fan", name).click({ position: { x: 8, y: 20 } });
  await ada.press("Take to hand");
  await ada.sees("hand", 7);
  const hand = await ada.cards("hand");
  deepStrictEqual(
    fan.filter((name) => hand.includes(name)),
    fan.slice(1, 3),
  );
});

evening("Flip shows only the card that is selected", async (table) => {
  await table.bot.type("ada", DEAL, "/move from:Standard to:Fan count:4", "/stack fan Fan fanned:True");
  const ada = await table.arrive("ada", PHONE);
  await ada.tap(ada.top("Fan"));
  await ada.press("Flip");
  await ada.place("Fan").locator("[data-card]").first().waitFor();
  strictEqual((await ada.cards("Fan")).length, 1);
});

evening("a menu that was left open does not take the card beneath", async (table) => {
  await table.bot.type("ada", DEAL, "/move from:Standard to:Heap count:3 face:up");
  const ada = await table.arrive("ada", PHONE);
  await ada.tap(ada.top("Heap"));
  await ada.tap(ada.button("More"));
  await table.bot.type("bo", "/move from:Heap to:hand");
  await ada.sees("Heap", 2);
  await ada.tap(ada.page.getByRole("dialog").getByRole("button", { name: "Take to hand" }));
  await ada.page.getByRole("alert").waitFor();
  await ada.sees("hand", 5);
});

evening("on a slow line, quick drags and quick taps all count", async (table) => {
  await table.bot.type("ada", DEAL);
  let held: (() => void)[] | undefined;
  const ada = await throughLine(table, (deliver) => (held ? held.push(deliver) : deliver()));
  const withoutAnswers = async (play: () => Promise<void>): Promise<void> => {
    held = [];
    await play();
    for (const deliver of held) deliver();
    held = undefined;
  };

  await withoutAnswers(async () => {
    for (const _ of [1, 2, 3]) await ada.drag(ada.top("hand"), ada.top("Standard discards"));
  });
  await ada.sees("Standard discards", 3);
  await withoutAnswers(async () => {
    for (const _ of [1, 2, 3, 4, 5]) await ada.press(/^Draw/);
  });
  await ada.sees("hand", 7);
  strictEqual(await ada.page.getByRole("alert").count(), 0);
});

evening(
  "with every label scrambled, the same buttons are in the same places and do the same",
  async (table) => {
    await table.bot.type("ada", DEAL, "/score add 3");
    const scramble = (message: string): string =>
      message.replace(/"label":"(?:[^"\\]|\\.)*"/g, '"label":"Undo"');
    const odd = await throughLine(table, (deliver) => deliver(), scramble);
    const plain = await table.arrive("ada", PHONE);
    const keys = (player: Player): Promise<string[]> =>
      player.page
        .locator("[data-key]")
        .evaluateAll((all) => all.map((it) => `${it.getAttribute("data-key")} ${it.className}`));
    const both = async (act: (player: Player) => Promise<void>): Promise<void> => {
      for (const player of [plain, odd]) await act(player);
    };
    const twinOf = async (name: string | RegExp) =>
      odd.page.locator(`[data-key="${await plain.button(name).getAttribute("data-key")}"]`).last();

    await both((player) => player.tap(player.button("More")));
    ok((await keys(plain)).length > 8);
    const inTheMenu = async (player: Player) => new Set(await keys(player));
    deepStrictEqual(await inTheMenu(odd), await inTheMenu(plain));
    await odd.tap(await twinOf(/^Draw/));
    await both((player) => player.sees("hand", 6));
    await plain.keys("Escape");

    await odd.tap(odd.page.locator("header").getByRole("button", { name: "Undo" }));
    await both((player) => player.sees("hand", 5));
    await both((player) => player.tap(player.top("hand")));
    await odd.tap(await twinOf("Play to Table"));
    await plain.sees("Table", 1);
  },
);

evening(
  "a score is changed by a sign, and a deck's name does not decide where its button goes",
  async (table) => {
    writeFileSync(join(table.bot.folder, "Encounters.txt"), "Wolf\nBear\nCrow\n");
    await table.bot.type("ada", "/library upload file:Encounters.txt", "/deal Encounters 1", "/score set 10");
    const ada = await table.arrive("ada", DESKTOP);
    await ada.tap(ada.page.getByRole("tab", { name: "Scores" }));
    await ada.sees("hand", 1);
    const edits = await ada.page.locator(".scores button").allTextContents();
    deepStrictEqual(
      edits.filter((label) => !/score|match/i.test(label)),
      [],
    );
    await ada.press(/^Change a score/);
    await ada.tap(ada.page.getByRole("dialog").getByRole("button", { name: /^ada/ }));
    await ada.page.getByRole("dialog").getByRole("textbox").fill("+5");
    await ada.keys("Enter");
    await becomes(() => ada.page.locator(".scores dd").first().textContent(), "15");
    match(await table.bot.type("bo", "/score show"), /ada\W+15/);
  },
);

evening("a form tells the score as it is, however long its menu has been open", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", PHONE);
  await ada.press("Change a score…");
  await table.bot.type("cy", "/score add 3");
  await ada.page.locator('[data-seat="cy"]').getByText("3", { exact: true }).waitFor({ state: "attached" });
  await ada.tap(ada.page.locator("dialog[open] .button").filter({ hasText: /^cy/ }));
  await ada.reads("It is 3 now");
});
