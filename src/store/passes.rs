//! Links to the live table, and the sessions that they are exchanged for. Only hashes of their tokens are kept.

use super::sql::{Committed, Precondition, Row, sql};
use super::{Statement, Store, StoreError};
use crate::ids::{Person, TableKey, Timestamp, UserId};

/// How many links, and how many sessions, one person has at one table. A further one ends the oldest.
const EACH: u64 = 10;

/// Leave to play as one person at one table.
#[derive(Clone, Debug)]
pub struct Pass {
    pub key: TableKey,
    pub person: Person,
    /// Until when they have a moderator's rights.
    pub moderator_until: Timestamp,
    /// A fingerprint of the roles with which they were last known to see the channel, or 0 if that is in doubt.
    pub roles: u64,
    /// The channel's name, or nothing if that is not known.
    pub place: String,
}

#[derive(Clone, Copy)]
pub enum PassKind {
    Link = 0,
    Session = 1,
}

impl Store {
    /// With the order of its holder's hand.
    pub async fn pass(
        &self,
        hash: &[u8],
        kind: PassKind,
        now: Timestamp,
    ) -> Result<Option<(Pass, Vec<u8>)>, StoreError> {
        let select = sql!(
            "SELECT guild, channel, person, name, moderator_until, roles, place, hand_order FROM passes
             WHERE hash = $1 AND kind = $2 AND expires > $3",
            hash,
            kind as u64,
            now,
        );
        let Some(mut row) = self.query_one(select).await? else { return Ok(None) };
        Ok(Some((read(&mut row)?, row.optional_bytes()?.unwrap_or_default())))
    }

    pub async fn latest_link(
        &self,
        key: TableKey,
        user: UserId,
        now: Timestamp,
    ) -> Result<Option<Pass>, StoreError> {
        let select = sql!(
            "SELECT guild, channel, person, name, moderator_until, roles, place FROM passes
             WHERE guild = $1 AND channel = $2 AND person = $3 AND kind = 0 AND expires > $4
             ORDER BY expires DESC LIMIT 1",
            key.guild_or_zero(),
            key.channel,
            user.0,
            now,
        );
        self.query_one(select).await?.as_mut().map(read).transpose()
    }

    /// Stores a pass, in place of the link that it `replaces`. False if that has been used up meanwhile.
    pub async fn add_pass(
        &self,
        hash: &[u8],
        (pass, kind): (&Pass, PassKind),
        expires: Timestamp,
        replaces: Option<&[u8]>,
    ) -> Result<bool, StoreError> {
        let (guild, channel, person) = (pass.key.guild_or_zero(), pass.key.channel, pass.person.id.0);
        let name = pass.person.name.as_str();
        let statements = [
            sql!(
                "DELETE FROM passes WHERE hash IN (
                     SELECT hash FROM passes WHERE person = $1 AND guild = $2 AND channel = $3 AND kind = $4
                     ORDER BY expires DESC LIMIT 1000 OFFSET $5
                 )",
                person,
                guild,
                channel,
                kind as u64,
                EACH - 1,
            ),
            // With a link, Discord has just said what the person's name and rights are, so older passes follow that.
            sql!(
                "UPDATE passes SET name = $4, moderator_until = $5, roles = $6
                 WHERE person = $1 AND guild = $2 AND channel = $3 AND $7 = 0",
person, guild, channel, name, pass.moderator_until, pass.roles, kind as u64,
            ),
            sql!(
                "INSERT INTO passes (hash, kind, guild, channel, person, name, moderator_until, roles, place, expires)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                hash,
                kind as u64,
                guild,
                channel,
                person,
                name,
                pass.moderator_until, pass.roles,
pass.place.as_str(),
                expires,
            ),
        ];
        let spend = replaces.map(|link| Statement::end_pass(link).or_stop(Precondition::Conflict));
        Ok(self.transact(spend.into_iter().chain(statements).collect()).await? == Committed::Whole)
    }

    pub async fn holds_a_pass(&self, key: TableKey, user: UserId) -> Result<bool, StoreError> {
        let select = sql!(
            "SELECT kind FROM passes WHERE guild = $1 AND channel = $2 AND person = $3 LIMIT 1",
            key.guild_or_zero(),
            key.channel,
            user.0,
        );
        Ok(self.query_one(select).await?.is_some())
    }

    /// Where a user, or anybody in a server of that id, holds a pass.
    pub async fn tables_with_passes_of(&self, owner: u64) -> Result<Vec<TableKey>, StoreError> {
        self.keys(sql!("SELECT DISTINCT guild, channel FROM passes WHERE person = $1 OR guild = $1", owner))
            .await
    }
}

fn read(row: &mut Row) -> Result<Pass, StoreError> {
    let (key, person) = (row.key()?, Person { id: UserId(row.number()?), name: row.text()? });
    let moderator_until = Timestamp(row.number()?.cast_signed());
    Ok(Pass { key, person, moderator_until, roles: row.number()?, place: row.text()? })
}

impl Statement {
    pub fn end_pass(hash: &[u8]) -> Self {
        sql!("DELETE FROM passes WHERE hash = $1", hash)
    }

    /// One user's passes to a table, or everybody's.
    pub fn end_passes(key: TableKey, user: Option<UserId>) -> Self {
        sql!(
            "DELETE FROM passes WHERE guild = $1 AND channel = $2 AND $3 IN (0, person)",
            key.guild_or_zero(),
            key.channel,
            user.map_or(0, |user| user.0),
        )
    }

    /// Records the roles with which a user sees the channel. Without a user and with 0, it puts everybody's in doubt.
    pub fn set_roles(key: TableKey, user: Option<UserId>, roles: u64) -> Self {
        sql!(
            "UPDATE passes SET roles = $4 WHERE guild = $1 AND channel = $2 AND $3 IN (0, person)",
            key.guild_or_zero(),
            key.channel,
            user.map_or(0, |user| user.0),
            roles,
        )
    }

    pub fn end_expired_passes(now: Timestamp) -> Self {
        sql!("DELETE FROM passes WHERE expires <= $1", now)
    }

    pub fn set_hand_order(hash: &[u8], order: &[u8]) -> Self {
        sql!("UPDATE passes SET hand_order = $2 WHERE hash = $1", hash, order)
    }
}
