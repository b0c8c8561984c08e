//! Computer players: their strength, their pace, and the seats that they keep for people.

use std::time::Duration;

use super::*;
use crate::games::scripted::{Options, Scripted};
use crate::import::built_in;

struct Evening {
    game: Contest<Scripted>,
    now: Timestamp,
    rng: GameRng,
}

impl Evening {
    /// Hearts, with computers in the seats that these people leave.
    fn of(people: usize) -> Self {
        let now = Timestamp(1_800_000_000_000);
        let game =
            Contest::open(&person(0), Options::new(built_in().game("Hearts").unwrap(), 0).unwrap(), now);
        let mut evening = Self { game, now, rng: GameRng::seed_from_u64(3) };
        (1..people).for_each(|number| evening.act(number, Action::Join).unwrap());
        evening.act(0, Action::Start).unwrap();
        evening
    }

    fn act(&mut self, number: usize, action: Action) -> Result<(), Refusal> {
        self.game.act(
            Asker { person: &person(number), moderator: false, now: self.now },
            None,
            action,
            &mut self.rng,
        )
    }

    fn scene(&self, number: usize) -> Scene {
        self.game.scene(Some(person(number).id))
    }

    /// Takes the first offer of a hand, if it has one.
    fn tap(&mut self, number: usize) -> bool {
        let Some(press) = presses(&self.scene(number)).into_iter().next() else { return false };
        let asker = Asker { person: &person(number), moderator: false, now: self.now };
        self.game.press(asker, &press, &mut self.rng).unwrap();
        true
    }

    /// Waits for the next deadline, and says how long that took.
    fn wait(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.now, self.game.deadline().unwrap());
        self.game.tick(self.now, &mut self.rng);
        clock::between(before, self.now)
    }

    fn is_absent(&self, number: usize) -> bool {
        self.scene(number).offers.iter().any(|offer| offer.role == crate::scene::Role::Join)
    }

    fn seat(&self, number: usize) -> seat::Seat {
        self.game.seat_of(person(number).id).unwrap()
    }
}

#[test]
fn each_computer_beats_random_players_far_more_often_than_chance() {
    // Game files have a test of their own.
    for trial in trials().into_iter().take(2) {
        // A random player wins a quarter of four-handed games, and more than 40 of 96 once in ten thousand tries.
        let won = (0..96).filter(|number| trial.computer_wins(4, *number).unwrap()).count();
        assert!(won > 40, "{won} of 96 in {}", trial.about().name);
    }
}

#[test]
fn computers_play_one_card_at_a_time_and_a_person_is_called_once_a_turn() {
    let (mut evening, mut calls) = (Evening::of(1), Vec::new());
    evening.tap(0);
    while evening.scene(0).hand.unwrap().cards.len() > 1 {
        let (step, turn) = (evening.game.step, evening.scene(0).status.turn);
        if evening.tap(0) {
            calls.push(turn.unwrap().number);
        } else {
            // A computer that has taken a trick lets it be seen first.
            assert!(turn.is_none() && [1500, 1800].contains(&evening.wait().as_millis()));
        }
        assert_eq!(evening.game.step.0, step.0 + 1);
        assert!(matches!(evening.scene(0).motions.len(), 1 | 2));
    }
    calls.dedup();
    assert!(calls.len() > 6 && calls.is_sorted());
}

#[test]
fn a_pause_holds_the_computers_too_and_a_hurry_does_not_wait_for_them() {
    let mut evening = Evening::of(1);
    while evening.tap(0) {}
    evening.act(0, Action::Pause).unwrap();
    assert_eq!(evening.game.deadline(), evening.game.expiry());
    evening.act(0, Action::Resume).unwrap();
    evening.game.hurry(evening.now, &mut evening.rng);
    assert!(evening.tap(0));
}

