//! Game files: each shipped one played to its end by buttons across a restart, and servers' own.

use super::*;

/// The buttons of a hand that make no move.
const IDLE: [&str; 9] = [
    "Hint",
    "More…",
    "Refresh",
    "Take it back",
    "Clear selection",
    "Read cards",
    "Next",
    "Previous",
    "Stop…",
];

fn moves(hand: &Reply) -> Vec<String> {
    let is_a_move = |label: &String| !IDLE.contains(&label.as_str());
    hand.buttons().into_iter().filter(is_a_move).collect()
}

/// Makes some move that a hand offers, and returns the hand after it. None if it offers none.
pub async fn any_move(player: &Player, hand: &Reply, turn: usize) -> Option<Reply> {
    let mut hand = hand.clone();
    match hand.menus().first() {
        Some(menu) if moves(&hand).is_empty() && menu == "Select cards" => {
            let cards = hand.options(menu);
            for size in 1.. {
                let picked: Vec<_> = cards[..size].iter().map(String::as_str).collect();
                hand = player.pick(&hand, menu, &picked).await.private();
                if !moves(&hand).is_empty() {
                    break;
                }
            }
        }
        Some(menu) if moves(&hand).is_empty() => {
            return Some(player.pick(&hand, menu, &[&hand.options(menu)[0]]).await.private().hides("⚠️"));
        }
        _ => {}
    }
    let moves: Vec<_> = moves(&hand).into_iter().filter(|label| label != "Back").collect();
    let label = moves.get(turn % moves.len().max(1))?;
    Some(player.press(&hand, label).await.private().hides("⚠️"))
}

/// One person against easy computers, who move at once where the bot cannot post.
async fn play_alone(game: &str, computers: usize, settings: &[&str]) {
    let world = seeded(World::new()).start().await;
    let ada = world.player("ada").user_installed().without_attach_files();
    let mut lobby = ada.slash("game start", &[("game", game)]).await;
    for _ in 0..if has_button(&lobby, "Add computer") { computers } else { 0 } {
        lobby = ada.press(&lobby, "Add computer").await;
    }
    for setting in settings.iter().chain(&["Computers: easy"]) {
        let menu = lobby.menus().into_iter().find(|menu| lobby.options(menu).iter().any(|it| it == setting));
        lobby = match menu {
            Some(menu) => ada.pick(&lobby, &menu, &[setting]).await,
            None => ada.press(&lobby, setting.split(':').next().unwrap()).await,
        }
        .shows(setting);
    }
    ada.press(&lobby, "Start").await;
    let mut cards = hand(&ada).await;
    for turn in 0..2000 {
        if turn == 3 {
            world.restart().await;
        }
        if cards.has("The game is over") {
            assert!(turn > 3, "{game}");
            ada.slash("game stats", &[("game", game)]).await.shows(" of 1");
            // A bot that has just started has to learn again that it cannot post here.
            assert!(world.take_faults().iter().all(|fault| fault.contains("on a user install")));
            return;
        }
        cards = match any_move(&ada, &cards, turn).await {
            Some(next) => next,
            None => {
                skip(&world, 10);
                refresh(&ada, &cards).await
            }
        };
    }
    panic!("{game} did not end: {}", cards.text());
}

macro_rules! played_alone {
    ($($test:ident: $game:literal, $computers:literal, $settings:expr;)*) => {$(
        #[tokio::test]
        async fn $test() {
            play_alone($game, $computers, &$settings).await;
        }
    )*};
}

played_alone! {
    spades_is_played_to_its_end: "Spades", 3, ["Length: to 200 points"];
    euchre_is_played_to_its_end: "Euchre", 3, [];
    oh_hell_is_played_to_its_end: "Oh Hell", 2, ["Largest hand: 5 cards"];
    gin_rummy_is_played_to_its_end: "Gin Rummy", 1, ["Length: to 50 points"];
    cribbage_is_played_to_its_end: "Cribbage", 1, ["Length: to 61"];
    president_is_played_to_its_end: "President", 3, ["Length: 3 rounds"];
    palace_is_played_to_its_end: "Palace", 1, ["Length: one round"];
    durak_is_played_to_its_end: "Durak", 1, ["Length: one round"];
    golf_is_played_to_its_end: "Golf", 1, ["Length: 3 rounds"];
    cheat_is_played_to_its_end: "Cheat", 2, [];
    party_is_played_to_its_end: "Party", 2, ["Length: to 3 points"];
    signals_is_played_to_its_end: "Signals", 1, [];
}

