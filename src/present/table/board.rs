//! The board: the table's picture, the same facts in words, the latest moves, and buttons.

use super::{TableControl, pile_name, state};
use crate::present::decks::DeckControl;
use crate::present::paging::Page;
use crate::present::text::{self, counted, length, plain};
use crate::present::{Button, Choice, Embed, Field, Menu, Message, cards, limits, narration, scenes};
use crate::table::{Face, PileView, PlaceName, Record, TableView};

pub const LATEST_MOVES: usize = 6;
const FELT: u32 = 0x1f_6b_4a;
const ROOM_FOR_A_MOVE: usize = 300;
const ROOM_FOR_A_FAN: usize = 400;
const ROOM_FOR_ENTRIES: usize = 2000;
/// The most draw and discard piles in a picture; the details list them all.
const DECK_PILES_IN_A_PICTURE: usize = 40;

/// `moves` are newest first.
pub fn board(table: &TableView, moves: &[Record]) -> Message {
    let piles: Vec<_> = state::piles(table).collect();
    let recent = moves.iter().map(|record| narration::as_it_stands(record, ROOM_FOR_A_MOVE));
    let mut recent = Page::of(recent, 0, LATEST_MOVES, limits::FIELD_VALUE, |line| length(line) + 1).items;
    recent.reverse();
    let seats = table.seats.iter().map(|seat| state::seat(seat, table, ROOM_FOR_A_FAN / 2));
    let fields = [
        Field::new("Players", text::join_within(seats, "\n", limits::FIELD_VALUE)),
        Field::new(
            if table.counters.iter().any(|(it, _)| it.user.is_some()) { "Scores" } else { "Counters" },
            text::join_within(state::counters(table), " · ", limits::FIELD_VALUE / 2),
        ),
        Field::new("Latest moves", recent.join("\n")),
    ];
    let mut embed = Embed {
        title: "The table".into(),
        fields: fields.into_iter().filter(|field| !field.value.is_empty()).collect(),
        color: Some(FELT),
        ..Embed::default()
    };
    let plays = table.judging.as_ref().map(|(_, entries)| {
        let room_each = ROOM_FOR_ENTRIES / entries.len().max(1);
        let lines = entries
            .iter()
            .enumerate()
            .map(|(number, entry)| text::shorten(&state::entry(number, entry), room_each));
        Embed {
            title: "The plays".into(),
            description: lines.collect::<Vec<_>>().join("\n"),
            color: Some(FELT),
            ..Embed::default()
        }
    });
    let room = limits::EMBED_TOTAL.saturating_sub(embed.length() + plays.as_ref().map_or(0, Embed::length));
    let lines: Vec<_> = state::notices(table)
        .into_iter()
        .chain(piles.iter().map(|pile| state::pile(pile, ROOM_FOR_A_FAN)))
        .collect();
    embed.description = match lines.is_empty() {
        true => {
            "No cards are on the table yet. Use `/deal` to start a game, or `/decks` to see the decks.".into()
        }
        false => text::join_within(lines.into_iter(), "\n", room.min(limits::DESCRIPTION)),
    };
    let (stacks, of_decks): (Vec<_>, Vec<_>) =
        piles.iter().copied().partition(|pile| matches!(pile.name, PlaceName::Stack(_)));
    let drawn: Vec<_> = of_decks.into_iter().take(DECK_PILES_IN_A_PICTURE).chain(stacks).collect();
    embed.picture = scenes::table(table, &drawn, alt_text(table, &piles));
    controls(Message { embeds: std::iter::once(embed).chain(plays).collect(), ..Message::default() }, table)
}

