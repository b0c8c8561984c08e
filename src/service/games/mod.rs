//! The games in progress: one a channel, stored apart from its table.

mod saved;

use std::sync::Arc;

pub use saved::Reach;
use saved::SavedGame;

use super::live::{Held, Live, Saved, retrying};
use super::{Call, Failure, Shared, Uptime};
use crate::ids::{Person, TableKey, Timestamp, UserId};
use crate::kittens::{Action, Game, HandView, Mix, Player, PublicView, Refusal, Step};
use crate::secrecy::Private;
use crate::store::{NewEntry, Statement, Store};

const NO_GAME: &str = "There is no game here. Open one with /game start.";
const DAMAGED: &str = "What I stored for this channel's game is damaged. Open a new one with /game start.";
const BEST_PLAYERS: u64 = 20;

pub struct Games {
    pub(super) live: Live<SavedGame>,
    store: Store,
    uptime: Arc<Uptime>,
}

/// Where a game stands.
pub struct Standing {
    pub view: PublicView,
    pub board: Option<u64>,
    pub reach: Reach,
}

/// What came of a visit to a game. An overdue deadline is settled even if the action is then refused.
pub struct Outcome {
    pub before: PublicView,
    pub after: Standing,
    pub timed_out: bool,
    pub refusal: Option<Refusal>,
}

/// The asker's hand, or why they have none.
pub type Hand = Result<Private<HandView>, Refusal>;

impl Games {
    pub(super) fn new(shared: &Shared) -> Self {
        Self { live: Live::new(shared), store: shared.store.clone(), uptime: Arc::clone(&shared.uptime) }
    }

    pub async fn standing(&self, key: TableKey) -> Result<Option<Standing>, Failure> {
        let held = self.live.lock(key).await?;
        Ok(standing(held.state(), held.stored().board))
    }

    /// A player's hand, if a game has been dealt here and they are in it.
    pub async fn hand(
        &self,
        key: TableKey,
        user: UserId,
    ) -> Result<Option<(PublicView, Private<HandView>)>, Failure> {
        let held = self.live.lock(key).await?;
        Ok(held.state().game.as_ref().and_then(|game| Some((game.view(), hand(game, user).ok()?))))
    }

    /// Opens a lobby, unless a game is under way.
    pub async fn open(&self, call: &Call, reach: Reach, mix: &Mix) -> Result<Standing, Failure> {
        retrying(|| async {
            let (held, keep_damaged) = self.lock_or_replace(call.key).await?;
            if held.state().is_running() {
                self.live.refuse_repeat(call).await?;
                return Err(Failure::declined(
                    "A game is under way here already. /game status shows it, and /game end stops it.",
                ));
            }
            let next = SavedGame {
                game: Some(Game::open(&call.actor, mix.clone(), call.at)),
                reach,
                retired_board: held.stored().board,
            };
            let entry = NewEntry { also: keep_damaged, ..call.entry(Vec::new()) };
            let saved = commit(held, call.key, next, entry).await?;
            standing(&saved, None).ok_or_else(|| Failure::declined(NO_GAME))
        })
        .await
    }

    /// Settles an overdue deadline and then takes the action, if there is one, from a button made for a step.
    ///
    /// Even a visit without an action may commit, so an interaction can make only one.
    pub async fn visit(
        &self,
        call: &Call,
        reach: Reach,
        action: Option<(Option<Step>, Action)>,
    ) -> Result<(Outcome, Hand), Failure> {
        retrying(|| async {
            let held = self.live.lock(call.key).await.map_err(|failure| match failure {
                Failure::Damaged(cause) => {
                    tracing::error!("a stored game is damaged: {cause}");
                    Failure::declined(DAMAGED)
                }
                failure => failure,
            })?;
            let (saved, board) = (Arc::clone(held.state()), held.stored().board);
            let before = saved.game.as_ref().ok_or_else(|| Failure::declined(NO_GAME))?;

            let mut game = before.clone();
            let timed_out = self.catch_up(call.key, &mut game, call.at);
            let refusal = action.clone().and_then(|(seen, action)| {
                game.act(&call.actor, seen, action, call.at, &mut rand::rng()).err()
            });
            if refusal.is_some() {
                self.live.refuse_repeat(call).await?;
            }
            let (hand, changed) = (hand(&game, call.actor.id), game != *before);
            let is_rematch = before.is_over() && !game.is_over();
            let next = SavedGame {
                game: Some(game),
                reach,
                retired_board: if is_rematch { board } else { saved.retired_board },
            };
            let after = standing(&next, board).ok_or_else(|| Failure::declined(NO_GAME))?;
            if changed {
                commit(held, call.key, next, call.entry(Vec::new())).await?;
            }
            Ok((Outcome { before: before.view(), after, timed_out, refusal }, hand))
        })
        .await
    }

    /// Settles a game's deadline, unless a click or another process got there first.
    pub async fn settle(&self, key: TableKey) -> Result<(), Failure> {
        retrying(|| async {
            let (held, keep_damaged) = self.lock_or_replace(key).await?;
            let (now, mut next) = (Timestamp::now(), SavedGame::clone(held.state()));
            if keep_damaged.is_empty() && next.deadline().is_none_or(|deadline| deadline > now) {
                return Ok(());
            }
            if let Some(game) = &mut next.game {
                self.catch_up(key, game, now);
            }
            let entry = NewEntry {
                interaction: None,
                at: now,
                actor: None,
                events: Vec::new(),
                undo: None,
                also: keep_damaged,
            };
            commit(held, key, next, entry).await?;
            Ok(())
        })
        .await
    }

    /// The best players here and the asker, each with games played and won.
    pub async fn results(&self, call: &Call) -> Result<Vec<(Person, u64, u64)>, Failure> {
        Ok(self.store.results(call.key, call.actor.id, BEST_PLAYERS).await?)
    }

    /// Says whether time ran out.
    fn catch_up(&self, key: TableKey, game: &mut Game, now: Timestamp) -> bool {
        if !game.is_over() {
            game.allow_for_outage(self.uptime.working(key, now));
        }
        game.tick(now, &mut rand::rng())
    }

    /// A game that will not open counts as none, and comes with the statement that keeps its remains.
    async fn lock_or_replace(&self, key: TableKey) -> Result<(Held<'_, SavedGame>, Vec<Statement>), Failure> {
        match self.live.lock(key).await {
            Err(Failure::Damaged(cause)) => {
                tracing::error!("a damaged game is being set aside: {cause}");
                self.live.lock_damaged(key).await.map(|(held, keep)| (held, vec![keep]))
            }
            locked => Ok((locked?, Vec::new())),
        }
    }
}

fn standing(saved: &SavedGame, board: Option<u64>) -> Option<Standing> {
    let view = saved.game.as_ref()?.view();
    Some(Standing { view, board: saved.own_board(board), reach: saved.reach })
}

fn hand(game: &Game, user: UserId) -> Hand {
    game.hand(user).map(|hand| Private::new(user, hand))
}

/// A result is counted in the same transaction as the move that decided it, and so exactly once.
async fn commit(
    held: Held<'_, SavedGame>,
    key: TableKey,
    next: SavedGame,
    mut entry: NewEntry,
) -> Result<Arc<SavedGame>, Failure> {
    if let Some(game) = next.game.as_ref().filter(|_| held.state().is_running())
        && let Some(winner) = game.winner()
    {
        for player in &game.view().lobby.players {
            if let Player::Human(person) = player {
                entry.also.push(Statement::record_result(key, person, player == winner));
            }
        }
    }
    let snapshot = next.snapshot()?;
    held.commit(next, snapshot, entry).await
}
