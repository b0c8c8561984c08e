// Somebody at the live table, with a mouse or with a finger.

import { ok } from "node:assert";
import type { CDPSession, Frame, Locator, Page } from "playwright-core";
import { becomes } from "./eventually";

export interface Point {
  x: number;
  y: number;
}

export class Player {
  /** Every message that the server sent to this page. */
  readonly heard: string[] = [];
  readonly faults: string[] = [];
  /** How many presses and drops this page has sent. */
  moves = 0;
  /** Where the table is: the page itself, or the Activity's frame in it. */
  view: Page | Frame;
  private devtools: Promise<CDPSession> | undefined;

  constructor(
    readonly page: Page,
    private readonly touch: boolean,
  ) {
    this.view = page;
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on(
      "console",
      (line) => /Content Security Policy/.test(line.text()) && this.faults.push(line.text()),
    );
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => this.heard.push(String(payload)));
      socket.on("framesent", ({ payload }) => {
        if (["press", "gesture"].includes(JSON.parse(String(payload)).type)) this.moves++;
      });
    });
  }

  place(name: string): Locator {
    return this.view.locator(`[data-place=${JSON.stringify(name)}]`);
  }

  card(place: string, name: string): Locator {
    return this.place(place).locator(`[data-card=${JSON.stringify(name)}]`);
  }

  top(place: string): Locator {
    return this.place(place).locator(".card, .vacant").last();
  }

  /** The handle that takes a whole pile. */
  label(place: string): Locator {
    return this.place(place).locator(".label");
  }

  button(name: string | RegExp): Locator {
    return this.view.getByRole("button", { name, exact: true }).last();
  }

  cards(place: string): Promise<string[]> {
    return this.place(place)
      .locator("[data-card]")
      .evaluateAll((cards) => cards.map((card) => card.getAttribute("data-card") ?? ""));
  }

  /** The names of the piles on the felt. */
  piles(): Promise<string[]> {
    return this.view
      .locator(".pile")
      .evaluateAll((all) => all.map((pile) => pile.getAttribute("data-place") ?? ""));
  }

  /** Waits until a place holds so many cards, and the server has confirmed it. */
  async sees(place: string, count: number): Promise<void> {
    await becomes(() => this.place(place).getAttribute("data-count"), String(count));
    await this.settled();
  }

  async settled(): Promise<void> {
    await this.view.locator('main[aria-busy="false"]').waitFor();
  }

  async reads(text: string | RegExp): Promise<void> {
    await this.view.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async tap(target: Locator): Promise<void> {
    await (this.touch ? target.tap() : target.click());
  }

  /** Presses a button, through the menu if the bar has no room for it. */
  async press(name: string | RegExp): Promise<void> {
    const target = this.button(name);
    for (const way of ["More", "Other actions…"]) {
      // It may be on its way from the bot.
      const isThere = await target.waitFor({ timeout: 1500 }).then(
        () => true,
        () => false,
      );
      if (isThere) break;
      if (await this.button(way).isVisible()) await this.tap(this.button(way));
    }
    await this.tap(target);
  }

  async middle(target: Locator | Point): Promise<Point> {
    if ("x" in target) return target;
    await (await target.elementHandle())?.waitForElementState("stable");
    const box = await target.boundingBox();
    ok(box, "it is not on the screen");
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** A point of the felt, as shares of its width and height. */
  async felt(across: number, down: number): Promise<Point> {
    const box = await this.view.locator(".felt").boundingBox();
    ok(box);
    return { x: box.x + box.width * across, y: box.y + box.height * down };
  }

  /** Drags without letting go, and gives the way to let go. */
  async lift(source: Locator | Point, target: Locator | Point): Promise<() => Promise<void>> {
    const [from, to] = [await this.middle(source), await this.middle(target)];
    if (this.touch) await this.fingers("touchStart", [from]);
    else await this.page.mouse.move(from.x, from.y).then(() => this.page.mouse.down());
    for (const share of [0.3, 0.7, 1, 1]) {
      const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await (this.touch ? this.fingers("touchMove", [at]) : this.page.mouse.move(at.x, at.y));
    }
    return () => (this.touch ? this.fingers("touchEnd", []) : this.page.mouse.up());
  }

  async drag(source: Locator | Point, target: Locator | Point): Promise<void> {
    await (await this.lift(source, target))();
  }

  async fingers(type: "touchStart" | "touchMove" | "touchEnd", points: Point[]): Promise<void> {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await (await this.session()).send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  session(): Promise<CDPSession> {
    this.devtools ??= this.page.context().newCDPSession(this.page);
    return this.devtools;
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses Tab until the focus is there. */
  async tabTo(target: Locator): Promise<void> {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element.contains(document.activeElement))) return;
      await this.keys("Tab");
    }
    throw new Error(`Tab never reaches ${target}`);
  }
}
