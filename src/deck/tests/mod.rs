//! Tests of decks as their authors meet them: TOML goes in, and cards or faults come out.

mod checking;
mod files;
mod layouts;
mod library;
mod lookups;
mod names;
mod playing;
mod recipes;
mod shipped;
mod shuffling;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn draft(file: &str) -> Draft {
    toml::from_str(file).unwrap_or_else(|error| panic!("{error}"))
}

/// The two ordinary packs.
fn packs() -> Library {
    let files = [
        include_str!("../../../decks/standard.toml"),
        include_str!("../../../decks/standard-with-jokers.toml"),
    ];
    sound(Library::link(files.map(draft).into(), None))
}

/// The deck of one draft, with nothing beneath it.
fn alone(draft: Draft) -> Result<Arc<Deck>, Vec<Fault>> {
    let (library, faults) = Library::link(vec![draft], None);
    let deck = library.decks().next().map(|deck| deck.open().unwrap());
    deck.ok_or_else(|| faults.into_iter().map(|(_, fault)| fault).collect())
}

/// Links `files` over the ordinary packs.
fn link(files: &[&str]) -> (Library, Vec<(usize, Fault)>) {
    Library::link(files.iter().map(|file| draft(file)).collect(), Some(&packs()))
}

#[track_caller]
fn sound((library, faults): (Library, Vec<(usize, Fault)>)) -> Library {
    assert_eq!(faults, []);
    library
}

#[track_caller]
fn named(library: &Library, name: &str) -> Arc<Deck> {
    Arc::clone(library.get(DeckId::of(name)).unwrap().deck().unwrap())
}

/// The deck called Test that has these other keys.
#[track_caller]
fn deck(keys: &str) -> Arc<Deck> {
    named(&sound(link(&[&format!("name = 'Test'\n{keys}")])), "Test")
}

/// Asserts that the deck called Test with these keys has just one fault, which lies at `spot` and says `words`.
#[track_caller]
fn assert_refused(keys: &str, spot: Spot, words: &str) {
    let (library, faults) = link(&[&format!("name = 'Test'\n{keys}")]);
    let [(0, fault)] = faults.as_slice() else { panic!("expected one fault: {faults:#?}") };
    assert!(fault.to_string().contains(words), "{fault}");
    assert_eq!(fault.spot, spot);
    assert!(library.get(DeckId::of("Test")).is_none());
}

fn card_names(deck: &Deck) -> Vec<&str> {
    deck.cards().iter().map(|card| card.name.as_str()).collect()
}

/// The cards after a full shuffle, top first.
fn pile<'a>(deck: &'a Deck, rng: &mut StdRng) -> Vec<&'a Card> {
    let copies = deck.arrange(rng).into_iter().rev();
    copies.map(|copy| deck.card(deck.index_of_copy(copy).unwrap()).unwrap()).collect()
}

fn pile_names<'a>(deck: &'a Deck, rng: &mut StdRng) -> Vec<&'a str> {
    pile(deck, rng).into_iter().map(|card| card.name.as_str()).collect()
}
