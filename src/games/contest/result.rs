//! What a match comes to: its score sheet, its ranking, and the record that is kept of it.

use super::{Contest, Dealt};
use crate::games::outcome::Outcome;
use crate::games::rules::{LobbyOptions, Rules};
use crate::games::seat::{Player, Seat};
use crate::matches::{Finished, Finisher};
use crate::scene::{Rank, ScoreSheet};
use crate::text::{self, and_list};

/// The sheet of a long match shows its last rounds.
const ROUNDS_SHOWN: usize = 30;

impl<R: Rules> Contest<R> {
    /// The seats that share a score: a team each, or a seat each.
    fn sides(&self) -> Vec<Vec<Seat>> {
        let mut seats: Vec<_> = Seat::all(self.lobby.players.len()).collect();
        seats.sort_by_key(|seat| self.lobby.team_of(*seat));
        let are_partners = |a: &Seat, b: &Seat| {
            self.lobby.team_of(*a).is_some_and(|team| Some(team) == self.lobby.team_of(*b))
        };
        seats.chunk_by(are_partners).map(<[_]>::to_vec).collect()
    }

    fn names(&self, seats: &[Seat]) -> String {
        let players = seats.iter().filter_map(|seat| self.lobby.players.get(seat.index()));
        and_list(&players.map(|player| text::plain(player.name())).collect::<Vec<_>>())
    }

    pub(super) fn sheet(&self, round: &R) -> ScoreSheet {
        let (rounds, sides) = (round.rounds(), self.sides());
        if rounds.is_empty() {
            return ScoreSheet::default();
        }
        let earlier = rounds.len().saturating_sub(ROUNDS_SHOWN);
        let row =
            |gains: &Vec<i64>| sides.iter().map(|side| gains.get(side.first()?.index()).copied()).collect();
        ScoreSheet {
            columns: sides.iter().map(|side| self.names(side)).collect(),
            earlier,
            rounds: rounds.iter().skip(earlier).map(row).collect(),
            totals: sides
                .iter()
                .map(|side| side.first().and_then(|seat| round.score(*seat)).unwrap_or(0))
                .collect(),
        }
    }

    pub(super) fn headline(&self, outcome: &Outcome) -> String {
        match outcome.winners() {
            [] => "The game is lost".to_owned(),
            [winner] => format!("🏆 {} wins!", self.names(&[*winner])),
            winners => format!("🏆 {} win!", self.names(winners)),
        }
    }

    /// Everyone who played, best first. Somebody who left wins nothing. Once another has taken their seat they lose nothing either,
    /// and are listed only with a score of their own.
    fn finishers(&self, dealt: &Dealt<R>, outcome: &Outcome) -> Vec<Finisher> {
        let finisher = |player: &Player, place, won, score, rounds| Finisher {
            user: player.user(),
            name: player.name().to_owned(),
            place,
            won,
            score,
            rounds,
        };
        let (mut all, rounds) = (Vec::new(), dealt.round.rounds());
        for seats in &outcome.places {
            let place = all.len() + 1;
            all.extend(seats.iter().filter_map(|seat| {
                let won = outcome.winners().contains(seat) && !self.has_gone(*seat);
                let gains =
                    rounds.iter().map(|gains| gains.get(seat.index()).copied().unwrap_or(0)).collect();
                Some(finisher(
                    self.lobby.players.get(seat.index())?,
                    place,
                    won,
                    dealt.round.score(*seat),
                    gains,
                ))
            }));
        }
        for former in dealt.former.iter().filter(|it| it.score.is_some()) {
            let user = former.player.user();
            match all.iter_mut().find(|it| user.is_some() && it.user == user) {
                Some(again) => again.score = again.score.map(|score| score + former.score.unwrap_or(0)),
                None => all.push(finisher(&former.player, all.len() + 1, false, former.score, Vec::new())),
            }
        }
        all
    }

    pub(super) fn ranking(&self, dealt: &Dealt<R>, outcome: &Outcome) -> Vec<Rank> {
        let rank = |it: Finisher| Rank {
            place: it.place,
            name: text::plain(&it.name),
            won: it.won,
            score: it.score,
        };
        self.finishers(dealt, outcome).into_iter().map(rank).collect()
    }

    pub(super) fn record(&self) -> Option<Finished> {
        let (dealt, about) = (self.dealt()?, self.lobby.options.about());
        let players = self.finishers(dealt, &dealt.round.outcome()?);
        Some(Finished { key: about.key.clone(), name: about.name.clone(), players })
    }
}
