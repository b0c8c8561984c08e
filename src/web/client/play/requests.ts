// Asking the server for something.

import type { Intent, Request } from "../protocol";
import { outlet, pending } from "../state/pending";
import { notice } from "../state/sheets";
import { online } from "../state/table";

/** Resolves to whether it was done. A second press of a button that is still waiting does nothing. */
export function request(wanted: Request, shows?: Intent): Promise<boolean> {
  if (!online.value) {
    notice.value = { text: "The table is out of reach, so nothing was done. Try again when it is back." };
    return Promise.resolve(false);
  }
  const same = ({ id: _, ...other }: Request & { id: number }): boolean =>
    JSON.stringify(other) === JSON.stringify(wanted);
  if (pending.value.some(({ message }) => same(message))) return Promise.resolve(false);

  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  const message = { ...wanted, id: (high >>> 12) * 2 ** 32 + low + 1 };
  notice.value = null;
  return new Promise((settle) => {
    pending.value = [...pending.value, { message, shows, settle }];
    outlet.send(message);
  });
}
