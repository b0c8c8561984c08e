//! Why an action is not allowed. Each names the cause and what to do next, and none depends on a hidden card.

use super::limits::Excess;
use super::limits::{CARDS, COUNTERS, DECKS, DICE, HAND, NAME, NOTE, POINTS, SCORES, SEATS, SIDES, STACKS};
use super::press::ButtonPress;
use super::right::Right;
use crate::deck::setup::Span;
use crate::deck::{Closed, DeckId, Faulty};

const LONGEST_QUOTE: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no {kind} called {typed}{among}. {}", hint(suggestions, next))]
    Unknown { kind: &'static str, typed: String, among: String, suggestions: Vec<String>, next: &'static str },
    #[error(
        "More than one {kind} fits {typed}: {}. Type more of the name, or pick from the list.",
        list(matches)
    )]
    Ambiguous { kind: &'static str, typed: String, matches: Vec<String> },
    #[error("That deck has been deleted or renamed. The list of decks shows what there is.")]
    DeckGone,
    #[error(transparent)]
    FaultyDeck(Faulty),
    #[error("I cannot find a deck called {0}. It may be in a file that cannot be read. {1}")]
    PerhapsFaulty(String, Faulty),
    /// The service answers this one itself, by opening the deck and asking again.
    #[error(transparent)]
    Closed(#[from] Closed),
    /// `step` is the table's, for the button that offers a shuffle.
    #[error("{}", too_few(name, *needed, *left, remedy))]
    TooFewCards { deck: DeckId, name: String, needed: usize, left: usize, remedy: Remedy, step: u64 },
    #[error("{0} is not a count. Use a number such as 3, the word all, or dice such as 1d6.")]
    Count(String),
    #[error("{0} is not a roll. Write it like d20 or 2d6+1, with up to {DICE} dice of up to {SIDES} sides.")]
    Dice(String),
    #[error("That is {owner}'s own copy of {pile}, so only they can use it. Pick one of yours.")]
    AnothersCopy { pile: String, owner: String },
    #[error("The cards in {0} are hidden from their holder. Pick them by position, from /hand.")]
    Unseen(String),
    #[error(
        "Who sees hands can change only while they are all empty. Use /shuffle with what:everything first."
    )]
    HandsInUse,
    #[error("The cards in {0} cannot be changed where they lie. Move them to a stack first.")]
    NotInPlay(String),
    #[error("A card holds from 0 to {COUNTERS} counters. Use a number that keeps it there.")]
    Counters,
    #[error("That takes {needed} cards, and {pile} has {left}. Ask for fewer, or add cards to it.")]
    PileTooShort { pile: String, needed: usize, left: usize },
    #[error("Nobody has scored yet, so there is no winner. Score a round first.")]
    NoScores,
    #[error("Nobody has the turn here. Give it to somebody first, under Turns.")]
    NoTurns,
    #[error("Round {0} has been scored already. See the score sheet, or undo it.")]
    RoundScored(usize),
    #[error("Nobody was given points. Enter a number for at least one player, once each.")]
    EmptyRound,
    #[error("That lobby is closed. Open another from the list of games.")]
    NoLobby,
    #[error("You have joined already. Press Start once everyone has.")]
    AlreadyInLobby,
    #[error("You are not among the players. Press Join first.")]
    NotInLobby,
    #[error("You run this game, so you are not dealt in. Press Start once the others have joined.")]
    HostDoesNotPlay,
    #[error("This set-up is for at most {0} players. Wait for somebody to leave, or watch.")]
    LobbyFull(u8),
    #[error("{setup} takes at least {least} players, and has {joined}. Have the others press Join.")]
    TooFewPlayers { setup: String, least: u8, joined: usize },
    #[error("Starting clears the cards and scores that are on this table. Press Start again to be asked.")]
    TableInUse,
    #[error("Nobody brings a deck to {0}. Press Join instead.")]
    NoOwnDecks(String),
    #[error(
        "{0} has no cards of its own for the table. Bring a deck that is neither a look-up deck nor a game's."
    )]
    NoCardsOfItsOwn(String),
    #[error(
        "This set-up needs the deck {0}, which is gone from the library. Add it again, or choose another."
    )]
    SetupLacksDeck(String),
    #[error("You have no seat in this game. Press Join, and you are dealt in from the next round.")]
    NotPlaying,
    #[error("“{0}” cannot be done now. Have another look at the table.")]
    NotNow(String),
    #[error("It is {whose}'s turn, which “{label}” would end. If you mean it, it is under More.")]
    OutOfTurn { whose: String, label: String, press: Option<ButtonPress> },
    #[error("“{label}” takes {wanted} of your cards. Select that many, and press it again.")]
    Selection { label: String, wanted: Span },
    #[error("You have had your cards from that deal. They are in your hand.")]
    AlreadyDealt,
    #[error("This server has a deck called {0} already. Rename yours with /library rename, in a DM with me.")]
    DeckNameTaken(String),
    #[error("{0} is in play here already. To bring it anew, first use /shuffle with what:everything.")]
    DeckInPlay(String),
    #[error("{0} is not a cell. Use a letter from A to J and a number from 1 to 10, such as B3.")]
    Cell(String),
    #[error("There are no cards in {0}. Pick another place.")]
    Empty(String),
    #[error(
        "You hold no cards from the table. Deal some, or draw to your hand. A game's cards are played by its own buttons."
    )]
    EmptyHand,
    #[error(
        "Cards that are not on show in {0} cannot be picked by name. Move them from the top, or flip or fan the stack first."
    )]
    NotOnShow(String),
    #[error("The top card of {0} is face down, so it cannot be taken. Draw instead.")]
    TopFaceDown(String),
    #[error(
        "Each player has their own copy of {0}, so it cannot be dealt to others. Have each draw their own."
    )]
    OwnCopies(String),
    #[error("The cards are in {0} already. Pick another place to move them to.")]
    SamePlace(String),
    #[error("The cards in {0} are private. Ask for one, or take a card at random from a hand.")]
    Private(String),
    #[error("That works on stacks, and {0} is not one. Move cards out of it to make a stack.")]
    NotAStack(String),
    #[error("Sorting {0} would give its face-down cards away. Flip it first.")]
    SortingHidden(String),
    #[error("{0} already means a place at this table. Choose another name.")]
    NameTaken(String),
    #[error("{stack} is at {cell} already. Choose another cell.")]
    CellTaken { cell: String, stack: String },
    #[error("A name needs between 1 and {NAME} characters. Choose another.")]
    Name,
    #[error("A note needs between 1 and {NOTE} characters. Write a longer one in several notes.")]
    Note,
    #[error("{host} hosts this table, so only they or a moderator may {}. Ask them to.", right.words())]
    HostOnly { host: String, right: Right },
    #[error(
