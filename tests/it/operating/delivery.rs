//! Getting a reply through once, over a slow line, with few permissions, and within the rate limits.

use std::io::Cursor;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Method;
use cutdeck::sandbox::{MessageRef, Request, Route, permission};
use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use serde_json::json;

use super::*;
use crate::support::Outage;

fn is_follow_up(request: &Request) -> bool {
    matches!(request.route, Route::FollowUp { .. })
}

fn is_by_channel(route: &Route) -> bool {
    matches!(route, Route::Post { .. } | Route::Message(MessageRef::ByChannel { .. }))
}

fn boards(player: &Player) -> usize {
    player.screen().iter().filter(|message| message.is_public() && message.has("Details")).count()
}

#[tokio::test]
async fn a_follow_up_is_tried_again_only_when_it_cannot_have_been_posted() {
    for outage in [Outage::StatusAfterActing(502), Outage::Status(503)] {
        let (world, ada) = village().await;
        world.fail_next_that(is_follow_up, outage);
        let reply = ada.say("/peek Village").await;
        assert!(world.requests().iter().any(|(_, route)| matches!(route, Route::FollowUp { .. })));
        assert_eq!(reply.public().messages().len(), 1, "{outage:?}");
    }
}

#[tokio::test]
async fn a_board_whose_answer_seemed_to_fail_is_still_the_board() {
    for outage in [Outage::StatusAfterActing(502), Outage::LostAnswer] {
        let (world, ada) = village().await;
        let ada = ada.without_attach_files();
        world.fail_next(1, outage);
        let board = ada.say("/table show").await;
        ada.say("/score add 7").await;
        board.until("ada").await;
        ada.say("/table show").await;
        world.settle();
        assert_eq!(boards(&ada), 1, "{outage:?}");
    }
}

#[tokio::test]
async fn a_card_is_shown_at_once_and_its_picture_follows_over_a_slow_line() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut noise = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(800, 800, |_, _| {
        image::Rgb([(); 3].map(|()| u8::from(rng.random::<bool>()) * 255))
    });
    picture.write_to(&mut noise, image::ImageFormat::Png).unwrap();
    let deck = "[[cards]]\nname = \"Fog\"\nimage = \"fog.png\"\ncopies = 2\n";
    let world = World::new().file("fog.png", noise.get_ref()).file("Art.toml", deck).start().await;
    let ada = world.player("ada");
    let bytes = ada.say("/draw Art").await.files()[0].bytes.len();

    // Slower than an answer's deadline, and than the time-out of a request without files.
    world.slow_uplink(bytes / 11);
    let pending = ada.send("/draw Art");
    ada.latest("none left").await.shows("Fog");
    assert!(pending.answer_so_far().unwrap().files().is_empty());
    assert_eq!(pending.reply().await.files().len(), 1);
    assert!(!world.log().contains("not delivered"));
}

#[tokio::test]
async fn where_the_bot_cannot_post_it_never_tries_and_leaves_one_board() {
    let (world, ada) = village().await;
    let ada = ada.without_attach_files();
    let places = [
        ada.in_channel("private").where_the_bot_lacks(permission::VIEW_CHANNEL),
        ada.in_channel("notices").where_the_bot_lacks(permission::SEND_MESSAGES),
        ada.in_channel("plain").where_the_bot_lacks(permission::EMBED_LINKS),
        ada.in_thread().where_the_bot_lacks(permission::SEND_IN_THREADS),
    ];
    for ada in &places {
        ada.say("/table show").await;
        let board = ada.say("/table show").await;
        ada.say("/score add 7").await;
        board.until("ada").await;
    }
    world.settle();
    assert_eq!(places.each_ref().map(boards), [1; 4]);
    assert!(!world.requests().iter().any(|(_, route)| is_by_channel(route)));
}

#[tokio::test]
async fn an_answer_needs_no_attach_files() {
    let (_world, ada) = village().await;
    let ada = ada.where_the_bot_lacks(permission::ATTACH_FILES);
    let board = ada.say("/deal Village 2").await;
    assert_eq!(board.files().len(), 1);
    ada.say("/note Fog").await;
    assert_eq!(ada.say("/history export:True").await.files().len(), 1);
    ada.say("/score add 7 counter:Embers").await;
    board.until("Embers").await;
}

#[tokio::test]
async fn a_turn_is_pinged_in_a_channel_that_the_bot_cannot_see() {
    let (world, _ada) = village().await;
    let [ada, bo] = ["ada", "bo"]
        .map(|name| world.player(name).without_attach_files().where_the_bot_lacks(permission::VIEW_CHANNEL));
    for player in [&ada, &bo] {
        player.say("/table join").await;
    }
    ada.say("/turn to:@bo").await;
    assert_eq!(bo.pings().len(), 1);
}

