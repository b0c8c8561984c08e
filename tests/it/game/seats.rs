//! Arriving late, being away, and leaving.

use super::*;

/// Presses the first of these buttons that a player's hand has, and says which it was.
async fn press_any(player: &Player, wanted: &[&'static str]) -> Option<&'static str> {
    let cards = player.say("/hand").await.private();
    let label = wanted.iter().find(|start| cards.buttons().iter().any(|it| it.starts_with(**start)))?;
    player.press(&cards, label).await.hides("⚠️");
    Some(label)
}

#[tokio::test]
async fn a_poker_night_has_a_latecomer_and_a_rebuy_across_a_restart() {
    let world = seeded(World::new()).start().await;
    let all @ [ada, bo, cy] = &players(&world, ["ada", "bo", "cy"]);
    let lobby = lobby(&all[..2], "/game start game:Hold'em").await;
    let lobby = ada.press(&lobby, "Table: knock-out").await.shows("Table: open, with rebuys");
    let running = ada.press(&lobby, "Start").await;
    cy.press(&running, "Join").await.private().shows("You are dealt in next hand");

    let mut rebuyer = None;
    for _ in 0..40 {
        for player in all {
            let cards = player.say("/hand").await.private();
            if has_button(&cards, "Raise") {
                player.press(&player.press(&cards, "Raise").await, "All in").await;
            } else if has_button(&cards, "Rebuy for 1000") {
                world.restart().await;
                player.press(&cards, "Rebuy").await.shows("bought in again");
                rebuyer = Some(player);
                break;
            } else {
                press_any(player, &["Call", "All in"]).await;
            }
        }
        if rebuyer.is_some() {
            break;
        }
        skip(&world, 2);
    }
    let rebuyer = &rebuyer.unwrap().actor().user.name;
    board(ada, &format!("**{rebuyer}** -1000")).await.shows("**cy** +0");

    skip(&world, 15);
    cy.say("/hand").await.until("You have").await;
    bo.say("/game end").await.refuses("opened");
    ada.press(&ada.say("/game end").await, "Yes, close the table").await.shows("closes after this hand");
    for _ in 0..3 {
        for player in all {
            press_any(player, &["Fold", "Check"]).await;
        }
    }
    board(ada, "The table has closed").await;
    let kept = ada.say("/history").await.shows("Hold'em").text();
    let profits = kept.lines().filter_map(|line| line.rsplit_once(" · ")?.1.parse::<i64>().ok());
    assert_eq!(profits.fold((0, 0), |(count, sum), it| (count + 1, sum + it)), (3, 0), "{kept}");
}

#[tokio::test]
async fn a_lone_player_who_is_away_finds_the_game_waiting_and_is_back_with_one_tap() {
    let world = seeded(World::new()).start().await;
    let [ada] = players(&world, ["ada"]);
    ada.press(&ada.say("/game start game:Hearts").await, "Start").await;
    let mut cards = hand(&ada).await;
    for _ in 0..40 {
        skip(&world, 100);
        cards = refresh(&ada, &cards).await;
        if has_button(&cards, "Take my seat back") {
            break;
        }
    }
    board(&ada, "Nobody is at the table").await;
    skip(&world, 3600);
    let back = ada.press(&cards, "Take my seat back").await.private().shows("Your turn");
    assert!(back.has("12 cards"), "{back}");
    ada.say("/game stats").await.shows("No game has been finished");
}

#[tokio::test]
async fn most_of_the_players_free_a_seat_and_table_join_leads_to_it() {
    let world = seeded(World::new()).start().await;
    let all @ [ada, bo, cy, dee, eve] = &players(&world, ["ada", "bo", "cy", "dee", "eve"]);
    let lobby = lobby(&all[..3], "/game start game:Hearts").await;
    dee.say("/table join").await.shows("You have joined **Hearts**");
    ada.press(&lobby, "Start").await;
    eve.say("/table join").await.refuses("seat");
    eve.say("/game remove player:@dee").await.refuses("not");

    bo.say("/game remove player:@dee").await.shows("1 more");
    cy.say("/game remove player:@dee").await.shows("free");
    eve.say("/table join").await.private().shows("13 cards");
    dee.say("/hand").await.hides("13 cards");
}

#[tokio::test]
async fn whoever_follows_in_their_hand_is_pinged_only_after_a_while_and_the_board_stays() {
    let world = world_of("skip", 30, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let (mine, _theirs) = (hand(&first).await, hand(&second).await);
    let before = board(&first, "your move").await;
    let pings = second.pings().len();

    first.press(&mine, "Draw").await;
    before.until(&second.mention()).await;
    assert_eq!(second.pings().len(), pings);
    let is_reminded = |state: &cutdeck::sandbox::State| {
        let mut visible = state.records.visible_to(second.actor());
        visible.any(|it| it.embeds.is_empty() && it.content.contains(&second.mention())).then_some(())
    };
    world.sandbox().within(crate::support::PATIENCE, is_reminded).await.unwrap();
    assert_eq!((second.pings().len(), before.now().messages().len()), (pings + 1, 1));
}
