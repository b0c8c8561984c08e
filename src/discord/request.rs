//! One interaction, reduced to what handlers need.

use std::sync::{Arc, Mutex, PoisonError};

use poise::serenity_prelude::Permissions;

use super::App;
use super::gateway::{Clicked, Origin};
use crate::deck::{Deck, LazyDeck, Library};
use crate::ids::{TableKey, Timestamp};
use crate::present::Reply;
use crate::service::{self, Call, Failure};
use crate::table::{DeckRef, DeckView, TableViews};

/// A request to Discord holds at most 25 MiB, whatever a server's boosts allow a file. The rest is for its text.
const MOST_FILE_BYTES: usize = 24 << 20;

pub struct Request {
    pub app: Arc<App>,
    pub call: Call,
    pub token: String,
    /// The message whose control was used, if any.
    pub clicked: Option<Clicked>,
    /// Whether the bot can post and edit here without an interaction. It cannot where only a user installed it,
    /// nor where it lacks a permission, as in a private channel.
    pub reaches_channel: bool,
    /// How many bytes of files a message may carry that is sent or edited with this interaction's token.
    pub upload_limit: usize,
    /// The same for a message that the bot sends or edits by itself: none without Attach Files.
    pub channel_upload_limit: usize,
    /// Whether the asker may manage this server. Outside a server, everyone manages their own.
    pub manager: bool,
    pub roles: Vec<u64>,
    /// Empty where the channel has none.
    pub channel_name: String,
    outcome: Mutex<Option<Result<Reply, Failure>>>,
}

/// What came with a control: a menu's picks, or a form's answers in order.
#[derive(Default)]
pub struct Click {
    pub values: Vec<String>,
}

impl Click {
    /// The one value that was picked or typed.
    pub fn value<T: std::str::FromStr>(&self) -> Result<T, Failure> {
        let value = self.values.first().and_then(|value| value.parse().ok());
        value.ok_or_else(|| {
            Failure::declined("That choice is out of date. Open the menu afresh and pick again.")
        })
    }
}

impl Request {
    pub fn new(app: Arc<App>, origin: Origin) -> Self {
        let Origin { guild, channel, .. } = origin;
        let upload_limit = origin.upload_limit.min(MOST_FILE_BYTES);
        let may = |wanted: Permissions| origin.permissions.intersects(wanted | Permissions::ADMINISTRATOR);
        // A DM has no permissions to lack.
        let held = origin.app_permissions.filter(|held| guild.is_some() && !held.administrator());
        let bot_may = |wanted: Permissions| held.is_none_or(|held| held.contains(wanted));
        let send =
            if origin.is_thread { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
        Self {
            app,
            call: Call {
                key: TableKey { guild, channel },
                interaction: origin.id,
                actor: origin.member.person(),
                moderator: may(Permissions::MANAGE_MESSAGES),
                at: Timestamp::now(),
            },
            token: origin.token,
            clicked: origin.clicked,
            reaches_channel: origin.has_the_bot
                && bot_may(Permissions::VIEW_CHANNEL | Permissions::EMBED_LINKS | send),
            upload_limit,
            channel_upload_limit: if bot_may(Permissions::ATTACH_FILES) { upload_limit } else { 0 },
            manager: guild.is_none() || may(Permissions::MANAGE_GUILD),
            roles: origin.roles,
            channel_name: origin.channel_name,
            outcome: Mutex::new(None),
        }
    }

    /// A library's deck with its cards.
    pub async fn open_deck(&self, deck: &LazyDeck) -> Result<Arc<Deck>, Failure> {
        service::open_deck(self.call.key.owner(), deck).await
    }

    /// A deck as the asker finds it at this table.
    pub async fn deck_at(
        &self,
        views: &TableViews,
        deck: &DeckRef,
        library: &Library,
    ) -> Result<DeckView, Failure> {
        service::with_decks(self.call.key.owner(), library, || views.deck(deck, self.call.actor.id, library))
            .await
    }

    /// Ends a slash command. Commands do not send: one path does, which also watches the clock.
    pub fn answer(&self, reply: Reply) -> Result<(), Failure> {
        self.settle(Ok(reply));
        Ok(())
    }

    pub fn settle(&self, outcome: Result<Reply, Failure>) {
        *self.outcome.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
    }

    pub fn take_outcome(&self) -> Option<Result<Reply, Failure>> {
        self.outcome.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
