// The scores as they stand, the sheet of rounds, and a match's result.

import type { JSX } from "preact";
import { offered } from "../play/actions";
import { toAction } from "../play/offers";
import { scene } from "../state/pending";
import { people, streaming } from "../state/table";
import { Button } from "./Buttons";
import { figureText } from "./Facts";
import { counted } from "./Text";

function signed(points: number | null | undefined): string {
  return points === null || points === undefined
    ? ""
    : `${points > 0 ? "+" : ""}${points.toLocaleString("en")}`;
}

/** A line for each player or team, and a column for each of the `latest` rounds. */
export function SheetTable({ latest }: { latest: number }): JSX.Element | null {
  const { columns, earlier, rounds, totals } = scene.value.sheet;
  const shown = rounds.slice(-latest);
  const first = earlier + rounds.length - shown.length + 1;
  if (shown.length === 0) return null;
  return (
    <div class="score-sheet" tabIndex={latest > 1 ? 0 : undefined}>
      <table>
        <thead>
          <tr>
            <th>Round</th>
            {shown.map((_, at) => (
              <th key={at}>{first + at}</th>
            ))}
            <th>Total</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((name, column) => (
            <tr key={column}>
              <th>{name}</th>
              {shown.map((round, at) => (
                <td key={at}>{signed(round[column])}</td>
              ))}
              <td class="total">{totals[column]?.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Result(): JSX.Element | null {
  const { result, status } = scene.value;
  if (status.stage !== "over" || result.length === 0) return null;
  return (
    <ol class="result" aria-label="Result" tabIndex={0}>
      {result.map(({ place, name, won, score }, index) => (
        <li key={index} class={won ? "won" : ""}>
          <span>{won ? "🏆" : place}</span>
          <b>{name}</b>
          {score !== null && <span>{score.toLocaleString("en")}</span>}
        </li>
      ))}
    </ol>
  );
}

export function Scores(): JSX.Element {
  const { seats, counters, free } = scene.value;
  const edits =
    streaming.value || !free
      ? []
      : offered.value.filter((offer) => offer.role === "score" && !("read" in offer));
  const watching = people.value.filter((person) => person.seat === undefined).map((person) => person.name);
  return (
    <div class="scores" tabIndex={0}>
      {seats.length + counters.length === 0 && <p class="quiet">Nobody has a seat yet.</p>}
      <dl>
        {seats.map((seat, index) => (
          <div key={index} class={seat.active ? "active" : ""}>
            <dt>
              {seat.name}
              <small>
                {[
                  counted(seat.cards, "card"),
                  ...(seat.badges ?? []),
                  ...(people.value.some((person) => person.seat === index) ? ["here"] : []),
                ].join(" · ")}
              </small>
            </dt>
            <dd>{seat.score?.value.toLocaleString("en") ?? "–"}</dd>
          </div>
        ))}
        {counters.map(({ name, value }, index) => (
          <div key={`counter ${index}`}>
            <dt>{name}</dt>
            <dd>{figureText(value)}</dd>
          </div>
        ))}
      </dl>
      <SheetTable latest={Number.POSITIVE_INFINITY} />
      <div class="row">
        {edits.map((offer) => (
          <Button key={offer.key} action={toAction(offer)} />
        ))}
      </div>
      {watching.length > 0 && <p class="quiet">Watching: {watching.join(", ")}</p>}
    </div>
  );
}
