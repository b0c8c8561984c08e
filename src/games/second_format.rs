//! Hearts and Last Card as format 2 stored them, when their rules were Rust. Each becomes a match of the shipped file.

use rand::SeedableRng;
use serde::Deserialize;

use super::action::Step;
use super::clock::Clock;
use super::contest::{Contest, Dealt, Ending, Stage};
use super::lobby::Lobby;
use super::log::Log;
use super::playing_card::Card;
use super::refusal::Refusal;
use super::rules::GameRng;
use super::scripted::{Options, Scripted};
use super::seat::{Departure, Seat};
use crate::deck::game_file::Plain;
use crate::ids::Timestamp;
use crate::script::{CardId, Choice, Data, Event, Flaw, Kit, Match, Owner, Part, Position, Text};

pub type Hearts = Old<HeartsRound, u32>;
pub type LastCard = Old<LastCardRound, HouseRules>;
type Begun = (Match, Vec<Event>);

#[derive(Deserialize)]
pub struct Old<R, S> {
    step: Step,
    lobby: Lobby<S>,
    stage: OldStage<R>,
    abandoned_at: Timestamp,
}

#[derive(Deserialize)]
enum OldStage<R> {
    Lobby,
    Dealt(Box<OldDealt<R>>),
    Ended(Ending),
}

#[derive(Deserialize)]
struct OldDealt<R> {
    round: R,
    clock: Clock,
    first: Step,
    began: Timestamp,
    gone: Vec<Seat>,
    missed: Vec<Seat>,
    turn: u64,
    called: Vec<Seat>,
}

impl<R, S> Old<R, S> {
    fn become_a_file(
        self,
        name: &str,
        settings: &[(&str, Plain)],
        resume: impl FnOnce(R, &Kit, &[u8]) -> Result<Begun, Flaw>,
    ) -> Result<Contest<Scripted>, Refusal> {
        let mut options = Options::new(crate::import::built_in().game(name).ok_or(Refusal::Unknown)?, 0)?;
        settings.iter().for_each(|(name, value)| options.choose(name, value));
        let stage = match self.stage {
            OldStage::Lobby => Stage::Lobby,
            OldStage::Ended(ending) => Stage::Ended(ending),
            OldStage::Dealt(dealt) => {
                let OldDealt { round, clock, first, began, gone, missed, turn, called } = *dealt;
                let begun = resume(round, options.kit().ok_or(Refusal::Unknown)?, options.chosen())
                    .map_err(Refusal::rule)?;
                let dealt = Dealt::new(Scripted::new(&options, begun), clock, first, began);
                Stage::Dealt(Box::new(Dealt { gone, missed, turn, called, ..dealt }))
            }
        };
        let Lobby { host, players, is_arranged, turn_limit, .. } = self.lobby;
        let lobby = Lobby { host, players, is_arranged, turn_limit, options };
        Ok(Contest { step: self.step, lobby, stage, abandoned_at: self.abandoned_at, is_unannounced: false })
    }
}

#[derive(Deserialize)]
pub struct HeartsRound {
    table: HeartsTable,
    chairs: [Chair; 4],
}

#[derive(Deserialize)]
struct HeartsTable {
    sheet: Vec<Vec<i64>>,
    /// This hand's cards, in the order of play.
    plays: Vec<(Seat, Card)>,
    winner: Option<Seat>,
}

#[derive(Deserialize, Hash)]
struct Chair {
    /// Cards that were chosen for passing stayed here until everyone had chosen.
    hand: Vec<Card>,
    passed: Vec<Card>,
    received: Vec<Card>,
}

impl Hearts {
    pub(super) fn migrate(self) -> Result<Contest<Scripted>, Refusal> {
        let target = Plain::Number(self.lobby.options.into());
        self.become_a_file("Hearts", &[("target", target)], HeartsRound::resume)
    }
}

