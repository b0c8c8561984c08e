//! A table at which three people do anything at all.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::deck::{DeckId, Library};
use crate::ids::{Person, UserId};
use crate::scene::Point;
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
       cards = [{ name = "Warm", suit = "hearts", text = "Red." }, { name = "Cold", suit = "clubs", after_draw = { stack = "Ephemeral" } }]"#,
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
/// Every verb and kind of stack. Each game gives it another rule for hands.
const SETUP: &str = r#"name = "Medley"
[setup]
players = "1-3"
decks = ["Suits", "Plain"]
start = [{ move = 2, from = "Plain", to = "hand" }, { move = 1, from = "deck", to = "Vault" },
         { move = 1, card = "S1", from = "deck", to = "Field" }]
stacks = [{ name = "Field", each = true }, { name = "Vault", each = true, seen_by = "owner" },
          { name = "Rack", each = true, seen_by = "others" }, { name = "Heap", squared = true, seen_by = "nobody" },
          { name = "Meld", split = "play", sorted = true }, { name = "Row", split = "suit" }, { name = "Table" }]
counters = [{ name = "Life", each = true, start = 2 }, { name = "Tokens", start = 1, most = 2 }]
buttons = [
  { label = "Draw", do = [{ move = 1, from = "deck", to = "hand", refill = "discards" }, { add = -1, to = "Tokens" }] },
  { label = "Fill", do = [{ move = 2, up_to = true, from = "Plain", to = "hand", refill = "Plain discards", for = "everyone" }] },
  { label = "Play", tap = true, do = [{ move = "selected", to = "Field" }, { turn = "next" }] },
  { label = "Meld", select = "1-2", do = [{ move = "selected", to = "Meld" }] },
  { label = "Lay off", select = 1, choose = "Meld", do = [{ move = "selected", to = "chosen" }] },
  { label = "Row", do = [{ move = 2, from = "deck", to = "Row" }] },
  { label = "Rack", do = [{ move = 1, from = "deck", to = "Rack" }, { add = 1, to = "Life", for = "others" }] },
  { label = "Bury", from = "Rack", do = [{ move = "selected", to = "Heap" }, { shuffle = "Heap" }] },
  { label = "Cycle", do = [{ move = "all", from = "hand", to = "discards" }, { move = 2, from = "Heap", to = "hand", refill = "Plain discards" }] },
  { label = "Give", select = 1, choose = "player", do = [{ move = "selected", to = "chosen" }, { turn = "chosen" }] },
  { label = "Show", choose = "player", do = [{ show = "Vault" }] },
  { label = "Reveal", do = [{ reveal = "Vault", for = "everyone" }] },
  { label = "Answer", select = 1, do = [{ move = "selected", to = "Table", face = "down", once = true }] },
  { label = "Judge", do = [{ judge = "Table" }] },
  { label = "Award", from = "Table", do = [{ award = "selected" }] },
  { label = "Turn", from = "Field", do = [{ rotate = "selected" }, { add = 1, to = "selected" }] },
  { label = "Ready", do = [{ straighten = "Field" }, { set = 2, to = "Tokens" }, { turn = "reverse" }] },
  { label = "Again", do = [{ round = "next" }] },
]"#;
const SIGHTS: [SeenBy; 5] = [SeenBy::Owner, SeenBy::Others, SeenBy::Host, SeenBy::Nobody, SeenBy::Everyone];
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
    /// With an odd seed it begins as a set-up. Each pair of seeds has the next rule for who sees hands.
    pub fn new(seed: u64) -> Self {
        let drafts = DECKS.iter().chain([&SETUP]).map(|file| toml::from_str(file).unwrap());
        let (library, faults) = Library::link(drafts.collect(), None);
        assert!(faults.is_empty(), "{faults:?}");
        let mut game = Self { table: Table::default(), library, rng: StdRng::seed_from_u64(seed), step: 1 };
        let [ada, bo, cy] = people();
        let (lobby, hands) =
            (|act| Action::Lobby { opened: None, act }, SIGHTS[seed as usize / 2 % SIGHTS.len()]);
        let mut script = vec![(&ada, Action::SetHands(hands))];
        if seed % 2 == 1 {
            script = vec![
                (&ada, Action::OpenLobby("Medley".into())),
                (&bo, lobby(LobbyAct::Join)),
                (&cy, lobby(LobbyAct::Join)),
            ];
            script.push((&ada, lobby(LobbyAct::Start { sure: true })));
        }
        script.extend((hands == SeenBy::Host).then(|| (&ada, Action::SetHost(Some(ada.clone())))));
        for (actor, action) in script {
            game.table.lobby.iter_mut().for_each(|lobby| lobby.setup.hands = Some(hands));
            game.go_on(Ok(game.try_on(&game.table, actor, &action).unwrap()));
        }
        game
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
        let view = TableViews::new(self.table.clone().into()).table();
        let anywhere = SeenPile(PlaceKey(0), 0);
        let presses = if self.table.session.is_some() { 70 } else { 0 };
        match self.rng.random_range(0..76 + presses) {
            76.. => self.press(actor),
            60..76 => self.newer_action(),
            0..8 => Action::Draw(Draw {
                deck: self.deck(),
                count: self.count(),
                to: if self.rng.random() { DrawTo::Show } else { DrawTo::Place(self.place()) },
                side: self.any(&[PileEnd::Top, PileEnd::Top, PileEnd::Bottom]),
                card: self.card(),
                note: None,
                sieve: self.sieve(),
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
                let face = self.any(&[Facing::Down, Facing::Down, Facing::Down, Facing::Up]);
                Action::Deal(Deal {
                    deck: if self.rng.random_ratio(1, 4) {
                        DeckRef::Typed("Pile".into())
                    } else {
                        self.deck()
                    },
                    count: self.count(),
                    players,
                    face,
                    up_to: self.rng.random(),
                    lowest_first: false,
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
                from: vec![self.grab()],
                to: self.place(),
                face: self.any(&[None, None, Some(Facing::Up), Some(Facing::Down)]),
                depth: self.depth(),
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
                let stack = self.any(&["Table", "Pile", "Heap", "ada's spread", "bo's tricks", "Vault"]);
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
                let face = Some(self.any(&[Facing::Up, Facing::Down]));
                Action::Spread {
                    deck: self.deck(),
                    sieve: self.sieve(),
                    layout: "Pair".into(),
                    face,
                    private: self.rng.random(),
                }
            }
            _ => {
                let spread = self.table.spreads().map(|(_, spread)| spread.step).last().unwrap_or(0);
                Action::TurnInSpread { spread, position: self.any(&[None, Some(0), Some(1)]) }
            }
        }
    }

    fn newer_action(&mut self) -> Action {
        let (player, at) =
            (Player::from(&self.actor()), Point { x: self.rng.random(), y: self.rng.random() });
        match self.rng.random_range(0..16) {
            0..3 => Action::NewZone { name: self.any(&["Vault", "Rack"]).into(), seen_by: self.any(&SIGHTS) },
            3..7 => {
                let change = self.any(&[
                    CardChange::Facing(None),
                    CardChange::Sideways(true),
                    CardChange::Counters(1),
                ]);
                Action::Adjust { cards: self.grab(), change }
            }
            7..10 => Action::Show { cards: self.grab(), to: player },
            10 => Action::Place(vec![(self.place(), at)]),
            11 => Action::Move(Move {
                from: vec![self.grab()],
                to: PlaceRef::NewStackAt(at),
                face: None,
                depth: Depth::Top,
            }),
            12 => Action::Turn(self.any(&[
                TurnChange::End { seen: None },
                TurnChange::Reverse,
                TurnChange::Dealer(None),
            ])),
            13 => Action::DealIn(self.table.dealt().map_or(0, |dealt| dealt.step)),
            14 => Action::ScoreRound { round: None, points: vec![(player, 2)] },
            _ => Action::Roll("2d6".parse().unwrap()),
        }
    }

    /// Any of the set-up's buttons that the actor is offered.
    fn press(&mut self, actor: &Person) -> Action {
        let buttons = self.table.view(Some(actor.id)).setup.unwrap().buttons;
        let Some(button) = buttons.choose(&mut self.rng) else { return Action::Join };
        let cards =
            button.from_hand.map(|_| Picked::At { positions: vec![0], seen: self.hand_changed(actor) });
        Action::Press { press: self.any(&button.choices).1, cards }
    }

    fn sieve(&mut self) -> Sieve {
        Sieve {
            only: self.rng.random_ratio(1, 8).then(|| "hearts".into()),
            reversals: self.any(&[None, Some(false)]),
        }
    }

    fn hand_act(&mut self, passing: Option<Direction>) -> HandAct {
        match self.rng.random_range(0..14) {
            0..6 if let Some(way) = passing => HandAct::Pass(way),
            0..6 => HandAct::Play {
                to: PlaceRef::Playing,
                face: self.any(&[Facing::Up, Facing::Down, Facing::Down]),
            },
            6..8 => HandAct::Play { to: self.place(), face: self.any(&[Facing::Up, Facing::Down]) },
            8 => HandAct::Discard(self.any(&[Facing::Up, Facing::Down])),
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
            None if self.rng.random_ratio(1, 8) => Picked::Random,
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
            "Vault",
            "Rack",
        ];
        let rarely =
            ["Dummy", "bo's hand", "ada's spread", "Seasons removed", "Ephemeral", "cy's Vault", "bo's Rack"];
        let name = if self.rng.random_ratio(1, 6) { self.any(&rarely) } else { self.any(&names) };
        PlaceRef::Typed(name.into())
    }

    fn grab(&mut self) -> Grab {
        let (from, count) = (self.place(), self.count());
        let blind = self.any(&[
            Which::Top(count),
            Which::Top(count),
            Which::Random(count),
            Which::At(vec![0]),
            Which::At(vec![2, 0]),
        ]);
        Grab::new(from, self.card().map_or(blind, |card| Which::Named(card, count)))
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
