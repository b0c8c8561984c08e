//! Playing by buttons.

use super::*;

/// Makes whatever move the hand asks for, and plays a card before most draws.
async fn make_a_move(player: &Player, hand: &Reply, moves: usize) -> bool {
    let card = hand.buttons().into_iter().find(|label| !label.starts_with(|c: char| c.is_ascii()));
    let menu = hand.menus().into_iter().next();
    let button =
        ["Nope", "Nope the nope", "Pass", "Random", "Draw"].into_iter().find(|it| has_button(hand, it));
    let mut page = match (button.filter(|it| *it != "Draw" || moves.is_multiple_of(3)), card, menu) {
        (Some(button), ..) => player.press(hand, button).await,
        (_, Some(card), _) => player.press(hand, &card).await,
        (_, _, Some(menu)) => player.pick(hand, &menu, &[&hand.options(&menu)[0]]).await,
        _ if button.is_some() => player.press(hand, "Draw").await,
        _ => return false,
    };
    while has_button(&page.private(), "Back") {
        page = match page.menus().first() {
            Some(menu) => player.pick(&page, menu, &[&page.options(menu)[0]]).await,
            None => player.press(&page, &page.buttons()[0]).await,
        };
    }
    page.hides("⚠️");
    true
}

async fn play_to_the_end(world: &World, players: &[Player]) -> Reply {
    let mut hands = Vec::new();
    for player in players {
        hands.push(hand(player).await);
    }
    let mut moves = 0;
    for _ in 0..2000 {
        for (player, hand) in players.iter().zip(&hands) {
            // Time for a computer to move, and for a nope to be answered.
            skip(world, 2);
            let was_announced = public_messages(player).iter().any(|message| message.has("wins"));
            let hand = refresh(player, hand).await;
            if hand.has("The game is over") {
                return board(player, "wins").await;
            }
            assert!(!was_announced);
            moves += usize::from(make_a_move(player, &hand, moves).await);
        }
    }
    panic!("the game did not end");
}

#[tokio::test]
async fn three_friends_play_a_whole_game_by_buttons_and_have_a_rematch() {
    let world = seeded(World::new()).starter_decks().start().await;
    let friends = players(&world, ["ada", "bo", "cy"]);
    let lobby = lobby(&friends, "/game start").await.shows("Players (3 of 10)").shows("56 cards");
    let lobby = friends[0].pick(&lobby, "Nope window", &["Nope window: 60 seconds"]).await;
    let friends = start(friends, &lobby).await;
    board(&friends[0], "29 cards, 2 kittens among them. Kitten chance: **7%**").await.shows("8 cards");

    let result = play_to_the_end(&world, &friends).await.shows("exploded").shows(" held ");
    let winner =
        friends.iter().find(|friend| result.has(&format!("{} wins", friend.actor().user.name))).unwrap();
    for earlier in public_messages(winner).iter().filter(|message| !message.has("wins")) {
        earlier.when(|board| board.messages().is_empty()).await;
    }

    let stats = winner.in_channel("elsewhere").say("/game stats").await.shows("won 0 of 1");
    stats.shows(&format!("**{}** won 1 of 1", winner.actor().user.name));
    winner.in_server("another").say("/game stats").await.shows("No game has been finished");

    winner.press(&result, "Rematch").await.shows("Players (3 of 10)").shows("Nope window: 60 seconds");
    friends[1].press(&result, "Rematch").await.refuses("You are in already");
    result.now().shows("wins");
}

#[tokio::test]
async fn one_person_plays_the_party_deck_against_computers() {
    let world = seeded(World::new()).starter_decks().start().await;
    let [ada] = players(&world, ["ada"]).map(|ada| ada.in_dm());
    let lobby = ada.say("/game start party").await;
    ada.press(&lobby, "Start").await.refuses("Add computer");
    let lobby = ada.press(&lobby, "Add computer").await;
    let lobby = ada.press(&lobby, "Add computer").await.shows("Players (3 of 10)");
    ada.press(&lobby, "Start").await.shows("Draw pile");
    play_to_the_end(&world, &[ada]).await.shows("🤖");
}

#[tokio::test]
async fn the_board_and_the_hand_have_pictures_and_only_the_mover_is_pinged() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game(["ada", "bo"].map(|name| world.player(name))).await;
    assert_eq!((first.pings().len(), second.pings().len()), (1, 0));
    let cards = hand(&first).await.shows("Your turn");
    for picture in [&board(&first, "your move").await, &cards].map(|reply| reply.files().remove(0)) {
        assert!(picture.bytes.starts_with(b"\x89PNG") && picture.alt_text.is_some());
    }

    first.press(&cards, "💤 Skip").await;
    second.press(&board(&second, "Nope or pass?").await, "Pass").await;
    board(&second, &second.mention()).await.shows("My hand");
    assert_eq!((first.pings().len(), second.pings().len()), (1, 1));
    hand(&first).await.hides("Your turn").shows("Auto-pass: off");
}

#[tokio::test]
async fn a_nope_is_one_tap_on_a_board_that_stays_put() {
    let world = world_of("nope", 40, 3).await;
    let [first, second, third] = game(players(&world, ["ada", "bo", "cy"])).await;
    let before = board(&first, "your move").await;
    let targets = first.pick(&hand(&first).await, "Play a combo", &["Pair of"]).await;
    first.press(&targets, &second.actor().user.name).await;

    let window = before.until("Nope or pass?").await.shows("<t:");
    world.player("watcher").press(&window, "Nope").await.refuses("not in this game");
    world.player("watcher").press(&window, "My hand").await.refuses("not in this game");
    assert!(third.say("/game status").await.shows("Nope or pass?").is_private());
    second.press(&window, "Nope").await;
    third.press(&window, "Nope").await.refuses("noped or settled already");

    let window = before.until("1 nope so far: it will be cancelled").await;
    first.press(&window, "Pass").await;
    third.press(&window, "Pass").await;
    before.until("was cancelled").await.shows(&format!("**{}** · 8 cards", third.actor().user.name));
}

