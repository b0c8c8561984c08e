//! The set-ups that come with Cutdeck do what their games need.

use super::setups::lobby;
use super::stage::*;
use crate::table::*;

pub const FILES: [&str; 15] = [
    include_str!("../../../decks/setups/deck-builder.toml"),
    include_str!("../../../decks/setups/duel.toml"),
    include_str!("../../../decks/setups/ember-band.toml"),
    include_str!("../../../decks/setups/harbour-market.toml"),
    include_str!("../../../decks/setups/masquerade.toml"),
    include_str!("../../../decks/setups/party-answers.toml"),
    include_str!("../../../decks/setups/party-prompts.toml"),
    include_str!("../../../tests/fixtures/setups/party.toml"),
    include_str!("../../../tests/fixtures/setups/roles.toml"),
    include_str!("../../../decks/setups/rummy.toml"),
    include_str!("../../../decks/setups/signal-lamps.toml"),
    include_str!("../../../tests/fixtures/setups/signals.toml"),
    include_str!("../../../decks/setups/tide-band.toml"),
    include_str!("../../../decks/setups/tricks.toml"),
    include_str!("../../../decks/setups/trump-markers.toml"),
];

fn playing(setup: &str, people: usize) -> Stage {
    let mut stage = Stage::with(&FILES);
    stage.start(setup, people);
    stage
}

#[test]
fn each_starts_with_any_number_that_it_is_for_and_deals_everyone_alike() {
    let mut stage = Stage::with(&FILES);
    let setups: Vec<_> = stage.library.setups().cloned().collect();
    assert_eq!(setups.len(), 7);
    for setup in setups {
        for players in setup.players.least..=setup.players.most {
            stage.start(&setup.name, usize::from(players) + usize::from(setup.host));
            let seats = stage.view(None).seats;
            assert_eq!(seats.len(), usize::from(players));
            assert!(
                seats.iter().all(|seat| seat.cards > 0 && seat.cards == seats[0].cards),
                "{} for {players}",
                setup.name
            );
        }
    }
}

#[test]
fn the_manuals_examples_can_be_played() {
    let page = include_str!("../../../docs/setups.md");
    let files: Vec<_> = page.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let mut stage = Stage::with(&files);
    for (setup, button, discards) in [("Crazy Eights", "Play", 2), ("Tableau", "Swap", 2)] {
        stage.start(setup, 2);
        stage.press(ADA, button);
        assert_eq!(stage.cards(ADA, "discards").len(), discards);
    }
}

#[test]
fn rummy_has_an_upcard_and_keeps_each_meld_apart_and_sorted() {
    let mut stage = playing("Rummy", 2);
    assert_eq!(
        (stage.cards(ADA, "hand").len(), stage.pile(None, "Standard discards").lying[0].face_up),
        (10, true)
    );
    for label in ["Take the top", "Meld", "Meld", "Lay off", "Discard"] {
        stage.press(ADA, label);
    }
    assert_eq!(
        (["Meld 1", "Meld 2"].map(|meld| stage.cards(ADA, meld).len()), stage.turn()),
        ([4, 3], "bo".into())
    );
    let meld = stage.pile(None, "Meld 1").lying;
    assert!(
        meld.iter()
            .filter_map(|it| it.seen.card())
            .filter(|it| it.card().rank != "A")
            .is_sorted_by_key(|it| it.order(false))
    );
    (0..32).for_each(|_| drop(stage.press(BO, "Draw")));
    assert!(!stage.labels(BO).iter().any(|label| label.starts_with("Draw")));
}

#[test]
fn tricks_has_a_trump_one_card_each_a_count_and_a_reveal() {
    let mut stage = playing("Tricks", 4);
    stage.press(BO, "Name the trump");
    assert_eq!((stage.cards(ADA, "Trump").len(), stage.cards(ADA, "Other suits").len()), (1, 4));
    (0..4).for_each(|who| drop(stage.press(who, "Play")));
    assert!(!stage.labels(ADA).contains(&"Play to the trick".to_owned()));
    stage.press(CY, "Take trick");
    assert_eq!((stage.turn(), stage.view(None).seats[CY].counters[0].1), ("cy".into(), 1));
    let shown =
        |stage: &Stage| stage.pile(None, "cy's Taken").lying.iter().filter_map(|it| it.seen.card()).count();
    assert_eq!(shown(&stage), 0);
    stage.press(ADA, "Reveal");
    assert_eq!(shown(&stage), 4);
}

