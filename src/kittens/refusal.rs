//! Why an action was not taken, in words for the player who tried it.

use thiserror::Error;

use super::{BadList, MAX_PLAYERS, Unfair};

/// A refusal changes nothing, and depends on no card that its reader cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("That button is out of date: the game has moved on, so this press changed nothing.")]
    Stale,
    #[error(
        "The play you answered has been noped or settled already. Your hand is unchanged; check the board."
    )]
    LateNope,
    #[error(
        "Someone else noped a moment ago, and yours would undo theirs, so you keep your card. If you mean to, press again."
    )]
    HastyNope,
    #[error("A rematch is for those who played. Open a game of your own with /game start.")]
    Onlooker,
    #[error(
        "The computer players have just changed, so this press did nothing. Check the lobby, and press again."
    )]
    ComputersChanged,
    #[error("You are not in this game. You can watch, and join the next one.")]
    NotPlaying,
    #[error("You are not in this lobby. Press Join first.")]
    NotJoined,
    #[error("You are in already. Press Start when everyone is here.")]
    AlreadyJoined,
    #[error("All {MAX_PLAYERS} seats are taken. You can watch, and join the next game.")]
    Full,
    #[error("A game needs two players. Wait for someone to join, or press Add computer.")]
    Alone,
    #[error("That is not a time the game offers. Choose one from the menu.")]
    BadTime,
    #[error("{0} Press Cards to change the list.")]
    Unfair(#[from] Unfair),
    #[error(transparent)]
    BadList(#[from] BadList),
    #[error("The game has not started yet. Press Start when everyone is here.")]
    NotStarted,
    #[error("The game has started already. You can watch it with /game status.")]
    Started,
    #[error("This game is over. Start another with /game start.")]
    Over,
    #[error("Only the player who opened the game, or a moderator, can end it. /game leave takes you out.")]
    NotHost,
    #[error("The game is paused. Press Resume on the board to go on.")]
    Paused,
    #[error("The game is not paused.")]
    NotPaused,
    #[error("You are out of this game. Stay for the rematch!")]
    Out,
    #[error("It is not your move. You will be pinged when it is.")]
    NotYourMove,
    #[error("That is not possible just now. Open My hand to see what is.")]
    NotNow,
    #[error("There is no play to answer just now. Nope and Pass are for right after someone plays a card.")]
    NoWindow,
    #[error("That play is your own. Wait for the others to answer it.")]
    OwnPlay,
    #[error("You have passed already. The play goes ahead when the others have, or when time is up.")]
    Passed,
    #[error("You have no nope. Press Pass to let the play go ahead.")]
    NoNope,
    #[error("You do not hold those cards. Open My hand to see what you can play.")]
    NotHeld,
    #[error("A defuse is spent by itself when you draw a kitten. Keep it until then.")]
    NoKitten,
    #[error("That card does nothing by itself on your turn. Play two or three alike to steal a card.")]
    NotAlone,
    #[error("That player cannot be chosen: pick someone else who is still in and has cards.")]
    BadTarget,
}

pub(super) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
