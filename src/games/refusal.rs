//! Why an action was not taken, in words for the player who tried it.

use std::fmt::Display;

use thiserror::Error;

/// A refusal changes nothing, and depends on no card that its reader cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("That button is out of date: the game has moved on, so this press changed nothing.")]
    Stale,
    #[error("Time had run out before that press, so the game has moved on without it. Check the board.")]
    TooLate,
    #[error("That is not something this game offers. Open My hand to see what is.")]
    Unknown,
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
    #[error("All {0} seats are taken. You can watch, and join the next game.")]
    Full(usize),
    #[error("A game needs two players. Wait for someone to join, or press Add computer.")]
    Alone,
    #[error("That is not a choice that the game offers. Choose one from the menu.")]
    BadSetting,
    #[error("This game has its own cards. Leave deck out.")]
    OwnCards,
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
    #[error("A computer is playing your seat. Open My hand and press Take my seat back.")]
    Replaced,
    #[error("It is not your move. You will be pinged when it is.")]
    NotYourMove,
    #[error("That is not possible just now. Open My hand to see what is.")]
    NotNow,
    #[error("You do not hold those cards. Open My hand to see what you can play.")]
    NotHeld,
    /// One game's own rule, in that game's words.
    #[error("{0}")]
    Rule(String),
}

impl Refusal {
    pub(super) fn rule(why: impl Display) -> Self {
        Self::Rule(why.to_string())
    }
}

pub(super) fn require(holds: bool, otherwise: impl Into<Refusal>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
