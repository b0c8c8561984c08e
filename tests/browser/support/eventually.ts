import { deepStrictEqual } from "node:assert";
import { setTimeout } from "node:timers/promises";

/** Generous, since it is spent only on a failure. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

/** Runs a check until it stops throwing. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await setTimeout(40);
    }
  }
}

export function becomes<T>(read: () => Promise<T>, expected: T): Promise<void> {
  return eventually(async () => deepStrictEqual(await read(), expected));
}
