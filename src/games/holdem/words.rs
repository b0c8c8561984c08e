//! Hold'em's rules and events in words.

use super::round::FLOP;
use super::strength::Strength;
use super::table::{Event, Outcome, Share};
use crate::games::context::SceneContext;
use crate::games::playing_card::spell;
use crate::scene::Markup;

pub fn rules() -> Markup {
    "No-limit Texas hold'em, for play chips. In a **knock-out** the blinds rise, and the last with chips takes the match. At an \
     **open table** people sit down, stand up and buy in again as they like, and when it is closed a ledger says who is up.\n\n\
     **A hand.** The two players after the button post the blinds, and everyone gets two cards. There is a round of \
     betting then, and again after the flop (three shared cards), the turn and the river (one each). With two \
     players, the button posts the small blind.\n\
     **Betting.** Fold, check or call, or raise by at least the big blind and the last raise. You can always go all \
     in, and then play for as much of each other stake as you matched; the rest makes side pots. An all-in of less \
     than a full raise does not reopen the betting.\n\
     **Showdown.** The best five of your two cards and the shared five take the pot, and equal hands split it. A \
     folded hand is never shown, and a beaten one need not be.\n\
     **From best to worst:** straight flush, four of a kind, full house, flush, straight, three of a kind, two \
     pair, a pair, high card.\n\
     **Time.** When your time is up, you check or fold. After three times in a row you sit out until you come back: in a \
     knock-out you still post your blinds, and at an open table you are not dealt in."
        .to_owned()
}

/// Who took what comes first, since that is what a narrow screen has room for.
pub fn outcome(outcome: &Outcome, context: &SceneContext) -> Markup {
    let shares = outcome.shares.iter().map(|share| took(context.subject(share.seat), *share));
    let shown = outcome.shown.iter().map(|(seat, hole)| {
        let strength = Strength::of(hole.iter().chain(&outcome.board));
        format!("{} showed {}: {}.", context.subject(*seat), spell(hole), strength.name())
    });
    shares.chain(shown).collect::<Vec<_>>().join("\n")
}

/// For when its board has been cleared away.
pub fn recalled(past: &Outcome, context: &SceneContext) -> Markup {
    format!("Board: {}\n{}", spell(&past.board), outcome(past, context))
}

fn took(name: Markup, share: Share) -> Markup {
    let pot = match (share.is_split, share.is_side_pot) {
        (false, false) => "the pot",
        (false, true) => "a side pot",
        (true, false) => "a share of the pot",
        (true, true) => "a share of a side pot",
    };
    match share.with {
        Some(strength) => format!("{name} took {pot} ({}) with {}.", share.chips, strength.name()),
        None => format!("{name} took {pot} ({}).", share.chips),
    }
}

pub fn line(context: &SceneContext, event: Event) -> Markup {
    match event {
        Event::Dealt { hand, small_blind } => {
            format!("Hand {hand} was dealt, with blinds of {small_blind}/{}.", 2 * small_blind)
        }
        Event::Folded(seat) => format!("{} folded.", context.name(seat)),
        Event::Checked(seat) => format!("{} checked.", context.name(seat)),
        Event::Called { seat, chips, all_in: true } => {
            format!("{} called {chips}, and is all in.", context.name(seat))
        }
        Event::Called { seat, chips, .. } => format!("{} called {chips}.", context.name(seat)),
        Event::Raised { seat, to, all_in: true, .. } => {
            format!("{} went all in, to {to}.", context.name(seat))
        }
        Event::Raised { seat, to, opens: true, .. } => format!("{} bet {to}.", context.name(seat)),
        Event::Raised { seat, to, .. } => format!("{} raised to {to}.", context.name(seat)),
        Event::Turned(FLOP) => "The flop was dealt.".into(),
        Event::Turned(4) => "The turn was dealt.".into(),
        Event::Turned(_) => "The river was dealt.".into(),
        Event::Took(share) => took(context.name(share.seat), share),
        Event::Busted(seat) => format!("{} has no chips left.", context.name(seat)),
        Event::Showed(seat, hole) => format!("{} showed {}.", context.name(seat), spell(&hole)),
        Event::Rebought(seat) => format!("{} bought in again.", context.name(seat)),
        Event::Posted(seat, chips) => {
            format!("{} posted {chips}, for the big blind that they missed.", context.name(seat))
        }
        Event::Closing => "The table closes after this hand.".into(),
        Event::TimedOut(seat) => context.timed_out(seat),
        Event::Departed(seat, why) => {
            format!("{} Their chips are out of the match.", context.departed(seat, why))
        }
    }
}
