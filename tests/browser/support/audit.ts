import { deepStrictEqual } from "node:assert";
import axe from "axe-core";
import type { Player } from "./player";

/** Fails on whatever axe finds serious on the screen. */
export async function audit({ page }: Player, screen: string): Promise<void> {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  });
  deepStrictEqual(found, [], `${screen}: ${found.join("\n")}`);
}
