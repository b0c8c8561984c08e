//! Players who leave, in every phase.

use super::*;

/// Four players, with seat 1 owing two turns and in the named phase.
pub(super) fn in_phase(phase: &str) -> Table {
    let hands = ["attack cat", "defuse favor rearrange skip", "cat nope", "cat"];
    let mut table = Table::rigged(&hands, "kitten cat-void kitten cat-baron kitten cat-liquid");
    table.play(0, "attack", None);
    match phase {
        "window" => table.make(1, table.single("favor", Some(2))),
        "favor" => table.play(1, "favor", Some(2)),
        "defusing" => table.make(1, Move::Draw),
        "rearranging" => table.play(1, "rearrange", None),
        _ => {}
    }
    table
}

pub(super) const PHASES: [&str; 5] = ["playing", "window", "favor", "defusing", "rearranging"];

#[test]
fn anyone_can_leave_in_any_phase_and_takes_one_kitten_along() {
    for (phase, leaver) in PHASES.into_iter().flat_map(|phase| (0..4).map(move |seat| (phase, seat))) {
        let mut table = in_phase(phase);
        table.act(leaver, Action::Leave).unwrap();
        let round = table.round();
        let in_pile = table.pile().iter().filter(|card| **card == table.card("kitten")).count();
        let in_hand = usize::from(matches!(round.phase, Phase::Defusing { .. }));
        assert_eq!(in_pile + in_hand, 2, "{leaver} left while {phase}");
        assert_eq!(table.turn(), if leaver == 1 { (2, 1) } else { (1, 2) }, "{leaver} left while {phase}");
        assert!(!round.awaited.is_empty() && !round.awaited.contains(&Seat(leaver)));
        assert!(round.awaited.iter().all(|seat| !table.view(seat.0).moves.is_empty()));
        assert_eq!(table.act(leaver, Action::Leave), Err(Refusal::Out));
    }
}

#[test]
fn a_leavers_play_is_dropped() {
    let mut table = Table::rigged(&["attack", "", ""], "cat kitten kitten");
    table.make(0, table.single("attack", None));
    table.act(0, Action::Leave).unwrap();
    assert_eq!((table.round().phase, table.turn()), (Phase::Playing, (1, 1)));
}

#[test]
fn an_attack_aimed_at_a_leaver_falls_on_nobody_else() {
    let mut table = Table::rigged(&["target", "", ""], "cat kitten kitten");
    table.make(0, table.single("target", Some(2)));
    table.act(2, Action::Leave).unwrap();
    table.all_pass();
    assert_eq!(table.turn(), (1, 1));
}

#[test]
fn the_window_closes_when_the_last_to_answer_leaves_and_their_cards_stay_theirs() {
    let mut table = Table::rigged(&["cat cat", "", "defuse"], "cat kitten kitten");
    table.make(0, table.pair("cat", 2));
    table.make(1, Move::Pass);
    table.act(2, Action::Leave).unwrap();
    assert_eq!((table.round().phase, table.hand(0)), (Phase::Playing, vec![]));
}

#[test]
fn when_one_of_two_leaves_during_a_defuse_the_other_wins() {
    for leaver in [0, 1] {
        let mut table = Table::rigged(&["defuse", ""], "kitten cat");
        table.make(0, Move::Draw);
        table.act(leaver, Action::Leave).unwrap();
        assert_eq!(table.game.dealt().unwrap().round.survivor(), Some(Seat(1 - leaver)));
    }
}

#[test]
fn leaving_a_window_open_spoils_nobodys_nope_and_keeps_its_clock() {
    let mut table = in_phase("window");
    let (seen, deadline) = (Some(table.game.step()), table.game.deadline());
    table.wait(2);
    table.act(3, Action::Leave).unwrap();
    assert_eq!(table.game.deadline(), deadline);
    table.press(&table.person(2), seen, making(Move::Nope)).unwrap();
}

#[test]
fn a_leaver_cannot_resume_the_game() {
    let mut table = in_phase("playing");
    table.act(0, Action::Pause).unwrap();
    table.act(0, Action::Leave).unwrap();
    assert_eq!(table.act(0, Action::Resume), Err(Refusal::Out));
    table.act(1, Action::Resume).unwrap();
}
