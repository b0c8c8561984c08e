//! A set-up's lobby, start and buttons, whatever the game.

use super::stage::*;
use crate::table::*;

const SNAP: &str = r#"name = "Snap"
[setup]
players = "2-3"
decks = ["Standard"]
start = [{ move = 3, from = "deck", to = "hand" }]
stacks = [{ name = "Middle" }, { name = "Won", each = true }]
counters = [{ name = "Snaps", each = true }]
buttons = [
  { label = "Play", tap = true, do = [{ move = "selected", to = "Middle" }, { turn = "next" }] },
  { label = "Snap", do = [{ move = "all", from = "Middle", to = "Won" }, { add = 1, to = "Snaps" }] },
  { label = "Again", do = [{ round = "next" }] },
]"#;

pub fn lobby(act: LobbyAct) -> Action {
    Action::Lobby { opened: None, act }
}

impl Stage {
    /// The first of `people` opens the lobby, and the others join.
    pub fn start(&mut self, setup: &str, people: usize) -> Vec<Event> {
        self.act(ADA, Action::OpenLobby(setup.into()));
        (1..people).for_each(|who| drop(self.act(who, lobby(LobbyAct::Join))));
        self.act(ADA, lobby(LobbyAct::Start { sure: true }))
    }

    pub fn labels(&self, who: impl Into<Option<usize>>) -> Vec<String> {
        self.view(who).setup.unwrap().buttons.into_iter().map(|button| button.label).collect()
    }

    #[track_caller]
    pub fn button(&self, who: usize, label: &str) -> ButtonView {
        let found = self.view(who).setup.unwrap().buttons.into_iter().find(|it| it.label.starts_with(label));
        found.unwrap_or_else(|| panic!("{label} is not among {:?}", self.labels(who)))
    }

    /// The press of a button with its first choice, and as few of the hand's first cards as it takes.
    #[track_caller]
    pub fn pressing(&self, who: usize, label: &str) -> Action {
        let button = self.button(who, label);
        Action::Press {
            press: button.choices[0].1,
            cards: button.from_hand.map(|span| self.first(who, span.least)),
        }
    }

    #[track_caller]
    pub fn press(&mut self, who: usize, label: &str) -> Vec<Event> {
        self.act(who, self.pressing(who, label))
    }
}

fn snap() -> Stage {
    let mut stage = Stage::with(&[SNAP]);
    stage.start("Snap", 2);
    stage
}

#[test]
fn a_lobby_holds_as_many_as_the_setup_is_for_and_leaves_the_table_alone() {
    let mut stage = Stage::with(&[SNAP]);
    stage.act(ADA, drawing("Kingdom", 2, "hand"));
    stage.act(ADA, Action::OpenLobby("snap".into()));
    assert!(matches!(
        stage.refusal(ADA, lobby(LobbyAct::Start { sure: true })),
        Refusal::TooFewPlayers { .. }
    ));
    assert_eq!(stage.refusal(ADA, lobby(LobbyAct::Join)), Refusal::AlreadyInLobby);
    [BO, CY].into_iter().for_each(|who| drop(stage.act(who, lobby(LobbyAct::Join))));
    assert_eq!(stage.refusal(3, lobby(LobbyAct::Join)), Refusal::LobbyFull(3));
    assert_eq!(stage.refusal(3, lobby(LobbyAct::Start { sure: true })), Refusal::NotInLobby);
    assert_eq!(stage.refusal(BO, Action::Lobby { opened: Some(1), act: LobbyAct::Leave }), Refusal::NoLobby);
    stage.act(BO, lobby(LobbyAct::Close));
    assert_eq!((stage.cards(ADA, "hand").len(), stage.view(None).lobby.is_none()), (2, true));
}

#[test]
fn those_who_are_playing_can_close_a_lobby_that_somebody_else_opened() {
    let mut stage = snap();
    stage.act(CY, Action::OpenLobby("Snap".into()));
    assert_eq!(stage.refusal(3, lobby(LobbyAct::Close)), Refusal::NotInLobby);
    stage.act(BO, lobby(LobbyAct::Close));
    stage.press(ADA, "Play");
}

