//! An action in progress: a copy of the table, the events so far, and the steps that all rules share.

use rand::Rng;

use super::{Applied, Context};
use crate::table::budget::Budget;
use crate::table::limits::Excess;
use crate::table::piles::{Carry, Look, Mark, Place, Placed, Pose};
use crate::table::right::Right;
use crate::table::state::Purpose;
use crate::table::{Count, Depth, Event, Facing, PlaceName, Player, Refusal, Table, What, limits};

pub struct Transaction<'a> {
    pub table: Table,
    pub context: Context<'a>,
    pub rng: &'a mut dyn Rng,
    pub original: &'a Table,
    pub before: Option<Table>,
    /// The announcement of a search that found its card.
    pub search: Option<Event>,
    pub events: Vec<Event>,
    pub budget: Budget,
}

impl<'a> Transaction<'a> {
    pub fn new(original: &'a Table, context: Context<'a>, rng: &'a mut dyn Rng) -> Self {
        let mut table = original.clone();
        table.step = context.step;
        table.shelf.keep_only(&original.versions());
        for seat in table.seats.iter_mut().filter(|seat| seat.player.user == Some(context.actor.id)) {
            seat.player = context.actor.into();
        }
        Self {
            table,
            context,
            rng,
            original,
            before: None,
            search: None,
            events: Vec::new(),
            budget: Budget::default(),
        }
    }

    pub fn finish(mut self, outcome: Result<(), Refusal>) -> Result<Applied, Refusal> {
        match (outcome.and_then(|()| self.tidy()), self.search) {
            (Ok(()), _) => Ok(Applied { table: self.table, events: self.events, before: self.before }),
            (Err(refusal), None) => Err(refusal),
            // A private refusal would tell the searcher, and nobody else, that the card is there.
            (Err(refusal), Some(mut search)) => {
                if let What::Searched { hitch, .. } = &mut search.facts.what {
                    *hitch = Some(match refusal {
                        Refusal::HandTooLarge
                        | Refusal::TooManyStacks
                        | Refusal::TooManySeats
                        | Refusal::Name => refusal.to_string(),
                        // The others may name a person, and this sentence cannot be erased.
                        _ => "It cannot go there.".to_owned(),
                    });
                }
                let table = Table {
                    step: self.context.step,
                    ..self.before.as_ref().unwrap_or(self.original).clone()
                };
                Ok(Applied { table, events: vec![search], before: self.before })
            }
        }
    }

    /// Settles what any action may have set off, and checks the limits that any may break.
    fn tidy(&mut self) -> Result<(), Refusal> {
        self.settle_pass();
        self.drop_empty_stacks(|stack| stack.purpose != Purpose::Named);
        self.keep_sorted();
        if self.table.seated().any(|seat| self.table.held(seat.id) > limits::HAND) {
            return Err(Refusal::HandTooLarge);
        }
        self.tell_of_new_sight();
        self.budget.check()?;
        // A table that an earlier release let grow past the limit can still be played, as long as it does not grow.
        let choices = self.table.choices();
        if choices > limits::CHOICES && choices > self.original.choices() {
            return Err(Refusal::OverBudget(Excess::Choices));
        }
        Ok(())
    }

    /// Tells the table of anybody who has come to see into a place without a card having moved, as a new host or a
    /// latecomer does where hands are not their holders' alone.
    fn tell_of_new_sight(&mut self) {
        let mut events = Vec::new();
        let is_afresh = self.events.iter().any(|event| matches!(event.facts.what, What::Started(_)));
        for (place, cards) in self.table.piles.iter().filter(|_| !is_afresh) {
            if self.original.piles.size(place) == 0 || cards.iter().all(|placed| placed.look.face_up) {
                continue;
            }
            let before = self.original.seers(place);
            let mut new = self.table.seers(place);
            new.retain(|seer| before.iter().all(|old| old.id != seer.id));
            if !new.is_empty() {
                let mut event = self.event_at(What::CameIntoSight, place);
                (event.facts.count, event.facts.privy) = (cards.len(), new);
                events.push(event);
            }
        }
        events.into_iter().for_each(|event| self.record(event));
    }

    pub fn actor(&self) -> Player {
        self.context.actor.into()
    }

    /// It goes by the table as it was, since the action itself may have given the actor a seat.
    pub fn require(&self, right: Right) -> Result<(), Refusal> {
        self.original.allows(self.context.actor, self.context.moderator, right)
    }

    pub fn record(&mut self, mut event: Event) {
        let named_after = |place: &Option<PlaceName>| {
            let Some(PlaceName::Stack(name)) = place else { return None };
            self.table
                .stacks
                .iter()
                .chain(&self.original.stacks)
                .find(|stack| stack.name == *name)?
                .named_after
        };
        event.named_after = [&event.facts.from, &event.facts.to].map(named_after);
        self.budget.tell(event.open.len() + event.secret.len());
        self.events.push(event);
    }

    pub fn has_secrets(&self) -> bool {
        self.events.iter().any(|event| event.facts.is_privy(self.context.actor.id))
    }

    /// An event about one place.
    pub fn event_at(&self, what: What, place: Place) -> Event {
        let mut event = Event::new(what);
        event.facts.from = Some(self.table.name_of(place));
        event
    }

