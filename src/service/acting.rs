//! An action with its library, in as few trips to the database as is safe.

use std::sync::Arc;

use super::{Acted, Call, Failure, Service, StateKind};
use crate::deck::Library;
use crate::store::Statement;
use crate::table::Action;

type Done = (Acted, Arc<Library>);

impl Service {
    /// Also returns the library that was played with.
    pub async fn act(&self, call: &Call, action: &Action) -> Result<Done, Failure> {
        if !self.store.is_exclusive()
            && let Some(settled) = Box::pin(self.act_from_memory(call, action)).await
        {
            return settled;
        }
        let library = self.libraries.at(call).await?;
        Ok((self.tables.act(call, &library, action, &[]).await?, library))
    }

    /// Another process has seldom changed anything, and the commit fails if it has, so the reads can be spared.
    /// `None` if they are needed after all: a refusal proves nothing about the state that it came from.
    async fn act_from_memory(&self, call: &Call, action: &Action) -> Option<Result<Done, Failure>> {
        let (library, same_library) = self.libraries.unchecked(call).await?;
        let guard = self.tables.live.lock_unchecked(call.key).await?;
        let guards =
            vec![same_library, Statement::while_board_is(call.key, StateKind::Table, guard.stored().board)];
        match self.tables.act_on(guard, guards, call, &library, action, &[]).await {
            Err(Failure::Refused(_) | Failure::Conflict) => None,
            settled => Some(settled.map(|acted| (acted, library))),
        }
    }
}
