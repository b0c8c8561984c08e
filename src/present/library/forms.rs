//! The library's forms.

use crate::collection::{CardPage, CardPart, DeckPart, Part};
use crate::deck::limits::{MAX_DECK_NAME, MAX_STACK_NAME};
use crate::deck::{AfterDraw, Card, DeckId, Draft};
use crate::present::control::{DeckForm, FormKind, LibraryControl, UploadId};
use crate::present::{Button, Form, Input, Message, Style};
use crate::text::{escape, plain, shorten};

pub fn paste(kind: FormKind) -> Form {
    let inputs = vec![
        Input { required: true, max_length: Some(MAX_DECK_NAME), ..input("Name of the deck", "Rumours") },
        Input {
            required: true,
            multiline: true,
            ..input("Cards, one per line", "Fog: Nobody sees the harbour.\nGulls: Lose your lunch.")
        },
        input("Draws from (only for a look-up deck)", "Standard"),
    ];
    Form { title: "Paste a list".into(), control: LibraryControl::Submit(kind).into(), inputs }
}

/// A form about a deck, filled in from `draft` and, if it is about a card, from `card`.
pub fn about(deck: DeckId, form: DeckForm, draft: &Draft, card: &Card) -> Form {
    let (title, inputs) = match form {
        DeckForm::NewCard(page) => (format!("New card in {}", plain(&draft.name)), card_inputs(page, card)),
        DeckForm::Card(_, page) => ("Edit the card".to_owned(), card_inputs(page, card)),
        DeckForm::Details => (
            "Deck settings".to_owned(),
            DeckPart::ALL.map(|part| filled(part, deck_input(part), draft)).into(),
        ),
        DeckForm::Stack => {
            let name = if let AfterDraw::Stack(name) = &draft.after_draw { name } else { "" };
            ("Set drawn cards aside".to_owned(), vec![name_input("Name of the stack", name, MAX_STACK_NAME)])
        }
        DeckForm::Rename => (
            "Rename the deck".to_owned(),
            vec![name_input("New name (tables start it with a full pile)", &draft.name, MAX_DECK_NAME)],
        ),
    };
    Form { title, control: LibraryControl::Submit(FormKind::Deck(deck, form)).into(), inputs }
}

/// The form with what somebody typed into it before.
pub fn with_answers(mut form: Form, answers: Vec<String>) -> Form {
    form.inputs.iter_mut().zip(answers).for_each(|(input, answer)| input.value = answer);
    form
}

pub fn refused(why: &str, answers: UploadId) -> Message {
    Message::text(format!("{}\nNothing changed, and I kept what you typed.", escape(why)))
        .buttons([Button::new("Try again", LibraryControl::Retry(answers)).style(Style::Primary)])
}

pub(super) fn card_label(part: CardPart) -> &'static str {
    card_words(part).0
}

/// A label and a placeholder.
fn card_words(part: CardPart) -> (&'static str, &'static str) {
    match part {
        CardPart::Name => ("Name", "A card needs a name or some text"),
        CardPart::Text => ("Text", ""),
        CardPart::Copies => ("Copies", "1"),
        CardPart::Source => ("Source", "The book or pack that it comes from"),
        CardPart::Picture => ("Picture", "https://…"),
        CardPart::Rank => ("Rank", "7, 2-4 or J, Q, K"),
        CardPart::Suit => ("Suit", "Hearts"),
        CardPart::Kind => ("Kind", "What it does in a rules-enforced game"),
        CardPart::Subtitle => ("Subtitle", ""),
        CardPart::Reversed => ("Reversed", "Its text when it comes up upside down"),
        CardPart::Tags => ("Tags", "spring, omen"),
        CardPart::Fields => ("Fields, one per line", "Cost: 3"),
        CardPart::Id => ("Id", ""),
    }
}

fn card_inputs(page: CardPage, card: &Card) -> Vec<Input> {
    let part_input = |part: &CardPart| {
        let (label, placeholder) = card_words(*part);
        filled(*part, input(label, placeholder), card)
    };
    page.parts().iter().map(part_input).collect()
}

fn deck_input(part: DeckPart) -> Input {
    match part {
        DeckPart::Description => input("Description", ""),
        DeckPart::Category => input("Category", "Its heading in /decks"),
        DeckPart::Color => input("Colour", "green or #7a9e3a"),
        DeckPart::Source => input("Source", "For the cards that name none"),
        DeckPart::DrawsFrom => input("Draws from (only for a look-up deck)", "Standard"),
    }
}

fn filled<P: Part>(part: P, input: Input, whole: &P::Whole) -> Input {
    let input = Input { multiline: part.is_multiline(), ..input };
    match part.shown(whole) {
        Some(value) => Input { value, ..input },
        None => Input {
            placeholder: "Too long for a form. Leave this empty to keep it as it is.".into(),
            ..input
        },
    }
}

fn name_input(label: &str, name: &str, limit: usize) -> Input {
    Input { required: true, max_length: Some(limit), value: shorten(&plain(name), limit), ..input(label, "") }
}

fn input(label: &str, placeholder: &str) -> Input {
    Input { label: label.into(), placeholder: placeholder.into(), ..Input::default() }
}
