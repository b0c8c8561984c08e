//! What a set-up's moves do off the beaten path, and what the table does about turns, latecomers and the end of a round.

use super::shipped::FILES;
use super::stage::*;
use crate::table::*;

fn game(start: &str, buttons: &str, people: usize) -> Stage {
    let file = format!(
        "name = \"Test\"\n[setup]\ndecks = [\"Standard\"]\nscore_sheet = true\nstart = [{start}]\nbuttons = [{buttons}]\n\
         stacks = [{{ name = \"Middle\" }}, {{ name = \"Vault\", each = true, seen_by = \"owner\" }}]"
    );
    let mut stage = Stage::with(&[&file]);
    stage.start("Test", people);
    stage
}

const THREE_EACH: &str = r#"{ move = 3, from = "deck", to = "hand" }"#;

fn held(stage: &Stage) -> Vec<usize> {
    stage.view(None).seats.iter().map(|seat| seat.cards).collect()
}

#[test]
fn cards_that_do_not_go_round_are_dealt_in_turn() {
    assert_eq!(held(&game(r#"{ move = "all", from = "deck", to = "hand" }"#, "", 3)), [18, 17, 17]);
    assert_eq!(held(&game(r#"{ move = 18, from = "deck", to = "hand" }"#, "", 4)), [13; 4]);
}

#[test]
fn once_holds_on_a_hidden_stack_of_ones_own_and_for_cards_that_are_not_selected() {
    let buttons = r#"{ label = "Hide", tap = true, do = [{ move = "selected", to = "Vault", once = true }] },
        { label = "Cut", do = [{ move = 1, from = "deck", to = "Middle", once = true }] }"#;
    let mut stage = game(THREE_EACH, buttons, 2);
    stage.press(ADA, "Hide");
    stage.press(ADA, "Cut");
    assert_eq!((stage.labels(ADA).len(), stage.labels(BO).len()), (0, 2));
}

#[test]
fn a_card_that_goes_back_into_the_deck_does_not_say_whose_it_was() {
    let bury = r#"{ label = "Bury", tap = true, do = [{ move = "selected", to = "deck", once = true }] }"#;
    let mut stage = game(THREE_EACH, bury, 2);
    stage.press(ADA, "Bury");
    assert_eq!(stage.pile(BO, "Standard").lying[0].played_by, None);
}

#[test]
fn the_chosen_players_hand_is_shown_to_whoever_pressed_alone() {
    let spy = r#"{ label = "Spy", choose = "player", do = [{ show = "hand", for = "chosen" }] }"#;
    let mut stage = game(THREE_EACH, spy, 3);
    let events = stage.press(ADA, "Spy");
    assert_eq!((stage.seen(ADA, &events).len(), stage.seen(CY, &events).len()), (3, 0));
}

#[test]
fn a_run_lands_in_order_however_it_was_selected_and_keeps_it_when_it_moves() {
    let buttons = r#"{ label = "Lay", select = "1+", do = [{ move = "selected", to = "Middle" }] },
        { label = "Keep", do = [{ move = "all", from = "Middle", to = "Vault" }] }"#;
    let laid = [vec![0, 1, 2], vec![2, 1, 0]].map(|positions| {
        let mut stage = game(THREE_EACH, buttons, 1);
        let Picked::At { seen, .. } = stage.first(ADA, 3) else { unreachable!() };
        let press = stage.button(ADA, "Lay").choices[0].1;
        stage.act(ADA, Action::Press { press, cards: Some(Picked::At { positions, seen }) });
        let run = stage.cards(ADA, "Middle");
        stage.press(ADA, "Keep");
        assert_eq!(stage.cards(ADA, "Vault"), run);
        run
    });
    assert_eq!(laid[0], laid[1]);
}

#[test]
fn out_of_turn_a_tap_plays_nothing_and_the_boards_button_asks() {
    let mut stage = Stage::with(&FILES);
    stage.start("Rummy", 2);
    assert!(stage.button(ADA, "Discard").tap && !stage.button(BO, "Discard").tap);

    stage.start("Duel", 2);
    let buttons = stage.view(None).setup.unwrap().buttons;
    let press = buttons.iter().find(|button| button.label == "End turn").unwrap().choices[0].1;
    let Refusal::OutOfTurn { press: Some(press), .. } =
        stage.refusal(BO, Action::Press { press, cards: None })
    else {
        panic!("it was not refused for the turn");
    };
    stage.act(BO, Action::Press { press, cards: None });
}

#[test]
fn the_turn_passes_over_a_latecomer_until_they_are_dealt_in() {
    let mut stage = Stage::with(&FILES);
    stage.start("Rummy", 2);
    stage.act(CY, Action::Join);
    stage.press(ADA, "Discard");
    stage.press(BO, "Discard");
    assert_eq!(stage.turn(), person(ADA).name);
    assert_eq!(stage.view(None).setup.unwrap().round_end, None);
    stage.press(ADA, "Next round");
    assert!(held(&stage) == [7; 3] && !stage.view(None).seats[CY].is_waiting);
}

#[test]
fn the_table_says_when_somebody_is_out_but_not_in_the_last_trick() {
    let end = |stage: &Stage| stage.view(None).setup.unwrap().round_end;
    let one_each = r#"{ move = 1, from = "deck", to = "hand" }"#;
    let play = r#"{ label = "Play", tap = true, do = [{ move = "selected", to = "Middle" }] },
        { label = "Again", do = [{ round = "next" }] }"#;
    let mut tricks = game(one_each, play, 2);
    tricks.press(ADA, "Play");
    assert_eq!(end(&tricks), None);
    tricks.press(BO, "Play");
    assert_eq!(end(&tricks), Some(RoundEnd::PlayedOut));

    let mut shedding = game(one_each, &format!(r#"{play}, {{ label = "Draw", do = [{one_each}] }}"#), 2);
    shedding.press(BO, "Play");
    assert_eq!(end(&shedding), Some(RoundEnd::WentOut(player(BO))));

    let mut duel = Stage::with(&FILES);
    duel.start("Duel", 2);
    duel.act(BO, Action::AddPoints { to: Player::named("Life"), points: -20 });
    assert_eq!(end(&duel), Some(RoundEnd::Spent(player(BO), "Life".into())));
}