#[tokio::test]
async fn a_nope_without_the_card_and_a_double_click_are_refused_privately() {
    let world = world_of("future", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let cards = hand(&first).await;
    first.press(&cards, "🔮").await;
    first.press(&cards, "🔮").await.refuses("out of date");
    let window = board(&second, "Nope or pass?").await.shows("7 cards");
    second.press(&window, "Nope").await.refuses("You have no nope");

    // The open hand follows the game without another press.
    second.press(&window, "Pass").await;
    assert!(has_button(&cards.until("You saw, from the top").await, "Draw"));
    assert!(!second.received().contains("You saw"));
}

#[tokio::test]
async fn both_sides_see_a_given_card_and_nobody_else_does() {
    let world = world_of("favor", 40, 3).await;
    let [first, giver, third] = game(players(&world, ["ada", "bo", "cy"])).await;
    let targets = first.press(&hand(&first).await, "🎁 Favor").await;
    first.press(&targets, &giver.actor().user.name).await;
    for player in [&giver, &third] {
        player.press(&hand(player).await, "Pass").await;
    }
    let cards = hand(&giver).await;
    let gift = cards.buttons().into_iter().rfind(|label| label.starts_with('🎁')).unwrap();
    giver.press(&cards, &gift).await.shows("got your");

    let title = gift.split(": ").nth(1).unwrap();
    hand(&first).await.shows(title).shows("You got");
    board(&third, "gave").await;
    hand(&third).await;
    assert!(!third.received().contains(title));
}

#[tokio::test]
async fn a_paused_game_waits_and_a_leaver_hands_over_the_victory() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let cards = hand(&first).await;
    assert!(second.say("/game pause").await.shows("paused the game").is_public());
    first.press(&cards, "Draw").await.refuses("paused");
    let paused = board(&first, "Paused").await.hides("Time is up");
    first.press(&paused, "Resume").await;

    board(&first, "your move").await.shows("Time is up");
    first.press(&cards, "💤").await;
    second.say("/game pause").await;
    first.press(&paused, "Resume").await.refuses("out of date");

    let question = first.say("/game leave").await.refuses("cannot return");
    first.press(&question, "Yes, leave").await.shows("left the game");
    board(&second, &format!("{} wins", second.actor().user.name)).await;
}

#[tokio::test]
async fn status_brings_the_board_back_without_a_ping() {
    let world = world_of("skip", 40, 2).await;
    let [first, _] = game(players(&world, ["ada", "bo"])).await;
    let old = board(&first, "your move").await;
    assert!(world.player("watcher").say("/game status").await.shows("Draw pile").is_public());
    old.when(|old| old.messages().is_empty()).await;
    assert_eq!(first.pings().len(), 1);
}

#[tokio::test]
async fn the_table_works_beside_a_game_and_only_hand_sees_its_cards() {
    let world = World::new().deck("Village", 5).file("test.toml", deck_of("skip", 40, 2)).start().await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    first.say("/draw Village").await.shows("Text of Village");
    first.say("/draw Test").await.private().hides("Phew").shows("Test");
    first.slash("/discard", &[("card", "Phew")]).await.refuses("hand");
    first.say("/undo").await;
    first.say("/history").await.hides("Phew").hides("Card ");
    board(&first, "your move").await.shows("27 cards");

    // A hand that was opened by command follows the game too.
    let cards = second.say("/hand").await.shows("Phew");
    assert!(cards.is_private());
    first.press(&first.say("/hand").await, "💤").await;
    cards.until("Nope or pass?").await;
    world.player("watcher").say("/hand").await.hides("Phew");
}

#[tokio::test]
async fn a_hand_opened_from_the_board_follows_the_game() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let cards = hand(&second).await;
    first.press(&hand(&first).await, "💤").await;
    cards.until("Nope or pass?").await;
    assert!(!world.player("watcher").received().contains("Phew"));
}

#[tokio::test]
async fn play_by_post_warns_of_a_short_window_and_brings_the_board_down_for_a_nope_in_a_long_one() {
    let world = world_of("nope", 40, 3).await;
    let three = players(&world, ["ada", "bo", "cy"]);
    let lobby = lobby(&three, "/game start Test").await.hides("⚠️");
    let lobby = three[0].pick(&lobby, "Turn limit", &["Turn limit: off"]).await.shows("a longer nope window");
    let lobby = three[0].pick(&lobby, "Nope window", &["Nope window: 10 minutes"]).await.hides("⚠️");
    let [first, second, third] = start(three, &lobby).await;
    let targets = first.pick(&hand(&first).await, "Play a combo", &["Pair of"]).await;
    first.press(&targets, &second.actor().user.name).await;
    let window = board(&second, "Nope or pass?").await.shows("played a pair");
    third.press(&window, "Pass").await;
    second.press(&window, "Nope").await;
    window.when(|old| old.messages().is_empty()).await;
    board(&first, "it will be cancelled").await;
    assert_eq!([&first, &second, &third].map(|player| player.pings().len()), [1, 0, 0]);
}

#[tokio::test]
async fn a_player_who_passes_automatically_is_not_waited_for() {
    let world = world_of("future", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    second.press(&hand(&second).await, "Auto-pass").await.shows("Auto-pass: on");
    let cards = first.press(&hand(&first).await, "🔮").await.shows("Last chance to nope");
    skip(&world, 4);
    cards.until("You saw, from the top").await;
}
