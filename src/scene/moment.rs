//! What has just happened and deserves a look, and how a match has gone.

use std::time::Duration;

use serde::Serialize;

use super::{Card, LineId, Markup};

/// Something that is shown for a while, where a line of the log would be missed. A scene lists its latest few, so a page that
/// skips a commit loses none.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// That of the log's line about it.
    pub id: LineId,
    pub kind: MomentKind,
    pub title: String,
    pub text: Markup,
    /// Whom it is about, as places in the scene's seats.
    pub seats: Vec<usize>,
    pub cards: Vec<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    /// Its cards stay in the trick, and then go to its first seat.
    Trick,
    /// Its cards are held up.
    Cards,
    /// A round has been added to the score sheet.
    Scores,
    /// It is for the viewer alone, and stays until they have seen it.
    Notice,
}

/// The points of each round.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoreSheet {
    /// A player or a team each.
    pub columns: Vec<String>,
    /// How many rounds came before those that it lists.
    pub earlier: usize,
    pub rounds: Vec<Vec<Option<i64>>>,
    pub totals: Vec<i64>,
}

/// One line of a match's result.
#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rank {
    /// From 1. Those who tie share one.
    pub place: usize,
    pub name: String,
    pub won: bool,
    pub score: Option<i64>,
}

impl MomentKind {
    /// How long it is shown. A game's clock gives this time back.
    pub const fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Trick => 1300,
            Self::Cards => 2200,
            Self::Scores => 6000,
            Self::Notice => 0,
        })
    }
}

impl Moment {
    /// Whoever puts it into a scene gives it its id.
    pub fn new(kind: MomentKind, title: impl Into<String>) -> Self {
        Self {
            id: LineId { series: 0, number: 0 },
            kind,
            title: title.into(),
            text: Markup::new(),
            seats: Vec::new(),
            cards: Vec::new(),
        }
    }

    /// These cards, held up.
    pub fn of_cards(
        title: impl Into<String>,
        seat: usize,
        faces: impl IntoIterator<Item = super::Face>,
    ) -> Self {
        let cards = faces.into_iter().map(|face| super::Side::Front(face).into()).collect();
        Self { seats: vec![seat], cards, ..Self::new(MomentKind::Cards, title) }
    }
}
