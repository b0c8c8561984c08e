//! The fixed choices of slash options, and what each means to the table.

use poise::ChoiceParameter;

use crate::table::{Depth, Facing, Gather, PileEnd, SeenBy};

#[derive(ChoiceParameter)]
pub enum SideChoice {
    #[name = "top"]
    Top,
    #[name = "bottom"]
    Bottom,
}

#[derive(ChoiceParameter)]
pub enum FaceChoice {
    #[name = "up"]
    Up,
    #[name = "down"]
    Down,
}

#[derive(ChoiceParameter)]
pub enum GatherChoice {
    #[name = "discards"]
    Discards,
    #[name = "everything"]
    Everything,
    #[name = "remaining"]
    Remaining,
    #[name = "afresh"]
    Fresh,
}

#[derive(ChoiceParameter)]
pub enum ReturnChoice {
    #[name = "shuffled"]
    Shuffled,
    #[name = "top"]
    Top,
    #[name = "bottom"]
    Bottom,
}

#[derive(ChoiceParameter)]
pub enum DepthChoice {
    #[name = "top"]
    Top,
    #[name = "bottom"]
    Bottom,
    #[name = "shuffled"]
    Shuffled,
}

#[derive(ChoiceParameter, PartialEq)]
pub enum FirstChoice {
    #[name = "highest"]
    Highest,
    #[name = "lowest"]
    Lowest,
}

#[derive(ChoiceParameter)]
pub enum SeenByChoice {
    #[name = "everyone"]
    Everyone,
    #[name = "owner"]
    Owner,
    #[name = "nobody"]
    Nobody,
    #[name = "all but the owner"]
    Others,
    #[name = "owner and host"]
    Host,
}

/// Converts a choice to the table's variant of the same name.
macro_rules! means {
    ($($choice:ident => $meaning:ident: $($variant:ident),+;)+) => {$(
        impl From<$choice> for $meaning {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant),+
                }
            }
        }
    )+};
}

means! {
    SideChoice => PileEnd: Top, Bottom;
    FaceChoice => Facing: Up, Down;
    GatherChoice => Gather: Discards, Everything, Remaining, Fresh;
    ReturnChoice => Depth: Shuffled, Top, Bottom;
    DepthChoice => Depth: Top, Bottom, Shuffled;
    SeenByChoice => SeenBy: Everyone, Owner, Nobody, Others, Host;
}
