//! Layers of decks, and decks made of other decks.

use super::*;

fn simple(name: &str, keys: &str) -> String {
    format!("name = '{name}'\n{keys}\ncards = [{{ name = '{name} card' }}]")
}

fn including(name: &str, other: &str) -> String {
    simple(name, &format!("include = [{{ deck = '{other}' }}]"))
}

fn listed(library: &Library) -> Vec<&str> {
    library.decks().map(|deck| deck.name()).collect()
}

fn at_include(index: usize, key: &'static str) -> Spot {
    Spot::Block { list: "include", index, key }
}

#[test]
fn decks_are_listed_by_category_and_name_without_game_decks() {
    let library = sound(link(&[
        &simple("Loose", ""),
        &simple("Zebra", "category = 'animals'"),
        &simple("ant", "category = 'Animals'"),
        &simple("Party", "game = 'kittens'"),
    ]));
    assert_eq!(listed(&library), ["ant", "Zebra", "Standard", "Standard with Jokers", "Loose"]);
    assert_eq!(library.game_decks().map(|deck| deck.name()).collect::<Vec<_>>(), ["Party"]);
    assert!(matches!(library.find("zeb"), Match::One(deck) if deck.name() == "Zebra"));
    assert!(matches!(library.find("Party"), Match::None { .. }) && library.suggest("Party", 5).is_empty());
}

#[test]
fn a_faulty_deck_or_a_second_of_one_name_leaves_the_others_playable() {
    let (library, faults) = link(&[&simple("My Deck", ""), "name = 'Empty'", &simple("my-deck", "")]);
    assert_eq!(faults.iter().map(|(which, _)| *which).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(faults[1].1.cause, "there is already a deck called \"My Deck\"");
    assert_eq!(listed(&library), ["Standard", "Standard with Jokers", "My Deck"]);
}

#[test]
fn a_deck_replaces_the_one_beneath_also_for_references() {
    let library = sound(link(&[&including("Shoe", "Standard"), &simple("standard", "")]));
    assert_eq!(listed(&library), ["Standard with Jokers", "Shoe", "standard"]);
    assert_eq!(card_names(&named(&library, "Shoe")), ["standard card", "Shoe card"]);
}

#[test]
fn a_deck_can_extend_the_one_it_replaces() {
    assert_eq!(named(&sound(link(&[&including("Standard", "Standard")])), "Standard").size(), 53);
}

#[test]
fn hidden_decks_are_not_found_but_still_serve_references() {
    let library = sound(link(&[&including("Shoe", "Standard")])).hiding_beneath();
    assert_eq!(listed(&library), ["Shoe"]);
    assert!(matches!(library.find("Standard"), Match::None { suggestions } if suggestions.is_empty()));
    assert_eq!([named(&library, "Shoe").size(), named(&library, "Standard").size()], [53, 52]);
}

#[test]
fn a_shoe_is_one_deck_six_times() {
    let shoe = deck("[[include]]\ndeck = 'standard'\ncopies = 6");
    assert_eq!((shoe.cards().len(), shoe.size()), (52, 312));
    assert!(shoe.draft().include.is_empty());
}

#[test]
fn a_game_deck_picks_cards_by_id_or_name() {
    let library = sound(link(&[
        "name = 'Mix'\ngame = 'kittens'\ninclude = [
            { deck = 'Catalogue', cards = { skip-1 = 4, 'Big Boom' = 2 } },
            { deck = 'Catalogue', cards = { skip-1 = 1 }, copies = 3 }]",
        "name = 'Catalogue'\ngame = 'kittens'\ncards = [
            { id = 'boom', name = 'Big Boom', copies = 0 }, { id = 'skip-1', name = 'Nap', copies = 0 }]",
    ]));
    let mix = named(&library, "Mix");
    assert_eq!(
        mix.cards().iter().map(|it| (it.id.as_str(), it.copies)).collect::<Vec<_>>(),
        [("skip-1", 7), ("boom", 2)]
    );
}

#[test]
fn editing_an_included_deck_changes_the_version() {
    let version = |keys| named(&sound(link(&[&including("A", "B"), &simple("B", keys)])), "A").version();
    assert_ne!(version("source = 'First edition'"), version("source = 'Second edition'"));
}

