// What the page itself can do with a selection: move it, turn it, sort it, and look closer.

import { arrangement } from "../layout/camera";
import { vacancy } from "../layout/felt";
import type { PileId, PileSelection, Scene } from "../protocol";
import { adding, aim, type Holding, selected, turning } from "../state/holding";
import { cardsIn, keyed, MINE, placeOfSeat, sizeOf, titleOf } from "../state/places";
import { type Action, sheet } from "../state/sheets";
import { faceOf } from "../state/table";
import { nudge, put, takers } from "./moves";
import { enlarge } from "./taps";

export function moving(table: Scene, selection: PileSelection): Action[] {
  const turn: Action = {
    label: cardsIn(table, selection).at(-1)?.face ? "Land face down" : "Land face up",
    tone: turning.value ? "chosen" : undefined,
    run: () => {
      turning.value = !turning.value;
    },
  };
  const move: Action = {
    label: "Move to…",
    group: sizeOf(selection) > 1 ? "These cards" : "This card",
    leadsOn: true,
    run: () => {
      sheet.value = { kind: "page", title: "Move to", actions: destinations(table, selected.value) };
    },
  };
  return sizeOf(selection) > 0 ? [move, turn] : [move];
}

function destinations(table: Scene, holding: Holding): Action[] {
  const open = takers(table, holding);
  const places: [PileId, string][] = [
    [MINE, "Your hand"],
    ...table.piles.map((pile): [PileId, string] => [pile.id, titleOf(table, pile)]),
    ...table.seats.flatMap((seat, index): [PileId, string][] =>
      placeOfSeat(table, index) === MINE ? [] : [[seat.hand, seat.name]],
    ),
  ];
  const felt: Action = {
    label: "A spot on the felt",
    run: () => {
      aim.value = vacancy(arrangement.value);
    },
  };
  const to = ([pile, label]: [PileId, string]): Action => ({ label, run: () => put(holding, { pile }) });
  return [felt, ...places.filter(([place]) => open.has(place)).map(to)];
}

export function handling(table: Scene, selections: PileSelection[]): Action[] {
  const cards = selections.flatMap((selection) => cardsIn(table, selection));
  const keys = selected.value.hand;
  const read: Action[] = cards.some(faceOf) ? [{ label: "Look closer", run: () => enlarge(cards) }] : [];
  if (keys.length === 0) {
    const add = (): void => {
      adding.value = true;
    };
    return table.free ? [...read, { label: "Select more stacks", run: add }] : read;
  }
  const all = (): void => {
    selected.value = { hand: keyed(table.hand).map(({ key }) => key), piles: [] };
  };
  return [
    ...read,
    { label: "Shift left in your hand", run: () => nudge(keys, -1) },
    { label: "Shift right in your hand", run: () => nudge(keys, 1) },
    ...(table.free ? [{ label: "Select your whole hand", run: all }] : []),
  ];
}
