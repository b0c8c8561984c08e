//! Shuffles are uniform: every order that a deck allows is as likely as any other.

use std::collections::HashMap;

use rand::RngExt;

use super::*;

const FOUR_CARDS: &str = "cards = [{ name = 'a' }, { name = 'b' }, { name = 'c' }, { name = 'd' }]";

/// Pearson's chi-squared test over all of the `orders` that should come up.
fn is_uniform(orders: usize, mut shuffle: impl FnMut(&mut StdRng) -> Vec<u16>) -> bool {
    const EXPECTED: usize = 1_000;
    let (mut rng, mut counts) = (rng(11), HashMap::new());
    for _ in 0..orders * EXPECTED {
        *counts.entry(shuffle(&mut rng)).or_insert(0_usize) += 1;
    }
    let chi_squared =
        counts.values().map(|count| count.abs_diff(EXPECTED).pow(2) as f64).sum::<f64>() / EXPECTED as f64;
    // Five standard deviations above the mean.
    let freedom = (orders - 1) as f64;
    counts.len() == orders && chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt()
}

#[test]
fn every_order_of_a_plain_deck_is_equally_likely() {
    let deck = deck(FOUR_CARDS);
    assert!(is_uniform(24, |rng| deck.arrange(rng)));
}

#[test]
fn every_order_that_a_recipe_allows_is_equally_likely() {
    for (recipe, orders) in [
        ("sections = [{ cards = ['a'] }, {}]", 6),
        ("sections = [{ keep = 3, with = 'a' }]", 18),
        ("sections = [{ keep = 2, in_order = true }]", 6),
        ("place = [{ card = 'a', within = 'bottom 3' }, { card = 'b', within = 'bottom half' }]", 8),
    ] {
        let deck = deck(&format!("{recipe}\n{FOUR_CARDS}"));
        assert!(is_uniform(orders, |rng| deck.arrange(rng)), "{recipe}");
    }
}

#[test]
fn the_classic_biased_shuffles_fail_the_same_test() {
    let swapping_with = |partners: fn(usize) -> usize| {
        move |rng: &mut StdRng| {
            let mut pile = vec![0, 1, 2, 3];
            (0..4).rev().for_each(|at| pile.swap(at, rng.random_range(0..partners(at))));
            pile
        }
    };
    assert!(is_uniform(24, swapping_with(|at| at + 1)), "Fisher and Yates");
    assert!(!is_uniform(24, swapping_with(|_| 4)), "swapping with any card");
    assert!(!is_uniform(24, swapping_with(|at| at.max(1))), "never leaving a card in place");
}

#[test]
fn a_shuffle_keeps_every_copy_once() {
    let deck = deck("include = [{ deck = 'Standard with Jokers', copies = 2 }]");
    let mut copies = deck.arrange(&mut rng(1));
    assert!(!copies.is_sorted() && !copies.iter().rev().is_sorted());
    copies.sort_unstable();
    assert_eq!(copies, Vec::from_iter(0..108));
}