"People are holding cards here, so only a player or a moderator may {}. Ask one, or get dealt in first.", .0.words()
)]
    Onlooker(Right),
    #[error(
        "That would {0}, which is more than one action may. Do it with fewer cards or players, or in several steps."
    )]
    OverBudget(Excess),
    /// Something happened, at `step`, since the actor looked.
    #[error(
        "The table changed before that could happen, so nothing was done. Have another look and try again."
    )]
    Changed { step: u64 },
    #[error("That is no longer on the table. Have another look, and try again.")]
    Gone,
    #[error("{0} has no seat at this table. Pick somebody who has.")]
    NotSeated(String),
    #[error(
        "I cannot tell whose hand that is. Type hand for your own, or pick a seated player's from the list."
    )]
    WhoseHand,
    #[error("{0} is a deck for the kitten game. Use /game start to play with it.")]
    GameDeck(String),
    #[error("The cards of a spread stay in their positions. Turn them over, or move them out of it.")]
    SpreadIsLaid,
    #[error("You have no seat here, so there is nothing to leave.")]
    NothingToLeave,
    #[error("You have a seat already. Your cards are in your hand.")]
    AlreadySeated,
    #[error("That is your own hand. Pick another player.")]
    Yourself,
    #[error("Every hand has that many cards already. Deal without up_to to give more.")]
    HandsFull,
    #[error("Passing takes at least two players with cards. Deal first.")]
    NobodyToPassTo,
    #[error("This time everyone passes {direction}, {count} each. Select that many, and press Pass.")]
    OtherPass { count: usize, direction: super::Direction },
    #[error("You have chosen your cards to pass. Wait for the others, or call the pass off on the board.")]
    AlreadyPassing,
    #[error("The cards in {0} are being judged. Pick the winner, or undo turning them over.")]
    BeingJudged(String),
    #[error("Move at least 1 point, between two different players or counters.")]
    PointsGoNowhere,
    #[error(
        "There is no counter called {0} to take points from. Check the name, or start it with /score add."
    )]
    NoSuchCounter(String),
    #[error("There are no points in {0} to take. The scores show where they went.")]
    NoPoints(String),
    #[error("A score stays within {POINTS} either side of zero. Use a smaller number.")]
    Points,
    #[error("A table keeps up to {SCORES} scores. Set a counter to 0 to remove it.")]
    TooManyScores,
    #[error(
        "A table holds up to {DECKS} decks and {CARDS} cards. Take a deck off it, or use another channel."
    )]
    TooManyCards,
    #[error("A table holds up to {STACKS} stacks. Remove one first.")]
    TooManyStacks,
    #[error("A table has up to {SEATS} seats. Somebody has to leave first.")]
    TooManySeats,
    #[error("A hand holds up to {HAND} cards. Take fewer, or move them to a stack.")]
    HandTooLarge,
    #[error("That is not a whole number. Bet again with one, such as 15.")]
    NotAStake,
    #[error("Type a whole number: 7 sets the score, +5 adds to it and -5 takes from it.")]
    ScoreChange,
    #[error("Nobody called {0} has a seat here. Put one player on each line, like this: ada: 12")]
    NoSuchScorer(String),
    #[error(
        "The points for {0} are not a whole number, so nothing was scored. Try again, with one such as 12 or -3."
    )]
    NotPoints(String),
    #[error(
        "That form does not match the players who are seated now, so nothing was scored. Open it afresh."
    )]
    OtherPlayers,
    #[error("There is nothing to undo here. A card that is out can be moved back.")]
    NothingToUndo,
    #[error("The last action was {0}'s, so only they, the host or a moderator can undo it. Ask one of them.")]
    NotYourAction(String),
}

