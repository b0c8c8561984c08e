//! The commands and buttons of the shared table.

mod board;
mod bring;
mod deal;
mod hand;
pub mod mover;
mod play;
mod press;
mod score;
mod seats;
mod stack;
mod turns;

pub use press::press;
pub use seats::open_lobby;

use super::decks;
use super::{Click, Command, Request, scene};
use crate::present::reader::Readable;
use crate::present::scene::{Engine, Label, Pad};
use crate::present::table::mover::Selection;
use crate::present::table::{TableControl, scores};
use crate::present::{Message, Post, Reply};
use crate::scene::Press;
use crate::service::Failure;
use crate::table::scene::{Intent, OTHER_STAKE};
use crate::table::{Action, PlaceKey, PlaceRef, StackChange};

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
        turns::turn(),
        turns::roll(),
    ]
}

pub async fn click(request: &Request, control: TableControl, click: &Click) -> Result<Reply, Failure> {
    let intent = match control {
        TableControl::DrawToHand(deck) => Intent::Draw(deck),
        TableControl::TurnUp(deck) => Intent::TurnUp(deck),
        TableControl::TakeTrick(stack) => Intent::TakeTrick(stack),
        TableControl::Undo(step) => Intent::Undo(step),
        TableControl::TurnOver(stack) => Intent::TurnOver(stack),
        TableControl::TurnOverAnonymously(stack) => Intent::TurnOverAnonymously(stack),
        TableControl::PickWinner(stack) => Intent::PickWinner(stack, click.value()?),
        TableControl::CallOffPass => Intent::CallOffPass,
        TableControl::DealAgain(step) => Intent::DealAgain(step),
        TableControl::Refill => Intent::Refill,
        TableControl::Join => Intent::Join,
        TableControl::Hand => return hand::open(request).await,
        TableControl::Show => return board::show(request).await,
        TableControl::ShuffleStack(key) => {
            return request
                .act_and_tell(Action::Stack { stack: PlaceRef::Key(key), change: StackChange::Shuffle })
                .await;
        }
        TableControl::Move => {
            return Ok(Reply::new(mover::dialog(request, &request.look().await?, Selection::default(), "")));
        }
        TableControl::Details(page) => return board::details(request, page).await,
        TableControl::PickPile => {
            return decks::read(request, Readable::Pile(PlaceKey(click.value()?)), None).await;
        }
        TableControl::Bets => return scene::show(request, scores::bets()).await,
        TableControl::OtherBet => {
            return scene::show(request, scores::bets().opening(Label::called(OTHER_STAKE))).await;
        }
        TableControl::Bet(points) => Intent::Bet(Some(points)),
        TableControl::SaveBet => Intent::Bet(None),
        TableControl::TakePot => Intent::TakePot,
        TableControl::ScoreChanges(from) => {
            return Ok(Reply::replace(Post::Ephemeral(score::standings(request, from).await?)));
        }
        TableControl::Reset(seen) => return seats::confirm_reset(request, seen).await,
        TableControl::KeepPlaying => {
            return Ok(Reply::replace(Post::Ephemeral(Message::text("Nothing was reset."))));
        }
        TableControl::Web => return Ok(Reply::new(super::live::link(request, false).await?)),
        TableControl::Launch => return Ok(crate::present::Answer::LaunchActivity.into()),
    };
    let asked = Press { answers: click.values.clone(), ..crate::scene::Command::of(&intent).into() };
    press(request, &Pad::board(Engine::Table), &asked).await
}
