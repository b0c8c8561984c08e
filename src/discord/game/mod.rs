//! `/game` and the game's buttons.

mod commands;
mod lobby;
mod respond;

pub use commands::commands;
use respond::{act, respond, visit};

use super::{Click, Request};
use crate::kittens::{Action, Move, StageView, Step};
use crate::present::game::{self, GameControl, HandPage, pages};
use crate::present::{Answer, HandPlace, Message, OpenHand, Post, Reply};
use crate::service::Failure;
use crate::service::games::{Hand, Outcome};

pub async fn click(request: &Request, control: GameControl, click: &Click) -> Result<Reply, Failure> {
    match if control == GameControl::Menu { click.value()? } else { control } {
        GameControl::Lobby(step, control) => lobby::click(request, step, control).await,
        GameControl::Hand(page) => Ok(show_hand(request, visit(request, None).await?, page)),
        GameControl::Move(step, chosen) => make_move(request, step, chosen).await,
        GameControl::Resume(step) => {
            Ok(respond(request, &act(request, Some(step), Action::Resume).await?, None))
        }
        GameControl::End(step) => {
            let outcome = act(request, Some(step), Action::End { moderator: request.call.moderator }).await?;
            Ok(respond(request, &outcome, Some(Answer::Replace(aside("You ended the game.")))))
        }
        GameControl::KeepPlaying => Ok(Reply::replace(aside("Nothing has changed."))),
        GameControl::Rematch(step) => {
            let outcome = act(request, Some(step), Action::Rematch).await?;
            let joined = matches!(outcome.before.stage, StageView::Lobby { .. });
            let answer =
                joined.then(|| Answer::New(aside("The rematch's lobby is open, and you are in it.")));
            Ok(respond(request, &outcome, answer))
        }
        GameControl::Rules | GameControl::Menu => Ok(Reply::aside(pages::rules())),
    }
}

/// The answer to `/hand`, if the asker is in a game here.
pub async fn hand(request: &Request) -> Result<Option<Reply>, Failure> {
    let view = match request.app.service.games.standing(request.call.key).await {
        Ok(Some(standing)) => standing.view,
        // A damaged game must not keep anyone from their cards at the table.
        Ok(None) | Err(Failure::Damaged(_)) => return Ok(None),
        Err(failure) => return Err(failure),
    };
    let seat = view.lobby.seat_of(request.call.actor.id);
    let seat = view.round().zip(seat).and_then(|(round, seat)| round.seats.get(seat.index()));
    if seat.is_none_or(|seat| seat.exit.is_some()) {
        return Ok(None);
    }
    Ok(Some(show_hand(request, visit(request, None).await?, HandPage::Main)))
}

fn aside(words: &str) -> Post {
    Post::Aside(Message::text(words))
}

async fn make_move(request: &Request, step: Step, chosen: Move) -> Result<Reply, Failure> {
    let (outcome, hand) = visit(request, Some((Some(step), Action::Move(chosen)))).await?;
    Ok(match request.clicked {
        Some(clicked) if clicked.ephemeral => show_hand(request, (outcome, hand), HandPage::Main),
        _ => respond(request, &outcome, None),
    })
}

/// Answers with the asker's hand. A refusal is noted on it, so that its buttons are current for the next try.
fn show_hand(request: &Request, (mut outcome, hand): (Outcome, Hand), page: HandPage) -> Reply {
    let hand = match hand {
        Ok(hand) => hand,
        Err(refusal) => {
            outcome.refusal.get_or_insert(refusal);
            return respond(request, &outcome, None);
        }
    };
    let note = outcome.refusal.take().map(|refusal| game::hand::refusal(&refusal, outcome.timed_out));
    let hand = hand.map(|hand| OpenHand {
        message: game::hand::page(&outcome.after.view, &hand, page),
        place: HandPlace::Game(page),
        notice: note.map(|note| format!("⚠️ {note}")).unwrap_or_default(),
    });
    respond(request, &outcome, Some(Answer::Replace(Post::Hand(hand))))
}
