//! The controls of hands that format 1 sent, and what each means now.

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::present::packed::PackedBytes;
use crate::present::scene::{Label, Pad, Tap};
use crate::scene::Command;
use crate::table::scene::{GIVE_TO, Intent, PLAY_ELSEWHERE};
use crate::table::{Depth, Direction, Facing, PlaceKey, Reach};

/// The page, whether it is sorted by rank, the hand's mark, and the selection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandState(usize, u8, u64, PackedBytes);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HandControl {
    Show(Screen),
    Select,
    /// A menu whose values are controls.
    Menu,
    Play(Facing),
    PlayTo(PlaceKey, Facing),
    PlayToNew(Facing),
    Discard(Facing),
    Give(PlaceKey),
    Return(Depth),
    Reveal,
    Pass(Direction),
    Draw(DeckId),
    TakeDiscard(Reach),
    TakeTrick(Reach),
    Fold,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Cards,
    PlayTo,
    GiveTo,
}

impl HandControl {
    /// `value` is what was picked, if it is a menu.
    pub fn today(
        self,
        HandState(page, by_rank, mark, picks): HandState,
        value: Option<&String>,
    ) -> (Pad, Tap) {
        let page = page.try_into().unwrap_or(u8::MAX);
        let pad = Pad { page, by_rank: by_rank != 0, mark, picks: picks.0, ..Pad::default() };
        let picked = value.and_then(|value| serde_json::from_str(value).ok());
        let intent = match picked.filter(|_| self == Self::Menu).unwrap_or(self) {
            Self::Show(Screen::Cards) | Self::Menu => return (pad, Tap::Show),
            Self::Show(Screen::PlayTo) => return (pad, Tap::Open(Label::called(PLAY_ELSEWHERE))),
            Self::Show(Screen::GiveTo) => return (pad, Tap::Open(Label::called(GIVE_TO))),
            Self::Select => return (pad, Tap::Select),
            Self::Play(face) => Intent::Play(face),
            Self::PlayTo(stack, face) => Intent::PlayTo(stack, face),
            Self::PlayToNew(face) => Intent::PlayToNew(face),
            Self::Discard(face) => Intent::Discard(face),
            Self::Give(seat) => Intent::Give(seat),
            Self::Return(depth) => Intent::Return(depth),
            Self::Reveal => Intent::Reveal,
            Self::Pass(way) => Intent::Pass(way),
            Self::Draw(deck) => Intent::Draw(deck),
            Self::TakeDiscard(discards) => Intent::TakeDiscard(discards),
            Self::TakeTrick(stack) => Intent::TakeTrick(stack),
            Self::Fold => Intent::Fold(mark),
        };
        (pad, Tap::With(Command::of(&intent)))
    }
}
