//! What is remembered of matches, and of players' choices.

use super::*;

/// Ends a match at the free table that the first player has won.
async fn win(players: &[&Player; 2]) -> Reply {
    let [winner, loser] = players;
    winner.say(&format!("/deal Pack 1 players:{} {}", winner.mention(), loser.mention())).await;
    winner.say("/score add 5").await;
    let more = winner.press(&winner.say("/table show").await, "More").await;
    let ways = winner.press(&more, "End the match").await;
    winner.press(&ways, "The highest score is best").await
}

#[tokio::test]
async fn matches_at_the_free_table_make_streaks_and_head_to_head_and_can_be_undone() {
    let world = World::new().deck("Pack", 30).start().await;
    let [ada, bo] = &players(&world, ["ada", "bo"]);
    for pair in [[bo, ada], [ada, bo], [ada, bo]] {
        win(&pair).await;
    }
    world.restart().await;
    let stats = ada.say("/game stats").await.shows("**ada** won 2 of 3").shows("Streak: 2 now, 2 at best");
    stats.shows("Against **bo**: 2–1");
    ada.say("/game stats player:@bo").await.shows("Streak: 0 now, 1 at best");
    ada.say("/history").await.shows("**ada** 🏆 · 5");

    ada.say("/undo").await;
    ada.say("/game stats").await.shows("**ada** won 1 of 2");

    bo.press(&bo.say("/privacy erase").await, "Erase").await;
    ada.say("/game stats").await.shows("**ada** won 1 of 2").hides("**bo**");
    ada.say("/history").await.hides("**bo**");
}

#[tokio::test]
async fn games_begins_with_those_that_wait_for_the_asker() {
    let world = world_of("skip", 30, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    first.in_channel("elsewhere").say("/games").await.shows("is waiting for you");
    second.in_channel("elsewhere").say("/games").await.hides("is waiting for you");
    first.in_server("another").say("/games").await.hides("is waiting for you");
}

#[tokio::test]
async fn auto_pass_is_offered_after_a_few_passes_and_holds_for_the_next_match() {
    let world = world_of("shuffle", 30, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let (mine, theirs) = (hand(&first).await, hand(&second).await);
    for passes in 0..4 {
        let cards = refresh(&first, &mine).await;
        first.press(&cards, &cards.buttons().into_iter().find(|it| it.contains("Card")).unwrap()).await;
        let asked = refresh(&second, &theirs).await;
        assert_eq!(has_button(&asked, "Pass from now on"), passes == 3);
        second.press(&asked, if passes == 3 { "Pass from now on" } else { "Pass" }).await;
    }

    let elsewhere = game([first.in_channel("den"), second.in_channel("den")]).await;
    for player in elsewhere {
        let setting = if player.id() == second.id() { "Auto-pass: on" } else { "Auto-pass: off" };
        hand(&player).await.shows(setting);
    }
}
