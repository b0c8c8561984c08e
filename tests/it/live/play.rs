//! Playing over the socket, beside Discord.

use super::*;

#[tokio::test]
async fn a_move_in_a_browser_shows_in_the_other_and_in_discord_and_nobody_gets_a_hidden_card() {
    let (world, site, ada, bo) = dealt(World::new()).await;
    let (mut own, mut other, in_discord) = (site.open(&ada).await, site.open(&bo).await, ada.hand().await);
    own.done(own.dropping(1)).await;
    assert_eq!(own.hand(), ["Pack 01"]);
    other.until(|page| page.was_sent(r#""at":{"x":300,"y":120}"#)).await;
    assert!(other.was_sent("Pack 03") && other.was_sent("motions"));
    bo.latest("Pack 03").await;
    in_discord.until("Your hand · 1 card").await;

    bo.say("/give card:Pack 04 player:@ada").await;
    own.until(|page| page.hand() == ["Pack 01", "Pack 04"]).await;
    let late = site.open(&world.player("cy")).await;
    let mut stream = site.connect(&own.session, true).await;
    stream.next("scene").await;
    says(&stream.ask(own.dropping(0)).await["reason"], "for watching");
    for page in [&late, &stream] {
        assert!(
            page.was_sent("Pack 03") && ["Pack 01", "Pack 02", "Pack 04"].iter().all(|it| !page.was_sent(it))
        );
    }
    assert!(!other.was_sent("Pack 01") && !own.was_sent("Pack 02") && !own.was_sent("Pack 05"));
}

#[tokio::test]
async fn a_request_acts_once_however_often_it_is_sent_even_across_a_kill() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let mut page = site.open(&ada).await;
    let mut draw = page.pressing(&offer(&page.pile("Pack")["offers"], "Draw to hand"), &[]);
    let mut play = page.dropping(0);
    draw["id"] = 7.into();
    play["id"] = 8.into();
    for request in [&play, &draw, &play, &draw] {
        page.done(request.clone()).await;
    }
    world.restart().await;
    let mut page = Site::of(&world).await.resume(&page.session).await;
    page.done(draw).await;
    page.done(play).await;
    assert_eq!(page.hand(), ["Pack 03", "Pack 05"]);
}

#[tokio::test]
async fn a_move_that_was_overtaken_or_is_malformed_is_refused_in_words_and_changes_nothing() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let mut page = site.open(&ada).await;
    let stale = page.dropping(0);
    bo.say("/give card:Pack 04 player:@ada").await;
    says(&page.ask(stale).await["reason"], "nothing changed");
    for request in [
        json!({ "type": "press" }),
        json!({ "type": "press", "press": { "command": { "table": { "end": { "moderator": true } } } } }),
        json!({ "type": "gesture", "gesture": { "move": 3 } }),
        json!({ "type": "chat", "text": "a".repeat(17 << 10) }),
        page.dropping(60_000),
    ] {
        assert_eq!(page.ask(request.clone()).await["type"], "refused", "{request}");
    }
    page.send("{not json").await;
    says(&page.next("refused").await["reason"], "could not be read");
    assert_eq!(site.open(&ada).await.hand(), ["Pack 01", "Pack 03", "Pack 04"]);
}

#[tokio::test]
async fn a_draw_from_an_empty_deck_is_refused_with_the_shuffle_that_would_help() {
    let world = with_web(World::new()).deck("Pair", 2).start().await;
    let ada = world.player("ada");
    let mut page = Site::of(&world).await.open(&ada).await;
    let decks = page.done(json!({ "type": "browse", "page": "decks" })).await;
    let command = offer(&offer(&decks["page"]["offers"], "Pair")["choose"], "Draw a card")["send"].clone();
    let draw = json!({ "type": "press", "press": { "command": command } });
    page.done(draw.clone()).await;
    page.done(draw.clone()).await;
    let offers = page.ask(draw.clone()).await["offers"].clone();
    page.press(&offers, "Shuffle").await;
    assert_eq!(page.pile("Pair")["count"], 2);
    let again = json!({ "type": "press", "press": { "command": offers[0]["send"] } });
    says(&page.ask(again).await["reason"], "out of date");

    ada.say("/deal Pair 2 players:@ada").await;
    let offers = page.ask(draw).await["offers"].clone();
    assert_eq!(offers[0]["role"], "risky");
    page.press(&offers, "Shuffle everything back").await;
    assert_eq!(page.pile("Pair")["count"], 2);
}

#[tokio::test]
async fn requests_count_against_the_flood_limit() {
    let (_world, site, _, bo) = dealt(World::new().env("CUTDECK_FLOOD_LIMIT", "3")).await;
    let (mut page, note) = (site.open(&bo).await, json!({ "type": "chat", "text": "<b>hello</b>" }));
    page.done(note.clone()).await;
    page.done(note.clone()).await;
    says(&page.ask(note).await["reason"], "too fast");
}

#[tokio::test]
async fn a_repeat_of_a_move_that_counted_is_not_refused_past_the_flood_limit_or_in_the_stream_view() {
    let (_world, site, _, bo) = dealt(World::new().env("CUTDECK_FLOOD_LIMIT", "2")).await;
    let mut page = site.open(&bo).await;
    let mut play = page.dropping(0);
    play["id"] = 7.into();
    page.done(play.clone()).await;
    page.done(play.clone()).await;
    assert_eq!(page.hand(), ["Pack 04"]);
    site.connect(&page.session, true).await.done(play).await;
}