#[test]
fn party_rotates_its_judge_numbers_the_answers_and_refills_hands() {
    let mut stage = playing("Party", 3);
    let prompt = stage.cards(ADA, "Prompt");
    assert_eq!(stage.view(BO).setup.unwrap().on_display, [stage.key(BO, "Prompt")]);
    assert_eq!(stage.labels(ADA), ["Skip this prompt"]);
    [BO, CY].into_iter().for_each(|who| drop(stage.press(who, "Answer")));
    stage.press(ADA, "Turn the answers");
    let entry = |(choice, _): &(Option<Choice>, _)| {
        if let Some(Choice::Card { entry, .. }) = choice { *entry } else { None }
    };
    assert_eq!(stage.button(ADA, "Pick").choices.iter().map(entry).collect::<Vec<_>>(), [Some(0), Some(1)]);
    stage.press(ADA, "Pick");
    let seats = stage.view(None).seats;
    assert!(seats.iter().all(|seat| seat.cards == 7) && stage.cards(ADA, "Prompt") != prompt);
    assert_eq!((seats.iter().filter_map(|seat| seat.points).sum::<i64>(), stage.turn()), (1, "bo".into()));
}

#[test]
fn party_discards_the_answers_to_a_skipped_prompt() {
    let mut stage = playing("Party", 3);
    stage.press(BO, "Answer");
    stage.press(ADA, "Skip");
    assert_eq!(stage.labels(ADA), ["Skip this prompt"]);
    assert_eq!(stage.labels(BO), ["Answer, face down"]);
}

#[test]
fn deck_builder_has_supply_piles_and_a_bought_card_comes_round() {
    let mut stage = playing("Deck-builder", 2);
    let buy = stage.button(ADA, "Buy").choices;
    assert_eq!(buy.len(), 12);
    stage.press(ADA, "Play");
    stage.act(ADA, Action::Press { press: buy[11].1, cards: None });
    stage.press(ADA, "End turn");
    assert_eq!(
        ["hand", "Draw pile", "Discards", "Play area"].map(|it| stage.cards(ADA, it).len()),
        [5, 0, 6, 0]
    );
    stage.press(ADA, "End turn");
    assert!(
        [stage.cards(ADA, "hand"), stage.cards(ADA, "Draw pile")].concat().contains(&"Clipper".to_owned())
    );
}

#[test]
fn duel_is_played_with_the_decks_that_were_brought_even_the_same_one() {
    let mut stage = Stage::with(&FILES);
    stage.act(ADA, Action::OpenLobby("Duel".into()));
    [ADA, BO]
        .into_iter()
        .for_each(|who| drop(stage.act(who, lobby(LobbyAct::Bring(DeckRef::Typed("Kingdom".into()))))));
    stage.act(CY, lobby(LobbyAct::Join));
    stage.act(ADA, lobby(LobbyAct::Start { sure: false }));
    for label in ["Draw", "Play", "Turn a card", "Put a counter", "Lose 1"] {
        stage.press(BO, label);
    }
    assert_eq!([ADA, BO, CY].map(|who| stage.cards(who, "deck").len()), [18, 17, 24]);
    let card = stage.pile(None, "bo's Field").lying.remove(0);
    assert_eq!((card.sideways, card.counters, stage.view(None).seats[BO].counters[0].1), (true, 1, 19));
    stage.press(ADA, "Discard from a field");
    assert_eq!([ADA, BO].map(|who| stage.cards(who, "discards").len()), [0, 1]);
}

#[test]
fn roles_follow_the_number_of_players_and_only_the_host_sees_them_all() {
    for (players, thieves) in [(4, 1), (7, 2), (12, 3)] {
        let mut stage = playing("Roles", players + 1);
        let seen = |stage: &Stage, who| {
            names(stage.view(who).seats.iter().flat_map(|seat| &seat.hand).filter_map(|it| it.seen.card()))
        };
        let roles = seen(&stage, Some(ADA));
        assert_eq!((roles.len(), roles.iter().filter(|role| *role == "Thief").count()), (players, thieves));
        assert_eq!([Some(BO), None].map(|who| seen(&stage, who).len()), [1, 0]);
        let shown = stage.press(BO, "Show my role");
        assert_eq!([CY, 3].map(|who| stage.seen(who, &shown).len()), [1, 0]);
        assert!(matches!(
            stage.refusal(BO, stage.pressing(ADA, "Unmask everyone")),
            Refusal::HostOnly { .. }
        ));
        stage.act(ADA, Action::Reset { seen: stage.table.step });
        assert_eq!(stage.view(None).host, None);
    }
}

#[test]
fn signals_is_played_blind_with_shared_tokens() {
    let mut stage = playing("Signals", 2);
    let card = stage.cards(ADA, "hand").remove(0);
    let events = stage.press(ADA, "Hoist");
    assert_eq!((stage.seen(ADA, &events), stage.seen(BO, &events).len()), (vec![card.clone()], 2));
    assert_eq!(stage.cards(ADA, card.split(' ').next().unwrap()), [card]);
    (0..8).for_each(|turn| drop(stage.press(turn % 2, "Give a hint")));
    assert!(!stage.labels(ADA).contains(&"Give a hint".to_owned()));
    stage.press(ADA, "Discard");
    stage.press(BO, "Take down");
    assert_eq!(stage.view(None).counters, [(Player::named("Hints"), 1), (Player::named("Lives"), 2)]);
}