impl HeartsRound {
    /// Puts the hands back as they were dealt, and makes the hand's moves again.
    fn resume(self, kit: &Kit, options: &[u8]) -> Result<Begun, Flaw> {
        let ids = |cards: &[Card]| -> Vec<CardId> {
            kit.cards().filter(|id| cards.iter().any(|it| it.code() == kit.code(*id))).collect()
        };
        let HeartsTable { sheet, plays, winner } = self.table;
        let as_dealt = |(seat, chair): (u8, &Chair)| {
            let played = plays.iter().filter(|(by, _)| by.0 == seat).map(|(_, card)| card);
            let cards = chair
                .hand
                .iter()
                .chain(played)
                .filter(|card| !chair.received.contains(card))
                .chain(&chair.passed);
            (kit.hand(seat), ids(&cards.copied().collect::<Vec<_>>()))
        };
        let zones = (0..).zip(&self.chairs).map(as_dealt).filter(|_| winner.is_none()).collect();
        let position = Position {
            sheet,
            zones,
            seats: vec![Vec::new(); 4],
            winner: winner.map(|seat| seat.0),
            ..Position::default()
        };
        // A hand whose points are all taken ends at once, and the next must be the same each time that this is opened.
        let rng = &mut GameRng::seed_from_u64(crate::fingerprint::of(&self.chairs));
        let (mut played, mut events) = Match::at(kit, options, position, rng)?;
        let round = played.table().round;
        let passes = (0..)
            .zip(&self.chairs)
            .filter(|(_, chair)| !chair.passed.is_empty())
            .map(|(seat, it)| (seat, ids(&it.passed)));
        for (seat, cards) in passes.chain(plays.iter().map(|(seat, card)| (seat.0, ids(&[*card])))) {
            let Some(question) = played.question(seat).filter(|_| played.table().round == round) else {
                break;
            };
            let is_meant = |choice: &Choice| choice.cards().iter().any(|card| cards.contains(card));
            let picks = (0..)
                .zip(&question.choices)
                .filter(|(_, choice)| is_meant(choice))
                .map(|(at, _)| at)
                .collect();
            events.extend(played.answer(kit, seat, Some(picks), rng)?.events);
        }
        Ok((played, events))
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct HouseRules {
    stacking: bool,
    draw_to_play: bool,
    calling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Sign {
    Skip,
    Reverse,
    Two,
    Wild,
    Four,
    #[serde(untagged)]
    Number(u8),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Coloured(Option<Colour>, Sign);

#[derive(Deserialize)]
pub struct LastCardRound {
    table: LastCardTable,
    hands: Vec<Vec<Coloured>>,
    pile: Vec<Coloured>,
    drawn: Option<Coloured>,
}

#[derive(Deserialize)]
struct LastCardTable {
    discards: Vec<Coloured>,
    colour: Colour,
    turn: Seat,
    reversed: bool,
    owed: usize,
    called: Vec<Seat>,
    exposed: Option<Seat>,
    gone: Vec<Seat>,
    winner: Option<Seat>,
    log: Log<LastCardEvent>,
}

#[derive(Deserialize)]
enum LastCardEvent {
    Dealt(Coloured),
    Played(Seat, Coloured, Colour),
    Drew(Seat, usize),
    Skipped(Seat),
    Reshuffled,
    Called(Seat),
    Caught { seat: Seat },
    TimedOut(Seat),
    Departed(Seat, Departure),
}

impl Coloured {
    fn name(self) -> String {
        let colour = self.0.map(|colour| format!("{colour:?} ")).unwrap_or_default();
        match self.1 {
            Sign::Skip => colour + "Skip",
            Sign::Reverse => colour + "Reverse",
            Sign::Two => colour + "Draw Two",
            Sign::Wild => "Wild".into(),
            Sign::Four => "Wild Draw Four".into(),
            Sign::Number(number) => format!("{colour}{number}"),
        }
    }
}

impl LastCardEvent {
    fn told(&self) -> Event {
        let (seat, words) = match self {
            Self::Dealt(card) => (None, format!("The first card is {}.", card.name())),
            Self::Played(seat, card @ Coloured(None, _), colour) => {
                (Some(seat), format!(" played {} and chose {colour:?}.", card.name()))
            }
            Self::Played(seat, card, _) => (Some(seat), format!(" played {}.", card.name())),
            Self::Drew(seat, count) => {
                (Some(seat), format!(" drew {}.", crate::text::counted(*count, "card")))
            }
            Self::Skipped(seat) => (Some(seat), " missed a turn.".into()),
            Self::Reshuffled => (None, "The discards were shuffled into a new pile.".into()),
            Self::Called(seat) => (Some(seat), " called last card!".into()),
            Self::Caught { seat } => (Some(seat), " was caught not calling last card!".into()),
            Self::TimedOut(seat) | Self::Departed(seat, Departure::Idle) => {
                (Some(seat), " ran out of time.".into())
            }
            Self::Departed(seat, Departure::Left) => (Some(seat), " left.".into()),
        };
        let parts = seat.map(|seat| Part::Seats(vec![seat.0])).into_iter().chain([Part::Words(words)]);
        Event { text: Text(parts.collect()), happened: Vec::new() }
    }
}

impl LastCard {
    pub(super) fn migrate(self) -> Result<Contest<Scripted>, Refusal> {
        let HouseRules { stacking, draw_to_play, calling } = self.lobby.options;
        let settings = [("stacking", stacking), ("draw_to_play", draw_to_play), ("calling", calling)];
        self.become_a_file(
            "Last Card",
            &settings.map(|(name, is_on)| (name, Plain::Switch(is_on))),
            LastCardRound::resume,
        )
    }
}

impl LastCardRound {
    /// The file keeps all that it needs in `state` and on its seats from one turn to the next.
    fn resume(self, kit: &Kit, options: &[u8]) -> Result<Begun, Flaw> {
        let mut unplaced: Vec<_> = kit.cards().collect();
        let mut id = |card: &Coloured| {
            unplaced.iter().position(|id| kit.code(*id) == card.name()).map(|at| unplaced.remove(at))
        };
        let mut ids = |cards: &[Coloured]| -> Vec<CardId> { cards.iter().filter_map(&mut id).collect() };
        let table = self.table;
        let discards = ids(&table.discards);
        let wild = discards.last().filter(|_| table.discards.last().is_some_and(|top| top.0.is_none()));
        let marks = Vec::from_iter(wild.map(|card| (*card, format!("{:?}", table.colour))));
        let mut zones = vec![
            (kit.deck(), ids(&self.pile)),
            (kit.find_zone("discards", Owner::Table).unwrap_or_default(), discards),
        ];
        zones.extend((0..).zip(&self.hands).map(|(seat, hand)| (kit.hand(seat), ids(hand))));

        let drawn = self
            .hands
            .get(table.turn.index())
            .and_then(|hand| hand.iter().position(|card| Some(*card) == self.drawn));
        let state = [
            Some(("colour", Data::Word(format!("{:?}", table.colour).to_lowercase()))),
            Some(("reversed", Data::Truth(table.reversed))),
            (table.owed > 0).then_some(("to_draw", Data::Number(table.owed as f64))),
            table.exposed.map(|seat| ("exposed", Data::Seat(seat.0))),
            drawn.map(|at| ("drawn", Data::Card(kit.hand(table.turn.0), at))),
        ];
        let fields = |(seat, hand): (Seat, &Vec<Coloured>)| {
            let has_one = hand.len() == 1 && table.exposed != Some(seat);
            vec![
                ("has_called", Data::Truth(table.called.contains(&seat))),
                ("last_card", Data::Truth(has_one)),
            ]
        };
        let position = Position {
            zones,
            marks,
            turn: Some(table.turn.0),
            state: state.into_iter().flatten().collect(),
            seats: Seat::all(self.hands.len()).zip(&self.hands).map(fields).collect(),
            eliminated: table.gone.iter().map(|seat| seat.0).collect(),
            winner: table.winner.map(|seat| seat.0),
            ..Position::default()
        };
        let (played, _) = Match::at(kit, options, position, &mut GameRng::seed_from_u64(0))?;
        Ok((played, table.log.recent().iter().map(LastCardEvent::told).collect()))
    }
}
