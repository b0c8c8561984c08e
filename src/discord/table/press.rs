//! Taking up what the table's scene offers, and answering for it.

use crate::discord::Request;
use crate::discord::act::Done;
use crate::discord::decks::{draw, restore};
use crate::present::control::{Surface, UiState};
use crate::present::table::{initiative, line};
use crate::present::{Answer, Message, OpenHand, Post, Reply, record, refusal};
use crate::scene::Press;
use crate::secrecy::Private;
use crate::service::Failure;
use crate::table::scene::{DrawnTo, Intent, bets_key};
use crate::table::{DeckRef, Facing, What};

pub async fn press(request: &Request, ui: &UiState, press: &Press) -> Result<Reply, Failure> {
    let is_elsewhere = ui.surface == Surface::Other;
    // What a slash command also does is answered as the command is.
    let ui = &match press.command.read() {
        Some(Intent::Undo(step)) => return restore::run_undo(request, Some(step)).await,
        Some(Intent::Draw(deck, to)) if is_elsewhere || to == DrawnTo::Usual => {
            return draw::run(request, to.draw(deck)).await;
        }
        Some(Intent::Shuffle(deck, what, seen)) if is_elsewhere => {
            return restore::run_shuffle(request, DeckRef::Id(deck), what, Some(seen)).await;
        }
        Some(Intent::OpenLobby(_)) => {
            return Ok(super::board::anew(request, &request.press(press).await?.acted).await);
        }
        // The bets stay open, so that each further one is one tap.
        Some(Intent::Bet(_) | Intent::TakePot) => UiState::default().opening(bets_key()),
        Some(Intent::Adjusting(press)) if ui.is_of_a_hand() => {
            ui.cleared().opening(crate::table::scene::choices_key(press))
        }
        _ => ui.cleared(),
    };
    match request.press(press).await {
        Ok(done)
            if done.acted.record.events.iter().any(|event| event.facts.what == What::Dealt(Facing::Up))
                && !ui.is_of_a_hand() =>
        {
            Ok(Reply::public(initiative::order(&done.acted.record, &done.acted.views.table())))
        }
        Ok(done) if is_elsewhere => {
            let table = done.acted.views.table();
            Ok(done.reply(|record| line(record, &table)))
        }
        Ok(done) if !ui.is_of_a_hand() => Ok(from_the_board(request, done).await),
        Ok(done) => Ok(Reply::replace(hand_after(request, ui, &done).await).then(done.line())),
        // The hand was out of date, so it is brought up to date along with saying so.
        Err(Failure::Overtaken(by)) if ui.is_of_a_hand() => {
            Ok(Reply::replace(hand(request, ui.clone(), refusal::overtaken_words(&by)).await?))
        }
        Err(failure) => Err(failure),
    }
}

pub async fn hand(request: &Request, ui: UiState, notice: String) -> Result<Post, Failure> {
    let showing = request.app.service.tables.showing(request.call.key).await?;
    Ok(Post::Hand(showing.scene_for(request.call.actor.id).map(|scene| OpenHand::of(&scene, ui, notice))))
}

/// The board shows what a press on it did, so as a rule nothing else is said.
async fn from_the_board(request: &Request, done: Done) -> Reply {
    let record = &done.acted.record;
    let is_in_a_dialog = request.clicked.is_some_and(|clicked| clicked.ephemeral);
    if done.acted.private.is_some() {
        return Reply::replace(hand_after(request, &UiState::default(), &done).await).then(done.line());
    }
    match done.line() {
        line if is_in_a_dialog => {
            Reply::replace(Post::Ephemeral(Message::text(record::brief(record)))).then(line)
        }
        line => line.map_or(Answer::Acknowledge, Answer::New).into(),
    }
}

/// The action is committed, so a hand that cannot be read just now must not be reported as its failure.
async fn hand_after(request: &Request, ui: &UiState, done: &Done) -> Post {
    hand(request, ui.clone(), String::new()).await.unwrap_or_else(|_| {
        let told = Message::text(record::brief(&done.acted.record))
            .buttons([crate::present::buttons::hand_button()]);
        Post::Private(Private::new(request.call.actor.id, told))
    })
}
