// The viewer's own seat, and beside it what is awaited, or else what the selected card says.

import type { JSX } from "preact";
import { enlarge } from "../play/taps";
import { adding, aim, countOf, deselect, isEmpty, selected, selectionsOf } from "../state/holding";
import { lines } from "../state/log";
import { scene } from "../state/pending";
import { cardsIn, isAwaited, pileOf } from "../state/places";
import { low } from "../state/screen";
import { sheet } from "../state/sheets";
import { faceOf } from "../state/table";
import { IconButton } from "./Buttons";
import { Clock } from "./Clock";
import { Seat } from "./Seats";
import { Stepper, stepped } from "./Stepper";
import { counted, Text } from "./Text";

/** A name this long is all that its card says, and gets the whole line and the next. */
const LONG_NAME = 26;
const MANY_CARDS = 13;

export function Status(): JSX.Element {
  const { status, hand } = scene.value;
  const awaited = isAwaited(scene.value);
  return (
    <section class={`status ${awaited ? "awaited" : ""}`} aria-label="Status">
      {hand && <Seat index={hand.seat} />}
      {isEmpty(selected.value) ? <Awaited /> : <Selection />}
      {status.deadline !== undefined && status.stage === "playing" && <Clock deadline={status.deadline} />}
    </section>
  );
}

function Awaited(): JSX.Element {
  const { status, hand, notes, seats, free } = scene.value;
  // The free table's prompt is about one tap on a card, which here only selects it.
  const prompt = free && hand?.cards.some((held) => held.tap) ? "" : hand?.prompt;
  const awaited = isAwaited(scene.value);
  const headline =
    status.stage !== "playing"
      ? status.headline
      : prompt || (awaited && free ? "Your turn" : status.headline || (free ? "Free play" : ""));
  // While nothing is asked of the viewer, the latest move is what they want to know.
  const latest = status.begun ? lines.value.at(-1)?.text : undefined;
  const isOthersMove = status.stage === "playing" && !status.resting && seats.some(({ active }) => active);
  const isAsked = !free && (awaited || !isOthersMove);
  const detail = (isAsked && ((awaited && hand?.aside) || status.detail)) || latest || status.detail;
  const all = [
    status.detail,
    ...notes.map(({ heading, text }) => `**${heading.replace(/[^\p{L}\p{N}\s]/gu, "\\$&")}**\n${text}`),
  ].filter(Boolean);
  const read = (): void => {
    sheet.value = { kind: "page", title: status.headline || "At the table", text: all.join("\n\n") };
  };
  const spreadOut = (): void => {
    sheet.value = { kind: "hand", title: "Your hand" };
  };
  return (
    <>
      <button type="button" class="words" disabled={all.length === 0} onClick={read}>
        <b class={headline.length > LONG_NAME ? "long" : ""} aria-live="polite">
          {headline}
        </b>
        <span>
          <Text markup={detail} />
        </span>
      </button>
      {hand && hand.cards.length > (free ? 0 : MANY_CARDS) && (
        <IconButton icon="grid" label="Spread out your hand" onClick={spreadOut} />
      )}
    </>
  );
}

function Selection(): JSX.Element {
  const table = scene.value;
  const selections = selectionsOf(table, selected.value);
  const cards = selections.flatMap((selection) => cardsIn(table, selection));
  const count = countOf(selected.value);
  const stepping = stepped.value && !low.value && !aim.value && !adding.value;
  const face = count === 1 ? faceOf(cards[0]) : undefined;
  const fields =
    face?.fields?.map(([name, value]) => `**${name.replace(/[^\p{L}\p{N}\s]/gu, "").trim()}:** ${value}`) ??
    [];
  const says = [...fields, face?.text].filter(Boolean).join(" ");
  const long = !says && (face?.name.length ?? 0) > LONG_NAME;
  const from = selections.flatMap((selection) => pileOf(table, selection.pile)?.name ?? []).join(", ");
  return (
    <>
      {stepping && <Stepper />}
      <p class={stepping ? "unseen" : "words"} role="status">
        <b class={long ? "long" : ""}>
          {face?.name ?? (from ? `${from}: ${counted(count, "card")}` : counted(count, "card"))}
        </b>
        {!long && <span>{aim.value || adding.value || !says ? advice() : <Text markup={says} />}</span>}
      </p>
      {cards.some(faceOf) && <IconButton icon="look" label="Look closer" onClick={() => enlarge(cards)} />}
      <IconButton icon="close" label="Deselect" onClick={deselect} />
    </>
  );
}

function advice(): string {
  const { free, hand } = scene.value;
  if (aim.value) return "Tap the felt, or use the arrow keys and Enter.";
  if (adding.value) return "Tap more stacks, then drag them or use Move to.";
  if (!free) return hand?.prompt ?? "";
  return selected.value.hand.length > 0 ? "Tap a marked place, or drag." : "Drag, or use a button.";
}
