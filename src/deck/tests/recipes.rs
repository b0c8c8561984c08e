//! Sections and placed cards.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

fn from_standard(recipe: &str) -> String {
    format!("include = [{{ deck = 'Standard' }}]\n{recipe}")
}

fn faces(deck: &Deck, rng: &mut StdRng) -> Vec<String> {
    pile(deck, rng).iter().map(|card| card.face().unwrap().to_string()).collect()
}

#[test]
fn sections_are_shuffled_alone_and_stacked_from_the_top() {
    let deck =
        deck(&from_standard("sections = [{ suit = 'H' }, {}, { cards = ['KH', 'AS'], in_order = true }]"));
    let (first, second) = (faces(&deck, &mut rng(1)), faces(&deck, &mut rng(2)));
    for pile in [&first, &second] {
        assert!(pile[..12].iter().all(|face| face.ends_with('♥')));
        assert_eq!(pile[50..], ["K♥", "A♠"]);
    }
    assert!(first[..12] != second[..12] && first[12..50] != second[12..50]);
}

#[test]
fn a_deck_can_stay_in_the_order_of_its_file() {
    let deck = deck(&from_standard("sections = [{ in_order = true }]"));
    assert_eq!(pile_names(&deck, &mut rng(1)), card_names(&deck));
}

#[test]
fn keeping_some_cards_always_includes_and_excludes_those_named() {
    let deck = deck(&from_standard(
        "sections = [{ suit = 'S', keep = 8, with = 'KS', without = 'AS' }, { keep = 0 }]",
    ));
    let mut seen = BTreeSet::new();
    for seed in 0..50 {
        let pile = faces(&deck, &mut rng(seed));
        assert!(pile.len() == 8 && pile.contains(&"K♠".into()) && !pile.contains(&"A♠".into()));
        seen.extend(pile);
    }
    assert_eq!((seen.len(), deck.arranged_size(), deck.size()), (12, 8, 52));
}

#[test]
fn a_placed_card_reaches_all_of_its_range_and_nothing_else() {
    for (within, expected) in [
        ("bottom half", 7..=12),
        ("The Top Third", 1..=4),
        ("middle third", 5..=8),
        ("bottom 3 cards", 10..=12),
        ("bottom 99", 1..=12),
        ("top 25%", 1..=3),
        ("top", 1..=1),
        ("bottom", 12..=12),
        ("5 to 7", 5..=7),
        ("50-75%", 7..=9),
        ("anywhere", 1..=12),
    ] {
        let deck = deck(&format!(
            "place = [{{ card = 'End', within = '{within}' }}]\ncards = [{{ name = 'End' }}, {{ name = 'x', copies = 11 }}]"
        ));
        let depth =
            |seed| pile_names(&deck, &mut rng(seed)).iter().position(|name| *name == "End").unwrap() + 1;
        assert_eq!((0..150).map(depth).collect::<BTreeSet<_>>(), expected.collect(), "{within}");
    }
}

#[test]
fn a_mistaken_section_is_refused_with_a_hint() {
    for (sections, index, key, words) in [
        ("{ suit = 'H, spads' }, {}", 0, "suit", "Did you mean \"Spades\"?"),
        ("{}, { tag = 'spring' }", 1, "tag", "no card has the tag \"spring\""),
        ("{ rank = 'Joker' }, {}", 0, "rank", "no card has the rank"),
        ("{ suit = 'red' }, { suit = 'H' }, {}", 1, "suit", "other blocks take all"),
        ("{ suit = 'red' }", 0, "tag", "25 more cards are in no section"),
        ("{}, {}", 1, "tag", "both for all the other cards"),
        ("{ cards = ['KS'] }, { cards = ['King of Spades'] }, {}", 1, "cards", "two places"),
        ("{ keep = 53 }", 0, "keep", "Keep from 0 to 52"),
        ("{ keep = 1, with = ['KS', 'KH'] }", 0, "keep", "Keep from 2 to 52"),
        ("{ keep = 0 }", 0, "keep", "no cards at all"),
        ("{ with = 'KS', without = 'KS' }", 0, "without", "both"),
        ("{ suit = 'H', with = 'KS' }, {}", 0, "with", "not in this section"),
        ("{ without = 'King of Spads' }", 0, "without", "Did you mean \"King of Spades\"?"),
    ] {
        let spot = Spot::Block { list: "sections", index, key };
        assert_refused(&from_standard(&format!("sections = [{sections}]")), spot, words);
    }
}

#[test]
fn a_mistaken_placement_is_refused_with_a_hint() {
    for (place, index, key, words) in [
        ("{ card = 'Ghost', within = 'top' }", 0, "card", "has no card \"Ghost\""),
        ("{ within = 'top' }", 0, "card", "no card is named"),
        ("{ card = 'KS' }", 0, "within", "nothing says where"),
        ("{ card = 'KS', within = 'low down' }", 0, "within", "\"bottom half\""),
        ("{ card = 'KS', within = '60-70' }", 0, "within", "no room"),
        ("{ card = 'KS', within = 'top' }, { card = 'KH', within = '1' }", 1, "within", "no room"),
    ] {
        assert_refused(
            &from_standard(&format!("place = [{place}]")),
            Spot::Block { list: "place", index, key },
            words,
        );
    }
}

#[test]
fn any_recipe_that_is_accepted_is_followed_at_every_shuffle() {
    let mut rng = rng(7);
    let mut accepted = 0;
    for _ in 0..600 {
        let mut card = |number: usize| Card {
            name: format!("c{number}"),
            tags: vec![format!("t{}", number % 3)],
            copies: rng.random_range(0..3),
            ..Card::default()
        };
        let cards = (0..12).map(&mut card).collect();
        let mut section = |number| Section {
            tag: format!("t{number}"),
            in_order: rng.random(),
            keep: *[None, None, Some(1), Some(2)].choose(&mut rng).unwrap(),
            ..Section::default()
        };
        let sections = (0..3).map(&mut section).collect();
        let ranges: Vec<_> =
            (0..3).map(|_| rng.random_range(1..6)).map(|from| from..=from + from % 4 + 1).collect();
        let place = (ranges.iter().enumerate())
            .map(|(number, it)| Placement {
                card: format!("c{number}"),
                within: format!("{}-{}", it.start(), it.end()),
            })
            .collect();
        let Ok(deck) = alone(Draft { name: "A".into(), cards, sections, place, ..Draft::default() }) else {
            continue;
        };
        accepted += 1;
        for _ in 0..5 {
            let copies = deck.arrange(&mut rng);
            assert_eq!([copies.len(), BTreeSet::from_iter(&copies).len()], [deck.arranged_size(); 2]);
            let indexes = copies.iter().rev().map(|copy| usize::from(deck.index_of_copy(*copy).unwrap()));
            let (placed, others): (Vec<_>, Vec<_>) = (1..).zip(indexes).partition(|(_, index)| *index < 3);
            assert!(placed.iter().all(|(depth, index)| ranges[*index].contains(depth)));
            assert_eq!(placed.len() as u32, deck.cards()[..3].iter().map(|card| card.copies).sum::<u32>());
            assert!(others.is_sorted_by_key(|(_, index)| index % 3));
        }
    }
    assert!(accepted > 200, "{accepted}");
}
