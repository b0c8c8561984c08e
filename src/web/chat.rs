//! Chat is kept as notes at the free table, so while a page shows a game, the table's new lines join the game's log.

use crate::scene::{Markup, Scene};

const MOST_LINES: usize = 10;

#[derive(Default)]
pub struct Chat {
    /// The feed's count and the table's commit when it was last read.
    heard: Option<(u64, u64)>,
    /// Each with the line of the game that it came after.
    lines: Vec<(Option<Markup>, Markup)>,
}

impl Chat {
    pub fn is_behind(&self, changes: u64) -> bool {
        self.heard.is_none_or(|(heard, _)| heard != changes)
    }

    pub fn hear(&mut self, changes: u64, table: &Scene, game: &Scene) {
        let Some((_, seq)) = self.heard.replace((changes, table.seq)) else { return };
        let new = usize::try_from(table.seq.saturating_sub(seq)).unwrap_or(usize::MAX);
        let new = table.log.iter().skip(table.log.len().saturating_sub(new));
        self.lines.extend(new.map(|line| (game.log.last().cloned(), line.clone())));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub fn add_to(&self, log: &mut Vec<Markup>) {
        for (after, line) in self.lines.iter().rev() {
            let place = log.iter().rposition(|earlier| Some(earlier) == after.as_ref());
            log.insert(place.map_or(0, |place| place + 1), line.clone());
        }
    }
}
