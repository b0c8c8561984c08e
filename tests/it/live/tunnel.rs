//! `--tunnel`, against a stand-in for `cloudflared`. The bot's `PATH` holds nothing else, so no real tunnel can open.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::page::http;
use super::*;
use crate::support::PATIENCE;

fn with_cloudflared() -> World {
    World::new()
        .deck("Village", 3)
        .env("PATH", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/programs"))
}

fn online(world: &World) -> PathBuf {
    world.folder().join("online")
}

/// Each start's process id and arguments.
fn starts(world: &World) -> Vec<String> {
    fs::read_to_string(world.folder().join("starts")).unwrap_or_default().lines().map(str::to_owned).collect()
}

async fn status_from(origin: &str, site: &Site) -> u16 {
    http()
        .get(format!("{}api/about", site.0))
        .header("origin", origin)
        .send()
        .await
        .unwrap()
        .status()
        .as_u16()
}

fn error_of(world: &World, arguments: &[&str]) -> String {
    let output = world.run(arguments, "");
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn links_follow_the_tunnel_through_its_restarts_and_it_ends_with_the_bot() {
    let world = with_cloudflared().env("CUTDECK_TUNNEL", "on").start().await;
    let (ada, site) = (world.player("ada"), Site::of(&world).await);
    let waiting = ada.say("/table web").await.private().shows("no address just now");
    ada.say("/draw Village").await.shows("2 left");

    fs::write(online(&world), "").unwrap();
    world.logged("leads to https://start-1.trycloudflare.com/").await;
    let link = ada.press(&waiting, "Try again").await.button("Open table").1.url.clone().unwrap();
    assert!(link.starts_with("https://start-1.trycloudflare.com/#"), "{link}");
    assert!(starts(&world)[0].contains(&format!("tunnel --url {} ", site.0.trim_end_matches('/'))));
    assert!(
        !fs::read_to_string(world.folder().join("environment")).unwrap().contains(cutdeck::sandbox::TOKEN)
    );
    assert_eq!(status_from("https://start-1.trycloudflare.com", &site).await, 200);

    fs::remove_file(online(&world)).unwrap();
    world.logged("no such host").await;
    ada.say("/table web").await.shows("no address just now");
    fs::write(online(&world), "").unwrap();
    world.logged("leads to https://start-3.trycloudflare.com/").await;
    let link = ada.say("/table web").await.button("Open table").1.url.clone().unwrap();
    assert!(link.starts_with("https://start-3.trycloudflare.com/#"), "{link}");
    assert_eq!(status_from("https://start-1.trycloudflare.com", &site).await, 403);
    assert_eq!(status_from("https://start-3.trycloudflare.com", &site).await, 200);

    assert!(world.terminate().success());
    let (last, began) = (starts(&world).pop().unwrap(), Instant::now());
    let is_running = || {
        let ps = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", last.split(' ').next().unwrap()])
            .output();
        String::from_utf8(ps.unwrap().stdout).unwrap().trim().chars().next().is_some_and(|state| state != 'Z')
    };
    while is_running() {
        assert!(began.elapsed() < PATIENCE, "cloudflared has outlived the bot");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[test]
fn a_missing_cloudflared_is_named_with_how_to_get_it() {
    let world = World::new();
    let empty = world.decks();
    let world = world.env("PATH", empty);
    for arguments in [&["--tunnel"][..], &["--tunnel", "doctor"]] {
        let said = error_of(&world, arguments);
        assert!(said.contains("cloudflared, which was not found") && said.contains("install"), "{said}");
    }
}

#[tokio::test]
async fn no_tunnel_opens_unless_the_bot_is_plainly_asked_for_one() {
    let world = with_cloudflared();
    assert!(error_of(&world, &["try", "--web", "--tunnel"]).contains("leave out --tunnel"));
    assert!(error_of(&world, &["--tunnel", "--web-url", "https://cards.example.org"]).contains("either"));
    assert!(error_of(&world, &["--tunnel=perhaps"]).contains("write on or off"));

    fs::create_dir(world.folder().join("config")).unwrap();
    fs::write(world.folder().join("config/cutdeck.toml"), "tunnel = true\nweb = 0").unwrap();
    assert!(
        String::from_utf8(world.run(&["doctor"], "").stdout).unwrap().contains("cloudflared is installed")
    );
    assert!(world.run(&["try"], "/draw Village").status.success());
    let world = world.env("CUTDECK_WEB_URL", "https://cards.example.org").start().await;
    world.logged("for links to https://cards.example.org/").await;
    assert_eq!(starts(&world), [""; 0]);
}
