//! The games in progress: one a channel, stored apart from its table.

mod memory;
mod overrides;
mod saved;
mod standing;

use std::sync::Arc;

use overrides::TestOverrides;
pub use saved::ChannelRights;
use saved::SavedGame;
pub use standing::{Standing, Visited};

use super::live::{Guard, Live, Saved, retrying};
use super::open_deck;
use super::{Call, Failure, Shared, Uptime};
use crate::deck::{Deck, Library};

use crate::games::{Action, Asker, Game, GameRng, Listed, Refusal, Step};
use crate::ids::{TableKey, Timestamp, UserId};
use crate::scene::{Press, Stage};
use crate::store::{NewEntry, Statement, Store};

const NO_GAME: &str = "There is no game here. Pick one from the list of games.";
const UNDER_WAY: &str = "A game is under way here already. Join it, or have its opener end it first.";
const DAMAGED: &str =
    "What I stored for this channel's game is damaged. Open a new one from the list of games.";

pub struct Games {
    pub(super) live: Live<SavedGame>,
    store: Store,
    uptime: Arc<Uptime>,
    overrides: TestOverrides,
}

impl Games {
    pub(super) fn new(shared: &Shared) -> Self {
        let (store, uptime) = (shared.store.clone(), Arc::clone(&shared.uptime));
        Self { live: Live::new(shared), store, uptime, overrides: TestOverrides::from_env() }
    }

    /// What the games' clocks show at a moment.
    pub(super) fn time(&self, real: Timestamp) -> Timestamp {
        self.overrides.time(real)
    }

    pub async fn standing(&self, key: TableKey) -> Result<Option<Standing>, Failure> {
        let guard = self.live.lock(key).await?;
        Ok(Standing::of(guard.state(), guard.stored().seq, guard.stored().board))
    }

    /// Opens a lobby, unless a game is under way. Whoever opened another game's lobby may replace it, and its people come along.
    /// A request from a browser has no `rights`.
    pub async fn open(
        &self,
        call: &Call,
        rights: Option<ChannelRights>,
        listed: Listed<'_>,
        cards: (&Library, Option<&Deck>),
    ) -> Result<Standing, Failure> {
        for deck in listed.decks(cards.0) {
            open_deck(call.key.owner(), deck).await?;
        }
        let game = Game::open(listed, cards, &call.actor, self.time(call.at)).map_err(Failure::declined)?;
        retrying(|| async {
            let (guard, keep_damaged) = self.lock_or_replace(call.key).await?;
            let (mut game, saved) = (game.clone(), guard.state());
            let mut retired = guard.stored().board;
            if let Some(open) = saved.latest.as_ref().filter(|open| !open.is_over()) {
                let may_change =
                    open.stage() == Stage::Lobby && (call.moderator || open.is_in_charge(call.actor.id));
                let is_the_same = open.about().key == game.about().key
                    && open.decks().first().map(|it| it.version())
                        == game.decks().first().map(|it| it.version());
                if !may_change || is_the_same {
                    self.live.refuse_repeat(call).await?;
                    return Err(Failure::declined(UNDER_WAY));
                }
                game.carry_over(&open.people());
                retired = saved.retired_board;
            }
            let next = saved.with(game, rights, retired);
            let opened =
                Standing::of(&next, guard.next_seq(), None).ok_or_else(|| Failure::declined(NO_GAME))?;
            commit(guard, call.key, next, NewEntry { also: keep_damaged, ..call.entry(Vec::new()) }).await?;
            Ok(opened)
        })
        .await
    }

    /// Takes up one of a scene's offers.
    pub async fn press(
        &self,
        call: &Call,
        rights: Option<ChannelRights>,
        press: &Press,
    ) -> Result<Visited, Failure> {
        self.visit(call, rights, |game, asker, rng| game.press(asker, press, rng)).await
    }

    /// `seen` is the step that the asker saw, if it matters.
    pub async fn act(
        &self,
        call: &Call,
        rights: Option<ChannelRights>,
        seen: Option<Step>,
        action: &Action,
    ) -> Result<Visited, Failure> {
        self.visit(call, rights, |game, asker, rng| game.act(asker, seen, action.clone(), rng)).await
    }

    pub async fn look(&self, call: &Call, rights: Option<ChannelRights>) -> Result<Visited, Failure> {
        self.visit(call, rights, |_, _, _| Ok(())).await
    }

    /// Settles an overdue deadline, and then acts. Even a look may commit, so a request can make only one visit.
    pub async fn visit(
        &self,
        call: &Call,
        rights: Option<ChannelRights>,
        act: impl Fn(&mut Game, Asker, &mut GameRng) -> Result<(), Refusal>,
    ) -> Result<Visited, Failure> {
        retrying(|| async {
            let guard = self.live.lock(call.key).await.map_err(|failure| match failure {
                Failure::Damaged(cause) => {
                    tracing::error!("a stored game is damaged: {cause}");
                    Failure::declined(DAMAGED)
                }
                failure => failure,
            })?;
            let (saved, seq, board) = (Arc::clone(guard.state()), guard.stored().seq, guard.stored().board);
            let before = Standing::of(&saved, seq, board).ok_or_else(|| Failure::declined(NO_GAME))?;

            let (mut game, now) = (before.game.clone(), self.time(call.at));
            let mut rng = self.overrides.rng(game.step());
            let asker = Asker { person: &call.actor, moderator: call.moderator, now };
            let play = |game: &mut Game| {
                (self.catch_up(call.key, game, call.at, &mut rng), act(game, asker, &mut rng))
            };
            let (timed_out, acted) = self.run(call.key, &mut game, play).await?;
            let refusal = acted.err().map(|refusal| match refusal {
                Refusal::Stale if timed_out => Refusal::TooLate,
                refusal => refusal,
            });
            if refusal.is_some() {
                self.live.refuse_repeat(call).await?;
            }
            self.restore_preferences(&before.game, &mut game, &mut rng).await?;
            match rights.map(|rights| rights.posts) {
                Some(false) => self.run(call.key, &mut game, |game| game.hurry(now, &mut rng)).await?,
                // Whoever had not been shown the decision is told of it only now.
                Some(true) if !saved.rights.posts && !game.is_over() => _ = game.allow_for_outage(now),
                _ => {}
            }
            let is_rematch = before.game.is_over() && !game.is_over();
            let next = saved.with(game, rights, if is_rematch { board } else { saved.retired_board });
            let changed = next.latest != saved.latest;
            let seq = if changed { guard.next_seq() } else { seq };
            let after = Standing::of(&next, seq, board).ok_or_else(|| Failure::declined(NO_GAME))?;
            if changed {
                commit(guard, call.key, next, call.entry(Vec::new())).await?;
            }
            Ok(Visited { before, after, refusal })
        })
        .await
    }

