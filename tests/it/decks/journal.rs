//! `/history` and `/note`.

use crate::support::{Reply, World};

#[tokio::test]
async fn history_says_who_did_what_and_pages_back_to_the_start() {
    let world = World::new().ordered_deck("Village", 20).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/history").await.shows("Nothing has happened");
    ada.draw_many("Village", 18).await;
    bo.say("/shuffle Village").await;
    bo.say("/undo").await;
    let latest = ada
        .say("/history")
        .await
        .shows("**ada** drew **Village 18**")
        .shows("~~**bo** shuffled")
        .hides("Village 01");
    let earlier = ada.press(&latest, "Earlier").await.shows("Village 01");
    ada.pick(&earlier, "Read an entry", &["Village 01"]).await.shows("Text of Village 01.");
}

#[tokio::test]
async fn the_journal_keeps_cards_their_text_and_notes_with_the_draw_they_are_about() {
    let world = World::new().ordered_deck("Village", 5).start().await;
    let ada = world.player("ada");
    let first = ada.say("/draw Village note:At the time").await.shows("At the time");
    ada.draw("Village").await;
    ada.submit(&ada.press(&first, "Note").await, &["Much later\n<b>and so on</b>"]).await.shows("Much later");
    ada.say("/note On its own").await;
    ada.draw("Village").await;
    ada.say("/undo").await;

    let journal = ada.journal().await;
    let parts = [
        "# Journal",
        "\n## ",
        "> Text of Village 01.",
        "At the time",
        "Much later",
        r"\<b>",
        "Village 02",
        "On its own",
    ];
    let places = parts.map(|part| journal.find(part).unwrap_or_else(|| panic!("no {part:?} in\n{journal}")));
    assert!(places.is_sorted(), "{journal}");
    assert!(!journal.contains("Village 03"), "{journal}");
}

#[tokio::test]
async fn history_and_the_journal_show_a_private_card_only_to_whoever_saw_it() {
    let world = World::new().ordered_deck("Village", 5).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/draw Village to:hand").await;
    assert!(ada.say("/history").await.shows("Village 01").is_private());
    assert!(ada.journal().await.contains("Text of Village 01."));
    bo.say("/history").await.shows("**ada** drew 1 card");
    bo.journal().await;
    assert!(!bo.received().contains("Village 01"));
}

#[tokio::test]
async fn the_longest_note_can_be_read_whole_and_an_export_that_is_too_large_says_why() {
    let world = World::new().start().await;
    let ada = world.player("ada");
    ada.slash("note", &[("text", &format!("{}Finis", "*".repeat(1995)))]).await.shows("Finis");
    ada.pick(&ada.say("/history").await, "Read an entry", &["Note"]).await.shows("Finis");
    ada.without_attach_files().say("/history export:True").await.shows("too large");
}

#[tokio::test]
async fn one_huge_draw_is_exported_in_parts_that_lose_and_repeat_nothing() {
    let world = World::new().start().await;
    let ada = world.player("ada").manager();
    let deck = format!("Name,Text,Copies\nLong,Opening {},500\n", "word ".repeat(2900));
    ada.upload("/library upload", "Big.csv", deck).await.shows("Saved");
    ada.say("/note Before it").await;
    ada.say("/draw Big count:all note:With it").await;

    let text = |reply: &Reply| String::from_utf8(reply.files()[0].bytes.to_vec()).unwrap();
    let later = ada.say("/history export:True").await;
    let earlier = ada.press(&later, "Export the earlier part").await;
    assert!(earlier.buttons().is_empty());
    let parts = [text(&earlier), text(&later)];
    assert!(parts.iter().all(|part| part.len() < 7 << 20));
    let counts = |words| parts.each_ref().map(|part| part.matches(words).count());
    assert_eq!(counts("Opening").iter().sum::<usize>(), 500);
    assert_eq!([counts("Before it"), counts("With it")], [[1, 0], [0, 1]]);
}
