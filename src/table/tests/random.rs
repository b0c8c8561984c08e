//! A table at which three people do anything at all.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::deck::{DeckId, Library};
use crate::ids::{Person, UserId};
use crate::table::piles::Place;
use crate::table::*;

/// One deck for each thing that a deck can do.
const DECKS: [&str; 6] = [
    r#"name = "Plain"
       cards = [{ name = "P1", copies = 2 }, { name = "P2", text = "Two." }, { name = "P3" }, { name = "P4" },
                { name = "P5" }, { name = "P6" }, { name = "P7" }, { name = "P8" }, { name = "P9", reshuffle = true }]
       [[layouts]]
       name = "Pair"
       positions = ["Left", "Right"]"#,
    r#"name = "Suits"
       refill = true
       reversals = true
       cards = [{ name = "S1", rank = "A", suit = "hearts" }, { name = "S2", rank = 2, suit = "hearts" },
                { name = "S3", rank = 3, suit = "clubs" }, { name = "S4", rank = 4, suit = "clubs" },
                { name = "S5", rank = 5, suit = "clubs" }, { name = "S6", rank = 6, suit = "hearts" },
                { name = "S7", rank = 7, suit = "clubs" }, { name = "S8", rank = 8, suit = "hearts" }]"#,
    r#"name = "Lookup"
       draws_from = "Suits"
       cards = [{ name = "Warm", suit = "hearts", text = "Red." }, { name = "Cold", suit = "clubs", after_draw = { stack = "Aside" } }]"#,
    r#"name = "Wonders"
       after_draw = "return"
       cards = [{ name = "W1" }, { name = "W2" }, { name = "W3", after_draw = "remove" }, { name = "W4" }]"#,
    r#"name = "Seasons"
       sections = [{ tag = "a", keep = 2 }, { tag = "b" }]
       place = [{ card = "End", within = "bottom half" }]
       cards = [{ name = "A1", tags = ["a"] }, { name = "A2", tags = ["a"] }, { name = "A3", tags = ["a"] },
                { name = "B1", tags = ["b"] }, { name = "B2", tags = ["b"] }, { name = "End" }]"#,
    r#"name = "Own"
       per_player = true
       cards = [{ name = "O1" }, { name = "O2" }, { name = "O3" }]"#,
];
const DECK_NAMES: [&str; 9] =
    ["Plain", "Plain", "Plain", "Suits", "Suits", "Lookup", "Wonders", "Seasons", "Own"];
const CARD_NAMES: [&str; 12] =
    ["P1", "P2", "P3", "P9", "S1", "3C", "S6", "Warm", "W3", "A1", "O2", "nothing"];

pub fn people() -> [Person; 3] {
    [(1, "ada"), (2, "bo"), (3, "cy")].map(|(id, name)| Person { id: UserId(id), name: name.into() })
}

