//! Random play through the store.

use rand::RngExt;

use super::*;
use crate::table::tests::{Game, people};
use crate::table::{PlaceName, Table, TableViews};

/// All that undo has to bring back. A deck that the undone action brought to the table stays there, whole.
fn outline(views: &TableViews) -> String {
    let table = views.table();
    let piles = table
        .piles
        .iter()
        .filter(|it| it.size > 0 && !matches!(it.name, PlaceName::Draw(_) | PlaceName::Removed(_)));
    let piles: Vec<_> = piles.map(|pile| (&pile.name, pile.size, pile.changed)).collect();
    let hands = people().map(|it| views.hand(it.id).reveal_to(it.id).unwrap().cards);
    let hands = hands.map(|cards| cards.iter().map(|card| card.handle()).collect::<Vec<_>>());
    format!("{} {piles:?} {hands:?} {:?}", table.step, table.counters)
}

#[tokio::test]
async fn whatever_is_played_and_undone_undo_retraces_it_to_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path().join("cutdeck.db").to_str().unwrap()).await.unwrap();
    let tables = Tables::new(&Shared::new(store));
    let mut interactions = 1..;
    for seed in 0..12 {
        let (mut game, key) = (Game::new(seed), TableKey { guild: None, channel: seed });
        let mut earlier = Vec::new();
        for turns_left in (0..120).rev() {
            game.table = Table::clone(tables.live.lock(key).await.unwrap().state());
            let (actor, interaction) = (game.actor(), interactions.next().unwrap());
            let action = game.action(&actor);
            let call = Call { key, interaction, actor, moderator: true, at: Timestamp(0) };
            let now = outline(&tables.look(key).await.unwrap());
            if !earlier.is_empty() && (earlier.len() >= turns_left || game.rng.random_ratio(1, 5)) {
                let (undone, _) = tables.undo(&call, &game.library, None).await.unwrap();
                assert_eq!(Some(outline(&undone.views)), earlier.pop(), "seed {seed}");
            } else if tables.act(&call, &game.library, &action, &[]).await.is_ok() {
                earlier.push(now);
            }
        }
    }
}

#[tokio::test]
async fn a_game_that_is_held_up_delays_no_other_games_clock() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path().join("cutdeck.db").to_str().unwrap()).await.unwrap();
    let service = Arc::new(Service::new(store, Folder::open(None).unwrap()));
    let library = service.libraries.without_own_decks();
    let [stuck, other] = [1, 2].map(|channel| TableKey { guild: None, channel });
    for key in [stuck, other] {
        // A lobby that was opened long ago is due to close.
        let call = Call {
            key,
            interaction: key.channel,
            actor: people()[0].clone(),
            moderator: false,
            at: Timestamp(0),
        };
        service.games.open(&call, None, crate::games::Listed::Kittens, (&library, None)).await.unwrap();
    }
    let _held = service.games.live.lock(stuck).await.unwrap();
    let second_one_closes = async {
        let due =
            async || service.store.deadlines(StateKind::Game, Timestamp(i64::MAX), 0..=0, 1).await.unwrap();
        let first = due().await.into_iter().find(|(key, _)| *key == other).unwrap();
        while due().await.contains(&first) {
            service.shards_connected(&[0], 1);
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
    };
    tokio::select! {
        settled = tokio::time::timeout(std::time::Duration::from_secs(40), second_one_closes) => settled.unwrap(),
        () = Arc::clone(&service).run() => panic!("the service stopped"),
    }
}
