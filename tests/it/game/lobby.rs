//! Opening, setting up and ending a game.

use super::*;

#[tokio::test]
async fn cards_are_picked_from_the_catalogue_and_an_unfair_list_is_refused() {
    let world = World::new().deck("Village", 5).start().await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let lobby = lobby(&[ada.clone(), bo.clone()], "/game start").await;

    let list = bo.press(&lobby, "Cards").await.shows("Precision Hairball");
    assert!(list.is_private());
    let card = bo
        .pick(&list, "Read a card", &["Precision Hairball"])
        .await
        .shows("Left slipper")
        .shows("0 in the list");
    world.player("watcher").press(&lobby, "Add computer").await.refuses("Press Join first");
    let mut list = bo.pick(&card, "How many", &["3 cards"]).await.shows("edited: 59 cards");
    for defuse in ["An Empty Box", "The Sound of", "Emergency Sunbeam"] {
        let card = bo.pick(&list, "Read a card", &[defuse]).await;
        list = bo.pick(&card, "How many", &["None"]).await;
    }
    board(&ada, "the list has 0 and needs 2").await;
    ada.press(&lobby, "Start").await.refuses("Too few defuses");

    bo.press(&list, "Next").await.shows("Orange Gerald");
    bo.pick(&list, "Use a whole deck", &["Kitten Party"]).await.shows("**Kitten Party**: ");
    ada.press(&lobby, "Start").await.shows("your move");
    bo.pick(&card, "How many", &["3 cards"]).await.refuses("out of date");
}

#[tokio::test]
async fn a_deck_that_cannot_be_played_is_refused_with_the_reason() {
    let world = World::new().deck("Village", 5).file("test.toml", deck_of("dog", 20, 2)).start().await;
    let ada = world.player("ada");
    ada.say("/game start Test").await.refuses("needs a kind that the game knows");
    ada.say("/game start Village").await.refuses("no game deck called");
    ada.say("/game start Kiten Party").await.refuses("Did you mean “Kitten Party”");
    assert_eq!(ada.complete("/game start deck:part").await, ["Kitten Party"]);
    ada.say("/game status").await.refuses("list of games");
    ada.say("/game rules").await.shows("Targeted Attack");
}

#[tokio::test]
async fn a_channel_has_one_game_which_its_host_or_a_moderator_can_end() {
    let world = world_of("skip", 40, 2).await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let old_lobby = lobby(&[ada.clone(), bo.clone()], "/game start Test").await;
    bo.say("/game start").await.refuses("under way");
    bo.say("/game end").await.refuses("moderator");
    let ended = ada.say("/game end").await.shows("ended the game");

    bo.say("/game start").await.shows("Players (1 of 10)");
    ada.press(&old_lobby, "Join").await.refuses("out of date");
    ada.moderator().say("/game end").await.shows("ended the game");
    ended.now().shows("ended the game");
    ada.say("/game stats").await.shows("No game has been finished");
}

#[tokio::test]
async fn the_manuals_example_deck_can_be_played() {
    let example =
        include_str!("../../../docs/game.md").split("```").nth(1).unwrap().trim_start_matches("toml");
    let world = World::new().file("office.toml", example).start().await;
    let five = players(&world, ["ada", "bo", "cy", "di", "ed"]);
    let lobby = lobby(&five, "/game start Office").await.shows("51 cards");
    start(five, &lobby).await;
}

#[tokio::test]
async fn a_dealt_game_ends_only_after_a_private_yes() {
    let world = world_of("skip", 40, 2).await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let [first, _] = game([ada.clone(), bo.clone()]).await;
    bo.say("/game end").await.refuses("moderator");
    let question = ada.say("/game end").await;
    assert!(question.is_private());
    ada.press(&question, "Keep playing").await.shows("Nothing has changed");

    let question = ada.say("/game end").await;
    first.press(&hand(&first).await, "💤").await.hides("⚠️");
    ada.press(&question, "Yes, end it").await.shows("You ended the game");
    let result = board(&bo, "ended the game").await;
    world.player("watcher").press(&result, "Rematch").await.refuses("Other games");
}

#[tokio::test]
async fn a_double_tap_adds_or_removes_one_computer() {
    let world = world_of("skip", 40, 2).await;
    let ada = world.player("ada");
    let mut lobby = ada.say("/game start Test").await;
    for (button, players) in [("Add computer", 2), ("Add computer", 3), ("Remove computer", 2)] {
        let next = ada.press(&lobby, button).await.shows(&format!("Players ({players} of 10)"));
        ada.press(&lobby, button).await.refuses("did nothing");
        lobby = next;
    }
}

#[tokio::test]
async fn a_lobby_can_be_ended_right_after_a_restart() {
    let world = World::new().start().await;
    let [ada] = players(&world, ["ada"]);
    ada.say("/game start").await;
    world.restart().await;
    ada.say("/game end").await;
    ada.say("/game start").await.button("Join");
}
