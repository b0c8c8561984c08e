//! How a process learns of changes that it did not make.

pub use super::postgres::Deafness;
use super::sql::sql;
use super::{Driver, StateKind, Store, StoreError};
use crate::ids::TableKey;

/// So many states fit in the 8,000 bytes of one notification.
const IN_A_NOTICE: usize = 150;

/// A channel's table or its game.
pub type StateKey = (TableKey, StateKind);

/// What is stored of a state, in brief. It differs after any change that a subscriber has to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    /// The number of the last commit.
    pub seq: u64,
    /// A checksum of the channel's sessions.
    pub sessions: u64,
}

impl Store {
    /// Tells the processes that are listening which states have changed. `sender` tells them apart.
    ///
    /// It is no part of the commit, where it would make all the database's commits take turns.
    pub async fn announce(&self, sender: u64, changed: &[StateKey]) -> Result<(), StoreError> {
        for changed in changed.chunks(IN_A_NOTICE) {
            let rows: Vec<_> = changed.iter().map(|(key, kind)| (key.guild, key.channel, *kind)).collect();
            let notice = serde_json::json!((sender, rows)).to_string();
            self.query(sql!("SELECT 1::bigint FROM pg_notify('cutdeck', $1)", notice.as_str())).await?;
        }
        Ok(())
    }

    /// Passes on what others than `listener` announce, until the connection is lost. Behind a transaction pooler
    /// it hears nothing, so it is never the only way to learn of a change.
    pub async fn listen(&self, listener: u64, hear: impl Fn(StateKey)) -> Deafness {
        let Driver::Postgres(postgres) = &*self.driver else { return std::future::pending().await };
        let read = |notice: &str| {
            let Ok((sender, rows)) = serde_json::from_str::<(u64, Vec<(_, _, _)>)>(notice) else { return };
            for (guild, channel, kind) in rows.into_iter().filter(|_| sender != listener) {
                hear((TableKey { guild, channel }, kind));
            }
        };
        postgres.listen(read).await
    }

    pub async fn latest_boards(&self, most: u64) -> Result<Vec<StateKey>, StoreError> {
        let select = sql!(
            "SELECT guild, channel, kind FROM states JOIN journal USING (guild, channel, kind, seq)
             WHERE cue IS NOT NULL ORDER BY at DESC LIMIT $1",
            most,
        );
        let kind = |number| if number == StateKind::Game as u64 { StateKind::Game } else { StateKind::Table };
        self.query(select).await?.into_iter().map(|mut row| Ok((row.key()?, kind(row.number()?)))).collect()
    }

    /// Each state's revision, in the same order, in one query. PostgreSQL only.
    pub async fn revisions(&self, states: &[StateKey]) -> Result<Vec<Revision>, StoreError> {
        let array = |column: fn(&StateKey) -> u64| {
            let numbers: Vec<_> =
                states.iter().map(|state| column(state).cast_signed().to_string()).collect();
            format!("{{{}}}", numbers.join(","))
        };
        let select = sql!(
            "SELECT coalesce(seq, 0), (
                 SELECT coalesce(sum(expires % 1000000007), 0)::bigint FROM passes
                 WHERE (passes.guild, passes.channel, passes.kind, asked.kind) = (asked.guild, asked.channel, 1, 0)
             ) FROM unnest($1::bigint[], $2::bigint[], $3::bigint[])
             WITH ORDINALITY AS asked (guild, channel, kind, position)
             LEFT JOIN states USING (guild, channel, kind) ORDER BY position",
            array(|(key, _)| key.guild_or_zero()).as_str(),
            array(|(key, _)| key.channel).as_str(),
            array(|(_, kind)| *kind as u64).as_str(),
        );
        let rows = self.query(select).await?.into_iter();
        rows.map(|mut row| Ok(Revision { seq: row.number()?, sessions: row.number()? })).collect()
    }
}
