// A bot and the people around it, for the length of one test.

import { deepStrictEqual, doesNotMatch } from "node:assert";
import { test } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { Bot } from "./bot";
import { newBrowser } from "./chromium";
import { Player } from "./player";

export class Evening {
  readonly bot: Bot;
  private readonly players: Player[] = [];

  constructor(settings: Record<string, string> = {}) {
    this.bot = new Bot(settings);
  }

  async visitor(device: BrowserContextOptions): Promise<Player> {
    const player = new Player(await (await newBrowser(device)).newPage(), device.hasTouch ?? false);
    this.players.push(player);
    return player;
  }

  /** Somebody who asks for a link in Discord, and opens it. */
  async arrive(name: string, device: BrowserContextOptions): Promise<Player> {
    const player = await this.visitor(device);
    await player.page.goto(await this.bot.link(name));
    await player.settled();
    return player;
  }

  /** Runs a script. An error in a page or in the bot's log fails it. */
  async run(script: (evening: Evening) => Promise<void>): Promise<void> {
    try {
      await this.bot.start();
      await script(this);
      deepStrictEqual(
        this.players.flatMap((player) => player.faults),
        [],
      );
      doesNotMatch(this.bot.log, /ERROR|panicked/);
    } catch (error) {
      for (const [index, { page }] of this.players.entries()) {
        await page.screenshot({ path: `target/browser/failed-${index}.png` }).catch(() => {});
      }
      throw error;
    } finally {
      for (const { page } of this.players) await page.context().close();
      await this.bot.remove();
    }
  }
}

export function evening(name: string, script: (evening: Evening) => Promise<void>, settings = {}): void {
  test(name, () => new Evening(settings).run(script));
}

export const DEAL = "/deal deck:Standard count:5 players:@ada @bo @cy";
