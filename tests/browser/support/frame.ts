// Stands in for Discord's client around an Activity: it answers the real SDK's messages, on the page's own origin.

import { ok } from "node:assert";
import type { Player } from "./player";

export interface Launch {
  /** What consent gives. Without one, consent is refused, and with `broken` Discord fails for another reason. */
  code?: string;
  instance: string;
  /** What the frame's address claims, which the server must not believe. */
  claimed?: Record<string, string>;
}

const PARENT = `<!doctype html><meta name="viewport" content="width=device-width"><title>Discord</title>
<body style="margin:0"><iframe style="border:0;width:100vw;height:100vh;display:block"></iframe>`;

function answerTheSdk({ source, code }: { source: string; code: string | undefined }): void {
  const frame = document.querySelector("iframe");
  if (!frame) return;
  frame.dataset.code = code ?? "";
  const send = (payload: object): void => frame.contentWindow?.postMessage([1, payload], location.origin);
  addEventListener("message", ({ data: [opcode, { cmd, args, nonce, evt }] }) => {
    const config = { api_endpoint: "//127.0.0.1", environment: "test" };
    const user = { id: "1", username: "", discriminator: "0", public_flags: 0 };
    const application = { id: "1", name: "", description: "" };
    if (opcode === 0) send({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
    else if (cmd === "SUBSCRIBE") send({ cmd, evt: null, nonce, data: { evt } });
    else if (cmd === "AUTHORIZE" && (frame.dataset.authenticated || frame.dataset.code === "broken"))
      send({ cmd, evt: "ERROR", nonce, data: { code: 4002, message: "Already authenticated" } });
    else if (cmd === "AUTHORIZE" && frame.dataset.code)
      send({ cmd, evt: null, nonce, data: { code: frame.dataset.code } });
    else if (cmd === "AUTHENTICATE") {
      frame.dataset.authenticated = args.access_token;
      send({
        cmd,
        evt: null,
        nonce,
        data: { ...args, user, application, scopes: ["identify"], expires: "" },
      });
    } else send({ cmd, evt: "ERROR", nonce, data: { code: 5000, message: "Refused" } });
  });
  frame.src = source;
}

export async function launch(
  player: Player,
  address: string,
  { code, instance, claimed }: Launch,
): Promise<void> {
  const { page } = player;
  await page.context().grantPermissions(["local-network-access"]);
  await page.route(`${address}discord`, (route) => route.fulfill({ contentType: "text/html", body: PARENT }));
  await page.goto(`${address}discord`);
  const query = new URLSearchParams({ frame_id: "1", instance_id: instance, platform: "mobile", ...claimed });
  await page.evaluate(answerTheSdk, { source: `${address}?${query}`, code });
  const frame = await (await page.locator("iframe").elementHandle())?.contentFrame();
  ok(frame);
  player.view = frame;
}

export async function consent({ page }: Player, code: string): Promise<void> {
  await page.locator("iframe").evaluate((frame, given) => frame.setAttribute("data-code", given), code);
}

/** 0 is focused, 1 picture-in-picture, 2 a tile of the grid. */
export async function layOut({ page }: Player, layout_mode: number): Promise<void> {
  const event = { cmd: "DISPATCH", evt: "ACTIVITY_LAYOUT_MODE_UPDATE", nonce: null, data: { layout_mode } };
  await page.evaluate((payload) => frames[0]?.postMessage([1, payload], location.origin), event);
}
