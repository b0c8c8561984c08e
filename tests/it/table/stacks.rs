//! Stacks and moving cards.

use super::never_saw;
use crate::support::{Player, Reply, World};

async fn pack() -> (World, Player) {
    let world = World::new().ordered_deck("Pack", 20).ordered_deck("Other", 5).start().await;
    let ada = world.player("ada");
    (world, ada)
}

/// The table without its latest moves.
async fn state(player: &Player) -> Reply {
    player.press(&player.say("/table show").await, "Details").await
}

#[tokio::test]
async fn stacks_are_split_merged_flipped_sorted_and_squared() {
    let (_world, ada) = pack().await;
    ada.say("/move Pack Row count:4 face:up").await;
    state(&ada).await.shows("**Row** · 4 cards: Pack 04, Pack 03, Pack 02, Pack 01");
    ada.say("/move Row Half count:2").await;
    ada.say("/move Half Row count:all depth:1").await.shows("beneath 1 card in Row");
    state(&ada).await.shows("Pack 04, Pack 02, Pack 01, Pack 03").shows("**Half** · empty");
    ada.say("/stack sort Row").await;
    ada.say("/move Row Half card:Pack 02").await.shows("**Pack 02** from Row to Half");
    ada.say("/stack fan Row").await.shows("squared");
    state(&ada).await.shows("**Row** · 3 cards, Pack 04 on top").hides("Pack 03");
    ada.say("/stack flip Row").await;
    ada.say("/stack sort Row").await.refuses("face-down");
    ada.say("/stack rename Row name:Stock").await;
    ada.say("/stack place Stock cell:b3").await;
    ada.say("/stack place Half cell:B3").await.refuses("Stock is at B3");
    state(&ada).await.shows("**Stock** (B3) · 3 cards").hides("Pack 04");
}

#[tokio::test]
async fn after_a_shuffle_nothing_still_shows_the_top_card() {
    let (_world, ada) = pack().await;
    ada.say("/move Pack Pile count:3 face:up").await;
    assert!(ada.say("/stack shuffle Pile").await.shows("shuffled Pile").is_public());
    ada.draw("Pack").await;
    ada.say("/shuffle Pack").await;
    state(&ada).await.hides("Pack 0");
    ada.say("/deck Pack").await.hides("Pack 0");
}

#[tokio::test]
async fn asking_for_a_named_card_in_a_face_down_stack_does_not_tell_whether_it_is_there() {
    let (_world, ada) = pack().await;
    ada.say("/move Pack Pile count:2").await.shows("moved 2 cards");
    let there = ada.say("/move Pile hand card:Pack 01").await.refuses("cannot be picked by name");
    assert_eq!(there.text(), ada.say("/move Pile hand card:Pack 19").await.text());
    never_saw(&ada, &["Pack 01", "Pack 02"]);
}

#[tokio::test]
async fn when_two_move_the_same_card_one_succeeds_and_one_is_told_why_not() {
    let (world, ada) = pack().await;
    ada.say("/move Pack Row count:2 face:up").await;
    let line = "/move Row hand card:Pack 01";
    let (hers, his) = (ada.send(line), world.player("bo").send(line));
    let replies = [hers.reply().await, his.reply().await];
    assert_eq!(replies.iter().filter(|reply| reply.has("took **Pack 01**")).count(), 1);
    assert_eq!(
        replies
            .iter()
            .filter(|reply| reply.is_private() && reply.has("no card called “Pack 01” on show"))
            .count(),
        1
    );
}

#[tokio::test]
async fn the_cards_of_a_removed_stack_go_home_to_their_own_decks() {
    let (_world, ada) = pack().await;
    ada.say("/move Pack Mixed count:2").await;
    ada.say("/move Other Mixed count:3").await;
    ada.say("/stack shuffle Mixed").await;
    assert!(ada.say("/stack remove Mixed").await.shows("5 cards went to the discards").is_public());
    state(&ada)
        .await
        .shows("**Pack discards** · 2 cards")
        .shows("**Other discards** · 3 cards")
        .hides("Mixed");
    ada.say("/shuffle Other").await.shows("5 cards to draw");
}

