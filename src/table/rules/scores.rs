//! Players' points and named counters.

use super::Turn;
use crate::table::{Player, Refusal, What, limits};

impl Turn<'_> {
    pub fn add_points(&mut self, to: &Player, change: i64) -> Result<(), Refusal> {
        let player = self.known(to)?;
        let total = self.change_points(&player, change)?;
        self.record_about(What::Scored { change, total }, Some(player));
        Ok(())
    }

    /// Setting a counter to nothing removes it.
    pub fn set_points(&mut self, of: &Player, points: i64) -> Result<(), Refusal> {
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

    fn change_points(&mut self, player: &Player, change: i64) -> Result<i64, Refusal> {
        let total = self.table.points(player).unwrap_or(0).saturating_add(change);
        if !(-limits::POINTS..=limits::POINTS).contains(&total) {
            return Err(Refusal::Points);
        }
        let is_full = self.table.scores.len() >= limits::SCORES;
        match self.table.scores.iter_mut().find(|(scorer, _)| scorer.is(player)) {
            Some(score) => *score = (player.clone(), total),
            None if is_full => return Err(Refusal::TooManyScores),
            None => self.table.scores.push((player.clone(), total)),
        }
        Ok(total)
    }
}
