//! Whole games played at random, for the tests and the benchmark.

use std::time::Duration;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use thiserror::Error;

use super::about::About;
use super::action::{Action, Asker};
use super::contest::{AnyGame, Contest};
use super::refusal::Refusal;
use super::rules::{GameRng, LobbyOptions, Rules};
use super::seat::Seat;

use crate::ids::{Person, Timestamp, UserId};

use crate::scene::Command;

/// Far more actions than the longest game takes.
const MAX_ACTIONS: usize = 100_000;
/// So many people may come to a game, those who began it included.
const STRANGERS: usize = 14;
/// After so many actions people play as a computer would, since some games never end by chance.
const AIMLESS: usize = 300;
/// Longer than any rule asks people to hold back.
const THOUGHT: Duration = Duration::from_secs(2);

/// Something that must never happen in a game.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum Fault {
    #[error("a legal action was refused: {0}")]
    Refused(#[from] Refusal),
    #[error("the game is waiting for nobody, or does not end")]
    Stuck,
    #[error("a card or a chip was lost or made, or the state contradicts itself")]
    Miscounted,
    #[error("a computer had no legal move")]
    AtALoss,
}

/// What the tests and the benchmark do with a game, whichever it is.
pub trait Trial: Sync {
    fn about(&self) -> &About;

    /// Plays a game with this number of players and seed, and returns how many actions it took.
    fn random_game(&self, players: usize, seed: u64) -> Result<usize, Fault>;

    /// Plays the match of this number, and says whether its one computer won. That takes each seat in turn, and the others pick
    /// evenly among their legal moves.
    fn computer_wins(&self, players: usize, number: u64) -> Result<bool, Fault>;
}

/// A game with its usual options.
pub(super) struct Case<R: Rules>(pub R::Options);

/// Makes something of each built-in game, and of the kitten game with its larger deck.
macro_rules! each_game {
    ($kind:ty) => {{
        use $crate::games::{holdem, kittens, scripted, simulate::Case};
        let library = $crate::import::Folder::open(None).map(|folder| folder.library()).unwrap_or_default();
        let party = library.get($crate::deck::DeckId::of("Kitten Party")).and_then(|deck| deck.deck().ok());
        let kittens =
            [None, party.map(|deck| &**deck)].map(|deck| kittens::Options::new(&library, deck).ok());
        let mut all: Vec<Box<$kind>> = vec![Box::new(Case::<holdem::Holdem>(holdem::Stakes::USUAL))];
        all.extend(
            kittens.into_iter().flatten().map(|it| Box::new(Case::<kittens::Round>(it)) as Box<$kind>),
        );
        let files = library.games().filter_map(|game| scripted::Options::new(game, 0).ok());
        all.extend(files.map(|it| Box::new(Case::<scripted::Scripted>(it)) as Box<$kind>));
        all
    }};
}
#[cfg(test)]
pub(super) use each_game;

pub fn trials() -> Vec<Box<dyn Trial>> {
    each_game!(dyn Trial)
}

impl<R: Rules> Trial for Case<R> {
    fn about(&self) -> &About {
        self.0.about()
    }

    fn random_game(&self, players: usize, seed: u64) -> Result<usize, Fault> {
        random_game::<R>(self.0.clone(), players, seed, |_| true)
    }

    fn computer_wins(&self, players: usize, number: u64) -> Result<bool, Fault> {
        computer_wins::<R>(&self.0, players, number)
    }
}

pub(super) fn person(number: usize) -> Person {
    Person { id: UserId(number as u64 + 1), name: format!("Player {number}") }
}

/// Plays one game with random settings and moves, people who come and go, time-outs and now and then computer players, and checks
/// it all the way. `watch` sees the game after every action, and says whether to go on. Returns how many actions it took.
pub(super) fn random_game<R: Rules>(
    options: R::Options,
    players: usize,
    seed: u64,
    mut watch: impl FnMut(&Contest<R>) -> bool,
) -> Result<usize, Fault> {
    let (rng, mut now) = (&mut GameRng::seed_from_u64(seed), Timestamp(1_800_000_000_000));
    let mut game = start::<R>(options, players, now, rng)?;
    let card_counts =
        |game: &Contest<R>| game.dealt().and_then(|dealt| dealt.round.card_counts()).ok_or(Fault::Miscounted);
    let dealt = card_counts(&game)?;
    for actions in 0..MAX_ACTIONS {
        let goes_on = watch(&game);
        if card_counts(&game)? != dealt {
            return Err(Fault::Miscounted);
        }
        if game.is_over() || !goes_on {
            return Ok(actions);
        }
        match random_action(&game, actions > AIMLESS, rng).filter(|_| rng.random_ratio(11, 12)) {
            Some((user, action)) => {
                now = now.after(THOUGHT);
                let asker =
                    Asker { person: &Person { id: user, name: String::new() }, moderator: false, now };
                let is_a_move = matches!(action, Action::Move(_));
                // Whether somebody may come or go is for the match to say, and a refusal must change nothing.
                let before = (!is_a_move).then(|| game.clone());
                match game.act(asker, Some(game.step), action, rng) {
                    Err(_) if before.is_some_and(|before| before == game) => {}
                    acted => acted?,
                }
            }
            None if game.deadline() == game.expiry() => {}
            None => {
                now = now.max(game.deadline().ok_or(Fault::Stuck)?);
                // Long windows could add up to a week with no press.
                game.abandoned_at = Timestamp(i64::MAX);
                game.tick(now, rng);
            }
        }
    }
    Err(Fault::Stuck)
}

