//! A game as format 1 stored it, when the kitten game was the only one.

use serde::Deserialize;

use super::action::Step;
use super::clock::Clock;
use super::contest::{Contest, Dealt, Ending, Stage};
use super::kittens::{Mix, Options, Round};
use super::lobby::Lobby;
use super::rules::Rules;
use super::seat::Player;
use crate::ids::{Timestamp, UserId};

#[derive(Clone, Deserialize)]
pub struct FirstFormat {
    step: Step,
    lobby: FirstLobby,
    stage: FirstStage,
    abandoned_at: Timestamp,
    dealt_at: Option<Step>,
}

#[derive(Clone, Deserialize)]
struct FirstLobby {
    host: UserId,
    players: Vec<Player>,
    settings: Times,
    mix: Mix,
}

#[derive(Clone, Deserialize)]
struct Times {
    nope_window: u32,
    turn_limit: Option<u32>,
}

#[derive(Clone, Deserialize)]
enum FirstStage {
    Lobby,
    Dealt { round: Box<Round>, clock: Clock },
    Ended(Ending),
}

impl From<FirstFormat> for Contest<Round> {
    fn from(game: FirstFormat) -> Self {
        let FirstLobby { host, players, settings: Times { nope_window, turn_limit }, mix } = game.lobby;
        let stage = match game.stage {
            FirstStage::Lobby => Stage::Lobby,
            FirstStage::Ended(ending) => Stage::Ended(ending),
            FirstStage::Dealt { mut round, clock } => {
                let (gone, missed, called) = (round.departed(), round.take_time_outs(), round.awaited());
                // It did not keep when a decision arose, which matters only in a nope window.
                let began = clock
                    .deadline()
                    .map_or(Timestamp(0), |until| Timestamp(until.0 - i64::from(nope_window) * 1000));
                let dealt = Dealt::new(*round, clock, game.dealt_at.unwrap_or(game.step), began);
                Stage::Dealt(Box::new(Dealt { gone, missed, called, ..dealt }))
            }
        };
        let lobby =
            Lobby { host, players, is_arranged: false, turn_limit, options: Options { nope_window, mix } };
        Self { step: game.step, lobby, stage, is_unannounced: false, abandoned_at: game.abandoned_at }
    }
}
