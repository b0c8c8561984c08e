//! One suite for both databases.

#[path = "../../tests/it/support/postgres.rs"]
pub(super) mod scratch;

use futures_util::future::join_all;

use super::pruning::UNDO_STEPS;
use super::*;
use crate::deck::Deck;
use crate::ids::{Person, TableKey, UserId};

const HERE: TableKey = TableKey { guild: Some(1 << 60), channel: 7 };
const DM: TableKey = TableKey { guild: None, channel: 8 };
const ADA: UserId = UserId(1 << 59);
const UNUSED: StoredState = StoredState { seq: 0, next_seq: 1, board: None, cue: None, snapshot: Vec::new() };

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("cutdeck.db");
                super::$test(super::Store::open(path.to_str().unwrap()).await.unwrap()).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let database = super::scratch::Postgres::new().await;
                super::$test(super::Store::open(&database.url()).await.unwrap()).await;
            }
        )*}
    };
}

on_both! {
    a_commit_is_read_back_as_it_was_written,
    of_rival_commits_exactly_one_is_done,
    a_repeated_interaction_changes_nothing,
    a_failing_statement_takes_the_whole_commit_with_it,
    games_deadlines_come_earliest_first_and_by_shard,
    pruning_keeps_all_history_recent_rows_and_the_last_undo_steps,
    a_deck_version_stays_while_any_channel_uses_it,
    erasing_a_channel_spares_the_others_and_stops_a_stale_commit,
    erasing_a_channel_takes_game_results_only_outside_a_server,
    a_removal_keeps_its_first_date_until_the_bot_is_added_again,
    a_batch_of_the_journal_is_bounded_in_bytes,
}

/// Happens at `seq` milliseconds.
fn entry(seq: u64) -> NewEntry {
    NewEntry {
        interaction: Some(rand::random::<u64>() >> 1),
        at: Timestamp(seq.cast_signed()),
        actor: Some(Person { id: ADA, name: "Ada'; -- $1 \0🂡".into() }),
        events: vec![0, 255, 1],
        undo: Some(vec![9]),
        also: Vec::new(),
    }
}

fn commit(key: TableKey, seq: u64, entry: &NewEntry) -> Commit<'_> {
    Commit {
        key,
        kind: StateKind::Table,
        seq,
        is_first: seq == 1,
        snapshot: b"\0\xff",
        deadline: None,
        new_decks: &[],
        new_people: &[],
        entry,
    }
}

async fn play(store: &Store, key: TableKey, kind: StateKind, actions: u64) {
    for seq in 1..=actions {
        assert_eq!(
            store.commit(&Commit { kind, ..commit(key, seq, &entry(seq)) }).await.unwrap(),
            Outcome::Done
        );
    }
}

async fn number(store: &Store, select: Statement) -> u64 {
    store.query_one(select).await.unwrap().unwrap().number().unwrap()
}

async fn a_commit_is_read_back_as_it_was_written(store: Store) {
    assert_eq!(store.state(DM, StateKind::Table).await.unwrap(), UNUSED);
    let posted = |message| Posted { message: Some(message), cue: Some(u64::MAX) };
    assert!(store.set_board(DM, StateKind::Table, None, posted(5)).await.unwrap());
    assert!(!store.set_board(DM, StateKind::Table, None, posted(6)).await.unwrap());
    play(&store, DM, StateKind::Table, 2).await;
    let by_the_bot = NewEntry { interaction: None, actor: None, undo: None, ..entry(3) };
    assert_eq!(store.commit(&commit(DM, 3, &by_the_bot)).await.unwrap(), Outcome::Done);

    let expected = StoredState {
        seq: 3,
        next_seq: 4,
        board: Some(5),
        cue: Some(u64::MAX),
        snapshot: b"\0\xff".to_vec(),
    };
    assert_eq!(store.state(DM, StateKind::Table).await.unwrap(), expected);
    assert_eq!(store.state(DM, StateKind::Game).await.unwrap(), UNUSED);
    let journal = store.journal(DM, 2, 10, ANY_SIZE).await.unwrap();
    assert_eq!(journal.iter().map(|entry| entry.seq).collect::<Vec<_>>(), [2, 1]);
    assert_eq!((journal[0].actor.name.as_str(), &*journal[0].events), ("Ada'; -- $1 🂡", &[0, 255, 1][..]));
    assert_eq!(store.undo_patch(DM, 2).await.unwrap(), Some(vec![9]));
    assert_eq!(store.undo_patch(DM, 3).await.unwrap(), None);
    assert_eq!(store.channels_of_user(ADA).await.unwrap(), [DM]);
}

