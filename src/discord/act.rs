//! Acting on the table for a request, and telling the table about it.

use std::sync::Arc;

use super::Request;
use crate::deck::Library;
use crate::present::{self, Message, Post, Reply, record};
use crate::scene::Press;
use crate::service::{Acted, Failure};
use crate::table::{Action, DeckRef, DeckView, Record, TableViews};

/// An action that has been committed, and what is needed to tell of it.
pub struct Done {
    pub acted: Acted,
    pub library: Arc<Library>,
    /// Whether a board is showing it.
    on_board: bool,
}

impl Request {
    pub async fn library(&self) -> Result<Arc<Library>, Failure> {
        self.app.service.libraries.at(&self.call).await
    }

    pub async fn look(&self) -> Result<TableViews, Failure> {
        self.app.service.tables.look(self.call.key).await
    }

    pub async fn act(&self, action: Action) -> Result<Done, Failure> {
        let (acted, library) = self.app.service.act(&self.call, &action).await?;
        Ok(self.done(acted, library))
    }

    pub async fn press(&self, press: &Press) -> Result<Done, Failure> {
        let library = self.library().await?;
        let acted = self.app.service.tables.press(&self.call, &library, press, &[]).await?;
        Ok(self.done(acted, library))
    }

    /// Also returns the record of what was undone.
    pub async fn undo(&self, seen: Option<u64>) -> Result<(Done, Record), Failure> {
        let library = self.library().await?;
        let (acted, undone) = self.app.service.tables.undo(&self.call, &library, seen).await?;
        Ok((self.done(acted, library), undone))
    }

    /// Acts, and answers with a line about it.
    pub async fn act_and_tell(&self, action: Action) -> Result<Reply, Failure> {
        let done = self.act(action).await?;
        let table = done.acted.views.table();
        Ok(done.reply(|record| present::table::line(record, &table)))
    }

    fn done(&self, acted: Acted, library: Arc<Library>) -> Done {
        let on_board = acted.board.is_some_and(|board| self.app.following.reaches(self, board));
        Done { acted, library, on_board }
    }
}

impl Done {
    /// A public action is answered in public. A private one gets a private answer, and the table gets its line.
    pub fn reply(self, present: impl Fn(&Record) -> Message) -> Reply {
        let line = self.acted.private.as_ref().and_then(|_| self.line());
        match self.acted.private {
            Some(private) => Reply::new(Post::Private(private.map(|record| present(&record)))).then(line),
            None => Reply::public(present(&self.acted.record)),
        }
    }

    /// The public line for an action whose answer the table does not see, unless the board says it all.
    pub fn line(&self) -> Option<Post> {
        let is_needed = !self.on_board || record::needs_a_message(&self.acted.record);
        is_needed.then(|| Post::Public(present::table::line(&self.acted.record, &self.acted.views.table())))
    }

    pub fn deck(&self, deck: &DeckRef) -> Result<DeckView, Failure> {
        Ok(self.acted.views.deck(deck, self.acted.record.actor.id, &self.library)?)
    }
}