fn controls(message: Message, table: &TableView) -> Message {
    let draw = table.deck.map(|deck| match table.has_hands {
        true => Button::new("Draw to hand", TableControl::DrawToHand(deck)),
        false => Button::new("Draw", DeckControl::Draw(deck)),
    });
    let has_a_trick = |key| {
        let pile = table.piles.iter().find(|pile| pile.key == key);
        pile.is_some_and(|pile| pile.cards.iter().any(|(seen, by)| seen.card().is_some() && by.is_some()))
    };
    let every_turn = [
        Some(TableControl::hand_button()),
        draw,
        table.deck.map(|deck| Button::new("Turn up a card", TableControl::TurnUp(deck))),
        table
            .playing
            .filter(|stack| has_a_trick(stack.0))
            .map(|stack| Button::new("Take trick", TableControl::TakeTrick(stack))),
    ];
    // Buttons that come and go stand last, so that a late tap on one cannot land on Deal again.
    let this_round = [
        table.dealt.map(|it| {
            Button::new(
                if it.face == Face::Up { "Next round" } else { "Deal again" },
                TableControl::DealAgain(it.step),
            )
        }),
        table.dealt.filter(|dealt| dealt.up_to).map(|_| Button::new("Refill hands", TableControl::Refill)),
        table.waiting.map(|stack| Button::new("Turn over", TableControl::TurnOver(stack))),
        table
            .waiting
            .map(|stack| Button::new("Turn over anonymously", TableControl::TurnOverAnonymously(stack))),
        table.pass.map(|_| Button::new("Call off the pass", TableControl::CallOffPass)),
    ];
    let now_and_then = [
        Button::new("Move cards", TableControl::Move),
        Button::new("Bet", TableControl::Bets),
        Button::new("Join", TableControl::Join),
        Button::new("Details", TableControl::Details(None)),
        Button::new("Undo", TableControl::Undo(table.step)).enabled(table.step > 0),
    ];
    let spreads = table.spreads.iter().rev().take(limits::BUTTONS_IN_A_ROW);
    let message = message
        .buttons(every_turn.into_iter().flatten())
        .buttons(this_round.into_iter().flatten())
        .buttons(
            spreads.map(|(step, name)| Button::new(plain(&name.to_string()), DeckControl::Spread(*step))),
        )
        .buttons(now_and_then);
    let Some((stack, entries)) = &table.judging else { return message };
    let choices = entries.iter().enumerate().map(|(number, entry)| {
        let names: Vec<_> = entry.cards.iter().map(cards::title).collect();
        Choice::new(format!("{}. {}", number + 1, names.join(" + ")), number)
    });
    message.menu(Menu::new("Pick the winner", TableControl::PickWinner(*stack), choices))
}

/// Everything that the board may have had no room for, and a menu for reading any pile's cards.
pub fn details(table: &TableView, page: usize) -> Message {
    const ROOM: usize = limits::DESCRIPTION / 2;
    let piles = state::piles(table).map(|pile| (state::pile(pile, ROOM), readable(pile)));
    let seats = table.seats.iter().map(|seat| {
        (
            state::seat(seat, table, ROOM),
            (!seat.face_up.is_empty()).then(|| Choice::new(plain(&seat.player.name), seat.key.0)),
        )
    });
    let rest = state::notices(table).into_iter().chain(state::counters(table)).map(|line| (line, None));
    let page =
        Page::of(piles.chain(seats).chain(rest), page, limits::CHOICES, limits::DESCRIPTION, |(line, _)| {
            length(line) + 1
        });
    let buttons = page.buttons(|page| TableControl::Details(Some(page)));
    let (lines, choices): (Vec<_>, Vec<_>) = page.items.into_iter().unzip();
    Message::embed(Embed {
        title: "The table in detail".into(),
        description: lines.join("\n"),
        color: Some(FELT),
        ..Embed::default()
    })
    .menu(Menu::new("Read the cards of…", TableControl::PickPile, choices.into_iter().flatten()))
    .buttons(buttons)
}

fn readable(pile: &PileView) -> Option<Choice> {
    let can_be_browsed = matches!(pile.name, PlaceName::Discards(_) | PlaceName::Removed(_)) && pile.size > 0;
    let shows_a_card = can_be_browsed || pile.cards.iter().any(|(seen, _)| seen.card().is_some());
    shows_a_card
        .then(|| Choice::new(plain(&pile_name(pile)), pile.key.0).description(counted(pile.size, "card")))
}

fn alt_text(table: &TableView, piles: &[&PileView]) -> String {
    let piles = piles.iter().map(|pile| {
        let top = pile
            .cards
            .last()
            .and_then(|(seen, _)| seen.card())
            .map(|card| format!(", {} on top", cards::title(card)));
        format!("{}: {}{}", pile_name(pile), counted(pile.size, "card"), top.unwrap_or_default())
    });
    let seats = table.seats.iter().map(|seat| format!("{} holds {}", seat.player.name, seat.cards));
    let parts: Vec<_> = std::iter::once("A card table".to_owned()).chain(piles).chain(seats).collect();
    text::join_within(parts.into_iter(), ". ", limits::ALT_TEXT)
}
