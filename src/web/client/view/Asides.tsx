// What there is to read beside the cards: the latest move, shared counters, and the scene's notes.

import type { JSX } from "preact";
import { lines } from "../state/log";
import { scene } from "../state/pending";
import { wide } from "../state/screen";
import { panel, sheet } from "../state/sheets";
import { useRatchet } from "./hooks";
import { Text } from "./Text";

/** A longer note shows its last lines, which are its newest, and opens for the rest. */
const MOST_LINES = 3;

export function Asides(): JSX.Element {
  const { title, counters, notes, piles, status, hand } = scene.value;
  const ref = useRatchet<HTMLElement>(`${title} ${status.stage}`);
  // With no piles the felt shows the notes, and a pile may show what its note says.
  const unseen = notes.filter(({ repeats }) => piles.length > 0 && !piles.some(({ id }) => id === repeats));
  const last = lines.value.at(-1);
  const showLog = (): void => {
    panel.value = "Log";
  };
  const showScores = (): void => {
    panel.value = "Scores";
  };
  return (
    <section ref={ref} class="asides" aria-label="Notes">
      {last && (
        <button type="button" class="latest" aria-live="polite" onClick={showLog}>
          <span key={last.id}>
            <Text markup={last.text} />
          </span>
        </button>
      )}
      {counters.map(({ name, value }) => (
        <button key={name} type="button" class="counter" onClick={showScores}>
          {name} <b>{value.toLocaleString("en")}</b>
        </button>
      ))}
      {unseen
        .toSorted((one, other) => Number(other.board) - Number(one.board))
        .map(({ heading, text, board }) => {
          const latest = board && hand && !wide.value ? "" : text.split("\n").slice(-MOST_LINES).join(" · ");
          const read = (): void => {
            sheet.value = { kind: "page", title: heading, text };
          };
          return (
            <button key={heading} type="button" class="note" onClick={read}>
              <span>
                <b class="heading">{heading}</b> <Text markup={latest} />
              </span>
            </button>
          );
        })}
    </section>
  );
}
