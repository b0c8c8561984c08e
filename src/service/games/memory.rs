//! What outlasts a match: its record, and its players' standing choices.

use super::Games;
use super::saved::SavedGame;
use crate::games::{Game, GameRng};
use crate::ids::{TableKey, Timestamp, UserId};
use crate::matches::{Kept, Results};
use crate::scene::Stage;
use crate::service::{Call, Failure, StateKind};
use crate::store::Statement;

/// Streaks and head-to-head go back this many players of matches, and a channel's history that many.
const ROWS_FOR_FORM: u64 = 5000;
const ROWS_FOR_A_HISTORY: u64 = 60;
const MOST_WAITING: u64 = 10;

impl Games {
    /// Everybody's totals here, and the latest matches.
    pub async fn results(&self, key: TableKey) -> Result<(Vec<Results>, Vec<Kept>), Failure> {
        Ok((self.store.results(key).await?, self.store.matches(key, false, ROWS_FOR_FORM).await?))
    }

    /// The latest matches of a channel, oldest first.
    pub async fn matches(&self, key: TableKey) -> Result<Vec<Kept>, Failure> {
        Ok(self.store.matches(key, true, ROWS_FOR_A_HISTORY).await?)
    }

    /// The channels of the asker's server whose games wait for them, each with its game's name.
    pub async fn waiting_for(&self, call: &Call) -> Result<Vec<(u64, String)>, Failure> {
        let keys = match call.key.guild {
            Some(guild) => self.store.games_of(call.actor.id, guild, MOST_WAITING).await?,
            None => vec![call.key],
        };
        let mut waiting = Vec::new();
        for key in keys {
            let standing = self.standing(key).await.ok().flatten().filter(|it| it.game.awaits(call.actor.id));
            waiting.extend(standing.map(|it| (key.channel, it.about().name.clone())));
        }
        Ok(waiting)
    }

    /// Gives those who have just been dealt in, or have just sat down, what they chose in earlier matches.
    pub(super) async fn restore_preferences(
        &self,
        before: &Game,
        game: &mut Game,
        rng: &mut GameRng,
    ) -> Result<(), Failure> {
        if game.stage() != Stage::Playing {
            return Ok(());
        }
        let is_new = |user| before.stage() != Stage::Playing || before.seat_of(user).is_none();
        for person in game.people().into_iter().filter(|person| is_new(person.id)) {
            let stored = self.store.preference(person.id, &game.about().key).await?;
            if let Some(command) = stored.and_then(|json| serde_json::from_str(&json).ok()) {
                game.restore_preference(person.id, &command, rng);
            }
        }
        Ok(())
    }
}

/// What goes into the commit from `before` to `next`, and so is kept exactly once.
pub(super) fn statements(
    key: TableKey,
    seq: u64,
    at: Timestamp,
    actor: UserId,
    [before, next]: [&SavedGame; 2],
) -> Vec<Statement> {
    let Some((before, game)) = before.latest.as_ref().filter(|it| !it.is_over()).zip(next.latest.as_ref())
    else {
        return Vec::new();
    };
    let record =
        game.finished().map(|finished| Statement::keep_match(key, StateKind::Game, seq, at, &finished));
    let chosen = game.preference(actor).filter(|chosen| before.preference(actor).as_ref() != Some(chosen));
    let chosen =
        chosen.map(|command| Statement::keep_preference(actor, &game.about().key, command.as_json()));
    record.into_iter().flatten().chain(chosen).collect()
}
