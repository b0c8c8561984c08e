//! Finished matches, and what people have chosen for their next ones.

use super::sql::{Row, sql};
use super::{StateKind, Statement, Store, StoreError};
use crate::ids::{Person, TableKey, Timestamp, UserId};
use crate::matches::{Finished, Finisher, Kept, Results, Tally};

/// A server's games count together; outside a server, each chat has its own.
fn owner(key: TableKey) -> u64 {
    key.guild.unwrap_or(key.channel)
}

impl Statement {
    /// `seq` is that of the commit which ended the match.
    pub fn keep_match(
        key: TableKey,
        kind: StateKind,
        seq: u64,
        at: Timestamp,
        finished: &Finished,
    ) -> Vec<Self> {
        let row = |(line, player): (u64, &Finisher)| {
            sql!(
                "INSERT INTO finishers
                 (owner, at, channel, kind, seq, line, game, game_name, among_people, player, name, place, won, points)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)",
                owner(key),
                at,
                key.channel,
                kind,
                seq,
                line,
                finished.key.as_str(),
                finished.name.as_str(),
                u64::from(finished.is_among_people()),
                player.user.map_or(0, |user| user.0),
                player.name.as_str(),
                player.place as u64,
                u64::from(player.won),
                serde_json::json!([player.score, player.rounds]).to_string().as_str(),
            )
        };
        (0..).zip(&finished.players).map(row).collect()
    }

    /// For a match at the free table whose ending is undone.
    pub fn forget_match(key: TableKey, seq: u64) -> Self {
        sql!(
            "DELETE FROM finishers WHERE owner = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            owner(key),
            key.channel,
            StateKind::Table,
            seq
        )
    }

    pub fn keep_preference(user: UserId, game: &str, command: &str) -> Self {
        sql!(
            "INSERT INTO preferences (person, game, command) VALUES ($1, $2, $3)
             ON CONFLICT (person, game) DO UPDATE SET command = excluded.command",
            user.0,
            game,
            command,
        )
    }

    /// `owner` is a server, or a chat outside one.
    pub fn erase_results_at(owner: u64) -> [Self; 2] {
        [
            sql!("DELETE FROM game_results WHERE owner = $1", owner),
            sql!("DELETE FROM finishers WHERE owner = $1", owner),
        ]
    }

    /// The matches still count on their server, but are no part of the channel's history.
    pub(super) fn detach_matches(key: TableKey) -> Self {
        sql!("UPDATE finishers SET channel = 0 WHERE owner = $1 AND channel = $2", owner(key), key.channel)
    }

    /// The others' matches stay whole, with `stand_in` for the user's name.
    pub fn erase_results_of(user: UserId, stand_in: &str) -> [Self; 3] {
        [
            sql!("DELETE FROM game_results WHERE player = $1", user.0),
            sql!("DELETE FROM preferences WHERE person = $1", user.0),
            sql!("UPDATE finishers SET player = 0, name = $2 WHERE player = $1", user.0, stand_in),
        ]
    }
}

impl Store {
    pub async fn preference(&self, user: UserId, game: &str) -> Result<Option<String>, StoreError> {
        let select = sql!("SELECT command FROM preferences WHERE person = $1 AND game = $2", user.0, game);
        self.query_one(select).await?.map(|mut row| row.text()).transpose()
    }

    /// Everybody's totals in each game. A person may have several lines for one game, each with a name that they have had.
    pub async fn results(&self, key: TableKey) -> Result<Vec<Results>, StoreError> {
        let select = sql!(
            "SELECT player, name, game, CAST(1 AS BIGINT), played, won, CAST(0 AS BIGINT) AS latest
             FROM game_results WHERE owner = $1
             UNION ALL
             SELECT player, name, game, among_people, COUNT(*), CAST(SUM(won) AS BIGINT), MAX(at)
             FROM finishers WHERE owner = $1 AND player <> 0 GROUP BY player, name, game, among_people
             ORDER BY latest",
            owner(key),
        );
        let read = |mut row: Row| {
            let (person, game) = (Person { id: UserId(row.number()?), name: row.text()? }, row.text()?);
            let (is_among_people, tally) =
                (row.number()? != 0, Tally { played: row.number()?, won: row.number()? });
            let (among_people, against_computers) =
                if is_among_people { (tally, Tally::default()) } else { (Tally::default(), tally) };
            Ok(Results { person, game, among_people, against_computers })
        };
        self.query(select).await?.into_iter().map(read).collect()
    }

    /// The latest matches of the server, or of the channel alone, oldest first. `rows` bounds the players that are read.
    pub async fn matches(
        &self,
        key: TableKey,
        is_channel_only: bool,
        rows: u64,
    ) -> Result<Vec<Kept>, StoreError> {
        let select = sql!(
            "SELECT at, line, game, game_name, among_people, player, name, place, won, points FROM finishers
             WHERE owner = $1 AND (channel = $2 OR $3 = CAST(0 AS BIGINT))
             ORDER BY at DESC, channel DESC, kind DESC, seq DESC, line DESC LIMIT $4",
            owner(key),
            key.channel,
            u64::from(is_channel_only),
            rows,
        );
        let mut matches: Vec<Kept> = Vec::new();
        for mut row in self.query(select).await?.into_iter().rev() {
            let (at, line) = (Timestamp(row.number()?.cast_signed()), row.number()?);
            let finished = Finished { key: row.text()?, name: row.text()?, players: Vec::new() };
            let is_among_people = row.number()? != 0;
            matches.extend((line == 0).then_some(Kept { at, is_among_people, finished }));
            let (user, name) = (Some(UserId(row.number()?)).filter(|user| user.0 != 0), row.text()?);
            let (place, won) = (row.number()? as usize, row.number()? != 0);
            let (score, rounds) = serde_json::from_str(&row.text()?).unwrap_or_default();
            // The oldest match may have been cut by the limit, and is left out.
            if let Some(kept) = matches.last_mut() {
                kept.finished.players.push(Finisher { user, name, place, won, score, rounds });
            }
        }
        Ok(matches)
    }

    /// The channels of a server in which a user has played and a game is open.
    pub async fn games_of(&self, user: UserId, guild: u64, most: u64) -> Result<Vec<TableKey>, StoreError> {
        self.keys(sql!(
            "SELECT states.guild, states.channel FROM appearances JOIN states USING (guild, channel)
             WHERE person = $1 AND states.guild = $2 AND kind = $3 AND deadline IS NOT NULL ORDER BY deadline LIMIT $4",
            user.0,
            guild,
            StateKind::Game,
            most,
        ))
        .await
    }
}
