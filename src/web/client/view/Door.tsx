// All that comes before the table, or instead of it.

import type { JSX } from "preact";
import { byName, type Door as DoorState } from "../entry/admission";
import { unreachable } from "../entry/socket";
import { Art } from "./Art";
import { Button } from "./Buttons";

const BLOCKED = `This page has loaded, but cannot keep a connection to the table open. It goes on trying.
Another network may help. If it is the same for everyone, whoever hosts the bot must let WebSockets through to it.
You can play with the buttons in Discord meanwhile.`;

export function Door({ door }: { door: DoorState }): JSX.Element {
  return (
    <main class="door">
      <div class="emblem">
        {["#2f5fb3", "#b8862b", "#b3323c"].map((back) => (
          <Art key={back} card={{ back }} />
        ))}
      </div>
      <h1>Cutdeck</h1>
      {door.state === "naming" && <Naming problem={door.problem} />}
      {door.state === "shut" && <p role="alert">{door.reason}</p>}
      {door.state === "shut" && door.retry && (
        <Button action={{ label: "Try again", tone: "primary", run: door.retry }} />
      )}
      {(door.state === "waiting" || door.state === "open") && (
        <p role="status">{unreachable.value ? BLOCKED : "Finding your table…"}</p>
      )}
    </main>
  );
}

function Naming({ problem }: { problem: string | undefined }): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    void byName(String(new FormData(event.currentTarget as HTMLFormElement).get("name")));
  };
  return (
    <form class="form" onSubmit={submit}>
      <label>
        Your name
        <input name="name" required maxLength={32} autocomplete="off" />
      </label>
      {problem && <p role="alert">{problem}</p>}
      <button type="submit" class="button primary">
        Sit down
      </button>
      <p class="quiet">For a second player, open this address in a private window.</p>
    </form>
  );
}
