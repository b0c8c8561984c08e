//! `/draw`, `/shuffle` and `/return`.

use std::collections::BTreeSet;

use super::sorted;
use crate::support::World;

#[tokio::test]
async fn a_drawn_card_shows_its_name_text_source_and_what_is_left() {
    let world = World::new().ordered_deck("Village", 3).start().await;
    let ada = world.player("ada");
    let first = ada.say("/draw Village").await;
    assert!(first.is_public());
    assert_eq!(first.titles(), ["Village 01"]);
    first.shows("Text of Village 01.").shows("Village box · 2 left").shows("ada drew from Village");
    world.player("bo").press(&first, "Draw").await.shows("Village 02").shows("bo drew").shows("1 left");
}

#[tokio::test]
async fn a_card_is_drawn_once_until_it_is_shuffled_back() {
    let world = World::new().deck("Village", 20).start().await;
    let ada = world.player("ada");
    let first = ada.draw_many("Village", 20).await;
    assert_eq!(BTreeSet::from_iter(&first).len(), 20);
    ada.say("/shuffle Village").await.shows("20 cards to draw");
    let second = ada.draw_many("Village", 20).await;
    assert_ne!(first, second);
    assert_eq!(sorted(first), sorted(second));
}

#[tokio::test]
async fn two_people_drawing_at_the_same_moment_get_different_cards() {
    let world = World::new().deck("Village", 10).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let (hers, his) = (ada.send("/draw Village"), bo.send("/draw Village"));
    assert_ne!(hers.reply().await.titles(), his.reply().await.titles());
    ada.say("/deck Village").await.shows("8 cards left");
}

#[tokio::test]
async fn asking_for_more_than_is_left_gives_the_rest_and_then_a_shuffle_button() {
    let world = World::new().ordered_deck("Village", 2).start().await;
    let ada = world.player("ada");
    let two = ada.say("/draw Village count:5").await.shows("Asked for 5, with only 2 left");
    assert_eq!(two.titles(), ["Village 01", "Village 02"]);
    let none = ada.say("/draw Village").await.refuses("no cards left");
    assert!(ada.press(&none, "Shuffle").await.shows("ada** shuffled").is_public());
    assert_eq!(ada.draw("Village").await, "Village 01");
}

#[tokio::test]
async fn a_self_refilling_deck_refills_at_the_next_draw_from_its_discards_only() {
    let deck = "refill = true\nsections = [{ in_order = true }]\ncards = [{ name = 'Held' }, { name = 'One' }, { name = 'Two' }]";
    let world = World::new().file("Loop.toml", deck).start().await;
    let ada = world.player("ada");
    ada.say("/draw Loop to:hand").await;
    ada.say("/draw Loop count:2").await.shows("none left").hides("shuffled");
    ada.say("/draw Loop count:all")
        .await
        .shows("its discards were shuffled back")
        .shows("One")
        .shows("Two")
        .hides("Held");
}

#[tokio::test]
async fn a_shuffle_keeps_jokers_and_copies_and_is_not_in_file_order() {
    let deck = "include = [{ deck = 'Standard with Jokers' }]\ncards = [{ name = 'Twin', copies = 2 }]";
    let world = World::new().file("Big.toml", deck).start().await;
    let ada = world.player("ada");
    let all = async || ada.say("/draw Big count:all").await.text();
    let first = all().await;
    ada.say("/shuffle Big").await.shows("56 cards to draw");
    let second = all().await;
    assert_ne!(first, second);
    for text in [first, second] {
        assert_eq!(
            ["Twin", "Red Joker", "Black Joker", "A♠"].map(|name| text.matches(name).count()),
            [2, 1, 1, 1]
        );
    }
}

#[tokio::test]
async fn returning_a_card_from_several_draws_ago_moves_only_that_card() {
    let world = World::new().ordered_deck("Village", 5).start().await;
    let ada = world.player("ada");
    ada.draw_many("Village", 4).await;
    assert_eq!(
        ada.complete("/return village 0").await,
        ["Village 04", "Village 03", "Village 02", "Village 01"]
    );
    ada.say("/return Village 02 where:bottom").await.shows("**Village 02** back at the bottom of Village");
    ada.say("/return Village 05").await.refuses("on show or in your hand");
    assert_eq!(ada.say("/draw Village count:all").await.titles(), ["Village 05", "Village 02"]);
}

