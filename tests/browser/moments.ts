import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { audit } from "./support/audit";
import { PHONE, SMALL } from "./support/chromium";
import { evening } from "./support/evening";
import { becomes, eventually } from "./support/eventually";
import { awaited, pickGame, startGame } from "./support/games";

evening("an all-in is run out, and its result covers no card and survives a reload", async (table) => {
  const calm = { ...SMALL, reducedMotion: "reduce" as const };
  const [ada, bo] = [await table.arrive("ada", calm), await table.arrive("bo", calm)];
  await startGame("Hold'em", [ada, bo]);
  // A split pot leaves both in.
  while (!(await ada.page.locator(".result").isVisible())) {
    const first = await awaited([ada, bo]);
    const second = first === ada ? bo : ada;
    match(await first.page.title(), /Your/);
    await first.press("Raise");
    await first.page.getByRole("slider").waitFor();
    await audit(first, "a raise");
    await first.press("All in");
    await first.press(/^Raise to/);
    await first.press("Yes");
    await second.press(/^Call/);
    await second.press("Yes");
    for (const count of [3, 4, 5]) await ada.sees("Board", count);
    await ada.reads(/took .*pot/);
    if (await ada.button("Next hand").isVisible()) for (const it of [ada, bo]) await it.press("Next hand");
  }

  await ada.page.reload();
  await ada.page.locator(".result .won").waitFor();
  await becomes(() => ada.page.locator(".card.marked").count(), 5);
  await audit(ada, "a result");
  const result = await ada.page.locator(".result").boundingBox();
  for (const card of await ada.page.locator("[data-card]").all()) {
    const box = await card.boundingBox();
    ok(box && result && (box.y + box.height <= result.y || box.y >= result.y + result.height));
  }

  await table.bot.type("bo", "/game start game:Hearts");
  await ada.page.getByRole("heading", { name: "Hearts", level: 1 }).waitFor();
});

evening("a pause says who paused, and whoever sits out is back with one tap", async (table) => {
  const [ada, bo] = [await table.arrive("ada", PHONE), await table.arrive("bo", PHONE)];
  await startGame("Hearts", [ada, bo]);
  await bo.press("Pause");
  await ada.reads("bo paused the game");
  await ada.press("Resume");
  await bo.press("Sit out");
  await ada.button(/^bo,.*away/).waitFor();
  await bo.press("Take my seat back");
  await eventually(async () => strictEqual(await ada.button(/^bo,.*away/).count(), 0));

  const cy = await table.arrive("cy", PHONE);
  await cy.press("Join");
  await cy.sees("hand", 13);
});

evening("ten seats fit on a small phone, and a lobby can be changed to another game", async (table) => {
  const ada = await table.arrive("ada", { ...SMALL, reducedMotion: "reduce" });
  await pickGame(ada, "Hearts");
  await audit(ada, "a lobby");
  await ada.press("Play another game");
  await audit(ada, "the games");
  await ada.press("Kittens");
  await ada.reads("Players (1 of 10)");
  for (const name of "bcdefghij") await table.bot.type(name, "/table join");
  await ada.press("Start");
  await ada.sees("hand", 8);
  await audit(ada, "ten seats");
  const boxes = await ada.page
    .locator(".seats .avatar, .felt .pile")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON() as DOMRect));
  const meets = (one: DOMRect, other: DOMRect): boolean =>
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  ok(boxes.length > 9 && boxes.every((box) => box.left >= 0 && box.right <= SMALL.viewport.width));
  deepStrictEqual(
    boxes.filter((box) => boxes.some((other) => other !== box && meets(box, other))),
    [],
  );
});

evening("an empty table deals to those who are there, and Back closes a sheet", async (table) => {
  const [ada, bo] = [await table.arrive("ada", PHONE), await table.arrive("bo", PHONE)];
  await ada.reads("To you and bo");
  await ada.press("Deal cards");
  await ada.page.getByRole("dialog").waitFor();
  await ada.page.goBack();
  await ada.page.getByRole("dialog").waitFor({ state: "detached" });

  await ada.press("Deal cards");
  await ada.press("Standard");
  strictEqual(await ada.page.getByRole("textbox").getAttribute("inputmode"), "numeric");
  await ada.press("Submit");
  await bo.sees("hand", 5);
  await bo.sees("Standard discards", 0);

  await ada.tap(ada.label("Standard"));
  await ada.press("Take off the table");
  await ada.press("Yes");
  await bo.reads("What shall we play?");

  await bo.press("Menu");
  await bo.press("Sign out");
  await bo.page.getByLabel("Your name").fill("cy");
  await bo.press("Sit down");
  await bo.reads("Playing as cy");
});