#[tokio::test]
async fn a_hands_own_order_outlasts_a_reload_and_a_draw_and_nobody_else_hears_of_it() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let (mut own, mut other) = (site.open(&ada).await, site.open(&bo).await);
    let order = json!({ "order": { "cards": [1, 0], "mark": own.scene["hand"]["mark"] } });
    own.done(json!({ "type": "gesture", "gesture": order })).await;
    other.send(json!({ "type": "ping" })).await;
    other.next("pong").await;
    assert_eq!(other.received.iter().filter(|message| message.contains(r#""type":"scene""#)).count(), 1);
    ada.say("/draw Pack to:hand").await;
    assert_eq!(site.resume(&own.session).await.hand(), ["Pack 03", "Pack 01", "Pack 05"]);
}

#[tokio::test]
async fn others_see_who_is_there_and_what_they_drag_until_they_go() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let mut watcher = site.open(&bo).await;
    watcher.next("present").await;
    let mut dragger = site.open(&ada).await;
    let people = json!([{ "name": "bo", "seat": 1 }, { "name": "ada", "seat": 0 }]);
    assert_eq!(watcher.next("present").await["people"], people);
    let drag = json!({ "from": dragger.pile("Pack")["id"], "count": 2 });
    dragger.send(json!({ "type": "drag", "drag": drag })).await;
    assert_eq!(watcher.next("drag").await["drag"], drag);
    drop(dragger);
    assert!(watcher.next("drag").await["drag"].is_null());
    assert_eq!(watcher.next("present").await["people"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_game_that_is_started_in_a_browser_takes_over_every_page_and_has_a_board_in_discord() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    let mut pages = [site.open(&ada).await, site.open(&bo).await];
    let games = pages[0].done(json!({ "type": "browse", "page": "games" })).await;
    pages[0].press(&games["page"]["offers"], "Kittens").await;
    pages[1].until(|page| page.scene["status"]["stage"] == "lobby").await;
    let offers = pages[1].scene["offers"].clone();
    pages[1].press(&offers, "Join").await;
    pages[0].until(|page| page.scene["seats"].as_array().unwrap().len() == 2).await;
    let offers = pages[0].scene["offers"].clone();
    // The second arrival would be refused as out of date, were it not known for a repeat.
    let start = json!({ "type": "press", "id": 1, "press": { "command": offer(&offers, "Start")["send"] } });
    pages[0].done(start.clone()).await;
    pages[0].done(start).await;
    assert_eq!(pages[0].hand().len(), 8);
    pages[0].done(json!({ "type": "chat", "text": "Good luck" })).await;
    pages[1].until(|page| json!(page.log).to_string().contains("Good luck")).await;
    ada.latest("<@").await;

    let offers = pages[0].scene["offers"].clone();
    pages[0].press(&offers, "Free table").await;
    assert_eq!(pages[0].hand(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_set_up_that_is_opened_in_a_browser_can_be_joined_from_discord() {
    let world = with_web(World::new()).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let mut page = Site::of(&world).await.open(&ada).await;
    let games = page.done(json!({ "type": "browse", "page": "games" })).await;
    page.press(&games["page"]["offers"], "Rummy").await;
    bo.press(&bo.latest("Rummy").await, "Join").await;
    page.until(|page| page.scene["seats"].as_array().unwrap().len() == 2).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn with_postgresql_any_process_serves_any_table_and_its_pictures() {
    let world = World::on_postgres().await;
    let (world, one, ada, bo) = dealt(world).await;
    world.start_another(&[]).await;
    let other = Site::of(&world).await;
    assert_ne!(one.0, other.0);
    let (mut here, mut there) = (one.open(&ada).await, other.open(&bo).await);
    here.done(here.dropping(0)).await;
    there.until(|page| page.was_sent("Pack 01")).await;
    let picture = there.faces.values().next().unwrap()["image"].as_str().unwrap();
    assert_eq!(one.get(picture).await.status(), 200);
    link(&ada, "/table web end_others:True").await;
    here.next("ended").await;
}

#[tokio::test]
async fn every_offer_on_a_pile_that_has_changed_since_is_refused() {
    let (_world, site, ada, bo) = dealt(World::new()).await;
    ada.say("/move Pack Heap count:3 face:up").await;
    ada.say("/discard Pack 01").await;
    let mut page = site.open(&ada).await;
    let late = [
        ("Heap", "Take to hand", &[2][..]),
        ("Heap", "Flip", &[0, 1, 2]),
        ("Heap", "Remove", &[]),
        ("Heap", "Shuffle", &[]),
        ("Pack discards", "Take to hand", &[0]),
        ("Pack", "Gather everything", &[]),
    ]
    .map(|(pile, label, cards)| page.pressing(&offer(&page.pile(pile)["offers"], label), cards));
    bo.say("/move Heap \"Pack discards\"").await;
    let before = bo.say("/table show").await.text();
    for press in late {
        assert_eq!(page.ask(press.clone()).await["type"], "refused", "{press}");
    }
    assert_eq!(bo.say("/table show").await.text(), before);
}

#[tokio::test]
async fn a_hand_that_its_owner_cannot_see_cannot_be_sorted() {
    let world = with_web(World::new()).start().await;
    let ada = world.player("ada");
    ada.slash("/table hands", &[("seen_by", "nobody")]).await;
    ada.say("/deal Pack 2").await;
    let mut page = Site::of(&world).await.open(&ada).await;
    let order = json!({ "order": { "cards": [1, 0], "mark": page.scene["hand"]["mark"] } });
    says(&page.ask(json!({ "type": "gesture", "gesture": order })).await["reason"], "cannot see");
}
