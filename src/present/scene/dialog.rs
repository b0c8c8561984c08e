//! What an offer opens: further choices, a form, or a page to read.

use super::controls::{Controls, is_menu, rows_for, showing};
use crate::present::control::{OVERFLOW, Tap, UiState};
use crate::present::{Button, Control, Embed, Form, Input, Message, limits};
use crate::scene::{Behavior, Offer, OfferKey, Question, Scene};
use crate::text::{self, bold, name};

/// More choices than this are easier to find in a menu.
const MOST_BUTTONS: usize = 15;

pub enum Opened {
    /// For a hand, these go under the cards.
    Choices(Message),
    Form(Form),
    Page(Message),
}

/// What the UI state's path leads to, if that is still on offer.
pub fn open(scene: &Scene, ui: &UiState) -> Option<Opened> {
    let offer = find(scene, &ui.path)?;
    Some(match &offer.behavior {
        Behavior::Choose(offers) | Behavior::Menu(offers) => {
            let message = choices(&offer.label, &offers.iter().collect::<Vec<_>>(), ui);
            let content =
                format!("{}\n{}", message.content, text::shorten(&name(&offer.detail), limits::CHOICE_TEXT));
            Opened::Choices(Message { content: content.trim().to_owned(), ..message })
        }
        Behavior::Ask(questions, command) => Opened::Form(Form {
            title: text::shorten(text::plain(&offer.label).trim_end_matches('…'), limits::FORM_TITLE),
            control: Control::Scene(ui.cleared(), Tap::Do(command.clone())),
            inputs: questions.iter().take(limits::FORM_INPUTS).map(input).collect(),
        }),
        Behavior::Read(words) => Opened::Page(Message::embed(Embed {
            author: text::shorten(&text::plain(&scene.title), limits::AUTHOR),
            title: text::shorten(&name(&offer.label), limits::TITLE),
            description: text::shorten(words, limits::DESCRIPTION),
            color: Some(scene.color.0),
            ..Embed::default()
        })),
        Behavior::Send(_) | Behavior::Pick(_) | Behavior::Browse(_) | Behavior::Open(_) => return None,
    })
}

/// A button for a form that was picked from a menu. A menu that opens a form sticks on its pick if the form is cancelled.
pub fn way_to(form: &Form, ui: &UiState) -> Message {
    let open =
        Button::new(format!("{}…", form.title), showing(ui.clone())).style(crate::present::Style::Primary);
    let back = ui.is_of_a_hand().then(|| Button::new("Back", showing(ui.closed())));
    Message::text("Press the button to fill that in.").buttons([open].into_iter().chain(back))
}

fn find<'a>(scene: &'a Scene, path: &[OfferKey]) -> Option<&'a Offer> {
    let mut path = path.iter().filter(|key| **key != OVERFLOW);
    let taps = scene.hand.iter().flat_map(|hand| &hand.cards).filter_map(|held| held.tap.as_ref());
    let first = path.next()?;
    let further = scene.offers.iter().flat_map(Offer::choices);
    let first = scene.offers.iter().chain(taps).chain(further).find(|offer| offer.key == *first)?;
    path.try_fold(first, |offer, key| offer.choices().iter().find(|choice| choice.key == *key))
}

/// Buttons take one tap and a menu two, so choices are buttons where they fit.
pub fn choices(heading: &str, offers: &[&Offer], ui: &UiState) -> Message {
    let controls = Controls(ui);
    let (menus, plain): (Vec<&Offer>, Vec<&Offer>) = offers.iter().partition(|offer| is_menu(offer));
    let mut back = UiState { menu_page: 0, ..ui.clone() };
    back.path.pop();
    let back = (ui.is_of_a_hand() || !back.path.is_empty()).then(|| Button::new("Back", showing(back)));
    let mut lines = vec![bold(heading)];
    let message = menus.iter().fold(Message::default(), |message, menu| controls.add_menu(message, menu));
    let mut message = if plain.len() <= MOST_BUTTONS
        && menus.len() + rows_for(plain.len() + 1) <= limits::ROWS
    {
        let explained = plain.iter().filter(|offer| !offer.detail.is_empty());
        lines.extend(explained.map(|offer| format!("-# {}: {}", name(&offer.label), name(&offer.detail))));
        message.buttons(controls.buttons(&plain).into_iter().chain(back))
    } else {
        message.menu(controls.menu(heading, &plain)).buttons(back)
    };
    message.content = text::join_within(lines.into_iter(), "\n", limits::CONTENT / 2);
    message.rows.truncate(limits::ROWS);
    message
}

fn input(question: &Question) -> Input {
    Input {
        label: text::shorten(&text::plain(&question.label), limits::INPUT_LABEL),
        placeholder: text::shorten(&question.hint, limits::INPUT_PLACEHOLDER),
        value: text::shorten(&question.value, limits::INPUT_VALUE),
        multiline: question.input == crate::scene::Input::Lines,
        required: question.required,
        max_length: None,
    }
}
