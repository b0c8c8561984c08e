//! Making, changing and removing stacks.

use rand::seq::SliceRandom;

use super::Turn;
use super::turn::checked_name;
use crate::deck::names;
use crate::table::piles::{Mark, Place, StackId};
use crate::table::refusal::quote;
use crate::table::state::{Purpose, Stack};
use crate::table::{Cell, PlaceRef, Refusal, StackChange, What, limits};

const FIRST_STACK: &str = "Table";

impl Turn<'_> {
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
                let cards = self.table.piles.rearrange(place, step);
                cards.reverse();
                cards.iter_mut().for_each(|placed| placed.look.face_up = !placed.look.face_up);
                What::Flipped
            }
            StackChange::Shuffle => {
                let cards = self.table.piles.rearrange(place, step);
                cards.shuffle(self.rng);
                for placed in cards {
                    (placed.look.face_up, placed.look.mark) = (false, Mark::None);
                }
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

    /// False if a card is face down.
    fn sort(&mut self, place: Place) -> bool {
        let table = self.table.clone();
        let cards = self.table.piles.rearrange(place, self.context.step);
        cards.sort_by_cached_key(|placed| table.face_of(placed).map(|card| card.order(false)));
        cards.iter().all(|placed| placed.look.face_up)
    }

    fn position(&mut self, id: StackId, cell: Option<Cell>) -> Result<What, Refusal> {
        if let Some(cell) = cell
            && let Some(other) =
                self.table.stacks.iter().find(|other| other.id != id && other.cell == Some(cell))
        {
            return Err(Refusal::CellTaken { cell: cell.to_string(), stack: other.name.clone() });
        }
        self.stack_mut(id)?.cell = cell;
        Ok(What::Positioned(cell))
    }

    fn rename(&mut self, id: StackId, typed: &str) -> Result<(), Refusal> {
        let (name, mut event) = (checked_name(typed)?, self.event_at(What::Renamed, Place::Stack(id)));
        if names::fold(&name) != names::fold(&self.stack_mut(id)?.name) && self.is_taken(&name) {
            return Err(Refusal::NameTaken(quote(&name)));
        }
        let stack = self.stack_mut(id)?;
        (stack.name, stack.named_after) = (name, None);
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
        self.add_stack(checked_name(typed)?, Purpose::Named)
    }

    /// The stack of this name, which is made if there is none.
    pub fn stack_called(&mut self, name: &str) -> Result<StackId, Refusal> {
        // Where the name means a deck or a player, the stack goes by a longer one.
        for name in [name.to_owned(), format!("{name} stack")] {
            if let Some(stack) =
                self.table.stacks.iter().find(|stack| names::fold(&stack.name) == names::fold(&name))
            {
                return Ok(stack.id);
            }
            if !self.is_taken(&name) {
                return self.add_stack(name, Purpose::Named);
            }
        }
        Err(Refusal::NameTaken(quote(name)))
    }

    pub fn playing_stack(&mut self) -> Result<StackId, Refusal> {
        match self.table.playing {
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
        let id = self.add_stack(name.ok_or(Refusal::TooManyStacks)?, purpose)?;
        self.stack_mut(id)?.named_after = Some(self.context.actor.id);
        Ok(id)
    }

    fn add_stack(&mut self, name: String, purpose: Purpose) -> Result<StackId, Refusal> {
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
        });
        Ok(id)
    }

    /// Forgets a stack whose cards are gone.
    pub fn drop_stack(&mut self, id: StackId) {
        self.table.stacks.retain(|stack| stack.id != id);
        self.table.playing.take_if(|playing| *playing == id);
        self.table.piles.close(Place::Stack(id));
    }

    fn is_taken(&self, name: &str) -> bool {
        !matches!(self.table.place_called(name, self.context.actor.id, self.context.library), Ok(None))
    }
}
