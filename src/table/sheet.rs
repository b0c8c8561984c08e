//! The score sheet: what each player scored in each round.

use serde::{Deserialize, Serialize};

use super::{Player, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    /// Its columns.
    pub players: Vec<Player>,
    /// The latest rounds, oldest first. A row is short if somebody came later.
    pub rounds: Vec<Vec<Option<i64>>>,
    /// How many rounds came before those.
    pub earlier: usize,
}

impl Sheet {
    /// The number of the round that is to be scored, from 1.
    pub fn next_round(&self) -> usize {
        self.earlier + self.rounds.len() + 1
    }

    pub(super) fn add(&mut self, points: &[(Player, i64)]) {
        for (player, _) in points {
            if !self.players.iter().any(|known| known.is(player)) {
                self.players.push(player.clone());
            }
        }
        let scored = |column: &Player| points.iter().find(|(it, _)| it.is(column)).map(|(_, points)| *points);
        self.rounds.push(self.players.iter().map(scored).collect());
        if self.rounds.len() > limits::ROUNDS {
            self.rounds.remove(0);
            self.earlier += 1;
        }
    }
}
