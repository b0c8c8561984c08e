// Firefox and WebKit as Debian ships them, which Playwright cannot drive. Both take WebDriver's commands: WebKit over HTTP, and
// Firefox over Marionette's socket.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { eventually } from "./eventually";

export interface Driver {
  open(url: string): Promise<unknown>;
  /** Runs a function's body in the page. */
  run<T>(script: string): Promise<T>;
  /** Performs WebDriver's actions with the mouse. */
  mouse(actions: object[]): Promise<unknown>;
}

/** A browser that keeps its files in `home`, until `stop` is signalled. */
export type Start = (home: string, stop: AbortSignal) => Promise<Driver>;

function start(command: string, args: string[], home: string, stop: AbortSignal): void {
  const env = { ...process.env, HOME: home, TMPDIR: home };
  const { pid } = spawn(command, args, { env, detached: true, stdio: "ignore" });
  // The whole group, since each starts processes of its own.
  stop.addEventListener("abort", () => pid && process.kill(-pid));
}

function withTheMouse(actions: object[]): object {
  return { actions: [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }] };
}

export const firefox: Start = async (home, stop) => {
  const profile = join(home, "firefox");
  mkdirSync(profile);
  const settings = 'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n';
  writeFileSync(join(profile, "user.js"), settings);
  start("firefox-esr", ["--headless", "--marionette", "--profile", profile], home, stop);
  const port = await eventually(() =>
    JSON.parse(readFileSync(join(profile, "MarionetteActivePort"), "utf8")),
  );
  const socket = connect(port, "127.0.0.1").setEncoding("latin1");
  stop.addEventListener("abort", () => socket.destroy());

  // A message is its length, a colon, and JSON.
  let unread = "";
  const receive = async (): Promise<string> => {
    for (;;) {
      const [head = "", length] = /^(\d+):/.exec(unread) ?? [];
      const end = head.length + Number(length);
      if (end <= unread.length) {
        const message = unread.slice(head.length, end);
        unread = unread.slice(end);
        return Buffer.from(message, "latin1").toString();
      }
      unread += (await once(socket, "data"))[0];
    }
  };
  const ask = async (command: string, parameters: object) => {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = JSON.parse(await receive());
    if (error) throw new Error(error.message);
    return result.value;
  };
  await receive();
  await ask("NewSession", {});
  return {
    open: (url) => ask("Navigate", { url }),
    run: (script) => ask("ExecuteScript", { script, args: [] }),
    mouse: (actions) => ask("PerformActions", withTheMouse(actions)),
  };
};

export const webkit: Start = async (home, stop) => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  start("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], home, stop);
  const ask = async (path: string, body: object) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/session${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await eventually(() => ask("", { capabilities: {} }));
  return {
    open: (url) => ask(`/${sessionId}/url`, { url }),
    run: (script) => ask(`/${sessionId}/execute/sync`, { script, args: [] }),
    mouse: (actions) => ask(`/${sessionId}/actions`, withTheMouse(actions)),
  };
};
