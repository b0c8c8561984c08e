// The line above the buttons: what is awaited, or else what the selected card says.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { enlarge } from "../play/taps";

import { adding, aim, countOf, deselect, isEmpty, selected, selectionsOf } from "../state/holding";
import { scene } from "../state/pending";
import { cardsIn, isAwaited, pileOf } from "../state/places";
import { low } from "../state/screen";
import { sheet } from "../state/sheets";
import { faceOf, welcome } from "../state/table";
import { IconButton } from "./Buttons";
import { Stepper, stepped } from "./Stepper";
import { counted, Text } from "./Text";

const URGENT_SECONDS = 10;
/** A name this long is all that its card says, and gets the whole line and the next. */
const LONG_NAME = 26;

export function Status(): JSX.Element {
  const { status } = scene.value;
  const awaited = isAwaited(scene.value);
  return (
    <section class={`status ${awaited ? "awaited" : ""}`} aria-label="Status">
      {status.deadline !== undefined && status.stage === "playing" && <Clock deadline={status.deadline} />}
      {isEmpty(selected.value) ? <Awaited /> : <Selection />}
    </section>
  );
}

function Awaited(): JSX.Element {
  const { status, hand, piles, free } = scene.value;
  // The free table's prompt is about one tap on a card, which here only selects it.
  const prompt = free && hand?.cards.some((held) => held.tap) ? "" : hand?.prompt;
  const headline = prompt || (isAwaited(scene.value) ? "Your turn" : status.headline || "Free play");
  const detail = status.detail || (free ? "Drag cards anywhere, or tap one to see what it can do." : "");
  const read = (): void => {
    sheet.value = { kind: "page", title: status.headline, text: status.detail };
  };
  const spreadOut = (): void => {
    sheet.value = { kind: "hand", title: "Your hand" };
  };
  return (
    <>
      <button type="button" class="words" disabled={!status.detail} onClick={read}>
        <b aria-live="polite">{headline}</b>
        <span>{piles.length > 0 && <Text markup={detail} />}</span>
      </button>
      {hand && hand.cards.length > 0 && (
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
  return free ? "Tap a marked place, or drag." : (hand?.prompt ?? "");
}

export function Clock({ deadline }: { deadline: number }): JSX.Element {
  const now = useSignal(Date.now());
  useEffect(() => {
    const ticking = setInterval(() => {
      now.value = Date.now();
    }, 250);
    return () => clearInterval(ticking);
  }, []);
  const left = Math.max(0, Math.ceil((deadline - now.value - welcome.value.ahead) / 1000));
  const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <b class={`clock ${left <= URGENT_SECONDS ? "urgent" : ""}`} role="timer" title="Time left">
      {left < 3600 ? minutes : `${Math.round(left / 3600)} h`}
    </b>
  );
}
