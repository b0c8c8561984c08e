//! What there is to read beside the cards.

use super::SceneBuilder;
use crate::scene::{Beside, Face, Markup, Note};
use crate::table::{CardView, Entry, Sheet, What};
use crate::text::{self, bold, name};

const ROOM_FOR_ENTRIES: usize = 2000;
const ROOM_FOR_A_LIST: usize = 400;
const ROOM_FOR_CARDS_IN_FULL: usize = 900;
const ROOM_FOR_A_SHEET: usize = 3800;
const ROUNDS_ON_THE_BOARD: usize = 3;

impl SceneBuilder<'_> {
    pub(super) fn notes(self) -> Vec<Note> {
        let passing = self.viewer.map(|(_, hand)| CardView::list(&hand.passing, ROOM_FOR_A_LIST));
        let notes = [
            Note::new("The plays", self.entries(), Beside::Both),
            Note::new("Just shown", self.just_shown(), Beside::Board),
            Note::new("Shown to you", self.shown_to_viewer(), Beside::Hand),
            Note::new("Waiting to be passed", passing.unwrap_or_default(), Beside::Hand),
            Note::new("Counters", self.counters(), Beside::Hand),
            Note::new("Others hold", self.others_hold(), Beside::Hand),
            Note::new("Score sheet", sheet(&self.table.sheet, ROUNDS_ON_THE_BOARD), Beside::Board),
        ];
        self.on_display().chain(notes).filter(|note| !note.text.is_empty()).collect()
    }

    /// The text of a card that a set-up keeps before everyone's eyes, such as a prompt.
    fn on_display(self) -> impl Iterator<Item = Note> {
        let beside = self.table.setup.iter().flat_map(|setup| &setup.on_display);
        let piles = beside.filter_map(|key| self.table.piles.iter().find(|pile| pile.key == *key));
        piles.filter_map(|pile| {
            let top = pile.lying.last()?.seen.card()?.face();
            let words = text::shorten(&in_full(&top, "\n"), ROOM_FOR_CARDS_IN_FULL);
            Some(Note::new(text::plain(&pile.name.to_string()), words, Beside::Both))
        })
    }

    /// What a set-up counts, for a hand that is far from the board.
    fn counters(self) -> Markup {
        let table = self.table;
        if table.setup.is_none() || self.viewer.is_none() {
            return Markup::new();
        }
        let shared =
            table.counters.iter().map(|(counter, value)| format!("{} **{value}**", name(&counter.name)));
        let own = table.seats.iter().flat_map(|seat| {
            let whose = name(&seat.player.name);
            seat.counters
                .iter()
                .map(move |(counter, value)| format!("{whose}: {} **{value}**", name(counter)))
        });
        text::join_within(shared.chain(own).collect::<Vec<_>>().into_iter(), " · ", ROOM_FOR_A_LIST)
    }

    /// The plays that are being judged, with their cards' text.
    fn entries(self) -> Markup {
        let entries = self.table.judging.as_ref().map_or(&[][..], |(_, entries)| entries);
        let entry = |(number, entry): (usize, &Entry)| {
            let cards: Vec<_> = entry.cards.iter().map(|card| in_full(&card.face(), " ")).collect();
            let author =
                entry.author.as_ref().map(|author| format!(" ({})", name(author))).unwrap_or_default();
            text::shorten(
                &format!("{number}. {}{author}", cards.join(" + ")),
                ROOM_FOR_ENTRIES / entries.len(),
            )
        };
        (1..).zip(entries).map(entry).collect::<Vec<_>>().join("\n")
    }

    /// What the cards of the last move say, so that playing one needs no message of its own.
    fn just_shown(self) -> Markup {
        let last = self.lately.last.as_ref().filter(|record| !record.undone && self.table.judging.is_none());
        let shown = last.into_iter().flat_map(|record| &record.events).filter(|event| {
            event.facts.privy.is_empty() && !matches!(event.facts.what, What::TakenBack | What::TookTrick)
        });
        let faces = shown.flat_map(|event| &event.cards).map(CardView::face);
        read_out(faces.filter(|face| !face.text().is_empty()).take(ROOM_FOR_A_LIST).collect())
    }

    fn shown_to_viewer(self) -> Markup {
        read_out(self.lately.shown.iter().map(CardView::face).collect())
    }

    /// The cards that the viewer sees in others' hands, and the table does not.
    fn others_hold(self) -> Markup {
        let own = self.own_seat();
        let others = self.table.seats.iter().enumerate().filter(|(at, _)| Some(*at) != own);
        let lines = others.filter_map(|(_, seat)| {
            let seen: Vec<_> = seat.hand.iter().filter_map(|lying| lying.seen.card().cloned()).collect();
            // People speak of these cards by their places, so copies are not counted together.
            let cards =
                text::join_within(seen.iter().map(|card| bold(&card.face().short())), ", ", ROOM_FOR_A_LIST);
            (seen.len() > seat.face_up.len()).then(|| format!("{}: {cards}", name(&seat.player.name)))
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn read_out(mut faces: Vec<Face>) -> Markup {
    faces.dedup();
    let lines = faces.iter().map(|face| text::shorten(&in_full(face, ": "), ROOM_FOR_CARDS_IN_FULL - 40));
    text::join_within(lines, "\n", ROOM_FOR_CARDS_IN_FULL)
}

/// A deck's text is markdown, and is left as it is.
fn in_full(face: &Face, between: &str) -> Markup {
    match face.text() {
        "" => bold(&face.name()),
        words => format!("{}{between}{}", bold(&face.name()), text::keep_blanks(&text::plain(words))),
    }
}

/// The latest `most` rounds, a line each.
pub(super) fn sheet(sheet: &Sheet, most: usize) -> Markup {
    let round = |(before, points): (usize, &Vec<Option<i64>>)| {
        let scored = sheet.players.iter().zip(points);
        let scored =
            scored.filter_map(|(player, points)| Some(format!("{} {}", name(&player.name), (*points)?)));
        format!("**Round {}** · {}", sheet.earlier + before + 1, scored.collect::<Vec<_>>().join(" · "))
    };
    let mut used = 0;
    let latest = sheet.rounds.iter().enumerate().rev().take(most).map(round).take_while(|line| {
        used += text::length(line) + 1;
        used <= ROOM_FOR_A_SHEET
    });
    latest.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join("\n")
}
