import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { becomes, eventually } from "./support/eventually";

evening("a tap selects in private and moves nothing; a second tap on a place moves", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", PHONE);
  const sent: string[] = [];
  const [first = "", second = ""] = await ada.cards("hand");
  const devtools = await ada.session();
  await devtools.send("Network.enable");
  devtools.on("Network.webSocketFrameSent", ({ response }) =>
    sent.push(JSON.parse(response.payloadData).type),
  );

  const art = ada.card("hand", first).locator(".art");
  const resting = await ada.middle(art);
  await ada.tap(ada.card("hand", first));
  await eventually(async () =>
    ok((await ada.middle(art)).y < resting.y - 10, "a selected card stands raised"),
  );
  const bare = await ada.felt(0.5, 0.95);
  await ada.page.touchscreen.tap(bare.x, bare.y);
  await becomes(() => ada.card("hand", first).getAttribute("aria-pressed"), "false");

  await ada.tap(ada.card("hand", second));
  await ada.tap(ada.top("Standard discards"));
  await ada.sees("hand", 4);
  deepStrictEqual(await ada.cards("Standard discards"), [second]);
  deepStrictEqual(
    sent.filter((type) => type !== "ping"),
    ["gesture"],
  );

  await ada.tap(ada.top("Standard"));
  await ada.press(/^(Take|Draw) to hand/);
  await ada.sees("hand", 5);
});

evening("the keyboard alone draws, plays, sorts, places and undoes", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", DESKTOP);

  await ada.tabTo(ada.place("Standard"));
  await ada.keys("3");
  await ada.tabTo(ada.button(/^(Take|Draw).* to hand/));
  await ada.keys("Enter");
  await ada.sees("hand", 8);

  const [first = "", second = "", third = ""] = await ada.cards("hand");
  await ada.tabTo(ada.place("hand"));
  await ada.keys(...Array<string>(8).fill("ArrowLeft"), "Shift+ArrowRight");
  await becomes(async () => (await ada.cards("hand")).slice(0, 3), [second, first, third]);
  await ada.settled();

  await ada.keys("ArrowRight", "Enter");
  await ada.tabTo(ada.place("Standard discards"));
  await ada.keys("Enter");
  await ada.sees("hand", 7);
  deepStrictEqual(await ada.cards("Standard discards"), [third]);
  await ada.keys("v");
  await ada.page.getByRole("dialog", { name: third }).waitFor();
  await ada.keys("Escape", "h", "Enter");

  await ada.tabTo(ada.button("Move to…"));
  await ada.keys("Enter");
  await ada.tabTo(ada.button("A spot on the felt"));
  await ada.keys("Enter");
  await ada.page.locator(".aim:focus").waitFor();
  await ada.keys("ArrowDown", "ArrowDown", "Enter");
  await ada.sees("hand", 6);
  strictEqual((await ada.piles()).length, 3);

  await ada.tabTo(ada.button("Undo"));
  await ada.keys("Enter");
  await ada.sees("hand", 7);
});

evening("a pile's menu flips and shuffles it, and everyone sees the shuffle", async (table) => {
  await table.bot.type("ada", DEAL, "/move from:Standard to:Crib count:4");
  const ada = await table.arrive("ada", PHONE);
  const bo = await table.arrive("bo", { ...DESKTOP, reducedMotion: "reduce" });
  deepStrictEqual(await bo.cards("Crib"), []);

  await ada.tap(ada.label("Crib"));
  await ada.press(/^Flip/);
  await bo.place("Crib").locator("[data-card]").first().waitFor();

  await ada.tap(ada.label("Crib"));
  const watched = [ada, bo].map(({ page }) =>
    page.evaluate(
      () =>
        new Promise<number>((seen) => {
          const air = document.getElementById("air") ?? document;
          const look = (): unknown =>
            air.querySelector(".shuffled") && seen(air.querySelectorAll(".back").length);
          new MutationObserver(look).observe(air, { childList: true });
        }),
    ),
  );
  await ada.press(/^Shuffle/);
  const [flying = 0, calm] = await Promise.all(watched);
  ok(flying > 1, "backs fly");
  strictEqual(calm, 0, "with reduced motion there is only the word");
});