#[tokio::test]
async fn the_move_dialog_is_private_and_says_how_many_cards_it_will_move() {
    let (world, ada) = pack().await;
    ada.say("/move Pack Left count:3").await;
    ada.say("/move Pack Right").await;
    let board = ada.say("/table show").await;
    let mut dialog = ada.press(&board, "Move cards").await;
    dialog = ada.pick(&dialog, "From which", &["Left", "Right"]).await.shows("**2 cards**");
    dialog =
        ada.pick(&dialog, "How many", &["The top 2"]).await.shows("**3 cards** from **Left**, **Right**");
    dialog = ada.press(&dialog, "Face up").await;
    assert!(dialog.is_private());

    world.player("bo").say("/move Left Right").await;
    dialog =
        ada.pick(&dialog, "Move them to", &["A new stack"]).await.shows("out of date").shows("**4 cards**");
    ada.pick(&dialog, "Move them to", &["A new stack"]).await;
    board.until("**ada's stack** · 4 cards: Pack 03, Pack 02, Pack 04, Pack 01").await;
}

#[tokio::test]
async fn names_that_mean_a_place_and_too_many_stacks_are_refused() {
    let world = World::new().file("Big.toml", "cards = [{ name = 'Chip', copies = 60 }]").start().await;
    let ada = world.player("ada");
    ada.say(&format!("/move Big {}", "x".repeat(33))).await.refuses("between 1 and 32");
    for n in 0..50 {
        ada.say(&format!("/move Big S{n} face:up")).await;
    }
    ada.say("/move Big More").await.refuses("up to 50 stacks");
    for taken in ["hand", "big discards", "Standard", "s1"] {
        ada.slash("stack rename", &[("stack", "S0"), ("name", taken)]).await.refuses("already means a place");
    }
    let board = ada.say("/table show").await.shows("**S49**");
    assert_eq!(board.files().len(), 1);
    let dialog = ada.press(&ada.press(&ada.press(&board, "Move cards").await, "Next").await, "Next").await;
    ada.pick(&dialog, "From which", &["S49"]).await.shows("**1 card** from **S49**");
}

#[tokio::test]
async fn a_search_is_announced_even_when_the_card_cannot_be_moved() {
    let (_world, ada) = pack().await;
    let long = format!("/move Pack {} card:Pack 05", "x".repeat(33));
    for line in ["/draw Pack card:Pack 05 to:Pack", &long] {
        assert!(ada.say(line).await.shows("searched Pack for **Pack 05**, but it stays there").is_public());
    }
    assert!(
        ada.say("/move Pack Pack card:Pack 05")
            .await
            .shows("searched Pack for this and took it to Pack")
            .is_public()
    );
    assert_eq!(ada.draw("Pack").await, "Pack 05");
}

#[tokio::test]
async fn stacks_named_only_with_emoji_are_told_apart_by_buttons() {
    let (_world, ada) = pack().await;
    ada.say("/draw Pack to:🔥").await;
    ada.say("/draw Pack to:💧 count:2").await;
    let dialog = ada.press(&ada.say("/table show").await, "Move cards").await;
    ada.pick(&dialog, "From which", &["💧"]).await.shows("from **💧**");
}

#[tokio::test]
async fn moving_one_squared_stack_onto_another_names_only_its_top_card() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let ada = world.player("ada");
    for line in ["/move Pack A count:3", "/stack fan A", "/stack flip A", "/move Pack B", "/stack fan B"] {
        ada.say(line).await;
    }
    ada.say("/move A B count:all").await.shows("**Pack 03** and 2 hidden cards");
    super::never_saw(&ada, &["Pack 01", "Pack 02"]);
}
