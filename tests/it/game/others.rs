//! Hearts, Last Card and Hold'em, each played to its end by buttons across a restart.

use super::*;

/// Plays until there is a result, and returns it with the number of taps. `turn` makes a player's move from their
/// hand, if they have one, and says how many taps that took.
async fn play_out(
    world: &World,
    players: &[Player],
    turn: impl AsyncFn(&Player, &Reply) -> usize,
) -> (Reply, usize) {
    let mut hands = Vec::new();
    for player in players {
        hands.push(hand(player).await);
    }
    let (mut taps, mut has_restarted) = (0, false);
    for _ in 0..1000 {
        let before = taps;
        for (player, hand) in players.iter().zip(&hands) {
            let hand = refresh(player, hand).await;
            if hand.has("The game is over") {
                assert!(has_restarted);
                return (board(player, "wins").await, taps);
            }
            if taps > 2 && !std::mem::replace(&mut has_restarted, true) {
                world.restart().await;
            }
            taps += turn(player, &hand).await;
        }
        if taps == before {
            // A computer is thinking.
            skip(world, 2);
        }
    }
    panic!("the game did not end");
}

async fn tap(player: &Player, hand: &Reply, label: &str) -> Reply {
    player.press(hand, label).await.private().hides("⚠️")
}

#[tokio::test]
async fn two_friends_and_two_computers_play_hearts_with_one_tap_a_card() {
    let world = seeded(World::new()).start().await;
    let both = players(&world, ["ada", "bo"]);
    let lobby = lobby(&both, "/game start game:Hearts").await.shows("Players (2 of 4)");
    let lobby = both[0].pick(&lobby, "Length", &["Length: one hand"]).await;
    let passing = both[0].press(&lobby, "Start").await.shows("Passing left");
    assert!(both.iter().all(|player| passing.has(&player.mention())));

    let (result, taps) = play_out(&world, &both, async |player, hand| {
        if hand.has("Pass three cards to") {
            let cards = hand.options("Select cards");
            let picked = player.pick(hand, "Select cards", &[&cards[0], &cards[1], &cards[2]]).await;
            tap(player, &picked, "Pass 3 cards").await;
            return 2;
        }
        let Some(card) = hand.buttons().into_iter().find(|label| label.ends_with(['♣', '♦', '♥', '♠']))
        else {
            return 0;
        };
        tap(player, hand, &card).await.shows(&card);
        1
    })
    .await;
    // This deal ends in a tie, and the second is settled two tricks early.
    assert_eq!(taps, 2 * (2 + 13) + 2 * (2 + 11));
    result.shows("took the trick");
    both[0].say("/game stats").await.shows("Hearts").shows(" of 1").hides("Kittens");
    both[0].say("/game stats game:Kittens").await.shows("No game has been finished");
    both[1].press(&result, "Rematch").await.shows("Players (4 of 4)").shows("Length: one hand");
}

#[tokio::test]
async fn a_computer_moves_by_itself_and_keeps_a_leavers_seat() {
    let world = seeded(World::new()).start().await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let lobby = lobby(&[ada.clone(), bo.clone()], "/game start Hearts").await;
    ada.press(&lobby, "Start").await;
    bo.press(&bo.say("/game leave").await.refuses("You can return"), "Yes, leave").await;
    let cards = hand(&ada).await;
    skip(&world, 90);
    let cards = cards.until("You passed").await;
    if has_button(&cards, "2♣") {
        tap(&ada, &cards, "2♣").await;
    }
    skip(&world, 2);
    board(&ada, "played 2♣").await.shows("seat free");
    let kept = bo.say("/hand").await.shows("Your seat is free");
    tap(&bo, &kept, "Take my seat back").await.hides("Your seat is free");
}

