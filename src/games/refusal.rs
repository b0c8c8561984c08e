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
    #[error("That is not something this game offers. Your hand shows what is.")]
    Unknown,
    #[error("A rematch is for those who played. Press Other games to open one of your own.")]
    Onlooker,
    #[error(
        "The computer players have just changed, so this press did nothing. Check the lobby, and press again."
    )]
    ComputersChanged,
    #[error("You are not in this game. You can watch, or press Join if it is on offer.")]
    NotPlaying,
    #[error("You have a seat in this game already.")]
    AlreadyPlaying,
    #[error("No seat is free in this game just now. You can watch, and Join appears when one is.")]
    NoSeat,
    #[error("You have seen another hand of this deal. You can join again after the next one is dealt.")]
    SeenAHand,
    #[error("That person has no seat in this game that could be freed.")]
    NobodyThere,
    #[error("That is your own seat. Leave the game instead.")]
    OwnSeat,
    #[error("You have asked for that already. It takes most of the other players.")]
    Voted,
    #[error("They are still playing. You can free their seat once the game has waited a minute for them.")]
    StillHere,
    #[error("You are not in this lobby. Press Join first.")]
    NotJoined,
    #[error("You are in already. Press Start when everyone is here.")]
    AlreadyJoined,
    #[error("All {0} seats are taken. You can watch, and join the next game.")]
    Full(usize),
    #[error(
        "This game needs {0} players. Wait for someone to join, or press Add computer if it is on offer."
    )]
    Alone(usize),
    #[error("That is not a choice that the game offers. Choose one from the menu.")]
    BadSetting,
    #[error("This game has its own cards. Leave deck out.")]
    OwnCards,
    #[error("The game has not started yet. Press Start when everyone is here.")]
    NotStarted,
    #[error("The game has started already. You can watch, or press Join if it is on offer.")]
    Started,
    #[error("This game is over. Press Rematch, or Other games.")]
    Over,
    #[error("Only the player who opened the game, or a moderator, can do that. You can leave it yourself.")]
    NotHost,
    #[error("The game is paused. Press Resume to go on.")]
    Paused,
    #[error("The game is not paused.")]
    NotPaused,
    #[error("You are out of this game. Stay for the rematch!")]
    Out,
    #[error("Play is going on without you. Press Take my seat back, under your hand.")]
    Absent,
    #[error("It is not your move. You will be pinged when it is.")]
    NotYourMove,
    #[error("That is not possible just now. Your hand shows what is.")]
    NotNow,
    #[error("You do not hold those cards. Your hand shows what you can play.")]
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