async fn of_rival_commits_exactly_one_is_done(store: Store) {
    for seq in 1..=3 {
        let rival = async |_| store.commit(&commit(HERE, seq, &entry(seq))).await.unwrap();
        let outcomes = join_all((0..4).map(rival)).await;
        let count = |wanted| outcomes.iter().filter(|outcome| **outcome == wanted).count();
        assert_eq!((count(Outcome::Done), count(Outcome::Conflict)), (1, 3));
    }
    assert_eq!(store.journal(HERE, 99, 99, ANY_SIZE).await.unwrap().len(), 3);
}

async fn a_repeated_interaction_changes_nothing(store: Store) {
    let entry = entry(1);
    assert_eq!(store.commit(&commit(HERE, 1, &entry)).await.unwrap(), Outcome::Done);
    assert_eq!(store.commit(&commit(HERE, 2, &entry)).await.unwrap(), Outcome::Duplicate);
    assert_eq!(store.state(HERE, StateKind::Table).await.unwrap().seq, 1);
}

async fn a_failing_statement_takes_the_whole_commit_with_it(store: Store) {
    let doomed = NewEntry { also: vec![sql!("INSERT INTO pulse (id, at) VALUES (1, NULL)")], ..entry(1) };
    let (failing, sound) = (commit(HERE, 1, &doomed), entry(1));
    let sound = commit(DM, 1, &sound);
    let (failed, done) = tokio::join!(store.commit(&failing), store.commit(&sound));
    assert!(matches!(failed, Err(StoreError::Failed(_))), "{failed:?}");
    assert_eq!(done.unwrap(), Outcome::Done);
    assert_eq!(store.state(HERE, StateKind::Table).await.unwrap().seq, 0);
    store.check_writable().await.unwrap();
}

async fn games_deadlines_come_earliest_first_and_by_shard(store: Store) {
    for (key, at) in [(HERE, 20), (DM, 10), (TableKey { channel: 9, ..HERE }, 31)] {
        let entry = entry(1);
        let timed = Commit { kind: StateKind::Game, deadline: Some(Timestamp(at)), ..commit(key, 1, &entry) };
        store.commit(&timed).await.unwrap();
    }
    let due = async |shards| store.deadlines(StateKind::Game, Timestamp(30), shards, 3).await.unwrap();
    assert_eq!(due(0..=2).await, [(DM, Timestamp(10)), (HERE, Timestamp(20))]);
    assert_eq!(due(0..=0).await, [(DM, Timestamp(10))]);
    assert_eq!(due(1..=1).await, [(HERE, Timestamp(20))]);
    assert_eq!(due(2..=2).await, []);
}

async fn pruning_keeps_all_history_recent_rows_and_the_last_undo_steps(store: Store) {
    play(&store, HERE, StateKind::Table, UNDO_STEPS + 20).await;
    play(&store, HERE, StateKind::Game, 8).await;
    store.execute(vec![Statement::mark_undone(HERE, UNDO_STEPS + 20)]).await.unwrap();
    let left = async || {
        [
            number(&store, sql!("SELECT count(*) FROM journal WHERE kind = 0")).await,
            number(&store, sql!("SELECT min(seq) FROM journal WHERE kind = 0 AND undo IS NOT NULL")).await,
            number(&store, sql!("SELECT min(seq) FROM journal WHERE kind = 0 AND interaction IS NOT NULL"))
                .await,
            number(&store, sql!("SELECT count(*) FROM journal WHERE kind = 1")).await,
        ]
    };
    store.prune_journals(Timestamp(6)).await.unwrap();
    assert_eq!(left().await, [UNDO_STEPS + 20, 6, 6, 3]);
    store.prune_journals(Timestamp(1000)).await.unwrap();
    assert_eq!(left().await, [UNDO_STEPS + 20, 20, 20, 0]);
}

