//! Discord refusing, stalling and dropping the line, and a user who floods the bot.

use std::time::Duration;

use cutdeck::sandbox::Route;
use futures_util::future::join_all;

use super::*;
use crate::support::Outage;

fn attempts(world: &World) -> usize {
    world.requests().iter().filter(|(_, route)| matches!(route, Route::Callback { .. })).count()
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_and_a_server_error_is_tried_again() {
    let (world, ada) = village().await;
    world.fail_next(1, Outage::RateLimit(Duration::from_millis(400)));
    let first = draw(&ada).await;
    world.fail_next(2, Outage::Status(502));
    let second = draw(&ada).await;
    assert_eq!(attempts(&world), 2 + 3);
    assert_eq!(drawn(&ada).await, set([first, second]));
}

#[tokio::test]
async fn a_reply_that_cannot_be_delivered_is_given_up_and_its_card_is_kept() {
    let (world, ada) = village().await;
    world.fail_next(100, Outage::Status(503));
    ada.send("/draw Village");
    world.logged("not delivered: Discord answered 503").await;
    assert!((2..=4).contains(&attempts(&world)));
    world.recover();

    let cards = Vec::from_iter(drawn(&ada).await);
    assert_eq!(cards.len(), 1);
    ada.say("/deck Village").await.shows(&cards[0]).shows("29");
}

#[tokio::test]
async fn a_request_that_is_never_answered_times_out_and_holds_nobody_up() {
    let (world, ada) = village().await;
    world.fail_next(1, Outage::NoAnswer);
    world.fail_next(1, Outage::LostAnswer);
    let sent = [ada.send("/draw Village"), ada.send("/draw Village")];
    world.until_answered(&sent, 1).await;
    draw(&ada).await;
    world.logged("not delivered: Discord did not answer (timed out)").await;
    assert_eq!(drawn(&ada).await.len(), 3);
    assert_eq!(ada.screen().iter().filter(|reply| reply.has("Village box")).count(), 2);
}

#[tokio::test]
async fn what_is_sent_while_the_gateway_is_down_acts_once_after_the_resume() {
    let (world, ada) = village().await;
    let before = ada.say("/draw Village").await;
    let session = world.sandbox().read(|state| state.gateway.latest());
    world.drop_gateway();
    world.replay(&before);
    let during = draw(&ada).await;
    assert_eq!(world.sandbox().read(|state| state.gateway.latest()), session);
    assert_eq!(drawn(&ada).await, set([card(&before), during]));
}

#[tokio::test]
async fn after_an_invalid_session_it_connects_anew_and_old_buttons_work() {
    let (world, ada) = village().await;
    let before = ada.say("/draw Village").await;
    world.invalidate_session().await;
    let after = ada.press(&before, "Draw").await;
    assert_eq!(drawn(&ada).await, set([card(&before), card(&after)]));
    assert_eq!(world.registrations(), 1);
}

#[tokio::test]
async fn one_user_flooding_is_slowed_and_the_others_play_on() {
    let world = World::new().deck("Village", 30).env("CUTDECK_FLOOD_LIMIT", "3").start().await;
    let (flooder, bo) = (world.player("flooder"), world.player("bo"));
    let flood: Vec<_> = (0..25).map(|_| flooder.send("/draw Village")).collect();
    draw(&bo).await;
    let replies = join_all(flood.iter().map(|pending| pending.reply())).await;
    let refusals = replies.iter().filter(|reply| !reply.is_public()).map(|reply| reply.refuses("too fast"));
    assert_eq!(refusals.count(), 22);
    assert_eq!(drawn(&bo).await.len(), 3 + 1);

    let mut suggested = Vec::new();
    for _ in 0..4 {
        suggested.push(!flooder.complete("/draw Vil").await.is_empty());
    }
    assert_eq!(suggested, [true, true, true, false]);
}
