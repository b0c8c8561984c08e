//! Settings, and what the program says when it starts or cannot.

use std::fs;

use cutdeck::sandbox::TOKEN;
use reqwest::Method;

use super::*;

fn with_config(world: World, text: &str) -> World {
    fs::create_dir(world.folder().join("config")).unwrap();
    fs::write(world.folder().join("config/cutdeck.toml"), text).unwrap();
    world
}

#[test]
fn without_a_token_it_prints_the_steps_and_exits_2() {
    let world = World::new().without_env("DISCORD_TOKEN");
    let output = world.run(&[], "");
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert!(said.contains("DISCORD_TOKEN") && said.contains("cutdeck try"), "{said}");
    assert!(!world.database().exists());
}

#[test]
fn a_wrong_token_ends_with_one_sentence() {
    let said = fails_with(&World::new().env("DISCORD_TOKEN", "not.the.token").run(&[], ""), "Reset Token");
    assert!(!said.contains("not.the.token"));
}

#[test]
fn a_bad_config_key_is_named_with_its_line() {
    let world = with_config(World::new(), "token = \"a-secret\"\n\ndatabse = \"cards.db\"\n");
    assert!(
        !fails_with(&world.run(&[], ""), "cutdeck.toml:3: unknown setting `databse`").contains("a-secret")
    );
    fails_with(&world.run(&["--config", "absent.toml"], ""), "absent.toml cannot be read");
}

#[test]
fn a_bad_setting_says_what_to_write() {
    for (variable, value, advice) in [
        ("CUTDECK_SHARDS", "0-2/2", "FIRST-LAST/TOTAL"),
        ("CUTDECK_SHARDS", "1-0/2", "FIRST-LAST/TOTAL"),
        ("CUTDECK_SHARDS", "4", "FIRST-LAST/TOTAL"),
        ("CUTDECK_FLOOD_LIMIT", "0", "or off"),
        ("CUTDECK_LOG_FORMAT", "xml", "text or json"),
        ("CUTDECK_LISTEN", "no port", "127.0.0.1:9090"),
        ("CUTDECK_API_URL", "127.0.0.1:1", "http://"),
        ("CUTDECK_DATABASE", "mysql://127.0.0.1/cards", "postgres://USER"),
        ("DISCORD_TOKEN_FILE", "absent", "token file"),
    ] {
        fails_with(&World::new().env(variable, value).run(&[], ""), advice);
    }
}

#[test]
fn an_unwritable_database_ends_with_one_sentence() {
    let world = World::new().file("plain.txt", "A file, where a folder should be");
    fails_with(&world.run(&["--database", "decks/plain.txt/cutdeck.db"], ""), "cannot be written");
    fails_with(&world.run(&["--database", "decks"], ""), "it is a folder");
}

#[tokio::test]
async fn a_newer_or_foreign_database_is_refused_untouched() {
    let world = World::new().deck("Village", 5).start().await;
    world.kill();
    for (change, cause) in
        [("PRAGMA user_version = 999", "newer Cutdeck"), ("PRAGMA application_id = 1", "not a Cutdeck")]
    {
        world.sql(change).await;
        let before = fs::read(world.database()).unwrap();
        fails_with(&world.run(&[], ""), cause);
        assert!(fs::read(world.database()).unwrap() == before);
    }
}

