//! Dealing again what a viewer cannot see changes none of the views that are made for them.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::stage::names;
use super::{Game, people};
use crate::ids::{Person, UserId};
use crate::table::*;

fn lying(cards: &[Lying]) -> Vec<String> {
    let describe = |it: &Lying| {
        format!("{:?}", (names(it.seen.card()), it.face_up, &it.played_by, it.sideways, it.counters))
    };
    cards.iter().map(describe).collect()
}

fn table_as_seen(view: TableView) -> Vec<String> {
    let piles =
        view.piles.iter().map(|it| format!("{:?}", (&it.name, it.key, it.size, it.at, lying(&it.lying))));
    let seats =
        view.seats.iter().map(|it| format!("{:?}", (&it.player, lying(&it.hand), it.points, &it.counters)));
    let choice = |(choice, press): &(Option<Choice>, ButtonPress)| match choice {
        Some(Choice::Card { lying, entry, .. }) => format!("{:?}", (names(lying.seen.card()), entry, press)),
        other => format!("{other:?} {press:?}"),
    };
    let buttons = view.setup.iter().flat_map(|setup| &setup.buttons);
    let buttons =
        buttons.map(|it| format!("{} {:?}", it.label, it.choices.iter().map(choice).collect::<Vec<_>>()));
    let rest = format!("{:?}", (&view.can_draw, view.discards, &view.play_to, &view.turn, &view.counters));
    piles.chain(seats).chain(buttons).chain([rest]).collect()
}

fn received(game: &Game, table: &Table, viewer: UserId, actor: &Person, action: &Action) -> Vec<String> {
    let Applied { table: after, events, .. } = match game.try_on(table, actor, action) {
        Ok(applied) => applied,
        Err(why) => return Vec::from_iter((actor.id == viewer).then(|| why.to_string())),
    };
    let shelf = after.shelf().joined(table.shelf());
    let undoing = after.undoing(actor, &events, table, game.context(actor)).unwrap_or_default();
    let events = Vec::from_iter(events.iter().chain(&undoing).map(|event| event.view(&shelf, Some(viewer))));
    let views = TableViews::new(Arc::new(after));
    let hand = views.hand(viewer).reveal_to(viewer).unwrap();
    let own = [hand.cards, hand.passing, views.returnable(viewer).reveal_to(viewer).unwrap()];
    let mut all: Vec<_> = events.iter().map(|it| format!("{:?} {:?}", it.facts, names(&it.cards))).collect();
    all.extend(own.iter().map(|cards| names(cards).join(" ")));
    all.extend(
        [views.table(), views.table_for(viewer).reveal_to(viewer).unwrap()]
            .into_iter()
            .flat_map(table_as_seen),
    );
    all
}

#[test]
fn no_view_depends_on_a_card_that_its_viewer_cannot_see() {
    let (mut rng, mut noticed_by_another) = (StdRng::seed_from_u64(0), 0);
    for seed in 0..10 {
        let mut game = Game::new(seed);
        for turn in 0..130 {
            let (actor, viewer, other) = (game.actor(), people()[turn % 3].id, people()[(turn + 1) % 3].id);
            let action = game.action(&actor);
            let redealt = game.redealt(viewer, &actor, &action, &mut rng);
            let seen_by =
                |user| [&game.table, &redealt].map(|table| received(&game, table, user, &actor, &action));
            let [real, twin] = seen_by(viewer);
            let difference = real.iter().zip(&twin).find(|(real, twin)| real != twin);
            assert!(
                real == twin,
                "seed {seed}, turn {turn}: {viewer:?} can tell after {actor:?} did {action:?}\n{difference:#?}"
            );
            noticed_by_another +=
                usize::from(turn % 10 == 0 && matches!(seen_by(other), [real, twin] if real != twin));
            game.go_on(game.try_on(&game.table, &actor, &action));
        }
    }
    // Somebody whose own cards were dealt again does notice, so the comparison can fail.
    assert!(noticed_by_another > 15, "{noticed_by_another}");
}
