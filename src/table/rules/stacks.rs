//! Making, changing and removing stacks.

use std::collections::BTreeMap;

use rand::RngExt;

use super::Transaction;
use super::transaction::checked_name;
use crate::deck::{Rank, names};
use crate::table::habits::FIRST_STACK;
use crate::table::piles::{Mark, Place, Pose, SeatId, StackId};
use crate::table::refusal::quote;
use crate::table::state::{Purpose, Stack};
use crate::table::{CardView, Cell, PlaceKey, PlaceRef, Refusal, SeenBy, StackChange, What, limits};

impl Transaction<'_> {
    pub fn change_stack(&mut self, stack: &PlaceRef, change: &StackChange) -> Result<(), Refusal> {
        let place = self.source(stack)?;
        let (name, step) = (self.table.name_of(place).to_string(), self.context.step);
        let Place::Stack(id) = place else { return Err(Refusal::NotAStack(name)) };
        let is_spread = self.table.spreads().any(|(spread, _)| spread == place);
        if matches!(
            change,
            StackChange::Flip | StackChange::Shuffle | StackChange::Sort | StackChange::Fan(_)
        ) {
            if self.table.has_anonymous_plays(place) {
                return Err(Refusal::BeingJudged(name));
            }
            if is_spread {
                return Err(Refusal::SpreadIsLaid);
            }
        }
        let was_on_show = self.table.on_show(place).count();
        let what = match change {
            StackChange::Flip => {
                self.table.piles.reverse(place, step);
                self.table.piles.looks(place, step).for_each(|look| look.face_up ^= true);
                What::Flipped
            }
            StackChange::Shuffle => {
                self.shuffle_face_down(place);
                What::ShuffledStack
            }
            StackChange::Sort => {
                self.sort(place).then_some(What::Sorted).ok_or(Refusal::SortingHidden(name))?
            }
            StackChange::Fan(fanned) => {
                let stack = self.stack_mut(id)?;
                stack.fanned = fanned.unwrap_or(!stack.fanned);
                What::Fanned(stack.fanned)
            }
            StackChange::Place(cell) => self.position(id, *cell)?,
            StackChange::Rename(typed) => return self.rename(id, typed),
            StackChange::Remove => {
                let carries = self.plan_clearing(place, None);
                let event = self.carry(What::RemovedStack, place, &carries);
                self.record(event);
                self.drop_stack(id);
                // Any other stack may be the very one that its cards are sent to.
                return if is_spread { self.settle_discarded(&carries) } else { Ok(()) };
            }
        };
        let mut event = self.event_at(what, place);
        let shown: Vec<_> = self.table.on_show(place).map(|(position, _)| position).collect();
        if shown.len() > was_on_show || matches!(change, StackChange::Flip | StackChange::Sort) {
            event.facts.count = shown.len();
            self.faces(place, shown.into_iter().rev()).iter().for_each(|card| event.open.push(card));
        }
        self.record(event);
        Ok(())
    }

    pub fn shuffle_face_down(&mut self, place: Place) {
        self.table.piles.shuffle(place, self.context.step, self.rng);
        for look in self.table.piles.looks(place, self.context.step) {
            (look.face_up, look.mark, look.pose) = (false, Mark::None, Pose::default());
        }
    }

    /// False if a card is face down.
    pub fn sort(&mut self, place: Place) -> bool {
        let cards = self.table.piles.cards(place);
        if cards.iter().any(|placed| !placed.look.face_up) {
            return false;
        }
        let faces: BTreeMap<_, _> =
            cards.iter().filter_map(|placed| Some((placed.card(), self.table.face_of(placed)?))).collect();
        let rank = |card: &CardView| card.printed().face().map(|face| face.rank);
        let has = |wanted| faces.values().any(|card| rank(card) == Some(wanted));
        // An ace starts a run that has a two and no king.
        let low = (has(Rank::Two) && !has(Rank::King)).then_some(Rank::Ace);
        let key = |card: &CardView| (low.is_none() || rank(card) != low, card.order(false));
        self.table.piles.sort(place, self.context.step, |placed| faces.get(&placed.card()).map(key));
        true
    }

    fn position(&mut self, id: StackId, cell: Option<Cell>) -> Result<What, Refusal> {
        if let Some(cell) = cell
            && let Some(other) =
                self.table.stacks.iter().find(|other| other.id != id && other.cell == Some(cell))
        {
            return Err(Refusal::CellTaken { cell: cell.to_string(), stack: other.name.clone() });
        }
        self.stack_mut(id)?.cell = cell;
        self.table.spots.remove(&Place::Stack(id));
        Ok(What::Positioned(cell))
    }

    fn rename(&mut self, id: StackId, typed: &str) -> Result<(), Refusal> {
        let (name, mut event) = (checked_name(typed)?, self.event_at(What::Renamed, Place::Stack(id)));
        if names::fold(&name) != names::fold(&self.stack_mut(id)?.name) && self.is_taken(&name) {
            return Err(Refusal::NameTaken(quote(&name)));
        }
        let key = self.table.key_of(Place::Stack(id));
        let stack = self.stack_mut(id)?;
        (stack.name, stack.named_after, stack.key) = (name, None, Some(key));
        if stack.purpose == Purpose::Unnamed {
            stack.purpose = Purpose::Named;
        }
        event.facts.to = Some(self.table.name_of(Place::Stack(id)));
        self.record(event);
        Ok(())
    }

    pub fn stack_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        self.table.stacks.iter_mut().find(|stack| stack.id == id).ok_or(Refusal::Gone)
    }

    /// A new stack with a name that the actor typed and that means no place yet.
    pub fn new_stack(&mut self, typed: &str) -> Result<StackId, Refusal> {
        self.add_stack(checked_name(typed)?, Purpose::Named, None)
    }

    /// The stack of this name, which is made if there is none.
    pub fn stack_called(&mut self, name: &str) -> Result<StackId, Refusal> {
        // Where the name means a deck or a player, the stack goes by a longer one.
        for name in [name.to_owned(), format!("{name} stack")] {
            if let Some(stack) = self
                .table
                .stacks
                .iter()
                .find(|it| it.owner.is_none() && names::fold(&it.name) == names::fold(&name))
            {
                return Ok(stack.id);
            }
            if !self.is_taken(&name) {
                return self.add_stack(name, Purpose::Named, None);
            }
        }
        Err(Refusal::NameTaken(quote(name)))
    }

    pub fn playing_stack(&mut self) -> Result<StackId, Refusal> {
        match self.table.play_stack(Some(self.context.actor.id)) {
            Some(stack) => Ok(stack),
            None => self.stack_called(FIRST_STACK).inspect(|stack| self.table.playing = Some(*stack)),
        }
    }

    /// A new stack that is named after the actor, such as "ada's tricks".
    pub fn own_stack(&mut self, noun: &str, purpose: Purpose) -> Result<StackId, Refusal> {
        let owner: String = self.context.actor.name.chars().take(limits::NAME / 2).collect();
        let numbered = (2..=limits::STACKS + 1).map(|number| format!("{owner}'s {noun} {number}"));
        let name =
            std::iter::once(format!("{owner}'s {noun}")).chain(numbered).find(|name| !self.is_taken(name));
        let id = self.add_stack(name.ok_or(Refusal::TooManyStacks)?, purpose, None)?;
        self.stack_mut(id)?.named_after = Some(self.context.actor.id);
        Ok(id)
    }

    pub fn add_stack(
        &mut self,
        name: String,
        purpose: Purpose,
        owner: Option<SeatId>,
    ) -> Result<StackId, Refusal> {
        let free = (0..=u8::MAX).take(limits::STACKS).map(StackId).find(|id| self.table.stack(*id).is_none());
        let id = free.ok_or(Refusal::TooManyStacks)?;
        let fanned = !matches!(purpose, Purpose::Tricks(_));
        self.table.stacks.push(Stack {
            id,
            name,
            cell: None,
            fanned,
            purpose,
            named_after: None,
            turned_over: 0,
            key: None,
            plan: None,
            owner,
            seen_by: SeenBy::Everyone,
        });
        // A stack that once had this name has kept its key.
        let key = self.table.key_of(Place::Stack(id));
        if self.table.stacks.iter().any(|other| other.key == Some(key)) {
            self.stack_mut(id)?.key = Some(PlaceKey(self.rng.random()));
        }
        Ok(id)
    }

    pub fn drop_empty_stacks(&mut self, may_go: impl Fn(&Stack) -> bool) {
        let is_spent = |stack: &&Stack| self.table.piles.size(Place::Stack(stack.id)) == 0 && may_go(stack);
        let spent: Vec<_> = self.table.stacks.iter().filter(is_spent).map(|stack| stack.id).collect();
        spent.into_iter().for_each(|stack| self.drop_stack(stack));
    }

    /// Forgets a stack whose cards are gone.
    pub fn drop_stack(&mut self, id: StackId) {
        self.table.stacks.retain(|stack| stack.id != id);
        self.table.playing.take_if(|playing| *playing == id);
        self.table
            .seats
            .iter_mut()
            .filter(|seat| seat.playing == Some(id))
            .for_each(|seat| seat.playing = None);
        self.table.spots.remove(&Place::Stack(id));
        self.table.piles.close(Place::Stack(id));
    }

    pub fn is_taken(&self, name: &str) -> bool {
        !matches!(self.table.place_called(name, self.context.actor.id, self.context.library), Ok(None))
    }
}
