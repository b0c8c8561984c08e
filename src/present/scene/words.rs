//! What a scene shows, in words: a line for each thing on the table.

use crate::present::Field;
use crate::present::limits;
use crate::scene::{Beside, Card, Face, Pile, Scene, Score, Seat, Stage, Status};
use crate::text::{self, bold, counted, length, name};

/// Not yet escaped. A pile of somebody's own says whose.
pub fn pile_name(pile: &Pile, scene: &Scene) -> String {
    match pile.seat.and_then(|seat| scene.seats.get(seat)) {
        Some(seat) if !pile.name.contains(&seat.name) => format!("{} ({})", pile.name, seat.name),
        _ => pile.name.clone(),
    }
}

/// `room` bounds the list of its cards.
pub fn pile(pile: &Pile, scene: &Scene, room: usize) -> String {
    let cell = pile.cell.as_ref().map(|cell| format!(" ({cell})")).unwrap_or_default();
    let size = if pile.count == 0 { "empty".into() } else { counted(pile.count, "card") };
    let heading = format!("{}{cell} · {size}", bold(&pile_name(pile, scene)));
    match contents(pile, room) {
        contents if contents.is_empty() => heading,
        contents if pile.fanned => format!("{heading}: {contents}"),
        contents => format!("{heading}, {contents} on top"),
    }
}

/// What shows of a pile, or nothing if that is only anonymous backs. The top card is last, and is never cut off.
pub fn contents(pile: &Pile, room: usize) -> String {
    const ROOM_FOR_THE_REST: usize = 20;
    if pile.cards.iter().all(|card| card.side.face().is_none() && card.caption.is_none()) {
        return String::new();
    }
    let alike =
        |a: &Card, b: &Card| a.caption == b.caption && a.side.face().is_some() == b.side.face().is_some();
    let parts: Vec<_> = pile.cards.chunk_by(alike).flat_map(run).collect();
    let mut used = ROOM_FOR_THE_REST;
    let fits = |(from_top, (_, words)): &(usize, (usize, String))| {
        used += length(words) + 2;
        *from_top == 0 || used <= room
    };
    let kept: Vec<_> = parts.into_iter().rev().enumerate().take_while(fits).map(|(_, part)| part).collect();
    let beneath = pile.count.saturating_sub(kept.iter().map(|(cards, _)| cards).sum());
    let rest = (pile.fanned && beneath > 0).then(|| format!("{beneath} more beneath"));
    rest.into_iter().chain(kept.into_iter().rev().map(|(_, words)| words)).collect::<Vec<_>>().join(", ")
}

/// Cards that one player laid down together, each part with how many cards it stands for.
fn run(cards: &[Card]) -> Vec<(usize, String)> {
    let mut parts: Vec<_> =
        cards.iter().filter_map(|card| Some((1, lying(card, card.side.face()?)))).collect();
    if parts.is_empty() {
        parts.push((cards.len(), format!("{} face down", cards.len())));
    }
    if let (Some((_, last)), Some(by)) = (parts.last_mut(), cards.first().and_then(|it| it.caption.as_ref()))
    {
        last.push_str(&format!(" ({})", name(by)));
    }
    parts
}

fn lying(card: &Card, face: &Face) -> String {
    let sideways = if card.sideways { " ↷" } else { "" };
    let counters = if card.counters == 0 { String::new() } else { format!(" ●{}", card.counters) };
    format!("{}{sideways}{counters}", name(&face.short()))
}

