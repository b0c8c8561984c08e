//! The deck panel: one message for playing with a deck by tapping.

use std::collections::HashSet;

use super::{actions, list};
use crate::deck::{LazyDeck, Library};
use crate::ids::UserId;
use crate::present::control::{DeckControl, PanelControl};
use crate::present::readable::Readable;
use crate::present::record::{self, Told};
use crate::present::{Button, Choice, Embed, Field, Menu, Message, Style, cards, limits};
use crate::table::{DeckView, Gather, Record, TableViews};
use crate::text::{self, counted};

/// The value of the menu's last choice, when there are more decks than it can hold.
pub const MORE_DECKS: &str = "more";
const LONGEST_DESCRIPTION: usize = 500;
const ROOM_FOR_DISCARDS: usize = 400;

/// `action` is what was just done on the panel, if anything.
pub fn panel(
    deck: &DeckView,
    action: Option<&Record>,
    views: &TableViews,
    user: UserId,
    library: &Library,
) -> Message {
    let header = header(deck, library);
    let room = limits::EMBED_TOTAL.saturating_sub(header.length());
    let mut told = action
        .map_or(Told { message: Message::default(), read_more: None }, |it| record::tell_within(it, room));
    if let (true, Some(last)) = (told.message.embeds.is_empty(), deck.discards.first()) {
        let (embeds, is_whole) =
            cards::fitted(std::slice::from_ref(last), room.saturating_sub(limits::AUTHOR), 1);
        told.message.embeds =
            embeds.into_iter().map(|embed| Embed { author: "Last card".into(), ..embed }).collect();
        told.read_more = (!is_whole)
            .then(|| Button::new("Read it all", DeckControl::Read(Readable::Discards(deck.id()), None)));
    }
    told.message.embeds.insert(0, header);

    let on_panel = |control| DeckControl::Panel(deck.id(), control);
    let (label, draw) = if deck.has_hands {
        ("Draw face up", PanelControl::DrawFaceUp)
    } else {
        ("Draw", PanelControl::Draw)
    };
    let mut playing = vec![
        Button::new(label, on_panel(draw)).style(Style::Primary),
        Button::new("Shuffle", on_panel(PanelControl::Shuffle(Gather::Discards, deck.step))),
        Button::new("Undo", on_panel(PanelControl::Undo(views.step()))).enabled(views.step() > 0),
    ];
    playing.extend(
        action
            .filter(|it| it.events.iter().any(|it| !it.cards.is_empty()))
            .map(crate::present::buttons::note_button),
    );
    playing.extend(deck.has_hands.then(crate::present::buttons::hand_button));
    let mut looking = vec![
        Button::new("Cards", DeckControl::Cards(deck.id(), None)),
        Button::new("Discards", DeckControl::Read(Readable::Discards(deck.id()), None))
            .enabled(!deck.discards.is_empty()),
    ];
    looking.extend((deck.out > 0).then(|| {
        Button::new("Shuffle everything back", on_panel(PanelControl::Shuffle(Gather::Everything, deck.step)))
    }));
    looking.extend(actions::notices(&mut told, deck, |what| {
        on_panel(PanelControl::Shuffle(what, deck.step)).into()
    }));
    told.message = std::mem::take(&mut told.message).buttons(playing);
    told.with_buttons(looking).menu(switch(deck, views, user, library))
}

fn header(view: &DeckView, library: &Library) -> Embed {
    let counts = [(view.discarded, "discarded"), (view.out, "in play"), (view.removed, "removed")];
    let counts = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, state)| format!(" · {count} {state}"));
    let counts = format!("**{} left**{}", counted(view.left, "card"), counts.collect::<String>());
    let about = text::shorten(&text::escape(view.deck.description()), LONGEST_DESCRIPTION);
    let discards = text::join_within(
        view.discards.iter().map(|card| text::name(&cards::short(card))),
        ", ",
        ROOM_FOR_DISCARDS,
    );
    let category = view.deck.category();
    let kin = library.decks().filter(|deck| !category.is_empty() && deck.category() == category);
    let guide = [view.deck.guide()].into_iter().chain(kin.map(|deck| deck.guide())).find(|it| !it.is_empty());
    let guide = text::shorten(&text::escape(guide.unwrap_or_default()), limits::FIELD_VALUE);
    Embed {
        title: text::name(view.deck.name()),
        description: format!("{about}\n{counts}").trim().to_owned(),
        fields: [Field::new("How to play", guide), Field::new("Latest discards", discards)]
            .into_iter()
            .filter(|field| !field.value.is_empty())
            .collect(),
        color: Some(view.deck.color().0),
        ..Embed::default()
    }
}

/// The decks that were used here, then the rest of this one's category, then any.
fn switch(current: &DeckView, views: &TableViews, user: UserId, library: &Library) -> Menu {
    let recent = views.recent_decks(library);
    let kin = library.decks().filter(|deck| deck.category() == current.deck.category());
    let mut seen = HashSet::from([current.id()]);
    let others = recent.iter().chain(kin).chain(library.decks()).filter(|deck| seen.insert(deck.id()));
    let choice = |deck: &LazyDeck| list::choice(deck, views.left(deck, user, library));
    let mut choices: Vec<_> = others.take(limits::CHOICES + 1).map(choice).collect();
    if choices.len() > limits::CHOICES {
        choices.truncate(limits::CHOICES - 1);
        choices.push(Choice::new("More decks…", MORE_DECKS));
    }
    Menu::new("Switch deck", DeckControl::Switch, choices)
}
