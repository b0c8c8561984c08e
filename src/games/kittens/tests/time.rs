//! Deadlines, pauses, outages and abandonment.

use super::leaving::{PHASES, in_phase};
use super::*;

const DAY: u64 = 24 * 3600;

#[test]
fn a_nope_window_lasts_ten_seconds_from_when_the_latest_card_has_been_seen() {
    let mut table = Table::rigged(&["skip", "nope", ""], "kitten kitten");
    table.make(0, table.single("skip", None));
    assert!(!table.wait(9));
    table.make(1, Move::Nope);
    assert!(!table.wait(9));
    table.make(2, Move::Pass);
    assert!(!table.wait(3) && table.wait(1));
    assert_eq!((table.round().phase, table.turn()), (Phase::Playing, (0, 1)));
}

#[test]
fn a_time_out_draws() {
    let mut table = Table::rigged(&["skip", ""], "cat kitten");
    assert!(!table.wait(89));
    assert!(table.wait(1));
    assert_eq!((table.hand(0), table.turn()), (table.cards("skip cat"), (1, 1)));
}

#[test]
fn a_time_out_gives_a_card_hides_the_kitten_or_leaves_the_order() {
    let mut favor = in_phase("favor");
    favor.wait(90);
    assert_eq!((favor.hand(1).len(), favor.hand(2).len(), favor.turn()), (4, 1, (1, 2)));

    let mut defusing = in_phase("defusing");
    defusing.wait(95);
    assert_eq!((defusing.pile().len(), defusing.turn()), (6, (1, 1)));
    assert_eq!(defusing.view(1).memory.pile, []);

    let mut rearranging = in_phase("rearranging");
    let pile = rearranging.pile();
    rearranging.wait(95);
    assert_eq!((rearranging.pile(), rearranging.round().phase), (pile, Phase::Playing));
}

#[test]
fn after_three_time_outs_in_a_row_a_computer_keeps_the_seat() {
    let mut table = Table::rigged(&["", ""], &format!("{} kitten", "cat ".repeat(12)));
    for idle in [true, true, false, true, true] {
        if idle {
            assert!(table.wait(90))
        } else {
            table.make(0, Move::Draw)
        }
        table.make(1, Move::Draw);
    }
    assert_eq!(table.game.dealt().unwrap().away, []);
    table.wait(90);
    assert_eq!((table.round().seats[0].exit, &table.game.dealt().unwrap().away), (None, &vec![Seat(0)]));
    let held = table.hand(0);
    table.wait(2);
    assert_ne!(table.hand(0), held);
}

#[test]
fn of_a_timer_and_a_click_at_the_same_moment_exactly_one_takes_effect() {
    for click_first in [true, false] {
        let mut table = in_phase("playing");
        table.rig(&["", "", "", ""], "cat cat kitten kitten kitten");
        let seen = Some(table.game.step());
        table.now = table.game.deadline().unwrap();
        let fired_early = !click_first && table.wait(0);
        let clicked = table.press(&table.person(1), seen, making(Move::Draw)).is_ok();
        let fired = fired_early || table.wait(0);
        assert_eq!((clicked, fired, table.hand(1).len()), (click_first, !click_first, 1));
    }
}

#[test]
fn a_long_overdue_deadline_costs_one_decision_only() {
    let mut table = Table::rigged(&["", ""], "cat cat kitten");
    assert!(table.wait(3600));
    assert!(!table.wait(89));
}

#[test]
fn a_pause_stops_the_clock_and_the_moves() {
    let mut table = Table::rigged(&["", ""], "cat kitten");
    table.wait(60);
    assert_eq!(table.by(&person(9), Action::Pause), Err(Refusal::NotPlaying));
    table.act(1, Action::Pause).unwrap();
    assert!(!table.wait(DAY));
    assert_eq!(
        (table.attempt(0, Move::Draw), crate::games::tests::presses(&table.scene(0))),
        (Err(Refusal::Paused), vec![])
    );
    table.act(0, Action::Resume).unwrap();
    assert!(!table.wait(29));
    assert!(table.wait(1));
}

#[test]
fn an_outage_gives_the_time_back_in_every_phase() {
    for phase in PHASES {
        let mut table = in_phase(phase);
        assert!(!table.game.allow_for_outage(table.now));
        table.now = table.now.after(Duration::from_secs(30 * DAY));
        let back = table.now;
        assert!(table.game.allow_for_outage(back));
        assert!(!table.wait(if phase == "window" { 9 } else { 89 }));
        assert!(!table.game.allow_for_outage(back));
        assert!(table.wait(1));
        assert!(!table.game.is_over());
    }
}

#[test]
fn an_idle_lobby_closes_after_an_hour() {
    let mut table = Table::lobby(starter("Kittens"), 1);
    assert!(!table.wait(3599));
    table.by(&person(1), Action::Join).unwrap();
    assert!(!table.wait(3599));
    assert!(table.wait(1));
    assert_eq!(table.game.stage, Stage::Ended(Ending::Abandoned));
}

#[test]
fn a_game_with_no_clock_running_ends_after_an_idle_week() {
    let mut by_post = Table::lobby(starter("Kittens"), 2);
    by_post.by(&person(0), Action::TurnLimit(None)).unwrap();
    by_post.by(&person(0), Action::Start).unwrap();
    let mut paused = in_phase("window");
    paused.act(0, Action::Pause).unwrap();
    for mut table in [by_post, paused] {
        assert!(!table.wait(7 * DAY - 1));
        assert!(table.wait(1));
        assert_eq!((table.game.deadline(), table.game.stage), (None, Stage::Ended(Ending::Abandoned)));
    }
}

#[test]
fn right_after_a_nope_only_the_player_who_was_noped_may_nope() {
    let mut table = Table::rigged(&["skip nope nope", "nope nope", "nope", ""], "kitten kitten kitten");
    table.make(0, table.single("skip", None));
    table.make(1, Move::Nope);
    table.wait(1);
    assert_eq!(table.attempt(2, Move::Nope), Err(Foul::HastyNope.into()));
    assert_eq!(table.attempt(3, Move::Nope), Err(Foul::NoNope.into()));
    table.make(3, Move::Pass);
    assert_eq!(table.attempt(2, Move::Nope), Err(Foul::HastyNope.into()));
    table.wait(1);
    table.make(2, Move::Nope);
    assert_eq!(table.attempt(0, Move::Nope), Err(Foul::HastyNope.into()));
    table.make(1, Move::Nope);
}
