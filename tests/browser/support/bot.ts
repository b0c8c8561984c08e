// The real program as `cutdeck try --web`. Its standard input and output are Discord.

import { ok } from "node:assert";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { eventually } from "./eventually";

const PROGRAM = resolve(process.env.CUTDECK_PROGRAM ?? "target/debug/cutdeck");

export class Bot {
  address = "";
  log = "";
  readonly folder = mkdtempSync(join(tmpdir(), "cutdeck-browser-"));
  private screen = "";
  private marks = 0;
  private process: ChildProcessWithoutNullStreams | undefined;

  constructor(private readonly settings: Record<string, string> = {}) {}

  /** A second start has the address and the database of the first. */
  async start(): Promise<void> {
    const address = this.address ? [new URL(this.address).host] : [];
    const env = { CUTDECK_DATABASE: join(this.folder, "cutdeck.db"), TMPDIR: this.folder, ...this.settings };
    this.screen = "";
    this.process = spawn(PROGRAM, ["try", "--web", ...address], { cwd: this.folder, env });
    this.process.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.screen += text;
    });
    this.process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.log += text;
    });
    this.address = await eventually(() => {
      const [found] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(this.screen) ?? [];
      ok(found, `no address was printed:\n${this.screen}${this.log}`);
      return `${found}/`;
    });
  }

  /** Types lines in Discord as this person, and gives what they then see. */
  async type(name: string, ...lines: string[]): Promise<string> {
    // The terminal answers an unknown directive, which shows that it is through with all before it.
    const mark = `:mark-${++this.marks}`;
    const start = this.screen.length;
    this.process?.stdin.write(`${[`:as ${name}`, ...lines, mark].join("\n")}\n`);
    return eventually(() => {
      const end = this.screen.indexOf(`There is no ${mark}.`, start);
      ok(end >= 0, `the terminal did not get through ${lines}:\n${this.screen.slice(start)}${this.log}`);
      return this.screen.slice(start, end);
    });
  }

  async link(name: string): Promise<string> {
    const answer = await this.type(name, "/table web");
    const [link] = /http:\/\/\S+#[\w-]+/.exec(answer) ?? [];
    ok(link, `no link in:\n${answer}`);
    return link;
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
