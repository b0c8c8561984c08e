//! The pages on which one deck is edited: the deck, its settings and each of its cards.

use super::overview::contents;
use super::{COLOR, ERROR_COLOR, PAGE, effects, forms, names, page_buttons, page_of};
use crate::collection::{CardPage, CardPart, CardRef, Collection, Effects, Kept, Part, Switch, card_label};
use crate::deck::{AfterDraw, Card, Draft};
use crate::present::control::{DeckForm, FormKind, LibraryControl};
use crate::present::{Button, Choice, Embed, Field, Menu, Message, Picture, Style, limits};
use crate::text::{self, bold, counted, join_within, plain, shorten};

/// One of a collection's decks, unpacked.
pub struct Opened<'a> {
    pub collection: &'a Collection,
    pub deck: &'a Kept,
    pub draft: Draft,
}

/// Puts a word of what just happened above a page, and its consequences below.
pub fn after(mut page: Message, what: impl Into<String>, consequences: &Effects) -> Message {
    page.content = what.into();
    if let Some(embed) = page.embeds.first_mut() {
        embed.fields.extend(effects(consequences));
    }
    page
}

impl Opened<'_> {
    pub fn page(&self, page: u16) -> Message {
        let (id, all) = (self.deck.id, &self.draft.cards);
        let (cards, page) = page_of(all, page);
        let first = usize::from(page) * PAGE;
        let placeholder = format!("Edit a card ({} to {} of {})", first + 1, first + cards.len(), all.len());
        let actions = [
            self.form_button("Add card", DeckForm::NewCard(CardPage::first_for(&self.draft)))
                .style(Style::Primary),
            Button::new("Settings", LibraryControl::DeckSettings(id)),
            self.form_button("Rename", DeckForm::Rename),
            Button::new("Export", LibraryControl::Export(id)),
            Button::new("Delete", LibraryControl::AskDelete(id)).style(Style::Danger),
        ];
        let pages = page_buttons(page, all.len(), |page| LibraryControl::Deck(id, page));
        Message::embed(self.summary())
            .menu(Menu::new(placeholder, LibraryControl::PickCard(id), (first..).zip(cards).map(choice)))
            .buttons(actions)
            .buttons(pages.into_iter().chain([Button::new("Library", LibraryControl::List(0))]))
    }

    /// The page that lists the card at this index.
    pub fn page_with(&self, index: usize) -> Message {
        self.page(page_number(index))
    }

    /// Asks which of several cards was meant.
    pub fn choose_among(&self, cards: &[(u16, &Card)]) -> Message {
        let cards = cards.iter().map(|(index, card)| (usize::from(*index), *card));
        Message::text(format!("Several cards of {} match that.", bold(&self.deck.name))).menu(Menu::new(
            "Edit a card",
            LibraryControl::PickCard(self.deck.id),
            cards.map(choice),
        ))
    }

    fn summary(&self) -> Embed {
        let (collection, draft) = (self.collection, &self.draft);
        let included: Vec<_> = draft.include.iter().map(|include| include.deck.clone()).collect();
        let users: Vec<_> = collection.users_of(&[self.deck.id]).iter().map(|it| it.name.clone()).collect();
        let facts = [
            ("Category", text::name(&draft.category)),
            ("Source", text::name(&draft.source)),
            ("Draws from", text::name(&draft.draws_from)),
            ("Includes", names(&included)),
            ("Used by", names(&users)),
            ("⚠️ It cannot be played", text::name(collection.fault(self.deck.id).unwrap_or_default())),
        ];
        let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
        Embed {
            title: text::name(&self.deck.name),
            description: shorten(&draft.description, 1000),
            fields: facts.map(|(name, value)| Field::new(name, shorten(&value, 600))).collect(),
            footer: contents(collection, self.deck),
            color: Some(self.color()),
            ..Embed::default()
        }
    }

    pub fn settings(&self) -> Message {
        let (id, draft) = (self.deck.id, &self.draft);
        let switches = Switch::ALL.map(|switch| {
            let (label, description) = match switch {
                Switch::Refill => {
                    ("Refill when empty", "The discards are shuffled back when the pile runs out")
                }
                Switch::Reversals => ("Reversals", "Cards may come up upside down"),
                Switch::PerPlayer => ("A copy for each player", "Everyone draws from a pile of their own"),
            };
            Choice::new(label, switch.key()).description(description).selected(switch.is_on(draft))
        });
        let rules = [
            Choice::new("Drawn cards are discarded", "discard")
                .selected(draft.after_draw == AfterDraw::Discard),
            Choice::new("Drawn cards go back in the pile", "return")
                .selected(draft.after_draw == AfterDraw::Return),
            Choice::new("Drawn cards leave play", "remove").selected(draft.after_draw == AfterDraw::Remove),
        ];
        let placeholder = match &draft.after_draw {
            AfterDraw::Stack(name) => format!("Drawn cards go on the stack {}", shorten(&plain(name), 40)),
            _ => "After a draw".to_owned(),
        };
        Message::embed(self.summary())
            .menu(Menu::new(placeholder, LibraryControl::PickAfterDraw(id), rules))
            .menu(Menu::new("Options", LibraryControl::PickSwitches(id), switches).any_number())
            .buttons([
                self.form_button("Description, colour, source…", DeckForm::Details).style(Style::Primary),
                self.form_button("Draw to a stack…", DeckForm::Stack),
                Button::new("Back", LibraryControl::Deck(id, 0)),
            ])
    }

    pub fn card(&self, index: u16, card: &Card) -> Message {
        let (id, which) = (self.deck.id, CardRef::new(index, card));
        let mut embed = preview(card, self.color(), 2000);
        let deck = shorten(&plain(&self.deck.name), 80);
        embed.author = format!("{deck} · card {} of {}", usize::from(index) + 1, self.draft.cards.len());
        if [CardPart::Text, CardPart::Reversed, CardPart::Fields]
            .iter()
            .any(|part| part.shown(card).is_none())
        {
            let advice = "The form keeps what it cannot hold, unless you type something in its place. To edit \
                          that part, export the deck, change the file and upload it.";
            embed.fields.push(Field::new("Too long for a form", advice));
        }
        let edit = |label, page| self.form_button(label, DeckForm::Card(which, page));
        Message::embed(embed).buttons([
            edit("Edit", CardPage::first_for(&self.draft)).style(Style::Primary),
            edit("Subtitle, fields…", CardPage::More),
            edit("Rank, tags…", CardPage::Marks),
            Button::new("Remove", LibraryControl::AskRemoveCard(id, which)).style(Style::Danger),
            Button::new("Back", LibraryControl::Deck(id, page_number(index.into()))),
        ])
    }

    pub fn ask_remove(&self, index: u16, card: &Card, consequences: &Effects) -> Message {
        let (id, copies) = (self.deck.id, if card.copies > 1 { ", with all its copies," } else { "" });
        let card_name = bold(&shorten(&card_label(card), 80));
        question(format!("Remove {card_name}{copies} from {}?", bold(&self.deck.name)), consequences).buttons(
            [
                Button::new("Remove", LibraryControl::RemoveCard(id, index, self.deck.stamp))
                    .style(Style::Danger),
                Button::new("Cancel", LibraryControl::Card(id, CardRef::new(index, card))),
            ],
        )
    }

    fn form_button(&self, label: &str, form: DeckForm) -> Button {
        Button::new(label, LibraryControl::Open(FormKind::Deck(self.deck.id, form)))
    }

    fn color(&self) -> u32 {
        self.collection.library().get(self.deck.id).map_or(COLOR, |deck| deck.color().0)
    }
}

