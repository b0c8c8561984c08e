//! Who may play in a browser: a link is for one person at one table, and is exchanged once for a session.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use super::{Call, Failure, Service};
use crate::ids::{TableKey, Timestamp, UserId};
use crate::store::{Pass, PassKind, Statement};

pub const LINK_LIFE: Duration = Duration::from_mins(15);
const SESSION_LIFE: Duration = Duration::from_hours(12);
/// Only an interaction says who is a moderator, so a page's rights last this long from its holder's latest link.
pub const RIGHTS_LIFE: Duration = Duration::from_mins(10);

/// The hash of a token. It names a pass, and does not let anybody in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PassId(pub [u8; 16]);

pub struct Session {
    pub id: PassId,
    pub pass: Pass,
    /// As the live table last saved it.
    pub hand_order: Vec<u8>,
}

impl PassId {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).first_chunk().copied().unwrap_or_default())
    }
}

impl Service {
    /// Returns the link's token.
    pub async fn issue_link(&self, pass: &Pass) -> Result<String, Failure> {
        let (token, expires) = (new_token(), Timestamp::now().after(LINK_LIFE));
        self.store.add_pass(&PassId::of(&token).0, (pass, PassKind::Link), expires, None).await?;
        // Its holder's open pages take on the rights that it gives.
        self.feed.publish_passes(pass.key);
        Ok(token)
    }

    /// Returns the session's token, or None for a link that is wrong, used or too old.
    pub async fn exchange_link(&self, link: &str) -> Result<Option<String>, Failure> {
        let link = PassId::of(link).0;
        match self.store.pass(&link, PassKind::Link, Timestamp::now()).await? {
            Some((pass, _)) => self.add_session(&pass, Some(&link)).await,
            None => Ok(None),
        }
    }

    pub async fn latest_link(&self, key: TableKey, user: UserId) -> Result<Option<Pass>, Failure> {
        Ok(self.store.latest_link(key, user, Timestamp::now()).await?)
    }

    /// For somebody whom Discord has vouched for in another way than by a link.
    pub async fn begin_session(&self, pass: &Pass) -> Result<String, Failure> {
        self.add_session(pass, None).await?.ok_or(Failure::Conflict)
    }

    /// None once it has ended.
    pub async fn session(&self, id: PassId) -> Result<Option<Session>, Failure> {
        let found = self.store.pass(&id.0, PassKind::Session, Timestamp::now()).await?;
        Ok(found.map(|(pass, hand_order)| Session { id, pass, hand_order }))
    }

    /// Fails if a page's request has been acted on before.
    pub async fn refuse_repeat(&self, call: &Call) -> Result<(), Failure> {
        self.tables.live.refuse_repeat(call).await
    }

    pub async fn save_hand_order(&self, session: &Session) -> Result<(), Failure> {
        Ok(self.store.execute(vec![Statement::set_hand_order(&session.id.0, &session.hand_order)]).await?)
    }

    pub async fn end_session(&self, session: &Session) -> Result<(), Failure> {
        self.end(session.pass.key, Statement::end_pass(&session.id.0)).await
    }

    /// Ends the links and sessions of somebody who has no seat to be removed from. False if they have none.
    pub async fn put_out(&self, key: TableKey, user: UserId) -> Result<bool, Failure> {
        let holds_one = self.store.holds_a_pass(key, user).await?;
        self.end_passes(key, Some(user)).await.map(|()| holds_one)
    }

    /// Ends the links and sessions at all of a server's tables: one user's, or everybody's.
    pub async fn end_passes_in(&self, guild: u64, user: Option<UserId>) -> Result<(), Failure> {
        for key in self.store.tables_with_passes_of(guild).await? {
            self.end_passes(key, user).await?;
        }
        Ok(())
    }

    /// Records that Discord lets a user with these roles see the channel.
    pub async fn confirm_roles(&self, key: TableKey, user: UserId, roles: u64) -> Result<(), Failure> {
        Ok(self.store.execute(vec![Statement::set_roles(key, Some(user), roles)]).await?)
    }

    /// Has everybody's right to see a channel checked anew, since its settings have changed.
    pub async fn expire_roles(&self, key: TableKey) -> Result<(), Failure> {
        self.end(key, Statement::set_roles(key, None, 0)).await
    }

    /// Ends one user's links and sessions at a table, or everybody's.
    pub async fn end_passes(&self, key: TableKey, user: Option<UserId>) -> Result<(), Failure> {
        self.end(key, Statement::end_passes(key, user)).await
    }

    /// Changes a table's passes, and has its open pages look at theirs again.
    async fn end(&self, key: TableKey, statement: Statement) -> Result<(), Failure> {
        self.store.execute(vec![statement]).await?;
        self.feed.publish_passes(key);
        Ok(())
    }

    async fn add_session(&self, pass: &Pass, link: Option<&[u8]>) -> Result<Option<String>, Failure> {
        let (token, expires) = (new_token(), Timestamp::now().after(SESSION_LIFE));
        let is_added =
            self.store.add_pass(&PassId::of(&token).0, (pass, PassKind::Session), expires, link).await?;
        // It may have pushed out its holder's oldest.
        self.feed.publish_passes(pass.key);
        Ok(is_added.then_some(token))
    }
}

fn new_token() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>())
}
