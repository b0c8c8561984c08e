//! Acting on tables: apply, commit, and only then hand out what may be seen.

use std::sync::Arc;

use super::encoding::{decode, encode};
use super::live::{Held, Live, Saved, retrying};
use super::{Call, Failure, Shared, Versions, patch};
use crate::deck::{Deck, Library};
use crate::ids::{TableKey, UserId};
use crate::secrecy::Private;
use crate::store::{Kind, NewEntry, Statement, Store};
use crate::table::{Action, Applied, Context, Event, Record, Refusal, Shelf, Sight, Table};

pub struct Tables {
    pub(super) live: Live<Table>,
    pub(super) store: Store,
    pub(super) versions: Arc<Versions>,
}

/// An action that has been committed.
pub struct Acted {
    pub record: Record,
    /// The same record with what only the actor saw, if there was anything.
    pub private: Option<Private<Record>>,
    pub sight: Sight,
    /// The message that shows the table, if any does.
    pub board: Option<u64>,
}

impl Saved for Table {
    const KIND: Kind = Kind::Table;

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
        Self { live: Live::new(shared), store: shared.store.clone(), versions: Arc::clone(&shared.versions) }
    }

    pub async fn look(&self, key: TableKey) -> Result<Sight, Failure> {
        Ok(Sight::new(Arc::clone(self.live.lock(key).await?.state())))
    }

    pub async fn act(&self, call: &Call, library: &Library, action: &Action) -> Result<Acted, Failure> {
        let acted = retrying(|| self.try_act(call, library, action)).await;
        self.explained(call, acted).await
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

    async fn try_act(&self, call: &Call, library: &Library, action: &Action) -> Result<Acted, Failure> {
        let (held, also) = match (self.live.lock(call.key).await, action) {
            (Err(Failure::Damaged(_)), Action::Reset { .. }) => {
                let (held, keep_damaged) = self.live.lock_damaged(call.key).await?;
                (held, vec![keep_damaged])
            }
            (held, _) => (held?, Vec::new()),
        };
        self.act_on(held, also, call, library, action).await
    }

    /// `also` stands or falls with the commit.
    pub(super) async fn act_on(
        &self,
        held: Held<'_, Table>,
        mut also: Vec<Statement>,
        call: &Call,
        library: &Library,
        action: &Action,
    ) -> Result<Acted, Failure> {
        let Applied { table, events, before } =
            held.state().apply(action, context(call, library, &held), &mut rand::rng())?;
        if before.is_some() {
            self.versions.share(table.decks());
        }
        let snapshot = table.snapshot()?;
        let undo = match before {
            Some(before) => {
                let before = before.snapshot()?;
                also.extend(self.refit_last_undo(call.key, &held, &before).await?);
                patch::between(&snapshot, &before)
            }
            None if held.state().step() == 0 => patch::between(&snapshot, &held.state().snapshot()?),
            None => patch::between(&snapshot, &held.stored().snapshot),
        };
        let entry =
            NewEntry { undo: Some(undo.map_err(Failure::internal)?), also, ..call.entry(encode(&events)?) };
        let shelf = table.shelf().joined(held.state().shelf());
        commit(held, call, (table, snapshot), entry, &events, &shelf).await
    }

    /// A patch fits one snapshot only. When undoing the next action will give `restored` and not the table as it
    /// is, the last action's patch has to be made anew for that.
    async fn refit_last_undo(
        &self,
        key: TableKey,
        held: &Held<'_, Table>,
        restored: &[u8],
    ) -> Result<Option<Statement>, Failure> {
        let step = held.state().step();
        let undo = if step == 0 { None } else { self.store.undo_patch(key, step).await? };
        let Some(earlier) = undo.and_then(|undo| patch::apply(&held.stored().snapshot, &undo)) else {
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
        let held = self.live.lock(call.key).await?;
        let step = held.state().step();
        if seen.is_some_and(|seen| seen != step) {
            return Err(Refusal::Changed { step: held.stored().seq }.into());
        }
        let undo = self.store.undo_patch(call.key, step).await?.ok_or(Refusal::NothingToUndo)?;
        let last = self.line(call.key, step).await?.ok_or(Refusal::NothingToUndo)?;
        let events = held.state().undoing(&last.entry.actor, &last.events, context(call, library, &held))?;
        let snapshot = patch::apply(&held.stored().snapshot, &undo).ok_or(Refusal::NothingToUndo)?;
        let table = Table::open(&snapshot, &self.versions).await?;
        let entry =
            NewEntry { also: vec![Statement::mark_undone(call.key, step)], ..call.entry(encode(&events)?) };
        let acted = commit(held, call, (table, snapshot), entry, &events, &last.shelf).await?;
        Ok((acted, last.public()))
    }

    /// Finds out what lies behind a refusal: this very interaction having been acted on before, or somebody
    /// else's action.
    pub(super) async fn explained<T>(&self, call: &Call, outcome: Result<T, Failure>) -> Result<T, Failure> {
        let Err(Failure::Refused(refusal)) = outcome else { return outcome };
        self.live.refuse_repeat(call).await?;
        let Refusal::Changed { step } = refusal else { return Err(refusal.into()) };
        Err(self
            .line(call.key, step)
            .await?
            .map_or(refusal.into(), |line| Failure::Overtaken(Box::new(line.public()))))
    }
}

fn context<'a>(call: &'a Call, library: &'a Library, held: &Held<'_, Table>) -> Context<'a> {
    Context { actor: &call.actor, moderator: call.moderator, library, step: held.next_seq() }
}

async fn commit(
    held: Held<'_, Table>,
    call: &Call,
    (table, snapshot): (Table, Vec<u8>),
    entry: NewEntry,
    events: &[Event],
    shelf: &Shelf,
) -> Result<Acted, Failure> {
    let (step, board) = (held.next_seq(), held.stored().board);
    let sight = Sight::new(held.commit(table, snapshot, entry).await?);
    let record = |events| Record { step, at: call.at, actor: call.actor.clone(), undone: false, events };
    let is_privy = events.iter().any(|event| event.facts().is_privy(call.actor.id));
    let private = is_privy.then(|| Event::private(events, shelf, call.actor.id).map(record));
    Ok(Acted { record: record(Event::public(events, shelf)), private, sight, board })
}
