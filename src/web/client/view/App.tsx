import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { door } from "../entry/admission";
import { unreachable } from "../entry/socket";
import { keepFocus } from "../input/keys";
import { pending, scene } from "../state/pending";
import { isBare } from "../state/places";
import { wide } from "../state/screen";
import { panel, sheet } from "../state/sheets";
import { arrived, online, streaming, tiled } from "../state/table";
import { Actions } from "./Actions";
import { Clock } from "./Clock";
import { Dialog } from "./Dialog";
import { Door } from "./Door";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { Header } from "./Header";
import { Notice } from "./Notice";
import { OthersDrags } from "./OthersDrags";
import { Panel } from "./Panel";
import { Result } from "./Scores";
import { Sheet } from "./Sheet";
import { Status } from "./Status";

const CATCHING_UP = "Catching up as soon as it is back…";
/** A tunnel that has started again has another address. */
const MAY_HAVE_MOVED = "If it lasts, press Open table in Discord for a new link.";

effect(() => {
  void scene.value;
  keepFocus();
});

export function App(): JSX.Element {
  if (door.value.state !== "open" || !arrived.value) return <Door door={door.value} />;
  return tiled.value ? <Tile /> : <Table />;
}

function Table(): JSX.Element {
  const { hand, free, status } = scene.value;
  const isBegun = !isBare(scene.value);
  const holds = hand && (hand.cards.length > 0 || status.stage === "playing");
  return (
    <div class="table">
      <Header />
      <main aria-busy={pending.value.length > 0 || !online.value}>
        <Felt />
        {isBegun && <Status />}
        <Result />
        {!streaming.value && isBegun && (holds || free) && <Hand />}
        {!streaming.value && <Actions />}
      </main>
      <Overlays />
      <OthersDrags />
      <div id="air" aria-hidden="true" />
    </div>
  );
}

function Overlays(): JSX.Element {
  const covering = !wide.value && panel.value !== null;
  const closePanel = (): void => {
    panel.value = null;
  };
  return (
    <>
      {wide.value && (
        <aside>
          <Panel />
        </aside>
      )}
      {covering && (
        <Dialog title={scene.value.title} kind="panel" close={closePanel}>
          <Panel />
          {!sheet.value && <Notice />}
        </Dialog>
      )}
      {sheet.value && <Sheet key={sheet.value} open={sheet.value} />}
      {!covering && !sheet.value && <Notice />}
      <p class="offline" role="status">
        {!online.value && `Connection lost. ${unreachable.value ? MAY_HAVE_MOVED : CATCHING_UP}`}
      </p>
    </>
  );
}

/** Others on the call can see a tile, so it shows no hand. */
function Tile(): JSX.Element {
  const { title, status } = scene.value;
  return (
    <main class="door tile">
      <p>{title}</p>
      <h1>{status.headline}</h1>
      {status.deadline !== undefined && <Clock deadline={status.deadline} />}
    </main>
  );
}
