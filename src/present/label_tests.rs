//! No label is an identity: with every one of them reworded, each message has the same controls, which do the same.

use std::sync::Arc;

use super::scene::{self, Opened};
use super::{Control, Message, Row};
use crate::games::tests::sample_scenes;
use crate::present::control::{Surface, Tap, UiState};
use crate::scene::{Behavior, Engine, Offer, Scene};
use crate::table::TableViews;
use crate::table::scene::Log;
use crate::table::tests::{Game, people};

/// Gives every offer the same words, and words that other offers really have.
fn scramble(offer: &mut Offer) {
    let offer = &mut **offer;
    for words in [&mut offer.label, &mut offer.short, &mut offer.detail] {
        *words = "Undo".into();
    }
    if let Behavior::Choose(choices) | Behavior::Menu(choices) = &mut offer.behavior {
        choices.iter_mut().for_each(scramble);
    }
}

/// Every control that can be reached by opening what there is to open, in the order in which a player would meet them.
fn controls(scene: &Scene, engine: Engine) -> Vec<Control> {
    let mark = scene.hand.as_ref().map_or(0, |hand| hand.mark);
    let mut pads = vec![
        UiState::on(Surface::Board, engine),
        UiState::hand(engine),
        UiState { picks: vec![0], mark, ..UiState::hand(engine) },
    ];
    let (mut found, mut next) = (Vec::new(), 0);
    while let Some(ui) = pads.get(next).cloned() {
        next += 1;
        let message = match scene::open(scene, &ui) {
            Some(Opened::Form(form)) => Message::default().buttons([super::Button::new("", form.control)]),
            _ if ui.is_of_a_hand() => scene::hand(scene, &ui),
            Some(Opened::Choices(message) | Opened::Page(message)) => message,
            None => scene::board(scene, engine),
        };
        for control in message.rows.into_iter().flat_map(of_a_row) {
            let opened = match control.clone() {
                Control::Scene(ui, Tap::Open(key)) => Some(ui.opening(key)),
                Control::Scene(ui, Tap::Show) if ui.path == [super::control::OVERFLOW] => Some(ui),
                _ => None,
            };
            pads.extend(opened.filter(|ui| !pads.contains(ui)));
            found.push(control);
        }
    }
    found
}

fn of_a_row(row: Row) -> Vec<Control> {
    match row {
        Row::Buttons(buttons) => buttons.into_iter().map(|button| button.control).collect(),
        Row::Menu(menu) => {
            let Control::Scene(ui, Tap::Menu) = &menu.control else { return vec![menu.control] };
            let control = |value: &str| {
                value
                    .parse()
                    .map_or_else(|_| Control::from_id(value).unwrap(), |tap| Control::Scene(ui.clone(), tap))
            };
            menu.choices.iter().map(|choice| control(&choice.value)).collect()
        }
    }
}

/// Returns how many controls it compared.
fn compare(scene: &Scene, engine: Engine) -> usize {
    let mut scrambled = scene.clone();
    let taps =
        scrambled.hand.iter_mut().flat_map(|hand| &mut hand.cards).filter_map(|held| held.tap.as_mut());
    taps.chain(&mut scrambled.offers).for_each(scramble);
    let found = controls(scene, engine);
    assert_eq!(found, controls(&scrambled, engine));
    assert!(found.iter().all(|control| control.id().len() <= super::limits::CONTROL_ID), "{found:?}");
    have_keys_of_their_own(&scene.offers);
    found.len()
}

fn have_keys_of_their_own(offers: &[Offer]) {
    for (place, offer) in offers.iter().enumerate() {
        let twin = offers[..place].iter().find(|other| other.key == offer.key);
        assert!(twin.is_none_or(|twin| twin.behavior == offer.behavior), "{twin:?} and {offer:?}");
        have_keys_of_their_own(offer.choices());
    }
}

#[test]
fn the_table_and_every_game_play_the_same_with_every_label_scrambled() {
    let compared = std::cell::Cell::new(0);
    sample_scenes(|scene| compared.set(compared.get() + compare(&scene, Engine::Game)));
    for seed in 0..6 {
        let mut game = Game::new(seed);
        for turn in 0..100 {
            let actor = game.actor();
            let action = game.action(&actor);
            game.go_on(game.try_on(&game.table, &actor, &action));
            let viewer = people()[turn % 3].id;
            let scene = TableViews::new(Arc::new(game.table.clone())).scene_for(viewer, &Log::default());
            if turn % 5 == 0 {
                compared.set(compared.get() + compare(&scene.reveal_to(viewer).unwrap(), Engine::Table));
            }
        }
    }
    assert!(compared.get() > 10_000, "{compared:?}");
}
