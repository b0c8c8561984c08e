//! Whole games, with typing only to set up and to score.

use super::never_saw;
use crate::support::{Player, Reply, World};

const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/// The rank and suit of a label such as "10♥ · Ten of Hearts".
fn face(label: &str) -> (usize, char) {
    let mut corner = label.split(' ').next().unwrap().to_owned();
    let suit = corner.pop().unwrap();
    (RANKS.iter().position(|rank| *rank == corner).unwrap(), suit)
}

async fn hands(players: &[Player], board: &Reply) -> Vec<Reply> {
    let mut hands = Vec::new();
    for player in players {
        hands.push(player.press(board, "Hand").await);
    }
    hands
}

#[tokio::test]
async fn a_hand_of_hearts_for_four() {
    let world = World::new().start().await;
    let names = ["ada", "bo", "cy", "di"];
    let players = names.map(|name| world.player(name).without_attach_files().join_voice());
    let board = players[0].say("/deal Standard 13 players:@ada @bo @cy @di").await.shows("13 cards each");
    let mut hands = hands(&players, &board).await;

    let mut passed = Vec::new();
    for (seat, player) in players.iter().enumerate() {
        let three = hands[seat].cards()[..3].to_vec();
        let labels: Vec<_> = three.iter().map(String::as_str).collect();
        hands[seat] = match seat {
            0 => player.with_more(&hands[seat], &labels, "Pass left").await,
            _ => player.with_cards(&hands[seat], &labels, "Pass 3 left").await,
        };
        passed.push(three);
    }
    for (seat, player) in players.iter().enumerate() {
        hands[seat] = player.press(&hands[seat], "Refresh").await.shows("13 cards");
        assert!(passed[(seat + 3) % 4].iter().all(|card| hands[seat].cards().contains(card)));
    }

    let mut leader = hands.iter().position(|hand| hand.has("**2♣**")).unwrap();
    let mut points = [0; 4];
    for _ in 0..13 {
        let mut trick: Vec<(usize, (usize, char))> = Vec::new();
        for seat in (leader..leader + 4).map(|seat| seat % 4) {
            let cards = hands[seat].cards();
            let follows = |card: &&String| trick.first().is_some_and(|(_, led)| led.1 == face(card).1);
            let card = cards.iter().find(follows).unwrap_or(&cards[0]);
            hands[seat] = players[seat]
                .with_cards(&hands[seat], &[card], "Play")
                .await
                .shows(&format!("({})", names[seat]));
            trick.push((seat, face(card)));
        }
        let led = trick[0].1.1;
        leader = trick.iter().filter(|(_, card)| card.1 == led).max_by_key(|(_, card)| card.0).unwrap().0;
        points[leader] += trick
            .iter()
            .map(|(_, card)| if *card == (10, '♠') { 13 } else { i32::from(card.1 == '♥') })
            .sum::<i32>();
        // Hands offer it once somebody has taken one from the board.
        if hands[leader].buttons().contains(&"Take trick".to_owned()) {
            hands[leader] = players[leader].press(&hands[leader], "Take trick").await.shows("took the trick");
        } else {
            players[leader].press(&players[leader].latest("Take trick").await, "Take trick").await;
        }
    }
    assert_eq!(points.iter().sum::<i32>(), 26);
    assert_eq!(
        world.player("onlooker").screen().len(),
        1,
        "52 plays and 13 tricks should all be on the board"
    );

    for (player, points) in players.iter().zip(points) {
        player.say(&format!("/score add {points}")).await;
    }
    let board =
        board.until(&format!("**di** · 0 cards · {} point", points[3])).await.shows("**Table** · empty");
    players[1].press(&board, "Deal again").await.shows("Your hand · 13 cards");
    board.until("**bo** · 13 cards").await.hides("tricks** ·");
}

#[tokio::test]
async fn a_hand_of_texas_hold_em_with_betting() {
    let world = World::new().start().await;
    let players = ["ada", "bo", "cy"].map(|name| world.player(name));
    let [ada, bo, cy] = &players;
    for player in &players {
        player.say("/score set 100").await;
    }
    let board = ada.say("/deal Standard 2 players:@ada @bo @cy").await;
    let hands = hands(&players, &board).await;
    let (mut hers, mut his) = (ada.press(&board, "Bet").await, bo.press(&board, "Bet").await);

    cy.press(&cy.press(&board, "Bet").await, "Bet 5").await.shows("You have 95");
    cy.press(&cy.press(&hands[2], "Refresh").await, "Fold").await;
    for street in [3, 1, 1] {
        hers = ada.press(&hers, "Bet 10").await;
        his = bo.press(&his, "Bet 10").await;
        for _ in 0..street {
            ada.press(&board, "Turn up").await;
        }
    }
    bo.submit(&bo.press(&his, "Other amount").await, &["7"]).await.shows("The pot holds 72");
    board.until("**Pot** 72").await.shows("**Table** · 5 cards: ");

    let hole = hands[0].cards();
    ada.with_more(&hands[0], &[&hole[0], &hole[1]], "Show").await;
    cy.latest("showed").await.shows(hole[0].split(' ').next().unwrap());
    ada.press(&hers, "Take the pot").await.shows("You have 142");
    bo.press(&his, "Take the pot").await.refuses("no points in Pot");
    never_saw(
        ada,
        &[hands[1].cards(), hands[2].cards()].concat().iter().map(String::as_str).collect::<Vec<_>>(),
    );
}