pub fn ask_delete(deck: &Kept, consequences: &Effects) -> Message {
    let words = format!(
        "Delete {} from the library? This cannot be undone, so export it first if you may want it again.",
        bold(&deck.name)
    );
    question(words, consequences).buttons([
        Button::new("Delete", LibraryControl::Delete(deck.id, deck.stamp)).style(Style::Danger),
        Button::new("Export", LibraryControl::Export(deck.id)),
        Button::new("Cancel", LibraryControl::Deck(deck.id, 0)),
    ])
}

fn question(description: String, consequences: &Effects) -> Message {
    let fields = effects(consequences).into_iter().collect();
    Message::embed(Embed { description, fields, color: Some(ERROR_COLOR), ..Embed::default() })
}

/// A card with all its parts labelled, and at most `room` characters of its text.
pub(super) fn preview(card: &Card, color: u32, room: usize) -> Embed {
    use CardPart::{Id, Kind, Rank, Reversed, Subtitle, Suit, Tags};
    let parts = [Subtitle, Rank, Suit, Kind, Tags, Id, Reversed].into_iter();
    let parts = parts.filter_map(|part| Some((forms::card_label(part).to_owned(), part.get(card)?)));
    let lines = parts.chain(card.fields.iter().cloned()).filter(|(_, value)| !value.is_empty());
    let line = |(label, value): (String, String)| {
        format!("{}: {}", bold(&shorten(&label, 40)), text::name(&shorten(&value, 100)))
    };
    let lines: Vec<_> = lines.map(line).collect();
    let details = join_within(lines.into_iter(), "\n", room.min(limits::FIELD_VALUE));
    let copies = (card.copies != 1).then(|| format!("{} copies", card.copies));
    let cut =
        (text::length(&card.text) > room).then(|| counted(text::length(&card.text), "character") + " in all");
    let source = Some(shorten(&plain(&card.source), 100)).filter(|source| !source.is_empty());
    let title = if card.name.is_empty() && !card.text.is_empty() { String::new() } else { card_label(card) };
    Embed {
        title: shorten(&text::name(&title), limits::TITLE),
        description: shorten(&text::keep_blanks(&card.text), room),
        fields: Vec::from_iter((!details.is_empty()).then(|| Field::new("Details", details))),
        footer: [source, copies, cut].into_iter().flatten().collect::<Vec<_>>().join(" · "),
        color: Some(color),
        picture: card
            .image
            .as_ref()
            .and_then(|image| Picture::of_card(image, &title))
            .filter(is_safe_to_show),
        ..Embed::default()
    }
}

/// A card as it was written may have an address that Discord would refuse the whole message for.
fn is_safe_to_show(picture: &Picture) -> bool {
    let is_plain =
        |url: &str| url.starts_with("https://") && url.contains('.') && !url.contains(char::is_whitespace);
    !matches!(picture, Picture::Url { url, .. } if !is_plain(url))
}

fn choice((index, card): (usize, &Card)) -> Choice {
    let text = if card.name.is_empty() { "" } else { &card.text };
    let description =
        if card.source.is_empty() { text.to_owned() } else { format!("{} · {text}", card.source) };
    Choice::new(plain(&card_label(card)), index)
        .description(plain(&shorten(&description, limits::CHOICE_TEXT)))
}

fn page_number(index: usize) -> u16 {
    u16::try_from(index / PAGE).unwrap_or(u16::MAX)
}
