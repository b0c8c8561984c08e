//! The game's tests, and a table with a stacked deck to play them on.

mod auto_pass;
mod computer;
mod leaving;
mod lobby;
mod party;
mod random;
mod rules;
mod scenes;
mod secrecy;
mod time;

use std::time::Duration;

use rand::SeedableRng;

use super::*;
use crate::deck::DeckId;
use crate::games::contest::{Contest, Ending, Stage};
use crate::games::seat::Player;
use crate::games::simulate::random_game;
use crate::games::{Action, AnyGame, Asker, Step};
use crate::ids::{Person, Timestamp, UserId};
use crate::import::built_in;
use crate::scene::Command;

pub(crate) fn starter(name: &str) -> Mix {
    Mix::of_deck(built_in().get(DeckId::of(name)).unwrap().deck().unwrap()).unwrap()
}

fn person(number: u8) -> Person {
    crate::games::simulate::person(number.into())
}

fn making(chosen: Move) -> Action {
    Action::Move(Command::of(&chosen))
}

const MODERATOR: UserId = UserId(10);

pub(crate) struct Table {
    pub game: Contest<Round>,
    pub now: Timestamp,
    rng: GameRng,
}

impl Table {
    pub fn lobby(mix: Mix, people: u8) -> Self {
        let now = Timestamp(1_800_000_000_000);
        let mut table = Self {
            game: Contest::open(&person(0), Options::of(mix), now),
            now,
            rng: GameRng::seed_from_u64(7),
        };
        (1..people).for_each(|number| table.by(&person(number), Action::Join).unwrap());
        table
    }

    /// A game in seat 0's first turn. Hands and pile are words: a card's id, or a kind for its first card.
    pub fn rigged(hands: &[&str], pile: &str) -> Self {
        let mut table = Self::lobby(starter("Kitten Catalogue"), hands.len() as u8);
        table.by(&person(0), Action::Start).unwrap();
        table.rig(hands, pile);
        table
    }

    pub fn rig(&mut self, hands: &[&str], pile: &str) {
        let (hands, pile) = (hands.iter().map(|hand| self.cards(hand)).collect(), self.cards(pile));
        self.game.dealt_mut().unwrap().round.rig(hands, pile);
    }

    pub fn card(&self, word: &str) -> CardRef {
        let mix = &self.game.lobby.options.mix;
        mix.entries().find(|(_, face, _)| face.id == word || face.kind.rule().key == word).expect(word).0
    }

    pub fn cards(&self, words: &str) -> Vec<CardRef> {
        words.split_whitespace().map(|word| self.card(word)).collect()
    }

    pub fn family(&self, word: &str) -> Family {
        self.game.lobby.options.mix.kinds().family(self.card(word))
    }

    pub fn person(&self, seat: u8) -> Person {
        let Some(Player::Human(person)) = self.game.lobby.players.get(usize::from(seat)).cloned() else {
            panic!("seat {seat} is not a person's")
        };
        person
    }

    /// Acts, and checks that a refusal changed nothing.
    pub fn press(&mut self, who: &Person, seen: Option<Step>, action: Action) -> Result<(), Refusal> {
        let before = self.game.clone();
        self.game
            .act(
                Asker { person: who, moderator: who.id == MODERATOR, now: self.now },
                seen,
                action,
                &mut self.rng,
            )
            .inspect_err(|_| assert_eq!(self.game, before))
    }

    pub fn by(&mut self, who: &Person, action: Action) -> Result<(), Refusal> {
        self.press(who, None, action)
    }

    pub fn act(&mut self, seat: u8, action: Action) -> Result<(), Refusal> {
        self.by(&self.person(seat), action)
    }

    pub fn attempt(&mut self, seat: u8, chosen: Move) -> Result<(), Refusal> {
        self.act(seat, making(chosen))
    }

    #[track_caller]
    pub fn make(&mut self, seat: u8, chosen: Move) {
        self.attempt(seat, chosen).unwrap();
    }

    pub fn single(&self, word: &str, target: Option<u8>) -> Move {
        Move::Play(Play::Card { card: self.card(word), target: target.map(Seat) })
    }

    pub fn pair(&self, word: &str, target: u8) -> Move {
        Move::Play(Play::Pair { family: self.family(word), target: Seat(target) })
    }

    pub fn triple(&self, word: &str, target: u8, named: &str) -> Move {
        Move::Play(Play::Triple {
            family: self.family(word),
            target: Seat(target),
            named: self.family(named),
        })
    }

    /// Plays a card that nobody nopes.
    #[track_caller]
    pub fn play(&mut self, seat: u8, word: &str, target: Option<u8>) {
        self.make(seat, self.single(word, target));
        self.all_pass();
    }

    pub fn all_pass(&mut self) {
        self.round().awaited.iter().for_each(|seat| self.make(seat.0, Move::Pass));
    }

    /// Lets time pass, and says whether a deadline fell due.
    pub fn wait(&mut self, seconds: u64) -> bool {
        self.now = self.now.after(Duration::from_secs(seconds));
        self.game.tick(self.now, &mut self.rng)
    }

    pub fn round(&self) -> RoundView {
        self.game.dealt().unwrap().round.table()
    }

    /// Whose turn it is, and how many turns they owe.
    pub fn turn(&self) -> (u8, u16) {
        (self.round().turn.seat.0, self.round().turn.owed)
    }

    pub fn view(&self, seat: u8) -> HandView {
        self.game.dealt().unwrap().round.hand_view(Seat(seat))
    }

    pub fn hand(&self, seat: u8) -> Vec<CardRef> {
        self.view(seat).cards
    }

    pub fn pile(&self) -> Vec<CardRef> {
        self.game.dealt().unwrap().round.pile()
    }

    pub fn scene(&self, seat: u8) -> Scene {
        self.game.scene(Some(self.person(seat).id))
    }

    pub fn change(&mut self, change: &Change) -> Result<(), Refusal> {
        let asker = Asker { person: &person(0), moderator: false, now: self.now };
        self.game.set_up(asker, self.game.step, |options| options.change(change))
    }
}
