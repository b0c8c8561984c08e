//! No hidden card reaches anybody: deal again all that a viewer cannot see, and all that they get is the same.

use std::fmt::{Debug, Write};
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::decks::{actions, history, journal::Journal, panel, spread};
use super::scene::{self};
use super::suggestions::{self, Places};
use super::table::mover::{self};
use super::table::{self, details, initiative};
use super::{reader, refusal};
use crate::ids::{Person, Timestamp, UserId};
use crate::present::control::{MoveState, UiState};
use crate::scene::Engine;
use crate::table::scene::Log;
use crate::table::tests::{Game, people};
use crate::table::{Action, Applied, Context, DeckRef, Event, Journaled, Table, TableViews};

/// Every message, control, picture and suggestion that an action could lead to for one viewer. Messages
/// become JSON and scenes become pixels by functions of nothing else.
fn received(game: &Game, table: &Table, viewer: UserId, actor: &Person, action: &Action) -> String {
    let mut all = String::new();
    let mut add = |what: &dyn Debug| writeln!(all, "{what:?}").unwrap();
    let Applied { table: after, events, .. } = match game.try_on(table, actor, action) {
        Ok(applied) => applied,
        Err(why) if actor.id == viewer => return format!("{:?}", refusal::refused(&why)),
        Err(_) => return all,
    };
    let shelf = after.shelf().joined(table.shelf());
    let journaled = |events: &[Event]| Journaled {
        step: 1,
        at: Timestamp(0),
        actor: actor.clone(),
        undone: false,
        events: events.to_vec(),
        shelf: shelf.clone(),
    };
    let views = |events| {
        let done = journaled(events);
        [done.public(), done.private(viewer).reveal_to(viewer).unwrap()]
    };
    let [public, own] = views(&events);
    let undoing =
        after.undoing(actor, &events, table, Context { moderator: true, ..game.context(actor) }).unwrap();
    let [undone, own_undone] = views(&undoing);

    let (step, library, views) = (after.step(), &game.library, TableViews::new(Arc::new(after)));
    let view = views.table();
    add(&actions::undone(&undone, &public, &view));
    add(&table::line(&public, &view));
    add(&table::line(&own, &view));
    add(&initiative::order(&public, &view));
    // A scene is compared whole, with its motions, as well as in the messages that draw it.
    let everyones = views.scene(&Log::of([journaled(&events)]));
    add(&everyones);
    add(&scene::board(&everyones, Engine::Table));
    add(&details::details(&everyones, 0));
    add(&reader::page_of_record(&own, 0));
    let records = [own_undone, own];
    add(&history::page(&records, None, Vec::new()));
    let mut journal = Journal::new(0, None);
    journal.add(&records);
    add(&journal.into_message().files.pop().map(|file| String::from_utf8(file.bytes)));

    let log = Log::of([journaled(&undoing), journaled(&events)]);
    let own = views.scene_for(viewer, &log).reveal_to(viewer).unwrap();
    let mark = own.hand.as_ref().map_or(0, |hand| hand.mark);
    add(&own);
    add(&scene::hand(&own, &UiState::default()));
    add(&scene::hand(&own, &UiState { mark, picks: vec![0], ..UiState::default() }));
    let from = view.piles.iter().map(|pile| pile.key).collect();
    add(&mover::dialog(&view, viewer, MoveState { from, ..MoveState::default() }, ""));
    if let Some(deck) = views.recent_decks(library).first() {
        let deck = views.deck(&DeckRef::Id(deck.id()), viewer, library).unwrap();
        add(&actions::drawn(&records[1], &deck));
        add(&panel::panel(&deck, None, &views, viewer, library));
    }
    for laid in step.saturating_sub(30)..=step {
        let view =
            views.public_spread(laid).or_else(|| views.private_spread(laid, viewer)?.reveal_to(viewer));
        view.inspect(|view| add(&spread::spread(view, Some(&public))));
    }
    for pile in &view.piles {
        add(&reader::page_of_cards(
            reader::Readable::Pile(pile.key),
            "",
            &views.on_show(pile.key).unwrap().1,
            0,
        ));
    }
    add(&suggestions::places("", Places::Destinations, &views, viewer, library));
    add(&suggestions::cards("", &views.returnable(viewer).reveal_to(viewer).unwrap()));
    for place in ["Table", "Pile", "Plain", "Plain discards", "bo's hand", "Dummy", "ada's spread"] {
        add(&suggestions::cards("", &views.nameable(place, viewer, library).reveal_to(viewer).unwrap()));
    }
    all
}

#[test]
fn dealing_again_what_a_viewer_cannot_see_changes_nothing_that_they_receive() {
    let (mut rng, mut noticed_by_another) = (StdRng::seed_from_u64(0), 0);
    for seed in 0..8 {
        let mut game = Game::new(seed);
        for turn in 0..130 {
            let (actor, viewer, other) = (game.actor(), people()[turn % 3].id, people()[(turn + 1) % 3].id);
            let action = game.action(&actor);
            let redealt = game.redealt(viewer, &actor, &action, &mut rng);
            let [real, twin] =
                [&game.table, &redealt].map(|table| received(&game, table, viewer, &actor, &action));
            if let Some((real, twin)) = real.lines().zip(twin.lines()).find(|(real, twin)| real != twin) {
                panic!(
                    "seed {seed}, turn {turn}: {viewer:?} can tell after {actor:?} did {action:?}\n{real}\n{twin}"
                );
            }
            assert_eq!(real.len(), twin.len(), "seed {seed}, turn {turn}: {action:?}");
            if turn % 10 == 0 {
                let [real, twin] =
                    [&game.table, &redealt].map(|table| received(&game, table, other, &actor, &action));
                noticed_by_another += usize::from(real != twin);
            }
            game.go_on(game.try_on(&game.table, &actor, &action));
        }
    }
    // Somebody whose own hand was dealt again does notice, so the comparison can fail.
    assert!(noticed_by_another > 10, "{noticed_by_another}");
}
