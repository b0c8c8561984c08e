import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { evening } from "./support/evening";
import { awaited, pickGame } from "./support/games";

evening("Hearts: three cards are passed, legal cards are marked, and a drag plays one", async (table) => {
  const ada = await table.arrive("ada", PHONE);
  await pickGame(ada, "Hearts");
  await ada.press("Start");
  await ada.sees("hand", 13);
  await ada.page.getByRole("timer").waitFor();

  const passed = (await ada.cards("hand")).slice(0, 3);
  ok(await ada.button(/^Pass 3/).isDisabled());
  for (const name of passed) await ada.tap(ada.card("hand", name));
  await ada.press(/^Pass 3/);
  const legal = ada.place("hand").locator(".legal");
  await legal.first().waitFor();
  deepStrictEqual(
    (await ada.cards("hand")).filter((name) => passed.includes(name)),
    [],
  );

  // Nobody can play a whole hand of anything to the first trick.
  await ada.drag(ada.place("hand").locator(".barred").last(), await ada.felt(0.5, 0.5));
  await ada.sees("hand", 13);
  const name = (await legal.first().getAttribute("data-card")) ?? "";
  // A full trick stays only for a moment, so the page is watched from before the drag.
  const isFull = ada.page.waitForFunction((played) => {
    const cards = [...document.querySelectorAll<HTMLElement>('[data-place="Trick"] [data-card]')];
    return cards.length === 4 && cards.some((card) => card.dataset.card === played);
  }, name);
  await ada.drag(legal.first(), await ada.felt(0.5, 0.5));
  await isFull;
  await ada.sees("hand", 12);

  await ada.tap(legal.first());
  await ada.tap(ada.page.locator(".actions .primary"));
  await ada.sees("hand", 11);
});

evening("the kitten game is played from the page and from Discord at once", async (table) => {
  await table.bot.type("bo", "/game start");
  const ada = await table.arrive("ada", PHONE);
  await ada.press("Join");
  await ada.page.locator('[data-seat="ada"]').waitFor();
  await table.bot.type("bo", "Start");
  await ada.sees("hand", 8);
  await ada.tap(ada.top("hand"));
  match(await ada.page.locator(".status").innerText(), /\w+\n+.{20,}/, "a selected card's text shows");
  await ada.press("Deselect");

  if (await ada.page.locator(".status.awaited").isVisible())
    await ada.drag(ada.top("Draw pile"), ada.place("hand"));
  else await table.bot.type("bo", "/hand", "Draw");
  await ada.sees("Draw pile", 34);
});

evening("Rummy: a set-up brings its buttons, and a turn is two drags", async (table) => {
  const ada = await table.arrive("ada", PHONE);
  const bo = await table.arrive("bo", DESKTOP);
  await pickGame(ada, "Rummy");
  await bo.press("Join");
  await ada.press("Start");
  const first = await awaited([ada, bo]);
  const second = first === ada ? bo : ada;
  const held = (await first.cards("hand")).length;
  const [stock = "", discards = ""] = await first.piles();

  await first.drag(first.top(stock), first.place("hand"));
  await first.sees("hand", held + 1);
  for (const name of (await first.cards("hand")).slice(0, 3)) await first.tap(first.card("hand", name));
  await first.press("Meld");
  await first.sees("hand", held - 2);
  await first.drag(first.top("hand"), first.top(discards));
  await first.sees("hand", held - 3);
  await second.page.locator(".status.awaited").waitFor();
  strictEqual((await second.piles()).length, 3);
});

evening("a Celtic cross lies as a cross, and its cards turn over", async (table) => {
  await table.bot.type("ada", "/spread deck:Tarot layout:Celtic");
  const ada = await table.arrive("ada", PHONE);
  const position = (name: string) => ada.page.locator(".spread .card", { hasText: name });
  const [past, present, next, aim] = await Promise.all(
    ["Past", "Present", "Next", "Aim"].map((name) => ada.middle(position(name))),
  );
  ok(past && present && next && aim && past.x < present.x && present.x < next.x && aim.y < present.y);

  await ada.tap(position("Past"));
  await ada.press("Flip");
  await ada.page.locator(".spread [data-card]", { hasText: "Past" }).waitFor();
});
