// What a move will most likely do, so that it shows before the server has answered.

import type { Card, Gesture, Pile, PileId, PileSelection, Scene } from "../protocol";
import { backOf, cardsIn, firstShown, isSelected, MINE, markOf, pileOf, sizeOf, usualBack } from "./places";

/** Stands for the stack that a drop on the felt is about to start. */
export const NEW_STACK: PileId = -2;

type Move = Extract<Gesture, { move: unknown }>["move"];

export function landing(to: Move["to"]): PileId {
  if (to === "hand") return MINE;
  return "pile" in to ? to.pile : NEW_STACK;
}

export function foresee(scene: Scene, gesture: Gesture): Scene {
  if ("move" in gesture) return moved(scene, gesture.move);
  if ("place" in gesture) {
    const placed = (pile: Pile): Pile => {
      const at = gesture.place.piles.find((other) => other.pile === pile.id)?.at;
      return at ? { ...pile, at } : pile;
    };
    return { ...scene, piles: scene.piles.map(placed) };
  }
  const { hand } = scene;
  if (!hand || hand.mark !== gesture.order.mark) return scene;
  const cards = gesture.order.cards.flatMap((at) => hand.cards.filter((held) => held.position === at));
  return { ...scene, hand: { ...hand, cards } };
}

function moved(scene: Scene, { from, to, face }: Move): Scene {
  // Another mark means that this move has been made already, or that it will be refused.
  if (!from.every((selection) => selection.mark === markOf(scene, selection.pile))) return scene;

  const count = from.reduce((sum, selection) => sum + sizeOf(selection), 0);
  const target = landing(to);
  const hidden = face === "Down" || pileOf(scene, target)?.kind === "draw";
  const cards = from
    .flatMap((selection) => cardsIn(scene, selection))
    .map(
      (card): Card =>
        hidden || !card.face
          ? { ...backOf(card), back: card.back ?? usualBack(scene).back }
          : { face: card.face, ...(scene.hand && { by: scene.hand.seat }) },
    );

  const piles = scene.piles.map((pile) => {
    const selection = from.find((other) => other.pile === pile.id);
    if (selection) return without(pile, selection);
    if (pile.id !== target) return pile;
    const all = [...(pile.cards ?? []), ...cards];
    return { ...pile, count: pile.count + count, cards: pile.fanned ? all : all.slice(-1) };
  });
  if (to !== "hand" && "felt" in to) {
    const fanned = cards.length === count && cards.every((card) => card.face);
    const shown = fanned ? cards : cards.slice(-1);
    piles.push({ id: NEW_STACK, name: "", kind: "stack", count, fanned, at: to.felt, cards: shown, mark: 0 });
  }

  const leaving = from
    .filter((selection) => selection.pile === MINE)
    .flatMap((selection) => cardsIn(scene, selection));
  const coming = target === MINE ? cards.map((card) => ({ ...card, position: -1 })) : [];
  const hand = scene.hand && {
    ...scene.hand,
    cards: [...scene.hand.cards.filter((held) => !leaving.includes(held)), ...coming],
  };
  const seats = scene.seats.map((seat) =>
    seat.hand === target ? { ...seat, cards: seat.cards + count } : seat,
  );
  return { ...scene, piles, hand, seats };
}

function without(pile: Pile, selection: PileSelection): Pile {
  const count = pile.count - sizeOf(selection);
  const left = pile.cards?.filter((_, index) => !isSelected(selection, pile, firstShown(pile) + index)) ?? [];
  const beneath = backOf(pile.cards?.at(-1));
  return { ...pile, count, cards: left.length === 0 && count > 0 ? [beneath] : left };
}
