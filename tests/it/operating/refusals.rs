//! What players are told when Discord will not do as the bot asks.

use cutdeck::sandbox::permission;
use serde_json::json;

use super::*;
use crate::support::Outage;

#[tokio::test]
async fn an_answer_that_discord_refuses_is_made_up_for_in_a_sentence() {
    let (world, ada) = village().await;
    world.expect_error("a reply");
    world.fail_next(1, Outage::Invalid(r#"{"code":50035,"message":"Invalid Form Body"}"#));
    ada.say("/draw Village").await.refuses("any move that you made stands");
    assert_eq!(drawn(&ada).await.len(), 1);
    world.block_word("Text of Village");
    ada.say("/draw Village").await.refuses("AutoMod");
}

#[tokio::test]
async fn an_address_that_discord_takes_for_no_link_is_given_as_text() {
    let world =
        World::new().env("CUTDECK_WEB", "0").env("CUTDECK_WEB_URL", "http://attic:8080").start().await;
    world.player("ada").say("/table web").await.private().shows("http://attic:8080/#");
}

#[tokio::test]
async fn a_lobby_that_discord_shows_to_its_opener_alone_is_explained() {
    let (_world, ada) = village().await;
    let ada = ada.user_installed().with(|actor| actor.permissions &= !permission::USE_EXTERNAL_APPS);
    for command in ["/game start game:Hearts", "/table start Rummy"] {
        ada.say(command).await.private().shows("Use External Apps");
    }
}

#[tokio::test]
async fn help_names_the_bots_owner_and_privacy_policy() {
    let world = World::new();
    let application =
        json!({ "owner": { "username": "keeper" }, "privacy_policy_url": "https://example.org/privacy" });
    world.sandbox().change(|state| state.records.application = application);
    let world = world.start().await;
    let help = world.player("ada").say("/help").await.shows("keeper");
    assert_eq!(help.button("Privacy policy").1.url.as_deref(), Some("https://example.org/privacy"));
}

#[tokio::test]
async fn with_few_of_the_days_sessions_left_the_bot_waits_for_more() {
    let world = World::new();
    world.sandbox().change(|state| state.gateway.sessions_left = Some(2));
    let refill = async {
        world.logged("waits").await;
        assert!(world.sandbox().read(|state| state.gateway.connected().next().is_none()));
        world.sandbox().change(|state| state.gateway.sessions_left = None);
    };
    tokio::join!(world.start_another(&[]), refill);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_running_process_stops_when_a_newer_one_migrates_the_database() {
    let world = World::on_postgres().await;
    let world = world.deck("Village", 3).start().await;
    world.expect_error("newer");
    world.sql("INSERT INTO cutdeck_migrations (format) VALUES (99)").await;
    world.player("ada").send("/draw Village");
    world.logged("upgrade Cutdeck").await;
    assert_eq!(world.exit().code(), Some(1));
    assert_eq!(world.count("journal").await, 0);
}
