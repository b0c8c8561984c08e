//! Who gets in, and for how long.

use super::page::{http, token_in};
use super::*;
use crate::support::on_both_databases;

on_both_databases! {
    a_link_works_once_and_its_session_survives_a_restart,
    erasure_ends_sessions_at_once,
}

async fn a_link_works_once_and_its_session_survives_a_restart(world: World) {
    let (world, site, ada, _) = dealt(world.env("RUST_LOG", "debug")).await;
    let token = token_in(&ada.press(&ada.latest("Open table").await, "Open table").await);
    let (_, admitted) = site.post("api/session", json!({ "link": token })).await;
    let session = admitted["session"].as_str().unwrap();
    for wrong in [&token, session, ""] {
        let (status, refusal) = site.post("api/session", json!({ "link": wrong })).await;
        assert_eq!(status, 403);
        says(&refusal["error"], "/table web");
    }
    world.restart().await;
    let page = Site::of(&world).await.resume(session).await;
    assert_eq!(page.hand(), ["Pack 01", "Pack 03"]);
    assert!(page.was_sent(r##""name":"ada","channel":"#table""##));
    assert!(!world.log().contains(&token) && !world.log().contains(session));
}

async fn erasure_ends_sessions_at_once(world: World) {
    let (world, site, ada, bo) = dealt(world).await;
    let (mut own, mut other) = (site.open(&ada).await, site.open(&bo).await);
    let mut onlooker = site.open(&ada.in_channel("unused")).await;
    ada.press(&ada.say("/privacy erase").await, "Erase for good").await;
    own.next("ended").await;
    onlooker.next("ended").await;
    other.until(|page| page.scene["seats"][0]["name"] == "Someone").await;
    let bo = bo.manager();
    bo.press(&bo.say("/privacy erase what:channel").await, "Erase for good").await;
    other.next("ended").await;
    assert_eq!(world.count("passes").await, 0);
}

#[tokio::test]
async fn links_and_sessions_expire_and_a_link_is_no_session() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let (session, token) = (site.session(&ada).await, link(&ada, "/table web").await);
    site.connect(&token, false).await.next("ended").await;
    world.sql("UPDATE passes SET expires = expires - 15 * 60 * 1000").await;
    assert_eq!(site.post("api/session", json!({ "link": token })).await.0, 403);
    site.resume(&session).await;
    world.sql("UPDATE passes SET expires = expires - 12 * 60 * 60 * 1000").await;
    let mut page = site.connect(&session, false).await;
    says(&page.next("ended").await["reason"], "Open table");
    assert_eq!(page.received.len(), 1);
}

#[tokio::test]
async fn a_new_link_can_end_the_old_ones_and_so_can_signing_out() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let (mut old, mut other) = (site.open(&ada).await, site.open(&bo).await);
    let (unused, new) = (link(&ada, "/table web").await, link(&ada, "/table web end_others:True").await);
    old.next("ended").await;
    assert_eq!(site.post("api/session", json!({ "link": unused })).await.0, 403);
    assert_eq!(site.post("api/session", json!({ "link": new })).await.0, 200);

    other.done(other.dropping(0)).await;
    other.send(json!({ "type": "leave", "id": 1 })).await;
    other.next("ended").await;
    site.connect(&other.session, false).await.next("ended").await;
}

#[tokio::test]
async fn the_page_is_off_unless_its_host_turns_it_on() {
    let world = World::new().start().await;
    world.player("ada").say("/table web").await.private().shows("`--tunnel`");
    world.logged("--tunnel").await;
}

#[tokio::test]
async fn a_link_leads_to_the_public_address_and_only_pages_from_there_are_heard() {
    let (_world, site, ada, _) =
        dealt(World::new().env("CUTDECK_WEB_URL", "https://cards.example.org/play")).await;
    let address = ada.say("/table web").await.button("Open table").1.url.clone().unwrap();
    assert!(address.starts_with("https://cards.example.org/play/#"), "{address}");
    for (origin, status) in
        [("https://other.example.org", 403), ("null", 403), ("https://cards.example.org", 200)]
    {
        let request = http().post(format!("{}api/session", site.0)).header("origin", origin);
        let response =
            request.json(&json!({ "link": address.split_once('#').unwrap().1 })).send().await.unwrap();
        assert_eq!(response.status(), status, "{origin}");
    }
    let socket = http().get(format!("{}api/socket", site.0)).header("origin", "https://other.example.org");
    assert_eq!(socket.send().await.unwrap().status(), 403);
    assert_eq!(site.post("api/try", json!({ "name": "ada" })).await.0, 403);

    let page = site.get("").await;
    let header = |name: &str| page.headers()[name].to_str().unwrap();
    assert!(header("content-security-policy").starts_with("default-src 'self';"));
    assert!(header("content-security-policy").contains("frame-ancestors 'none'"));
    assert_eq!(header("referrer-policy"), "no-referrer");
    assert_eq!(site.get("metrics").await.status(), 404);
}

#[tokio::test]
async fn a_session_gets_the_pictures_of_the_cards_that_it_has_seen_and_no_others() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let (own, other) = (site.open(&ada).await, site.open(&bo).await);
    let address =
        |page: &page::Page| page.faces.values().next().unwrap()["image"].as_str().unwrap().to_owned();
    let picture = site.get(&address(&own)).await;
    assert!(picture.headers()["content-type"].to_str().unwrap().starts_with("image/"));
    assert!(!address(&own).contains(&own.session));

    // Whoever finds one address cannot try out which other cards that hand holds.
    let [(one, described), (another, _)] = own.faces.iter().take(2).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(site.get(&described["image"].as_str().unwrap().replace(one, another)).await.status(), 404);

    let (own, other) = (address(&own), address(&other));
    let guessed = format!("{}/{}", other.rsplit_once('/').unwrap().0, own.rsplit_once('/').unwrap().1);
    assert_eq!(site.get(&guessed).await.status(), 404);
    link(&ada, "/table web end_others:True").await;
    assert_eq!(site.get(&own).await.status(), 404);
}

#[tokio::test]
async fn the_hosts_and_moderators_rights_are_as_in_discord() {
    let (world, site, ada, bo) = dealt(World::new()).await;
    let command = offer(&site.open(&ada).await.pile("Pack")["offers"], "Peek…")["ask"]["command"].clone();
    let peek = json!({ "type": "press", "press": { "command": command, "answers": ["1"] } });
    ada.say("/table host").await;
    says(&site.open(&bo).await.ask(peek.clone()).await["reason"], "host");
    for player in [ada, world.player("cy").moderator()] {
        let mut page = site.open(&player).await;
        let seen = page.done(peek.clone()).await;
        assert_eq!(page.names(&seen["page"]["cards"]), ["Pack 05"]);
    }
}