#[tokio::test]
async fn all_of_a_card_with_five_thousand_characters_can_be_read() {
    let deck = format!("cards = [{{ name = 'Epic', text = 'Opening {} Finis' }}]", "word ".repeat(1500));
    let world = World::new().file("Saga.toml", deck).start().await;
    let drawn = world.player("ada").say("/draw Saga").await.shows("Opening").hides("Finis");
    let bo = world.player("bo");
    let start = bo.press(&drawn, "Read it all").await.shows("Opening");
    assert!(start.is_private());
    bo.press(&start, "Next").await.shows("Finis");
}

#[tokio::test]
async fn many_cards_at_once_are_all_named_and_can_all_be_read() {
    let world = World::new().ordered_deck("Village", 30).start().await;
    let ada = world.player("ada");
    let drawn = ada.say("/draw Village count:all").await.shows("Village 01").shows("Village 30");
    let mut page = ada.press(&drawn, "Read it all").await.shows("Text of Village 01.");
    while page.buttons().contains(&"Next".to_owned()) {
        page = ada.press(&page, "Next").await;
    }
    page.shows("Text of Village 30.");
}

#[tokio::test]
async fn play_and_its_buttons_go_on_after_a_restart() {
    let world = World::new().deck("Village", 6).start().await;
    let ada = world.player("ada");
    let mut cards = ada.draw_many("Village", 2).await;
    let last = ada.say("/draw Village").await;
    world.restart().await;
    cards.extend(
        [last.titles(), ada.press(&last, "Draw").await.titles(), ada.draw_many("Village", 2).await].concat(),
    );
    assert_eq!(BTreeSet::from_iter(cards).len(), 6);
}

#[tokio::test]
async fn every_kind_of_channel_has_a_table_of_its_own() {
    let world = World::new().ordered_deck("Village", 2).start().await;
    let ada = world.player("ada");
    let elsewhere = ada.in_server("other").user_installed();
    for here in [
        ada.in_channel("two"),
        ada.in_thread(),
        ada.in_voice_chat(),
        ada.in_dm(),
        ada.in_group_dm(),
        elsewhere,
        ada,
    ] {
        assert_eq!(here.draw_many("Village", 2).await, ["Village 01", "Village 02"]);
    }
}

#[tokio::test]
async fn dice_the_bottom_and_a_search_choose_which_cards_come() {
    let world = World::new().ordered_deck("Village", 9).start().await;
    let ada = world.player("ada");
    ada.say("/draw Village count:2d1+1")
        .await
        .shows("Rolled 3 on 2d1+1")
        .shows("Village 03")
        .hides("Village 04");
    assert_eq!(ada.say("/draw Village side:bottom").await.titles(), ["Village 09"]);
    ada.say("/draw Village card:Village 06").await.shows("ada searched Village").shows("Text of Village 06.");
    assert!(ada.say("/draw Village card:Village 06").await.shows("but it is not there").is_public());
    ada.say("/draw Village count:lots").await.refuses("is not a count");
}

#[tokio::test]
async fn names_and_text_neither_ping_nor_break_the_formatting() {
    let deck = "name = '**Loud** @everyone'\ncards = [{ name = '||@here||', text = '@everyone <@&5>' }]";
    let world = World::new().file("loud.toml", deck).start().await;
    let (rogue, bo) = (world.player("__@everyone"), world.player("bo"));
    rogue
        .slash("draw", &[("deck", "loud"), ("note", &format!("# {} *hi*", bo.mention()))])
        .await
        .shows(r"\|\|@here\|\|")
        .shows(r"\# \<@");
    rogue.say("/shuffle loud").await.shows(r"**\_\_@everyone** shuffled").shows(r"\*\*Loud\*\*");
    assert!(bo.pings().is_empty());
}

#[tokio::test]
async fn a_button_that_no_version_knows_says_that_it_is_out_of_date() {
    let world = World::new().deck("Village", 2).start().await;
    let ada = world.player("ada");
    let drawn = ada.say("/draw Village").await;
    ada.press_id(&drawn, "from another bot").await.refuses("out of date");
}

#[test]
fn try_shows_a_card_from_the_starter_decks_without_a_token() {
    let world = World::new().starter_decks().without_env("DISCORD_TOKEN").without_env("CUTDECK_DATABASE");
    let output = world.run(&["try"], "/draw Village\nDraw again\n");
    let screen = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && screen.contains("23 left") && screen.contains("22 left"), "{screen}");
    assert!(!world.database().exists());
}
