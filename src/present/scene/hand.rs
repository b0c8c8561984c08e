//! A player's private message: their cards in full, what they need to know, and what they can do.

use super::controls::{Controls, showing};
use super::hand_controls::HandControls;
use super::{held, words};
use crate::present::control::{MOST_PICKS, Tap, UiState};
use crate::present::paging::Page;
use crate::present::{Button, Embed, Field, Message, cards, limits, pictures};
use crate::scene::{Beside, Engine, Face, Hand, Held, Scene};
use crate::text::{self, counted};

const LATEST_MOVES: usize = 3;
const ROOM_FOR_A_LIST: usize = 400;
const ROOM_FOR_THE_SITUATION: usize = 700;

pub fn hand(scene: &Scene, ui: &UiState) -> Message {
    let none = Hand::default();
    let hand = scene.hand.as_ref().unwrap_or(&none);
    let (ui, content) = checked(ui, hand);
    let page = held::page(hand, &ui);
    let ui = UiState { page: page.number.try_into().unwrap_or(u8::MAX), ..ui };
    let mut embed = cards_embed(scene, hand, &page, &ui);
    let room = limits::EMBED_TOTAL.saturating_sub(embed.length());
    embed.fields = words::fitted(fields(scene, hand, &ui), room);
    let controls = HandControls { scene, hand, ui: &ui, page: &page }.message();
    Message {
        content: format!("{content}\n{}", controls.content).trim().to_owned(),
        embeds: vec![embed],
        unseen: scene.status.unseen,
        ..controls
    }
}

/// The UI state without a selection that no longer holds, and why.
fn checked(ui: &UiState, hand: &Hand) -> (UiState, String) {
    let (mut ui, mut why) = (ui.clone(), String::new());
    if ui.mark != hand.mark && !ui.picks.is_empty() {
        (ui, why) = (ui.cleared(), "Your hand has changed, so select your cards again.".into());
    }
    if ui.picks.len() > MOST_PICKS {
        ui.picks.truncate(MOST_PICKS);
        why = format!("You can select up to {MOST_PICKS} cards at a time. Use /move to move more.");
    }
    (UiState { mark: if ui.picks.is_empty() { 0 } else { hand.mark }, ..ui }, why)
}

fn cards_embed(scene: &Scene, hand: &Hand, page: &Page<&Held>, ui: &UiState) -> Embed {
    let size = match hand.cards.len() {
        0 => "Your hand is empty".to_owned(),
        size => format!("Your hand · {}", counted(size, "card")),
    };
    let (author, title) =
        if hand.prompt.is_empty() { (String::new(), size) } else { (size, hand.prompt.clone()) };
    // At the free table the board says what is going on, and the hand only what concerns its cards.
    let is_told = ui.engine == Engine::Game || hand.cards.is_empty();
    let situation = if is_told { words::situation(&scene.status) } else { String::new() };
    let situation = text::shorten(&situation, ROOM_FOR_THE_SITUATION);
    let shown: Vec<_> = page.items.iter().map(|held| (*held).clone()).collect();
    let is_blind = !shown.is_empty() && shown.iter().all(|held| held.side.face().is_none());
    Embed {
        author,
        title: text::shorten(&text::name(&title), limits::TITLE),
        description: format!("{situation}\n\n{}", held::describe(&page.items, ui)).trim().to_owned(),
        footer: if page.number > 0 || page.has_next {
            format!("Page {}", page.number + 1)
        } else {
            String::new()
        },
        color: Some(scene.color.0),
        // Where hands face outwards, the cards worth seeing are the others'.
        picture: match is_blind || shown.is_empty() && hand.is_awaited {
            true => pictures::board(scene),
            false => pictures::hand(&shown, Some(scene).filter(|_| hand.is_awaited)),
        },
        ..Embed::default()
    }
}

fn fields(scene: &Scene, hand: &Hand, ui: &UiState) -> Vec<Field> {
    let picked =
        ui.picks.iter().filter_map(|pick| hand.cards.iter().find(|it| it.position == u16::from(*pick)));
    let picked: Vec<_> = picked
        .map(|held| text::bold(&held.side.face().map_or_else(|| held::title(held), Face::short)))
        .collect();
    let piles = scene.piles.iter().filter(|pile| pile.matters && pile.count > 0);
    let piles: Vec<_> = piles.map(|pile| words::pile(pile, scene, ROOM_FOR_A_LIST / 2)).collect();
    // In a game the others' scores and hand sizes bear on every move.
    let seats = scene.seats.iter().filter(|_| ui.engine == Engine::Game);
    let seats: Vec<_> = seats.map(|seat| words::seat(seat, scene, ROOM_FOR_A_LIST / 4)).collect();
    let piles = piles
        .into_iter()
        .chain(words::counters(scene).filter(|_| ui.engine == Engine::Game))
        .collect::<Vec<_>>();
    let first = [
        Field::new("Selected", text::join_within(picked.into_iter(), ", ", ROOM_FOR_A_LIST)),
        Field::new("On the table", text::join_within(piles.into_iter(), "\n", limits::FIELD_VALUE)),
        Field::new("Players", text::join_within(seats.into_iter(), "\n", limits::FIELD_VALUE)),
    ];
    first
        .into_iter()
        .chain(words::notes(scene, Beside::Hand))
        .chain([words::latest(scene, LATEST_MOVES)])
        .collect()
}

/// A page of the hand's cards, each in full.
pub fn read_cards(scene: &Scene, ui: &UiState, number: u8) -> Message {
    let mut faces: Vec<_> =
        scene.hand.iter().flat_map(|hand| &hand.cards).filter_map(|it| it.side.face()).collect();
    faces.dedup();
    let page = Page::of_embeds(faces.into_iter().flat_map(cards::sheets_of), number.into());
    let turn = page.buttons(|page| Controls(ui).control(Tap::Read(page.try_into().unwrap_or(u8::MAX))));
    Message { embeds: page.items, ..Message::text("Your cards.") }
        .buttons([Button::new("Back", showing(ui.clone()))].into_iter().chain(turn))
}
