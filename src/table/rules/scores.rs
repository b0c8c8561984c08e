//! Players' points, the score sheet, and named counters.

use super::Transaction;
use crate::deck::names;
use crate::table::piles::SeatId;
use crate::table::{Event, Player, Refusal, What, limits};

impl Transaction<'_> {
    pub fn add_points(&mut self, to: &Player, change: i64) -> Result<(), Refusal> {
        if let Some((seat, counter, _)) = self.own_counter(to) {
            return self.add_to_counter(seat, &counter, change);
        }
        let player = self.known(to)?;
        let total = self.change_points(&player, change)?;
        self.record_about(What::Scored { change, total }, Some(player));
        Ok(())
    }

    /// Setting a counter to nothing removes it.
    pub fn set_points(&mut self, of: &Player, points: i64) -> Result<(), Refusal> {
        if let Some((seat, counter, now)) = self.own_counter(of) {
            return self.add_to_counter(seat, &counter, points.saturating_sub(now));
        }
        let player = self.known(of)?;
        let total =
            self.change_points(&player, points.saturating_sub(self.table.points(&player).unwrap_or(0)))?;
        self.record_about(What::SetScore(total), Some(player.clone()));
        if points == 0 && self.table.seat_of(&player).is_none() {
            self.table.scores.retain(|(scorer, _)| !scorer.is(&player));
        }
        Ok(())
    }

    /// Scores may go below zero, so that betting needs no setting up.
    pub fn move_points(&mut self, from: &Player, to: &Player, points: Option<i64>) -> Result<(), Refusal> {
        let (payer, receiver) = (self.known(from)?, self.known(to)?);
        let points = match points.or(self.table.points(&payer)) {
            Some(points @ 1..) if !payer.is(&receiver) => points,
            _ if points.is_none() => return Err(Refusal::NoPoints(payer.name)),
            _ => return Err(Refusal::PointsGoNowhere),
        };
        let is_here = self.table.points(&payer).is_some() || self.table.seat_of(&payer).is_some();
        if payer.user.is_none() && !is_here {
            return Err(Refusal::NoSuchCounter(payer.name));
        }
        self.change_points(&payer, -points)?;
        let total = self.change_points(&receiver, points)?;
        self.record_about(What::Paid { payer, points, total }, Some(receiver));
        Ok(())
    }

    pub fn score_round(&mut self, round: Option<usize>, points: &[(Player, i64)]) -> Result<(), Refusal> {
        let number = self.table.sheet.next_round();
        match round {
            Some(round) if round < number => return Err(Refusal::RoundScored(round)),
            Some(round) if round > number => return Err(Refusal::Gone),
            _ if points.is_empty() => return Err(Refusal::EmptyRound),
            _ => self.record(Event::new(What::ScoredRound(number))),
        }
        let mut line: Vec<(Player, i64)> = Vec::new();
        for (player, change) in points {
            let player = self.known(player)?;
            if line.iter().any(|(other, _)| other.is(&player)) {
                return Err(Refusal::EmptyRound);
            }
            let total = self.change_points(&player, *change)?;
            self.record_about(What::Scored { change: *change, total }, Some(player.clone()));
            line.push((player, *change));
        }
        self.table.sheet.add(&line);
        if self.table.sheet.players.len() > limits::SCORES { Err(Refusal::TooManyScores) } else { Ok(()) }
    }

    pub fn end_match(&mut self, lowest_wins: bool, seen: u64) -> Result<(), Refusal> {
        self.require(crate::table::right::Right::Finish)?;
        if seen != self.original.step {
            return Err(Refusal::Changed { step: self.original.step });
        }
        let standings = self.table.standings(lowest_wins).players;
        if standings.iter().all(|it| it.score.is_none_or(|score| score == 0)) {
            return Err(Refusal::NoScores);
        }
        for winner in standings.into_iter().filter(|it| it.won) {
            self.record_about(
                What::Won(winner.score.unwrap_or(0)),
                Some(Player { user: winner.user, name: winner.name }),
            );
        }
        let seated: Vec<_> = self.table.seated().map(|seat| seat.player.clone()).collect();
        self.table.scores.retain(|(scorer, _)| !seated.iter().any(|player| player.is(scorer)));
        self.table.sheet = crate::table::Sheet::default();
        Ok(())
    }

    pub fn add_to_counter(&mut self, seat: SeatId, counter: &str, change: i64) -> Result<(), Refusal> {
        let seat = self.table.seat_mut(seat).ok_or(Refusal::Gone)?;
        let (counter, value) =
            seat.counters.iter_mut().find(|(name, _)| name == counter).ok_or(Refusal::Gone)?;
        *value = within_limits(value.saturating_add(change))?;
        let (what, player) =
            (What::Tallied { counter: counter.clone(), change, total: *value }, seat.player.clone());
        self.record_about(what, Some(player));
        Ok(())
    }

    /// The seat's counter that a plain name means, with its value: "Life" for the actor's, or "bo's Life".
    fn own_counter(&self, named: &Player) -> Option<(SeatId, String, i64)> {
        let typed = named.user.is_none().then(|| names::fold(&named.name))?;
        self.table.seated().find_map(|seat| {
            let is_actors = seat.player.user == Some(self.context.actor.id);
            let (name, value) = seat.counters.iter().find(|(name, _)| {
                typed == names::fold(&format!("{}'s {name}", seat.player.name))
                    || is_actors && typed == names::fold(name)
            })?;
            Some((seat.id, name.clone(), *value))
        })
    }

    pub fn change_points(&mut self, player: &Player, change: i64) -> Result<i64, Refusal> {
        let total = within_limits(self.table.points(player).unwrap_or(0).saturating_add(change))?;
        let is_full = self.table.scores.len() >= limits::SCORES;
        match self.table.scores.iter_mut().find(|(scorer, _)| scorer.is(player)) {
            Some(score) => *score = (player.clone(), total),
            None if is_full => return Err(Refusal::TooManyScores),
            None => self.table.scores.push((player.clone(), total)),
        }
        Ok(total)
    }
}

fn within_limits(total: i64) -> Result<i64, Refusal> {
    if (-limits::POINTS..=limits::POINTS).contains(&total) { Ok(total) } else { Err(Refusal::Points) }
}
