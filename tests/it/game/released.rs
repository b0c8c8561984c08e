//! The ids of the game's buttons from before scenes.

use super::*;

#[tokio::test]
async fn a_game_can_be_played_by_released_ids_alone() {
    let world = world_of("skip", 40, 2).await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let lobby = ada.say("/game start Test").await;
    let id = lobby.button("Cards").1.custom_id.clone().unwrap();
    let step: u64 = id.split(['[', ',']).nth(1).unwrap().parse().unwrap();
    let id = |control: String| format!(r#"{{"game":{control}}}"#);
    let in_lobby = |control: &str| id(format!(r#"{{"lobby":[{step},{control}]}}"#));

    bo.press_id(&lobby, &in_lobby(r#""join""#)).await.shows("Players (2 of 10)");
    bo.press_id(&lobby, &in_lobby(r#"{"nope_window":60}"#)).await.shows("Nope window: 60 seconds");
    bo.press_id(&lobby, &in_lobby(r#"{"turn_limit":null}"#)).await.shows("Turn limit: off");
    bo.press_id(&lobby, &id(r#""rules""#.into())).await.shows("How to play Kittens");
    let board = ada.press_id(&lobby, &in_lobby(r#""start""#)).await.shows("your move");
    let [first, second] = if board.has(&ada.mention()) { [ada, bo] } else { [bo, ada] };

    let cards = first.press_id(&board, &id(r#"{"hand":"main"}"#.into())).await.shows("Your turn");
    let choosing = format!(r#"{{"hand":{{"choose":[{},{{"pair":2}},0]}}}}"#, step + 1);
    first.press_id(&cards, &id(choosing)).await.shows("Play a combo");
    first.press_id(&cards, &id(r#"{"hand":{"read":0}}"#.into())).await.shows("Ends one turn");
    let pair = r#"{"Play":{"Pair":{"family":2,"target":1}}}"#;
    let making = |steps: u64, chosen: &str| id(format!(r#"{{"move":[{},{chosen}]}}"#, step + steps));
    first.press_id(&cards, &making(1, pair)).await.shows("played a pair");
    second.press_id(&board, &making(2, r#""Pass""#)).await;
    first.say("/game pause").await;
    second.press_id(&board, &id(format!(r#"{{"resume":{}}}"#, step + 3))).await;
    first.press_id(&cards, &making(3, r#""Draw""#)).await.hides("⚠️").shows("drew");
}
