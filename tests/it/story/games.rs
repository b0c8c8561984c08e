//! Look-up decks, recipes, and what happens after a draw.

use std::collections::BTreeSet;

use super::recipe;
use crate::decks::sorted;

#[tokio::test]
async fn apothecaria_shares_one_deck_among_many_tables_of_entries() {
    let (_world, ada) = recipe("Apothecaria").await;
    assert_eq!(ada.say("/draw Meadow card:7H").await.shows("51 left").titles(), ["7♥ · Long Grass"]);
    ada.say("/draw Patients card:seven of hearts").await.shows("it is not there");
    assert_eq!(ada.say("/draw Patients card:7C").await.shows("50 left").titles(), ["7♣ · An Animal"]);
    ada.say("/draw Meadow card:A Shepherd")
        .await
        .shows("spending no card")
        .shows("court card")
        .shows("50 left");
    ada.say("/card name:A Shepherd deck:Meadow").await.shows("court card");
    ada.say("/shuffle Meadow")
        .await
        .shows("also affects")
        .shows("Patients")
        .shows("Standard")
        .shows("52 cards to draw");
    assert!(ada.journal().await.contains("7♥ · Long Grass"));
}

#[tokio::test]
async fn the_quiet_year_keeps_its_seasons_in_order_through_every_shuffle() {
    let (_world, ada) = recipe("The Quiet Year").await;
    let suit = |title: &String| title.chars().find(|c| "♥♦♣♠".contains(*c)).unwrap();
    for _ in 0..4 {
        let mut year = vec![ada.draw("Our Year").await];
        ada.say("/shuffle Our Year what:remaining").await.shows("4 cards to draw");
        year.extend(ada.draw_many("Our Year", 4).await);
        assert_eq!(year.iter().map(suit).collect::<String>(), "♥♦♣♠♠");
        assert!(year.iter().any(|card| card.contains("The Last Week")) && !year[1].contains("Time flies"));
        ada.say("/shuffle Our Year what:everything").await.shows("5 cards to draw");
    }
    ada.say("/move from:Our Year to:Our Year discards count:2").await.shows("moved 2 cards");
    assert_eq!(suit(&ada.draw("Our Year").await), '♣');
}

#[tokio::test]
async fn for_the_queen_gives_its_rules_first_and_ends_in_the_bottom_half() {
    let (_world, ada) = recipe("For the Queen").await;
    for _ in 0..4 {
        let cards = ada.draw_many("The Escort", 6).await;
        assert_eq!(cards[..2], ["Read this first.", "Read this second."]);
        assert!(cards[3..].contains(&"The Last Question".to_owned()));
        ada.say("/shuffle The Escort").await;
    }
    ada.draw("The Escort").await;
    ada.say("/move from:The Escort discards to:Set aside").await.shows("**Read this first.**");
    ada.say("/shuffle The Escort").await.shows("5 cards to draw").shows("1 still out");
    assert_eq!(ada.draw("The Escort").await, "Read this second.");
}

#[tokio::test]
async fn wretched_and_alone_rolls_for_its_draws_and_sets_kings_aside() {
    let (_world, ada) = recipe("Wretched").await;
    ada.say("/draw Adrift card:KS").await.shows("It Comes Closer").shows("went to Kings");
    ada.say("/draw Adrift card:KH").await;
    ada.say("/score add 10 counter:Tokens").await;
    ada.say("/table show").await.shows("**Kings** · 2 cards").shows("**Tokens** 10");
    ada.say("/return card:King of Spades").await.shows("at a random depth");
    ada.say("/table show").await.shows("**Kings** · 1 card: K♥").shows("**Standard** · 51 cards");
    let day = ada.say("/draw Adrift count:1d6 note:Day one").await;
    day.shows(&format!("Rolled {} on 1d6", day.titles().len()));
    assert!(ada.journal().await.contains("Day one"));
}