#[tokio::test]
async fn roles_needs_no_host_and_shows_no_role_before_its_holder_is_unmasked() {
    let world = seeded(World::new()).start().await;
    let four = players(&world, ["ada", "bo", "cy", "di"]);
    let lobby = lobby(&four, "/game start game:Roles").await.hides("Add computer");
    four[0].press(&lobby, "Start").await.shows("Night");
    let mut thief = None;
    for player in &four {
        let cards = hand(player).await;
        thief = thief.or(cards.has("Thief").then(|| player.actor().user.name.clone()));
        any_move(player, &cards, 0).await.unwrap();
    }
    board(&four[0], "everybody is still here").await;
    world.restart().await;
    let thief = thief.unwrap();
    for player in &four {
        let mut cards = hand(player).await;
        // Each changes their mind once, and only the last vote counts.
        for label in [moves(&cards).remove(0), thief.clone()] {
            if has_button(&cards, &label) {
                cards = player.press(&cards, &label).await;
            }
        }
        assert!(!world.player("watcher").received().contains("Thief"));
        player.press(&cards, "Done").await;
    }
    board(&four[0], "The guests are safe from").await.shows("win!").shows("Detective");
}

#[tokio::test]
async fn a_hint_names_a_move_and_makes_none() {
    let world = seeded(World::new()).start().await;
    let ada = world.player("ada").user_installed().without_attach_files();
    ada.press(&ada.say("/game start game:Hearts").await, "Start").await;
    let hinted = ada.press(&hand(&ada).await, "Hint").await.private().shows("Hint: Pass ").shows("13 cards");
    assert!(!has_button(&hinted, "Hint") && hinted.menus() == ["Select cards"]);
}

/// A game of one move, which never returns from `high` if the condition holds.
const GUESS: &str = r#"game { name = "Guess", players = 2, computers = false }
function round()
  deal(1)
  local first = ask(eldest, "guess", "Guess", { "low", "high" })
  if first == "high" and CONDITION then while true do end end
  finish(eldest)
end
"#;

fn guess(condition: &str) -> String {
    GUESS.replace("CONDITION", condition)
}

#[tokio::test]
async fn an_uploaded_game_is_offered_at_once_and_a_match_keeps_the_file_that_it_began_with() {
    let world = seeded(World::new()).start().await;
    let [ada, bo] = players(&world, ["ada", "bo"]);
    let (upload, manager) = ("/library upload file:guess.lua", ada.manager());
    let saved = manager.upload(upload, "guess.lua", guess("false")).await.shows("Saved 1 game");
    let lobby = manager.press(&saved, "Start Guess").await.shows("**ada** uploaded this game");
    let both = start([ada, bo.clone()], &bo.press(&lobby, "Join").await).await;

    let changed = guess("false").replace("finish(eldest)", "finish(dealer)");
    manager.press(&manager.upload(upload, "guess.lua", changed).await, "Replace").await;
    world.restart().await;
    both[0].press(&hand(&both[0]).await, "High").await;
    board(&bo, &format!("{} wins", both[0].actor().user.name)).await;
}

#[tokio::test]
async fn an_upload_that_loops_is_refused_with_its_line_and_the_move_before() {
    let world = World::new().start().await;
    let ada = world.player("ada").manager();
    let report = ada.upload("/library upload file:guess.lua", "guess.lua", guess("true")).await;
    report.shows("too much work").shows("guess: high").shows("5").hides("Saved");
    ada.say("/game start game:Guess").await.refuses("Guess");
}

#[tokio::test]
async fn a_file_that_fails_in_play_refuses_the_move_and_takes_another() {
    let world = seeded(World::new()).file("guess.lua", guess("true")).start().await;
    let both = players(&world, ["ada", "bo"]);
    let lobby = lobby(&both, "/game start game:Guess").await;
    let both = start(both, &lobby).await;
    both[0].press(&hand(&both[0]).await, "High").await.refuses("guess.lua:5");
    board(&both[1], "guess.lua:5").await;
    both[0].press(&hand(&both[0]).await, "Low").await;
    board(&both[1], "wins").await;
}

#[tokio::test]
async fn a_host_can_turn_uploads_of_games_off() {
    let world = World::new().env("CUTDECK_GAME_UPLOADS", "off").start().await;
    let ada = world.player("ada").manager();
    ada.upload("/library upload file:guess.lua", "guess.lua", guess("false"))
        .await
        .shows("host")
        .hides("Saved");
    ada.say("/game start game:Spades").await.shows("Players (1 of 4)");
}
