//! No hidden card reaches a browser: deal again all that a viewer cannot see, and every byte that they get is the same.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::faces::Seen;
use super::updates::Sent;
use super::{order, play};
use crate::games::tests::redealt_scenes;
use crate::ids::{Person, Timestamp, UserId};
use crate::scene::{Engine, Scene};
use crate::service::PassId;
use crate::table::scene::Log;
use crate::table::tests::{Game, people};
use crate::table::{Action, Applied, Journaled, Table, TableViews};

/// What a page is sent that opens at `table`, sees an action, and is then reloaded; and the same for a stream.
/// A picture is a function of the face that its address names.
fn received(game: &Game, table: &Table, viewer: UserId, actor: &Person, action: &Action) -> Vec<String> {
    let new_socket = || Sent::new(Seen::new(PassId([0; 16]), super::Seal::default()));
    let before = TableViews::new(Arc::new(table.clone()));
    let first = before.scene_for(viewer, &Log::default()).reveal_to(viewer).unwrap();
    let hand_order = first
        .hand
        .as_ref()
        .and_then(|hand| order::remember(Some(hand), &[2, 0, 1], hand.mark).ok())
        .unwrap_or_default();
    let (mut own, mut stream, mut all) = (new_socket(), new_socket(), Vec::new());
    all.extend(own.update(Engine::Table, &first, false));
    all.extend(stream.update(Engine::Table, &before.scene(&Log::default()), false));

    let Applied { table: after, events, .. } = match game.try_on(table, actor, action) {
        Ok(applied) => applied,
        Err(why) => {
            return all
                .into_iter()
                .chain((actor.id == viewer).then(|| play::refused(&mut new_socket(), 1, &why.into())))
                .collect();
        }
    };
    let shelf = after.shelf().joined(table.shelf());
    let done = Journaled { step: 1, at: Timestamp(0), actor: actor.clone(), undone: false, events, shelf };
    let (private, log) = (done.private(viewer), Log::of([done]));
    let after = TableViews::new(Arc::new(after));
    // The others read the log first, and what was worded for them must not reach this viewer.
    people().iter().for_each(|other| drop(after.scene_for(other.id, &log)));
    let scene = after.scene_for(viewer, &log).reveal_to(viewer).unwrap();
    let mut scene = Scene { seq: 1, ..scene };
    scene.hand.iter_mut().for_each(|hand| order::arrange(hand, &hand_order));
    let public = Scene { seq: 1, ..after.scene(&log) };
    all.extend(own.update(Engine::Table, &scene, false));
    all.push(own.done(1, None, play::peek(viewer, Some(private)).as_ref()));
    all.extend(
        [&scene, &public].map(|it| super::log::Followed::default().follow(Engine::Table, &it.log).unwrap()),
    );
    all.extend(stream.update(Engine::Table, &public, false));
    all.extend(new_socket().update(Engine::Table, &scene, false));
    all
}

#[test]
fn dealing_again_what_a_viewer_cannot_see_changes_no_byte_that_their_browser_gets() {
    let (mut rng, mut noticed_by_another) = (StdRng::seed_from_u64(0), 0);
    for seed in 0..4 {
        let mut game = Game::new(seed);
        for turn in 0..130 {
            let (actor, viewer, other) = (game.actor(), people()[turn % 3].id, people()[(turn + 1) % 3].id);
            let action = game.action(&actor);
            let redealt = game.redealt(viewer, &actor, &action, &mut rng);
            let as_seen_by =
                |user| [&game.table, &redealt].map(|table| received(&game, table, user, &actor, &action));
            let [real, twin] = as_seen_by(viewer);
            assert_eq!(
                real, twin,
                "seed {seed}, turn {turn}: {viewer:?} can tell after {actor:?} did {action:?}"
            );
            if turn % 5 == 0 {
                let [real, twin] = as_seen_by(other);
                noticed_by_another += usize::from(real != twin);
            }
            game.go_on(game.try_on(&game.table, &actor, &action));
        }
    }
    // Somebody whose own hand was dealt again does notice, so the comparison can fail.
    assert!(noticed_by_another > 10, "{noticed_by_another}");
}

#[test]
fn nor_does_it_in_any_of_the_games() {
    let new_socket = || Sent::new(Seen::new(PassId([0; 16]), super::Seal::default()));
    for viewer in [None, Some(UserId(1))] {
        for (game, steps) in redealt_scenes(viewer).into_iter().enumerate() {
            let (mut sockets, mut noticed) = ([new_socket(), new_socket(), new_socket()], 0_usize);
            // In Golf, for one, nobody holds cards of their own.
            let has_a_hand =
                steps.iter().any(|[real, ..]| real.hand.as_ref().is_some_and(|it| !it.cards.is_empty()));
            for (seq, scenes) in (1_u64..).zip(steps) {
                // What a page gets that has been open all along, and one that opens now.
                let mut received: Vec<[Option<String>; 2]> = Vec::new();
                for (socket, scene) in sockets.iter_mut().zip(scenes) {
                    let scene = Scene { seq, ..scene };
                    let first = new_socket().update(Engine::Game, &scene, true);
                    received.push([socket.update(Engine::Game, &scene, true), first]);
                }
                assert_eq!(received[0], received[1], "game {game}, step {seq}: {viewer:?} can tell");
                noticed += usize::from(received[0] != received[2]);
            }
            // A player whose own hand was dealt again does notice, so the comparison can fail.
            assert!(
                if has_a_hand { noticed > 0 } else { viewer.is_some() || noticed == 0 },
                "game {game}, {viewer:?}"
            );
        }
    }
}
