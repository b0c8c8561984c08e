//! Boards and open hands follow play, whatever gets in the way.

use std::time::Duration;

use cutdeck::sandbox::{Route, SessionId};
use serde_json::json;

use super::{dealt, never_saw};
use crate::support::{Outage, Player, Reply, World, postgres};

#[tokio::test]
async fn an_open_hand_follows_play_and_keeps_its_selection() {
    let (_world, ada, bo, board) = dealt().await;
    let hand = ada.pick(&ada.hand().await, "Select cards", &["Pack 03"]).await;
    bo.say("/play Pack 02").await;
    ada.press(&hand.until("played **Pack 02**").await, "Discard").await;
    board.until("discarded **Pack 03**").await;
    bo.say("/give card:Pack 04 player:@ada").await;
    assert_eq!(hand.until("gave **Pack 04**").await.cards(), ["Pack 01", "Pack 04"]);
}

#[tokio::test]
async fn an_empty_hand_fills_at_the_next_deal() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let hand = world.player("bo").hand().await.shows("empty");
    world.player("ada").say("/deal Pack 2 players:@ada @bo").await;
    assert_eq!(hand.until("2 cards").await.cards(), ["Pack 02", "Pack 04"]);
}

#[tokio::test]
async fn a_board_and_a_hand_catch_up_after_an_outage() {
    let (world, ada, bo, board) = dealt().await;
    let hand = bo.hand().await;
    world.fail_next(1000, Outage::Status(503));
    let lost = ada.send("/give card:Pack 01 player:@bo");
    world.logged("a board was not delivered").await;
    world.logged("a hand was not delivered").await;
    world.recover();
    board.until("**bo** · 3 cards").await;
    hand.until("Pack 01").await;
    assert!(lost.answer_so_far().is_none());
    world.take_faults();
}

#[tokio::test]
async fn a_hand_whose_press_another_process_acknowledged_is_never_written_to_the_board() {
    let (world, ada, bo, board) = dealt().await;
    world.fail_next_that(|request| matches!(request.route, Route::Callback { .. }), Outage::NoAnswer);
    let pending = ada.tap(&board, "Hand");
    let token = pending.token.as_str();
    let lost = async {
        while !world.requests().iter().any(|(_, route)| route.token() == Some(token)) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(crate::support::PATIENCE, lost).await.unwrap();

    let url = format!("{}/api/v10/interactions/1/{token}/callback", world.sandbox().url());
    let other_process = reqwest::Client::builder().no_proxy().build().unwrap();
    other_process.post(url).json(&json!({ "type": 6 })).send().await.unwrap().error_for_status().unwrap();
    pending.reply().await;

    bo.say("/give card:Pack 02 player:@ada").await;
    never_saw(&bo, &["Pack 01", "Pack 03"]);
    board.until("**ada** · 3 cards").await;
}

async fn dealt_on_two_processes() -> (World, [Player; 2], Reply) {
    let world = World::on_postgres().await.ordered_deck("Pack", 20);
    let [one, other]: [SessionId; 2] = [world.start_another(&[]).await, world.start_another(&[]).await];
    let players = [world.player("ada").through(one), world.player("bo").through(other)];
    let board = players[0].say("/deal Pack 2 players:@ada @bo").await;
    (world, players, board)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_hand_follows_another_processs_moves_even_when_notifications_are_lost() {
    let (world, [ada, bo], _) = dealt_on_two_processes().await;
    let hand = ada.hand().await;
    bo.say("/give card:Pack 02 player:@ada").await;
    hand.until("3 cards").await;

    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND query LIKE 'LISTEN%'";
    assert_eq!(postgres::connect(&world.postgres_url()).await.query(cut, &[]).await.unwrap().len(), 2);
    bo.say("/give card:Pack 04 player:@ada").await;
    hand.until("4 cards").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_processes_leave_one_board() {
    let (_world, [ada, bo], first) = dealt_on_two_processes().await;
    let (one, other) = tokio::join!(ada.say("/table show"), bo.say("/table show"));
    let mut boards = [first, one, other];
    boards.sort_by_key(|board| board.messages()[0].id);
    for earlier in &boards[..2] {
        earlier.when(|board| board.messages().is_empty()).await;
    }
    ada.press(&ada.hand().await, "Draw").await;
    boards[2].until("**ada** · 3 cards").await;
}

#[tokio::test]
async fn a_turn_that_a_crash_left_unannounced_is_announced_once_at_the_next_start() {
    let (world, ada, bo, _) = dealt().await;
    ada.say("/turn to:@ada").await;
    ada.latest(&ada.mention()).await;
    world.fail_next(1000, Outage::Status(503));
    ada.send("/turn");
    world.logged("a board was not delivered").await;
    world.kill();
    world.recover();
    world.restart().await;
    bo.latest(&bo.mention()).await;
    assert_eq!(bo.pings().len(), 1);
    world.take_faults();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn behind_a_transaction_pooler_a_hand_follows_another_processs_moves() {
    let world = World::on_postgres().await;
    let poolers = postgres::setting("TEST_POOLERS");
    let pooler = poolers.split_whitespace().next().unwrap();
    let url = format!("{pooler}/{}", world.postgres_url().rsplit('/').next().unwrap());
    let world = world.env("CUTDECK_DATABASE", url).ordered_deck("Pack", 20);
    let [one, other] = [world.start_another(&[]).await, world.start_another(&[]).await];
    let hand = world.player("ada").through(one).hand().await;
    world.player("bo").through(other).say("/deal Pack 2 players:@ada @bo").await;
    assert_eq!(hand.until("2 cards").await.cards(), ["Pack 01", "Pack 03"]);
}
