//! What callers get to know of a game.

use super::saved::{ChannelRights, SavedGame};
use crate::games::kittens::CardList;
use crate::games::{About, Action, Game, Refusal, Step};
use crate::ids::UserId;
use crate::scene::{Offer, Scene, Stage};
use crate::secrecy::Private;

/// A game as one commit left it. It shows its cards only as scenes.
pub struct Standing {
    pub(super) game: Game,
    seq: u64,
    /// The message that is its board.
    pub board: Option<u64>,
    pub rights: ChannelRights,
}

/// What came of a visit to a game. An overdue deadline is settled even if the action is then refused.
pub struct Visited {
    pub before: Standing,
    pub after: Standing,
    pub refusal: Option<Refusal>,
}

impl Standing {
    pub(super) fn of(saved: &SavedGame, seq: u64, board: Option<u64>) -> Option<Self> {
        Some(Self { game: saved.latest.clone()?, seq, board: saved.own_board(board), rights: saved.rights })
    }

    /// What everyone may see.
    pub fn scene(&self) -> Scene {
        Scene { seq: self.seq, ..self.game.scene(None) }
    }

    pub fn scene_for(&self, viewer: UserId) -> Private<Scene> {
        Private::new(viewer, Scene { seq: self.seq, ..self.game.scene(Some(viewer)) })
    }

    pub fn is_newer_than(&self, other: &Self) -> bool {
        self.seq > other.seq
    }

    pub fn about(&self) -> &About {
        self.game.about()
    }

    pub fn step(&self) -> Step {
        self.game.step()
    }

    pub fn stage(&self) -> Stage {
        self.game.stage()
    }

    /// Why a user has no hand to look at, if they have none.
    pub fn check_hand(&self, user: UserId) -> Result<(), Refusal> {
        self.game.check_hand(user)
    }

    pub fn is_playing(&self, user: UserId) -> bool {
        self.game.is_playing(user)
    }

    pub fn is_in_charge(&self, user: UserId) -> bool {
        self.game.is_in_charge(user)
    }

    /// The action that frees a user's seat, if they have one.
    pub fn removal_of(&self, user: UserId) -> Option<Action> {
        self.game.seat_of(user).map(Action::Remove)
    }

    pub fn confirm_leaving(&self, user: UserId) -> Option<Offer> {
        self.game.confirm_leaving(user)
    }

    pub fn confirm_end(&self) -> Offer {
        self.game.confirm_end()
    }

    /// The lines for the events of a journal row, if that is of this match. With a viewer they are private.
    pub(in crate::service) fn lines_of(
        &self,
        events: &[u8],
        viewer: Option<UserId>,
    ) -> Option<Vec<crate::scene::Line>> {
        self.game.lines_of(events, viewer)
    }

    pub fn pictures(&self) -> Vec<crate::deck::ImageId> {
        self.game.pictures()
    }

    pub fn card_list(&self) -> Option<CardList<'_>> {
        self.game.card_list()
    }
}
