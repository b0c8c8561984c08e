//! Spreads and reversals.

use std::collections::BTreeSet;

use super::recipe;
use crate::support::World;

#[tokio::test]
async fn carta_lays_a_face_down_grid_with_the_start_showing_and_the_goal_in_it() {
    let (world, ada) = recipe("Carta").await;
    let map = ada
        .say("/spread deck:The Marsh layout:Marsh Map")
        .await
        .shows("The Start")
        .hides("The Goal")
        .hides("A Place");
    assert_eq!((map.options("Turn over another").len(), map.files().len()), (23, 1));
    let next = world.player("bo").pick(&map, "Turn over another", &["E4"]).await.shows("E4 · ");
    assert!(next.is_update() && next.options("Turn over another").len() == 22);
    ada.pick(&map, "Turn over another", &["E4"]).await.refuses("**bo** turned over E4");
    ada.say("/spread Standard layout:One Card").await;
    let again = ada.press(&ada.say("/table show").await, "ada's spread").await.shows("E4 · ");
    ada.press(&again, "Turn all over").await.shows("The Goal");
}

#[tokio::test]
async fn tarot_is_read_in_named_positions_without_repeats_and_in_private_if_wanted() {
    let (world, ada) = recipe("Tarot").await;
    let bo = world.player("bo");
    let private = ada
        .say("/spread deck:My Oracle layout:Crossroads private:True face:down")
        .await
        .with_messages(2)
        .await;
    private.public().shows("laid out **Crossroads**");
    let turned = ada.press(&private.private(), "Turn all over").await;
    assert!(
        turned.shows("The Kettle").shows("The Ladder").shows("The Key").shows("What you bring").is_private()
    );
    for line in ["/stack flip ada's spread", "/peek ada's spread", "/move from:ada's spread to:hand"] {
        bo.say(line).await.refuses("are private");
    }
    bo.say("/table show").await;
    bo.journal().await;
    assert!(!bo.received().contains("The K") && !bo.received().contains("Ladder"));
    assert!(ada.journal().await.contains("turned over One way"));

    bo.say("/spread deck:My Oracle layout:Three Cards").await.refuses("no cards left");
    bo.say("/shuffle My Oracle what:everything").await;
    assert!(bo.say("/spread deck:My Oracle layout:Three Cards").await.shows("Past · The").is_public());
}

#[tokio::test]
async fn a_celtic_cross_is_turned_over_one_card_at_a_time_and_the_next_spread_clears_it() {
    let world = World::new().starter_decks().start().await;
    let ada = world.player("ada");
    let mut cross = ada.say("/spread Tarot layout:Celtic Cross face:down").await;
    let unturned = cross.clone();
    for turned in 1..=10 {
        cross = ada.press(&cross, "Turn over").await;
        assert_eq!(cross.embeds()[0].fields.len(), turned);
    }
    ada.say("/spread Tarot layout:One Card").await.shows("went to the discards");
    ada.press(&unturned, "Turn over").await.refuses("no longer on the table");
    ada.say("/deck Tarot").await.shows("67 cards left").shows("10 discarded");
}

#[tokio::test]
async fn a_whole_deck_with_reversals_gives_each_card_once_upright_or_reversed() {
    let cards: Vec<_> = (0..40)
        .map(|n| format!("{{ name = 'C{n}', text = 'Upright.', reversed = 'Upside down.' }}"))
        .collect();
    let world = World::new()
        .file("Oracle.toml", format!("reversals = true\ncards = [{}]", cards.join(",")))
        .start()
        .await;
    let ada = world.player("ada");
    let (mut names, mut ways) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..40 {
        let drawn = ada.say("/draw Oracle").await;
        let title = drawn.titles().remove(0);
        let is_reversed = title.ends_with(" (reversed)");
        drawn.shows(if is_reversed { "Upside down." } else { "Upright." });
        names.insert(title.replace(" (reversed)", ""));
        ways.insert(is_reversed);
    }
    assert_eq!((names.len(), ways.len()), (40, 2));
}
