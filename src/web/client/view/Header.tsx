// Which table this is and who is playing, and the way to all that is not on the felt.

import type { JSX } from "preact";
import { inDiscord } from "../entry/admission";
import { fit, middle, steer, steered } from "../layout/camera";
import { muted } from "../play/alerts";
import { browse, dealtIn, take } from "../play/offers";
import { unread } from "../state/log";
import { outlet, scene } from "../state/pending";
import { wide } from "../state/screen";
import { type Action, type PanelName, panel, sheet } from "../state/sheets";
import { streaming, welcome } from "../state/table";
import { Button, IconButton } from "./Buttons";

const HELP = `**Drag** a card to a stack, a seat, your hand or the bare felt. A pile's label or count takes the whole pile.
**Tap** cards to select them, then press a button. Cards of your hand also go to a marked place that you tap. A selected pile has a slider for its top few.
**Hold** a card to read it. Pinch or use the wheel to zoom, and drag the felt to pan.

**Mouse**: right-click for a menu. Shift and a click, or a box drawn with Shift, selects several stacks. Shift turns cards over as they land.

**Keyboard**: Tab and the arrows move, Enter selects and puts down, Escape lets go.
Digits, **+**, **-** and **A** take so many of a pile. **F** turns cards over as they land.
**V** shows a card large, **M** opens the menu, **H** goes to your hand, and Shift with an arrow sorts it.`;

function toggleStream(): void {
  streaming.value = !streaming.value;
}

function toggleSound(): void {
  muted.value = !muted.value;
  showMenu();
}

function showMenu(): void {
  const help = (): void => {
    sheet.value = { kind: "page", title: "How to handle the cards", text: HELP };
  };
  const leave: Action = {
    label: "Sign out",
    detail: "Your seat and your cards stay.",
    run: () => outlet.send({ type: "leave" }),
  };
  const actions: Action[] = [
    {
      label: "Games",
      detail: "Everything that can be played here.",
      leadsOn: true,
      run: () => void browse("games"),
    },
    { label: "Deal cards", detail: `To ${dealtIn()}.`, leadsOn: true, run: () => void browse("deal") },
    { label: "Decks", detail: "Draw from any deck.", leadsOn: true, run: () => void browse("decks") },
    {
      label: muted.value ? "Sound: off" : "Sound: on",
      detail: "A chime and a buzz when it is your move.",
      run: toggleSound,
    },
    { label: "Stream view", detail: "Shows only what everyone may see.", run: toggleStream },
    { label: "Zoom in", run: () => steer(middle(), 1.4) },
    { label: "How to handle the cards", leadsOn: true, run: help },
    ...(inDiscord ? [] : [leave]),
  ];
  sheet.value = { kind: "page", title: `Playing as ${welcome.value.name}`, actions };
}

export function Header(): JSX.Element {
  const { title, offers, free, piles } = scene.value;
  const { name, channel } = welcome.value;
  const undo = offers.find((offer) => offer.role === "undo" && offer.state !== "disabled");
  const show = (wanted: PanelName) => (): void => {
    panel.value = wanted;
  };
  return (
    <header>
      <div class="titles">
        <h1>{title}</h1>
        <p>
          {streaming.value ? "Stream view" : `Playing as ${name}`}
          {channel && ` in ${channel}`}
        </p>
      </div>
      {streaming.value ? (
        <Button action={{ label: "Show my hand", run: toggleStream }} />
      ) : (
        (free || undo) && (
          <IconButton
            icon="undo"
            label="Undo"
            disabled={!undo}
            settles
            onClick={() => undo && take(undo, { table: scene.value })}
          />
        )
      )}
      {steered.value && <IconButton icon="fit" label="Show the whole table" onClick={fit} />}
      {!wide.value && !steered.value && free && piles.some((pile) => pile.deck) && (
        <IconButton icon="cards" label="Decks" onClick={show("Decks")} />
      )}
      {!wide.value && <IconButton icon="scores" label="Scores" onClick={show("Scores")} />}
      {!wide.value && <IconButton icon="log" label="Log" news={unread.value} onClick={show("Log")} />}
      {!streaming.value && <IconButton icon="menu" label="Menu" onClick={showMenu} />}
    </header>
  );
}
