// Choosing an amount, such as a raise: presets and a slider, in place of the bar's buttons.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { answer, choicesOf, sliderOf, take } from "../play/offers";
import type { Offer } from "../protocol";
import { scene } from "../state/pending";
import { sliding } from "../state/sheets";
import { Button, IconButton } from "./Buttons";

export function Amount({ offer }: { offer: Offer }): JSX.Element | null {
  const slider = sliderOf(offer);
  const wanted = useSignal(slider?.least ?? 0);
  if (!slider) return null;
  const { ask, least, most, step } = slider;
  const amount = Math.min(most, Math.max(least, Math.round(wanted.value) || least));
  const presets = choicesOf(offer).filter((choice) => choice.amount !== undefined);
  const close = (): void => {
    sliding.value = null;
  };
  const confirm = (): void => {
    // A preset may have a question to ask first.
    const preset = presets.find((choice) => choice.amount === amount);
    if (preset) void take(preset, { table: scene.value });
    else answer(ask, [String(amount)]);
    close();
  };
  const slide = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const value = currentTarget.valueAsNumber;
    wanted.value = value === most ? most : Math.round(value / step) * step;
  };
  return (
    <>
      <div class="presets">
        {presets.map(({ key, label, detail, role, amount: preset = least }) => (
          <button
            key={key}
            type="button"
            class={`button ${preset === amount ? "chosen" : ""}`}
            onClick={() => {
              wanted.value = preset;
            }}
          >
            {role === "risky" ? label : detail}
          </button>
        ))}
        <Button action={{ label: "Type…", run: () => void take(ask, { table: scene.value }) }} />
      </div>
      <div class="places slider">
        <IconButton icon="close" label="Back" onClick={close} />
        <input type="range" aria-label="Amount" min={least} max={most} value={amount} onInput={slide} />
        <Button
          action={{
            key: offer.key,
            label: `${offer.label} to ${amount.toLocaleString("en")}`,
            tone: "success",
            run: confirm,
          }}
        />
      </div>
    </>
  );
}
