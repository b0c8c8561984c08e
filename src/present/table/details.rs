//! Everything that the board may have had no room for, and a menu for reading any pile's cards.

use crate::present::control::TableControl;
use crate::present::paging::Page;
use crate::present::scene::words;
use crate::present::{Choice, Embed, Menu, Message, limits};
use crate::scene::{Pile, PileKind, Scene};
use crate::text::{counted, length};

const ROOM: usize = limits::DESCRIPTION / 2;

pub fn details(scene: &Scene, page: usize) -> Message {
    let piles = scene.piles.iter().filter(|pile| pile.count > 0 || pile.kind != PileKind::Discards);
    let piles = piles.map(|pile| (words::pile(pile, scene, ROOM), readable(pile, scene)));
    let seats = scene.seats.iter().map(|seat| {
        (
            words::seat(seat, scene, ROOM),
            (!seat.showing.is_empty()).then(|| Choice::new(&seat.name, seat.hand.0)),
        )
    });
    let rest =
        scene.status.detail.lines().map(String::from).chain(words::counters(scene)).map(|line| (line, None));
    let lines = piles.chain(seats).chain(rest);
    let page = Page::of(lines, page, limits::CHOICES, limits::DESCRIPTION, |(line, _)| length(line) + 1);
    let buttons = page.buttons(|page| TableControl::Details(Some(page)));
    let (lines, choices): (Vec<_>, Vec<_>) = page.items.into_iter().unzip();
    Message::embed(Embed {
        title: "The table in detail".into(),
        description: lines.join("\n"),
        color: Some(scene.color.0),
        ..Embed::default()
    })
    .menu(Menu::new("Read the cards of…", TableControl::PickPile, choices.into_iter().flatten()))
    .buttons(buttons)
}

fn readable(pile: &Pile, scene: &Scene) -> Option<Choice> {
    let can_be_browsed = pile.kind == PileKind::Discards && pile.count > 0;
    (can_be_browsed || pile.cards.iter().any(|card| card.side.face().is_some())).then(|| {
        Choice::new(words::pile_name(pile, scene), pile.id.0).description(counted(pile.count, "card"))
    })
}
