// The felt: the piles under a camera, or what to do when there are none.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ARROWS } from "../input/keys";
import { pointOf } from "../input/press";
import { feltPressed, wheeled } from "../input/steering";
import { arrangement, camera, fit, middle, onFelt, reveal, steer, steered, viewport } from "../layout/camera";
import { CELL, toPixels, toPoint } from "../layout/geometry";
import { FELT, put } from "../play/moves";
import { browse } from "../play/offers";
import { marked } from "../play/taps";
import type { Point } from "../protocol";
import { aim, carried, deselect, isEmpty, selected } from "../state/holding";
import { scene } from "../state/pending";
import { streaming } from "../state/table";
import { Button, IconButton } from "./Buttons";
import { useBox } from "./hooks";
import { Pile } from "./Pile";
import { Text } from "./Text";

const AIM_STEP = 25;

export function Felt(): JSX.Element {
  const ref = useBox<HTMLElement>(({ x, y, width, height }) => {
    viewport.value = { x, y, width, height };
  });
  const { piles, status } = scene.value;
  const takes = !isEmpty(carried.value) && marked.value.has(FELT);

  // A tap beside the cards only lets go of them: it must never lay a hand on the table by accident.
  const tapped = (event: MouseEvent): void => {
    if (event.target instanceof Element && event.target.closest("button")) return;
    const { x, y } = onFelt(pointOf(event));
    if (aim.value) put(selected.value, { felt: toPoint({ x: x - CELL.width / 2, y: y - CELL.height / 2 }) });
    else deselect();
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape and the aim do the same from the keyboard.
    <section
      ref={ref}
      class={`felt ${takes ? "takes" : ""}`}
      aria-label="Table"
      onPointerDown={feltPressed}
      onWheel={wheeled}
      onClick={tapped}
    >
      <Viewed>
        {piles.map((pile) => {
          const lie = arrangement.value.lies.get(pile.id);
          return lie && <Pile key={pile.id} pile={pile} lie={lie} />;
        })}
        {aim.value && <Aim at={aim.value} />}
      </Viewed>
      {piles.length === 0 ? <Bare /> : <Zoom />}
      {status.stage === "over" && piles.length > 0 && <p class="result">{status.headline}</p>}
    </section>
  );
}

/** Apart from `Felt`, so that panning draws no pile anew. */
function Viewed({ children }: { children: ComponentChildren }): JSX.Element {
  const { x, y, scale } = camera.value;
  const legible = Math.min(1.7, Math.max(0.9, 1 / scale)).toFixed(1);
  return (
    <div
      class={`viewed ${steered.value ? "steered" : ""}`}
      style={{ transform: `translate(${x}px, ${y}px) scale(${scale})`, "--legible": legible }}
    >
      {children}
    </div>
  );
}

function Zoom(): JSX.Element | null {
  if (!steered.value && camera.value.scale > 0.5) return null;
  return (
    <div class="zoom">
      <IconButton icon="plus" label="Zoom in" onClick={() => steer(middle(), 1.4)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => steer(middle(), 1 / 1.4)} />
      <IconButton icon="fit" label="Show the whole table" onClick={fit} />
    </div>
  );
}

function Aim({ at }: { at: Point }): JSX.Element {
  const ref = useRef<HTMLButtonElement | null>(null);
  const corner = toPixels(at);
  useEffect(() => {
    ref.current?.focus({ preventScroll: true });
    reveal({ ...corner, ...CELL });
  }, [at]);
  const shift = (event: KeyboardEvent): void => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    aim.value = { x: at.x + way.x * AIM_STEP, y: at.y + way.y * AIM_STEP };
  };
  return (
    <button
      ref={ref}
      type="button"
      class="aim"
      style={{ transform: `translate(${corner.x}px, ${corner.y}px)` }}
      onKeyDown={shift}
      onClick={() => put(selected.value, { felt: at })}
    >
      Put it here
    </button>
  );
}

function Bare(): JSX.Element {
  const { title, free, status, notes } = scene.value;
  const unused = free && status.stage === "playing";
  return (
    <div class="bare">
      <h2>{unused ? "The table is clear" : title}</h2>
      {!unused && (
        <p>
          <Text markup={status.detail} />
        </p>
      )}
      {notes.map(({ heading, text }) => (
        <p key={heading}>
          <b>{heading}</b> <Text markup={text} />
        </p>
      ))}
      {unused && !streaming.value && (
        <div>
          <Button action={{ label: "Pick a game", tone: "primary", run: () => void browse("games") }} />
          <Button action={{ label: "Pick a deck", run: () => void browse("decks") }} />
        </div>
      )}
    </div>
  );
}
