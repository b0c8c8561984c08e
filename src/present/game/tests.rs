//! The games' scenes as Discord's messages.

use super::*;
use crate::deck::{Card, DeckId};
use crate::games::kittens::tests::Table;
use crate::games::kittens::{CardList, Kind, Mix, catalogue};
use crate::games::tests::{presses, sample_scenes};
use crate::games::{Action, Choice, Step};
use crate::present::control::{Tap, UiState};
use crate::present::scene::{self};
use crate::present::{Control, Message, Row, limits};
use crate::scene::{Command, Engine, OfferKey, PageId, Scene};
use crate::text::length;

#[track_caller]
fn assert_fits(message: &Message) {
    assert!(message.embeds.iter().map(|embed| embed.length()).sum::<usize>() <= limits::EMBED_TOTAL);
    for embed in &message.embeds {
        assert!(length(&embed.title) <= limits::TITLE && length(&embed.description) <= limits::DESCRIPTION);
        assert!(embed.fields.iter().all(|field| length(&field.value) <= limits::FIELD_VALUE));
    }
    assert!(message.rows.len() <= limits::ROWS);
}

/// Every command that can be reached from a hand, by way of all its dialogs and pages.
fn reachable(scene: &Scene) -> Vec<Command> {
    let (mut pads, mut commands, mut seen) = (vec![UiState::hand(Engine::Game)], Vec::new(), 0);
    while let Some(ui) = pads.get(seen).cloned() {
        seen += 1;
        let message = scene::hand(scene, &ui);
        assert_fits(&message);
        let controls = message.rows.iter().flat_map(|row| match row {
            Row::Buttons(buttons) => Vec::from_iter(buttons.iter().map(|button| button.control.clone())),
            Row::Menu(menu) if matches!(menu.control, Control::Scene(_, Tap::Select)) => Vec::new(),
            Row::Menu(menu) => {
                let Control::Scene(ui, _) = &menu.control else { panic!("{menu:?}") };
                assert!(menu.choices.iter().all(|choice| choice.value.len() <= limits::CONTROL_ID));
                let control = |value: &String| {
                    value
                        .parse()
                        .map(|tap| Control::Scene(ui.clone(), tap))
                        .ok()
                        .or_else(|| Control::from_id(value))
                };
                menu.choices.iter().map(|choice| control(&choice.value).unwrap()).collect()
            }
        });
        for control in controls {
            let next = match control {
                Control::Scene(_, Tap::Do(command)) => {
                    assert!(
                        Control::Scene(ui.cleared(), Tap::Do(command.clone())).id().len()
                            <= limits::CONTROL_ID
                    );
                    commands.push(command);
                    continue;
                }
                Control::Scene(ui, Tap::Show) => ui,
                Control::Scene(ui, Tap::Open(label)) => ui.opening(label),
                Control::Scene(ui, Tap::Turn(menu_page)) => UiState { menu_page, ..ui },
                _ => continue,
            };
            if !pads.contains(&next) {
                pads.push(next);
            }
        }
    }
    commands
}

#[track_caller]
fn assert_playable(scene: &Scene) {
    let reached = reachable(scene);
    // Copies of a card share a button.
    let mut scene = scene.clone();
    let mut faces = Vec::new();
    for held in scene.hand.iter_mut().flat_map(|hand| &mut hand.cards) {
        held.tap.take_if(|_| held.side.face().is_some() && faces.contains(&held.side));
        faces.extend(held.tap.is_some().then(|| held.side.clone()));
    }
    for press in presses(&scene).iter().filter(|press| press.cards.is_empty() && press.answers.is_empty()) {
        assert!(reached.contains(&press.command), "{press:?} has no button in {}", scene.title);
    }
}

#[test]
fn every_game_at_its_largest_fits_discords_limits_and_has_a_control_for_each_move() {
    sample_scenes(|scene| match scene.hand {
        Some(_) => assert_playable(&scene),
        None => assert_fits(&scene::board(&scene, Engine::Game)),
    });
    crate::games::all(&crate::import::built_in()).for_each(|game| assert_fits(&pages::rules(&game.about())));
}

/// Cards with the longest text that is allowed, all of it in need of escaping.
fn wordy_mix() -> Mix {
    let kinds = Kind::ALL.iter().flat_map(|kind| [kind; 4]).chain([&Kind::Cat; 30]);
    let cards = kinds.enumerate().map(|(number, kind)| Card {
        id: format!("c{number}"),
        name: format!("{number:*<80}"),
        subtitle: "_".repeat(80),
        text: "x".repeat(500),
        kind: kind.rule().key.into(),
        copies: if *kind == Kind::Defuse { 2 } else { 1 },
        ..Card::default()
    });
    Mix::new("Wordy", &cards.collect::<Vec<_>>()).unwrap()
}

#[test]
fn every_card_of_a_huge_and_wordy_kitten_hand_can_be_read_and_played() {
    let (mix, held) = (wordy_mix(), Vec::from_iter((12..82).map(|number| format!("c{number}"))));
    let mut table = Table::lobby(mix.clone(), 2);
    table.act(0, Action::Start).unwrap();
    table.rig(&[&held.join(" "), "cat"], "kitten");
    let scene = table.scene(0);
    assert_playable(&scene);
    let pages = (0..70).map(|page| scene::read_cards(&scene, &UiState::hand(Engine::Game), page));
    let mut titles: Vec<_> =
        pages.inspect(assert_fits).flat_map(|page| page.embeds).map(|embed| embed.title).collect();
    titles.sort();
    titles.dedup();
    assert_eq!(titles.len(), 70);

    let (list, library) = (CardList { step: Step(1), mix: &mix, players: 10 }, crate::import::built_in());
    assert_fits(&scene::page(&catalogue::list_page(list, &library, 0), PageId::Catalogue(0), 0));
    let key = OfferKey::of("c1");
    assert_fits(&scene::page(&catalogue::card_page(list, &library, key).unwrap(), PageId::Card(key), 0));
}

#[test]
fn the_catalogues_largest_controls_fit_in_an_id() {
    let step = Step(99_999_999_999_999_999);
    for choice in [Choice::Copies(step, OfferKey(u32::MAX), u16::MAX), Choice::Deck(step, DeckId(u64::MAX))] {
        assert!(scene::button(&choice.offer("")).control.id().len() <= limits::CONTROL_ID, "{choice:?}");
    }
}
