import { deepStrictEqual, ok } from "node:assert";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, SIDEWAYS } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { eventually } from "./support/eventually";

for (const [name, device] of Object.entries({
  phone: PHONE,
  "phone on its side": SIDEWAYS,
  desktop: DESKTOP,
})) {
  evening(`axe finds nothing serious on a ${name}`, async (table) => {
    const calm = { ...device, reducedMotion: "reduce" as const };
    const stranger = await table.visitor(calm);
    await stranger.page.goto(table.bot.address);
    await stranger.reads("Your name");
    await audit(stranger, "the door");

    await table.bot.type("ada", DEAL, "/draw Village", "/move from:Standard to:Meld count:3 face:up");
    const ada = await table.arrive("ada", calm);
    await audit(ada, "the table");
    await ada.tap(ada.top("Standard"));
    await audit(ada, "a selected pile");
    await ada.keys("m");
    await audit(ada, "its menu");
    await ada.keys("Escape", "Escape");
    await ada.tap(ada.top("Village discards"));
    await ada.press("Look closer");
    await audit(ada, "a card opened large");
    await ada.keys("Escape", "Escape");
    if (device !== DESKTOP) await ada.press("Log");
    for (const tab of ["Log", "Scores", "Decks"]) {
      await ada.tap(ada.page.getByRole("tab", { name: tab }));
      await audit(ada, tab);
    }
  });
}

evening("every card of a hand of 60 can be hit, and 50 stacks can be zoomed and panned", async (table) => {
  const stacks = Array.from({ length: 50 }, (_, index) => `/move from:Tarot to:S${index}`);
  const deal = (deck: string): string => `/deal deck:"${deck}" count:30 players:@ada`;
  await table.bot.type("ada", deal("Standard"), deal("Standard with Jokers"), ...stacks);
  const ada = await table.arrive("ada", PHONE);
  await ada.sees("hand", 60);
  const unreachable = (selector: string): Promise<number> =>
    ada.page.locator(selector).evaluateAll(
      (cards) =>
        cards.filter((card) => {
          const { x, y, width, height } = card.getBoundingClientRect();
          return !card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).length,
    );
  await eventually(async () => deepStrictEqual(await unreachable(".hand .card"), 0));

  const width = async (): Promise<number> => (await ada.top("S25").boundingBox())?.width ?? 0;
  const [{ x, y }, small] = [await ada.middle(ada.top("S25")), await width()];
  const apart = (gap: number) => [
    { x: x - gap, y },
    { x: x + gap, y },
  ];
  await ada.fingers("touchStart", apart(10));
  for (const gap of [15, 20, 30]) await ada.fingers("touchMove", apart(gap));
  await ada.fingers("touchEnd", []);
  await eventually(async () => ok((await width()) > small * 2));

  const card = await ada.top("S25").boundingBox();
  ok(card);
  const between = { x: card.x - card.width * 0.14, y: card.y + card.height * 0.3 };
  await ada.drag(between, { x: between.x + 60, y: between.y });
  await eventually(async () => ok(((await ada.top("S25").boundingBox())?.x ?? 0) > card.x + 40));
  await ada.press("Show the whole table");
  await eventually(async () => ok(Math.abs((await width()) - small) < 1));
  await ada.sees("S25", 1);
});
