//! Which places, players and counters a set-up's words mean at this table.

use crate::deck::DeckId;
use crate::deck::setup::{Amount, Instruction, Site, Tally, Transfer, Whom};
use crate::table::piles::{CardId, DeckSlot, Mark, Place, SeatId};
use crate::table::session::Session;
use crate::table::{Player, Table};

/// What a button was pressed with. At the start of a round there is none of it.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    pub me: Option<SeatId>,
    /// A stack, or a player's hand.
    pub chosen: Option<Place>,
    /// Known by what they are, since an earlier move may shift their positions.
    pub selected: Option<(Place, Vec<CardId>)>,
}

impl Aim {
    pub fn chosen_seat(&self) -> Option<SeatId> {
        if let Some(Place::Hand(seat)) = self.chosen { Some(seat) } else { None }
    }

    /// Who is shown a seat's cards: the chosen player, unless they are theirs.
    pub fn shown_to(&self, seat: Option<SeatId>) -> Option<SeatId> {
        if seat == self.chosen_seat() { self.me } else { self.chosen_seat() }
    }
}

impl Session {
    /// Those who are dealt in, in the order of their seats.
    pub fn players(&self, table: &Table) -> Vec<SeatId> {
        let plays = |user| !(self.setup.host && table.is_host(user));
        table.seated().filter(|seat| seat.player.user.is_some_and(plays)).map(|seat| seat.id).collect()
    }

    /// The moves that apply to this many players. Latecomers and leavers may take that beyond the set-up's range.
    pub fn applying<'s>(
        &self,
        table: &Table,
        steps: &'s [Instruction],
    ) -> impl Iterator<Item = &'s Instruction> + use<'s> {
        let range = self.setup.players;
        let count = self.players(table).len().min(range.most.into()).max(range.least.into());
        steps.iter().filter(move |step| step.players.is_none_or(|span| span.contains(count)))
    }

    /// The seats that a move is made for, once each.
    pub fn seats_for(&self, table: &Table, whom: Whom, aim: &Aim) -> Vec<Option<SeatId>> {
        let players = self.players(table).into_iter().map(Some);
        match whom {
            Whom::Me => vec![aim.me],
            Whom::Everyone => players.collect(),
            Whom::Others => players.filter(|seat| *seat != aim.me).collect(),
            Whom::Chosen => vec![aim.chosen_seat()],
        }
    }

    pub fn place(&self, table: &Table, site: Site, seat: Option<SeatId>, aim: &Aim) -> Option<Place> {
        match site {
            Site::Hand => seat.map(Place::Hand),
            Site::Deck(deck) => self.home(table, deck, seat).map(Place::Draw),
            Site::Discards(deck) => self.home(table, deck, seat).map(Place::Discards),
            Site::Stack(plan) => {
                let owner = if self.setup.is_personal(site) { Some(seat?) } else { None };
                self.stacks_of(table, plan).find(|place| table.owning_seat(*place) == owner)
            }
            Site::Selected => aim.selected.as_ref().map(|(place, _)| *place),
            Site::Chosen => aim.chosen,
        }
    }

    /// Every stack that a plan stands for, whoever's it is.
    pub fn stacks_of<'t>(&self, table: &'t Table, plan: u8) -> impl Iterator<Item = Place> + use<'t> {
        table.stacks.iter().filter(move |stack| stack.plan == Some(plan)).map(|stack| Place::Stack(stack.id))
    }

    pub fn hides(&self, table: &Table, place: Place) -> bool {
        self.setup.hide.iter().any(|site| match *site {
            Site::Stack(plan) => table.stack_at(place).is_some_and(|stack| stack.plan == Some(plan)),
            Site::Deck(deck) => place.deck().is_some() && place.deck() == self.home(table, deck, None),
            _ => false,
        })
    }

    pub fn own_deck(&self, seat: SeatId) -> Option<DeckId> {
        self.own_decks.iter().find(|(owner, _)| *owner == seat).map(|(_, deck)| *deck)
    }

    fn home(&self, table: &Table, deck: Option<u8>, seat: Option<SeatId>) -> Option<DeckSlot> {
        match deck {
            None if !self.setup.own_decks.is_empty() => {
                table.home(self.own_deck(seat?)?, table.player(seat?)?.user)
            }
            _ => table.home(DeckId::of(self.setup.decks.get(usize::from(deck.unwrap_or(0)))?), None),
        }
    }

    /// How many cards a move asks for. None stands for all.
    pub fn wanted(
        &self,
        table: &Table,
        transfer: &Transfer,
        seat: Option<SeatId>,
        aim: &Aim,
    ) -> Option<usize> {
        let to = self.place(table, transfer.to, seat, aim);
        // Nobody else plays to a place of one's own, and its cards bear no mark.
        let is_theirs = |mark| self.setup.is_personal(transfer.to) || seat.map(Mark::PlayedBy) == Some(mark);
        let has_played = |to| table.piles.cards(to).iter().any(|it| is_theirs(it.look.mark));
        if to.is_some_and(|to| transfer.once && has_played(to) || table.has_anonymous_plays(to)) {
            return Some(0);
        }
        let amount = match transfer.amount {
            Amount::Exactly(count) => count.into(),
            Amount::Players => self.players(table).len(),
            Amount::All => return None,
        };
        Some(amount.saturating_sub(to.filter(|_| transfer.up_to).map_or(0, |to| table.piles.size(to))))
    }

    /// What a counter or a score stands at.
    pub fn value(&self, table: &Table, tally: Tally, seat: Option<SeatId>) -> Option<i64> {
        let Tally::Counter(index) = tally else {
            return Some(table.points(table.player(seat?)?).unwrap_or(0));
        };
        let plan = self.setup.counter(index)?;
        if !plan.each {
            return Some(table.points(&Player::named(&plan.name)).unwrap_or(0));
        }
        let counters = &table.seated().find(|it| Some(it.id) == seat)?.counters;
        counters.iter().find(|(name, _)| *name == plan.name).map(|(_, value)| *value)
    }

    /// A value brought within its counter's range, if that has one.
    pub fn bounded(&self, tally: Tally, value: i64) -> i64 {
        let most = if let Tally::Counter(index) = tally {
            self.setup.counter(index).and_then(|it| it.most)
        } else {
            None
        };
        most.map_or(value, |most| value.min(most.into()).max(0))
    }
}

impl Table {
    /// A latecomer who has taken cards for themselves waits no longer.
    pub(in crate::table) fn waits_for_a_deal(&self, seat: SeatId) -> bool {
        let is_late = |it: &Session| it.latecomers.contains(&seat) && it.setup.deals_hands();
        self.session.as_ref().is_some_and(is_late) && self.held(seat) == 0
    }
    /// Where the selected cards are now, if they have not left their pile.
    pub(in crate::table) fn selected(&self, aim: &Aim) -> Option<(Place, Vec<usize>)> {
        let (place, cards) = aim.selected.as_ref()?;
        let position = |card: &CardId| self.piles.cards(*place).iter().position(|it| it.card() == *card);
        Some((*place, cards.iter().filter_map(position).collect()))
    }
}
