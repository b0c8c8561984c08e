// What belongs to no seat, written on the felt: the pots, the trumps, the odds.

import type { JSX } from "preact";
import { room } from "../layout/room";
import type { Figure } from "../protocol";
import { scene } from "../state/pending";
import { Chips } from "./Chips";
import { inPixels } from "./Seats";

export function figureText(figure: Figure): string {
  if ("word" in figure) return figure.word;
  if ("percent" in figure) return `${figure.percent}%`;
  return ("chips" in figure ? figure.chips : figure.number).toLocaleString("en");
}

export function Facts(): JSX.Element {
  return (
    <p class="facts" style={inPixels(room.value.facts)}>
      {scene.value.counters.map(({ name, value }, index) => (
        <span key={index}>
          {name}
          {"chips" in value && <Chips amount={value.chips} />}
          <b class={"chips" in value ? "unseen" : ""}>{figureText(value)}</b>
        </span>
      ))}
    </p>
  );
}
