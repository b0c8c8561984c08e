// Lets a phone's Back close what is open over the table, instead of leaving it.

import { effect } from "@preact/signals";
import { wide } from "../state/screen";
import { panel, sheet } from "../state/sheets";

const OPEN = "sheet";

export function watchBack(): void {
  const isOpen = (): boolean => sheet.value !== null || (panel.value !== null && !wide.value);
  // The entry stays when a sheet is closed by a tap, since taking it back could close the next one.
  effect(() => {
    if (isOpen() && history.state !== OPEN) history.pushState(OPEN, "");
  });
  addEventListener("popstate", () => {
    if (sheet.value) sheet.value = null;
    else if (isOpen()) panel.value = null;
    else if (history.state !== OPEN && !location.hash) history.back();
  });
}
