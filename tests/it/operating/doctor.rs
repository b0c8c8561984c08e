//! `cutdeck doctor`, with each fault that it names.

use std::fs;
use std::net::TcpListener;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::any;
use cutdeck::sandbox::{Route, TOKEN};
use serde_json::{Value, json};

use super::*;
use crate::support::Outage;

const SECRET: &str = "the-client-secret";

/// What it prints with these settings changed, and the lines that are faults.
fn doctor(world: &World, settings: &[(&str, &str)]) -> (String, Vec<String>) {
    let output = world.command().envs(settings.iter().copied()).arg("doctor").output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let faults: Vec<_> = said.lines().filter(|line| line.starts_with("  FAULT")).map(str::to_owned).collect();
    assert_eq!(output.status.code(), Some(i32::from(!faults.is_empty())), "{said}");
    assert!([TOKEN, SECRET, "hunter2"].iter().all(|secret| !said.contains(secret)), "{said}");
    (said, faults)
}

#[track_caller]
fn finds_only(world: &World, settings: &[(&str, &str)], fault: &str) {
    let (said, faults) = doctor(world, settings);
    assert!(
        matches!(&faults[..], [only] if only.contains(fault)),
        "{fault:?} should be the one fault in\n{said}"
    );
}

#[track_caller]
fn finds_none(world: &World, settings: &[(&str, &str)]) -> String {
    let (said, faults) = doctor(world, settings);
    assert!(faults.is_empty(), "{said}");
    said
}

fn set_application(world: &World, settings: Value) {
    world.sandbox().change(|state| state.records.application = settings);
}

/// An address on this machine where nothing listens.
fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

fn files(world: &World) -> BTreeSet<(String, Vec<u8>)> {
    let paths = fs::read_dir(world.folder()).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.display().to_string(), fs::read(path).unwrap_or_default())).collect()
}

#[tokio::test]
async fn it_changes_nothing_before_while_or_after_the_bot_runs() {
    let world = World::new();
    let before = files(&world);
    finds_only(&world, &[], "Start the bot");
    assert!(files(&world) == before && world.registrations() == 0);

    let world = world.start().await;
    assert!(finds_none(&world, &[]).contains("No faults"));
    world.stop();
    let before = files(&world);
    finds_none(&world, &[]);
    assert!(files(&world) == before && world.registrations() == 1);
}

#[tokio::test]
async fn it_names_a_setting_that_cannot_be_used() {
    let world = World::new().start().await;
    for (setting, value, fault) in [
        ("DISCORD_TOKEN", "", "no bot token"),
        ("DISCORD_TOKEN", "hunter2", "Reset Token"),
        ("DISCORD_TOKEN_FILE", "missing", "DISCORD_TOKEN_FILE"),
        ("DISCORD_CLIENT_SECRET_FILE", "missing", "DISCORD_CLIENT_SECRET_FILE"),
        ("CUTDECK_API_URL", "ftp://127.0.0.1", "must start with"),
        ("CUTDECK_API_URL", format!("http://{}", free_address()).as_str(), "could not sign in"),
        ("CUTDECK_SHARDS", TOKEN, "FIRST-LAST/TOTAL"),
        ("CUTDECK_FLOOD_LIMIT", "0", "CUTDECK_FLOOD_LIMIT"),
        ("CUTDECK_LOG_FORMAT", "xml", "text or json"),
        ("RUST_LOG", "cutdeck=loud", "log filter"),
        ("CUTDECK_WEB_URL", "cards", "the whole address"),
    ] {
        finds_only(&world, &[(setting, value)], fault);
    }
}

#[tokio::test]
async fn it_names_what_is_amiss_in_the_developer_portal() {
    let world = World::new().start().await;
    let add_app = |scopes: &[&str], permissions: u64| {
        let settings = json!({ "scopes": scopes, "permissions": permissions.to_string() });
        json!({ "integration_types_config": { "0": { "oauth2_install_params": settings }, "1": {} } })
    };
    let needed = cutdeck::sandbox::permission::MEMBER;
    for (settings, fault) in [
        (json!({ "interactions_endpoint_url": "https://example.org/bot" }), "Interactions Endpoint URL"),
        (json!({ "bot_require_code_grant": true }), "Code Grant"),
        (add_app(&["applications.commands"], 0), "add the scope bot"),
        (add_app(&["bot"], needed & !(1 << 14 | 1 << 15)), "does not ask for Embed Links and Attach Files."),
        // The commands were registered for both ways of installing.
        (json!({ "integration_types_config": { "0": {} } }), "does not have this version's commands"),
    ] {
        set_application(&world, settings);
        finds_only(&world, &[], fault);
    }
    set_application(&world, json!({ "integration_types_config": { "1": {} } }));
    assert!(doctor(&world, &[]).1[0].contains("Tick Guild Install"));
    set_application(&world, add_app(&["bot"], needed));
    assert!(finds_none(&world, &[]).contains("Add App brings the bot"));

    world.fail_next_that(|request| request.route == Route::Commands, Outage::Status(403));
    finds_only(&world, &[], "could not read its commands");
    world.sandbox().change(|state| state.gateway.recommended_shards = Some(4));
    finds_only(&world, &[("CUTDECK_SHARDS", "0/1")], "raise the total");
    world.sandbox().change(|state| state.gateway.sessions_left = Some(3));
    finds_only(&world, &[], "used up today's connections");
}