#[tokio::test]
async fn a_hand_of_gin_rummy() {
    // Dealt in turn: ada holds three melds and a king. Then come the upcard and the stock.
    let order = "2H 2C 3H 5C 4H 8C 7S JC 7D 2D 7C 5D 9S 8D 10S JD JS 3S KD 5H QS 6C";
    let cards: Vec<_> = order.split(' ').map(|card| format!("'{card}'")).collect();
    let deck = format!(
        "include = [{{ deck = 'Standard' }}]\nsections = [{{ in_order = true, cards = [{}] }}, {{}}]",
        cards.join(", ")
    );
    let world = World::new().file("Stacked.toml", deck).start().await;
    let players = ["ada", "bo"].map(|name| world.player(name));
    let [ada, bo] = &players;
    let board = ada.say("/deal Stacked 10 players:@ada @bo").await;
    let [mut hers, mut his] = hands(&players, &board).await.try_into().unwrap();

    his = bo.press(&his, "Draw").await.shows("drew **Queen of Spades");
    his = bo.with_cards(&his, &["Q♠"], "Discard").await;
    hers = ada.press(&hers.until("Q♠ on top").await, "Take discard").await.shows("took **Queen of Spades");
    hers = ada.with_cards(&hers, &["K♦"], "Discard").await;
    for meld in [&["2♥", "3♥", "4♥"][..], &["7♠", "7♦", "7♣"], &["9♠", "10♠", "J♠", "Q♠"]]
    {
        hers = ada.press(&ada.with_cards(&hers, meld, "Play elsewhere").await, "New stack").await;
    }
    hers.shows("Your hand is empty");
    his = bo.with_cards(&his, &["5♥"], "Play elsewhere").await;
    bo.pick(&his, "Play face up to", &["ada's stack"]).await;

    ada.say("/score add 78").await;
    let board = board.until("78 points").await.shows("**ada's stack** · 4 cards: 2♥, 3♥, 4♥ (ada), 5♥ (bo)");
    board.shows("9♠, 10♠, J♠, Q♠ (ada)").shows("**bo** · 9 cards").shows("K♦ on top");
}

#[tokio::test]
async fn a_round_of_a_party_game_with_a_judge() {
    let world = World::new().ordered_deck("Answer", 30).ordered_deck("Prompt", 5).start().await;
    let players = ["ada", "bo", "cy"].map(|name| world.player(name));
    let [judge, bo, cy] = &players;
    let prompts = judge.say("/deck Prompt").await;
    let board = judge.say("/deal Answer 3 players:@ada @bo @cy up_to:True").await;
    let hands = hands(&players, &board).await;

    judge.press(&prompts, "Draw").await.shows("Text of Prompt 01.");
    let first = bo.with_cards(&hands[1], &["Answer 08"], "Play face down").await;
    cy.with_cards(&hands[2], &["Answer 03", "Answer 06"], "Play face down").await;
    bo.with_cards(&first, &["Answer 02"], "Play face down").await;
    let board = board.until("**bo** · 1 card · has played").await.shows("**cy** · 1 card · has played");
    never_saw(judge, &["Answer 02", "Answer 03", "Answer 06", "Answer 08"]);

    judge.press(&board, "Turn over anonymously").await;
    let board = board.until("The plays").await.shows("Text of Answer 08.").hides("(bo)").hides("(cy)");
    judge.say("/play Answer 01").await.refuses("being judged");
    let plays = board.options("Pick the winner");
    assert!(plays.iter().any(|play| play.ends_with("Answer 03 + Answer 06")));
    let best = plays.iter().find(|play| play.ends_with("Answer 08 + Answer 02")).unwrap();
    judge.pick(&board, "Pick the winner", &[best]).await.shows("played by **bo**").shows("+1 for **bo**");
    cy.pick(&board, "Pick the winner", &[best]).await.refuses("out of date");

    judge.press(&board, "Refill hands").await;
    board.until("**bo** · 3 cards · 1 point").await.shows("**Answer discards** · 4 cards");
}
