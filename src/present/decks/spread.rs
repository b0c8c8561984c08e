//! A spread: its picture, what each position says, and buttons that turn the rest over.

use crate::deck::Position;
use crate::present::control::DeckControl;
use crate::present::reader::{self, Readable};
use crate::present::{
    Button, Choice, Embed, Field, Menu, Message, Style, cards, limits, narration, pictures,
};
use crate::table::{CardView, Record, SpreadView, What};
use crate::text::{self, length, plain};

/// Kept for the spread's own embed when a card that was just turned over is shown beside it.
const ROOM_FOR_POSITIONS: usize = 2500;
const LONGEST_READING: usize = 13;
const LONGEST_HEADING: usize = 90;

/// `action` is what was just done to it, if anything.
pub fn spread(view: &SpreadView, action: Option<&Record>) -> Message {
    let events = || action.into_iter().flat_map(|record| &record.events);
    let turned: Vec<_> =
        view.slots.iter().filter_map(|(_, position, seen)| Some((position, seen.card()?))).collect();
    let is_turn = |event: &&crate::table::EventView| matches!(event.facts.what, What::Turned { .. });
    let just_turned = match events().filter(is_turn).collect::<Vec<_>>()[..] {
        [event] if view.slots.len() > 1 => {
            turned.iter().find(|(it, _)| event.facts.what == What::Turned { position: it.name.clone() })
        }
        _ => None,
    };
    let (latest, mut is_whole) = just_turned.map_or((Vec::new(), true), |(position, card)| {
        let (embeds, is_whole) = cards::fitted(
            std::slice::from_ref(card),
            limits::EMBED_TOTAL - ROOM_FOR_POSITIONS - limits::AUTHOR,
            1,
        );
        (embeds.into_iter().map(|embed| Embed { author: heading(position), ..embed }).collect(), is_whole)
    });
    let mut embed = Embed {
        author: format!("{}'s spread from {}", plain(&view.reader), plain(&view.deck)),
        title: text::name(&view.layout),
        color: turned.first().map(|(_, card)| card.deck().color().0),
        picture: Some(pictures::spread(view, alt_text(view))),
        ..Embed::default()
    };
    let used = embed.length() + latest.iter().map(Embed::length).sum::<usize>();
    let room_each = limits::EMBED_TOTAL.saturating_sub(used) / turned.len().max(1);
    for (position, card) in &turned {
        let name = text::shorten(
            &text::name(&format!("{} · {}", position.name, cards::title(card))),
            LONGEST_HEADING.min(room_each * 3 / 4),
        );
        let meaning =
            Some(&position.meaning).filter(|it| !it.is_empty()).map(|it| format!("-# {}\n", text::name(it)));
        let words = match just_turned {
            Some((latest, _)) if latest.name == position.name => "See below.".to_owned(),
            _ => meaning.unwrap_or_default() + &cards::body(&card.face()).replace("\n\n", "\n"),
        };
        let value = text::shorten(&words, room_each.saturating_sub(length(&name)).min(limits::FIELD_VALUE));
        is_whole &= value == words && !name.ends_with('…');
        // Discord drops a field without a value.
        embed.fields.push(Field::new(name, if value.trim().is_empty() { "\u{200b}".into() } else { value }));
    }
    let others =
        events().filter(|it| !matches!(it.facts.what, What::Turned { .. } | What::LaidSpread { .. }));
    let content = others
        .filter_map(|event| Some(narration::line(action?, event, LONGEST_HEADING)))
        .collect::<Vec<_>>()
        .join("\n");
    controls(
        Message { content, embeds: std::iter::once(embed).chain(latest).collect(), ..Message::default() },
        view,
        is_whole,
    )
}

fn controls(message: Message, view: &SpreadView, is_whole: bool) -> Message {
    let hidden: Vec<_> = view.slots.iter().filter(|(.., seen)| seen.card().is_none()).collect();
    // A reading is turned over in order, but a map is explored from wherever one stands.
    let next = hidden.first().filter(|_| hidden.len() == 1 || view.slots.len() <= LONGEST_READING).map(
        |(number, position, _)| {
            Button::new(
                format!("Turn over: {}", plain(&position.name)),
                DeckControl::Turn(view.step, Some(*number)),
            )
            .style(Style::Primary)
        },
    );
    let all = (hidden.len() > 1).then(|| Button::new("Turn all over", DeckControl::TurnAll(view.step)));
    let read =
        (!is_whole).then(|| Button::new("Read it all", DeckControl::Read(Readable::Spread(view.step), None)));
    let choices = hidden
        .iter()
        .filter(|_| hidden.len() > 1)
        .map(|(number, it, _)| Choice::new(plain(&it.name), number).description(plain(&it.meaning)));
    message
        .buttons(
            [next, all, Some(Button::new("Note", DeckControl::Note(view.step, view.private))), read]
                .into_iter()
                .flatten(),
        )
        .menu(Menu::new("Turn over another card", DeckControl::Turn(view.step, None), choices))
}

pub fn page_in_full(view: &SpreadView, page: usize) -> Message {
    let sheets = |(position, card): (&Position, &CardView)| {
        let author = heading(position);
        cards::sheets_of(&card.face()).into_iter().map(move |embed| Embed { author: author.clone(), ..embed })
    };
    let turned = view.slots.iter().filter_map(|(_, position, seen)| Some((position, seen.card()?)));
    reader::page_of(Readable::Spread(view.step), &text::name(&view.layout), turned.flat_map(sheets), page)
}

fn heading(position: &Position) -> String {
    let meaning =
        if position.meaning.is_empty() { String::new() } else { format!(" · {}", position.meaning) };
    text::shorten(&plain(&format!("{}{meaning}", position.name)), limits::AUTHOR)
}

fn alt_text(view: &SpreadView) -> String {
    let slots = view.slots.iter().map(|(_, at, seen)| {
        format!("{}: {}", at.name, seen.card().map_or("face down".into(), cards::short))
    });
    text::join_within(slots, "; ", limits::ALT_TEXT)
}