#[test]
fn starting_asks_before_it_clears_a_table_in_use() {
    for is_in_use in [false, true] {
        let mut stage = Stage::with(&[SNAP]);
        is_in_use.then(|| stage.act(CY, drawing("Kingdom", 1, "Kingdom discards")));
        stage.act(ADA, Action::OpenLobby("Snap".into()));
        stage.act(BO, lobby(LobbyAct::Join));
        assert_eq!(stage.view(None).lobby.unwrap().clears, is_in_use);
        assert_eq!(
            stage.attempt(BO, lobby(LobbyAct::Start { sure: false })).err(),
            is_in_use.then_some(Refusal::TableInUse)
        );
    }
}

#[test]
fn only_buttons_that_can_work_are_offered_and_the_board_has_those_that_suit_everyone() {
    let mut stage = snap();
    assert_eq!((stage.labels(ADA), stage.labels(CY)), (vec!["Play".into(), "Again".into()], vec![]));
    stage.press(ADA, "Play");
    assert_eq!((stage.labels(None), stage.turn()), (vec!["Snap".into(), "Again".into()], "bo".into()));
    let on_the_board =
        Action::Press { press: stage.view(None).setup.unwrap().buttons[0].choices[0].1, cards: None };
    assert_eq!(stage.refusal(CY, on_the_board.clone()), Refusal::NotPlaying);
    stage.act(BO, on_the_board);
    assert_eq!(
        (stage.cards(BO, "Won").len(), &stage.view(None).seats[BO].counters[..]),
        (1, &[("Snaps".to_owned(), 1)][..])
    );
}

#[test]
fn the_slower_of_two_presses_takes_nothing_though_new_cards_have_come() {
    let mut stage = snap();
    stage.press(ADA, "Play");
    let slow = stage.pressing(ADA, "Snap");
    stage.press(BO, "Snap");
    stage.press(BO, "Play");
    assert!(matches!(stage.refusal(ADA, slow), Refusal::Changed { .. }));
}

#[test]
fn a_new_round_deals_a_latecomer_in_keeps_points_and_spends_the_old_buttons() {
    let mut stage = snap();
    stage.press(ADA, "Play");
    stage.press(ADA, "Snap");
    stage.act(ADA, Action::AddPoints { to: player(ADA), points: 4 });
    stage.act(CY, Action::Join);
    let again = stage.pressing(BO, "Again");
    stage.act(BO, again.clone());
    assert!(matches!(stage.refusal(ADA, again), Refusal::Changed { .. }));
    let view = stage.view(None);
    assert!(view.seats.iter().all(|seat| seat.cards == 3 && seat.counters[0].1 == 0));
    assert_eq!(
        (view.seats[ADA].points, view.dealer, stage.turn()),
        (Some(4), Some(player(CY)), "ada".into())
    );
}

#[test]
fn a_players_own_counter_is_set_by_its_name() {
    let mut stage = snap();
    stage.act(ADA, Action::SetPoints { of: Player::named("snaps"), points: 7 });
    stage.act(ADA, Action::AddPoints { to: Player::named("bo's Snaps"), points: 2 });
    let view = stage.view(None);
    assert_eq!(
        (view.seats.iter().map(|seat| seat.counters[0].1).collect::<Vec<_>>(), view.counters),
        (vec![7, 2], vec![])
    );
}

#[test]
fn dragging_cards_as_a_button_would_presses_it() {
    let mut stage = snap();
    let drag = |stage: &mut Stage, from: &str, cards, to: &str| {
        let from = vec![Grab::new(PlaceRef::Key(stage.key(ADA, from)), cards)];
        let order = Move { from, to: PlaceRef::Key(stage.key(ADA, to)), face: None, depth: Depth::Top };
        stage.act(ADA, Action::Drop(order));
        (stage.turn(), stage.view(None).seats[ADA].counters[0].1)
    };
    assert_eq!(drag(&mut stage, "hand", Which::At(vec![0]), "Standard discards"), ("ada".into(), 0));
    assert_eq!(drag(&mut stage, "hand", Which::At(vec![1]), "Middle"), ("bo".into(), 0));
    assert_eq!(drag(&mut stage, "Middle", Which::Top(Count::All), "Won"), ("bo".into(), 1));
}
