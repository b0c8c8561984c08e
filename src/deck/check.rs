//! Tidying a draft and holding it to the limits, as far as that needs no other deck.

use std::collections::HashMap;

use super::fault::quoted;
use super::limits::{
    MAX_BLOCKS, MAX_CARD_CHARS, MAX_CARD_NAME, MAX_CARDS, MAX_DECK_NAME, MAX_DECK_SOURCE, MAX_DESCRIPTION,
    MAX_FIELDS, MAX_GUIDE, MAX_IMAGE_ADDRESS, MAX_STACK_NAME, MAX_TAGS,
};
use super::names::fold;
use super::select::id_key;
use super::tidy::{tidy_line, tidy_text};
use super::{AfterDraw, Card, Draft, Fault, Image, Spot};

/// The length of a name that is made from a card's first words.
const FIRST_WORDS: usize = 48;

/// Tidies `draft`, names its nameless cards, and returns what is wrong with it.
pub(super) fn draft(draft: &mut Draft) -> Vec<Fault> {
    for line in
        [&mut draft.name, &mut draft.category, &mut draft.source, &mut draft.game, &mut draft.draws_from]
    {
        tidy_line(line);
    }
    tidy_text(&mut draft.description);
    tidy_text(&mut draft.guide);
    draft.back.take_if(|image| image.as_written().trim().is_empty());
    let mut faults = settings(draft);
    let source_fits = draft.source.chars().count() <= MAX_DECK_SOURCE;
    let mut ids = HashMap::new();
    let mut total = 0usize;
    for (index, card) in draft.cards.iter_mut().enumerate() {
        total = total.saturating_add(card.copies as usize);
        if let Err(fault) = size(total, index + 1, Spot::Card { index, key: "copies" }) {
            faults.push(fault);
            return faults;
        }
        tidy_card(card, index);
        faults.extend(one_card(card, index).err());
        if card.source.is_empty() && source_fits {
            card.source.clone_from(&draft.source);
        }
    }
    for (index, card) in draft.cards.iter().enumerate().filter(|(_, card)| !card.id.is_empty()) {
        if let Some(earlier) = ids.insert(id_key(&card.id), card) {
            faults.push(repeated_id(earlier, card, Spot::Card { index, key: "id" }));
        }
    }
    faults
}

/// Refuses too many `copies`, or too many `cards` even if they have none.
pub(super) fn size(copies: usize, cards: usize, spot: Spot) -> Result<(), Fault> {
    if copies.max(cards) <= MAX_CARDS {
        return Ok(());
    }
    let cause = format!("the deck has more than {MAX_CARDS} cards, counting copies");
    Err(spot.fault(cause, "Use fewer copies, or split it into several decks."))
}

pub(super) fn repeated_id(earlier: &Card, card: &Card, spot: Spot) -> Fault {
    spot.fault(
        format!(
            "{} and {} have the same id, {}",
            quoted(&earlier.name),
            quoted(&card.name),
            quoted(&card.id)
        ),
        "Give each card an id of its own. For more of one card, use copies.",
    )
}

pub(super) fn block_count(key: &'static str, count: usize) -> Result<(), Fault> {
    if count <= MAX_BLOCKS {
        return Ok(());
    }
    let cause = format!("there are {count} [[{key}]] blocks, and the limit is {MAX_BLOCKS}");
    Err(Spot::Deck { key }.fault(cause, "Merge or remove some."))
}

fn settings(draft: &mut Draft) -> Vec<Fault> {
    let at = |key| Spot::Deck { key };
    let checks = [
        at("name").limit_length("the deck's name", &draft.name, MAX_DECK_NAME),
        at("category").limit_length("the category", &draft.category, MAX_DECK_NAME),
        at("description").limit_length("the description", &draft.description, MAX_DESCRIPTION),
        at("guide").limit_length("the guide", &draft.guide, MAX_GUIDE),
        at("source").limit_length("the deck's source", &draft.source, MAX_DECK_SOURCE),
        at("game").limit_length("the game's name", &draft.game, MAX_DECK_NAME),
        after_draw(&mut draft.after_draw, at("after_draw")),
        draft.back.as_ref().map_or(Ok(()), |picture| back(picture, at("back"))),
        block_count("include", draft.include.len()),
        block_count("sections", draft.sections.len()),
        block_count("place", draft.place.len()),
    ];
    let mut faults: Vec<_> = checks.into_iter().filter_map(Result::err).collect();
    if fold(&draft.name).is_empty() {
        faults.push(at("name").fault("the deck has no name", "Give it one, such as name = \"Village\"."));
    }
    if draft.cards.is_empty() && draft.include.is_empty() && draft.script.is_none() {
        faults.push(at("cards").fault("the deck has no cards", "Add a card with a name or some text."));
    }
    if !draft.draws_from.is_empty() {
        let clashes = [
            ("sections", !draft.sections.is_empty()),
            ("place", !draft.place.is_empty()),
            ("game", !draft.game.is_empty()),
            ("per_player", draft.per_player),
        ];
        faults.extend(clashes.into_iter().filter(|(_, clashes)| *clashes).map(|(key, _)| {
            at(key).fault(
                format!("a deck that draws from another has no pile of its own, so it cannot use `{key}`"),
                "Move that to the deck it draws from, or remove draws_from.",
            )
        }));
    }
    faults
}

fn after_draw(after_draw: &mut AfterDraw, spot: Spot) -> Result<(), Fault> {
    let AfterDraw::Stack(name) = after_draw else { return Ok(()) };
    tidy_line(name);
    if fold(name).is_empty() {
        return Err(spot.fault("the stack has no name", "Write it as after_draw = { stack = \"Kings\" }."));
    }
    spot.limit_length("the stack's name", name, MAX_STACK_NAME)
}

