//! The commands and buttons of the shared table.

mod board;
mod deal;
pub mod hand;
pub mod mover;
mod play;
mod score;
mod seats;
mod stack;

use super::decks::{self, restore};
use super::{Click, Command, Request};
use crate::present::reader::Readable;
use crate::present::table::mover::Selection;
use crate::present::table::{TableControl, scores};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::Failure;
use crate::table::{Action, Draw, DrawTo, PlaceKey, PlaceRef, StackChange};

pub fn commands() -> Vec<Command> {
    vec![
        hand::hand(),
        deal::deal(),
        play::play(),
        play::discard(),
        play::give(),
        play::take(),
        mover::move_cards(),
        mover::peek(),
        mover::show(),
        stack::stack(),
        seats::table(),
        score::score(),
    ]
}

pub async fn click(request: &Request, control: TableControl, click: &Click) -> Result<Reply, Failure> {
    let on_board = |action| board::act(request, action);
    match control {
        TableControl::Hand => hand::open(request).await,
        TableControl::Show => board::show(request).await,

        TableControl::DrawToHand(deck) => hand::draw(request, deck).await,
        TableControl::TurnUp(deck) => {
            on_board(Action::Draw(Draw::one(deck, DrawTo::Place(PlaceRef::Playing)))).await
        }
        TableControl::TakeTrick(stack) => on_board(Action::TakeTrick(stack)).await,
        TableControl::Undo(step) => restore::run_undo(request, Some(step)).await,
        TableControl::TurnOver(stack) => on_board(Action::TurnOver { stack, anonymously: false }).await,
        TableControl::TurnOverAnonymously(stack) => {
            on_board(Action::TurnOver { stack, anonymously: true }).await
        }
        TableControl::PickWinner(stack) => {
            request.act_and_tell(Action::PickWinner { stack, entry: click.value()? }).await
        }
        TableControl::CallOffPass => on_board(Action::CallOffPass).await,
        TableControl::DealAgain(step) => deal::run(request, Action::DealAgain(step)).await,
        TableControl::Refill => on_board(Action::Refill).await,
        TableControl::Join => on_board(Action::Join).await,
        TableControl::ShuffleStack(key) => {
            request
                .act_and_tell(Action::Stack { stack: PlaceRef::Key(key), change: StackChange::Shuffle })
                .await
        }
        TableControl::Move => {
            Ok(Reply::new(mover::dialog(request, &request.look().await?, Selection::default(), "")))
        }
        TableControl::Details(page) => board::details(request, page).await,
        TableControl::PickPile => decks::read(request, Readable::Pile(PlaceKey(click.value()?)), None).await,
        TableControl::Bets => Ok(Reply::new(score::dialog(request, &request.look().await?))),
        TableControl::Bet(points) => score::bet(request, points).await,
        TableControl::OtherBet => Ok(Answer::Form(scores::bet_form()).into()),
        TableControl::SaveBet => score::bet_typed(request, &click.value::<String>()?).await,
        TableControl::TakePot => score::take_pot(request).await,
        TableControl::ScoreChanges(from) => {
            Ok(Reply::replace(Post::Aside(score::standings(request, from).await?)))
        }
        TableControl::Reset(seen) => seats::confirm_reset(request, seen).await,
        TableControl::KeepPlaying => Ok(Reply::replace(Post::Aside(Message::text("Nothing was reset.")))),
    }
}
