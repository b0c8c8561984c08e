// The buttons under the thumb. Those that do not fit are in the menu at their end.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { actions, showAllActions } from "../play/actions";
import { isEmpty, selected } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf } from "../state/places";
import { low } from "../state/screen";
import type { Action } from "../state/sheets";
import { Button, IconButton } from "./Buttons";
import { useBox } from "./hooks";
import { Stepper } from "./Stepper";

const MENU_WIDTH = 48;
const IN_A_COLUMN = 4;

/** How many of the buttons fit into so many rows, going by the length of their labels. */
function fitting(all: Action[], width: number, rows: number): number {
  let [row, filled] = [1, 0];
  const index = all.findIndex(({ label }) => {
    const wanted = Math.min(width - MENU_WIDTH, 24 + label.length * 6.8);
    if (filled + wanted > width && row < rows) [row, filled] = [row + 1, 0];
    filled += wanted;
    return row === rows && filled > width - MENU_WIDTH;
  });
  return index < 0 ? all.length : index;
}

export function Actions(): JSX.Element {
  const width = useSignal(Number.POSITIVE_INFINITY);
  const ref = useBox<HTMLElement>((box) => {
    width.value = box.width - 16;
  });
  const { main, spare, more } = actions.value;
  const all = [...main, ...spare];
  // A selection gets the rows that there were before it, so that the table holds still under the second tap.
  const rows = useRef(1);
  if (isEmpty(selected.value)) rows.current = fitting(main, width.value, 1) < main.length ? 2 : 1;
  const shown = all.slice(
    0,
    low.value ? Math.max(main.length, IN_A_COLUMN) : fitting(all, width.value, rows.current),
  );
  const title = pileOf(scene.value, selected.value.piles[0]?.pile ?? Number.NaN)?.name ?? "More";
  const perRow = fitting(shown, width.value + MENU_WIDTH, 1);
  const buttons = (some: Action[]): JSX.Element[] =>
    some.map((action) => <Button key={action.key ?? action.label} action={action} />);
  const first = rows.current > 1 && !low.value ? Math.min(perRow, Math.max(1, shown.length - 1)) : 0;
  return (
    <section ref={ref} class="actions" aria-label="Actions">
      {rows.current > 1 && !low.value && <div>{buttons(shown.slice(0, first))}</div>}
      <div>
        {low.value && <Stepper />}
        {buttons(shown.slice(first))}
        {shown.length < all.length + more.length && (
          <IconButton icon="more" label="More" onClick={() => showAllActions(title)} />
        )}
      </div>
    </section>
  );
}
