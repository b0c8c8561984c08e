// Asking the server for something.
//
// The server refuses a move whose cards bear another mark than the player saw. On a slow line, a player's second move
// would always be refused for their own first. So it is shown at once, but sent only when the first has been answered, with
// the mark that the first left, and only if the same cards are still there.

import type { Gesture, PileSelection, Request } from "../protocol";
import { personal } from "../state/moments";
import { messageOf, outlet, type Pending, type Plan, pending, scene } from "../state/pending";
import { cardsIn, MINE, markOf } from "../state/places";
import { notice } from "../state/sheets";
import { confirmed, online } from "../state/table";

const CHANGED = "The cards changed before your next move could be made, so it was not. Have another look.";

/** For a request that is about no cards in particular. */
export function request(wanted: Request, shows?: Gesture): Promise<boolean> {
  return carryOut({ selections: [], request: () => wanted, shows: shows && (() => shows) });
}

/** Resolves to whether it was done. Unless it `repeats`, asking again while it is unanswered does nothing. */
export function carryOut(plan: Plan, repeats = false): Promise<boolean> {
  if (!online.value) {
    notice.value = { text: "The table is out of reach, so nothing was done. Try again when it is back." };
    return Promise.resolve(false);
  }
  const text = ({ request, selections }: Plan): string => JSON.stringify(request(selections));
  // A move that is shown at once has taken its cards away, so the same words again are about the next ones.
  if (!repeats && !plan.shows && pending.value.some((other) => text(other) === text(plan)))
    return Promise.resolve(false);
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  const id = (high >>> 12) * 2 ** 32 + low + 1;
  const faces = plan.selections
    .flatMap((selection) => cardsIn(scene.value, selection))
    .map(({ face }) => face);
  notice.value = personal.value = null;
  return new Promise((settle) => {
    pending.value = [...pending.value, { ...plan, id, faces, sent: false, settle }];
    sendWhatIsDue();
  });
}

/** `mark` is what the request left on the piles that it changed. */
export function settle(answered: Pending | undefined, done: boolean, mark?: number): void {
  const others = pending.value.filter((other) => other !== answered);
  // Whatever waited for a refused move was made on a table that never came to be.
  const dropped = others.filter((other) => answered && !done && !other.sent && other.selections.length > 0);
  const kept = others.filter((other) => !dropped.includes(other));
  pending.value = kept.map((other) =>
    answered && !other.sent
      ? { ...other, selections: other.selections.map((selection) => after(answered, mark, selection)) }
      : other,
  );
  answered?.settle(done);
  for (const other of dropped) other.settle(false);
  sendWhatIsDue();
}

/** A pile's positions were counted with the earlier move shown already. A hand's cards keep theirs until it is answered. */
function after(earlier: Pending, mark: number | undefined, selection: PileSelection): PileSelection {
  if (mark === undefined || markOf(confirmed.value, selection.pile) !== mark) return selection;
  if (selection.pile !== MINE || !("at" in selection.cards)) return { ...selection, mark };
  const gone = earlier.selections.flatMap(({ pile, cards }) =>
    pile === MINE && "at" in cards ? cards.at : [],
  );
  return {
    ...selection,
    mark,
    cards: { at: selection.cards.at.map((at) => at - gone.filter((it) => it < at).length) },
  };
}

function sendWhatIsDue(): void {
  const place = pending.value.findIndex(({ sent }) => !sent);
  const next = pending.value[place];
  if (!next || (place > 0 && next.selections.length > 0)) return;
  if (isAboutOtherCards(next)) {
    notice.value = { text: CHANGED };
    settle(next, false);
    return;
  }
  pending.value = pending.value.with(place, { ...next, sent: true });
  outlet.send(messageOf(next));
  sendWhatIsDue();
}

/** With an old mark the server would refuse it anyway, and could say who was quicker. */
function isAboutOtherCards({ selections, faces }: Pending): boolean {
  const table = confirmed.value;
  const now = selections.flatMap((selection) => cardsIn(table, selection));
  const isCurrent = selections.every((selection) => selection.mark === markOf(table, selection.pile));
  return isCurrent && faces.some((face, index) => face !== undefined && face !== now[index]?.face);
}
