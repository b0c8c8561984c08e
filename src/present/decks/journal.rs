//! History as a Markdown journal: cards, their text and the notes, by day.

use std::collections::BTreeMap;

use time::macros::format_description;
use time::{OffsetDateTime, UtcOffset};

use crate::ids::Timestamp;
use crate::present::control::{Cut, DeckControl};
use crate::present::{Button, File, Message, cards, narration};
use crate::table::{CardView, EventView, Record, What};
use crate::text::{self, bold};

/// Well under what Discord lets a bot attach. A longer journal comes in parts.
const LARGEST_FILE: usize = 6 << 20;
const ROOM_FOR_A_LIST: usize = 100_000;

/// A journal that is being written from its newest entry backwards.
pub struct Journal {
    zone: UtcOffset,
    /// Each entry with its day, newest first.
    entries: Vec<(String, String)>,
    /// Notes that wait for the earlier draw that they are about, by its step, newest first.
    notes: BTreeMap<u64, Vec<(Timestamp, String)>>,
    size: usize,
    /// Where this part ends, if that is inside an action.
    end: Option<Cut>,
    /// The button for what there was no room for.
    rest: Option<DeckControl>,
}

impl Journal {
    pub fn new(minutes_ahead_of_utc: i16, end: Option<Cut>) -> Self {
        let zone =
            UtcOffset::from_whole_seconds(i32::from(minutes_ahead_of_utc) * 60).unwrap_or(UtcOffset::UTC);
        Self { zone, entries: Vec::new(), notes: BTreeMap::new(), size: 0, end, rest: None }
    }

    /// Adds records that are older than all before them, newest first.
    pub fn add(&mut self, records: &[Record]) {
        for record in records {
            if self.size > LARGEST_FILE {
                self.rest.get_or_insert(DeckControl::Export(Some(record.step), self.zone.whole_minutes()));
                return;
            }
            let later_notes =
                self.notes.remove(&record.step).unwrap_or_default().into_iter().rev().map(|(_, note)| note);
            let own = self.paragraphs(record);
            self.push(record.at, own.into_iter().chain(later_notes).collect());
        }
    }

    pub fn is_full(&self) -> bool {
        self.rest.is_some()
    }

    pub fn into_message(mut self) -> Message {
        // Notes about draws that are not in this part of the journal stand by themselves.
        for (at, note) in std::mem::take(&mut self.notes).into_values().rev().flatten() {
            self.push(at, vec![note]);
        }
        if self.entries.is_empty() {
            return Message::text("There is nothing to export yet. Use /draw and /note first.");
        }
        let mut markdown = format!("# Journal\n\nTimes are UTC{}.\n", offset(self.zone));
        self.entries.reverse();
        for day in self.entries.chunk_by(|a, b| a.0 == b.0) {
            markdown.extend(day.first().map(|(day, _)| format!("\n## {day}\n")));
            markdown.extend(day.iter().map(|(_, entry)| format!("\n{entry}\n")));
        }
        let earlier = self.rest.map(|control| Button::new("Export the earlier part", control));
        Message {
            content: "Here is the journal. It includes your private cards and notes, so read it before you share it.".into(),
            files: vec![File { name: "journal.md".into(), bytes: markdown.into_bytes() }],
            ..Message::default()
        }
        .buttons(earlier)
    }

    fn push(&mut self, at: Timestamp, paragraphs: Vec<String>) {
        let day = self
            .local(at)
            .format(format_description!("[weekday], [day padding:none] [month repr:long] [year]"));
        let entry = paragraphs.join("\n\n");
        if !entry.is_empty() {
            self.size += entry.len() + 2;
            self.entries.push((day.unwrap_or_default(), entry));
        }
    }

