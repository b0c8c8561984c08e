// The felt: the seats round its edge, their own piles, and the shared piles under a camera.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ARROWS } from "../input/keys";
import { pointOf } from "../input/press";
import { feltPressed, wheeled } from "../input/steering";
import { arrangement, camera, onFelt, reveal, steered } from "../layout/camera";
import { CELL, toPixels, toPoint } from "../layout/geometry";
import { room, stage } from "../layout/room";
import { FELT, put } from "../play/moves";
import { marked } from "../play/taps";
import type { Point } from "../protocol";
import { aim, carried, deselect, isEmpty, selected } from "../state/holding";
import { scene } from "../state/pending";
import { isBare } from "../state/places";
import { Chips } from "./Chips";
import { Facts } from "./Facts";
import { useBox } from "./hooks";
import { Bare, Lobby } from "./Lobby";
import { Moments } from "./Moments";
import { Pile } from "./Pile";
import { inPixels, Seats } from "./Seats";

const AIM_STEP = 25;

export function Felt(): JSX.Element {
  const ref = useBox<HTMLElement>(({ x, y, width, height }) => {
    stage.value = { x, y, width, height };
  });
  const { piles, status, seats, hand } = scene.value;

  const bet = seats[hand?.seat ?? -1]?.bet;
  const takes = !isEmpty(carried.value) && marked.value.has(FELT);

  // A tap beside the cards only lets go of them: it must never lay a hand on the table by accident.
  const tapped = (event: MouseEvent): void => {
    if (event.target instanceof Element && event.target.closest("button")) return;
    const { x, y } = onFelt(pointOf(event));
    if (aim.value) put(selected.value, { felt: toPoint({ x: x - CELL.width / 2, y: y - CELL.height / 2 }) });
    else deselect();
  };
  if (isBare(scene.value)) {
    return (
      <section ref={ref} class="felt waiting" aria-label="Table">
        {status.stage === "lobby" ? <Lobby /> : <Bare />}
      </section>
    );
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape and the aim do the same from the keyboard.
    <section ref={ref} class={`felt ${takes ? "takes" : ""}`} aria-label="Table" onClick={tapped}>
      <div class="middle" style={inPixels(room.value.middle)} onPointerDown={feltPressed} onWheel={wheeled}>
        <Viewed>
          {piles.map((pile) => {
            const lie = arrangement.value.lies.get(pile.id);
            return lie && <Pile key={pile.id} pile={pile} lie={lie} />;
          })}
          {aim.value && <Aim at={aim.value} />}
        </Viewed>
      </div>
      <Facts />
      <div class="owned">
        {room.value.owned.map(({ pile, lie }) => (
          <Pile key={pile.id} pile={pile} lie={lie} />
        ))}
      </div>
      <Seats />
      {bet ? <Chips amount={bet} /> : null}
      <Moments />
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
