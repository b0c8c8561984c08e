//! The replies to a draw, a shuffle, a note and an undo.

use crate::deck::DeckId;
use crate::present::Control;
use crate::present::buttons::{button, hand_button, note_button};
use crate::present::control::{DeckControl, TableControl};
use crate::present::record::{Told, tell};
use crate::present::{Button, Embed, Form, Input, Message, Style, cards, limits, narration};
use crate::table::scene::{DrawnTo, Intent};
use crate::table::{self, DeckView, Freshness, Gather, PlaceName, Record, TableView, What};
use crate::text::{self, counted};

/// A draw, for whoever may see this record. It says how many cards are left, and offers the next.
pub fn drawn(record: &Record, deck: &DeckView) -> Message {
    let mut told = tell(record);
    let left = if deck.left == 0 { "none left".to_owned() } else { format!("{} left", deck.left) };
    match told.message.embeds.iter_mut().rfind(|embed| !embed.title.is_empty()) {
        Some(card) => add_to_footer(card, &left),
        None => told.add_line(&format!("-# {left}")),
    }
    let to_hand = record.events.iter().any(|event| matches!(event.facts.to, Some(PlaceName::Hand(_))));
    let is_plain = !record.events.iter().any(|it| {
        matches!(it.facts.what, What::Drew | What::DrewFromBottom | What::Found)
            && (it.facts.count > 1 || it.facts.to.is_some())
    });
    let mut buttons = match to_hand {
        true => vec![
            button("Draw to hand", &Intent::Draw(deck.id(), DrawnTo::Hand)).style(Style::Primary),
            note_button(record),
        ],
        false => vec![
            draw_button(deck, if is_plain { "Draw again" } else { "Draw one" }),
            note_button(record),
            Button::new("Deck", DeckControl::Open(Some(deck.id()))),
        ],
    };
    buttons.extend((to_hand || deck.has_hands).then(hand_button));
    buttons.extend(notices(&mut told, deck, |what| shuffle(deck, what)));
    told.with_buttons(buttons)
}

/// Once people hold hands from a deck, a button that shows its card has to say so.
fn draw_button(deck: &DeckView, usual: &str) -> Button {
    match deck.has_hands {
        true => button("Draw face up", &Intent::Draw(deck.id(), DrawnTo::Show)),
        false => button(usual, &Intent::Draw(deck.id(), DrawnTo::Usual)),
    }
    .style(Style::Primary)
}

fn shuffle(deck: &DeckView, what: Gather) -> Control {
    button("", &Intent::Shuffle(deck.id(), what, deck.step)).control
}

/// Says what the deck is waiting for, and returns the buttons that see to it.
pub fn notices(told: &mut Told, deck: &DeckView, shuffle: impl Fn(Gather) -> Control) -> Vec<Button> {
    let (name, mut buttons) = (text::name(deck.deck.name()), Vec::new());
    if let Some(card) = &deck.calls_for_shuffle {
        told.add_line(&format!(
            "-# {} calls for a shuffle before the next deal.",
            text::name(&cards::short(card))
        ));
        buttons.push(Button::new("Shuffle now", shuffle(Gather::Discards)));
    }
    match deck.freshness {
        Freshness::Current => {}
        Freshness::NewerWaiting => {
            let hands = if deck.has_hands { ", hands included" } else { "" };
            told.add_line(&format!(
                "-# A newer version of {name} is waiting. It takes over when all the cards are shuffled back{hands}."
            ));
            buttons.push(Button::new("Use now", shuffle(Gather::Fresh)));
        }
        Freshness::Gone => {
            told.add_line(&format!(
                "-# {name} has been deleted or renamed. You can play on until all its cards are shuffled back."
            ));
        }
    }
    buttons
}

/// `deck` is None once the deck has left the table.
pub fn shuffled(record: &Record, deck: Option<&DeckView>) -> Message {
    let mut told = tell(record);
    let Some(deck) = deck else {
        return told.with_buttons([Button::new("List the decks", DeckControl::Browse)]);
    };
    let mut buttons = vec![draw_button(deck, "Draw")];
    buttons.extend(deck.has_hands.then(hand_button));
    let mut counts = format!("{} to draw.", counted(deck.left, "card"));
    if deck.out > 0 {
        counts += &format!(" {} still out, in hands or stacks.", deck.out);
        buttons.push(Button::new("Shuffle everything back", shuffle(deck, Gather::Everything)));
    }
    if deck.removed > 0 {
        counts += &format!(" {} removed for good.", deck.removed);
        buttons.push(Button::new("Start afresh", shuffle(deck, Gather::Fresh)));
    }
    let description = format!("{}\n{counts}", std::mem::take(&mut told.message.content));
    told.message.embeds.push(Embed { description, color: Some(deck.deck.color().0), ..Embed::default() });
    buttons.extend(notices(&mut told, deck, |what| shuffle(deck, what)));
    told.with_buttons(buttons)
}

/// Says what was undone and who has seen the cards, and offers to shuffle the piles that they went back to.
pub fn undone(record: &Record, undone: &Record, table: &TableView) -> Message {
    let mut lines = narration::lines(record, limits::FIELD_VALUE / 2);
    lines.insert(1.min(lines.len()), format!("> {}", narration::summary(undone, limits::FIELD_VALUE / 2)));
    let mut piles: Vec<&PlaceName> = Vec::new();
    for event in record.events.iter().filter(|event| event.facts.what == What::TakenBack) {
        piles.extend(event.facts.from.as_ref().filter(|pile| !piles.contains(pile)));
    }
    let was_unseen = |pile: &PlaceName| {
        let peeked_or_taken = |event: &table::EventView| {
            !event.facts.privy.is_empty() && event.facts.from.as_ref() == Some(pile)
        };
        record.events.iter().any(peeked_or_taken)
    };
    let offer = |pile: &PlaceName| match pile {
        PlaceName::Draw(deck) => Some(button(
            format!("Shuffle {deck}"),
            &Intent::Shuffle(DeckId::of(deck), Gather::Remaining, record.step),
        )),
        stack if stack.is_stack() && was_unseen(pile) => {
            let key = table.piles.iter().find(|it| it.name == *stack)?.key;
            Some(button(format!("Shuffle {stack}"), &Intent::ShuffleStack(key)))
        }
        _ => None,
    };
    // A card that is turned face down again is still in its spread, which the board can show.
    let only_turned = undone.events.iter().all(|event| matches!(event.facts.what, What::Turned { .. }));
    let offers: Vec<_> = match only_turned {
        true => vec![Button::new("Board", TableControl::Show)],
        false => piles.into_iter().filter_map(offer).take(limits::BUTTONS_IN_A_ROW).collect(),
    };
    Message::text(text::join_within(lines.into_iter(), "\n", limits::CONTENT))
        .buttons(offers.into_iter().chain(table.has_hands.then(hand_button)))
}

pub fn note_form(about: u64, private: bool) -> Form {
    let input = Input {
        label: "What happened? What do you make of it?".into(),
        multiline: true,
        required: true,
        max_length: Some(table::limits::NOTE),
        ..Input::default()
    };
    Form {
        title: if private { "A note that only you will see" } else { "A note that everyone here will see" }
            .into(),
        control: DeckControl::SaveNote(about, private).into(),
        inputs: vec![input],
    }
}

fn add_to_footer(embed: &mut Embed, words: &str) {
    embed.footer =
        if embed.footer.is_empty() { words.to_owned() } else { format!("{} · {words}", embed.footer) };
}
