//! Acting on tables: apply, commit, and only then hand out what may be seen.

use std::sync::Arc;

use super::encoding::{decode, encode};
use super::live::{Guard, Live, Saved, retrying};
use super::{Call, Failure, Feed, Shared, Versions, patch, with_decks};
use crate::deck::{Deck, Library};
use crate::ids::{Person, TableKey, UserId};
use crate::secrecy::Private;
use crate::store::{NewEntry, StateKind, Statement, Store};
use crate::table::{Action, Applied, Context, Event, Journaled, Record, Refusal, Shelf, Table, TableViews};

pub struct Tables {
    pub(super) live: Live<Table>,
    pub(super) store: Store,
    pub(super) versions: Arc<Versions>,
    feed: Arc<Feed>,
}

/// An action that has been committed.
pub struct Acted {
    pub record: Record,
    /// The same record with what only the actor saw, if there was anything.
    pub private: Option<Private<Record>>,
    pub views: TableViews,
    /// The message that shows the table, if any does.
    pub board: Option<u64>,
}

impl Saved for Table {
    const KIND: StateKind = StateKind::Table;

    async fn open(snapshot: &[u8], versions: &Versions) -> Result<Self, Failure> {
        let table: Self = decode(snapshot)?;
        let shelf = Shelf::new(versions.get_all(table.versions()).await?);
        table.with_shelf(shelf).map_err(Failure::damaged)
    }

    fn snapshot(&self) -> Result<Vec<u8>, Failure> {
        encode(self)
    }

    fn decks(&self) -> &[Arc<Deck>] {
        self.shelf().decks()
    }

    fn people(&self) -> Vec<UserId> {
        self.users()
    }

    fn calls_for_a_board(&self) -> bool {
        self.awaits_somebody()
    }
}

impl Tables {
    pub(super) fn new(shared: &Shared) -> Self {
        Self {
            live: Live::new(shared),
            store: shared.store.clone(),
            versions: Arc::clone(&shared.versions),
            feed: Arc::clone(&shared.feed),
        }
    }

    pub async fn look(&self, key: TableKey) -> Result<TableViews, Failure> {
        Ok(TableViews::new(Arc::clone(self.live.lock(key).await?.state())))
    }

    /// `company` are people whose pages will ask for their scenes as soon as it is committed.
    pub async fn act(
        &self,
        call: &Call,
        library: &Library,
        action: &Action,
        company: &[Person],
    ) -> Result<Acted, Failure> {
        let acted = retrying(|| self.try_act(call, library, action, company)).await;
        self.explained(call, acted).await
    }

    /// Adds a line of chat to the journal. The table stays as it is, byte for byte, so its last move can still be undone.
    pub async fn chat(&self, call: &Call, text: &str) -> Result<(), Failure> {
        let events = vec![crate::table::chat(text)?];
        retrying(|| async {
            let guard = self.live.lock(call.key).await?;
            let table = Arc::clone(guard.state());
            let snapshot =
                if guard.stored().seq == 0 { table.snapshot()? } else { guard.stored().snapshot.clone() };
            let action = Arc::new(journaled(&guard, call, events.clone(), Shelf::default()));
            let recent = guard.recent.then(action);
            guard.commit(table, snapshot, call.entry(encode(&events)?), recent).await.map(drop)
        })
        .await
    }

    /// Takes back the last action, and returns its record too. `seen` is the step that the asker takes for the last.
    pub async fn undo(
        &self,
        call: &Call,
        library: &Library,
        seen: Option<u64>,
    ) -> Result<(Acted, Record), Failure> {
        let undone = retrying(|| self.try_undo(call, library, seen)).await;
        self.explained(call, undone).await
    }

    async fn try_act(
        &self,
        call: &Call,
        library: &Library,
        action: &Action,
        company: &[Person],
    ) -> Result<Acted, Failure> {
        let (guard, also) = match (self.live.lock(call.key).await, action) {
            (Err(Failure::Damaged(_)), Action::Reset { .. }) => {
                let (guard, keep_damaged) = self.live.lock_damaged(call.key).await?;
                (guard, vec![keep_damaged])
            }
            (guard, _) => (guard?, Vec::new()),
        };
        self.act_on(guard, also, call, library, action, company).await
    }

