// The handle by which a finger takes the top few of the selected pile.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { allOf, selected, selectIn, topOf } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf, sizeOf } from "../state/places";
import { Button, IconButton } from "./Buttons";

/** The one pile that is selected, if there is a number to choose. */
export const stepped = computed(() => {
  const [selection, ...others] = selected.value.piles;
  const pile =
    selection && others.length === 0 && scene.value.free ? pileOf(scene.value, selection.pile) : undefined;
  return selection && pile && pile.count > 1 && !pile.closed && "top" in selection.cards
    ? { pile, count: sizeOf(selection) }
    : undefined;
});

export function Stepper(): JSX.Element | null {
  if (!stepped.value) return null;
  const { pile, count } = stepped.value;
  const take = (wanted: number): void => selectIn(pile.id, topOf(pile, wanted), false);
  return (
    <div class="stepper">
      <IconButton icon="minus" label="One card fewer" disabled={count <= 1} onClick={() => take(count - 1)} />
      <input
        type="range"
        aria-label={`Cards from the top of ${pile.name}`}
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
