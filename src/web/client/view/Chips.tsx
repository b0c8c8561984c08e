import type { JSX } from "preact";

/** A stack grows by a chip, and changes its colour, at each of these amounts. */
const STEPS = [1, 25, 100, 500];

export function Chips({ amount }: { amount: number }): JSX.Element {
  const steps = STEPS.filter((least) => amount >= least);
  return (
    <span class="chips" aria-hidden="true">
      <span class="stack">
        {steps.map((least) => (
          <i key={least} class={`chip-${least}`} />
        ))}
      </span>
      <b>{amount.toLocaleString("en")}</b>
    </span>
  );
}
