//! Kills, signals and repeated events.

use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::support::{Pending, on_both_databases};

on_both_databases! {
    kill_9_under_load_loses_nothing_and_repeats_nothing,
    a_repeated_event_acts_once_even_across_a_restart,
}

/// `KILL_ROUNDS` sets the number of kills.
async fn kill_9_under_load_loses_nothing_and_repeats_nothing(world: World) {
    const CARDS: usize = 40;
    let rounds = std::env::var("KILL_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let world = world.deck("Village", CARDS).start().await;
    let mut rng = StdRng::seed_from_u64(7);
    let (mut all_sent, mut all_answered) = (0, 0);
    for round in 0..rounds {
        let tables = ["a", "b", "c"].map(|name| world.player(name).in_channel(&format!("{name}{round}")));
        // Half the deck is asked for at once, and the kill comes soon after one of the answers.
        let sent = tables
            .each_ref()
            .map(|player| (0..CARDS / 2).map(|_| player.send("/draw Village")).collect::<Vec<_>>());
        let awaited = rng.random_range(1..CARDS);
        world.until_answered(sent.iter().flatten(), awaited).await;
        std::thread::sleep(Duration::from_micros(rng.random_range(0..2000)));
        world.restart().await;

        let mut shown = Vec::new();
        for (player, sent) in tables.iter().zip(&sent) {
            let cards: Vec<_> =
                sent.iter().filter_map(Pending::answer_so_far).map(|reply| card(&reply)).collect();
            let stored = drawn(player).await;
            assert!(cards.iter().all(|card| stored.contains(card)), "{cards:?} were shown, {stored:?} kept");
            assert_eq!(cards.iter().collect::<BTreeSet<_>>().len(), cards.len(), "{cards:?}");
            (all_sent, all_answered) = (all_sent + sent.len(), all_answered + cards.len());
            shown.push(stored);
        }

        // Discord may deliver any of them again. Each must count once, whether or not it did before.
        sent.iter().flatten().for_each(|pending| world.deliver_again(&pending.token));
        world.until_count("journal", all_sent + round * tables.len()).await;
        let rest = join_all(tables.iter().map(|player| player.say("/draw Village count:all"))).await;
        for ((player, rest), shown) in tables.iter().zip(rest).zip(shown) {
            let rest: BTreeSet<_> = cards_in(&rest.text()).into_iter().collect();
            assert!(rest.len() == CARDS / 2 && rest.is_disjoint(&shown), "{rest:?} came after {shown:?}");
            assert_eq!(drawn(player).await.len(), CARDS);
        }
    }
    println!("{rounds} kills; {all_answered} of {all_sent} draws were answered first; none lost or repeated");
}

async fn a_repeated_event_acts_once_even_across_a_restart(world: World) {
    let world = world.deck("Village", 10).start().await;
    let ada = world.player("ada");
    let first = ada.say("/draw Village").await;
    let second = ada.press(&first, "Draw").await;
    let mut cards = set([card(&first), card(&second)]);
    for _ in 0..2 {
        world.replay(&first);
        world.replay(&second);
        assert!(cards.insert(draw(&ada).await));
        assert_eq!(drawn(&ada).await, cards);
        world.restart().await;
    }
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_finishes_what_is_in_flight() {
    let world = World::new().deck("Village", 10).start().await;
    let ada = world.player("ada");
    world.fail_next(1, crate::support::Outage::RateLimit(Duration::from_millis(1200)));
    let waiting = ada.send("/draw Village");
    world.until_count("journal", 1).await;
    assert!(world.terminate().success());

    let shown = card(&waiting.answer_so_far().expect("the bot should answer before it exits"));
    world.restart().await;
    assert_eq!(drawn(&ada).await, set([shown]));
}