    /// `also` stands or falls with the commit.
    pub(super) async fn act_on(
        &self,
        guard: Guard<'_, Table>,
        mut also: Vec<Statement>,
        call: &Call,
        library: &Library,
        action: &Action,
        company: &[Person],
    ) -> Result<Acted, Failure> {
        let apply = || guard.state().apply(action, context(call, library, &guard), &mut rand::rng());
        let Applied { table, events, before } = with_decks(call.key.owner(), library, apply).await?;
        if before.is_some() {
            self.versions.share(table.decks());
        }
        // Whoever is removed from the table loses its pages in the same commit.
        let removed: Vec<UserId> = events.iter().filter_map(Event::removed_user).collect();
        also.extend(removed.iter().map(|user| Statement::end_passes(call.key, Some(*user))));
        if let Action::Finish { lowest_wins, .. } = *action {
            let finished = guard.state().standings(lowest_wins);
            also.extend(Statement::keep_match(
                call.key,
                StateKind::Table,
                guard.next_seq(),
                call.at,
                &finished,
            ));
        }
        let snapshot = table.snapshot()?;
        let undo = match before {
            Some(before) => {
                let before = before.snapshot()?;
                also.extend(self.refit_last_undo(call.key, &guard, &before).await?);
                patch::between(&snapshot, &before)
            }
            None if guard.state().step() == 0 => patch::between(&snapshot, &guard.state().snapshot()?),
            None => patch::between(&snapshot, &guard.stored().snapshot),
        };
        let entry =
            NewEntry { undo: Some(undo.map_err(Failure::internal)?), also, ..call.entry(encode(&events)?) };
        let shelf = table.shelf().joined(guard.state().shelf());
        let (action, board) = (Arc::new(journaled(&guard, call, events, shelf)), guard.stored().board);
        let (table, recent) = (Arc::new(table), guard.recent.then(Arc::clone(&action)));
        let commit = guard.commit(Arc::clone(&table), snapshot, entry, Arc::clone(&recent));
        // The commit is mostly a wait for the disk.
        let meanwhile = async { recent.prepare(&TableViews::new(table), company) };
        let table = tokio::join!(biased; commit, meanwhile).0?;
        if !removed.is_empty() {
            self.feed.publish_passes(call.key);
        }
        Ok(Acted::of(&action, table, board))
    }

    /// A patch fits one snapshot only. When undoing the next action will give `restored` and not the table as it
    /// is, the last action's patch has to be made anew for that.
    async fn refit_last_undo(
        &self,
        key: TableKey,
        guard: &Guard<'_, Table>,
        restored: &[u8],
    ) -> Result<Option<Statement>, Failure> {
        let step = guard.state().step();
        let undo = if step == 0 { None } else { self.store.undo_patch(key, step).await? };
        let Some(earlier) = undo.and_then(|undo| patch::apply(&guard.stored().snapshot, &undo)) else {
            return Ok(None);
        };
        let refitted = patch::between(restored, &earlier).map_err(Failure::internal)?;
        Ok(Some(Statement::replace_undo(key, step, &refitted)))
    }

    async fn try_undo(
        &self,
        call: &Call,
        library: &Library,
        seen: Option<u64>,
    ) -> Result<(Acted, Record), Failure> {
        let guard = self.live.lock(call.key).await?;
        let step = guard.state().step();
        if seen.is_some_and(|seen| seen != step) {
            return Err(
                Refusal::Changed { step: if seen < Some(step) { step } else { guard.stored().seq } }.into()
            );
        }
        let undo = self.store.undo_patch(call.key, step).await?.ok_or(Refusal::NothingToUndo)?;
        let last = self.action_at(call.key, step).await?.ok_or(Refusal::NothingToUndo)?;
        let snapshot = patch::apply(&guard.stored().snapshot, &undo).ok_or(Refusal::NothingToUndo)?;
        let table = Table::open(&snapshot, &self.versions).await?;
        let events =
            guard.state().undoing(&last.actor, &last.events, &table, context(call, library, &guard))?;
        let mut also = vec![Statement::mark_undone(call.key, step)];
        also.extend(
            last.events.iter().any(Event::ends_a_match).then(|| Statement::forget_match(call.key, step)),
        );
        let entry = NewEntry { also, ..call.entry(encode(&events)?) };
        let (action, board) = (journaled(&guard, call, events, last.shelf.clone()), guard.stored().board);
        // It strikes an earlier line through, so the log is read anew.
        let table = guard.commit(Arc::new(table), snapshot, entry, Arc::default()).await?;
        Ok((Acted::of(&action, table, board), last.public()))
    }

    /// Finds out what lies behind a refusal: this very interaction having been acted on before, or somebody
    /// else's action.
    pub(super) async fn explained<T>(&self, call: &Call, outcome: Result<T, Failure>) -> Result<T, Failure> {
        let Err(Failure::Refused(refusal)) = outcome else { return outcome };
        self.live.refuse_repeat(call).await?;
        let Refusal::Changed { step } = refusal else { return Err(refusal.into()) };
        Err(self
            .action_at(call.key, step)
            .await?
            .map_or(refusal.into(), |action| Failure::Overtaken(Box::new(action.public()))))
    }
}

fn context<'a>(call: &'a Call, library: &'a Library, guard: &Guard<'_, Table>) -> Context<'a> {
    Context { actor: &call.actor, moderator: call.moderator, library, step: guard.next_seq() }
}

fn journaled(guard: &Guard<'_, Table>, call: &Call, events: Vec<Event>, shelf: Shelf) -> Journaled {
    Journaled { step: guard.next_seq(), at: call.at, actor: call.actor.clone(), undone: false, events, shelf }
}

impl Acted {
    fn of(action: &Journaled, table: Arc<Table>, board: Option<u64>) -> Self {
        let private = action.is_privy(action.actor.id).then(|| action.private(action.actor.id));
        Self { record: action.public(), private, views: TableViews::new(table), board }
    }
}
