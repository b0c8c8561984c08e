//! Browsing the kitten game's cards in the lobby, and picking how many of each go in.

use super::control::{Page, long_menu};
use super::{CardKey, GameControl, LobbyControl};
use crate::deck::Cover;
use crate::games::USUAL;
use crate::games::kittens::{CardList, Printed, flavor, heading, shown};
use crate::present::{Button, Embed, Field, Menu, Message, Picture, pictures};
use crate::text::{self, counted};

const CARDS_ON_A_PAGE: usize = 18;
const LARGE_COUNTS: [u16; 4] = [25, 30, 40, 50];

pub fn list(list: CardList, faces: &[Printed], decks: &[&Cover], (page, deck_page): (u16, u16)) -> Message {
    let control = |control| GameControl::Lobby(list.step, control);
    let copies = |face: &Printed| list.mix.copies(&face.id);
    let shown = Page::of(faces, CARDS_ON_A_PAGE, page);
    let lines: Vec<_> =
        shown.items.iter().map(|face| format!("`{:>2}×` {}", copies(face), heading(face))).collect();
    let cards =
        shown.items.iter().map(|face| {
            let rule = face.kind.rule();
            control(LobbyControl::Card(CardKey::of(face)))
                .choice(text::plain(&face.title))
                .description(format!("{} {} · {} in the list", rule.emoji, rule.name, copies(face)))
        });
    let decks = decks.iter().map(|deck| {
        control(LobbyControl::Deck(deck.id()))
            .choice(text::plain(deck.name()))
            .description(text::plain(deck.description()))
    });
    let turn =
        |label, to| Button::new(label, control(LobbyControl::Catalogue(to, 0))).enabled(!shown.is_alone());
    Message::embed(Embed {
        title: "Cards for this game".into(),
        description: lines.join("\n"),
        fields: vec![Field::new("The list", list.summary())],
        footer: format!(
            "{}. Kittens and defuses beyond those that the players need stay out.",
            shown.caption()
        ),
        color: Some(USUAL.color.0),
        ..Embed::default()
    })
    .menu(Menu::new("Read a card, or change its count", GameControl::Menu, cards))
    .menu(long_menu("Use a whole deck", decks.collect(), deck_page, |to| {
        control(LobbyControl::Catalogue(page, to))
    }))
    .buttons([turn("Previous", shown.previous()), turn("Next", shown.next())])
}

/// The page of the list that holds this card.
pub fn page_of(faces: &[Printed], face: &Printed) -> u16 {
    let position = faces.iter().position(|other| other.id == face.id).unwrap_or(0);
    u16::try_from(position / CARDS_ON_A_PAGE).unwrap_or(0)
}

pub fn card(list: CardList, faces: &[Printed], face: &Printed) -> Message {
    let control = |control| GameControl::Lobby(list.step, control);
    let chosen = list.mix.copies(&face.id);
    let counts = (0..=20).chain(LARGE_COUNTS).map(|copies| {
        let label = if copies == 0 { "None".to_owned() } else { counted(copies, "card") };
        control(LobbyControl::Copies(CardKey::of(face), copies)).choice(label)
    });
    let rule = face.kind.rule();
    let own = face.image.as_ref().and_then(|image| Picture::of_card(image, &face.title));
    Message::embed(Embed {
        title: text::name(&face.title),
        description: flavor(face),
        fields: vec![Field::new(format!("{} {}", rule.emoji, rule.name), rule.summary)],
        footer: format!("{chosen} in the list"),
        color: Some(USUAL.color.0),
        picture: own.or_else(|| pictures::held([shown(face)].into_iter())),
        ..Embed::default()
    })
    .menu(Menu::new("How many go in?", GameControl::Menu, counts))
    .buttons([Button::new("Back", control(LobbyControl::Catalogue(page_of(faces, face), 0)))])
}
