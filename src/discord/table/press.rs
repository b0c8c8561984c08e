//! Taking up what the table's scene offers, and answering for it.

use crate::discord::Request;
use crate::discord::act::Done;
use crate::discord::decks::restore;
use crate::present::scene::Pad;
use crate::present::table::{TableControl, initiative, scores};
use crate::present::{Answer, Message, OpenHand, Post, Reply, record, refusal};
use crate::scene::Press;
use crate::secrecy::Private;
use crate::service::Failure;
use crate::table::scene::Intent;
use crate::table::{Facing, What};

pub async fn press(request: &Request, pad: &Pad, press: &Press) -> Result<Reply, Failure> {
    let pad = &match press.command.read() {
        Some(Intent::Undo(step)) => return restore::run_undo(request, Some(step)).await,
        Some(Intent::Bet(_) | Intent::TakePot) => scores::bets(),
        _ => pad.cleared(),
    };
    match request.press(press).await {
        Ok(done) if pad.of_board => Ok(from_the_board(request, done).await),
        Ok(done) => Ok(Reply::replace(hand_after(request, pad, &done).await).then(done.line())),
        // The hand was out of date, so it is brought up to date along with saying so.
        Err(Failure::Overtaken(by)) if !pad.of_board => {
            Ok(Reply::replace(hand(request, pad.clone(), refusal::overtaken_words(&by)).await?))
        }
        Err(failure) => Err(failure),
    }
}

pub async fn hand(request: &Request, pad: Pad, notice: String) -> Result<Post, Failure> {
    let showing = request.app.service.tables.showing(request.call.key).await?;
    Ok(Post::Hand(showing.scene_for(request.call.actor.id).map(|scene| OpenHand::of(&scene, pad, notice))))
}

/// The board shows what a press on it did, so as a rule nothing else is said.
async fn from_the_board(request: &Request, done: Done) -> Reply {
    let record = &done.acted.record;
    if record.events.iter().any(|event| event.facts.what == What::Dealt(Facing::Up)) {
        return Reply::public(initiative::order(record, &done.acted.sight.table()));
    }
    let is_in_a_dialog = request.clicked.is_some_and(|clicked| clicked.ephemeral);
    if done.acted.private.is_some() {
        return Reply::replace(hand_after(request, &Pad::default(), &done).await).then(done.line());
    }
    match done.line() {
        line if is_in_a_dialog => {
            Reply::replace(Post::Ephemeral(Message::text(record::brief(record)))).then(line)
        }
        line => line.map_or(Answer::Acknowledge, Answer::New).into(),
    }
}

/// The action is committed, so a hand that cannot be read just now must not be reported as its failure.
async fn hand_after(request: &Request, pad: &Pad, done: &Done) -> Post {
    hand(request, pad.clone(), String::new()).await.unwrap_or_else(|_| {
        let told = Message::text(record::brief(&done.acted.record)).buttons([TableControl::hand_button()]);
        Post::Private(Private::new(request.call.actor.id, told))
    })
}
