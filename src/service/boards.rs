//! Which message is the board of a table or a game. It is stored, so that every process knows of the same one.

use super::live::{Live, Saved, retrying};
use super::{Failure, Service, StateKind};
use crate::ids::TableKey;
use crate::store::{Posted, StateKey};

/// How many boards are looked at when the bot starts.
const LATEST: u64 = 200;

impl Service {
    /// The boards with a cue that were played at last.
    pub async fn latest_boards(&self) -> Result<Vec<StateKey>, Failure> {
        Ok(self.store.latest_boards(LATEST).await?)
    }

    pub async fn board(&self, (key, kind): StateKey) -> Result<Posted, Failure> {
        match kind {
            StateKind::Table => Ok(self.tables.live.lock(key).await?.board()),
            StateKind::Game => Ok(self.games.live.lock(key).await?.board()),
        }
    }

    /// Records a message that shows the state. The newer of it and the board is the board from now on, and the other
    /// is returned, to be deleted.
    pub async fn board_posted(&self, state: StateKey, new: Posted) -> Result<Option<u64>, Failure> {
        let newer = |old: Posted| {
            if old.message > new.message { old } else { Posted { cue: new.cue.or(old.cue), ..new } }
        };
        let old = self.change_board(state, newer).await?;
        Ok(old.message.min(new.message).filter(|_| old.message != new.message))
    }

    /// Records that a message is gone, if it is still the board.
    pub async fn board_lost(&self, state: StateKey, gone: u64) -> Result<(), Failure> {
        let without = |old: Posted| Posted { message: old.message.filter(|it| *it != gone), ..old };
        self.change_board(state, without).await.map(drop)
    }

    /// Returns what was recorded before.
    async fn change_board(
        &self,
        (key, kind): StateKey,
        change: impl Fn(Posted) -> Posted,
    ) -> Result<Posted, Failure> {
        match kind {
            StateKind::Table => retrying(|| swap(&self.tables.live, key, &change)).await,
            StateKind::Game => retrying(|| swap(&self.games.live, key, &change)).await,
        }
    }
}

async fn swap<S: Saved>(
    live: &Live<S>,
    key: TableKey,
    change: impl Fn(Posted) -> Posted,
) -> Result<Posted, Failure> {
    let guard = live.lock(key).await?;
    let old = guard.board();
    if change(old) != old {
        guard.set_board(change(old)).await?;
    }
    Ok(old)
}
