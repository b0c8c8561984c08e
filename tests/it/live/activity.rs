//! Signing in from the Activity.

use super::page::token_in;
use super::*;

const SECRET: &str = "a-secret-that-stays-here";

fn with_activity(secret: &str) -> World {
    let world = World::new().env("DISCORD_CLIENT_SECRET", secret).env("RUST_LOG", "debug");
    world.sandbox().change(|state| state.enable_activities());
    world
}

async fn sign_in(site: &Site, code: &str, instance: &str) -> (u16, Value) {
    site.post("api/activity", json!({ "code": code, "instance": instance })).await
}

#[tokio::test]
async fn discord_says_who_and_where_whatever_the_page_claims() {
    let (world, site, ada, _) = dealt(with_activity(SECRET)).await;
    let claims = json!({
        "code": "code-bo", "instance": "i-table-ada,bo", "user": ada.id().to_string(), "channel_id": "1",
    });
    let (_, admitted) = site.post("api/activity", claims).await;
    let page = site.resume(admitted["session"].as_str().unwrap()).await;
    assert_eq!(page.hand(), ["Pack 02", "Pack 04"]);
    assert!(page.was_sent("#table"));

    let (_, elsewhere) = sign_in(&site, "code-bo", "i-lounge-bo").await;
    let page = site.resume(elsewhere["session"].as_str().unwrap()).await;
    assert!(page.hand().is_empty() && page.was_sent("#lounge"));
    let about = site.get("api/about").await.text().await.unwrap();
    assert!([world.log(), about, admitted.to_string()].iter().all(|text| !text.contains(SECRET)));
}

#[tokio::test]
async fn a_bad_code_an_ended_instance_and_another_groups_instance_each_get_a_sentence() {
    let (world, site, ..) = dealt(with_activity(SECRET)).await;
    for (code, instance, words) in [
        ("made-up", "i-table-ada", "did not accept"),
        ("code-ada", "over", "has ended"),
        ("code-cy", "i-table-ada,bo", "not in it"),
        ("code-ada", "../../users/@me", "has ended"),
    ] {
        let (status, refusal) = sign_in(&site, code, instance).await;
        assert_eq!(status, 403);
        says(&refusal["error"], words);
        says(&refusal["error"], "/table web");
    }
    assert_eq!(world.count("passes").await, 0);
}

#[tokio::test]
async fn a_wrong_secret_is_logged_and_sign_ins_are_throttled() {
    let (world, site, ..) = dealt(with_activity("wrong")).await;
    says(&sign_in(&site, "code-ada", "i-table-ada").await.1["error"], "client secret");
    world.logged("DISCORD_CLIENT_SECRET").await;
    let mut asked = 1;
    while sign_in(&site, "made-up", "i-table-ada").await.0 != 429 {
        asked += 1;
        assert!(asked < 600, "nothing was throttled");
    }
    assert!(asked >= 120);
}

#[tokio::test]
async fn open_table_gives_the_link_and_a_button_that_launches_and_brings_a_moderators_rights() {
    let (world, site, ada, _) = dealt(with_activity(SECRET)).await;
    let board = ada.latest("Open table").await;
    let command = offer(&site.open(&ada).await.pile("Pack")["offers"], "Peek…")["ask"]["command"].clone();
    let peek = json!({ "type": "press", "press": { "command": command, "answers": ["1"] } });
    ada.say("/table host").await;
    let cy = world.player("cy").moderator();
    let invitation = cy.press(&board, "Open table").await;
    assert!(!token_in(&invitation).is_empty());
    assert_eq!(cy.press(&invitation, "Open inside Discord").await.exchange().callback, Some(12));
    for (code, answer) in [("code-cy", "done"), ("code-bo", "refused")] {
        let (_, admitted) = sign_in(&site, code, "i-table-bo,cy").await;
        let mut page = site.resume(admitted["session"].as_str().unwrap()).await;
        assert_eq!(page.ask(peek.clone()).await["type"], answer);
    }
}

#[tokio::test]
async fn somebody_who_may_not_launch_activities_still_gets_the_link() {
    let (_world, _, ada, _) = dealt(with_activity(SECRET)).await;
    let ada = ada.with(|actor| actor.permissions &= !cutdeck::sandbox::permission::USE_ACTIVITIES);
    assert!(!token_in(&ada.press(&ada.latest("Open table").await, "Open table").await).is_empty());
}

#[tokio::test]
async fn a_page_signs_in_again_with_its_token_but_not_with_another_applications() {
    let (_world, site, ..) = dealt(with_activity(SECRET)).await;
    let (_, first) = sign_in(&site, "code-ada", "i-table-ada").await;
    for (token, status) in [(&first["access_token"], 200), (&json!("foreign-ada"), 403)] {
        assert_eq!(
            site.post("api/activity", json!({ "access_token": token, "instance": "i-table-ada" })).await.0,
            status
        );
    }
}

#[tokio::test]
async fn without_a_secret_there_is_no_activity() {
    let (_world, site, ..) = dealt(World::new()).await;
    assert_eq!(site.get("api/about").await.text().await.unwrap(), "{}");
    says(&sign_in(&site, "code-ada", "i-table-ada").await.1["error"], "is off");
}
