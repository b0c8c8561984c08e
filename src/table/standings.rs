//! A match at the free table, as its scores would end it.

use super::Table;
use crate::deck::names::fold;
use crate::matches::{Finished, Finisher};

impl Table {
    /// Everyone who has a seat, best first. A host who was never scored only ran the game.
    pub fn standings(&self, lowest_wins: bool) -> Finished {
        let plays = |player: &super::Player| {
            self.points(player).is_some() || !player.user.is_some_and(|user| self.is_host(user))
        };
        let mut players: Vec<_> =
            self.seated().map(|seat| &seat.player).filter(|player| plays(player)).collect();
        let merit = |player| self.points(player).unwrap_or(0) * if lowest_wins { -1 } else { 1 };
        players.sort_by_key(|player| -merit(player));
        let finisher = |&player| {
            let place = 1 + players.iter().filter(|other| merit(other) > merit(player)).count();
            let column = self.sheet.players.iter().position(|column| column.is(player));
            let gain = |round: &Vec<Option<i64>>| column.and_then(|at| *round.get(at)?).unwrap_or(0);
            Finisher {
                user: player.user,
                name: player.name.clone(),
                place,
                won: place == 1,
                score: Some(self.points(player).unwrap_or(0)),
                rounds: self.sheet.rounds.iter().map(gain).collect(),
            }
        };
        let name = self.session.as_ref().map_or("Free table", |session| &session.setup.name);
        // The prefix keeps a set-up apart from an enforced game of the same name.
        Finished {
            key: format!("table:{}", fold(name)),
            name: name.to_owned(),
            players: players.iter().map(finisher).collect(),
        }
    }
}