fn one_card(card: &mut Card, index: usize) -> Result<(), Fault> {
    let at = |key| Spot::Card { index, key };
    if card.name.is_empty() {
        return Err(at("name").fault(format!("card {} is blank", index + 1), "Give it a name or some text."));
    }
    let name = quoted(&card.name);
    at("name").limit_length(&format!("the name {name}"), &card.name, MAX_CARD_NAME)?;
    let length: usize = card.texts().map(|text| text.chars().count()).sum();
    let made_up = if card.text.is_empty() || card.name != first_words(&card.text) {
        0
    } else {
        card.name.chars().count()
    };
    let length = length - made_up;
    if length > MAX_CARD_CHARS {
        let cause = format!("the card {name} has {length} characters, and the limit is {MAX_CARD_CHARS}");
        return Err(at("text").fault(cause, "Shorten it, or split it into two cards."));
    }
    for (key, count, limit) in
        [("fields", card.fields.len(), MAX_FIELDS), ("tags", card.tags.len(), MAX_TAGS)]
    {
        if count > limit {
            let cause = format!("the card {name} has {count} {key}, and the limit is {limit}");
            return Err(at(key).fault(cause, "Remove some, or move them into its text."));
        }
    }
    card.image.as_ref().map_or(Ok(()), |picture| image(picture, at("image")))?;
    card.after_draw.as_mut().map_or(Ok(()), |rule| after_draw(rule, at("after_draw")))
}

/// Discord refuses a whole message for one malformed address, which would make the card impossible to show.
fn image(image: &Image, spot: Spot) -> Result<(), Fault> {
    spot.limit_length("the picture's address", image.as_written(), MAX_IMAGE_ADDRESS)?;
    let Image::Url(url) = image else { return Ok(()) };
    let host = url.strip_prefix("https://").and_then(|rest| rest.split(['/', '?', '#']).next());
    let is_host = |host: &str| {
        host.trim_matches('.').contains('.')
            && host.chars().all(|c| c.is_alphanumeric() || "-._:".contains(c))
    };
    if host.is_some_and(is_host) && !url.contains(char::is_control) {
        return Ok(());
    }
    Err(spot.fault(
        format!("the picture {} is not an https address", quoted(url)),
        "Use an address such as https://example.com/card.png, or the name of a file beside the deck.",
    ))
}

/// A back is drawn into the bot's own pictures, and the bot fetches no address.
fn back(image: &Image, spot: Spot) -> Result<(), Fault> {
    let Image::Url(url) = image else {
        return spot.limit_length("the picture's path", image.as_written(), MAX_IMAGE_ADDRESS);
    };
    Err(spot.fault(
        format!("the back {} is an address, and a back must be a file", quoted(url)),
        "Save the picture beside the deck file, and write its name, such as back = \"back.png\".",
    ))
}

fn tidy_card(card: &mut Card, index: usize) {
    // A prompt that was filed as a name is still a prompt.
    if card.text.trim().is_empty() && card.name.trim().chars().count() > MAX_CARD_NAME {
        card.text = std::mem::take(&mut card.name);
    }
    let Card { name, subtitle, text, reversed, source, id, rank, suit, kind, tags, fields, .. } = card;
    [name, subtitle, source, id, rank, suit, kind].into_iter().chain(&mut *tags).for_each(tidy_line);
    [text, reversed].into_iter().for_each(tidy_text);
    tags.retain(|tag| !tag.is_empty());
    for (label, value) in &mut *fields {
        tidy_line(label);
        tidy_text(value);
    }
    fields.retain(|(_, value)| !value.is_empty());
    card.image.take_if(|image| image.as_written().trim().is_empty());
    if let Some(Image::Url(url)) = &mut card.image {
        *url = url.trim().replace(' ', "%20");
        if let Some(scheme) = url.get_mut(.."https".len()) {
            scheme.make_ascii_lowercase();
        }
    }
    if is_blank(&card.name) {
        card.name = name_for(card, index);
    }
}

/// A name for a card that has none. It is empty if the card has nothing at all to show.
fn name_for(card: &mut Card, index: usize) -> String {
    if !is_blank(&card.text) {
        if card.text.contains('\n') || card.text.chars().count() > MAX_CARD_NAME {
            return first_words(&card.text);
        }
        let mut name = std::mem::take(&mut card.text);
        tidy_line(&mut name);
        return name;
    }
    if let Some(face) = card.face() {
        return face.to_string();
    }
    if !card.rank.is_empty() && !card.suit.is_empty() {
        return first_words(&format!("{} of {}", card.rank, card.suit));
    }
    let values = card.fields.iter().map(|(_, value)| value);
    let others = [&card.subtitle, &card.rank, &card.suit, &card.id, &card.kind, &card.reversed];
    match others.into_iter().chain(values).find(|text| !is_blank(text)) {
        Some(text) => first_words(text),
        None if card.image.is_some() => format!("Card {}", index + 1),
        None => String::new(),
    }
}

/// Whether nothing of `text` would show.
fn is_blank(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_graphic()) && fold(text).is_empty()
}

fn first_words(text: &str) -> String {
    let line = text.lines().find(|line| !is_blank(line)).unwrap_or_default();
    let mut name = String::new();
    for word in line.split_whitespace().filter(|word| !is_blank(word)) {
        let gap = if name.is_empty() { "" } else { " " };
        if name.chars().count() + gap.len() + word.chars().count() > FIRST_WORDS {
            // Chinese, Japanese and Thai have no spaces to stop at.
            if name.is_empty() {
                name.extend(word.chars().take(FIRST_WORDS));
            }
            return name + "…";
        }
        name.extend([gap, word]);
    }
    name
}
