//! The board, and how it is kept current.

use cutdeck::sandbox::permission;

use super::{dealt, never_saw};
use crate::support::World;

#[tokio::test]
async fn a_burst_of_private_moves_posts_nothing_and_becomes_a_few_edits() {
    let (world, ada, bo, board) = dealt().await;
    let mut hand = ada.hand().await;
    let before = world.requests().len();
    let taps: Vec<_> = (0..10).map(|_| ada.tap(&hand, "Draw")).collect();
    for tap in taps {
        hand = tap.reply().await;
    }
    board.until("**ada** · 12 cards").await;
    assert!(hand.is_private() && world.requests().len() - before < 20);
    assert_eq!(bo.screen().len(), 1);
}

#[tokio::test]
async fn a_deleted_board_comes_back_and_a_new_one_replaces_the_old() {
    let (world, ada, bo, board) = dealt().await;
    world.delete(&board);
    ada.press(&ada.hand().await, "Draw").await;
    let restored = bo.latest("**ada** · 3 cards").await;
    ada.press(&ada.hand().await, "Draw").await;
    restored.until("**ada** · 4 cards").await;
    world.restart().await;
    ada.press(&ada.hand().await, "Draw").await;
    restored.until("**ada** · 5 cards").await;
    bo.say("/table show").await;
    restored.when(|old| old.messages().is_empty()).await;
}

#[tokio::test]
async fn where_the_bot_may_not_edit_the_table_gets_lines_and_the_board_refreshes_at_the_next_click() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let ada = world.player("ada").user_installed();
    let board = ada.say("/deal Pack 2").await;
    ada.press(&ada.hand().await, "Draw").await;
    board.until("**ada** · 3 cards").await;

    world.restart().await;
    ada.press(&ada.hand().await, "Draw").await.with_messages(2).await.public().shows("drew 1 card");
    ada.press(&board, "Hand").await.until("Your hand · 4 cards").await;
    board.until("**ada** · 4 cards").await;
}

#[tokio::test]
async fn a_board_that_discord_stops_the_bot_from_editing_refreshes_at_the_next_click() {
    let (world, ada, bo, board) = dealt().await;
    world.close_channels(true);
    ada.press(&ada.hand().await, "Draw").await;
    board.until("**ada** · 3 cards").await;

    world.expire_tokens();
    ada.press(&ada.hand().await, "Draw").await.shows("Your hand · 4 cards");
    world.logged("a board was not delivered").await;
    bo.press(&board, "Hand").await.until("Your hand · 2 cards").await;
    board.until("**ada** · 4 cards").await;
}

#[tokio::test]
async fn once_hands_are_dealt_no_draw_button_shows_a_card_by_surprise() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let early_card = ada.say("/draw Pack").await;
    let early_board = ada.say("/table show").await;
    let board = ada.say("/deal Pack 1").await;
    ada.press(&early_board, "Draw").await.private().shows("Pack 03");
    assert!(ada.press(&board, "Draw").await.shows("Pack 04").is_private());
    assert!(ada.say("/deck Pack").await.buttons().contains(&"Draw face up".to_owned()));
    ada.press(&early_card, "Draw again").await.private().shows("Pack 05");
    never_saw(&bo, &["Pack 02", "Pack 03", "Pack 04", "Pack 05"]);
}

#[tokio::test]
async fn the_picture_has_alt_text_and_comes_with_an_answer_even_without_attach_files() {
    let (_world, ada, _, _) = dealt().await;
    ada.say("/play Pack 01").await;
    let with = ada.say("/table show").await;
    let picture = &with.files()[0];
    assert!(picture.bytes.starts_with(b"\x89PNG"));
    assert!(picture.alt_text.as_ref().unwrap().contains("Table: 1 card (Pack 01)"));
    let without = ada.where_the_bot_lacks(permission::ATTACH_FILES).say("/table show").await;
    assert_eq!(without.files().len(), 1, "an answer needs no Attach Files");
    assert_eq!(without.text(), with.text());
}

#[tokio::test]
async fn the_latest_moves_say_what_was_undone_and_that_the_host_has_gone() {
    let (_world, ada, _bo, board) = dealt().await;
    ada.say("/table host").await;
    ada.say("/table host release:True").await;
    ada.say("/discard Pack 01").await;
    let undone = ada.say("/undo").await;
    board.until("discarded **Pack 01**.~~ (undone)").await.shows("The table has no host now");
    assert_eq!(ada.press(&undone, "Hand").await.cards(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn deal_again_keeps_its_place_and_deals_every_deck_of_the_round() {
    let world = World::new().ordered_deck("Roles", 4).ordered_deck("Tools", 4).start().await;
    let ada = world.player("ada");
    ada.say("/deal Roles 1 players:@ada @bo").await;
    let board = ada.say("/deal Tools 1").await;
    let place =
        |board: &crate::support::Reply| board.buttons().iter().position(|label| label == "Deal again");
    ada.say("/play Roles 01 face:down").await;
    let waiting = board.until("has played").await;
    assert_eq!(place(&waiting), place(&board));
    ada.press(&waiting, "Deal again").await;
    assert_eq!(crate::decks::sorted(ada.hand().await.cards()), ["Roles 01", "Tools 01"]);
    ada.say("/history").await.shows("1 card to bo. **ada** dealt from Tools");

    for player in [&ada, &world.player("bo")] {
        player.say("/move hand Tricks count:all").await;
    }
    ada.press(&ada.say("/deal Standard 3").await, "Deal again").await;
    assert_eq!(ada.hand().await.cards().len(), 3);
}
