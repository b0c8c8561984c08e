//! What an evening needs without any set-up: turns, one tap to play, scores by button, dice, and a way in.

use super::{dealt, never_saw};
use crate::support::World;

#[tokio::test]
async fn one_tap_plays_a_card_and_a_second_tap_on_it_plays_no_other() {
    let (_world, ada, _bo, board) = dealt().await;
    let hand = ada.hand().await.shows("Tap a card to play it to Table");
    let (first, second) = (ada.tap(&hand, "Pack 01"), ada.tap(&hand, "Pack 01"));
    first.reply().await;
    second.reply().await;
    assert_eq!(ada.hand().await.cards(), ["Pack 03"]);
    board.until("played **Pack 01** to Table").await;
}

#[tokio::test]
async fn playing_cards_with_text_posts_nothing_and_the_board_shows_the_text() {
    let world = World::new().ordered_deck("Pack", 14).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let board = ada.say("/deal Pack 14").await;
    let mut hand = ada.hand().await;
    for card in 1..=14 {
        hand = ada.press(&hand, &format!("Pack {card:02}")).await;
    }
    board.until("Text of Pack 14.").await;
    assert_eq!(bo.screen().len(), 1);
}

#[tokio::test]
async fn whoever_gets_the_turn_is_mentioned_on_the_one_board() {
    let (world, ada, bo, _) = dealt().await;
    let hers = ada.hand().await;
    ada.say("/turn to:@ada").await.shows("ada's turn");

    let hers = hers.until("Your turn").await;
    ada.press(&hers, "End turn").await;
    let board = world.player("cy").latest("bo's turn").await;
    assert_eq!((ada.pings().len(), bo.pings().len()), (1, 1));
    assert!(!ada.hand().await.buttons().contains(&"End turn".to_owned()));
    ada.press(&hers, "End turn").await.shows("out of date");

    // Turns guide, and do not forbid.
    ada.press(&ada.hand().await, "Pack 01").await.shows("played **Pack 01**");
    ada.press(&board, "End turn").await;
    ada.latest("ada's turn").await;
    ada.say("/turn reverse:True").await.shows("the other way round");
    ada.say("/turn to:@bo reverse:True").await.refuses("one at a time");
}

#[tokio::test]
async fn a_round_is_scored_in_one_form_and_goes_on_the_sheet() {
    let (world, ada, bo, board) = dealt().await;
    let (form, late) = (ada.press(&board, "Score round 1").await, bo.press(&board, "Score round 1").await);
    ada.submit(&form, &["12", "-3"]).await;
    let board = board.until("**Round 1** · ada 12 · bo -3").await.shows("12 points");
    bo.submit(&late, &["12", "-3"]).await.refuses("ound 1");
    ada.submit(&ada.press(&board, "Score round 2").await, &["ten", ""]).await.refuses("whole number");

    let form = ada.press(&board, "Score round 2").await;
    world.player("cy").press(&board, "Join").await;
    ada.submit(&form, &["1", "2"]).await.refuses("players");
    ada.press(&ada.press(&board, "More").await, "Score sheet").await.shows("ada 12");
}

#[tokio::test]
async fn more_players_than_a_form_has_fields_get_a_line_each() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let ada = world.player("ada");
    let board = ada.say("/deal Pack 1 players:A, B, C, D, E, F").await;
    ada.submit(&ada.press(&board, "Score round").await, &["A: 1\nB:\nC: 3\nD: 4\nE: 5\nF: 6"]).await;
    board.until("**Round 1** · A 1 · C 3 · D 4 · E 5 · F 6").await;
}

#[tokio::test]
async fn dice_are_rolled_in_public_and_into_the_history() {
    let (_world, ada, bo, board) = dealt().await;
    ada.say("/roll 3d1+4").await.public().shows("**7**");
    ada.say("/roll two dice").await.refuses("2d6");
    let form = bo.press(&bo.press(&board, "More").await, "Roll dice").await;
    bo.submit(&form, &["2d1"]).await;
    ada.latest("**bo** rolled").await;
    ada.say("/history").await.shows("**ada** rolled").shows("**bo** rolled");
}

#[tokio::test]
async fn those_who_were_left_out_of_a_deal_are_a_tap_from_a_hand() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let board = ada.say("/deal Pack 2").await;
    assert_eq!(bo.press(&board, "Deal me in").await.private().cards(), ["Pack 03", "Pack 04"]);
    assert!(bo.press(&board, "Deal me in").await.is_private());
    assert_eq!(bo.hand().await.cards().len(), 2);
    never_saw(&ada, &["Pack 03", "Pack 04"]);
}

#[tokio::test]
async fn a_hand_offers_only_what_can_work() {
    let world = World::new().ordered_deck("Pack", 3).start().await;
    let ada = world.player("ada");
    let board = ada.say("/deal Pack 2").await;
    let offers = |hand: &crate::support::Reply, label| hand.buttons().iter().any(|it| it.starts_with(label));
    assert!(offers(&ada.hand().await, "Draw to hand from Pack"));
    ada.press(&board, "Turn up a card to Table").await;
    let hand = ada.hand().await;
    assert!(!offers(&hand, "Take discard") && !offers(&hand, "Take trick") && !offers(&hand, "Draw"));
    let hand = ada.with_cards(&hand, &["Pack 01"], "Discard").await;
    assert!(offers(&hand, "Take discard: Pack 01"));
}

#[tokio::test]
async fn open_bets_follow_the_pot() {
    let (_world, ada, bo, board) = dealt().await;
    let his = bo.press(&board, "Bet").await.shows("The pot holds 0");
    ada.press(&ada.press(&board, "Bet").await, "Bet 50").await;
    his.until("The pot holds 50").await;
}

#[tokio::test]
async fn a_long_fan_shows_its_top_card_and_says_how_many_lie_beneath() {
    let world = World::new().ordered_deck("Pack", 99).start().await;
    let ada = world.player("ada");
    ada.say("/deal Pack 2").await;
    ada.say("/move Pack Table count:80 face:up").await;
    ada.say("/play Pack 01").await;
    ada.say("/stack fan Table fanned:True").await;
    for shown in [ada.hand().await, ada.say("/table show").await] {
        shown.shows("more beneath, ").shows("Pack 01 (ada)");
    }
}

#[tokio::test]
async fn help_leads_to_a_card_the_games_and_the_decks() {
    let world = World::new().starter_decks().start().await;
    let ada = world.player("ada");
    let help = ada.say("/help").await;
    ada.press(&help, "Draw a card").await.public().shows("drew from Village");
    ada.press(&help, "Decks").await.shows("Forest");
    let games = ada.press(&help, "Games").await;
    for name in ["Kittens", "Hearts", "Last Card", "Hold'em", "Rummy", "Tricks", "Party", "Duel", "Signals"] {
        games.shows(name);
    }
    let bo = world.player("bo");
    ada.pick(&games, "Start a game", &["Rummy"]).await;
    bo.latest("Rummy for 2–6 players").await.button("Join");
    ada.pick(&ada.say("/games").await, "Start a game", &["Hearts"]).await;
    bo.latest("Hearts").await.button("Join");
}
