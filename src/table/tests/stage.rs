//! A table to try one rule at.

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::deck::{DeckId, Library};
use crate::ids::{Person, UserId};
use crate::table::naming::Meant;
use crate::table::piles::Place;
use crate::table::*;

pub const ADA: usize = 0;
pub const BO: usize = 1;
pub const CY: usize = 2;
const NAMES: [&str; 13] = ["ada", "bo", "cy", "di", "ed", "flo", "gus", "hal", "io", "jo", "kit", "lu", "mo"];

const DECKS: [&str; 4] = [
    include_str!("../../../decks/standard.toml"),
    include_str!("../../../decks/tarot.toml"),
    r#"name = "Kingdom"
       cards = [{ name = "Silver", copies = 20 }, { name = "Duchy", copies = 4 }]"#,
    r#"name = "Starter"
       per_player = true
       cards = [{ name = "Copper", copies = 3 }]"#,
];

pub struct Stage {
    pub table: Table,
    pub library: Library,
    rng: StdRng,
}

pub fn person(who: usize) -> Person {
    Person { id: UserId(5000 + who as u64), name: NAMES[who].into() }
}

pub fn player(who: usize) -> Player {
    Player::from(&person(who))
}

pub fn typed(name: &str) -> PlaceRef {
    PlaceRef::Typed(name.into())
}

pub fn top(from: &str, count: usize) -> Grab {
    Grab::new(typed(from), Which::Top(Count::Exactly(count)))
}

pub fn moving(from: Grab, to: PlaceRef, face: Option<Facing>) -> Action {
    Action::Move(Move { from: vec![from], to, face, depth: Depth::Top })
}

pub fn drawing(deck: &str, count: usize, to: &str) -> Action {
    Action::Draw(Draw {
        count: Count::Exactly(count),
        ..Draw::one(DeckId::of(deck), DrawTo::Place(typed(to)))
    })
}

pub fn dealing(from: &str, each: usize, players: &[usize]) -> Deal {
    let (deck, players) = (DeckRef::Typed(from.into()), players.iter().copied().map(player).collect());
    Deal { deck, count: Count::Exactly(each), players, face: Facing::Down, up_to: false, lowest_first: false }
}

pub fn names<'a>(cards: impl IntoIterator<Item = &'a CardView>) -> Vec<String> {
    cards.into_iter().map(|card| card.card().name.clone()).collect()
}

impl Stage {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(files: &[&str]) -> Self {
        let drafts = DECKS.iter().chain(files).map(|file| toml::from_str(file).unwrap());
        let (library, faults) = Library::link(drafts.collect(), None);
        assert!(faults.is_empty(), "{faults:?}");
        Self { table: Table::default(), library, rng: StdRng::seed_from_u64(1) }
    }

    pub fn attempt(&mut self, who: usize, action: Action) -> Result<Vec<Event>, Refusal> {
        let step = self.table.step + 1;
        let context = Context { actor: &person(who), moderator: false, library: &self.library, step };
        let Applied { table, events, .. } = self.table.apply(&action, context, &mut self.rng)?;
        self.table = table.clone().with_shelf(table.shelf).unwrap();
        Ok(events)
    }

    #[track_caller]
    pub fn act(&mut self, who: usize, action: Action) -> Vec<Event> {
        self.attempt(who, action).unwrap()
    }

    #[track_caller]
    pub fn refusal(&mut self, who: usize, action: Action) -> Refusal {
        self.attempt(who, action).unwrap_err()
    }

    /// Does something with the first cards of a hand.
    #[track_caller]
    pub fn with_cards(&mut self, who: usize, count: u8, act: HandAct) -> Vec<Event> {
        self.act(who, Action::FromHand { cards: self.first(who, count), act })
    }

    pub fn first(&self, who: usize, count: u8) -> Picked {
        Picked::At {
            positions: (0..count).collect(),
            seen: self.table.piles.changed(self.place(who, "hand")),
        }
    }

    /// The place that a name means to somebody.
    #[track_caller]
    pub fn place(&self, who: usize, name: &str) -> Place {
        match self.table.find_place(name, person(who).id, &self.library).unwrap() {
            Meant::Place(place) => place,
            Meant::OwnHand => Place::Hand(self.table.seat_of(&player(who)).unwrap()),
            Meant::OfDeck(deck, pile) => pile(self.table.home(deck, Some(person(who).id)).unwrap()),
        }
    }

    pub fn key(&self, who: usize, name: &str) -> PlaceKey {
        self.table.key_of(self.place(who, name))
    }

    /// What truly lies in a place, bottom first.
    #[track_caller]
    pub fn cards(&self, who: usize, name: &str) -> Vec<String> {
        let cards = self.table.piles.cards(self.place(who, name)).iter();
        cards.map(|placed| self.table.face_of(placed).unwrap().card().name.clone()).collect()
    }

    pub fn view(&self, who: impl Into<Option<usize>>) -> TableView {
        self.table.view(who.into().map(|who| person(who).id))
    }

    #[track_caller]
    pub fn pile(&self, who: impl Into<Option<usize>>, name: &str) -> PileView {
        self.view(who).piles.into_iter().find(|pile| pile.name.to_string() == name).unwrap()
    }

    /// The cards that some events show to one user, or to everyone.
    pub fn seen(&self, who: impl Into<Option<usize>>, events: &[Event]) -> Vec<String> {
        let viewer = who.into().map(|who| person(who).id);
        let views: Vec<_> = events.iter().map(|event| event.view(&self.table.shelf, viewer)).collect();
        names(views.iter().flat_map(|event| &event.cards))
    }

    pub fn turn(&self) -> String {
        self.view(None).turn.map(|turn| turn.player.name).unwrap_or_default()
    }
}
