import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium } from "playwright-core";
import { PATIENCE_MS } from "./eventually";

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const SMALL = { ...PHONE, viewport: { width: 375, height: 553 } };
export const SIDEWAYS = { ...PHONE, viewport: { width: 760, height: 390 } };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

let browser: Promise<Browser> | undefined;

function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A browser of somebody's own: it shares no storage with any other. */
export async function newBrowser(device: BrowserContextOptions): Promise<BrowserContext> {
  browser ??= launch();
  const context = await (await browser).newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  const bundle = process.env.BUNDLE;
  if (bundle) {
    // The page from this folder and not the one in the program, so that a change needs no Cargo.
    await context.grantPermissions(["local-network-access"]);
    await context.route(
      ({ pathname }) => pathname === "/" || pathname.startsWith("/assets/"),
      async (route) => {
        const { pathname } = new URL(route.request().url());
        if (pathname !== "/") return route.fulfill({ path: join(bundle, pathname) });
        return route.fulfill({ response: await route.fetch(), path: join(bundle, "index.html") });
      },
    );
  }
  return context;
}

export async function closeChromium(): Promise<void> {
  await (await browser)?.close();
}
