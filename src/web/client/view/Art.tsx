// One side of a card, `--w` wide.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../protocol";
import { gallery } from "../state/gallery";
import { backOf } from "../state/places";
import { faceOf } from "../state/table";

/** A picture that cannot load uncovers what lies beneath it: the drawn face, and under that the name. */
function hide(event: Event): void {
  if (event.currentTarget instanceof HTMLElement) event.currentTarget.hidden = true;
}

export function Picture({ src }: { src: string }): JSX.Element | null {
  if (!src.startsWith("https:")) return <img key={src} src={src} alt="" draggable={false} onError={hide} />;
  const loaded = gallery.value.get(src);
  return loaded ? <Copy of={loaded} /> : null;
}

/** The longer side of a copy, in pixels. A table may show hundreds. */
const LARGEST_COPY = 640;

/** An `img` would let the browser ask the host again, as it does for a picture that is marked not to be kept. */
function Copy({ of }: { of: HTMLImageElement }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.min(1, LARGEST_COPY / Math.max(of.naturalWidth, of.naturalHeight));
  const [width, height] = [Math.ceil(of.naturalWidth * scale), Math.ceil(of.naturalHeight * scale)];
  useLayoutEffect(
    () => canvas.current?.getContext("2d")?.drawImage(of, 0, 0, width, height),
    [of, width, height],
  );
  return <canvas key={of.src} ref={canvas} width={width} height={height} />;
}

/** `covered` puts the name along the left edge, where the next card leaves it in view. */
export function Art({ card, covered }: { card: Card; covered?: boolean }): JSX.Element {
  const face = faceOf(card);
  if (!face) {
    const { back, backImage } = card;
    return (
      <span
        class={back ? "art back" : "art"}
        data-back={back}
        data-back-image={backImage}
        style={{ "--ink": back }}
      >
        {backImage && <Picture src={backImage} />}
      </span>
    );
  }
  const [word, color] = face.tab ?? [face.name, face.color];
  return (
    <span
      class="art"
      aria-hidden="true"
      data-face={card.face}
      style={{ "--ink": color, "--on-ink": inkOn(color) }}
    >
      <span class={face.indexed && face.short ? "stand-in corner" : "stand-in"}>
        {face.short ?? face.name}
      </span>
      <Picture src={face.image} />
      {face.picture?.startsWith("https:") && <Picture src={face.picture} />}
      {covered && !face.indexed && <span class="spine">{word}</span>}
    </span>
  );
}

export function inkOn(color: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map(
    (at) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

/** Cards that are held together, with how many they are. */
export function Bundle({ cards, count }: { cards: Card[]; count: number }): JSX.Element {
  const top = cards.slice(-5);

  const unseen = Array.from({ length: Math.min(count, 4) - top.length }, () => backOf(top[0]));
  const all = [...unseen, ...top];
  return (
    <span class="bundle">
      {all.map((card, index) => (
        <span key={index} style={{ "--depth": all.length - 1 - index }}>
          <Art card={card} />
        </span>
      ))}
      <b class="count">{count}</b>
    </span>
  );
}

export function nameOf(card: Card): string {
  const marks = [card.caption, card.sideways && "sideways", card.counters && `counters: ${card.counters}`];
  return [faceOf(card)?.name ?? "Face-down card", ...marks].filter(Boolean).join(", ");
}
