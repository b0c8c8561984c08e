//! Computer players: their strength, their pace, and the seats that they keep for people.

use std::time::Duration;

use super::*;
use crate::games::hearts::Hearts;

struct Evening {
    game: Contest<Hearts>,
    now: Timestamp,
    rng: GameRng,
}

impl Evening {
    /// Hearts, with computers in the seats that these people leave.
    fn of(people: usize) -> Self {
        let now = Timestamp(1_800_000_000_000);
        let game = Contest::open(&person(0), LobbyOptions::new(&built_in(), None).unwrap(), now);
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

    fn is_replaced(&self, number: usize) -> bool {
        self.scene(number).hand.unwrap().prompt.contains("computer")
    }
}

#[test]
fn each_computer_beats_random_players_far_more_often_than_chance() {
    for trial in TRIALS {
        // A random player wins a quarter of four-handed games, and more than 40 of 96 once in ten thousand tries.
        let won = (0..96).filter(|number| (trial.computer_wins)(4, *number).unwrap()).count();
        assert!(won > 40, "{won} of 96 in {}", trial.about.name);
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
            assert_eq!((turn, evening.wait()), (None, Duration::from_millis(1500)));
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
    assert_eq!((evening.game.step, evening.act(1, Action::Pause)), (step, Err(Refusal::Replaced)));
    evening.tap(0);
    assert!(evening.is_replaced(1) && evening.scene(0).status.detail.contains("Trick 1"));
    assert_eq!(evening.act(2, Action::Join), Err(Refusal::Started));
    evening.tap(1);
    assert!(!evening.is_replaced(1));
}

#[test]
fn someone_who_keeps_timing_out_is_replaced_and_gets_no_victory() {
    let (mut evening, mut time_outs) = (Evening::of(2), 0);
    while !evening.game.is_over() {
        if !evening.tap(0) {
            time_outs += usize::from(evening.wait() == Duration::from_secs(90));
        }
    }
    assert_eq!(time_outs, 3);
    assert!(evening.game.results().contains(&(person(1), false)));
}
