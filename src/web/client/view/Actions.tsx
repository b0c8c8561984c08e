// The buttons under the thumb. Those that do not fit are in the menu at their end.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { actions, showAllActions } from "../play/actions";
import type { Pile } from "../protocol";
import { allOf, type PileGrip, selected, selectIn, topOf } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf, sizeOf } from "../state/places";
import { low } from "../state/screen";
import type { Action } from "../state/sheets";
import { Button, IconButton } from "./Buttons";
import { useBox, useRatchet } from "./hooks";

const ROWS = 2;
const MENU_WIDTH = 50;
const STEPPER_WIDTH = 300;

/** How many of the buttons fit, going by the length of their labels. */
function fitting(all: Action[], width: number, used: number): number {
  let [row, filled] = [1, used];
  const index = all.findIndex(({ label }) => {
    const wanted = Math.min(width, 34 + label.length * 7.6);
    if (filled + wanted > width && row < ROWS) [row, filled] = [row + 1, 0];
    filled += wanted;
    return row === ROWS && filled > width - MENU_WIDTH;
  });
  return index < 0 ? all.length : index;
}

export function Actions(): JSX.Element {
  const width = useSignal(0);
  const outer = useBox<HTMLElement>((box) => {
    width.value = box.width - 16;
  });
  const table = scene.value;
  const inner = useRatchet<HTMLDivElement>(`${table.title} ${table.status.stage}`);
  const { main, more } = actions.value;
  const [grip, ...others] = selected.value.piles;
  const pile = grip && others.length === 0 && table.free ? pileOf(table, grip.pile) : undefined;
  const stepped = pile && pile.count > 1;
  const shown = low.value ? main : main.slice(0, fitting(main, width.value, stepped ? STEPPER_WIDTH : 0));
  return (
    <section ref={outer} class="actions" aria-label="Actions">
      <div ref={inner}>
        {stepped && grip && <Stepper pile={pile} grip={grip} />}
        {shown.map((action) => (
          <Button key={action.label} action={action} />
        ))}
        {shown.length < main.length + more.length && (
          <IconButton icon="more" label="More" onClick={() => showAllActions(pile?.name ?? "More")} />
        )}
      </div>
    </section>
  );
}

/** The handle by which a finger takes the top few. */
function Stepper({ pile, grip }: { pile: Pile; grip: PileGrip }): JSX.Element {
  const count = sizeOf(grip);
  const take = (wanted: number): void => selectIn(pile.id, topOf(pile, wanted), false);
  return (
    <div class="stepper">
      <IconButton icon="minus" label="One card fewer" disabled={count <= 1} onClick={() => take(count - 1)} />
      <input
        type="range"
        aria-label="Cards from the top"
        min={1}
        max={pile.count}
        value={count}
        onInput={(event) => take(event.currentTarget.valueAsNumber)}
      />
      <IconButton
        icon="plus"
        label="One card more"
        disabled={count >= pile.count}
        onClick={() => take(count + 1)}
      />
      <Button action={{ label: "All", run: () => selectIn(pile.id, allOf(pile), false) }} />
    </div>
  );
}
