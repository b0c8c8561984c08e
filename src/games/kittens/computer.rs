//! The computer player. It is given one seat's view and nothing else, so it cannot cheat.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{CardRef, Effect, HandView, Kind, Move, Phase, Play, Window};

/// The chance of a kitten at which a card is worth spending, with a defuse in hand and without.
const LOOK_AT: (f64, f64) = (0.2, 0.1);
const DODGE_AT: (f64, f64) = (0.5, 0.25);

/// One of the view's legal moves, if it has any.
pub(super) fn choose(view: &HandView, rng: &mut impl Rng) -> Option<Move> {
    let wanted = match &view.round.phase {
        Phase::Playing => dodge(view, rng).or_else(|| steal(view, rng)).or(Some(Move::Draw)),
        Phase::Window(window) => Some(if objects(view, window) { Move::Nope } else { Move::Pass }),
        Phase::Favor { .. } => {
            view.cards.iter().copied().min_by_key(|card| worth(view, *card)).map(Move::Give)
        }
        Phase::Defusing { .. } => Some(hide(view, rng)),
        Phase::Rearranging => arrange(view),
        Phase::Finished { .. } => None,
    };
    wanted.filter(|wanted| view.moves.contains(wanted)).or(view.moves.last().copied())
}

fn is_kitten(view: &HandView, depth: usize) -> Option<bool> {
    view.memory.at(depth).map(|card| view.kinds.of(card) == Kind::Kitten)
}

/// The chance that the card at this depth is a kitten, given what the player remembers.
fn risk(view: &HandView, depth: usize) -> f64 {
    if let Some(kitten) = is_kitten(view, depth) {
        return f64::from(kitten);
    }
    let (kittens, cards) = view.unplaced();
    kittens as f64 / cards.max(1) as f64
}

fn worried(view: &HandView, (with_defuse, without): (f64, f64)) -> bool {
    let safe = view.cards.iter().any(|card| view.kinds.of(*card) == Kind::Defuse);
    risk(view, 0) >= if safe { with_defuse } else { without }
}

fn pick(view: &HandView, rng: &mut impl Rng, fits: impl Fn(Play) -> bool) -> Option<Move> {
    let fitting: Vec<_> =
        view.moves.iter().filter(|legal| matches!(legal, Move::Play(play) if fits(*play))).collect();
    fitting.choose(rng).map(|chosen| **chosen)
}

fn has_effect(view: &HandView, play: Play, effect: Effect) -> bool {
    matches!(play, Play::Card { card, .. } if view.kinds.of(card).does(effect))
}

/// Looks ahead or avoids the draw, when the top card is a worry.
fn dodge(view: &HandView, rng: &mut impl Rng) -> Option<Move> {
    let (top, bottom) = (risk(view, 0), risk(view, view.round.pile.saturating_sub(1)));
    let look = is_kitten(view, 0).is_none() && worried(view, LOOK_AT);
    let flee = worried(view, DODGE_AT);
    let safe_card_in_reach = (1..view.round.pile.min(3)).any(|depth| is_kitten(view, depth) != Some(true));
    let options = [
        (Effect::Peek, look && top < 1.0),
        (Effect::Rearrange, (look || flee) && safe_card_in_reach),
        (Effect::Attack, flee),
        (Effect::EndTurn, flee),
        (Effect::DrawBottom, flee && bottom < top),
        (Effect::Shuffle, flee && top > view.round.kittens as f64 / view.round.pile as f64),
    ];
    let mut useful = options.into_iter().filter(|(_, useful)| *useful);
    useful.find_map(|(effect, _)| pick(view, rng, |play| has_effect(view, play, effect)))
}

fn steal(view: &HandView, rng: &mut impl Rng) -> Option<Move> {
    let doomed = risk(view, 0) >= 1.0;
    let spare = |card| view.kinds.of(card) == Kind::Cat || (doomed && view.kinds.of(card) != Kind::Defuse);
    let for_defuse = |play| matches!(play, Play::Triple { family, named, .. } if spare(family.0) && view.kinds.of(named.0) == Kind::Defuse);
    pick(view, rng, for_defuse)
        .or_else(|| pick(view, rng, |play| matches!(play, Play::Pair { family, .. } if spare(family.0))))
        .or_else(|| pick(view, rng, |play| has_effect(view, play, Effect::Favor)))
}

/// Whether the play, as it stands, is worth a nope.
fn objects(view: &HandView, window: &Window) -> bool {
    if view.round.turn.seat == view.seat {
        return !window.goes_ahead();
    }
    let play = window.play;
    let hits_me = play.target().unwrap_or(view.round.next) == view.seat;
    let dodges = has_effect(view, play, Effect::Attack) || has_effect(view, play, Effect::EndTurn);
    let robs = matches!(play, Play::Pair { .. } | Play::Triple { .. });
    window.goes_ahead() && hits_me && (robs || (dodges && worried(view, LOOK_AT)))
}

fn worth(view: &HandView, card: CardRef) -> u8 {
    match view.kinds.of(card) {
        Kind::Defuse => 5,
        Kind::Nope => 3,
        Kind::Cat => 0,
        kind if kind.does(Effect::Attack) => 4,
        kind if kind.does(Effect::EndTurn) || kind.does(Effect::Rearrange) => 2,
        _ => 1,
    }
}

/// Mostly right where the next player draws, but not always, or people would learn to expect it.
fn hide(view: &HandView, rng: &mut impl Rng) -> Move {
    let own_draws = view.round.turn.owed.saturating_sub(1);
    if own_draws == 0 && rng.random_ratio(1, 3) { Move::HideAtRandom } else { Move::Hide(own_draws) }
}

/// Safe cards for its own draws, then a kitten for whoever follows.
fn arrange(view: &HandView) -> Option<Move> {
    let own_draws = usize::from(view.round.turn.owed);
    let score = |order: [u8; 3]| {
        let kittens = order.map(|depth| is_kitten(view, usize::from(depth)) == Some(true));
        let first = kittens.iter().position(|kitten| *kitten).unwrap_or(kittens.len());
        (first.min(own_draws), first == own_draws)
    };
    view.moves.iter().copied().max_by_key(|legal| match legal {
        Move::Arrange(order) => Some(score(*order)),
        _ => None,
    })
}
