//! What is stored for a channel's game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::deck::Deck;
use crate::games::{FirstFormat, Game, StoredGame};
use crate::ids::Timestamp;
use crate::service::encoding::{decode, encode};
use crate::service::live::Saved;
use crate::service::{Failure, StateKind, Versions};

#[derive(Clone, Default, Serialize)]
pub struct SavedGame {
    /// It may be over.
    pub latest: Option<Game>,
    #[serde(rename = "reach")]
    pub rights: ChannelRights,
    /// The board of the game before, which stays in the channel as its result.
    pub retired_board: Option<u64>,
    /// Those of the game's decks that the store has. A game that has just been migrated has more.
    #[serde(skip)]
    pub stored_decks: Vec<Arc<Deck>>,
}

/// The same, as any format wrote it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Snapshot {
    latest: Option<StoredGame>,
    /// Where format 1 kept it.
    game: Option<FirstFormat>,
    reach: ChannelRights,
    retired_board: Option<u64>,
}

/// What the bot could do in the channel at the latest action. A time-out has no interaction to tell it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ChannelRights {
    /// Where the bot cannot post by itself, a player's clock waits until they have been shown the decision.
    pub posts: bool,
    pub attaches: bool,
}

impl Saved for SavedGame {
    const KIND: StateKind = StateKind::Game;

    async fn open(snapshot: &[u8], versions: &Versions) -> Result<Self, Failure> {
        let Snapshot { latest, game, reach: rights, retired_board } = decode(snapshot)?;
        let (stored, mut stored_decks) = (latest.or(game.map(StoredGame::from)), Vec::new());
        for version in stored.iter().flat_map(StoredGame::versions) {
            stored_decks.push(versions.get(*version).await?);
        }
        let mut latest =
            stored.map(|game| game.open(stored_decks.clone())).transpose().map_err(Failure::damaged)?;
        latest.iter_mut().for_each(|game| game.set_announced(rights.posts));
        Ok(Self { latest, rights, retired_board, stored_decks })
    }

    fn snapshot(&self) -> Result<Vec<u8>, Failure> {
        encode(self)
    }

    fn decks(&self) -> &[Arc<Deck>] {
        &self.stored_decks
    }

    fn people(&self) -> Vec<crate::ids::UserId> {
        self.latest.iter().flat_map(|game| game.people()).map(|person| person.id).collect()
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.latest.as_ref()?.deadline()
    }

    fn owns_board(&self, message: u64) -> bool {
        self.retired_board != Some(message)
    }
}

impl SavedGame {
    /// A browser has no `rights` to tell, so what was known of the channel holds. If nothing was, the board's follower
    /// finds out.
    pub fn with(&self, mut game: Game, rights: Option<ChannelRights>, retired_board: Option<u64>) -> Self {
        let known = self.latest.as_ref().map(|_| self.rights);
        let rights = rights.or(known).unwrap_or(ChannelRights { posts: true, attaches: true });
        game.set_announced(rights.posts);
        Self { latest: Some(game), rights, retired_board, stored_decks: Vec::new() }
    }

    pub fn is_running(&self) -> bool {
        self.latest.as_ref().is_some_and(|game| !game.is_over())
    }

    pub fn own_board(&self, stored: Option<u64>) -> Option<u64> {
        stored.filter(|_| stored != self.retired_board)
    }
}
