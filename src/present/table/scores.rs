//! Scores, and how they came about.

use std::cmp::Reverse;

use crate::present::control::TableControl;
use crate::present::decks::history;
use crate::present::paging::Page;
use crate::present::{Button, Embed, Message, limits};
use crate::table::{Player, Record, TableView, What};
use crate::text::{self, bold, length};

pub const CHANGES_ON_A_PAGE: usize = 15;
const GOLD: u32 = 0xd4_a5_37;

pub fn changes_a_score(record: &Record) -> bool {
    !record.undone
        && record.events.iter().any(|event| {
            matches!(event.facts.what, What::Scored { .. } | What::SetScore(_) | What::Paid { .. })
        })
}

/// `changes` are newest first. `earlier` is the step from which the search for more of them would go on.
pub fn scores(table: &TableView, changes: &[Record], earlier: Option<u64>) -> Message {
    let mut all: Vec<_> = all_scores(table).collect();
    if all.is_empty() && changes.is_empty() {
        return Message::text("Nobody has scored here yet. Use `/score add`.");
    }
    all.sort_by_key(|(_, points)| Reverse(*points));
    let lines = all.iter().map(|(player, points)| format!("{} · {points}", bold(&player.name)));
    let description = text::join_within(lines, "\n", limits::DESCRIPTION);
    let standings = Embed { title: "Scores".into(), description, color: Some(GOLD), ..Embed::default() };
    let room =
        (limits::EMBED_TOTAL - limits::TITLE).saturating_sub(standings.length()).min(limits::DESCRIPTION);
    let lines = changes.iter().map(|record| (record.step, history::line(record)));
    let page = Page::of(lines, 0, CHANGES_ON_A_PAGE, room, |(_, line)| length(line) + 1);
    let earlier =
        if page.has_next { page.items.last().map(|(step, _)| step.saturating_sub(1)) } else { earlier };
    let description = page.items.iter().rev().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
    let changes =
        Embed { title: "How they came about".into(), description, color: Some(GOLD), ..Embed::default() };
    let embeds =
        std::iter::once(standings).chain(Some(changes).filter(|it| !it.description.is_empty())).collect();
    Message { embeds, ..Message::default() }
        .buttons(earlier.map(|step| Button::new("Earlier changes", TableControl::ScoreChanges(step))))
}

fn all_scores(table: &TableView) -> impl Iterator<Item = (&Player, i64)> {
    let seated = table.seats.iter().filter_map(|seat| Some((&seat.player, seat.points?)));
    seated.chain(table.counters.iter().map(|(player, points)| (player, *points)))
}
