//! Applies an action. Each file beside this one holds the rules of one family of actions.

mod adjust;
mod deal;
mod decks;
mod draw;
mod grab;
mod hands;
mod moves;
mod passing;
mod reaching;
mod rounds;
mod scores;
mod seats;
mod setup;
mod shuffle;
mod sieve;
mod spread;
mod stacks;
mod transaction;
mod turns;
mod undo;
mod zones;

use rand::Rng;
use transaction::Transaction;

use super::{Action, Event, Refusal, SeenPile, Table, What, limits};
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

/// The event of a line of chat. It changes nothing at the table, so that it never stands between a move and its undoing.
pub fn chat(text: &str) -> Result<Event, Refusal> {
    let text = text.trim();
    if !(1..=limits::NOTE).contains(&text.chars().count()) {
        return Err(Refusal::Note);
    }
    Ok(Event::new(What::Noted { text: text.to_owned(), about: None, is_chat: true }))
}

impl Table {
    /// The table after an action. It is all or nothing: this table is never changed.
    pub fn apply(
        &self,
        action: &Action,
        context: Context<'_>,
        rng: &mut dyn Rng,
    ) -> Result<Applied, Refusal> {
        if let Action::IfUnchanged(SeenPile(key, seen), action) = action {
            let step = self.piles.changed(self.place_by_key(*key)?);
            return if step == *seen {
                self.apply(action, context, rng)
            } else {
                Err(Refusal::Changed { step })
            };
        }
        let mut work = Transaction::new(self, context, rng);
        let outcome = match action {
            Action::IfUnchanged(..) => Err(Refusal::Gone),
            Action::Draw(draw) => work.draw(draw),
            Action::Shuffle { deck, what, seen } => work.shuffle(deck, *what, *seen),
            Action::ShufflePlayed { deck, seen } => work.shuffle_played(*deck, *seen),
            Action::Return { card, depth } => work.return_card(card, *depth),
            Action::Note { text, about, private } => work.note(text, *about, *private),
            Action::Bring(deck) => work.bring_guest(deck),
            Action::Deal(deal) => work.deal(deal),
            Action::DealAgain(step) => work.deal_again(*step),
            Action::DealIn(step) => work.deal_latecomer(*step),
            Action::Refill => work.refill_hands(),
            Action::FromHand { cards, act } => work.act_from_hand(cards, act),
            Action::Take(player) => work.take(player),
            Action::TakeDiscard(source_as_seen) => work.take_discard(*source_as_seen),
            Action::Move(order) => work.move_cards(order),
            Action::Peek { from, count } => work.peek(from, *count),
            Action::Stack { stack, change } => work.change_stack(stack, change),
            Action::Drop(order) => match self.as_press(context.actor.id, order) {
                Some((press, cards)) => work.press(press, cards.as_ref()),
                None => work.move_cards(order),
            },
            Action::Place(piles) => work.place_piles(piles),
            Action::NewZone { name, seen_by } => work.new_zone(name, *seen_by),
            Action::SetHands(seen_by) => work.set_hands(*seen_by),
            Action::Adjust { cards, change } => work.adjust(cards, *change),
            Action::Show { cards, to } => work.show_to(cards, to),
            Action::OpenLobby(typed) => work.open_lobby(typed),
            Action::Lobby { opened, act } => work.in_lobby(*opened, act),
            Action::Press { press, cards } => work.press(*press, cards.as_ref()),
            Action::Turn(change) => work.change_turn(change),
            Action::Roll(dice) => work.roll_dice(dice),
            Action::TakeTrick(source_as_seen) => work.take_trick(*source_as_seen),
            Action::CallOffPass => work.call_off_pass(),
            Action::TurnOver { stack, anonymously } => work.turn_over(*stack, *anonymously),
            Action::PickWinner { stack, entry } => work.pick_winner(*stack, *entry),
            Action::Join => work.join(),
            Action::Leave(player) => work.leave(player.as_ref()),
            Action::Fold(seen) => work.fold(*seen),
            Action::SetHost(host) => work.set_host(host.as_ref()),
            Action::Reset { seen } => work.reset(*seen),
            Action::AddPoints { to, points } => work.add_points(to, *points),
            Action::SetPoints { of, points } => work.set_points(of, *points),
            Action::MovePoints { from, to, points } => work.move_points(from, to, *points),
            Action::Finish { lowest_wins, seen } => work.end_match(*lowest_wins, *seen),
            Action::PutAway { deck, seen } => work.put_away(deck, *seen),
            Action::ScoreRound { round, points } => work.score_round(*round, points),
            Action::Spread { deck, sieve, layout, face, private } => {
                work.spread(deck, sieve, layout, *face, *private)
            }
            Action::TurnInSpread { spread, position } => work.turn_in_spread(*spread, *position),
        };
        work.finish(outcome)
    }
}