    pub fn record_at(&mut self, what: What, place: Place) {
        self.record(self.event_at(what, place));
    }

    pub fn record_about(&mut self, what: What, player: Option<Player>) {
        let mut event = Event::new(what);
        event.facts.player = player;
        self.record(event);
    }

    /// Moves cards and works out who saw them: everyone, if a card was on show, was searched for or lands
    /// face up; otherwise those who see into the place that it left or entered.
    pub fn carry(&mut self, what: What, from: Place, carries: &[Carry]) -> Event {
        let table = &self.table;
        let mut event = self.event_at(what, from);
        let to = carries.first().map(|carry| carry.to);
        event.facts.count = carries.len();
        event.facts.to = to.map(|to| table.name_of(to));
        let is_hidden = |place| table.session.as_ref().is_some_and(|session| session.hides(table, place));
        event.facts.off_the_board = (is_hidden(from), to.is_some_and(is_hidden));
        let mut privy = table.seers(from);
        let newly: Vec<_> =
            to.into_iter().flat_map(|to| table.seers(to)).filter(|it| !privy.contains(it)).collect();
        privy.extend(newly);
        let cards = table.piles.cards(from);
        let covered = cards.len().saturating_sub(table.uncovered(from));
        for carry in carries {
            let Some(placed) = cards.get(carry.position) else { continue };
            let was_on_show = placed.look.face_up && carry.position >= covered;
            // A card that goes back into a draw pile loses its look-up entry, but is remembered with it.
            let look = if matches!(carry.to, Place::Draw(_)) { placed.look } else { carry.look };
            let Some(card) = table.face_of(&placed.with(look)) else { continue };
            // In a packet that goes from one squared stack to another, only the top card ever shows.
            let comes_into_view =
                carry.look.face_up && (!placed.look.face_up || table.uncovered(carry.to) > 1);
            if was_on_show || comes_into_view || event.facts.what == What::Found {
                event.open.push(&card);
            } else if !privy.is_empty() {
                event.secret.push(&card);
            }
        }
        if !event.secret.is_empty() {
            event.facts.privy = privy;
        }
        self.transfer(from, carries);
        event
    }

    /// Moves cards without recording who saw them.
    pub fn transfer(&mut self, from: Place, carries: &[Carry]) {
        self.budget.carry(carries.len());
        self.table.piles.transfer(from, carries, self.context.step, self.rng);
    }

    /// Plans a move of cards to one place each.
    pub fn plan(
        &self,
        from: Place,
        positions: impl IntoIterator<Item = usize>,
        depth: Depth,
        route: impl Fn(&Placed) -> (Place, Facing),
    ) -> Vec<Carry> {
        let cards = self.table.piles.cards(from);
        let plan = |position| {
            let placed: &Placed = cards.get(position)?;
            let (to, face) = route(placed);
            let joined = match to.deck() {
                Some(home) => {
                    Some(home).filter(|it| *it != placed.card().home && self.table.deck_owner(to).is_some())
                }
                None => placed.look.joined,
            };
            let face_up = self.table.landing(to, face) == Facing::Up;
            let look = Look { face_up, mark: Mark::None, joined, ..placed.look };
            let look = match to {
                Place::Draw(_) => look.put_away(),
                Place::Stack(_) => look,
                _ => Look { pose: Pose::default(), ..look },
            };
            Some(Carry { position, to, depth, look })
        };
        positions.into_iter().filter_map(plan).collect()
    }

    /// Plans for every card of a place to go to its own deck's discards.
    pub fn plan_clearing(&self, from: Place, face: Option<Facing>) -> Vec<Carry> {
        let covered = self.table.piles.size(from).saturating_sub(self.table.uncovered(from));
        let route = |placed: &Placed| (Place::Discards(placed.belongs()), face.unwrap_or(placed.look.face()));
        let mut carries = self.plan(from, 0..self.table.piles.size(from), Depth::Top, route);
        // Discards can be browsed, so what nobody could see goes there face down.
        carries.iter_mut().take(covered).for_each(|carry| carry.look.face_up = false);
        carries
    }

    pub fn roll(&mut self, count: Count) -> Amount {
        let dice = matches!(count, Count::Dice { .. }).then(|| count.to_string());
        Amount { wanted: count.roll(self.rng), dice }
    }
}

/// How many cards were asked for.
pub struct Amount {
    /// None stands for all.
    pub wanted: Option<usize>,
    dice: Option<String>,
}

impl Amount {
    pub fn of(&self, available: usize) -> usize {
        self.wanted.map_or(available, |wanted| wanted.min(available))
    }

    /// Has an event say what was rolled, and whether there were too few cards.
    pub fn explain(&self, mut event: Event) -> Event {
        event.facts.wanted = self.wanted.filter(|wanted| *wanted > event.facts.count);
        event.facts.dice.clone_from(&self.dice);
        event
    }
}

/// A name for a stack, a counter or a non-player, on one line.
pub fn checked_name(typed: &str) -> Result<String, Refusal> {
    let name = Player::named(&typed.replace(char::is_control, " ")).name;
    if (1..=limits::NAME).contains(&name.chars().count()) { Ok(name) } else { Err(Refusal::Name) }
}