/// What has to be shuffled back for a draw pile to have enough cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Discards,
    /// The stack of this name, but for its top card.
    Played(String),
    Everything,
    /// Everything, which would take cards out of hands.
    Hands,
}

/// What somebody typed, short enough to repeat.
pub fn quote(typed: &str) -> String {
    let mut chars = typed.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let start: String = chars.by_ref().take(LONGEST_QUOTE).collect();
    format!("“{start}{}”", if chars.next().is_some() { "…" } else { "" })
}

fn too_few(deck: &str, needed: usize, left: usize, remedy: &Remedy) -> String {
    let lack = match left {
        0 => format!("{deck} has no cards left to draw."),
        _ => format!("That takes {needed} cards, and {deck} has {left} left."),
    };
    match remedy {
        Remedy::Played(stack) => format!("{lack} Shuffle {stack} back in to play on. Its top card stays."),
        Remedy::Hands => {
            format!("{lack} Move cards back, or shuffle everything back, hands included.")
        }
        _ if left == 0 => format!("{lack} Shuffle to put them back."),
        _ => format!("{lack} Shuffle, or ask for fewer."),
    }
}

fn hint(suggestions: &[String], next: &str) -> String {
    if suggestions.is_empty() { next.to_owned() } else { format!("Did you mean {}?", list(suggestions)) }
}

fn list(names: &[String]) -> String {
    const MOST: usize = 5;
    let shown: Vec<_> = names.iter().take(MOST).map(|name| quote(name)).collect();
    match shown.split_last() {
        _ if names.len() > MOST => format!("{} and {} more", shown.join(", "), names.len() - MOST),
        Some((last, most)) if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => shown.concat(),
    }
}

/// A search by name, and how to explain it when it does not find exactly one thing.
pub struct Search<'a> {
    pub kind: &'static str,
    pub typed: &'a str,
    /// Where it looked, such as " in your hand".
    pub among: &'a str,
    pub next: &'static str,
}

impl Search<'_> {
    pub fn settle<T>(&self, found: crate::deck::Match<T>, name: impl Fn(&T) -> String) -> Result<T, Refusal> {
        use crate::deck::Match;
        let (kind, typed) = (self.kind, || quote(self.typed));
        match found {
            Match::One(one) => Ok(one),
            Match::Several(several) => {
                Err(Refusal::Ambiguous { kind, typed: typed(), matches: several.iter().map(name).collect() })
            }
            Match::None { suggestions } => Err(Refusal::Unknown {
                kind,
                typed: typed(),
                among: self.among.to_owned(),
                suggestions: suggestions.iter().map(name).collect(),
                next: self.next,
            }),
        }
    }
}
