//! The gateway's connection breaking, and what comes over it.

use std::time::Duration;

use cutdeck::sandbox::{ANSWER_DEADLINE, Gateway, Input, SessionId};
use serde_json::json;

use super::*;

fn session(world: &World) -> SessionId {
    world.sandbox().read(|state| state.gateway.latest())
}

/// Whether the bot was back within 15 s in the same session, or in a new one.
async fn resumes_after(mishap: impl FnOnce(&mut Gateway)) -> bool {
    let (world, ada) = village().await;
    draw(&ada).await;
    let before = session(&world);
    world.sandbox().change(|state| mishap(&mut state.gateway));
    let back = world.sandbox().within(Duration::from_secs(15), |state| state.gateway.connected().next());
    back.await.expect("the bot should be back");
    draw(&ada).await;
    session(&world) == before
}

#[tokio::test]
async fn a_blip_in_the_network_is_resumed_from() {
    assert!(resumes_after(|gateway| gateway.cut(Duration::from_secs(2))).await);
}

#[tokio::test]
async fn a_line_that_dies_without_a_word_is_noticed() {
    assert!(resumes_after(Gateway::silence).await);
}

#[tokio::test]
async fn close_code_4003_gets_a_new_session() {
    assert!(!resumes_after(|gateway| gateway.disconnect(4003)).await);
}

#[cfg(unix)]
#[tokio::test]
async fn while_the_gateway_is_away_the_bot_says_why_once_and_still_stops_when_told() {
    let (world, _ada) = village().await;
    world.sandbox().change(|state| state.gateway.cut(Duration::from_secs(600)));
    world.logged("keeps trying: HTTP error: 502").await;
    assert!(world.terminate().success());
    assert_eq!(world.log().matches("502 Bad Gateway").count(), 1);
    assert!(!world.log().contains("still on their way"));
}

#[tokio::test]
async fn a_close_code_that_is_final_stops_the_bot_with_a_next_step() {
    for (code, step) in [(4004, "Reset Token"), (4011, "CUTDECK_SHARDS"), (4012, "update it")] {
        let (world, _ada) = village().await;
        world.sandbox().change(|state| state.gateway.disconnect(code));
        world.logged(step).await;
        assert_eq!(world.exit().code(), Some(1));
    }
}

#[tokio::test]
async fn a_draw_that_is_replayed_too_late_to_be_answered_spends_no_card() {
    let (world, ada) = village().await;
    world.settle();
    world.sandbox().change(|state| state.gateway.cut(ANSWER_DEADLINE + Duration::from_millis(200)));
    ada.send("/draw Village");
    world.logged("left undone").await;
    assert_eq!(set([draw(&ada).await]), drawn(&ada).await);
}

#[tokio::test]
async fn an_interaction_that_cannot_be_read_is_logged_and_answered() {
    let (world, ada) = village().await;
    world.expect_error("could not be read");
    let nameless = Input { kind: Input::COMMAND, data: json!({ "id": "1", "type": 1 }), message: None };
    world.sandbox().send(ada.actor(), nameless);
    ada.latest("could not read").await.refuses("nothing changed");
    world.logged("missing field `name`").await;
}
