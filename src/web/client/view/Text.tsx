// Markup as elements. Nothing is ever read as HTML.

import type { ComponentChild, JSX } from "preact";
import type { Markup } from "../protocol";

/** An escaped sign, or a pair of marks around something that neither starts nor ends with a space. */
const TOKEN =
  /\\([^\p{L}\p{N}\s])|(\*\*\*|\*\*|\*|~~|`|\b__?)(?![\s*_])((?:\\.|[^\\\n])*?(?:\\.|[^\s\\]))\2(?!\*)/gu;

const WRAPPERS: Record<string, (inside: ComponentChild) => JSX.Element> = {
  "***": (inside) => (
    <b>
      <i>{inside}</i>
    </b>
  ),
  "**": (inside) => <b>{inside}</b>,
  "*": (inside) => <i>{inside}</i>,
  _: (inside) => <i>{inside}</i>,
  __: (inside) => <u>{inside}</u>,
  "~~": (inside) => <s>{inside}</s>,
  "`": (inside) => <code>{inside}</code>,
};

function parse(markup: Markup): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let end = 0;
  for (const { 0: whole, 1: escaped, 2: mark = "", 3: inside = "", index } of markup.matchAll(TOKEN)) {
    parts.push(markup.slice(end, index), escaped ?? WRAPPERS[mark]?.(parse(inside)));
    end = index + whole.length;
  }
  return [...parts, markup.slice(end)];
}

export function Text({ markup }: { markup: Markup | undefined }): JSX.Element {
  return <>{parse(markup ?? "")}</>;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