async fn a_deck_version_stays_while_any_channel_uses_it(store: Store) {
    let library = crate::import::built_in();
    let decks: Vec<Arc<Deck>> = library.decks().take(1).map(|deck| deck.open().unwrap()).collect();
    let take_up =
        async |key| store.commit(&Commit { new_decks: &decks, ..commit(key, 1, &entry(1)) }).await.unwrap();
    let stored = async || {
        store.prune_deck_versions().await.unwrap();
        store.deck_version(decks[0].version()).await.unwrap()
    };
    assert_eq!((take_up(HERE).await, take_up(DM).await), (Outcome::Done, Outcome::Done));
    store.erase_channel(HERE).await.unwrap();
    assert_eq!(stored().await, Some(decks[0].to_stored()));
    store.erase_channel(DM).await.unwrap();
    assert_eq!(stored().await, None);
    assert_eq!(take_up(HERE).await, Outcome::Done);
    assert!(stored().await.is_some());
}

async fn erasing_a_channel_spares_the_others_and_stops_a_stale_commit(store: Store) {
    play(&store, HERE, StateKind::Table, 3).await;
    play(&store, HERE, StateKind::Game, 1).await;
    play(&store, DM, StateKind::Table, 2).await;
    store.erase_channel(HERE).await.unwrap();
    assert_eq!(store.commit(&commit(HERE, 4, &entry(4))).await.unwrap(), Outcome::Conflict);
    assert_eq!(number(&store, sql!("SELECT count(*) FROM journal")).await, 2);
    assert_eq!(number(&store, sql!("SELECT count(*) FROM states")).await, 1);
    assert_eq!(store.channels_of_user(ADA).await.unwrap(), [DM]);
    store.erase_channel(DM).await.unwrap();
    assert_eq!(store.state(HERE, StateKind::Table).await.unwrap().next_seq, 4);
    let first = store.commit(&Commit { is_first: true, ..commit(HERE, 4, &entry(4)) }).await;
    assert_eq!(first.unwrap(), Outcome::Done);
}

async fn erasing_a_channel_takes_game_results_only_outside_a_server(store: Store) {
    let first_channel = TableKey { channel: HERE.guild_or_zero(), ..HERE };
    let ada = crate::matches::Finisher {
        user: Some(ADA),
        name: "Ada".into(),
        place: 1,
        won: true,
        score: Some(-3),
        rounds: vec![-3],
    };
    let finished =
        crate::matches::Finished { key: "hearts".into(), name: "Hearts".into(), players: vec![ada] };
    for (key, left) in [(DM, 0), (first_channel, 1)] {
        store.execute(Statement::keep_match(key, StateKind::Game, 1, Timestamp(5), &finished)).await.unwrap();
        assert_eq!(store.matches(key, true, 9).await.unwrap()[0].finished, finished);
        store.erase_channel(key).await.unwrap();
        assert_eq!(store.results(key).await.unwrap().len(), left);
        assert_eq!(store.matches(key, true, 9).await.unwrap(), []);
    }
}

async fn a_batch_of_the_journal_is_bounded_in_bytes(store: Store) {
    for seq in 1..=4 {
        let large = NewEntry { events: vec![0; 600_000], ..entry(seq) };
        store.commit(&commit(HERE, seq, &large)).await.unwrap();
    }
    assert_eq!(store.journal_batch(HERE, 4).await.unwrap(), 2);
    assert_eq!(store.journal_batch(HERE, 1).await.unwrap(), BATCH);
}

