//! What has been done and said in a channel, a line at a time.

use super::Markup;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub id: LineId,
    pub text: Markup,
    /// It is something that a player said or noted, and no move.
    pub is_chat: bool,
    pub is_undone: bool,
    /// The earlier line whose move this one takes back.
    pub undoes: Option<LineId>,
}

/// A line's place among those of its table or its match. Neighbours differ by one, so a gap shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineId {
    /// Tells one match from another. The free table's is 0.
    pub series: u64,
    pub number: u64,
}

impl Line {
    pub fn of_a_move(id: LineId, text: Markup) -> Self {
        Self { id, text, is_chat: false, is_undone: false, undoes: None }
    }
}