#[tokio::test]
async fn a_large_file_is_sent_after_a_deferral() {
    let cards = (0..30).map(|number| format!("Tale {number},{}\n", "long words ".repeat(1000)));
    let world =
        World::new().file("Saga.csv", format!("Name,Text\n{}", cards.collect::<String>())).start().await;
    let ada = world.player("ada");
    ada.say("/draw Saga count:all").await;
    world.slow_uplink(80_000);
    let export = ada.say("/history export:True").await;
    assert_eq!((export.exchange().callback, export.files().len()), (Some(5), 1));
}

/// A board in each of so many channels.
async fn tables(world: &World, count: usize) -> Vec<(Player, Reply)> {
    let mut tables = Vec::new();
    for number in 0..count {
        let player = world.player("ada").without_attach_files().in_channel(&format!("table {number}"));
        tables.push((player.clone(), player.say("/table show").await));
    }
    world.settle();
    tables
}

#[tokio::test]
async fn many_boards_catch_up_within_the_global_limit() {
    let (world, _ada) = village().await;
    let tables = tables(&world, 70).await;
    // The pause gathers the edits, so that they would all leave at once however slow this machine is.
    world
        .fail_next_that(|request| is_by_channel(&request.route), Outage::GlobalLimit(Duration::from_secs(4)));
    for (player, _) in &tables {
        player.say("/score add 7").await;
    }
    join_all(tables.iter().map(|(_, board)| board.until("ada"))).await;
    assert!(world.log().contains("a pause of 4.0 s in all requests"));
}

#[tokio::test]
async fn a_route_whose_headers_say_that_it_is_spent_is_left_alone() {
    let (world, _ada) = village().await;
    let (ada, board) = tables(&world, 1).await.remove(0);
    world.limit_channels(1, Duration::from_secs(3));
    for name in ["Pot", "Bank"] {
        ada.say(&format!("/score add 7 counter:{name}")).await;
        board.until(name).await;
    }
    assert_eq!(world.requests().iter().filter(|(method, _)| method == Method::PATCH).count(), 2);
}

#[tokio::test]
async fn a_refusal_is_logged_with_discords_words_and_the_field_that_it_is_about() {
    let (world, ada) = village().await;
    let body = r#"{"code": 50035, "message": "Invalid Form Body",
        "errors": {"data": {"embeds": {"0": {"title": {"_errors": [{"code": "X", "message": "Too long."}]}}}}}}"#;
    world.expect_error("not delivered").fail_next(1, Outage::Invalid(body));
    ada.send("/draw Village");
    world.logged("(code 50035): Invalid Form Body; data.embeds.0.title: Too long.").await;
}

#[test]
fn a_certificate_that_is_refused_is_named_as_the_cause() {
    const ED25519_PREFIX: [u8; 16] = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];
    let key = PrivatePkcs8KeyDer::from([ED25519_PREFIX.as_slice(), &[7; 32]].concat());
    let key = rustls::crypto::ring::sign::any_eddsa_type(&key).unwrap();
    let certificate = SingleCertAndKey::from(CertifiedKey::new(vec![vec![0; 8].into()], key));
    #[allow(deprecated, reason = "it is the only provider that is built")]
    let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = Arc::new(
        config
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(certificate)),
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let world = World::new().env("CUTDECK_API_URL", format!("https://{}", listener.local_addr().unwrap()));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            _ = rustls::ServerConnection::new(Arc::clone(&config)).unwrap().complete_io(&mut stream);
        }
    });
    fails_with(&world.run(&[], ""), "its certificate was refused");
}

#[tokio::test]
async fn commands_that_are_not_the_bots_own_are_kept_and_the_entry_point_launches() {
    let world = World::new();
    let others = [json!({ "type": 4, "name": "launch", "handler": 1 }), json!({ "type": 2, "name": "draw" })];
    world.sandbox().change(|state| others.into_iter().for_each(|command| state.records.add_command(command)));
    let world = world.start().await;
    world.restart().await;
    let kinds: Vec<_> =
        world.sandbox().read(|state| state.records.commands.iter().map(|it| it.kind).collect());
    assert!(kinds.contains(&1) && kinds.contains(&2) && kinds.contains(&4));
    assert_eq!(world.registrations(), 1);

    let data = json!({ "id": "1", "name": "launch", "type": 4 });
    let launch = cutdeck::sandbox::Input { kind: cutdeck::sandbox::Input::COMMAND, data, message: None };
    let token = world.sandbox().send(world.player("ada").actor(), launch);
    assert_eq!(world.sandbox().answer(&token, Duration::ZERO).await.unwrap().callback, Some(12));
}