pub fn seat(seat: &Seat, scene: &Scene, room: usize) -> String {
    let is_marked = scene.seats.iter().any(|seat| seat.active || seat.out);
    let mark = match seat {
        Seat { out: true, .. } => "✖️ ",
        Seat { active: true, .. } => "▶️ ",
        _ if is_marked => "▫️ ",
        _ => "",
    };
    let holds = scene.status.stage != Stage::Lobby && (seat.cards > 0 || !seat.out);
    let parts = [
        Some(format!("{mark}{}{}", bold(&seat.name), if seat.is_computer { " 🤖" } else { "" })),
        seat.team.map(|team| format!("team {}", team + 1)),
        holds.then(|| counted(seat.cards, "card")),
        seat.score.as_ref().map(Score::words),
        seat.is_dealer.then(|| "dealer".to_owned()),
        (seat.bet > 0 && scene.status.turn.is_some()).then(|| format!("bet {}", seat.bet)),
    ];
    let faces: Vec<_> = seat.showing.iter().filter_map(|card| card.side.face().cloned()).collect();
    let showing = (!faces.is_empty()).then(|| format!("showing {}", Face::list(&faces, room)));
    let badges = seat.badges.iter().map(|badge| name(badge));
    parts.into_iter().flatten().chain(badges).chain(showing).collect::<Vec<_>>().join(" · ")
}

pub fn counters(scene: &Scene) -> impl ExactSizeIterator<Item = String> {
    scene
        .counters
        .iter()
        .map(|counter| format!("{} {}", bold(&counter.name), name(&counter.value.to_string())))
}

/// The ranking of a match that has ended.
pub fn result(scene: &Scene) -> Field {
    let line = |rank: &crate::scene::Rank| {
        let score = rank.score.map(|score| format!(" · {score}")).unwrap_or_default();
        format!("{}\\. {}{score}{}", rank.place, bold(&rank.name), if rank.won { " 🏆" } else { "" })
    };
    Field::new("Result", text::join_within(scene.result.iter().map(line), "\n", limits::FIELD_VALUE))
}

/// What everyone is waiting for, and until when.
pub fn situation(status: &Status) -> String {
    let deadline = status.deadline.map(|at| match status.stage {
        Stage::Lobby => format!("This lobby closes <t:{}:R>.", at.seconds()),
        _ => format!("Time is up <t:{}:R>.", at.seconds()),
    });
    format!("{} {}", status.detail, deadline.unwrap_or_default()).trim().to_owned()
}

pub fn notes(scene: &Scene, beside: Beside) -> impl Iterator<Item = Field> {
    let notes = scene.notes.iter().filter(move |note| [beside, Beside::Both].contains(&note.beside));
    notes.map(|note| Field::new(name(&note.heading), note.text.clone()))
}

/// The newest `most` lines of the log that fit in a field, oldest first.
pub fn latest(scene: &Scene, most: usize) -> Field {
    let worded = |line: &crate::scene::Line| match (
        text::shorten(&line.text, limits::FIELD_VALUE / 3),
        line.is_undone,
    ) {
        (text, true) => format!("~~{text}~~ (undone)"),
        (text, false) => text,
    };
    let mut used = 0;
    let fits = |line: &String| {
        used += length(line) + 1;
        used <= limits::FIELD_VALUE
    };
    let mut lines: Vec<_> = scene.log.iter().rev().take(most).map(worded).take_while(fits).collect();
    lines.reverse();
    Field::new("Latest moves", lines.join("\n"))
}

/// The fields that say something, each within Discord's limit and together within `room`. A long text goes on in
/// further fields, and what there is no room for is shortened.
pub fn fitted(fields: impl IntoIterator<Item = Field>, mut room: usize) -> Vec<Field> {
    const LEAST: usize = 40;
    let mut kept = Vec::new();
    for field in fields.into_iter().filter(|field| !field.value.is_empty()) {
        for (part, words) in text::split(&field.value, limits::FIELD_VALUE).into_iter().enumerate() {
            let heading =
                if part == 0 { text::shorten(&field.name, limits::FIELD_NAME) } else { "…".into() };
            if room >= length(&heading) + LEAST && kept.len() < limits::FIELDS {
                let words = text::shorten(words, room - length(&heading));
                room -= length(&heading) + length(&words);
                kept.push(Field::new(heading, words));
            }
        }
    }
    kept
}
