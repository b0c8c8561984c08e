//! Points and counters.

use crate::support::World;

#[tokio::test]
async fn a_score_lists_the_changes_that_made_it() {
    let world = World::new().deck("Pack", 3).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/score set 50").await;
    ada.say("/score add -3 player:@bo").await.shows("-3 for **bo**");
    ada.draw("Pack").await;
    ada.say("/score move 20").await.shows("paid 20 to **Pot**");
    ada.say("/score add 99").await.shows("99 ").shows("(now 129)");
    ada.say("/undo").await;
    bo.say("/score move 5 from:pot").await.shows("from **Pot** to **bo** (now 2)");
    let scores = bo.say("/score show").await.shows("**ada** · 30\n**Pot** · 15\n**bo** · 2");
    // With its space, 99 cannot be part of a timestamp.
    scores.shows("set their score to 50").shows("paid 20").hides("99 ").hides("(now 129)").hides("drew");
}

#[tokio::test]
async fn counters_have_names_and_limits() {
    let world = World::new().start().await;
    let ada = world.player("ada");
    ada.say("/score add 10 counter:Hull Tokens").await;
    ada.say("/score add -1 counter:hull tokens").await.shows("(now 9)");
    ada.say("/score add 1000000000 counter:Hull Tokens").await.refuses("stays within");
    ada.say("/score move 0").await.refuses("at least 1");
    ada.say("/score move 2 from:Hull Tokns").await.refuses("no counter called");
    for n in 1..50 {
        ada.say(&format!("/score add 1 counter:C{n}")).await;
    }
    ada.say("/score add 1").await.refuses("up to 50 scores");
    ada.say("/score set 0 counter:C1").await;
    ada.say("/score add 1").await;
    let scores = ada.say("/score show").await.hides("**C1** · ");
    ada.press(&scores, "Earlier changes").await.shows("added 1 to **C30**");
}

#[tokio::test]
async fn the_score_form_of_a_large_table_goes_by_name() {
    let world = World::new().deck("Pack", 30).start().await;
    let ada = world.player("ada");
    let board = ada.say("/deal Pack 1 players:@ada @bo @cy @dee @eve @fay").await;
    let form = ada.press(&board, "Score round 1").await;
    ada.submit(&form, &["Adda: 7"]).await.refuses("Adda");
    ada.submit(&form, &["fay: 9\n\nBo: -2"]).await;
    ada.say("/score show").await.shows("**fay** · 9").shows("**bo** · -2").hides("**ada** · 9").hides("Adda");
}
