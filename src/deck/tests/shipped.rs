//! The story decks that come with Cutdeck, and the examples in its manual.

use super::*;

fn story_decks() -> Library {
    sound(link(&[
        include_str!("../../../decks/initiative.toml"),
        include_str!("../../../decks/inn.toml"),
        include_str!("../../../decks/layouts.toml"),
        include_str!("../../../decks/lighthouse-year.toml"),
        include_str!("../../../decks/road.toml"),
        include_str!("../../../decks/tarot.toml"),
    ]))
}

/// The TOML examples under each heading of the recipes page.
fn examples() -> Vec<Vec<String>> {
    let page = include_str!("../../../docs/recipes.md").replace("\r\n", "\n");
    let files = |game: &str| {
        game.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0.into()).collect()
    };
    page.split("\n## ").skip(1).map(files).collect()
}

fn example_decks() -> Library {
    sound(Library::link(examples().concat().iter().map(|file| draft(file)).collect(), Some(&packs())))
}

#[test]
fn each_of_the_nine_games_has_examples_that_load_by_themselves() {
    assert_eq!(examples().len(), 9);
    for files in examples() {
        let library = sound(link(&files.iter().map(String::as_str).collect::<Vec<_>>()));
        assert!(!files.is_empty() && library.decks().count() == files.len() + 2);
    }
}

#[test]
fn the_example_map_hides_the_goal_and_deals_the_start_face_up() {
    let library = example_decks();
    let (marsh, map) = (named(&library, "The Marsh"), library.suggest_layouts("Marsh Map", 1)[0]);
    for seed in 0..20 {
        let pile = pile_names(&marsh, &mut rng(seed));
        assert!(pile.len() == map.positions.len() && pile.contains(&"The Goal"));
        assert!(
            pile.iter()
                .zip(&map.positions)
                .all(|(name, position)| position.face_up == (*name == "The Start"))
        );
    }
}

#[test]
fn a_lighthouse_year_passes_in_order_and_ends_late_in_winter() {
    let deck = named(&story_decks(), "Lighthouse Year");
    for seed in 0..20 {
        let pile = pile(&deck, &mut rng(seed));
        let mut seasons: Vec<_> = pile.iter().map(|card| card.tags[0].as_str()).collect();
        seasons.dedup();
        assert_eq!(seasons, ["opening", "spring", "summer", "autumn", "winter"]);
        assert_eq!(pile[0].name, "The Posting");
        assert!(pile.iter().rev().take(6).any(|card| card.name == "The Relief Boat"));
    }
}

#[test]
fn the_tarot_has_78_cards_with_both_meanings() {
    let deck = named(&story_decks(), "Tarot");
    assert!(deck.size() == 78 && deck.draft().reversals);
    assert!(deck.cards().iter().all(|card| !card.text.is_empty() && !card.reversed.is_empty()));
}

#[test]
fn only_the_jokers_of_the_initiative_deck_call_for_a_shuffle() {
    let deck = named(&story_decks(), "Initiative");
    assert_eq!(card_names(&deck), card_names(&named(&packs(), "Standard with Jokers")));
    assert!(deck.cards().iter().all(|card| card.reshuffle == card.is_joker()));
}

#[test]
fn the_usual_spreads_are_there() {
    let library = story_decks();
    let sizes: Vec<_> =
        library.layouts().map(|layout| (layout.name.as_str(), layout.positions.len())).collect();
    assert_eq!(
        sizes,
        [("Celtic Cross", 10), ("Five-Card Cross", 5), ("Grid", 24), ("One Card", 1), ("Three Cards", 3)]
    );
}