#[tokio::test]
async fn two_friends_play_last_card_by_house_rules() {
    let world = seeded(World::new()).start().await;
    let both = players(&world, ["ada", "bo"]);
    let mut lobby = lobby(&both, "/game start game:Last Card").await;
    for rule in ["Stack draws", "Call last card"] {
        lobby = both[1].press(&lobby, rule).await.shows(&format!("{rule}: on"));
    }
    both[0].press(&lobby, "Start").await.shows("must match");

    let (result, _) = play_out(&world, &both, async |player, hand| {
        let buttons = hand.buttons();
        let wanted = ["Last card!", "Red", "Yellow", "Green", "Blue", "Wild", "Draw"];
        let Some(label) = wanted.iter().find_map(|start| buttons.iter().find(|it| it.starts_with(start)))
        else {
            return 0;
        };
        let answer = tap(player, hand, label).await;
        if label.starts_with("Wild") {
            tap(player, &answer, "● Blue").await.shows("and chose ● Blue");
        }
        1
    })
    .await;
    result.shows("0 cards");
    assert!(both.iter().any(|player| player.received().contains("called last card!")));
    both[0].say("/game rules").await.shows("How to play Last Card");
    both[0].say("/draw Last Card").await.shows("107 left");
}

#[tokio::test]
async fn three_friends_play_holdem_and_nobody_sees_a_folded_hand() {
    let world = seeded(World::new()).start().await;
    let three = players(&world, ["ada", "bo", "cy"]);
    let lobby = lobby(&three, "/game start game:Hold'em").await;
    let lobby = three[0].pick(&lobby, "Chips", &["Chips: 200 each"]).await;
    let three = start(three, &lobby).await;

    let cards = hand(&three[0]).await.shows("20 to call");
    let amounts = tap(&three[0], &cards, "Raise").await.shows("To 70 (pot)");
    let form = three[0].press(&amounts, "Type an amount").await;
    three[0].submit(&form, &["lots"]).await.refuses("from 40 to 200");
    three[0].submit(&form, &["55"]).await.shows("raised to 55");
    let mut folded = Vec::new();
    for _ in 0..2 {
        for player in &three[1..] {
            let cards = hand(player).await;
            if has_button(&cards, "Fold") {
                let text = tap(player, &cards, "Fold").await.text();
                folded.extend(
                    text.split("**").filter(|part| part.ends_with(['♣', '♦', '♥', '♠'])).map(str::to_owned),
                );
            }
        }
    }
    board(&three[0], "took the pot (50)").await;
    let seen = world.player("watcher").received();
    assert!(folded.len() == 4 && folded.iter().all(|card| !seen.contains(card)), "{folded:?}");

    let (result, _) = play_out(&world, &three, async |player, hand| {
        let buttons = hand.buttons();
        let wanted = ["Next hand", "All in", "Call", "Check"];
        let Some(label) = wanted.iter().find(|start| buttons.iter().any(|it| it.starts_with(*start))) else {
            return 0;
        };
        tap(player, hand, label).await;
        1
    })
    .await;
    result.shows("600 chips").shows(" showed ");
}

#[tokio::test]
async fn where_the_bot_cannot_post_computers_do_not_wait() {
    let world = seeded(World::new()).start().await;
    let ada = world.player("ada").user_installed();
    let lobby = ada.say("/game start game:Last Card").await;
    ada.press(&ada.press(&lobby, "Add computer").await, "Start").await;
    let cards = hand(&ada).await.shows("Your turn");
    tap(&ada, &cards, "Draw").await.shows("8 cards");
}

#[tokio::test]
async fn only_the_kitten_game_takes_a_deck() {
    let world = World::new().start().await;
    world.player("ada").say("/game start deck:Kittens game:Hearts").await.refuses("Leave deck out");
}

#[test]
fn simulated_hands_are_lines_of_json_that_the_seed_decides() {
    let world = World::new();
    for (game, key) in [("hearts", "points"), ("holdem", "final")] {
        let run = |seed| {
            String::from_utf8(world.run(&["simulate", game, "--hands", "3", "--seed", seed], "").stdout)
        };
        let hands = run("1").unwrap();
        let is_whole = |line: &&str| serde_json::from_str::<serde_json::Value>(line).unwrap()[key].is_array();
        assert_eq!(hands.lines().filter(is_whole).count(), 3);
        assert!(run("1").unwrap() == hands && run("2").unwrap() != hands);
    }
}
