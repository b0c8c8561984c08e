// The buttons under the thumb, at the very bottom, where nothing else can move them.

import type { JSX } from "preact";
import { bar, offered, showAllActions } from "../play/actions";
import { selected } from "../state/holding";
import { scene } from "../state/pending";
import { pileOf } from "../state/places";
import { low } from "../state/screen";
import { sliding } from "../state/sheets";
import { Amount } from "./Amount";
import { Button, IconButton } from "./Buttons";
import { Stepper } from "./Stepper";

export function Actions(): JSX.Element {
  const { places, choices, more } = bar.value;
  const title = pileOf(scene.value, selected.value.piles[0]?.pile ?? Number.NaN)?.name ?? "More";
  const slid = offered.value.find(({ key }) => key === sliding.value);
  if (!slid && sliding.peek() !== null) sliding.value = null;
  return (
    <section class="actions" aria-label="Actions">
      {slid ? (
        <Amount offer={slid} />
      ) : (
        <>
          {choices.length > 0 && (
            <div class="several">
              {choices.map((action, index) => (
                <Button key={index} action={action} />
              ))}
            </div>
          )}
          {low.value && <Stepper />}
          <div class="places">
            {places.map((action, place) =>
              action ? <Button key={place} action={action} /> : <span key={place} />,
            )}
            <IconButton
              icon="more"
              label="More"
              disabled={more.length === 0}
              onClick={() => showAllActions(title)}
            />
          </div>
        </>
      )}
    </section>
  );
}
