//! A face-up deal: everyone's cards, from the highest down or the lowest up.

use std::cmp::Reverse;

use crate::present::control::{DeckControl, TableControl};
use crate::present::readable::Readable;
use crate::present::{Button, Embed, Message, Style, cards, limits, narration};
use crate::table::{Facing, Record, TableView, What};
use crate::text::{self, bold};

const ROOM_FOR_A_PLAYER: usize = 400;

pub fn order(record: &Record, table: &TableView) -> Message {
    let mut seats: Vec<_> = table
        .seats
        .iter()
        .filter(|seat| !seat.face_up.is_empty())
        .map(|it| (&it.player, it.face_up.clone()))
        .collect();
    seats.iter_mut().for_each(|(_, cards)| cards.sort_by_key(|card| Reverse(card.order(false))));
    seats.sort_by_key(|(_, cards)| Reverse(cards.first().map(|best| best.order(false))));
    if record.events.iter().any(|event| event.facts.lowest_first) {
        seats.iter_mut().for_each(|(_, cards)| cards.reverse());
        seats.sort_by_key(|(_, cards)| cards.first().map(|best| best.order(false)));
    }
    let lines = seats.iter().enumerate().map(|(place, (player, held))| {
        let names =
            held.iter().map(|card| text::name(&text::shorten(&cards::title(card), ROOM_FOR_A_PLAYER / 4)));
        format!(
            "{}. {} · {}",
            place + 1,
            bold(&player.name),
            text::join_within(names, ", ", ROOM_FOR_A_PLAYER)
        )
    });
    let (dealt, others): (Vec<_>, Vec<_>) =
        record.events.iter().partition(|event| matches!(event.facts.what, What::Dealt(_)));
    let deck = dealt
        .first()
        .and_then(|event| event.facts.from.as_ref())
        .map(ToString::to_string)
        .unwrap_or_default();
    let dealt_cards = || dealt.iter().flat_map(|event| &event.cards);
    let embed = Embed {
        author: format!("{} dealt face up from {}", text::plain(&record.actor.name), text::plain(&deck)),
        description: text::join_within(lines, "\n", limits::DESCRIPTION),
        color: dealt_cards().next().map(|card| card.deck().color().0),
        ..Embed::default()
    };
    let buttons = [
        table.latest_deal.filter(|it| it.face == Facing::Up).map(|it| {
            crate::present::buttons::button("Next round", &crate::table::scene::Intent::DealAgain(it.step))
                .style(Style::Primary)
        }),
        table.has_hands.then(crate::present::buttons::hand_button),
        Some(Button::new("Board", TableControl::Show)),
        (!dealt_cards().all(cards::is_bare))
            .then(|| Button::new("Read it all", DeckControl::Read(Readable::Record(record.step), None))),
    ];
    let content: Vec<_> =
        others.into_iter().map(|event| narration::line(record, event, ROOM_FOR_A_PLAYER)).collect();
    Message { content: content.join("\n"), ..Message::embed(embed) }.buttons(buttons.into_iter().flatten())
}