pub struct Game {
    pub table: Table,
    pub library: Library,
    pub rng: StdRng,
    step: u64,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let (library, faults) = Library::link(DECKS.map(|deck| toml::from_str(deck).unwrap()).into(), None);
        assert!(faults.is_empty(), "{faults:?}");
        Self { table: Table::default(), library, rng: StdRng::seed_from_u64(seed), step: 1 }
    }

    pub fn context<'a>(&'a self, actor: &'a Person) -> Context<'a> {
        Context { actor, moderator: false, library: &self.library, step: self.step }
    }

    /// The outcome of an action on any table, with the same luck each time until the game goes on.
    pub fn try_on(&self, table: &Table, actor: &Person, action: &Action) -> Result<Applied, Refusal> {
        table.apply(action, self.context(actor), &mut StdRng::seed_from_u64(self.step))
    }

    pub fn go_on(&mut self, outcome: Result<Applied, Refusal>) {
        if let Ok(applied) = outcome {
            self.table = applied.table;
        }
        self.step += 1;
    }

    pub fn actor(&mut self) -> Person {
        people().choose(&mut self.rng).unwrap().clone()
    }

    /// Mostly something that can be done, and now and then something that cannot.
    pub fn action(&mut self, actor: &Person) -> Action {
        let view = Sight::new(self.table.clone().into()).table();
        let anywhere = Reach(PlaceKey(0), 0);
        match self.rng.random_range(0..60) {
            0..8 => Action::Draw(Draw {
                deck: self.deck(),
                count: self.count(),
                to: if self.rng.random() { DrawTo::Show } else { DrawTo::Place(self.place()) },
                side: self.any(&[Side::Top, Side::Top, Side::Bottom]),
                card: self.card(),
                note: None,
            }),
            8 => Action::ShufflePlayed { deck: DeckId::of(self.any(&DECK_NAMES)), seen: self.step },
            9..12 => {
                let what =
                    self.any(&[Gather::Remaining, Gather::Discards, Gather::Everything, Gather::Fresh]);
                Action::Shuffle { deck: self.deck(), what, seen: None }
            }
            12 => Action::Return { card: self.any(&CARD_NAMES).into(), depth: self.depth() },
            13..17 => {
                let mut players: Vec<_> = people().iter().map(Player::from).collect();
                players.extend(self.rng.random_ratio(1, 4).then(|| Player::named("Dummy")));
                let face = self.any(&[Face::Down, Face::Down, Face::Down, Face::Up]);
                Action::Deal(Deal {
                    deck: self.deck(),
                    count: self.count(),
                    players,
                    face,
                    up_to: self.rng.random(),
                })
            }
            17 => Action::DealAgain(view.dealt.map_or(0, |dealt| dealt.step)),
            18 => Action::Refill,
            19..35 => Action::FromHand {
                cards: self.picked(actor),
                act: self.hand_act(view.pass.map(|(_, way)| way)),
            },
            35 => Action::Take(Player::from(&self.actor())),
            36 => Action::TakeDiscard(view.discards.unwrap_or(anywhere)),
            37..43 => Action::Move(Move {
                from: vec![self.place()],
                to: self.place(),
                count: self.count(),
                card: self.card(),
                face: self.any(&[None, None, Some(Face::Up), Some(Face::Down)]),
                depth: self.depth(),
                seen: None,
            }),
            43..45 => Action::Peek { from: self.place(), count: self.count() },
            45..49 => {
                use StackChange::*;
                let change = self.any(&[
                    Flip,
                    Flip,
                    Shuffle,
                    Sort,
                    Fan(None),
                    Fan(None),
                    Rename("Heap".into()),
                    Remove,
                ]);
                let stack = self.any(&["Table", "Pile", "Heap", "ada's spread", "bo's tricks"]);
                Action::Stack { stack: PlaceRef::Typed(stack.into()), change }
            }
            49 => Action::TakeTrick(view.playing.unwrap_or(anywhere)),
            50..53 => Action::TurnOver {
                stack: view.waiting.unwrap_or(PlaceKey(0)),
                anonymously: self.rng.random(),
            },
            53..55 => {
                Action::PickWinner { stack: view.judging.map_or(anywhere, |(stack, _)| stack), entry: 0 }
            }
            55 => self.any(&[
                Action::Join,
                Action::Leave(None),
                Action::Fold(self.hand_changed(actor)),
                Action::CallOffPass,
            ]),
            56..58 => {
                let face = Some(self.any(&[Face::Up, Face::Down]));
                Action::Spread { deck: self.deck(), layout: "Pair".into(), face, private: self.rng.random() }
            }
            _ => {
                let spread = self.table.spreads().map(|(_, spread)| spread.step).last().unwrap_or(0);
                Action::TurnInSpread { spread, position: self.any(&[None, Some(0), Some(1)]) }
            }
        }
    }

    fn hand_act(&mut self, passing: Option<Direction>) -> HandAct {
        match self.rng.random_range(0..14) {
            0..6 if let Some(way) = passing => HandAct::Pass(way),
            0..6 => {
                HandAct::Play { to: PlaceRef::Playing, face: self.any(&[Face::Up, Face::Down, Face::Down]) }
            }
            6..8 => HandAct::Play { to: self.place(), face: self.any(&[Face::Up, Face::Down]) },
            8 => HandAct::Discard(self.any(&[Face::Up, Face::Down])),
            9 => HandAct::Give(PlaceRef::HandOf(Player::from(&self.actor()))),
            10 => HandAct::Return(self.depth()),
            11 => HandAct::Show,
            _ => HandAct::Pass(self.any(&[Direction::Left, Direction::Right, Direction::Across])),
        }
    }

    fn hand_changed(&self, actor: &Person) -> u64 {
        self.table.seat_of(&actor.into()).map_or(0, |seat| self.table.piles.changed(Place::Hand(seat)))
    }

    fn picked(&mut self, actor: &Person) -> Picked {
        let seen = self.hand_changed(actor);
        match self.card() {
            Some(name) => Picked::Named(name),
            None => Picked::At { positions: self.any(&[vec![0], vec![0], vec![1], vec![1, 0]]), seen },
        }
    }

    fn place(&mut self) -> PlaceRef {
        let names = [
            "hand",
            "hand",
            "Table",
            "Pile",
            "Pile",
            "Plain",
            "Plain discards",
            "Suits",
            "Suits discards",
            "Own",
        ];
        let rarely = ["Dummy", "bo's hand", "ada's spread", "Seasons removed", "Aside"];
        let name = if self.rng.random_ratio(1, 6) { self.any(&rarely) } else { self.any(&names) };
        PlaceRef::Typed(name.into())
    }

    fn deck(&mut self) -> DeckRef {
        DeckRef::Id(DeckId::of(self.any(&DECK_NAMES)))
    }

    fn card(&mut self) -> Option<String> {
        self.rng.random_ratio(1, 6).then(|| self.any(&CARD_NAMES).into())
    }

    fn count(&mut self) -> Count {
        self.any(&["1", "1", "1", "1", "2", "2", "3", "all"]).parse().unwrap()
    }

    fn depth(&mut self) -> Depth {
        self.any(&[Depth::Top, Depth::Top, Depth::Bottom, Depth::Shuffled, Depth::Under(1)])
    }

    fn any<T: Clone>(&mut self, among: &[T]) -> T {
        among.choose(&mut self.rng).unwrap().clone()
    }
}
