//! What is deleted with time: the records of lost servers and channels, and what pruning drops.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::games::Standing;
use super::{Failure, Service};
use crate::collection::pictures_of;
use crate::deck::ImageId;
use crate::ids::{TableKey, Timestamp, UserId};
use crate::store::{BATCH, Statement};

/// How long everything here waits.
const GRACE_MILLIS: i64 = 30 * 24 * 60 * 60 * 1000;

/// How long a picture stays after its deck has left the library, even if it is not in play: an undo may bring it back.
const RETIRED_MILLIS: i64 = 24 * 60 * 60 * 1000;

/// The servers that the bot is in, by what Discord has told this process's shards.
#[derive(Clone, Default)]
pub struct Membership {
    total_shards: u32,
    by_shard: HashMap<u32, HashSet<u64>>,
    /// Events are handled concurrently, so a change can overtake the list that it follows.
    ahead_of_list: HashMap<u64, bool>,
}

impl Membership {
    pub fn set_shard(&mut self, shard: u32, total_shards: u32, servers: HashSet<u64>) {
        self.total_shards = total_shards;
        self.by_shard.insert(shard, servers);
        for (guild, is_member) in std::mem::take(&mut self.ahead_of_list) {
            self.set_server(guild, is_member);
        }
    }

    /// Says whether that is news.
    pub fn set_server(&mut self, guild: u64, is_member: bool) -> bool {
        let Some(servers) = self.shard_of(guild).and_then(|shard| self.by_shard.get_mut(&shard)) else {
            self.ahead_of_list.insert(guild, is_member);
            return false;
        };
        if is_member { servers.insert(guild) } else { servers.remove(&guild) }
    }

    /// False for a server whose shard is another process's, or has not connected yet.
    pub fn is_known_to_lack(&self, guild: u64) -> bool {
        let servers = self.shard_of(guild).and_then(|shard| self.by_shard.get(&shard));
        servers.is_some_and(|servers| !servers.contains(&guild))
    }

    fn shard_of(&self, guild: u64) -> Option<u32> {
        crate::ids::shard_of(guild, self.total_shards)
    }
}

impl Service {
    /// Brings the stored list of servers up to date, and returns those that are long gone and unused.
    /// Since it compares lists, it also finds the removals that happened while the bot was off.
    pub async fn review_servers(
        &self,
        application: u64,
        membership: &Membership,
        now: Timestamp,
    ) -> Result<Vec<u64>, Failure> {
        let stored: HashMap<_, _> = self.store.servers(application).await?.into_iter().collect();
        let joined = membership.by_shard.values().flatten().filter(|guild| stored.get(guild) != Some(&None));
        let mut changes: Vec<_> = joined.map(|guild| Statement::joined_server(application, *guild)).collect();
        let mut expired = Vec::new();
        for (&guild, removed) in stored.iter().filter(|(guild, _)| membership.is_known_to_lack(**guild)) {
            match removed {
                None => {
                    tracing::info!(
                        "removed from server {guild}; its records go in 30 days unless the bot is added again"
                    );
                    self.end_passes_in(guild, None).await?;
                    changes.push(Statement::left_server(application, guild, now));
                }
                Some(at) if *at < grace_before(now) && !self.is_in_use(guild, now).await? => {
                    expired.push(guild)
                }
                Some(_) => {}
            }
        }
        for batch in changes.chunks(BATCH as usize) {
            self.store.execute(batch.to_vec()).await?;
        }
        Ok(expired)
    }

    pub async fn channel_deleted(&self, key: TableKey, now: Timestamp) -> Result<(), Failure> {
        self.end_passes(key, None).await?;
        Ok(self.store.execute(vec![Statement::channel_deleted(key, now)]).await?)
    }

    pub(super) async fn prune(&self, now: Timestamp) -> Result<(), Failure> {
        for key in self.store.channels_deleted_before(grace_before(now)).await? {
            self.erase_channel(key).await?;
            tracing::info!("deleted the records of channel {}, which was deleted 30 days ago", key.channel);
        }
        self.store.execute(vec![Statement::end_expired_passes(now)]).await?;
        self.libraries.prune_uploads(now).await?;
        self.prune_pictures(now).await?;
        self.store.prune_journals(grace_before(now)).await?;
        Ok(self.store.prune_deck_versions().await?)
    }

    /// Deletes the pictures of deleted and replaced decks, once no card in play shows them.
    async fn prune_pictures(&self, now: Timestamp) -> Result<(), Failure> {
        let before = Timestamp(now.0.saturating_sub(RETIRED_MILLIS));
        for (owner, mut unused) in self.store.pictures_retired_before(before).await? {
            // A user's decks can be brought to any table where they play.
            let channels = self.store.channels_of_server(owner).await?;
            for key in channels.into_iter().chain(self.store.channels_of_user(UserId(owner)).await?) {
                let shown = self.pictures_in_play(key).await?;
                unused.retain(|picture| !shown.contains(picture));
            }
            for picture in unused {
                self.store.delete_retired_picture(owner, picture).await?;
            }
        }
        Ok(())
    }

    async fn pictures_in_play(&self, key: TableKey) -> Result<HashSet<ImageId>, Failure> {
        let table = unless_damaged(self.tables.live.lock(key).await)?.map(|guard| Arc::clone(guard.state()));
        let decks = table.iter().flat_map(|table| table.shelf().decks());
        let mut shown: HashSet<_> = decks.flat_map(|deck| pictures_of(deck.draft())).collect();
        let game = unless_damaged(self.games.standing(key).await)?.flatten();
        shown.extend(game.iter().flat_map(Standing::pictures));
        Ok(shown)
    }

    /// Deletes a lost server's records, unless somebody has played there since the review.
    pub async fn expire_server(&self, guild: u64, now: Timestamp) -> Result<(), Failure> {
        if self.is_in_use(guild, now).await? {
            return Ok(());
        }
        self.erase_server(guild).await?;
        self.store.execute(vec![Statement::forget_server(guild)]).await?;
        tracing::info!("deleted the records of server {guild}, which removed the bot 30 days ago");
        Ok(())
    }

    /// People can play on in a lost server through their own installs.
    async fn is_in_use(&self, guild: u64, now: Timestamp) -> Result<bool, Failure> {
        // A library's revision is never behind the time of its last change.
        if self.store.library_revision(guild).await?.cast_signed() > grace_before(now).0 {
            return Ok(true);
        }
        for key in self.store.channels_of_server(guild).await? {
            if self.store.was_played_since(key, grace_before(now)).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn unless_damaged<T>(opened: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match opened {
        Err(Failure::Damaged(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn grace_before(now: Timestamp) -> Timestamp {
    Timestamp(now.0.saturating_sub(GRACE_MILLIS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_overtakes_its_shards_list_still_counts() {
        let on_shard = |shard: u64, number: u64| shard << 22 | number;
        let (joined, left, absent) = (on_shard(1, 1), on_shard(1, 2), on_shard(1, 3));
        let mut membership = Membership::default();
        membership.set_server(joined, true);
        membership.set_shard(0, 2, HashSet::new());
        membership.set_server(left, false);
        membership.set_shard(1, 2, HashSet::from([left]));
        let lacking = [joined, left, absent].map(|guild| membership.is_known_to_lack(guild));
        assert_eq!(lacking, [false, true, true]);

        membership.set_shard(1, 2, HashSet::from([left]));
        assert_eq!([joined, left].map(|guild| membership.is_known_to_lack(guild)), [true, false]);
    }
}
