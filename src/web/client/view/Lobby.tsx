// What the felt shows before there are cards on it: a lobby, or the ways to begin.

import type { JSX } from "preact";
import { offered } from "../play/actions";
import { browse, dealtIn, toAction } from "../play/offers";
import { scene } from "../state/pending";
import { streaming } from "../state/table";
import { Button } from "./Buttons";
import { Avatar } from "./Seats";
import { Text } from "./Text";

export function Lobby(): JSX.Element {
  const { status, seats, notes } = scene.value;
  const settings = offered.value.filter(({ role }) => role === "setting");
  return (
    <div class="lobby" tabIndex={0}>
      <h2>{status.headline}</h2>
      <ul aria-label="Players">
        {seats.map((seat, index) => (
          <li key={index} data-seat={seat.name}>
            <Avatar seat={seat} />
            <b>{seat.name}</b>
            {seat.badges && <small>{seat.badges.join(" · ")}</small>}
          </li>
        ))}
      </ul>
      <p>
        <Text markup={status.detail} />
      </p>
      <div class="settings">
        {settings.map((offer) => (
          <Button key={offer.key} action={toAction(offer)} roomy />
        ))}
      </div>
      {notes
        .filter(({ repeats }) => !repeats)
        .map(({ heading, text }) => (
          <p key={heading} class="quiet">
            <b>{heading}</b> <Text markup={text} />
          </p>
        ))}
    </div>
  );
}

export function Bare(): JSX.Element {
  const { free, status } = scene.value;
  return (
    <div class="bare">
      <h2>{free ? "What shall we play?" : status.headline}</h2>
      {!free && (
        <p>
          <Text markup={status.detail} />
        </p>
      )}
      {free && !streaming.value && (
        <div class="choices detailed">
          <Button
            roomy
            action={{
              label: "Pick a game",
              detail: "It deals, keeps the rules and scores.",
              tone: "primary",
              run: () => void browse("games"),
            }}
          />
          <Button
            roomy
            action={{
              label: "Deal cards",
              detail: `To ${dealtIn()}. The rules are yours.`,
              run: () => void browse("deal"),
            }}
          />
          <Button
            roomy
            action={{
              label: "Pick a deck",
              detail: "To draw from, or to put on the table.",
              run: () => void browse("decks"),
            }}
          />
        </div>
      )}
    </div>
  );
}
