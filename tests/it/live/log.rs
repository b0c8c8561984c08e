//! Chat and moves, as one log.

use super::*;

fn chat(text: &str) -> Value {
    json!({ "type": "chat", "text": text })
}

#[tokio::test]
async fn chat_neither_blocks_an_undo_nor_is_undone_in_its_place() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let (mut own, mut other) = (site.open(&ada).await, site.open(&bo).await);
    own.done(own.dropping(0)).await;
    let undo = own.pressing(&offer(&own.scene["offers"], "Undo"), &[]);
    other.done(chat("Are you sure?")).await;
    own.done(chat("Oops")).await;
    own.done(undo).await;
    assert_eq!(own.hand(), ["Pack 01", "Pack 03"]);

    ada.say("/play Pack 03").await;
    own.done(chat("Oops again")).await;
    ada.say("/undo").await.shows("played").hides("Oops");
    let log = other.whole_log().await;
    assert!(
        log[2].contains("Are you sure?") && log[3].contains("Oops") && log[4].contains("undid"),
        "{log:#?}"
    );
    assert_eq!(site.open(&bo).await.whole_log().await, log);
}

#[tokio::test]
async fn a_page_scrolls_back_to_the_first_line_after_a_restart_and_long_lines_are_whole() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let (mut page, long) = (site.open(&ada).await, "word ".repeat(80) + "end");
    page.done(chat(&long)).await;
    for round in 0..60 {
        page.done(chat(&format!("Line {round}."))).await;
        ada.say("/score add 1").await;
    }
    let followed = page.whole_log().await;
    assert_eq!(followed.len(), 122);
    assert!(followed[0].contains("dealt") && followed[1].contains(&long));

    world.restart().await;
    let mut page = Site::of(&world).await.resume(&page.session).await;
    assert!(page.log.len() < followed.len(), "only the end is sent unasked");
    assert_eq!(page.whole_log().await, followed);
}

#[tokio::test]
async fn in_a_game_chat_keeps_its_place_among_the_moves() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let mut page = site.open(&ada).await;
    page.done(chat("Before the game")).await;
    let lobby = bo.press(&ada.say("/game start game:Hold'em").await, "Join").await;
    ada.press(&lobby, "Start").await;
    page.done(chat("Good luck")).await;
    for player in [&ada, &bo] {
        let hand = player.hand().await;
        if hand.buttons().contains(&"Fold".to_owned()) {
            player.press(&hand, "Fold").await;
            break;
        }
    }
    page.until(|page| json!(page.log).to_string().contains("folded")).await;
    let log = page.whole_log().await;
    let places = |words: &str| Vec::from_iter((0..log.len()).filter(|at| log[*at].contains(words)));
    let (before, luck, fold) = (places("Before the game"), places("Good luck"), places("folded"));
    assert!(before.len() == 1 && luck.len() == 1 && before[0] + 1 < luck[0] && luck < fold, "{log:#?}");
    assert_eq!(site.open(&ada).await.whole_log().await, log);
}

#[tokio::test]
async fn a_drop_beyond_the_corner_is_one_step_and_moves_no_other_pile() {
    let (_world, site, ada, _) = dealt(World::new()).await;
    let mut page = site.open(&ada).await;
    page.done(page.dropping(0)).await;
    let (placed, lines) = (page.scene["piles"].clone(), page.whole_log().await.len());
    let mut far = page.dropping(0);
    far["gesture"]["move"]["to"]["felt"] = json!({ "x": -250, "y": -40 });
    page.done(far).await;
    let now = page.scene["piles"].as_array().unwrap().clone();
    assert!(
        placed
            .as_array()
            .unwrap()
            .iter()
            .all(|old| now.iter().any(|it| it["id"] == old["id"] && it["at"] == old["at"]))
    );
    assert_eq!(page.whole_log().await.len(), lines + 1);
    ada.say("/undo").await;
    assert_eq!(ada.hand().await.cards(), ["Pack 03"]);
}
