//! `/privacy`.

use super::*;
use crate::support::on_both_databases;

on_both_databases! {
    a_user_is_erased_everywhere_and_the_others_play_on,
    buttons_from_before_an_erasure_leave_the_new_table_alone,
    a_manager_erases_a_channel_or_the_server_and_everyone_is_told,
}

async fn erase(player: &Player, what: &str) -> Reply {
    let question = player.say(&format!("/privacy erase what:{what}")).await.refuses("cannot be undone");
    player.press(&question, "Erase for good").await
}

/// Whether the SQLite file holds these bytes anywhere, free pages included.
fn file_holds(world: &World, bytes: &[u8]) -> bool {
    world.sqlite().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    std::fs::read(world.database()).unwrap().windows(bytes.len()).any(|found| found == bytes)
}

async fn a_user_is_erased_everywhere_and_the_others_play_on(world: World) {
    let world = world.deck("Village", 30).start().await;
    let (leaver, bo) = (world.player("philippa"), world.player("bo"));
    let first = draw(&leaver).await;
    leaver.say("/note A confession").await;
    leaver.say("/draw Village note:An afterthought").await;
    bo.say("/note Bo was here").await;
    leaver.in_dm().say("/note Dear diary").await;
    // Here she is named without ever having acted, and then only the history names her.
    let elsewhere = bo.in_server("other").moderator();
    elsewhere.say(&format!("/deal Village 2 players:{}", leaver.mention())).await;
    elsewhere.say("/undo").await;
    bo.say(&format!("/deal Village 2 players:{} {}", leaver.mention(), bo.mention())).await;
    let hand = cards_in(&bo.say("/hand").await.text());

    let page = leaver.press(&leaver.say("/help").await, "Privacy").await;
    assert_eq!(page.buttons(), ["Erase my data", "Help"]);
    let question = leaver.press(&page, "Erase my data").await;
    assert!(journal(&bo).await.contains("A confession"));
    leaver.press(&question, "Erase for good").await.refuses("Erased");

    let history = journal(&bo).await + &journal(&elsewhere).await + &journal(&leaver.in_dm()).await;
    assert!(
        [first.as_str(), "Someone", "Bo was here"].iter().all(|kept| history.contains(kept)),
        "{history}"
    );
    let erased = ["philippa", "confession", "afterthought", "diary"];
    assert!(!erased.iter().any(|word| history.contains(word)), "{history}");
    bo.say("/table show").await.hides("philippa");
    assert!(bo.say("/undo").await.is_private());
    assert_eq!(cards_in(&bo.say("/hand").await.text()), hand);
    assert_eq!(world.count(&format!("appearances WHERE person = {}", leaver.id())).await, 0);
    if world.database().exists() {
        assert!(file_holds(&world, b"Bo was here") && file_holds(&world, &bo.id().to_be_bytes()));
        assert!(!erased.iter().any(|word| file_holds(&world, word.as_bytes())));
        assert!(!file_holds(&world, &leaver.id().to_be_bytes()));
    }
}

async fn a_manager_erases_a_channel_or_the_server_and_everyone_is_told(world: World) {
    let world = world.deck("Village", 30).start().await;
    let ada = world.player("ada").manager();
    let (next_door, abroad) = (ada.in_channel("next door"), ada.in_server("other"));
    let [_, near, far] = [draw(&ada).await, draw(&next_door).await, draw(&abroad).await];
    ada.upload("/library upload", "Omens.csv", "name,text\nRed sky,Wait.\n").await;

    erase(&ada, "channel").await.until("erased this channel").await.public().shows("ada");
    ada.say("/deck Village").await.shows("30");
    assert_eq!([drawn(&ada).await, drawn(&next_door).await], [set([]), set([near])]);
    ada.say("/draw Omens").await.shows("Red sky");

    erase(&ada, "server").await.until("erased this server").await;
    assert_eq!([drawn(&next_door).await, drawn(&abroad).await], [set([]), set([far])]);
    assert!(ada.say("/draw Omens").await.is_private());
    draw(&next_door).await;
}

