//! Who may undo, and what the table is told. The earlier state itself comes from the store.

use super::Context;
use crate::ids::Person;
use crate::table::{Event, Refusal, Table, What};

impl Table {
    /// The events of undoing this table's last action, which `author` made. Undo cannot make people forget,
    /// so they say who has seen the cards that go back.
    pub fn undoing(
        &self,
        author: &Person,
        undone: &[Event],
        context: Context<'_>,
    ) -> Result<Vec<Event>, Refusal> {
        let is_host = self.is_host(context.actor.id);
        if author.id != context.actor.id && !is_host && !context.moderator {
            return Err(Refusal::NotYourAction(author.name.clone()));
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
            !only_mentions && event.versions().next().is_some()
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
}
