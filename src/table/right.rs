//! The rights that a host or a moderator can have to themselves.

/// What not everybody at a table may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Peek,
    Search,
    /// Taking back a move of one's own that showed cards which then go back into hiding.
    UndoALook,
    TakeFromAHand,
    RecallHands,
    Remove,
    ChooseHost,
    ChooseWhoSeesHands,
    Reset,
    Finish,
    StartSetup,
    StartRound,
    PressHostsButton,
}

impl Right {
    /// What it allows, to follow "may".
    pub fn words(self) -> &'static str {
        match self {
            Self::Peek => "peek",
            Self::Search => "search a pile",
            Self::UndoALook => "take back a move that showed hidden cards",
            Self::TakeFromAHand => "take a card from a hand",
            Self::RecallHands => "recall cards from hands",
            Self::Remove => "remove another player",
            Self::ChooseHost => "change who hosts",
            Self::ChooseWhoSeesHands => "change who sees hands",
            Self::Finish => "end the match",
            Self::Reset => "reset the table",
            Self::StartSetup => "start a set-up",
            Self::StartRound => "start the next round",
            Self::PressHostsButton => "press that",
        }
    }
}