#[tokio::test]
async fn nothing_is_erased_without_the_right_and_a_fresh_yes() {
    let world = World::new().deck("Village", 30).start().await;
    let ada = world.player("ada");
    let first = draw(&ada).await;
    ada.moderator().say("/privacy erase what:channel").await.refuses("Manage Server");
    ada.in_dm().say("/privacy erase what:server").await.refuses("not in a server");

    let question = ada.manager().say("/privacy erase what:server").await;
    ada.press(&question, "Erase for good").await.refuses("Manage Server");
    ada.manager().press_id(&question, r#"{"help":{"erase":["server",1000]}}"#).await.refuses("out of date");
    ada.manager().press(&question, "Keep it").await.shows("What is stored");
    assert_eq!(drawn(&ada).await, set([first]));
}

#[tokio::test]
async fn a_game_in_progress_is_spared_and_the_user_is_told() {
    let world = World::new().start().await;
    let [leaver, bo] = ["philippa", "bo"].map(|name| world.player(name).without_attach_files());
    let lobby = leaver.press(&bo.say("/game start").await, "Join").await;
    bo.press(&lobby, "Start").await;
    erase(&leaver, "mine").await.shows("still in 1 channel");
    assert!(!leaver.say("/hand").await.buttons().is_empty());

    bo.press(&bo.say("/game end").await, "Yes, end it").await;
    erase(&leaver, "mine").await.shows("Erased");
    assert!(!file_holds(&world, b"philippa"));
    bo.say("/game start").await.shows("Join");
}

#[tokio::test]
async fn erased_players_cards_stay_hidden_their_stacks_lose_their_name_and_their_scores_stay_apart() {
    let world = World::new().deck("Pack", 20).start().await;
    let (zelda, yan, bo) = (world.player("zelda"), world.player("yan"), world.player("bo"));
    zelda.say("/spread Pack layout:One Card private:True").await;
    zelda.say("/deal Pack 2 players:@zelda @bo").await;
    zelda.say("/score add 3").await;
    yan.say("/score add 5").await;
    let hand = zelda.hand().await;
    zelda.press(&zelda.with_cards(&hand, &[&hand.cards()[0]], "Play elsewhere").await, "New stack").await;
    for player in [&zelda, &yan] {
        player.press(&player.say("/privacy erase").await, "Erase for good").await;
    }
    bo.say("/table show")
        .await
        .shows("**Someone** · 1 card · 3 points")
        .shows("**Someone 2** 5")
        .hides("zelda");
    assert!(!bo.journal().await.contains("zelda"));
    for line in ["/peek Someone's stack 1", "/move from:Someone to:hand"] {
        bo.say(line).await.refuses("are private");
    }
}

#[tokio::test]
async fn a_search_that_was_refused_does_not_keep_a_name() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, zebedee) = (world.player("ada"), world.player("zebedee"));
    zebedee.say("/spread deck:Pack layout:One Card private:True").await;
    ada.say("/draw Pack card:Pack 05 to:zebedee's spread").await.shows("stays there").hides("zebedee");
}

async fn buttons_from_before_an_erasure_leave_the_new_table_alone(world: World) {
    let world = world.ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada").manager(), world.player("bo"));
    let board = ada.say("/deal Pack 2 players:@ada @bo").await;
    let selected = ada.pick(&ada.hand().await, "Select cards", &["Pack 01"]).await;
    erase(&ada, "channel").await;
    world.restart().await;
    bo.say("/deal Pack 3 players:@bo @ada").await;
    ada.press(&selected, "Play").await.shows("out of date");
    for button in ["Deal again", "Undo"] {
        ada.press(&board, button).await.refuses("out of date");
    }
    assert_eq!(ada.hand().await.cards(), ["Pack 02", "Pack 04", "Pack 06"]);
    ada.say("/score add 1").await;
    assert!(ada.say("/score show").await.buttons().is_empty());
}
