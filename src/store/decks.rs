//! Deck versions: stored once by content hash, so that editing a deck never changes a table or its history.

use super::sql::{Precondition, sql};
use super::{Statement, Store, StoreError};
use crate::deck::{Deck, Version};
use crate::ids::TableKey;

impl Store {
    pub async fn deck_version(&self, version: Version) -> Result<Option<Vec<u8>>, StoreError> {
        let select = sql!("SELECT content FROM deck_versions WHERE version = $1", version.0.as_slice());
        self.query_one(select).await?.map(|mut row| row.bytes()).transpose()
    }
}

pub(super) fn insert(deck: &Deck) -> Statement {
    sql!(
        "INSERT INTO deck_versions (version, content) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        deck.version().0.as_slice(),
        deck.to_stored().as_slice(),
    )
}

/// Notes that a channel needs a version. The idle update makes a known use count as a changed row.
pub(super) fn record_use(key: TableKey, version: Version) -> Statement {
    sql!(
        "INSERT INTO deck_uses (guild, channel, version) SELECT $1, $2, version FROM deck_versions WHERE version = $3
         ON CONFLICT (guild, channel, version) DO UPDATE SET guild = excluded.guild",
        key.guild_or_zero(),
        key.channel,
        version.0.as_slice(),
    )
    .or_stop(Precondition::MissingDeck)
}
