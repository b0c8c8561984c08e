// What the others are dragging. A card shows its face only if it shows that face on this page already.

import type { JSX } from "preact";

import { camera, onScreen } from "../layout/camera";
import { CARD, CELL, toPixels } from "../layout/geometry";
import { placeElement } from "../motion/measure";
import type { Drag, Point } from "../protocol";
import { scene } from "../state/pending";
import { MINE, pileOf, publicId, usualBack } from "../state/places";
import { othersDrags } from "../state/table";
import { Bundle } from "./Art";

export function OthersDrags(): JSX.Element {
  return (
    <div class="others" aria-hidden="true">
      {othersDrags.value.map(({ who, name, drag }) => (
        <OthersDrag key={who} name={name} drag={drag} />
      ))}
    </div>
  );
}

function middleOf({ at, over, from }: Drag): Point | undefined {
  if (at) {
    const { x, y } = toPixels(at);
    return onScreen({ x: x + CELL.width / 2, y: y + CELL.height / 2 });
  }
  const place = over ?? from;
  const element = placeElement(place === publicId(scene.value, MINE) ? MINE : place);
  const box = element?.querySelector(".anchor")?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2 + 12, y: box.y + box.height / 2 + 24 };
}

function OthersDrag({ name, drag }: { name: string; drag: Drag }): JSX.Element | null {
  const middle = middleOf(drag);
  if (!middle) return null;

  const pile = pileOf(scene.value, drag.from);
  const known = pile && (!pile.fanned || drag.count === pile.count) ? pile.cards : undefined;

  const width = Math.max(44, CARD.width * camera.value.scale * 0.8);
  return (
    <div
      class="flyer dragged"
      style={{
        "--w": `${width}px`,
        transform: `translate(${middle.x - width / 2}px, ${middle.y - width * 0.7}px)`,
      }}
    >
      <Bundle cards={known ?? [usualBack(scene.value)]} count={drag.count} />
      <b class="dragger">{name}</b>
    </div>
  );
}
