//! A channel's whole log: the table's moves, the chat and the present match's moves, merged from their two journals.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::history::NEWEST;
use super::{Failure, Service};
use crate::ids::{TableKey, Timestamp, UserId};
use crate::scene::Line;
use crate::secrecy::Private;
use crate::table::Record;
use crate::table::scene::line_of;

/// Rows that are read from each journal at a time.
const ROWS: u64 = 40;

/// Where to read on backwards from: the newest unread row of each journal, or 0 where there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogCursor {
    table: u64,
    game: u64,
}

#[derive(Default)]
pub struct LogPage {
    /// Oldest first.
    pub lines: Vec<Line>,
    /// None once the beginning has been reached.
    pub earlier: Option<LogCursor>,
}

/// Rows of one journal, newest first: each with its number, its time and its lines.
#[derive(Clone)]
struct Rows {
    rows: VecDeque<(u64, Timestamp, Vec<Line>)>,
    /// The number from which there may be more, or 0.
    beyond: u64,
}

impl Service {
    /// What everyone may read, from `from` or else from the end backwards.
    pub async fn log(&self, key: TableKey, from: Option<LogCursor>) -> Result<LogPage, Failure> {
        let (table, game) = self.journals(key, None, from).await?;
        Ok(merge(Rows::of_table(table.public(), table.step_before()), game))
    }

    /// The same with the cards that a user saw.
    pub async fn log_for(
        &self,
        key: TableKey,
        user: UserId,
        from: Option<LogCursor>,
    ) -> Result<Private<LogPage>, Failure> {
        let (table, game) = self.journals(key, Some(user), from).await?;
        Ok(table.private(user).map(|records| merge(Rows::of_table(records, table.step_before()), game)))
    }

    async fn journals(
        &self,
        key: TableKey,
        viewer: Option<UserId>,
        from: Option<LogCursor>,
    ) -> Result<(super::history::History, Rows), Failure> {
        let from = from.unwrap_or(LogCursor { table: NEWEST, game: NEWEST });
        let table = self.tables.history_for_a_log(key, from.table, ROWS).await?;
        let mut game = Rows { rows: VecDeque::new(), beyond: 0 };
        let standing = match self.games.standing(key).await {
            Err(Failure::Damaged(_)) => None,
            standing => standing?,
        };
        if let Some(standing) = standing {
            let rows = self.store.game_events(key, from.game.min(NEWEST), ROWS).await?;
            let of_this_match = rows
                .iter()
                .map_while(|(seq, at, events)| Some((*seq, *at, standing.lines_of(events, viewer)?)));
            game.rows.extend(of_this_match);
            game.beyond =
                game.rows.back().filter(|_| game.rows.len() as u64 == ROWS).map_or(0, |(seq, ..)| seq - 1);
        }
        Ok((table, game))
    }
}

impl Rows {
    fn of_table(records: Vec<Record>, beyond: Option<u64>) -> Self {
        let rows = records.into_iter().map(|record| (record.step, record.at, vec![line_of(record)]));
        Self { rows: rows.collect(), beyond: beyond.unwrap_or(0) }
    }

    fn cursor(&self) -> u64 {
        self.rows.front().map_or(self.beyond, |(seq, ..)| *seq)
    }

    /// Whether its next row has yet to be read, so that nothing can be known to come after it.
    fn needs_more(&self) -> bool {
        self.rows.is_empty() && self.beyond > 0
    }
}

fn merge(mut table: Rows, mut game: Rows) -> LogPage {
    let mut lines = Vec::new();
    while !table.needs_more() && !game.needs_more() {
        let time = |rows: &Rows| rows.rows.front().map(|(_, at, _)| *at);
        let newer = if time(&table) > time(&game) { &mut table } else { &mut game };
        let Some((_, _, row)) = newer.rows.pop_front() else { break };
        lines.extend(row.into_iter().rev());
    }
    lines.reverse();
    let earlier = LogCursor { table: table.cursor(), game: game.cursor() };
    LogPage { lines, earlier: (earlier.table + earlier.game > 0).then_some(earlier) }
}
