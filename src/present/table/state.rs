//! The table's public state in words, a line for each thing on it.

use super::pile_name;
use crate::present::cards;
use crate::present::text::{self, bold, counted, name};
use crate::table::{Entry, PileView, PlaceName, SeatView, Seen, TableView};

/// The piles worth showing: not empty discards of a deck that nobody is dealing from.
pub fn piles(table: &TableView) -> impl Iterator<Item = &PileView> {
    let is_current = |pile: &PileView| table.discards.is_some_and(|discards| discards.0 == pile.key);
    table
        .piles
        .iter()
        .filter(move |pile| pile.size > 0 || !matches!(pile.name, PlaceName::Discards(_)) || is_current(pile))
}

/// `room` bounds the list of its cards.
pub fn pile(pile: &PileView, room: usize) -> String {
    let cell = pile.cell.map(|cell| format!(" ({cell})")).unwrap_or_default();
    let heading = format!(
        "{}{cell} · {}",
        bold(&pile_name(pile)),
        if pile.size == 0 { "empty".into() } else { counted(pile.size, "card") }
    );
    match contents(pile, room) {
        contents if contents.is_empty() => heading,
        contents if pile.fanned => format!("{heading}: {contents}"),
        contents => format!("{heading}, {contents} on top"),
    }
}

/// What shows of a pile, or nothing if that is only anonymous backs.
pub fn contents(pile: &PileView, room: usize) -> String {
    if pile.cards.iter().all(|(seen, by)| seen.card().is_none() && by.is_none()) {
        return String::new();
    }
    let alike = |a: &(Seen, Option<String>), b: &(Seen, Option<String>)| {
        a.1 == b.1 && a.0.card().is_some() == b.0.card().is_some()
    };
    let runs = pile.cards.chunk_by(alike).flat_map(|run| {
        let by = run
            .first()
            .and_then(|(_, by)| by.as_ref())
            .map(|by| format!(" ({})", name(by)))
            .unwrap_or_default();
        let mut faces: Vec<_> =
            run.iter().filter_map(|(seen, _)| seen.card()).map(|card| name(&cards::short(card))).collect();
        match faces.last_mut() {
            Some(last) => last.push_str(&by),
            None => faces.push(format!("{} face down{by}", run.len())),
        }
        faces
    });
    text::join_within(runs.collect::<Vec<_>>().into_iter(), ", ", room)
}

pub fn seat(seat: &SeatView, table: &TableView, room: usize) -> String {
    let parts = [
        Some(bold(&seat.player.name)),
        table.host.as_ref().filter(|host| host.is(&seat.player)).map(|_| "host".into()),
        seat.player.user.is_none().then(|| "non-player".into()),
        Some(counted(seat.cards, "card")),
        seat.points.map(|points| counted(points, "point")),
        (!seat.face_up.is_empty()).then(|| format!("showing {}", cards::list(&seat.face_up, room))),
        seat.has_chosen_to_pass.then(|| "ready to pass".into()),
        seat.has_played_face_down.then(|| "has played".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub fn counters(table: &TableView) -> impl ExactSizeIterator<Item = String> {
    table.counters.iter().map(|(player, points)| format!("{} {points}", bold(&player.name)))
}

/// What the table is waiting for, and a host who has no seat.
pub fn notices(table: &TableView) -> Vec<String> {
    let pass = table.pass.map(|(count, way)| {
        format!("Everyone passes **{way}**, {} each. Open Hand to choose.", counted(count, "card"))
    });
    let host = table.host.as_ref().filter(|host| table.seats.iter().all(|seat| !seat.player.is(host)));
    let is_dummy = |seat: &SeatView| seat.player.user.is_none() && seat.cards > seat.face_up.len();
    let dummies = table
        .seats
        .iter()
        .any(is_dummy)
        .then(|| "-# A non-player's hand is not private. To deal to a person, @mention them.".to_owned());
    pass.into_iter()
        .chain(dummies)
        .chain(host.map(|host| format!("{} hosts the table.", bold(&host.name))))
        .collect()
}

/// One play among those being judged, with its cards' text.
pub fn entry(number: usize, entry: &Entry) -> String {
    let card = |card: &crate::table::CardView| {
        format!("{} {}", bold(&cards::title(card)), name(&card.card().text)).trim_end().to_owned()
    };
    let author = entry.author.as_ref().map(|author| format!(" ({})", name(author))).unwrap_or_default();
    format!("{}. {}{author}", number + 1, entry.cards.iter().map(card).collect::<Vec<_>>().join(" + "))
}
