// The other two engines. An iPhone's is WebKit.

import { ok } from "node:assert";
import { firefox, webkit } from "./support/drivers";
import { DEAL, evening } from "./support/evening";
import { becomes, eventually } from "./support/eventually";
import type { Point } from "./support/player";

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  evening(`${name} seats the players, drags a card and opens a sheet`, async ({ bot }) => {
    const done = new AbortController();
    try {
      await bot.type("ada", DEAL);
      const browser = await start(bot.folder, done.signal);
      const read = <T>(selector: string, what: string): Promise<T> =>
        browser.run(`const it = document.querySelector(${JSON.stringify(selector)}); return ${what};`);
      const middle = async (selector: string): Promise<Point> => {
        const box = "it.getBoundingClientRect().toJSON()";
        const { x, y, width, height } = await read<DOMRect>(selector, box);
        return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      };
      const move = (to: Point): object => ({ type: "pointerMove", duration: 100, ...to });
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      ok(down && up);

      await browser.open(await bot.link("ada"));
      await becomes(() => read(".hand", "it?.dataset.count"), "5");
      const discards = '[data-place="Standard discards"]';
      await eventually(async () => {
        const [seat, pile, hand] = [
          await middle('[data-seat="bo"]'),
          await middle(discards),
          await middle(".hand"),
        ];
        ok(seat.x < pile.x && pile.y < hand.y, "the next player is on the left, and the hand at the bottom");
      });

      // A drag misses while the cards are still gliding to their places.
      await eventually(async () => {
        const [from, to] = [await middle(".hand .card"), await middle(discards)];
        await browser.mouse([move(from), down, move({ x: from.x, y: from.y - 40 }), move(to), move(to), up]);
        ok((await read(".hand", "it.dataset.count")) !== "5");
      });
      await eventually(async () => ok(/ada\W.* [1-4] card/.test(await bot.type("bo", "/table show"))));
      await becomes(() => read(`${discards} img`, "it?.naturalWidth > 0"), true);

      await browser.mouse([move(await middle('[aria-label="Menu"]')), down, up]);
      await becomes(() => read("dialog[open]", 'it?.textContent.includes("Playing as ada")'), true);
    } finally {
      done.abort();
    }
  });
}
