//! Finding names as they are typed.

use crate::deck::names::{Match, find, fold, rank};

const DECKS: [&str; 6] =
    ["Village", "Forest", "Novice Ailments", "Intermediate Ailments", "Standard with Jokers", "Standard"];

fn folded<'a>(names: &[&'a str]) -> Vec<(String, &'a str)> {
    names.iter().map(|name| (fold(name), *name)).collect()
}

fn found<'a>(typed: &str, names: &[&'a str]) -> Match<&'a str> {
    find(typed, folded(names).iter().map(|(key, name)| (key.as_str(), *name)))
}

fn ranked<'a>(typed: &str, names: &[&'a str], limit: usize) -> Vec<&'a str> {
    rank(typed, folded(names).iter().map(|(key, name)| (key.as_str(), *name)), limit)
}

#[test]
fn case_spacing_punctuation_and_accents_do_not_count() {
    for (one, other) in [
        ("Novice Ailments", "NoviceAilments"),
        ("novice-ailments", "NOVICE_AILMENTS!"),
        ("Forêt", "Fore\u{302}t"),
        ("Forêt", "foret"),
        ("Smørrebrød", "smorrebrod"),
        ("Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("Æther", "aether"),
        ("İstanbul", "ıstanbul"),
        ("ΟΔΟΣ", "οδός"),
        ("Witch’s Brew", "witchs brew"),
        ("Ｆｕｌｌ", "full"),
        ("🔥 Fire", "fire"),
        ("♥️", "♥"),
        ("Card #1", "card 1"),
        ("deck-0001", "Deck 0001"),
        ("Salt + Pepper", "salt pepper"),
        ("ｶﾞ", "ガ"),
        ("שָׁלוֹם", "שלום"),
    ] {
        assert_eq!(fold(one), fold(other), "{one} and {other}");
    }
}

#[test]
fn names_that_mean_different_things_stay_apart() {
    let names = [
        "🔥",
        "💧",
        "???",
        "!!!",
        "C",
        "C++",
        "C#",
        "+1",
        "-1",
        "1",
        "1.5",
        "15",
        "7♥",
        "7♠",
        "7",
        "かき",
        "かぎ",
        "はん",
        "ぱん",
        "कल",
        "काल",
        "कुल",
        "ปา",
        "ป่า",
        "ป้า",
        "мой",
        "мои",
    ];
    for name in names {
        assert_eq!(found(name, &names), Match::One(name));
    }
}

#[test]
fn an_exact_name_wins_and_then_a_unique_prefix() {
    assert_eq!(found("standard", &DECKS), Match::One("Standard"));
    assert_eq!(found("nov", &DECKS), Match::One("Novice Ailments"));
    assert_eq!(found("stan", &DECKS), Match::Several(vec!["Standard with Jokers", "Standard"]));
    assert_eq!(found("imp", &["Imp", "Impala", "IMP"]), Match::Several(vec!["Imp", "IMP"]));
}

#[test]
fn anything_else_is_only_a_suggestion() {
    let ailments = ["Novice Ailments", "Intermediate Ailments"];
    for (typed, expected) in [
        ("Vilage", &["Village"][..]),
        ("Froest", &["Forest"]),
        ("ailments", &ailments),
        ("ailmnets", &ailments),
        ("Standrad", &["Standard", "Standard with Jokers"]),
        ("the village deck", &["Village"]),
        ("Spaceship", &[]),
        ("  ", &[]),
    ] {
        assert_eq!(found(typed, &DECKS), Match::None { suggestions: expected.into() }, "{typed}");
    }
}

#[test]
fn there_are_at_most_five_suggestions() {
    let names = ["A Cat", "B Cat", "C Cat", "D Cat", "E Cat", "F Cat"];
    assert_eq!(found("cat", &names), Match::None { suggestions: names[..5].into() });
}

#[test]
fn autocomplete_orders_by_fit_and_then_as_given() {
    let names = ["Stome", "Keystone", "Stonework", "Pebble", "Stone Age", "Stone"];
    let best = ["Stone", "Stonework", "Stone Age", "Keystone", "Stome"];
    for limit in 0..=6 {
        assert_eq!(ranked("stone", &names, limit), best[..limit.min(5)]);
    }
    assert_eq!(ranked("", &names, 2), names[..2]);
}

#[test]
fn the_longest_text_that_discord_sends_is_matched_against_the_largest_deck() {
    let names: Vec<_> = (0..20_000).map(|number| format!("card{number}")).collect();
    let result = find(&"ж".repeat(6_000), names.iter().map(|name| (name.as_str(), ())));
    assert_eq!(result, Match::None { suggestions: Vec::new() });
}
