//! A page as a message: its entries are listed, and picked from a menu.

use super::controls::{button, choice, is_menu, paged};
use crate::present::control::{Surface, Tap, UiState};
use crate::present::{Control, Embed, Menu, Message, cards, limits, pictures};
use crate::scene::{Engine, Offer, Page, PageId};
use crate::table::scene::FELT;
use crate::text::{self, bold, length, name};

/// `turned` is the page that its long menus are at.
pub fn page(page: &Page, id: PageId, turned: u8) -> Message {
    let described = page.entries.iter().filter(|entry| !entry.detail.is_empty());
    let lines = described.map(|entry| format!("{} · {}", bold(&entry.label), name(&entry.detail)));
    let card = page.cards.first();
    let words = text::shorten(
        &format!("{}\n{}", page.text, card.map(cards::body).unwrap_or_default()),
        limits::DESCRIPTION / 2,
    );
    let lines = text::join_within(
        lines.collect::<Vec<_>>().into_iter(),
        "\n",
        limits::DESCRIPTION - length(&words) - 2,
    );
    let embed = Embed {
        title: text::shorten(&name(&page.title), limits::TITLE),
        description: format!("{}\n\n{lines}", words.trim()).trim().to_owned(),
        color: Some(card.map_or(FELT, |card| card.color).0),
        picture: card.and_then(pictures::card),
        ..Embed::default()
    };
    let menu = |placeholder: &str, offers: &[Offer]| {
        let choices = offers.iter().map(|offer| choice(offer, button(offer).control.id()));
        let control = Control::Scene(UiState::on(Surface::Other, Engine::Table), Tap::Menu);
        Menu::new(
            text::plain(placeholder),
            control,
            paged(choices, turned, |next| Control::Page(id, next).id()),
        )
    };
    let (menus, buttons): (Vec<&Offer>, Vec<&Offer>) = page.offers.iter().partition(|offer| is_menu(offer));
    let message = Message::embed(embed).menu(menu(&page.prompt, &page.entries));
    menus
        .into_iter()
        .fold(message, |message, offer| message.menu(menu(&offer.label, offer.choices())))
        .buttons(buttons.into_iter().map(button))
}
