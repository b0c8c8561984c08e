//! Who may undo, and what the table is told. The earlier state itself comes from the store.

use std::collections::BTreeSet;

use super::Context;
use crate::ids::{Person, UserId};
use crate::table::piles::{CardId, Place, Placed};
use crate::table::right::Right;
use crate::table::{Event, PlaceName, Refusal, Table, What};

impl Table {
    /// The events of undoing this table's last action, which `author` made. Undo cannot make people forget,
    /// so they say who has seen the cards that go back. `restored` is the table that it leads to.
    pub fn undoing(
        &self,
        author: &Person,
        undone: &[Event],
        restored: &Self,
        context: Context<'_>,
    ) -> Result<Vec<Event>, Refusal> {
        let is_host = self.is_host(context.actor.id);
        if author.id != context.actor.id && !is_host && !context.moderator {
            return Err(Refusal::NotYourAction(author.name.clone()));
        }
        let actor = context.actor;
        if self.host.is_some() && self.hides_again(restored, undone, actor.id) {
            self.allows(actor, context.moderator, Right::UndoALook)?;
        }
        let mut undid = Event::new(What::Undid { step: self.step });
        undid.facts.player = Some(author.into());
        let showed_cards = |event: &&Event| {
            let only_mentions = matches!(
                event.facts.what,
                What::Settled
                    | What::CalledForShuffle
                    | What::Chose
                    | What::TurnedSideways(_)
                    | What::Countered { .. }
            );
            event.facts.what == What::CameIntoSight || !only_mentions && event.versions().next().is_some()
        };
        // A set-up's round is dealt from a new shuffle, which goes with it.
        let was_a_new_round =
            undone.iter().any(|event| matches!(event.facts.what, What::Started(_) | What::NextRound));
        let taken_back =
            undone.iter().filter(|_| !was_a_new_round).filter(showed_cards).cloned().map(|mut event| {
                (event.facts.what, event.facts.wanted, event.facts.dice) = (What::TakenBack, None, None);
                event
            });
        Ok(std::iter::once(undid).chain(taken_back).collect())
    }

    /// Whether undoing an action would hide cards again that it showed to a user, which makes the two of them a peek.
    fn hides_again(&self, restored: &Self, undone: &[Event], user: UserId) -> bool {
        // A card that was drawn may be out of sight again already, as in a deck that takes its cards back.
        let showed_a_draw = |event: &Event| {
            let has_seen = !event.open.is_empty() || !event.secret.is_empty() && event.facts.is_privy(user);
            has_seen
                && matches!(event.facts.from, Some(PlaceName::Draw(_)))
                && event.facts.what != What::Chose
        };
        undone.iter().any(showed_a_draw) || !self.in_sight_of(user).is_subset(&restored.in_sight_of(user))
    }

    /// The cards that a user can see, and those that lie face up beneath them, which anybody may fan out.
    fn in_sight_of(&self, user: UserId) -> BTreeSet<CardId> {
        let of_pile = |(place, cards): (Place, &[Placed])| {
            let sees_all = self.sees_all(user, place);
            cards
                .iter()
                .filter(|placed| sees_all || placed.look.face_up)
                .map(Placed::card)
                .collect::<Vec<_>>()
        };
        self.piles.iter().flat_map(of_pile).collect()
    }
}