    /// What was undone did not happen, so neither it nor its undoing is in the journal.
    fn paragraphs(&mut self, record: &Record) -> Vec<String> {
        if record.undone || record.events.iter().any(|event| matches!(event.facts.what, What::Undid { .. })) {
            return Vec::new();
        }
        let time = self.local(record.at).format(format_description!("[hour]:[minute]")).unwrap_or_default();
        let (notes, deeds): (Vec<_>, Vec<_>) =
            record.events.iter().cloned().partition(|it| it.note().is_some());
        let deeds = Record { events: deeds, actor: record.actor.clone(), ..*record };
        let mut paragraphs = Vec::new();
        if !deeds.events.is_empty() {
            paragraphs.push(format!("{time} · {}", narration::lines(&deeds, ROOM_FOR_A_LIST).join(" ")));
        }
        let before_cut = self.end.filter(|(step, _)| *step == record.step).map(|(_, cards)| cards);
        let shown = deeds.events.iter().filter(|event| is_quoted(event)).flat_map(|event| &event.cards);
        let shown: Vec<_> = shown.take(before_cut.unwrap_or(usize::MAX)).collect();
        paragraphs.extend(self.last_quotes(record.step, &shown));
        // An action's notes follow its last card, so they were in the later part.
        for event in notes.into_iter().filter(|_| before_cut.is_none()) {
            let privately = if event.facts.privy.is_empty() { "" } else { " privately" };
            let What::Noted { text, about, .. } = event.facts.what else { continue };
            let words = text::escape(&text).replace('&', "\\&").replace('\n', "  \n");
            let note = format!("{time} · {} noted{privately}: {words}", bold(&record.actor.name));
            match about.filter(|step| *step < record.step) {
                Some(step) => {
                    self.size += note.len();
                    self.notes.entry(step).or_default().push((record.at, note));
                }
                None => paragraphs.push(note),
            }
        }
        paragraphs
    }

    /// As many of an action's last cards as there is room for. One action can show more than many parts hold.
    fn last_quotes(&mut self, step: u64, shown: &[&CardView]) -> Vec<String> {
        let (mut quotes, mut size) = (Vec::new(), self.size);
        for (before, view) in shown.iter().enumerate().rev() {
            if size > LARGEST_FILE {
                self.rest = Some(DeckControl::ExportTo((step, before + 1), self.zone.whole_minutes()));
                break;
            }
            quotes.extend(quoted(view).inspect(|quote| size += quote.len() + 2));
        }
        quotes.reverse();
        quotes
    }

    fn local(&self, at: Timestamp) -> OffsetDateTime {
        let moment = OffsetDateTime::from_unix_timestamp(at.seconds()).unwrap_or(OffsetDateTime::UNIX_EPOCH);
        moment.checked_to_offset(self.zone).unwrap_or(moment)
    }
}

/// A card's text is quoted when it comes into view, not each time that it moves.
fn is_quoted(event: &EventView) -> bool {
    use What::{Chose, Dealt, Drew, DrewFromBottom, Found, Played, Showed, Turned, TurnedOver};
    matches!(
        event.facts.what,
        Drew | DrewFromBottom
            | Found
            | Chose
            | Dealt(_)
            | Played(_)
            | Showed
            | Turned { .. }
            | TurnedOver { .. }
    )
}

fn quoted(view: &CardView) -> Option<String> {
    if cards::is_bare(view) {
        return None;
    }
    // A deck's emphasis stays, but it cannot embed HTML or a remote image in somebody's journal.
    let body = cards::body(&view.face()).replace('<', "&lt;").replace("![", "!&#91;");
    let source =
        Some(&view.card().source).filter(|it| !it.is_empty()).map(|it| format!("\n\n*{}*", text::name(it)));
    let card = format!("{}\n\n{body}{}", bold(&cards::title(view)), source.unwrap_or_default());
    Some(
        card.lines()
            .map(|line| if line.is_empty() { ">".into() } else { format!("> {line}  ") })
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

fn offset(zone: UtcOffset) -> String {
    let written = zone.format(format_description!("[offset_hour sign:mandatory]:[offset_minute]"));
    written.ok().filter(|_| !zone.is_utc()).unwrap_or_default()
}