#[tokio::test]
async fn a_second_process_on_the_same_file_is_refused_and_the_first_plays_on() {
    let world = World::new().deck("Village", 5).start().await;
    let ada = world.player("ada");
    let first = draw(&ada).await;
    fails_with(&world.run(&[], ""), "in use by another Cutdeck");
    fails_with(&world.run(&["--database", "decks/../cutdeck.db"], ""), "in use by another Cutdeck");
    assert_eq!(set([first, draw(&ada).await]), drawn(&ada).await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_refused_in_one_sentence_without_its_password() {
    let world = World::on_postgres().await;
    let (world, url) =
        (world.start().await, |world: &World| reqwest::Url::parse(&world.postgres_url()).unwrap());
    world.kill();
    assert!(url(&world).password().is_none_or(|password| !world.log().contains(password)));

    let mut wrong = url(&world);
    wrong.set_username("nobody").and(wrong.set_password(Some("hunter2"))).unwrap();
    assert!(!fails_with(&world.run(&["--database", wrong.as_str()], ""), "nobody").contains("hunter2"));

    world.sql("INSERT INTO cutdeck_migrations VALUES (999)").await;
    fails_with(&world.run(&[], ""), "newer Cutdeck (format 999");
}

#[test]
fn flags_beat_the_environment_which_beats_the_config_file() {
    let world = with_config(World::new(), "\u{feff}database = \"written.db\"\r\nflood_limit = 30\r\n");
    let uses = |world: &World, args: &[&str], name| {
        fails_with(&world.run(&[&["backup", "b"], args].concat(), ""), name)
    };
    let world = world.env("CUTDECK_DATABASE", "variable.db");
    uses(&world, &["--database", "flag.db"], "flag.db");
    uses(&world, &[], "variable.db");
    uses(&world.env("CUTDECK_DATABASE", ""), &[], "written.db");
}

#[tokio::test]
async fn the_token_can_come_from_a_file_however_it_was_saved() {
    let world = with_config(World::new(), "token = \"an.old.token\"").without_env("DISCORD_TOKEN");
    let utf16: Vec<u8> = format!("\u{feff}{TOKEN}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(world.folder().join("secret"), utf16).unwrap();
    let world = world.env("DISCORD_TOKEN_FILE", "secret").start().await;
    world.player("ada").say("/help").await.shows("/draw");
}

#[tokio::test]
async fn commands_are_registered_only_when_they_changed() {
    let world = World::new().start().await;
    world.restart().await;
    assert_eq!(world.registrations(), 1);
    world.kill();

    // What an older version left behind: one description differs.
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let url = format!("{}/api/v10/applications/420000000000000000/commands", world.sandbox().url());
    let request = |method| client.request(method, &url).header("authorization", format!("Bot {TOKEN}"));
    let mut commands: serde_json::Value = request(Method::GET).send().await.unwrap().json().await.unwrap();
    commands[0]["description"] = "As it used to be".into();
    request(Method::PUT).json(&commands).send().await.unwrap().error_for_status().unwrap();
    world.restart().await;
    assert_eq!(world.registrations(), 3);
}

#[tokio::test]
async fn the_invite_link_asks_for_five_permissions() {
    let world = World::new().start().await;
    let [view, send, embed, attach, threads] = [10, 11, 14, 15, 38].map(|bit| 1u64 << bit);
    let permissions = view | send | embed | attach | threads;
    world.logged(&format!("&scope=bot+applications.commands&permissions={permissions}\n")).await;
}

#[tokio::test]
async fn json_logs_at_trace_hold_no_token() {
    let world = World::new().deck("Village", 5).env("RUST_LOG", "trace").env("CUTDECK_LOG_FORMAT", "json");
    let world = world.start().await;
    let ada = world.player("ada");
    let answered = ada.say("/draw Village").await;
    world.fail_next(1, crate::support::Outage::Status(403));
    let refused = ada.send("/draw Village");
    world.logged("not delivered").await;
    world.drop_gateway();
    world.reconnected().await;
    world.kill();

    let log = world.log();
    for secret in [TOKEN, &answered.exchange().token, &refused.token, &card(&answered)] {
        assert!(!log.contains(secret), "{secret} is in the log");
    }
    for line in log.lines() {
        let event: serde_json::Value = line.parse().unwrap();
        assert!(["timestamp", "level", "message"].iter().all(|key| event[key].is_string()), "{line}");
    }
}

#[test]
fn init_writes_decks_that_play_and_overwrites_nothing() {
    let world = World::new().starter_decks();
    succeeds(&world.run(&["init"], ""));
    assert!(succeeds(&world.run(&["check", "decks/games/oh-hell.lua"], "")).contains("Oh Hell: a game"));
    // Checking all of them would take a debug build a minute, and `script` does it.
    fs::remove_dir_all(world.decks().join("games")).unwrap();
    succeeds(&world.run(&["check", "decks"], ""));
    world.write("village.toml", "[[cards]]\nname = \"My own card\"\n");
    fs::remove_file(world.decks().join("forest.toml")).unwrap();

    let said = succeeds(&world.run(&["init"], ""));
    assert!(said.contains("kept your decks/village.toml") && said.contains("kept your config/cutdeck.toml"));
    assert!(said.contains("wrote decks/forest.toml"), "{said}");
    assert!(succeeds(&world.run(&["try"], "/draw Village\n")).contains("My own card"));
}

#[test]
fn every_setting_in_the_example_config_exists() {
    let example =
        include_str!("../../../config/cutdeck.example.toml").lines().filter(|line| line.contains(" = "));
    let settings: String = example.map(|line| format!("{}\n", line.trim_start_matches("# "))).collect();
    fails_with(&with_config(World::new(), &settings).run(&["backup", "b"], ""), "no Cutdeck database");
}

#[cfg(unix)]
#[tokio::test]
async fn other_users_of_the_machine_cannot_read_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new().start().await;
    for name in ["cutdeck.db", "cutdeck.db-wal"] {
        assert_eq!(
            fs::metadata(world.folder().join(name)).unwrap().permissions().mode() & 0o077,
            0,
            "{name}"
        );
    }
}
