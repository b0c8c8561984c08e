//! Changing one deck by hand: its cards, its settings, its name, and deleting it.

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::parts::fill;
use super::{CardPage, Changed, Collection, DeckPart, Kept, Refusal, Stamp, sentences};
use crate::deck::names::fold;
use crate::deck::{AfterDraw, Card, DeckId, Draft};

/// A card of a draft, as it was when somebody looked at it: its place and its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardRef(pub u16, pub Stamp);

impl CardRef {
    pub fn new(index: u16, card: &Card) -> Self {
        Self(index, Stamp::of_card(card))
    }

    /// Where the card is now. Removing an earlier one moves it up.
    pub fn locate(self, draft: &Draft) -> Result<(u16, &Card), Refusal> {
        let candidates = (0..=self.0).zip(&draft.cards);
        candidates.rev().find(|(_, card)| Stamp::of_card(card) == self.1).ok_or_else(|| {
            Refusal::new("That card has been changed or removed since. Open it again with /library edit.")
        })
    }
}

/// A deck's settings that are either on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Refill,
    Reversals,
    PerPlayer,
}

impl Switch {
    pub const ALL: [Self; 3] = [Self::Refill, Self::Reversals, Self::PerPlayer];

    /// As in a deck file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Refill => "refill",
            Self::Reversals => "reversals",
            Self::PerPlayer => "per_player",
        }
    }

    pub fn is_on(self, draft: &Draft) -> bool {
        match self {
            Self::Refill => draft.refill,
            Self::Reversals => draft.reversals,
            Self::PerPlayer => draft.per_player,
        }
    }
}

/// Lists of text are a form's answers, in order.
#[derive(Clone, Debug)]
pub enum Edit {
    AddCard(CardPage, Vec<String>),
    Card(CardRef, CardPage, Vec<String>),
    /// With the deck's stamp, so that a double tap cannot take the card's twin as well.
    RemoveCard(u16, Stamp),
    Details(Vec<String>),
    /// Those that are on.
    Switches(Vec<Switch>),
    AfterDraw(AfterDraw),
    Rename(String),
    Delete(Stamp),
}

impl Collection {
    pub fn edit(&self, id: DeckId, edit: &Edit) -> Result<Changed, Refusal> {
        let deck = self.get(id)?;
        match edit {
            Edit::Delete(stamp) | Edit::RemoveCard(_, stamp) if *stamp != deck.stamp => {
                Err(Refusal::new("The deck has changed since I asked. Look at it again with /library edit."))
            }
            Edit::Delete(_) => self.apply(Change { remove: vec![id], ..Change::default() }),
            _ if deck.is_a_game => Err(Refusal::new(
                "A game is changed in its file. Get that with /library export, edit it, and upload it again.",
            )),
            Edit::Rename(name) => self.rename(deck, name.trim()),
            Edit::AddCard(page, answers) => self.rewrite(deck, |draft| {
                let mut card = Card::default();
                fill(page.parts(), &mut card, answers)?;
                draft.cards.push(card);
                Ok(())
            }),
            Edit::Card(card, page, answers) => self.rewrite(deck, |draft| {
                let index = usize::from(card.locate(draft)?.0);
                draft.cards.get_mut(index).map_or(Ok(()), |card| fill(page.parts(), card, answers))
            }),
            Edit::RemoveCard(index, _) => self.rewrite(deck, |draft| remove_card(draft, usize::from(*index))),
            Edit::Details(answers) => self.rewrite(deck, |draft| fill(&DeckPart::ALL, draft, answers)),
            Edit::Switches(on) => self.rewrite(deck, |draft| {
                [draft.refill, draft.reversals, draft.per_player] = Switch::ALL.map(|it| on.contains(&it));
                Ok(())
            }),
            Edit::AfterDraw(rule) => self.rewrite(deck, |draft| {
                draft.after_draw = rule.clone();
                Ok(())
            }),
        }
    }

    fn rewrite(
        &self,
        deck: &Kept,
        change: impl FnOnce(&mut Draft) -> Result<(), Refusal>,
    ) -> Result<Changed, Refusal> {
        let mut draft = deck.draft()?;
        change(&mut draft)?;
        self.keeping_sound(deck, Change { put: vec![&draft], ..Change::default() })
    }

    /// Refuses a change that spoils its first draft. A deck that was faulty before may be mended step by step.
    fn keeping_sound(&self, deck: &Kept, change: Change<'_>) -> Result<Changed, Refusal> {
        let changed = self.apply(change)?;
        match changed.faults.first() {
            Some((0, fault)) if self.fault(deck.id).is_none() => {
                Err(Refusal(sentences(&fault.cause, &fault.hint)))
            }
            _ => Ok(changed),
        }
    }

    /// The decks that refer to it take the new name too.
    fn rename(&self, deck: &Kept, name: &str) -> Result<Changed, Refusal> {
        if fold(name).is_empty() {
            return Err(Refusal::new("A deck needs a name. Type one, such as Village."));
        }
        if let Some(other) = self.get(DeckId::of(name)).ok().filter(|other| other.id != deck.id) {
            let taken = &other.name;
            return Err(Refusal(format!(
                "There is already a deck called {taken} here. Choose another name."
            )));
        }
        let mut drafts = vec![Draft { name: name.to_owned(), ..deck.draft()? }];
        for user in self.decks.iter().filter(|user| user.id != deck.id && user.needs.contains(&deck.id)) {
            let mut draft = user.draft()?;
            let references = draft.include.iter_mut().map(|it| &mut it.deck).chain([&mut draft.draws_from]);
            references.filter(|old| DeckId::of(old) == deck.id).for_each(|old| name.clone_into(old));
            draft.setup.iter_mut().for_each(|setup| setup.rename_deck(&deck.name, name));
            drafts.push(draft);
        }
        let change = Change { put: drafts.iter().collect(), remove: vec![deck.id], ..Change::default() };
        let mut changed = self.keeping_sound(deck, change)?;
        changed.effects.follow.extend(drafts.into_iter().skip(1).map(|draft| draft.name));
        Ok(changed)
    }
}

fn remove_card(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    if index >= draft.cards.len() {
        return Err(Refusal::new("That card is gone already. /library edit shows the deck as it is."));
    }
    draft.cards.remove(index);
    if draft.cards.is_empty() && draft.include.is_empty() {
        return Err(Refusal::new("That is the deck's last card. Add another first, or use /library delete."));
    }
    Ok(())
}
