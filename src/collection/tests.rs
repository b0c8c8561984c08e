//! The rules that would be slow or awkward to reach through Discord.

use super::*;
use crate::deck::Image;
use crate::import::{Options, built_in};

fn upload(collection: &Collection, file: &str, text: &str) -> (Option<Changed>, Report) {
    let mut upload = Upload::of_file(file.to_owned(), text.into(), Options::default());
    collection.take_in(&mut upload, &Revision::Nothing)
}

fn stored(name: &str, card: Card) -> (DeckId, Vec<u8>) {
    let card = Card { name: "Fog".into(), ..card };
    (DeckId::of(name), Draft { name: name.into(), cards: vec![card], ..Draft::default() }.to_stored())
}

const PICTURE: ImageId = ImageId([7; 16]);

fn illustrated(picture_size: usize, others: Vec<(DeckId, Vec<u8>)>) -> Collection {
    let image = Some(Image::File { id: PICTURE, path: "fog.png".into() });
    let decks = others.into_iter().chain([stored("Art", Card { image, ..Card::default() })]).collect();
    Collection::from_stored(Settings::default(), decks, [(PICTURE, picture_size)].into(), built_in())
}

fn delete(collection: &Collection, name: &str) -> Changed {
    let deck = collection.get(DeckId::of(name)).unwrap();
    collection.edit(deck.id, &Edit::Delete(deck.stamp)).unwrap()
}

#[test]
fn a_library_fills_to_its_last_byte_and_no_further() {
    let text = "Gulls\nTar\n";
    let needed = upload(&illustrated(0, Vec::new()), "Harbour.txt", text).0.unwrap().collection.bytes();
    let (changed, _) = upload(&illustrated(MAX_BYTES - needed, Vec::new()), "Harbour.txt", text);
    assert_eq!(changed.unwrap().collection.bytes(), MAX_BYTES);

    let (changed, report) = upload(&illustrated(MAX_BYTES - needed + 1, Vec::new()), "Harbour.txt", text);
    assert!(changed.is_none());
    assert!(report.refusal.unwrap().0.contains("a library holds 200 MiB"));
}

#[test]
fn a_library_that_is_over_the_limit_can_still_shrink() {
    let collection = illustrated(MAX_BYTES * 2, vec![stored("Plain", Card::default())]);
    assert_eq!(delete(&collection, "Plain").collection.decks().len(), 1);
}

#[test]
fn a_picture_goes_with_the_last_deck_that_shows_it() {
    let image = Some(Image::File { id: PICTURE, path: "mist.png".into() });
    let first = delete(&illustrated(9, vec![stored("Copy", Card { image, ..Card::default() })]), "Art");
    assert_eq!(first.unused_pictures, []);
    assert_eq!(delete(&first.collection, "Copy").unused_pictures, [PICTURE]);
}

#[test]
fn an_unreadable_deck_spoils_no_other_and_can_be_deleted() {
    let collection = illustrated(9, vec![(DeckId(1), b"rubbish".to_vec())]);
    assert_eq!(collection.size(DeckId::of("Art")), Some(1));
    assert!(collection.fault(DeckId(1)).unwrap().contains("cannot be read"));
    assert_eq!(delete(&collection, "Art").unused_pictures, []);

    let stamp = collection.get(DeckId(1)).unwrap().stamp;
    assert_eq!(collection.edit(DeckId(1), &Edit::Delete(stamp)).unwrap().removed, [DeckId(1)]);
}

#[test]
fn a_form_that_is_sent_back_untouched_changes_nothing() {
    let card = Card {
        name: "Two\nlines".into(),
        text: "🜂".repeat(2001),
        reversed: " padded ".into(),
        tags: vec!["with, comma".into()],
        fields: vec![("Rule".into(), "First\nThen: more".into())],
        image: Some(Image::File { id: PICTURE, path: "fog.png".into() }),
        copies: 0,
        ..Card::default()
    };
    for page in [CardPage::Main, CardPage::Entry, CardPage::Game, CardPage::More, CardPage::Marks] {
        let answers: Vec<_> = page.parts().iter().map(|part| part.shown(&card).unwrap_or_default()).collect();
        let mut edited = card.clone();
        parts::fill(page.parts(), &mut edited, &answers).unwrap();
        assert_eq!(edited, card, "{page:?}");
    }
}
