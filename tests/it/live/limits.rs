//! The limits that the manual states, and a page that does not read.

use std::time::{Duration, Instant};

use super::*;

#[tokio::test]
async fn one_person_has_eight_pages_at_most() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let (session, mut pages) = (site.session(&ada).await, Vec::new());
    for _ in 0..8 {
        pages.push(site.resume(&session).await);
    }
    let ended = site.connect(&session, false).await.next("ended").await;
    says(&ended["reason"], "8 pages");
    // A page that is turned away forgets its session.
    says(&ended["reason"], "/table web");
    site.open(&bo).await;
}

#[tokio::test]
async fn onlookers_have_a_hundred_pages_at_most_and_never_keep_a_player_out() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let mut pages = Vec::new();
    for letter in 'a'..='t' {
        let session = site.session(&world.player(&format!("guest{letter}"))).await;
        for _ in 0..5 {
            pages.push(site.resume(&session).await);
        }
    }
    let session = site.session(&world.player("late")).await;
    says(&site.connect(&session, false).await.next("ended").await["reason"], "watching");
    site.open(&ada).await;
    site.open(&world.player("late").in_channel("other")).await;

    pages[0].send(json!({ "type": "leave" })).await;
    pages[0].next("ended").await;
    site.resume(&session).await;
}

#[tokio::test]
async fn a_page_that_sends_over_fifty_messages_a_second_is_read_more_slowly_and_loses_none() {
    let (_world, site, ada, _) = dealt(World::new()).await;
    let (mut page, began) = (site.open(&ada).await, Instant::now());
    for _ in 0..151 {
        page.send(json!({ "type": "ping" })).await;
    }
    for _ in 0..151 {
        page.next("pong").await;
    }
    // They take up four of the server's seconds, of which the first and the last may be short.
    assert!(began.elapsed() >= Duration::from_secs(2));
}

#[cfg(unix)]
#[tokio::test]
async fn idle_connections_take_nothing_from_the_bot_or_from_players() {
    let world = with_web(World::new());
    world.start_through_shell("ulimit -n 256").await;
    let (site, ada) = (Site::of(&world).await, world.player("ada"));
    let address = site.0.trim_start_matches("http://").trim_end_matches('/');
    let mut idle = Vec::new();
    for _ in 0..300 {
        let connecting =
            tokio::time::timeout(crate::support::PATIENCE, tokio::net::TcpStream::connect(address));
        idle.push(connecting.await.unwrap().unwrap());
    }
    let drawn = ada.send("/table web");
    let link = world.sandbox().answer(&drawn.token, Duration::ZERO).await.unwrap().messages[0]
        .controls()
        .find_map(|it| it.url.clone());
    let (_, admitted) =
        site.post("api/session", json!({ "link": link.unwrap().split_once('#').unwrap().1 })).await;
    site.resume(admitted["session"].as_str().unwrap()).await;
}

#[tokio::test]
async fn a_message_far_past_the_limit_closes_the_socket() {
    let (_world, site, ada, _) = dealt(World::new()).await;
    let mut page = site.open(&ada).await;
    let note = |kib: usize| json!({ "type": "chat", "id": 1, "text": "a".repeat(kib << 10) });
    assert!(!page.is_closed_by(note(63)).await);
    assert!(page.is_closed_by(note(65)).await);
    assert_eq!(site.resume(&page.session).await.hand(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_page_that_does_not_read_holds_nobody_up_and_is_dropped_and_catches_up() {
    let long = |number: usize| {
        let about = "Many words. ".repeat(10);
        format!("name = \"Long {number}\"\ndescription = \"{about}\"\n[[cards]]\nname = \"Only\"\n")
    };
    let world = (0..150).fold(World::new(), |world, it| world.file(&format!("long-{it}.toml"), long(it)));
    let (_world, site, ada, bo) = dealt(world).await;
    let (mut stalled, mut other) = (site.open(&ada).await, site.open(&bo).await);
    other.next("present").await;
    // The answers come to some 15 MB, which is more than the system buffers.
    for id in 1..=500 {
        stalled.send(json!({ "type": "browse", "id": id, "page": "decks" })).await;
    }
    let mut last = stalled.dropping(0);
    last["id"] = 501.into();
    stalled.send(last).await;

    let (alone, began) = (r#""people":[{"name":"bo""#, Instant::now());
    while !other.was_sent(alone) {
        assert!(began.elapsed() < Duration::from_mins(5), "the page was never dropped");
        other.done(json!({ "type": "chat", "text": "Still playing" })).await;
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    other.done(other.dropping(0)).await;
    let back = site.resume(&stalled.session).await;
    assert!(back.was_sent("Pack 02"));
    // The server never got as far as its last request, so it had indeed been unable to write.
    assert_eq!(back.hand(), ["Pack 01", "Pack 03"]);
}