async fn a_removal_keeps_its_first_date_until_the_bot_is_added_again(store: Store) {
    let left = |at| Statement::left_server(1, 5, Timestamp(at));
    store.execute(vec![Statement::joined_server(1, 5), left(10), left(20)]).await.unwrap();
    assert_eq!(store.servers(1).await.unwrap(), [(5, Some(Timestamp(10)))]);
    assert_eq!(store.servers(2).await.unwrap(), []);
    store.execute(vec![Statement::joined_server(1, 5), Statement::forget_server(5)]).await.unwrap();
    assert_eq!(store.servers(1).await.unwrap(), [(5, None)]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn processes_that_start_together_migrate_postgres_once() {
    let database = scratch::Postgres::new().await;
    let url = database.url();
    for store in join_all((0..4).map(|_| Store::open(&url))).await {
        store.unwrap().check_writable().await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn sslmode_means_what_it_means_to_psql() {
    let authority = scratch::setting("TEST_POSTGRES_CA");
    let database = scratch::Postgres::new().await;
    let (named, misnamed) = (database.url(), database.url().replace("127.0.0.1", "localhost"));
    let encrypted = async |url: &str, query: &str| {
        let store = Store::open(&format!("{url}?{}", query.replace("CA", &authority))).await;
        match store {
            Ok(store) => Ok(number(&store, sql!("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
                .await
                == 1),
            Err(error) => Err(error.to_string()),
        }
    };
    assert_eq!(encrypted(&named, "sslmode=disable").await, Ok(false));
    assert_eq!(encrypted(&misnamed, "").await, Ok(true));
    assert_eq!(encrypted(&misnamed, "sslmode=require").await, Ok(true));
    assert_eq!(encrypted(&misnamed, "sslmode=verify-ca&sslrootcert=CA").await, Ok(true));
    assert_eq!(encrypted(&named, "sslmode=verify-full&sslrootcert=CA").await, Ok(true));
    let wrong_name = encrypted(&misnamed, "sslmode=verify-full&sslrootcert=CA").await.unwrap_err();
    assert!(wrong_name.contains("not valid for name"), "{wrong_name}");
    let unknown_signer = encrypted(&named, "sslmode=verify-full").await.unwrap_err();
    assert!(unknown_signer.contains("UnknownIssuer"), "{unknown_signer}");
}

/// A database's address through each PgBouncer. They have version 1 certificates, and speak TLS 1.2 and 1.3.
fn through_poolers(database: &scratch::Postgres) -> Vec<String> {
    let (url, poolers) = (database.url(), scratch::setting("TEST_POOLERS"));
    let (_, name) = url.rsplit_once('/').unwrap();
    poolers.split_whitespace().map(|pooler| format!("{pooler}/{name}")).collect()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn many_connections_share_a_transaction_pooler() {
    let database = scratch::Postgres::new().await;
    for (guild, url) in (1..).zip(through_poolers(&database)) {
        let stores = join_all((0..2).map(|_| Store::open(&url))).await;
        let play_at = async |(channel, store): (u64, &Store)| {
            let key = TableKey { guild: Some(guild), channel };
            for seq in 1..=3 {
                for expected in [Outcome::Done, Outcome::Conflict] {
                    assert_eq!(store.commit(&commit(key, seq, &entry(seq))).await.unwrap(), expected);
                }
                assert_eq!(store.state(key, StateKind::Table).await.unwrap().seq, seq);
            }
        };
        join_all((0..12).zip(stores.iter().map(|it| it.as_ref().unwrap()).cycle()).map(play_at)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_version_1_certificate_encrypts_and_is_trusted_only_when_named_itself() {
    let database = scratch::Postgres::new().await;
    let [own, other] = ["TEST_POOLER_CERTIFICATE", "TEST_POSTGRES_CA"].map(scratch::setting);
    for url in through_poolers(&database) {
        for query in ["sslmode=prefer", "sslmode=require", &format!("sslmode=verify-ca&sslrootcert={own}")] {
            Store::open(&format!("{url}?{query}")).await.unwrap().check_writable().await.unwrap();
        }
        for query in [format!("verify-ca&sslrootcert={other}"), format!("verify-full&sslrootcert={own}")] {
            let refusal = Store::open(&format!("{url}?sslmode={query}")).await.err().unwrap().to_string();
            assert!(refusal.contains("of version 1"), "{refusal}");
        }
    }
}