#[tokio::test]
async fn it_names_a_database_or_decks_that_cannot_be_used() {
    let world = World::new().deck("Village", 3).start().await;
    world.stop();
    let database = fs::read(world.database()).unwrap();
    fs::write(world.folder().join("notes.txt"), "not a database, but long enough to be taken for one")
        .unwrap();
    fs::write(
        world.folder().join("torn.db"),
        [&database[..4096], &vec![0xff; database.len() - 4096]].concat(),
    )
    .unwrap();
    for (location, fault) in [
        ("notes.txt", "is not a Cutdeck database"),
        ("torn.db", "cannot be read whole"),
        ("notes.txt/cutdeck.db", "cannot be written"),
        ("decks", "cannot be written"),
        ("mysql://ada:hunter2@127.0.0.1/cards", "is not valid"),
        (format!("postgres://ada:hunter2@{}/cards", free_address()).as_str(), "that the server is running"),
    ] {
        finds_only(&world, &[("CUTDECK_DATABASE", location)], fault);
    }

    finds_only(&world, &[("CUTDECK_DECKS", "missing")], "missing");
    world.write("broken.toml", "[[cards]\n");
    finds_only(&world, &[], "broken.toml:1");
    fs::remove_file(world.decks().join("broken.toml")).unwrap();

    world.sql("PRAGMA user_version = 1").await;
    assert!(finds_none(&world, &[]).contains("Make a backup"));
    world.sql("PRAGMA user_version = 999").await;
    finds_only(&world, &[], "a newer Cutdeck");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn it_reads_postgres_without_migrating_it() {
    let world = World::on_postgres().await;
    assert!(doctor(&world, &[]).0.contains("holds no records yet"));
    assert_eq!(world.count("pg_tables WHERE schemaname = 'public'").await, 0);
    let world = world.start().await;
    finds_none(&world, &[]);
    let read_only = format!("{}?options=-c%20default_transaction_read_only%3Don", world.postgres_url());
    finds_only(&world, &[("CUTDECK_DATABASE", &read_only)], "may not write");
    world.stop();
    world.sql("INSERT INTO cutdeck_migrations VALUES (999)").await;
    finds_only(&world, &[], "a newer Cutdeck");
}

/// The address of a server that answers everything as `app` does.
async fn serving(app: Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, app).into_future());
    url
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn it_follows_the_live_tables_address_to_this_very_bot() {
    let world = World::new().env("CUTDECK_WEB", free_address()).start().await;
    assert!(finds_none(&world, &[]).contains("reaches this bot, and its socket works"));

    let answering = |status: StatusCode| Router::new().fallback(move || async move { status });
    let another_bot = any(async |socket: axum::extract::WebSocketUpgrade| {
        socket.on_upgrade(async |mut socket| socket.send("another proof".into()).await.unwrap())
    });
    for (url, fault) in [
        (serving(Router::new().fallback(another_bot)).await, "with another token"),
        (serving(answering(StatusCode::BAD_REQUEST)).await, "WebSockets do not get through"),
        (serving(answering(StatusCode::BAD_GATEWAY)).await, "cannot reach the bot"),
        (serving(answering(StatusCode::NOT_FOUND)).await, "something other than the live table"),
        (format!("http://{}", free_address()), "cannot be reached"),
    ] {
        finds_only(&world, &[("CUTDECK_WEB_URL", &url)], fault);
    }
    finds_only(
        &world,
        &[("CUTDECK_WEB", "off"), ("CUTDECK_WEB_URL", "http://127.0.0.1:1")],
        "Set CUTDECK_WEB",
    );
    world.kill();
    finds_only(&world, &[], "Nothing is serving the live table");
}

#[tokio::test]
async fn it_names_what_keeps_the_activity_from_working() {
    let world = World::new().env("CUTDECK_WEB", free_address()).start().await;
    let secret = ("DISCORD_CLIENT_SECRET", SECRET);
    finds_only(&world, &[secret], "Activities are not enabled");
    set_application(&world, json!({ "flags": 1 << 17, "redirect_uris": [] }));
    finds_only(&world, &[secret], "no redirect");
    set_application(&world, json!({ "flags": 1 << 17, "redirect_uris": ["https://127.0.0.1"] }));
    assert!(finds_none(&world, &[secret]).contains("accepts the client secret"));

    finds_only(&world, &[], "Set DISCORD_CLIENT_SECRET");
    finds_only(&world, &[secret, ("CUTDECK_WEB", "off")], "the live table, which is off");
    finds_only(&world, &[("DISCORD_CLIENT_SECRET", "wrong")], "Reset Secret");
}

#[tokio::test]
async fn it_knows_an_address_without_a_dot_and_one_on_tailscale() {
    let address = free_address();
    let world = World::new().env("CUTDECK_WEB", &address).start().await;
    let said = finds_none(&world, &[("CUTDECK_WEB_URL", "https://attic.example.ts.net")]);
    assert!(said.contains("cannot be checked from here"), "{said}");
    let (_, faults) = doctor(
        &world,
        &[("CUTDECK_WEB_URL", &format!("http://[::1]:{}", address.rsplit(':').next().unwrap()))],
    );
    assert!(faults.iter().any(|fault| fault.contains("no dot")), "{faults:?}");
}

#[tokio::test]
async fn it_opens_the_gateway_without_starting_a_session() {
    let world = World::new().start().await;
    let sessions = || world.sandbox().read(|state| state.gateway.latest());
    let before = sessions();
    assert!(finds_none(&world, &[]).contains("gateway, which brings the commands, can be reached"));
    assert_eq!(sessions(), before);
}

#[cfg(unix)]
#[tokio::test]
async fn init_keeps_the_config_file_from_other_users_and_an_exposed_secret_is_found() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new().start().await;
    succeeds(&world.run(&["init"], ""));
    let file = world.folder().join("config/cutdeck.toml");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    fs::write(&file, format!("token = '{TOKEN}'")).unwrap();
    finds_none(&world, &[]);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    finds_only(&world, &[], "chmod 600");
}
