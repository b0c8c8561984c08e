//! Look-up decks.

use super::*;

const DRAWS_FROM: Spot = Spot::Deck { key: "draws_from" };

fn lookup(entries: &str) -> String {
    format!("draws_from = 'Standard'\ncards = [{entries}]")
}

/// The entries' names for cards such as "7H Joker", run together.
fn entries_for(deck: &Deck, cards: &str) -> String {
    let entry = |name: &str| {
        let name = PlayingFace::parse(name).map_or(name.to_owned(), |face| face.to_string());
        deck.entry_for(&Card { name, ..Card::default() }).map_or("?", |index| &deck.card(index).unwrap().name)
    };
    cards.split(' ').map(entry).collect()
}

#[test]
fn entries_go_by_rank_in_ranges_and_lists() {
    let deck = deck(&lookup(
        "{ name = 'a', rank = 1 }, { name = 'b', rank = '2–4' }, { name = 'c', rank = [5, 'six'] },
         { name = 'd', rank = '7 to J' }, { name = 'e', rank = 'Queens or K' }",
    ));
    assert_eq!(deck.draws_from(), Some(DeckId::of("Standard")));
    assert_eq!(entries_for(&deck, "AS 2H 4C 5D 6D 7S 10H JC QD KS Joker"), "abbccdddee?");
    assert_eq!(entries_for(&Deck::from_stored(&deck.to_stored()).unwrap(), "AS 4C KS"), "abe");
}

#[test]
fn entries_go_by_suit_colour_or_whole_card() {
    let deck = deck(&lookup(
        "{ name = 'a', suit = 'red' }, { name = 'b', suit = '♣️' }, { name = 'c', rank = '2S, three of spades' },
         { name = 'd', rank = '4-11', suit = 'S' }, { name = 'e', rank = 'Q-A', suit = 'spades' }",
    ));
    assert_eq!(entries_for(&deck, "7H 7D 7C 2S 3S 4S JS QS AS"), "aabccddee");
}

#[test]
fn a_red_joker_is_a_joker_and_not_a_red_card() {
    let deck = deck(&lookup(
        "{ name = 'a', suit = 'red' }, { name = 'b', suit = 'black' }, { name = 'c', rank = 'joker' }",
    ));
    assert_eq!(
        deck.entry_for(&Card { rank: "Joker".into(), suit: "Red".into(), ..Card::default() }),
        Some(2)
    );
}

#[test]
fn other_packs_are_looked_up_by_folded_text_or_by_name() {
    let library = sound(link(&[
        "name = 'Meanings'\ndraws_from = 'Pack'\ncards = [
            { name = 'the fool' }, { name = 'Court', rank = 'Page-King', suit = 'ÉPÉES' }, { name = 'High', rank = '51-100' }]",
        "name = 'Pack'\ncards = [{ name = 'The Fool' }, { rank = 'Knight', suit = 'Epees' }, { rank = 77 }]",
    ]));
    let (meanings, pack) = (named(&library, "Meanings"), named(&library, "Pack"));
    assert_eq!(
        pack.cards().iter().map(|card| meanings.entry_for(card)).collect::<Vec<_>>(),
        [0, 1, 2].map(Some)
    );
}

#[test]
fn a_missing_entry_is_caught_with_the_cards_it_concerns() {
    assert_refused(
        &lookup("{ name = 'a', rank = 'A-Q' }"),
        DRAWS_FROM,
        "no entry for K♠, K♥, K♦, K♣ of \"Standard\"",
    );
    assert_refused(
        &lookup("{ name = 'a', rank = 'A-Q' }, { name = 'b', rank = 'K', copies = 0 }"),
        DRAWS_FROM,
        "K♠",
    );
}

#[test]
fn overlapping_entries_are_caught_once() {
    let second = Spot::Card { index: 1, key: "rank" };
    let words = "\"a\" and \"b\" are both entries for 7♠";
    assert_refused(&lookup("{ name = 'a', rank = 'A-7' }, { name = 'b', rank = '7-K' }"), second, words);
    assert_refused(&lookup("{ name = 'a', rank = 'A-K' }, { name = 'b', rank = '7S' }"), second, words);
}

#[test]
fn an_entry_that_no_card_can_reach_is_caught() {
    for (keys, words) in [
        (", rank = 'Qeen'", "is for no card"),
        (", suit = 'harts'", "is for no card"),
        ("", "is for no card"),
        (", rank = '9-3'", "low to high"),
        (", rank = 'K-2'", "low to high"),
        (", rank = '1-4000000000'", "narrower ranges"),
    ] {
        let file = lookup(&format!("{{ name = 'a', rank = 'A-K' }}, {{ name = 'b'{keys} }}"));
        assert_refused(&file, Spot::Card { index: 1, key: "rank" }, words);
    }
}

#[test]
fn a_look_up_deck_needs_a_real_pile_to_draw_from() {
    let entry = "{ name = 'a', rank = 'A-K' }";
    assert_refused(
        &format!("draws_from = 'Standart'\ncards = [{entry}]"),
        DRAWS_FROM,
        "Did you mean \"Standard\"?",
    );
    assert_refused(&format!("draws_from = 'test'\ncards = [{entry}]"), DRAWS_FROM, "cannot draw from itself");
    assert_refused(
        &format!("sections = [{{}}]\n{}", lookup(entry)),
        Spot::Deck { key: "sections" },
        "no pile of its own",
    );
    let (_, faults) = link(&[
        &format!("name = 'A'\n{}", lookup(entry)),
        &format!("name = 'B'\ndraws_from = 'A'\ncards = [{entry}]"),
    ]);
    assert_eq!(faults[0].1.hint, "Draw from \"Standard\", as it does.");
}
