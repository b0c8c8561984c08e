//! Who has played and won how many games.

use super::sql::sql;
use super::{Statement, Store, StoreError};
use crate::ids::{Person, TableKey, UserId};

/// A server's games count together; outside a server, each chat has its own.
fn owner(key: TableKey) -> u64 {
    key.guild.unwrap_or(key.channel)
}

impl Statement {
    pub fn record_result(key: TableKey, game: &str, player: &Person, won: bool) -> Self {
        sql!(
            "INSERT INTO game_results (owner, player, name, played, won, game) VALUES ($1, $2, $3, 1, $4, $5)
             ON CONFLICT (owner, game, player) DO UPDATE
             SET name = excluded.name, played = game_results.played + 1, won = game_results.won + excluded.won",
            owner(key),
            player.id.0,
            player.name.as_str(),
            u64::from(won),
            game,
        )
    }
}

impl Store {
    /// The best players, best first, and then the asker if they are not among them: each with games played and won.
    pub async fn results(
        &self,
        key: TableKey,
        game: &str,
        asker: UserId,
        best: u64,
    ) -> Result<Vec<(Person, u64, u64)>, StoreError> {
        let select = sql!(
            "SELECT player, name, played, won FROM game_results
             WHERE owner = $1 AND game = $4 AND (player = $2 OR player IN (
                 SELECT player FROM game_results WHERE owner = $1 AND game = $4
                 ORDER BY won DESC, played, player LIMIT $3
             ))
             ORDER BY won DESC, played, player",
            owner(key),
            asker.0,
            best,
            game,
        );
        let rows = self.query(select).await?.into_iter();
        rows.map(|mut row| {
            Ok((Person { id: UserId(row.number()?), name: row.text()? }, row.number()?, row.number()?))
        })
        .collect()
    }
}
