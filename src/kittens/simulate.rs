//! Whole games played at random, for the tests and the benchmark.

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use thiserror::Error;

use super::game::NOPE_GUARD;
use super::round::Round;
use super::{Action, Change, Game, Lobby, Mix, Move, Player, Refusal, Seat, computer};
use crate::ids::{Person, Timestamp, UserId};

/// Far more actions than the longest game takes.
const MAX_ACTIONS: usize = 100_000;

/// Something that must never happen in a game.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum Fault {
    #[error("a legal action was refused: {0}")]
    Refused(#[from] Refusal),
    #[error("the game is waiting for nobody, or does not end")]
    Stuck,
    #[error("a card was lost or made")]
    CardsChanged,
    #[error("the pile is not as the players have reason to believe")]
    Misled,
    #[error("the game ended without exactly one player left")]
    NoSoleWinner,
}

/// Plays one game with random moves, leavers, time-outs and now and then computer players, and checks it all the
/// way. `watch` sees the game after every action. Returns how many actions it took.
pub fn random_game(
    mix: &Mix,
    players: usize,
    seed: u64,
    mut watch: impl FnMut(&Game),
) -> Result<usize, Fault> {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let mut now = Timestamp(0);
    let mut game = start(mix, players, now, rng)?;
    let lobby = game.view().lobby;
    let dealt = census(game.round().ok_or(Fault::Stuck)?);
    let mut checked = None;
    for actions in 0..MAX_ACTIONS {
        watch(&game);
        let round = game.round().ok_or(Fault::NoSoleWinner)?;
        if checked.replace(game.step()) != Some(game.step()) {
            audit(round, &dealt)?;
        }
        if let Some(winner) = round.winner() {
            return if round.alive().eq([winner]) { Ok(actions) } else { Err(Fault::NoSoleWinner) };
        }
        if rng.random_ratio(1, 12) {
            now = game.deadline().ok_or(Fault::Stuck)?;
            game.tick(now, rng);
        } else {
            let (who, action) = random_action(round, &lobby, rng).ok_or(Fault::Stuck)?;
            if action == Action::Move(Move::Nope) {
                now = now.after(NOPE_GUARD);
            }
            game.act(who, Some(game.step()), action, now, rng)?;
        }
    }
    Err(Fault::Stuck)
}

/// Plays two-player games of the computer against uniformly random moves, each deal from both seats in turn.
/// Returns how many the computer won.
pub fn duels(mix: &Mix, games: u64) -> Result<u64, Fault> {
    let mut won = 0;
    for game in 0..games {
        let rng = &mut SmallRng::seed_from_u64(game / 2);
        let computer_seat = Seat(u8::from(game % 2 == 1));
        let mut round = Round::deal(mix, 2, rng).map_err(Refusal::from)?;
        while round.winner().is_none() {
            let seat = round.awaited().next().ok_or(Fault::Stuck)?;
            let chosen = if seat == computer_seat {
                computer::choose(&round.hand_view(seat), rng)
            } else {
                round.moves(seat).choose(rng).copied()
            };
            round.play(seat, chosen.ok_or(Fault::Stuck)?, rng)?;
        }
        won += u64::from(round.winner() == Some(computer_seat));
    }
    Ok(won)
}

fn start(mix: &Mix, players: usize, now: Timestamp, rng: &mut SmallRng) -> Result<Game, Refusal> {
    let person = |number: usize| Person { id: UserId(number as u64), name: format!("Player {number}") };
    let host = person(1);
    let mut game = Game::open(&host, mix.clone(), now);
    for number in 2..=players {
        if rng.random_ratio(1, 10) {
            let one_more = Change::Computers(game.view().lobby.computers() + 1);
            game.act(&host, None, Action::Change(one_more), now, rng)?;
        } else {
            game.act(&person(number), None, Action::Join, now, rng)?;
        }
    }
    game.act(&host, None, Action::Start, now, rng)?;
    Ok(game)
}

fn random_action<'a>(round: &Round, lobby: &'a Lobby, rng: &mut SmallRng) -> Option<(&'a Person, Action)> {
    let (seat, action) = if rng.random_ratio(1, 300) {
        (round.alive().filter(|seat| lobby.is_human(*seat)).choose(rng)?, Action::Leave)
    } else {
        let seat = round.awaited().choose(rng)?;
        (seat, Action::Move(*round.moves(seat).choose(rng)?))
    };
    match lobby.player(seat)? {
        Player::Human(person) => Some((person, action)),
        Player::Computer { .. } => None,
    }
}

/// How many copies of each card there are.
fn census(round: &Round) -> Vec<u16> {
    let mut counts = Vec::new();
    for card in round.cards() {
        counts.resize(counts.len().max(usize::from(card.0) + 1), 0);
        if let Some(count) = counts.get_mut(usize::from(card.0)) {
            *count += 1;
        }
    }
    counts
}

fn audit(round: &Round, dealt: &[u16]) -> Result<(), Fault> {
    if census(round) != dealt {
        return Err(Fault::CardsChanged);
    }
    if round.matches_beliefs() { Ok(()) } else { Err(Fault::Misled) }
}
