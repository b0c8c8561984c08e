import { deepStrictEqual, match, strictEqual } from "node:assert";
import { DESKTOP, PHONE } from "./support/chromium";
import { DEAL, evening } from "./support/evening";
import { becomes } from "./support/eventually";

evening("mouse, finger, keyboard and Discord play one table across a kill -9", async (table) => {
  const { bot } = table;
  await bot.type("ada", DEAL);
  const ada = await table.arrive("ada", DESKTOP);
  const bo = await table.arrive("bo", PHONE);

  const round = async (played: number): Promise<void> => {
    await ada.drag(ada.top("hand"), ada.top("Standard discards"));
    await bo.sees("Standard discards", played + 1);
    await bo.drag(bo.top("hand"), bo.top("Standard discards"));
    await ada.sees("Standard discards", played + 2);
    await ada.keys("h", "Enter");
    await ada.tabTo(ada.place("Standard discards"));
    await ada.keys("Enter");
    await bo.sees("Standard discards", played + 3);
    await bot.type("cy", "/draw Standard");
    for (const player of [ada, bo]) await player.sees("Standard discards", played + 4);
  };

  await round(0);
  const hands = [await ada.cards("hand"), await bo.cards("hand")];
  await bot.kill();
  for (const player of [ada, bo]) await player.reads("Connection lost");
  await bot.start();
  for (const player of [ada, bo])
    await player.page.getByText("Connection lost").waitFor({ state: "detached" });
  deepStrictEqual([await ada.cards("hand"), await bo.cards("hand")], hands);
  await round(4);

  const board = await bot.type("cy", "/table show");
  match(board, /ada\W.*1 card\b/);
  match(board, /bo\W.*3 cards/);
});

evening("a move whose answer is lost is sent again, and acts once", async (table) => {
  await table.bot.type("ada", DEAL);
  const ada = await table.visitor(PHONE);
  const sent: string[] = [];
  await ada.page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (String(message).includes('"press"') && sent.push(String(message)) === 1) {
        server.onMessage((answer) => String(answer).includes('"done"') && void socket.close());
      }
      server.send(message);
    });
  });
  await ada.page.goto(await table.bot.link("ada"));
  await ada.sees("hand", 5);

  await ada.press(/^Draw/);
  await becomes(async () => sent.length, 2);
  strictEqual(sent[0], sent[1]);
  await ada.sees("hand", 6);
  await ada.sees("Standard", 36);
});