fn start<R: Rules>(
    options: R::Options,
    players: usize,
    now: Timestamp,
    rng: &mut GameRng,
) -> Result<Contest<R>, Refusal> {
    let mut game = Contest::<R>::open(&person(0), options, now);
    // One setting may bring others, or take them away.
    for index in 0.. {
        let settings = game.lobby.options.settings();
        let Some((value, _)) = settings.get(index).and_then(|setting| setting.choices.choose(rng)) else {
            break;
        };
        game.lobby.set(index, *value)?;
    }
    let mut actions = Vec::new();
    let computers = (1..players).filter(|_| game.about().has_computers && rng.random_ratio(1, 10)).count();
    actions.extend((1..=computers).map(|count| (0, Action::Computers(count))));
    actions.extend((1..players - computers).map(|number| (number, Action::Join)));
    for (number, action) in actions.into_iter().chain([(0, Action::Start)]) {
        game.act(Asker { person: &person(number), moderator: false, now }, None, action, rng)?;
    }
    Ok(game)
}

/// Mostly a move by someone who is awaited; now and then one out of turn, or somebody who comes or goes.
fn random_action<R: Rules>(
    game: &Contest<R>,
    is_earnest: bool,
    rng: &mut GameRng,
) -> Option<(UserId, Action)> {
    let dealt = game.dealt()?;
    let round = &dealt.round;
    let anyone = Seat::all(game.lobby.players.len()).filter(|seat| !round.is_out(*seat)).choose(rng)?;
    let is_stopped = game.deadline() == game.expiry();
    let stranger = person(rng.random_range(0..STRANGERS)).id;
    match rng.random_range(0..if is_stopped { 14 } else { 600 }) {
        0 | 1 => return Some((game.lobby.user_at(anyone)?, Action::Leave)),
        2 | 3 => return Some((game.lobby.user_at(anyone)?, Action::SitOut)),
        4 | 5 => return Some((stranger, Action::Remove(anyone))),
        6..10 => return Some((stranger, Action::Join)),
        10..20 => return Some((game.lobby.user_at(anyone)?, Action::Join)),
        20 | 21 if round.is_endless() => return Some((game.lobby.host, Action::End)),
        _ if dealt.clock.is_paused() => return None,
        _ => {}
    }
    let butts_in = rng.random_ratio(1, 4) && !round.moves(anyone).is_empty();
    let seat = if butts_in { anyone } else { *round.awaited().choose(rng)? };
    let sensible = (is_earnest && !butts_in).then(|| R::stand_in(&round.view(Some(seat)), rng)).flatten();
    let chosen =
        sensible.filter(|_| !round.is_endless()).or_else(|| round.moves(seat).into_iter().choose(rng))?;
    Some((game.person_at(seat)?, Action::Move(Command::of(&chosen))))
}

fn computer_wins<R: Rules>(options: &R::Options, players: usize, number: u64) -> Result<bool, Fault> {
    let rng = &mut GameRng::seed_from_u64(number);
    let computer = Seat::all(players).cycle().nth((number % players.max(1) as u64) as usize);
    let mut round = R::deal(options, players, rng)?;
    for _ in 0..MAX_ACTIONS {
        if let Some(outcome) = round.outcome() {
            return Ok(computer.is_some_and(|seat| outcome.winners().contains(&seat)));
        }
        let Some(&seat) = round.awaited().first() else {
            round.time_out(None, rng);
            continue;
        };
        let chosen = if Some(seat) == computer {
            R::choose(&round.view(computer), rng).ok_or(Fault::AtALoss)?
        } else {
            round.moves(seat).into_iter().choose(rng).ok_or(Fault::Stuck)?
        };
        round.play(seat, chosen, rng)?;
    }
    Err(Fault::Stuck)
}
