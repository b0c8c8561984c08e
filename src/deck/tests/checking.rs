//! What checking tidies, and what it refuses.

use super::*;
use crate::deck::limits::{MAX_CARD_CHARS, MAX_CARDS, MAX_DECK_NAME};

fn at_card(index: usize, key: &'static str) -> Spot {
    Spot::Card { index, key }
}

fn with_text(text: &str) -> Result<Arc<Deck>, Vec<Fault>> {
    let cards = vec![Card { text: text.into(), ..Card::default() }];
    alone(Draft { name: "Prompts".into(), cards, ..Draft::default() })
}

#[test]
fn a_short_prompt_becomes_its_own_name() {
    let prompt = "é".repeat(256);
    let card = with_text(&prompt).unwrap().cards()[0].clone();
    assert_eq!((card.name, card.text), (prompt, String::new()));
}

#[test]
fn a_long_prompt_keeps_its_text_and_is_named_by_its_first_words() {
    for (text, name) in [
        ("First line\nSecond line".to_owned(), "First line".to_owned()),
        ("wordy ".repeat(50) + "end", "wordy ".repeat(7) + "wordy…"),
        ("猫".repeat(257), "猫".repeat(48) + "…"),
    ] {
        let card = with_text(&text).unwrap().cards()[0].clone();
        assert_eq!((card.name, card.text), (name, text));
    }
}

#[test]
fn a_card_without_words_is_named_by_what_it_has() {
    let deck = deck("cards = [{ rank = 7, suit = 'H' }, { rank = 2, suit = 'Cups' }, { image = 'a.png' }]");
    assert_eq!(card_names(&deck), ["7♥", "2 of Cups", "Card 3"]);
    assert_refused(
        "cards = [{ name = 'A' }, { name = \"\\u200b \" }]",
        at_card(1, "name"),
        "card 2 is blank",
    );
}

#[test]
fn cards_of_one_name_are_all_kept_with_their_sources() {
    let deck = deck("source = 'Core'\ncards = [{ name = 'Imp' }, { name = 'Imp', source = 'Extra' }]");
    assert_eq!(deck.cards().iter().map(|card| &card.source).collect::<Vec<_>>(), ["Core", "Extra"]);
}

#[test]
fn copies_are_numbered_in_file_order_and_a_card_may_have_none() {
    let deck = deck("cards = [{ name = 'A', copies = 2 }, { name = 'B', copies = 0 }, { name = 'Ç c' }]");
    assert_eq!(
        (0..4).map(|copy| deck.index_of_copy(copy)).collect::<Vec<_>>(),
        [Some(0), Some(0), Some(2), None]
    );
    assert_eq!((deck.size(), deck.folded_name(2), deck.folded_name(3)), (3, "cc", ""));
}

#[test]
fn a_card_overrides_the_decks_rule_for_after_a_draw() {
    let deck =
        deck("after_draw = 'return'\ncards = [{ name = 'A' }, { name = 'B', after_draw = 'discard' }]");
    assert_eq!([deck.after_draw(0), deck.after_draw(1)], [&AfterDraw::Return, &AfterDraw::Discard]);
}

#[test]
fn limits_admit_their_own_size_and_refuse_one_more() {
    let cards = |copies| format!("cards = [{{ name = 'A' }}, {{ name = 'B', copies = {copies} }}]");
    assert_eq!(deck(&cards(MAX_CARDS - 1)).size(), MAX_CARDS);
    assert_refused(&cards(MAX_CARDS), at_card(1, "copies"), "more than 20000 cards");
    assert_refused(&cards(u32::MAX as usize), at_card(1, "copies"), "more than 20000 cards");

    assert!(with_text(&"é".repeat(MAX_CARD_CHARS)).is_ok());
    assert_eq!(with_text(&"é".repeat(MAX_CARD_CHARS + 1)).unwrap_err()[0].spot, at_card(0, "text"));

    let called = |length| alone(Draft { name: "é".repeat(length), ..draft("cards = [{ name = 'A' }]") });
    assert!(called(MAX_DECK_NAME).is_ok());
    assert_eq!(called(MAX_DECK_NAME + 1).unwrap_err()[0].spot, Spot::Deck { key: "name" });
    assert_eq!(called(0).unwrap_err()[0].cause, "the deck has no name");
}

#[test]
fn a_deck_with_nothing_to_draw_is_refused() {
    assert_refused("", Spot::Deck { key: "cards" }, "no cards");
    assert_refused("cards = [{ name = 'A', copies = 0 }]", Spot::Deck { key: "cards" }, "0 copies");
}

#[test]
fn ids_are_unique_whatever_their_case() {
    assert_refused(
        "cards = [{ name = 'A', id = 'x' }, { name = 'B', id = 'X' }]",
        at_card(1, "id"),
        "same id",
    );
}

#[test]
fn a_stack_needs_a_name() {
    assert_refused(
        "cards = [{ name = 'A', after_draw = { stack = ' ' } }]",
        at_card(0, "after_draw"),
        "no name",
    );
}

#[test]
fn a_picture_address_is_one_that_discord_accepts() {
    let cards = |image| format!("cards = [{{ name = 'A', image = '{image}' }}]");
    let image = |written| deck(&cards(written)).cards()[0].image.clone();
    assert_eq!(
        image("HTTPS://example.com/a b.png"),
        Some(Image::Url("https://example.com/a%20b.png".into()))
    );
    assert_eq!(image(""), None);
    for address in ["http://example.com/a.png", "file:///a.png", "https://", "https://a b.com/"] {
        assert_refused(&cards(address), at_card(0, "image"), "not an https address");
    }
}

#[test]
fn checking_a_checked_deck_changes_nothing() {
    use rand::seq::IndexedRandom;
    let long = "long ".repeat(60);
    let pieces = ["", " ", "\r\n", "\t", "\u{0}", "\u{a0}", "\u{200b}", "é", "7", "♥", "word", &long];
    let mut rng = rng(5);
    let mut text = || pieces.sample(&mut rng, 3).copied().collect::<String>();
    let mut accepted = 0;
    for _ in 0..500 {
        let card = Card { name: text(), text: text(), rank: text(), tags: vec![text()], ..Card::default() };
        let Ok(deck) = alone(Draft { name: "A".into(), cards: vec![card], ..Draft::default() }) else {
            continue;
        };
        assert!(!deck.folded_name(0).is_empty() && !deck.cards()[0].name.contains('\n'));
        assert_eq!(alone(deck.draft().clone()).unwrap().draft(), deck.draft());
        accepted += 1;
    }
    assert!(accepted > 300, "{accepted}");
}