    /// Settles a game's deadline, unless a click or another process got there first.
    pub async fn settle(&self, key: TableKey) -> Result<(), Failure> {
        retrying(|| async {
            let (guard, keep_damaged) = self.lock_or_replace(key).await?;
            let (now, mut next) = (Timestamp::now(), SavedGame::clone(guard.state()));
            if keep_damaged.is_empty() && next.deadline().is_none_or(|deadline| deadline > self.time(now)) {
                return Ok(());
            }
            if let Some(game) = &mut next.latest {
                let mut rng = self.overrides.rng(game.step());
                self.run(key, game, |game| self.catch_up(key, game, now, &mut rng)).await?;
            }
            commit(guard, key, next, NewEntry { also: keep_damaged, ..NewEntry::unprompted(now) }).await
        })
        .await
    }

    /// Starts the clocks that waited for a scene to be shown to `viewer`, or with None to the channel. `unseen` is what
    /// that scene's status said.
    pub async fn shown(&self, key: TableKey, unseen: Option<u64>, viewer: Option<UserId>) {
        let Some(step) = unseen.map(Step) else { return };
        let start = |saved: &SavedGame, now| {
            let mut next = saved.clone();
            next.latest.as_mut()?.shown(step, viewer, now).then_some(next)
        };
        if let Err(failure) = Box::pin(self.amend(key, start)).await {
            tracing::warn!("a player's clock waits for their next look: {failure}");
        }
    }

    /// Records that a board could not be posted by itself, so that nobody's clock runs on a decision they have not seen.
    pub async fn cannot_announce(&self, key: TableKey) -> Result<(), Failure> {
        self.amend(key, |saved, _| {
            let game = saved.latest.clone().filter(|_| saved.rights.posts && saved.is_running())?;
            Some(saved.with(game, Some(ChannelRights { posts: false, ..saved.rights }), saved.retired_board))
        })
        .await
    }

    /// Commits a change that is nobody's move, if `change` makes one.
    async fn amend(
        &self,
        key: TableKey,
        change: impl Fn(&SavedGame, Timestamp) -> Option<SavedGame>,
    ) -> Result<(), Failure> {
        retrying(|| async {
            let guard = self.live.lock(key).await?;
            let now = Timestamp::now();
            let Some(next) = change(guard.state(), self.time(now)) else { return Ok(()) };
            commit(guard, key, next, NewEntry::unprompted(now)).await
        })
        .await
    }

    /// Lets a game's rules work. A file runs off the async workers, and its computers think less when the bot is busy.
    async fn run<T>(
        &self,
        key: TableKey,
        game: &mut Game,
        work: impl FnOnce(&mut Game) -> T,
    ) -> Result<T, Failure> {
        if !game.is_scripted() {
            return Ok(work(game));
        }
        let work = |others: usize| {
            game.set_effort((self.overrides.effort() / (1 + others)) as u8);
            work(game)
        };
        Ok(crate::heavy::apart(key.owner(), work).await?)
    }

    /// Says whether time ran out.
    fn catch_up(&self, key: TableKey, game: &mut Game, real: Timestamp, rng: &mut GameRng) -> bool {
        if !game.is_over() {
            game.allow_for_outage(self.time(self.uptime.working(key, real)));
        }
        game.tick(self.time(real), rng)
    }

    /// A game that will not open counts as none, and comes with the statement that keeps its remains.
    async fn lock_or_replace(
        &self,
        key: TableKey,
    ) -> Result<(Guard<'_, SavedGame>, Vec<Statement>), Failure> {
        match self.live.lock(key).await {
            Err(Failure::Damaged(cause)) => {
                tracing::error!("a damaged game is being set aside: {cause}");
                self.live.lock_damaged(key).await.map(|(guard, keep)| (guard, vec![keep]))
            }
            locked => Ok((locked?, Vec::new())),
        }
    }
}

async fn commit(
    guard: Guard<'_, SavedGame>,
    key: TableKey,
    mut next: SavedGame,
    mut entry: NewEntry,
) -> Result<(), Failure> {
    next.stored_decks = next.latest.iter().flat_map(Game::decks).cloned().collect();
    let told = guard.state().latest.as_ref().and_then(|game| game.next_line());
    entry.events = next.latest.as_ref().map(|game| game.events_since(told)).unwrap_or_default();
    entry.also.extend(memory::statements(
        key,
        guard.next_seq(),
        entry.at,
        entry.actor.as_ref().map_or(UserId(0), |actor| actor.id),
        [guard.state(), &next],
    ));
    let snapshot = next.snapshot()?;
    guard.commit(Arc::new(next), snapshot, entry, Arc::default()).await.map(drop)
}
