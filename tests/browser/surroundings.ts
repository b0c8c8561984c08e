import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { becomes } from "./support/eventually";

evening("a newcomer picks a name and draws from two decks without typing a command", async (table) => {
  const ada = await table.visitor(PHONE);
  await ada.page.goto(table.bot.address);
  await ada.page.getByLabel("Your name").fill("ada");
  await ada.press("Sit down");
  await ada.reads("Playing as ada");

  for (const deck of ["Village", "Forest"]) {
    if (deck === "Village") await ada.press("Pick a deck");
    else await ada.press("Another deck");
    await ada.tap(ada.button(deck));
    await ada.press("Draw a card");
    await ada.sees(deck, 23);
    await ada.page.getByRole("tab", { name: deck, selected: true }).waitFor();
  }
  await ada.tap(ada.page.getByRole("tab", { name: "Village" }));
  await ada.press("Draw");
  await ada.sees("Village", 22);
  const [last = ""] = await ada.cards("Village discards");
  match(await ada.page.getByRole("tabpanel", { name: "Village" }).innerText(), /The Little Green Door/);
  ok((await ada.page.getByRole("tabpanel", { name: "Village" }).innerText()).includes(last));
  await ada.press(/^Shuffle/);
  await ada.sees("Village", 24);
  await ada.sees("Forest", 23);
});

evening("chat is kept in the history, and players' text stays text", async (table) => {
  await table.bot.type("ada", DEAL, '/move from:Standard to:"<i>**x**</i>"');
  const ada = await table.arrive("ada", DESKTOP);
  const bo = await table.arrive("bo", DESKTOP);
  const said = "<img src=x onerror=alert(1)> 2*3*4 ____";
  await ada.page.getByLabel("Chat", { exact: true }).fill(said);
  await ada.keys("Enter");

  await bo.page.getByRole("log").getByText(said).waitFor();
  strictEqual(await bo.page.getByRole("log").locator("img").count(), 0);
  strictEqual(await bo.label("<i>**x**</i>").locator("span").textContent(), "<i>**x**</i>");
  await becomes(() => ada.page.getByLabel("Chat", { exact: true }).inputValue(), "");
  match(await table.bot.type("cy", "/history"), /onerror/);
});

evening("seats show who is here, and the scoreboard can be edited", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", PHONE);
  const bo = await table.arrive("bo", DESKTOP);
  const here = (): Promise<string[]> => ada.page.locator(".seat.present .name").allTextContents();
  await becomes(here, ["bo", "ada"]);

  await ada.press("Scores");
  await ada.tap(ada.page.getByRole("tabpanel").getByRole("button").first());
  await ada.page.getByRole("dialog").last().getByRole("textbox", { name: "bo" }).fill("17");
  await ada.press("Submit");
  await bo.button(/^bo \(you\), 5 cards, 17 points/).waitFor();

  deepStrictEqual(bo.faults, []);
  await bo.page.close();
  await becomes(here, ["ada"]);
});

evening("a long press opens a card large, with its text and source", async (table) => {
  await table.bot.type("ada", "/draw Village");
  const ada = await table.arrive("ada", PHONE);
  const [name = ""] = await ada.cards("Village discards");
  await ada.fingers("touchStart", [await ada.middle(ada.top("Village discards"))]);
  const large = ada.page.getByRole("dialog", { name });
  await large.waitFor();
  await ada.fingers("touchEnd", []);
  match(await large.innerText(), /\w{3}.{40,}[\s\S]*The Little Green Door/);
  await ada.press("Close");
  strictEqual(await ada.page.locator(".picked").count(), 0);
});
