//! Keeps a page's log whole. Scenes carry the latest few lines of the table and of the game, which is enough to follow
//! play. A page that has just connected, or has missed more than that, gets the end of the log from the journals instead.

use super::parts;
use super::protocol::{LogPlace, Outgoing};
use crate::scene::{Engine, Line, LineId};
use crate::service::LogPage;

/// The last line of the table's and of the game's that one socket has been sent.
#[derive(Default)]
pub struct Followed {
    table: Option<LineId>,
    game: Option<LineId>,
    /// What the page has may be incomplete, or may name somebody who has been erased since.
    pub needs_reloading: bool,
}

impl Followed {
    /// The message with those of a scene's lines that are new, if they follow on from what was sent.
    pub fn follow(&mut self, engine: Engine, latest: &[Line]) -> Option<String> {
        let (sent, first_of_all) =
            if engine == Engine::Table { (&mut self.table, 1) } else { (&mut self.game, 0) };
        let (oldest, newest) = (latest.first()?.id, latest.last()?.id);
        let next = sent
            .replace(newest)
            .filter(|sent| sent.series == oldest.series)
            .map_or(first_of_all, |sent| sent.number + 1);
        self.needs_reloading |= oldest.number > next;
        let lines: Vec<_> =
            latest.iter().filter(|line| line.id.number >= next).map(parts::Line::of).collect();
        (!lines.is_empty() && !self.needs_reloading)
            .then(|| Outgoing::Log { place: LogPlace::After, lines, earlier: None }.text())
    }
}

pub fn message(place: LogPlace, page: &LogPage) -> String {
    Outgoing::Log { place, lines: page.lines.iter().map(parts::Line::of).collect(), earlier: page.earlier }
        .text()
}
