import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { becomes, eventually } from "./support/eventually";

for (const [pointer, device] of Object.entries({ "the mouse": DESKTOP, "a finger": PHONE })) {
  evening(`${pointer} drags cards to a pile, a seat, the hand and the felt`, async (table) => {
    await table.bot.type("ada", DEAL);
    const ada = await table.arrive("ada", device);
    const bo = await table.arrive("bo", DESKTOP);
    const [first = "", second = "", third = "", fourth = ""] = await ada.cards("hand");

    await ada.drag(ada.card("hand", first), ada.top("Standard discards"));
    await becomes(() => bo.cards("Standard discards"), [first]);
    await ada.sees("hand", 4);

    await ada.drag(ada.card("hand", second), ada.place("bo"));
    await bo.card("hand", second).waitFor();
    await ada.sees("bo", 6);

    await ada.drag(ada.top("Standard"), ada.place("hand"));
    await bo.sees("ada", 4);
    await ada.sees("Standard", 36);

    await ada.tap(ada.card("hand", third));
    await ada.tap(ada.card("hand", fourth));
    const spot = await ada.felt(0.5, 0.86);
    await ada.drag(ada.card("hand", third), spot);
    await bo.sees("ada", 2);
    const stack = (await bo.piles()).find((name) => !name.startsWith("Standard")) ?? "";
    deepStrictEqual((await bo.cards(stack)).sort(), [third, fourth].sort());
    const below = async (): Promise<number> =>
      (await bo.middle(bo.label(stack))).y - (await bo.middle(bo.label("Standard"))).y;
    ok((await below()) > 80, "it lies where it was dropped, for everyone");

    await ada.sees(stack, 2);
    await ada.drag(ada.label(stack), {
      x: (await ada.felt(0.3, 0)).x,
      y: (await ada.middle(ada.top("Standard"))).y - 50,
    });
    await eventually(async () => ok((await below()) < 0, "the whole stack moves by its label"));
    match(await table.bot.type("cy", "/table show"), new RegExp(stack));
  });
}

evening("a tap straight after a flick is not lost", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", PHONE);
  for (const left of [4, 3, 2]) {
    const [from, to] = [await ada.middle(ada.top("hand")), await ada.middle(ada.top("Standard discards"))];
    const next = await ada.middle(ada.place("hand").locator(".card").nth(1));
    await ada.fingers("touchStart", [from]);
    for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
      await ada.fingers("touchMove", [
        { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share },
      ]);
    }
    await ada.fingers("touchEnd", []);
    await ada.page.touchscreen.tap(next.x, next.y);
    await ada.sees("hand", left);
    await ada.press("Deselect");
  }
});

evening("a drag marks the places that would take it, and others see backs", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.arrive("ada", PHONE);
  const bo = await table.arrive("bo", DESKTOP);
  const hand = await ada.cards("hand");

  const drop = await ada.lift(ada.top("hand"), ada.top("Standard discards"));
  const named = (selector: string) => () =>
    ada.page.locator(selector).evaluateAll((all) => all.map((place) => place.getAttribute("data-place")));
  await becomes(named("[data-place].takes"), ["Standard", "Standard discards", "bo", "cy"]);
  await becomes(named("[data-over]"), ["Standard discards"]);
  strictEqual(await ada.page.locator(".carried .count").textContent(), "1");
  await bo.page.locator(".dragged", { hasText: "ada" }).locator(".back").waitFor();
  deepStrictEqual(
    hand.filter((name) => bo.heard.join().includes(name)),
    [],
  );

  await ada.keys("Escape");
  await drop();
  await bo.page.locator(".dragged").waitFor({ state: "detached" });
  deepStrictEqual(await ada.cards("hand"), hand);
  strictEqual(await ada.page.locator(".picked").count(), 0, "a drag selects nothing");
});

evening("the top few of a pile, and several stacks at once, move together", async (table) => {
  const stack = (name: string): string => `/move from:Standard to:${name} count:2`;
  await table.bot.type("ada", DEAL, stack("Left"), stack("Right"));
  const ada = await table.arrive("ada", DESKTOP);

  await ada.top("Standard").hover();
  await ada.reads("1 of 33");
  await ada.tap(ada.top("Standard"));
  await ada.press("One card more");
  await ada.press("One card more");
  await ada.reads("3 of 33");
  await ada.drag(ada.top("Standard"), ada.place("hand"));
  await ada.sees("hand", 8);

  await ada.label("Left").click();
  await ada.label("Right").click({ modifiers: ["Shift"] });
  const drop = await ada.lift(ada.label("Left"), ada.place("bo"));
  strictEqual(await ada.page.locator(".carried .count").textContent(), "4");
  await drop();
  await ada.sees("bo", 9);
});

evening("a drop shows at once, and comes back with the reason if somebody was quicker", async (table) => {
  await table.bot.type("ada", DEAL, "/draw Standard", "/draw Standard");
  const ada = await table.visitor(PHONE);
  const held: (() => void)[] = [];
  await ada.page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (String(message).includes('"gesture"')) held.push(() => server.send(message));
      else server.send(message);
    });
  });
  await ada.page.goto(await table.bot.link("ada"));
  await ada.sees("Standard discards", 2);
  const [wanted = ""] = await ada.cards("Standard discards");

  await ada.drag(ada.top("Standard discards"), ada.place("hand"));
  await ada.card("hand", wanted).waitFor();
  await table.bot.type("bo", '/move from:"Standard discards" to:hand');
  for (const release of held) release();

  match((await ada.page.getByRole("alert").textContent()) ?? "", /changed|quicker|first|moved/);
  await ada.sees("hand", 5);
  await ada.sees("Standard discards", 1);
  await ada.sees("bo", 6);
});