#[test]
fn a_computer_keeps_a_leavers_seat_until_they_take_it_back() {
    let mut evening = Evening::of(2);
    let step = evening.game.step;
    evening.act(1, Action::Leave).unwrap();
    assert_eq!((evening.game.step, evening.act(1, Action::Pause)), (step, Err(Refusal::Absent)));
    evening.tap(0);
    assert!(
        evening.is_absent(1) && evening.scene(0).log.iter().any(|line| line.text.contains("Everyone passed"))
    );
    evening.tap(1);
    assert!(!evening.is_absent(1));
}

#[test]
fn someone_who_keeps_timing_out_sits_out_and_is_told_what_was_done_for_them() {
    let (mut evening, mut time_outs) = (Evening::of(2), 0);
    while !evening.is_absent(1) {
        if !evening.tap(0) && evening.wait() >= Duration::from_secs(90) {
            time_outs += 1;
            assert!(evening.scene(1).moments.iter().any(|it| it.title == "Your time ran out"));
            assert!(evening.scene(0).moments.iter().all(|it| it.title != "Your time ran out"));
        }
    }
    assert_eq!(time_outs, 3);
    assert!(evening.tap(1) && !evening.is_absent(1));
}

#[test]
fn a_game_with_nobody_present_pauses_until_somebody_comes_back() {
    let mut evening = Evening::of(1);
    while !evening.is_absent(0) {
        evening.wait();
    }
    assert_eq!(evening.game.deadline(), evening.game.expiry());
    assert!(evening.scene(0).hand.unwrap().cards.len() >= 11);
    evening.tap(0);
    assert!(evening.game.awaits(person(0).id) && evening.game.deadline() != evening.game.expiry());
}

#[test]
fn a_newcomer_takes_a_computers_seat_before_a_leavers_and_nobody_holds_two_hands_of_a_deal() {
    let mut evening = Evening::of(3);
    let left = evening.seat(2);
    evening.act(2, Action::Leave).unwrap();
    evening.act(3, Action::Join).unwrap();
    assert_ne!(evening.seat(3), left);
    evening.act(4, Action::Join).unwrap();
    assert_eq!((evening.seat(4), evening.act(5, Action::Join)), (left, Err(Refusal::NoSeat)));
    evening.act(1, Action::Leave).unwrap();
    assert_eq!(evening.act(2, Action::Join), Err(Refusal::SeenAHand));
    assert!(evening.scene(0).log.iter().any(|line| line.text.contains("**Player 2** left")));
    while evening.scene(0).sheet.rounds.is_empty() {
        if ![0, 3, 4].into_iter().any(|number| evening.tap(number)) {
            evening.wait();
        }
    }
    evening.act(2, Action::Join).unwrap();
}

#[test]
fn a_lone_opponent_frees_a_seat_only_after_waiting_for_it() {
    let mut evening = Evening::of(2);
    let opener = Action::Remove(evening.seat(0));
    assert_eq!(evening.act(1, opener.clone()), Err(Refusal::StillHere));
    evening.now = evening.now.after(Duration::from_secs(60));
    evening.act(1, opener).unwrap();
    assert!(evening.is_absent(0));
}

#[test]
fn a_seat_is_freed_by_the_opener_or_by_most_of_the_others_and_nobody_elses_clock_moves() {
    let mut evening = Evening::of(4);
    let (absent, deadline) = (Action::Remove(evening.seat(3)), evening.game.deadline());
    evening.now = evening.now.after(Duration::from_secs(30));
    assert_eq!(evening.act(7, absent.clone()), Err(Refusal::NotPlaying));
    evening.act(1, absent.clone()).unwrap();
    assert_eq!((evening.act(1, absent.clone()), evening.is_absent(3)), (Err(Refusal::Voted), false));
    evening.act(2, absent).unwrap();
    evening.act(0, Action::Remove(evening.seat(2))).unwrap();
    assert!(evening.is_absent(3) && evening.is_absent(2) && evening.game.deadline() == deadline);
}
