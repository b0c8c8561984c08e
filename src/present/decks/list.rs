//! The list of decks, and a deck's list of cards.

use std::sync::Arc;

use crate::deck::{Cover, Deck, LazyDeck, Library, names};
use crate::ids::UserId;
use crate::present::control::DeckControl;
use crate::present::packed::PackedBytes;
use crate::present::paging::Page;
use crate::present::{Choice, Embed, Menu, Message, cards, limits, reader};
use crate::table::{CardView, TableViews};
use crate::text::{self, counted, length, plain};

/// A search is carried in button ids, so only its start counts.
const LONGEST_SEARCH_IN_BYTES: usize = 48;
const LONGEST_NAME: usize = 80;

/// None if no deck fits the search.
pub fn decks(
    search: &str,
    page: usize,
    views: &TableViews,
    user: UserId,
    library: &Library,
) -> Option<Message> {
    let search = search.trim().split_at(search.trim().floor_char_boundary(LONGEST_SEARCH_IN_BYTES)).0;
    let found = matching(search, library);
    let line =
        |deck: &Cover| format!("{} · {} left", text::bold(deck.name()), views.left(deck, user, library));
    let weigh =
        |deck: &&LazyDeck| length(&line(deck)) + 2 * (length(deck.category()) + length(deck.guide())) + 10;
    let page = Page::of(found.iter().copied(), page, limits::CHOICES, limits::DESCRIPTION, weigh);
    let categories = page.items.chunk_by(|a, b| a.category() == b.category()).map(|decks| {
        let category =
            decks.first().map(|deck| deck.category()).filter(|it| !it.is_empty()).unwrap_or("Other decks");
        let guide = decks.iter().find(|deck| !deck.guide().is_empty() && !deck.category().is_empty());
        let guide = guide.map(|deck| text::escape(deck.guide()) + "\n");
        let lines: Vec<_> = guide.into_iter().chain(decks.iter().map(|deck| line(deck))).collect();
        format!("### {}\n{}", text::name(category), lines.join("\n"))
    });
    let buttons = page.buttons(|page| DeckControl::List(page, PackedBytes(search.into())));
    let footer = match buttons.is_empty() {
        true => counted(found.len(), "deck"),
        false => format!(
            "{} · page {} · narrow it down with /decks search",
            counted(found.len(), "deck"),
            page.number + 1
        ),
    };
    let embed = Embed {
        title: if search.is_empty() {
            "Decks".into()
        } else {
            format!("Decks like “{}”", text::name(search))
        },
        description: categories.collect::<Vec<_>>().join("\n"),
        footer,
        color: Some(page.items.first()?.color().0),
        ..Embed::default()
    };
    let choices = page.items.iter().map(|deck| choice(deck, views.left(deck, user, library)));
    Some(
        Message::embed(embed)
            .menu(Menu::new("Open a deck", DeckControl::Open(None), choices))
            .buttons(buttons),
    )
}

/// The decks whose name or category holds the search, or failing that, those it may be a typo of.
fn matching<'l>(search: &str, library: &'l Library) -> Vec<&'l LazyDeck> {
    let folded = names::fold(search);
    let fits = |deck: &&LazyDeck| {
        search.is_empty()
            || deck.folded_deck_name().contains(&folded)
            || names::fold(deck.category()).contains(&folded)
    };
    let found: Vec<_> = library.decks().filter(fits).collect();
    if found.is_empty() { library.suggest(search, limits::CHOICES) } else { found }
}

pub fn choice(deck: &Cover, left: usize) -> Choice {
    let about = if deck.description().is_empty() {
        String::new()
    } else {
        format!(" · {}", plain(deck.description()))
    };
    Choice::new(plain(deck.name()), deck.id().0).description(format!("{left} left{about}"))
}

/// A deck's cards as they are defined, which says nothing of where they are.
pub fn cards_of(deck: &Arc<Deck>, page: usize) -> Message {
    let page = Page::of(CardView::all_of(deck), page, limits::CHOICES, usize::MAX, |_| 0);
    let line = |view: &CardView| {
        let copies =
            if view.card().copies == 1 { String::new() } else { format!(" ×{}", view.card().copies) };
        format!("{}{copies}", text::shorten(&text::name(&cards::title(view)), LONGEST_NAME))
    };
    let choice = |view: &CardView| {
        Choice::new(cards::title(view), view.index()).description(plain(&view.card().source))
    };
    let embed = Embed {
        title: text::name(deck.name()),
        description: page.items.iter().map(line).collect::<Vec<_>>().join("\n"),
        footer: format!("{} · page {}", counted(deck.size(), "card"), page.number + 1),
        color: Some(deck.color().0),
        ..Embed::default()
    };
    let menu = Menu::new(
        "Read a card",
        DeckControl::PickCard(deck.id(), reader::short_version(deck)),
        page.items.iter().map(choice),
    );
    Message::embed(embed).menu(menu).buttons(page.buttons(|page| DeckControl::Cards(deck.id(), Some(page))))
}

/// Cards that were looked up by name, each under its deck's name.
pub fn looked_up(found: &[CardView]) -> Message {
    if let [card] = found {
        return reader::page_of_cards(reader::Readable::card(card), card.deck().name(), found, 0);
    }
    let firsts =
        found.iter().filter_map(|card| cards::sheets_of(&card.face()).into_iter().next().zip(Some(card)));
    let page =
        Page::of_embeds(firsts.map(|(embed, card)| Embed { author: plain(card.deck().name()), ..embed }), 0);
    let read = |(number, card): (usize, &CardView)| {
        let label = format!("{}. {}", number + 1, plain(card.deck().name()));
        crate::present::Button::new(label, DeckControl::Read(reader::Readable::card(card), None))
    };
    let is_cut = page.has_next || found.iter().any(|card| cards::sheets_of(&card.face()).len() > 1);
    let buttons =
        found.iter().enumerate().take(limits::ROWS * limits::BUTTONS_IN_A_ROW).filter(|_| is_cut).map(read);
    let content = format!("{} have that name.", counted(found.len(), "card"));
    Message { content, embeds: page.items, ..Message::default() }.buttons(buttons)
}
