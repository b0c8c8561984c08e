//! People who may no longer be at a table lose its pages.

use super::*;
use crate::game::{seeded, skip};
use crate::support::on_both_databases;

on_both_databases! { removing_a_player_ends_their_pages_and_links_at_once }

async fn removing_a_player_ends_their_pages_and_links_at_once(world: World) {
    let (_world, site, ada, bo) = dealt(world).await;
    let (mut page, unused) = (site.open(&bo).await, link(&bo, "/table web").await);
    ada.say("/table leave player:@bo").await;
    page.next("ended").await;
    assert_eq!(site.post("api/session", json!({ "link": unused })).await.0, 403);
}

#[tokio::test]
async fn a_moderator_can_put_out_somebody_who_only_watches() {
    let (world, site, ..) = dealt(World::new()).await;
    let mut page = site.open(&world.player("cy")).await;
    world.player("di").moderator().say("/table leave player:@cy").await;
    page.next("ended").await;
}

#[tokio::test]
async fn deleting_the_channel_or_removing_the_bot_ends_every_page() {
    for end in [World::delete_channel, World::remove_bot] {
        let (world, site, ada, _) = dealt(World::new()).await;
        let mut page = site.open(&ada).await;
        end(&world, &ada);
        page.next("ended").await;
    }
}

#[tokio::test]
async fn somebody_who_is_banned_timed_out_or_locked_out_loses_an_open_page_and_cannot_open_another() {
    let ways: [fn(&World, &Player); 3] = [World::ban, World::time_out, |world, bo| world.make_private(bo, 7)];
    for shut_out in ways {
        let (world, site, ada, bo) = dealt(seeded(World::new())).await;
        let (mut stays, mut goes) = (site.open(&ada.with_role(7)).await, site.open(&bo).await);
        let unused = site.session(&bo).await;
        shut_out(&world, &bo);
        ada.with_role(7).say("/note Still here").await;
        skip(&world, 200);
        goes.send(goes.dropping(0)).await;
        goes.next("ended").await;
        site.connect(&unused, false).await.next("ended").await;
        stays.done(stays.dropping(0)).await;
        assert_eq!(stays.scene["seats"][1]["cards"], 2);
    }
}

#[tokio::test]
async fn an_outage_at_discord_shuts_nobody_out() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let session = site.session(&ada).await;
    world.settle();
    world.fail_next(50, crate::support::Outage::Status(503));
    assert_eq!(site.resume(&session).await.hand(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_moderators_rights_in_a_page_last_ten_minutes() {
    let (world, site, ada, _) = dealt(seeded(World::new())).await;
    let mut page = site.open(&world.player("cy").moderator()).await;
    let command = offer(&page.pile("Pack")["offers"], "Peek…")["ask"]["command"].clone();
    let peek = json!({ "type": "press", "press": { "command": command, "answers": ["1"] } });
    ada.say("/table host").await;
    page.done(peek.clone()).await;
    skip(&world, 11 * 60);
    says(&page.ask(peek).await["reason"], "host");
}

#[tokio::test]
async fn a_restore_revives_no_session() {
    let (world, site, ada, _) = dealt(World::new()).await;
    let session = site.session(&ada).await;
    assert!(world.run(&["backup", "copy.db"], "").status.success());
    link(&ada, "/table web end_others:True").await;
    world.kill();
    assert!(world.run(&["restore", "copy.db"], "").status.success());
    world.restart().await;
    Site::of(&world).await.connect(&session, false).await.next("ended").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restore_of_postgresql_revives_no_session() {
    let world = World::on_postgres().await;
    let (world, site, ada, _) = dealt(world).await;
    let session = site.session(&ada).await;
    world.kill();
    // As `pg_restore` does, this writes the row again with the same content.
    world.sql("UPDATE cutdeck_origin SET written_in = written_in").await;
    world.restart().await;
    Site::of(&world).await.connect(&session, false).await.next("ended").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_open_page_stops_when_its_session_is_deleted_by_another_process() {
    let world = World::on_postgres().await;
    let (world, site, ada, _) = dealt(world).await;
    let mut page = site.open(&ada).await;
    world.sql("DELETE FROM passes").await;
    page.next("ended").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_that_counted_and_is_sent_again_during_an_outage_is_never_said_to_have_failed() {
    use crate::support::relay::{Link, Relay};
    let world = World::on_postgres().await;
    let relay = Relay::to(&world.postgres_url()).await;
    let (world, site, ada, _) = dealt(world.env("CUTDECK_DATABASE", &relay.url)).await;
    world.expect_error("database");
    let mut page = site.open(&ada).await;
    let mut request = page.dropping(0);
    request["id"] = 7.into();
    page.done(request.clone()).await;
    relay.set(Link::Down);
    assert!(page.is_closed_by(request.clone()).await);
    relay.set(Link::Up);
    let mut page = site.resume(&page.session).await;
    page.done(request).await;
    assert_eq!(page.hand(), ["Pack 03"]);
}
