// What opens over the table: a page to read or choose from, a form, or the hand spread out.

import { useSignal } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import { toggleHeld } from "../play/taps";
import { selected } from "../state/holding";
import { scene } from "../state/pending";
import { keyed } from "../state/places";
import { type Sheet as SheetData, sheet } from "../state/sheets";
import { faceOf } from "../state/table";
import { Art, nameOf } from "./Art";
import { Button } from "./Buttons";
import { Dialog } from "./Dialog";
import { Notice } from "./Notice";
import { Reading } from "./Reading";
import { Text } from "./Text";

type Of<Kind> = { open: Extract<SheetData, { kind: Kind }> };

/** A longer list of choices gets a field to search it by. */
const MANY = 24;

function close(): void {
  sheet.value = null;
}

export function Sheet({ open }: { open: SheetData }): JSX.Element {
  return (
    <Dialog title={open.title} kind={open.kind} close={close}>
      {open.kind === "page" && <Page open={open} />}
      {open.kind === "form" && <Form open={open} />}
      {open.kind === "question" && <Question open={open} />}
      {open.kind === "hand" && <SpreadHand />}
      <Notice />
    </Dialog>
  );
}

function Page({ open: { title, text, cards = [], actions = [] } }: Of<"page">): JSX.Element {
  const search = useSignal("");
  const wanted = search.value.trim().toLowerCase();
  const found = actions.filter(({ label, detail }) =>
    `${label} ${detail ?? ""}`.toLowerCase().includes(wanted),
  );
  return (
    <div class="scrolled" tabIndex={actions.length === 0 ? 0 : undefined}>
      {text && (
        <p class="prose">
          <Text markup={text} />
        </p>
      )}
      <div class={cards.length > 1 ? "readings" : "single"}>
        {cards.map((card, index) => (
          <Reading key={index} card={card} titled={faceOf(card)?.name === title} />
        ))}
      </div>
      {actions.length > MANY && (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
        />
      )}
      <div
        class={`choices ${actions.some(({ detail, faces, color }) => (detail && !color) || faces) ? "detailed" : ""}`}
      >
        {found.map((action, index) => (
          <Fragment key={index}>
            {action.group !== found[index - 1]?.group && <h3>{action.group ?? "Also"}</h3>}
            <Button action={action} roomy before={close} />
          </Fragment>
        ))}
      </div>
    </div>
  );
}

function Question({ open: { text, yes } }: Of<"question">): JSX.Element {
  return (
    <>
      <p>{text}</p>
      <div class="choices">
        <Button action={{ label: "No", run: close }} />
        <Button action={yes} before={close} />
      </div>
    </>
  );
}

/** A phone's number pad has no signs. */
function changeSign({ currentTarget }: MouseEvent): void {
  const field = (currentTarget as HTMLElement).parentElement?.querySelector("input");
  if (!field) return;
  const [, sign = "", digits] = /^([+-]?)(.*)$/.exec(field.value) ?? [];
  field.value = `${{ "": "-", "-": "+", "+": "" }[sign]}${digits}`;
  field.focus();
}

function Form({ open }: Of<"form">): JSX.Element {
  const sending = useSignal(false);
  // It stays open until it is accepted, so that nothing typed is lost to a refusal.
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const answers = new FormData(event.currentTarget as HTMLFormElement).getAll("answer").map(String);
    if (sending.value) return;
    sending.value = true;
    const isDone = await open.submit(answers);
    sending.value = false;
    if (isDone && sheet.value === open) close();
  };
  return (
    <form class="form scrolled" onSubmit={submit}>
      {open.questions.map(({ label, hint, value, input, required }, index) => {
        const field = {
          name: "answer",
          placeholder: hint,
          defaultValue: value,
          required,
          autocomplete: "off",
        };
        return (
          <div key={index} class="field">
            {/* biome-ignore lint/a11y/noLabelWithoutControl: Either branch is one. */}
            <label>
              {label}
              {input === "lines" ? (
                <textarea rows={Math.min(10, value.split("\n").length + 1)} {...field} />
              ) : (
                <input inputMode={input === "line" ? "text" : "numeric"} {...field} />
              )}
            </label>
            {input === "signed" && (
              <button
                type="button"
                class="button"
                aria-label={`Change the sign: ${label}`}
                onClick={changeSign}
              >
                ±
              </button>
            )}
          </div>
        );
      })}
      <button type="submit" class="button primary">
        Submit
      </button>
    </form>
  );
}

function SpreadHand(): JSX.Element {
  const cards = keyed(scene.value.hand);
  const wordy = cards.some(({ held }) => faceOf(held) && !faceOf(held)?.indexed);
  return (
    <>
      <div class={`spread-hand scrolled ${wordy ? "wordy" : ""}`}>
        {cards.map(({ key, held }) => (
          <button
            key={key}
            type="button"
            aria-pressed={selected.value.hand.includes(key)}
            onClick={() => toggleHeld(key)}
          >
            <Art card={held} />
            <span class={wordy ? "about" : "unseen"}>
              <b>{nameOf(held)}</b>
              <Text markup={faceOf(held)?.text} />
            </span>
          </button>
        ))}
      </div>
      <div class="row">
        <Button action={{ label: "Done", tone: "primary", run: close }} />
      </div>
    </>
  );
}
