//! When the board moves to the bottom of the conversation, and when that pings somebody.

use crate::ids::UserId;
use crate::kittens::{Ending, Player, PublicView, StageView};

/// After a nope window of this many seconds, whoever made the play has stopped watching.
const LONG_WINDOW: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    InPlace,
    AtBottom { ping: bool },
}

impl Placement {
    /// Changes with every turn, and when the game is won.
    pub fn cue(view: &PublicView) -> Option<u64> {
        match &view.stage {
            StageView::Playing { round, .. } => {
                let mover = round.mover.filter(|_| !view.is_paused())?;
                Some(((round.pile as u64) << 8) | mover.index() as u64)
            }
            StageView::Won { .. } => Some(view.step.0),
            StageView::Lobby { .. } | StageView::Ended(_) => None,
        }
    }

    /// The board moves about once a turn, and never while people may be reaching for Nope.
    pub fn after(before: &PublicView, after: &PublicView, actor: Option<UserId>) -> Self {
        let quietly = Self::AtBottom { ping: false };
        let round = match (&before.stage, &after.stage) {
            (_, StageView::Playing { round, .. }) => round,
            _ if before.step == after.step => return Self::InPlace,
            (_, StageView::Ended(Ending::Abandoned)) => return Self::InPlace,
            _ => return quietly,
        };
        let Some(mover) = round.mover.filter(|_| !after.is_paused()) else {
            // A computer has opened the game with a play, and the lobby may have scrolled away.
            return if before.round().is_none() { quietly } else { Self::InPlace };
        };
        let Some(earlier) = before.round().filter(|_| !before.is_paused()) else {
            return Self::AtBottom { ping: true };
        };
        let waited_long = earlier.mover.is_none() && after.lobby.settings.nope_window >= LONG_WINDOW;
        if waited_long || earlier.mover.unwrap_or(earlier.turn.seat) != mover {
            Self::AtBottom { ping: true }
        } else if round.pile < earlier.pile {
            Self::AtBottom { ping: after.lobby.player(mover).and_then(Player::user) != actor }
        } else {
            Self::InPlace
        }
    }
}
