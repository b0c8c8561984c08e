//! Applies an action. Each file beside this one holds the rules of one family of actions.

mod deal;
mod decks;
mod draw;
mod hands;
mod moves;
mod passing;
mod rounds;
mod scores;
mod seats;
mod shuffle;
mod spread;
mod stacks;
mod turn;
mod undo;

use rand::Rng;
pub(super) use rounds::waiting_seat;
use turn::Turn;

use super::{Action, Event, Refusal, Table};
use crate::deck::Library;
use crate::ids::Person;

/// All that an action depends on besides the table.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub actor: &'a Person,
    pub moderator: bool,
    pub library: &'a Library,
    /// The action's number. It is higher than that of any action before it, undone ones included.
    pub step: u64,
}

pub struct Applied {
    pub table: Table,
    pub events: Vec<Event>,
    /// What undo should go back to, if not the table as it was: that table with the decks that the action
    /// brought to it, so that an undone card lies on top of its pile like any other.
    pub before: Option<Table>,
}

impl Table {
    /// The table after an action. It is all or nothing: this table is never changed.
    pub fn apply(
        &self,
        action: &Action,
        context: Context<'_>,
        rng: &mut dyn Rng,
    ) -> Result<Applied, Refusal> {
        let mut turn = Turn::new(self, context, rng);
        let outcome = match action {
            Action::Draw(draw) => turn.draw(draw),
            Action::Shuffle { deck, what, seen } => turn.shuffle(deck, *what, *seen),
            Action::ShufflePlayed { deck, seen } => turn.shuffle_played(*deck, *seen),
            Action::Return { card, depth } => turn.return_card(card, *depth),
            Action::Note { text, about, private } => turn.note(text, *about, *private),
            Action::Deal(deal) => turn.deal(deal),
            Action::DealAgain(step) => turn.deal_again(*step),
            Action::Refill => turn.refill_hands(),
            Action::FromHand { cards, act } => turn.act_from_hand(cards, act),
            Action::Take(player) => turn.take(player),
            Action::TakeDiscard(reach) => turn.take_discard(*reach),
            Action::Move(order) => turn.move_cards(order),
            Action::Peek { from, count } => turn.peek(from, *count),
            Action::Stack { stack, change } => turn.change_stack(stack, change),
            Action::TakeTrick(reach) => turn.take_trick(*reach),
            Action::CallOffPass => turn.call_off_pass(),
            Action::TurnOver { stack, anonymously } => turn.turn_over(*stack, *anonymously),
            Action::PickWinner { stack, entry } => turn.pick_winner(*stack, *entry),
            Action::Join => turn.join(),
            Action::Leave(player) => turn.leave(player.as_ref()),
            Action::Fold(seen) => turn.fold(*seen),
            Action::SetHost(host) => turn.set_host(host.as_ref()),
            Action::Reset { seen } => turn.reset(*seen),
            Action::AddPoints { to, points } => turn.add_points(to, *points),
            Action::SetPoints { of, points } => turn.set_points(of, *points),
            Action::MovePoints { from, to, points } => turn.move_points(from, to, *points),
            Action::Spread { deck, layout, face, private } => turn.spread(deck, layout, *face, *private),
            Action::TurnInSpread { spread, position } => turn.turn_in_spread(*spread, *position),
        };
        turn.finish(outcome)
    }
}
