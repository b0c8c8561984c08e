// The log with its chat line, the scoreboard, and the decks as tabs.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { browse, toAction } from "../play/offers";
import { request } from "../play/requests";
import { earlier, lines, unread } from "../state/log";
import { outlet, scene } from "../state/pending";
import { deckTab, type PanelName, panel } from "../state/sheets";
import { faceOf, streaming } from "../state/table";
import { Button } from "./Buttons";
import { Icon } from "./Icon";
import { Reading } from "./Reading";
import { Scores } from "./Scores";
import { Tabs } from "./Tabs";
import { Text } from "./Text";

const LONGEST_NOTE = 2000;
/** Pixels from either end of the log that count as being there. */
const NEAR = 40;

export function Panel(): JSX.Element {
  const names: PanelName[] = scene.value.free ? ["Log", "Scores", "Decks"] : ["Log", "Scores"];
  const current = names.find((name) => name === panel.value) ?? "Log";
  const choose = (name: PanelName): void => {
    panel.value = name;
  };
  const Content = { Log, Scores, Decks }[current];
  return (
    <Tabs label="About the table" names={names} current={current} choose={choose}>
      <Content />
    </Tabs>
  );
}

function askForEarlier(): void {
  if (earlier.value) outlet.send({ type: "earlier", cursor: earlier.value });
  earlier.value = null;
}

function Log(): JSX.Element {
  const log = lines.value;
  const list = useRef<HTMLDivElement | null>(null);
  /** How far the reader is from the end, which lines that are added at the top must not change. */
  const place = useRef({ fromTheEnd: 0, first: log[0]?.id });
  useLayoutEffect(() => {
    const { fromTheEnd, first } = place.current;
    const { scrollHeight = 0, clientHeight = 0 } = list.current ?? {};
    if (fromTheEnd < NEAR) list.current?.scrollTo(0, scrollHeight);
    else if (first !== log[0]?.id) list.current?.scrollTo(0, scrollHeight - clientHeight - fromTheEnd);
    place.current.first = log[0]?.id;
    unread.value = false;
  }, [log]);
  // A sheet has no height until it has opened.
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), []);
  const scrolled = (): void => {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = list.current ?? {};
    place.current.fromTheEnd = scrollHeight - scrollTop - clientHeight;
    if (scrollTop < NEAR && scrollHeight > clientHeight) askForEarlier();
  };
  return (
    <>
      <div
        ref={list}
        class="log"
        role="log"
        aria-live="off"
        aria-label="Moves"
        tabIndex={0}
        onScroll={scrolled}
      >
        {log.length === 0 && <p class="quiet">Nothing has happened yet.</p>}
        {earlier.value && <Button action={{ label: "Show earlier", run: askForEarlier }} />}
        {log.map(({ id, text, chat, undone }) => (
          <p key={id} class={chat ? "said" : ""}>
            {undone ? (
              <>
                <s>
                  <Text markup={text} />
                </s>{" "}
                (undone)
              </>
            ) : (
              <Text markup={text} />
            )}
          </p>
        ))}
      </div>
      {!streaming.value && <Chat />}
    </>
  );
}

function Chat(): JSX.Element {
  const draft = useSignal("");
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const text = draft.value;
    if (text.trim() && (await request({ type: "chat", text })) && draft.value === text) draft.value = "";
  };
  return (
    <form class="chat" onSubmit={submit}>
      <input
        aria-label="Chat"
        placeholder="Say something"
        maxLength={LONGEST_NOTE}
        enterkeyhint="send"
        value={draft.value}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
      />
      <button type="submit" class="icon-button" aria-label="Send">
        <Icon name="send" />
      </button>
    </form>
  );
}

function Decks(): JSX.Element {
  const piles = scene.value.piles.filter(({ seat }) => seat === undefined || seat === scene.value.hand?.seat);
  const names = [...new Set(piles.flatMap((pile) => pile.deck ?? []))];
  const current = names.find((name) => name === deckTab.value) ?? names[0];
  const another = !streaming.value && (
    <Button action={{ label: current ? "Another deck" : "Pick a deck", run: () => void browse("decks") }} />
  );
  if (!current) return <div class="row">{another}</div>;

  const [draw, discards] = ["draw", "discards"].map((role) =>
    piles.find((it) => it.deck === current && it.kind === role),
  );
  const last = discards?.cards?.at(-1);
  const choose = (name: string): void => {
    deckTab.value = name;
  };
  return (
    <Tabs label="Decks" names={names} current={current} choose={choose}>
      <div class="deck" tabIndex={0}>
        {last && faceOf(last) ? (
          <Reading card={last} />
        ) : (
          <p class="quiet">No card of this deck is on show.</p>
        )}
      </div>
      <p class="quiet">
        {draw?.count ?? 0} to draw · {discards?.count ?? 0} discarded
      </p>
      <div class="row">
        {(streaming.value ? [] : (draw?.offers ?? [])).slice(0, 2).map((offer) => (
          <Button key={offer.key} action={toAction(offer)} />
        ))}
        {another}
      </div>
    </Tabs>
  );
}