#[test]
fn a_mistaken_include_is_refused_with_a_hint() {
    let refused =
        |block: &str, key, words| assert_refused(&format!("[[include]]\n{block}"), at_include(0, key), words);
    refused("deck = 'Standrd'", "deck", "Did you mean \"Standard\"?");
    refused("copies = 2", "deck", "no deck is named");
    refused("deck = 'Test'", "deck", "cannot include itself");
    refused("deck = 'Standard'\ncards = { 'Ace of Spads' = 1 }", "cards", "Did you mean \"Ace of Spades\"?");
    refused("deck = 'Standard'\ncards = { 'Ace of Spades' = 1, AS = 2 }", "cards", "listed twice");
    refused("deck = 'Standard'\ncopies = 4000000000", "copies", "more than 20000 cards");
}

#[test]
fn cards_that_cannot_be_told_apart_are_refused() {
    let base = "name = 'Base'\ncards = [{ name = 'Imp', id = 'a' }, { name = 'Imp', text = 'Another' }]";
    let other = "name = 'Other'\ncards = [{ name = 'Elf', id = 'a' }]";
    for (keys, spot) in [
        ("include = [{ deck = 'Base', cards = { Imp = 1 } }]", at_include(0, "cards")),
        ("include = [{ deck = 'Base' }, { deck = 'Other' }]", at_include(1, "deck")),
        (
            "include = [{ deck = 'Base' }]\ncards = [{ name = 'Elf', id = 'a' }]",
            Spot::Card { index: 0, key: "id" },
        ),
    ] {
        let (_, faults) = link(&[base, other, &format!("name = 'Mix'\n{keys}")]);
        assert_eq!(faults.iter().map(|(which, fault)| (*which, fault.spot)).collect::<Vec<_>>(), [(2, spot)]);
    }
}

#[test]
fn a_circle_of_includes_is_refused_and_so_is_a_deck_that_needs_it() {
    let (library, faults) = link(&[&including("Outer", "A"), &including("A", "B"), &including("B", "A")]);
    let causes: Vec<_> = faults.iter().map(|(_, fault)| fault.cause.as_str()).collect();
    let expected = [
        r#"the deck "A" has a fault of its own"#,
        r#""A" needs "B", which in turn needs "A""#,
        r#""B" needs "A", which in turn needs "B""#,
    ];
    assert_eq!(causes, expected);
    assert_eq!(listed(&library), listed(&packs()));
}

#[test]
fn a_long_chain_of_includes_does_not_overflow_the_stack() {
    let link_to = |number: u32| Draft {
        name: format!("D{number}"),
        include: vec![Include { deck: format!("D{}", number + 1), ..Include::default() }],
        ..Draft::default()
    };
    let drafts = (0..2_000).map(link_to).chain([draft(&simple("D2000", ""))]).collect();
    assert_eq!(card_names(&named(&sound(Library::link(drafts, None)), "D0")), ["D2000 card"]);
}

#[test]
fn whatever_decks_include_each_other_each_loads_or_is_refused() {
    use rand::RngExt;
    let mut rng = rng(3);
    for _ in 0..200 {
        let needs: Vec<Vec<usize>> =
            (0..6).map(|_| (0..rng.random_range(0..3)).map(|_| rng.random_range(0..7)).collect()).collect();
        let drafts = needs.iter().enumerate().map(|(number, needs)| Draft {
            include: needs
                .iter()
                .map(|other| Include { deck: format!("D{other}"), ..Include::default() })
                .collect(),
            ..draft(&simple(&format!("D{number}"), ""))
        });
        let (library, faults) = Library::link(drafts.collect(), None);
        // A deck has a size once all that it includes do, which a circle or the missing D6 never does.
        let mut sizes = [None; 7];
        for number in (0..6).cycle().take(36) {
            sizes[number] =
                needs[number].iter().map(|other| sizes[*other]).sum::<Option<usize>>().map(|sum| sum + 1);
        }
        for (number, size) in sizes.into_iter().enumerate().take(6) {
            assert_eq!(library.get(DeckId::of(&format!("D{number}"))).map(|deck| deck.size()), size);
            assert_eq!(faults.iter().any(|(which, _)| *which == number), size.is_none());
        }
    }
}

#[test]
fn a_deck_that_cannot_be_read_stays_closed_and_never_seems_empty() {
    let standard = named(&packs(), "Standard");
    let spoilt = crate::deck::LazyDeck::put_away(crate::deck::Cover::clone(&standard), vec![0xff; 9].into());
    assert!(spoilt.open().is_err());
    assert_eq!(spoilt.deck().err(), Some(crate::deck::Closed(standard.id())));
    assert_eq!(spoilt.size(), 52);
}
