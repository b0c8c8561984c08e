// What a move will most likely do, so that it shows before the server has answered.

import type { Card, Grip, Intent, Pile, PileId, Scene } from "../protocol";
import { backOf, cardsIn, firstShown, isGripped, MINE, pileOf, sameMark, sizeOf, usualBack } from "./places";

/** Stands for the stack that a drop on the felt is about to start. */
export const NEW_STACK: PileId = -2;

type Move = Extract<Intent, { move: unknown }>["move"];

export function landing(to: Move["to"]): PileId {
  if (to === "hand") return MINE;
  return "pile" in to ? to.pile : NEW_STACK;
}

export function foresee(scene: Scene, intent: Intent): Scene {
  if ("move" in intent) return moved(scene, intent.move);
  if ("place" in intent) {
    const placed = (pile: Pile): Pile => {
      const at = intent.place.piles.find((other) => other.pile === pile.id)?.at;
      return at ? { ...pile, at } : pile;
    };
    return { ...scene, piles: scene.piles.map(placed) };
  }
  const { hand } = scene;
  if (!hand || !sameMark(hand.mark, intent.order.mark)) return scene;
  const cards = intent.order.cards.flatMap((at) => hand.cards.filter((held) => held.position === at));
  return { ...scene, hand: { ...hand, cards } };
}

function moved(scene: Scene, { from, to, face }: Move): Scene {
  const markOf = (grip: Grip): unknown => (grip.pile === MINE ? scene.hand : pileOf(scene, grip.pile))?.mark;
  // Another mark means that this move has been made already, or that it will be refused.
  if (!from.every((grip) => sameMark(grip.mark, markOf(grip)))) return scene;

  const count = from.reduce((sum, grip) => sum + sizeOf(grip), 0);
  const target = landing(to);
  const hidden = face === "down" || pileOf(scene, target)?.role === "draw";
  const cards = from
    .flatMap((grip) => cardsIn(scene, grip))
    .map(
      (card): Card =>
        hidden || !card.face
          ? { ...backOf(card), back: card.back ?? usualBack(scene).back }
          : { face: card.face },
    );

  const piles = scene.piles.map((pile) => {
    const grip = from.find((other) => other.pile === pile.id);
    if (grip) return without(pile, grip);
    if (pile.id !== target) return pile;
    const all = [...(pile.cards ?? []), ...cards];
    return { ...pile, count: pile.count + count, cards: pile.fanned ? all : all.slice(-1) };
  });
  if (to !== "hand" && "felt" in to) {
    const fanned = cards.length === count && cards.every((card) => card.face);
    const shown = fanned ? cards : cards.slice(-1);
    piles.push({ id: NEW_STACK, name: "", role: "stack", count, fanned, at: to.felt, cards: shown, mark: 0 });
  }

  const leaving = from.filter((grip) => grip.pile === MINE).flatMap((grip) => cardsIn(scene, grip));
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

function without(pile: Pile, grip: Grip): Pile {
  const count = pile.count - sizeOf(grip);
  const left = pile.cards?.filter((_, index) => !isGripped(grip, pile, firstShown(pile) + index)) ?? [];
  const beneath = backOf(pile.cards?.at(-1));
  return { ...pile, count, cards: left.length === 0 && count > 0 ? [beneath] : left };
}
