//! The rules that would be slow or awkward to reach through Discord.

use super::*;
use crate::deck::{Image, Include};
use crate::import::{Options, built_in};

fn upload(collection: &Collection, file: &str, text: &str) -> (Option<Changed>, Report) {
    let mut upload = Upload::of_file(file.to_owned(), text.into(), Options::default());
    collection.take_in(&mut upload, &Revision::Nothing)
}

fn stored(name: &str, card: Card) -> (DeckId, Packed) {
    let card = Card { name: "Fog".into(), ..card };
    (DeckId::of(name), Draft { name: name.into(), cards: vec![card], ..Draft::default() }.to_stored().into())
}

const PICTURE: ImageId = ImageId([7; 16]);

fn illustrated(picture_size: usize, others: Vec<(DeckId, Packed)>) -> Collection {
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
    let collection = illustrated(9, vec![(DeckId(1), b"rubbish".to_vec().into())]);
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

/// Its cards take about 5 MiB.
fn wordy(name: &str) -> Draft {
    let card =
        |number| Card { name: format!("{name} {number}"), text: "w".repeat(15_000), ..Card::default() };
    Draft { name: name.into(), cards: (0..340).map(card).collect(), ..Draft::default() }
}

#[test]
fn a_large_library_keeps_few_decks_open_and_plays_with_all() {
    let include = vec![Include { deck: "H".into(), ..Include::default() }];
    let mut drafts: Vec<_> = ["B", "C", "D", "E", "F", "G", "H"].map(wordy).into();
    drafts.insert(3, Draft { include, ..wordy("Both") });
    drafts.push(Draft { name: "Small".into(), cards: wordy("S").cards.split_off(339), ..Draft::default() });
    let stored = drafts.iter().map(|draft| (DeckId::of(&draft.name), draft.to_stored().into())).collect();
    let collection = Collection::from_stored(Settings::default(), stored, HashMap::new(), built_in());
    let deck = |collection: &Collection, name| collection.library().get(DeckId::of(name)).unwrap().clone();
    assert_eq!(collection.size(DeckId::of("Both")), Some(680));
    assert!(deck(&collection, "Small").deck().is_ok() && deck(&collection, "H").deck().is_err());
    assert!(collection.weight() <= ROOM && collection.full_weight() > 2 * ROOM);
    assert!(collection.lightened().is_none());

    let (all_open, _) = Library::link(drafts.clone(), None);
    for draft in &drafts {
        let (found, expected) = (
            deck(&collection, &draft.name).open().unwrap(),
            all_open.get(DeckId::of(&draft.name)).unwrap().deck().unwrap(),
        );
        assert!(found.cards() == expected.cards() && found.version() == expected.version());
        assert!(collection.get(found.id()).unwrap().draft().unwrap() == *draft);
    }
    let in_play = deck(&collection, "H");
    let lighter = collection.lightened().unwrap();
    assert!(lighter.weight() <= ROOM && in_play.deck().is_ok());
    assert!(lighter.library().decks().all(|it| it.name() != "H" || it.deck().is_err()));
}

#[test]
fn a_library_holds_a_thousand_layouts() {
    let file = |name: usize| {
        let layouts = (0..100).map(|it| format!("[[layouts]]\nname = 'L{name}x{it}'\npositions = ['Now']\n"));
        layouts.collect::<String>()
    };
    let add = |to: &Collection, name| upload(to, &format!("F{name}.toml"), &file(name));
    let full = (0..10).fold(Collection::empty(built_in()), |to, name| add(&to, name).0.unwrap().collection);
    assert!(add(&full, 10).1.refusal.unwrap().0.contains("1100 layouts"));
}
