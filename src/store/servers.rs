//! Which servers the bot is in, and when it lost a server or a channel.

use super::sql::sql;
use super::{Statement, Store, StoreError};
use crate::ids::{TableKey, Timestamp};

impl Store {
    /// The servers that this application is or was in, each with the time of its removal.
    pub async fn servers(&self, application: u64) -> Result<Vec<(u64, Option<Timestamp>)>, StoreError> {
        let rows = self.query(sql!("SELECT guild, removed FROM servers WHERE application = $1", application));
        let moment = |millis: u64| Timestamp(millis.cast_signed());
        rows.await?
            .into_iter()
            .map(|mut row| Ok((row.number()?, row.optional_number()?.map(moment))))
            .collect()
    }

    pub async fn channels_deleted_before(&self, moment: Timestamp) -> Result<Vec<TableKey>, StoreError> {
        self.keys(sql!("SELECT guild, channel FROM deleted_channels WHERE at < $1", moment)).await
    }
}

impl Statement {
    pub fn joined_server(application: u64, guild: u64) -> Self {
        sql!(
            "INSERT INTO servers (guild, application) VALUES ($1, $2)
             ON CONFLICT (guild) DO UPDATE SET application = excluded.application, removed = NULL
             WHERE servers.removed IS NOT NULL OR servers.application <> excluded.application",
            guild,
            application,
        )
    }

    pub fn left_server(application: u64, guild: u64, at: Timestamp) -> Self {
        sql!(
            "UPDATE servers SET removed = $3 WHERE guild = $1 AND application = $2 AND removed IS NULL",
            guild,
            application,
            at,
        )
    }

    pub fn forget_server(guild: u64) -> Self {
        sql!("DELETE FROM servers WHERE guild = $1 AND removed IS NOT NULL", guild)
    }

    /// Notes nothing about a channel that was never played in.
    pub fn channel_deleted(key: TableKey, at: Timestamp) -> Self {
        sql!(
            "INSERT INTO deleted_channels (guild, channel, at)
             SELECT DISTINCT guild, channel, $3 FROM states WHERE guild = $1 AND channel = $2
             ON CONFLICT DO NOTHING",
            key.guild_or_zero(),
            key.channel,
            at,
        )
    }
}