#[tokio::test]
async fn savage_worlds_lists_initiative_in_card_order_and_shuffles_only_after_a_joker() {
    let (world, ada) = recipe("Savage Worlds").await;
    // The same deck, stacked so that the rounds are known.
    let order = "'KH', 'KS', 'AC', '2D', '9C', 'Red Joker', '3D'";
    world.write("stacked.toml", format!("name = 'Stacked'\ninclude = [{{ deck = 'Action Deck' }}]\nsections = [{{ in_order = true, cards = [{order}] }}, {{}}]"));
    world.restart().await;

    ada.say("/deal Stacked 1 players:@ada, Goblin Chief, Wolves face:up")
        .await
        .shows("1. **Wolves** · A♣")
        .shows("2. **Goblin Chief** · K♠")
        .shows("3. **ada** · K♥");
    let first = ada.say("/deal Stacked 1 players:@ada face:up").await.shows("K♥ · King of Hearts, 2♦");
    let second = ada
        .press(&first, "Next round")
        .await
        .shows("1. **Goblin Chief** · Red Joker")
        .hides("shuffle")
        .hides("K♥");
    ada.press(&first, "Next round").await.refuses("out of date");
    ada.say("/table leave Wolves").await;
    let third =
        ada.press(&second, "Next round").await.shows("**Red Joker** called for a shuffle").hides("Wolves");
    ada.say("/deck Stacked").await.shows("52 cards left");
    ada.press(&third, "Next round").await.hides("shuffle");
}

#[tokio::test]
async fn the_deck_of_many_things_takes_its_cards_back_except_two() {
    let (_world, ada) = recipe("Deck of Many Things").await;
    ada.say("/draw Deck of Wonders card:A Boon").await.shows("went back into").shows("4 left");
    let all =
        ada.say("/draw Deck of Wonders count:all").await.shows("left the deck for good").shows("2 left");
    assert_eq!(BTreeSet::from_iter(all.titles()).len(), 4);
    let shuffled = ada.say("/shuffle Deck of Wonders what:everything").await.shows("2 removed for good");
    assert_eq!(sorted(ada.say("/draw Deck of Wonders count:all").await.titles()), ["A Bane", "A Boon"]);
    ada.press(&shuffled, "Start afresh").await.shows("4 cards to draw");
}

#[tokio::test]
async fn gloomhaven_gives_each_player_a_deck_that_takes_temporary_cards() {
    let (world, ada) = recipe("Gloomhaven").await;
    let bo = world.player("bo");
    ada.say("/draw Modifiers card:Miss").await.shows("calls for a shuffle").shows("19 left");
    let later = ada.say("/draw Modifiers card:+2").await.shows("18 left");
    bo.say("/draw Modifiers card:+2").await.shows("19 left").hides("calls for");
    ada.press(&later, "Shuffle now").await.shows("20 cards to draw");

    ada.say("/move from:Charms to:Modifiers card:Good Luck where:shuffled").await;
    ada.say("/shuffle Modifiers").await.shows("21 cards to draw");
    ada.say("/draw Modifiers count:all").await.shows("**Good Luck** left the deck");
    ada.say("/draw Modifiers").await.shows("ran out").shows("19 left").hides("Good Luck");
    bo.say("/table show")
        .await
        .shows("**Modifiers (ada)** · 19 cards")
        .shows("**Modifiers (bo)** · 19 cards");
}

#[tokio::test]
async fn a_card_goes_where_its_deck_says_from_a_hand_or_a_spread_too() {
    let (_world, ada) = recipe("Deck of Many Things").await;
    ada.say("/draw deck:Deck of Wonders card:Spark to:hand").await;
    ada.say("/discard Spark").await.shows("left the deck for good");
    ada.say("/draw deck:Deck of Wonders card:Echo").await;
    for _ in 0..4 {
        ada.say("/spread deck:Deck of Wonders layout:One Card face:up").await.shows("A B");
    }
    ada.say("/shuffle deck:Deck of Wonders what:everything").await.shows("2 cards to draw");
}

#[tokio::test]
async fn ones_own_copy_is_dealt_to_nobody_else_and_a_borrowed_card_leaves_at_the_next_round() {
    let (world, ada) = recipe("Gloomhaven").await;
    ada.say("/deal Modifiers 1 players:@ada @bo face:up").await.refuses("their own copy");
    ada.say("/move from:Charms to:Modifiers card:Good Luck where:top").await;
    let round = ada.say("/deal Modifiers 1 face:up").await.shows("**ada** · Good Luck");
    world.player("bo").say("/table join").await;
    ada.press(&round, "Next round").await.shows("left the deck for good").hides("· Good Luck");
}

#[tokio::test]
async fn a_judged_card_goes_where_its_deck_says() {
    let (_world, ada) = recipe("Deck of Many Things").await;
    ada.say("/draw deck:Deck of Wonders card:Spark to:hand").await;
    ada.say("/play Spark face:down").await;
    let board = ada.say("/table show").await;
    ada.press(&board, "Turn over").await;
    ada.pick(&board.until("The plays").await, "Pick the winner", &["1. The Spark"]).await;
    ada.say("/shuffle deck:Deck of Wonders").await.shows("1 removed for good");
}
