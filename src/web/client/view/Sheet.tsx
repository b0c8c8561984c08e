// What opens over the table: a page to read or choose from, a form, or the hand spread out.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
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
const MANY = 12;

function close(): void {
  sheet.value = null;
}

export function Sheet({ open }: { open: SheetData }): JSX.Element {
  return (
    <Dialog title={open.title} kind={open.kind} close={close}>
      {open.kind === "page" && <Page open={open} />}
      {open.kind === "form" && <Form open={open} />}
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
      <div class={`choices ${actions.some(({ detail }) => detail) ? "detailed" : ""}`}>
        {found.map((action, index) => (
          <Button key={index} action={action} roomy before={close} />
        ))}
      </div>
    </div>
  );
}

function Form({ open }: Of<"form">): JSX.Element {
  // It stays open until it is accepted, so that nothing typed is lost to a refusal.
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const answers = new FormData(event.currentTarget as HTMLFormElement).getAll("answer").map(String);
    if ((await open.submit(answers)) && sheet.value === open) close();
  };
  return (
    <form class="form scrolled" onSubmit={submit}>
      {open.questions.map(({ label, hint, value, multiline, required }) => {
        const field = {
          name: "answer",
          placeholder: hint,
          defaultValue: value,
          required,
          autocomplete: "off",
        };
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: Either branch is one.
          <label key={label}>
            {label}
            {multiline ? <textarea rows={4} {...field} /> : <input {...field} />}
          </label>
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
