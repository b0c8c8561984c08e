// The page's figures: its first load, and frames a second while cards are dragged with the CPU slowed four times.

import { setTimeout } from "node:timers/promises";
import { closeChromium, PHONE } from "./support/chromium";
import { Evening } from "./support/evening";
import type { Player } from "./support/player";

const SLOWDOWN = 4;
const DRAG_MS = 5000;
const FRAME_MS = 1000 / 60;

async function firstLoad({ page }: Player): Promise<void> {
  const files = await page.evaluate(() =>
    [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
      .filter((entry): entry is PerformanceResourceTiming => !entry.name.includes("/faces/"))
      .map(({ transferSize }) => transferSize),
  );
  const bytes = files.reduce((sum, size) => sum + size, 0);
  console.log(`First load, before card faces: ${(bytes / 1000).toFixed(1)} KB in ${files.length} requests`);
}

/** A finger picks a card out of the hand and circles over the piles. The picking up is counted too. */
async function dragging(player: Player, table: string): Promise<void> {
  const [from, middle] = [await player.middle(player.top("hand")), await player.felt(0.5, 0.5)];
  await (await player.session()).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const counted = player.page.evaluate(
    (duration) =>
      new Promise<number[]>((done) => {
        const times: number[] = [];
        const frame = (now: number): void => {
          times.push(now);
          if (now - (times[0] ?? now) < duration) requestAnimationFrame(frame);
          else done(times.slice(1).map((time, index) => time - (times[index] ?? time)));
        };
        addEventListener("pointerdown", () => requestAnimationFrame(frame), { once: true });
      }),
    DRAG_MS,
  );
  await setTimeout(200);
  await player.fingers("touchStart", [from]);
  const moves: Promise<void>[] = [];
  for (const start = performance.now(); performance.now() - start < DRAG_MS; await setTimeout(FRAME_MS)) {
    const angle = (performance.now() - start) / 300;
    moves.push(
      player.fingers("touchMove", [
        { x: middle.x + 130 * Math.cos(angle), y: middle.y + 70 * Math.sin(angle) },
      ]),
    );
  }
  await Promise.all(moves);
  const gaps = await counted;
  await player.page.locator(".carried").waitFor();
  const rate = (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap, 0);
  const late = gaps.filter((gap) => gap > FRAME_MS * 1.5).length;
  const longest = Math.max(...gaps).toFixed(0);
  console.log(
    `${table}: ${rate.toFixed(1)} frames a second; ${late} of ${gaps.length} late, the longest ${longest} ms`,
  );
  await player.page.context().close();
}

await new Evening().run(async (table) => {
  const stacks = (from: number, to: number): string[] =>
    Array.from({ length: to - from }, (_, index) => `/move from:Tarot to:S${from + index} face:up`);
  await table.bot.type("ada", "/deal deck:Standard count:13 players:@ada @bo @cy", ...stacks(0, 4));
  const ada = await table.arrive("ada", PHONE);
  await setTimeout(3000);
  await firstLoad(ada);
  await dragging(ada, "13 cards in hand, 4 stacks");

  await table.bot.type("ada", '/deal deck:"Standard with Jokers" count:47 players:@ada', ...stacks(4, 50));
  const again = await table.arrive("ada", PHONE);
  await setTimeout(6000);
  await dragging(again, "60 cards in hand, 50 stacks");
});
await closeChromium();
