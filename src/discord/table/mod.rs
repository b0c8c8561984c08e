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

use super::decks;
use super::{Click, Command, Request};
use crate::present::control::{MoveState, TableControl};
use crate::present::reader::Readable;
use crate::present::{Answer, Post, Reply};
use crate::service::Failure;
use crate::table::PlaceKey;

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
    match control {
        TableControl::Show => board::show(request).await,
        TableControl::Move => {
            Ok(Reply::new(mover::dialog(request, &request.look().await?, MoveState::default(), "")))
        }
        TableControl::Details(page) => board::details(request, page).await,
        TableControl::PickPile => decks::read(request, Readable::Pile(PlaceKey(click.value()?)), None).await,
        TableControl::ScoreChanges(from) => {
            Ok(Reply::replace(Post::Ephemeral(score::standings(request, from).await?)))
        }
        TableControl::Reset(seen) => seats::confirm_reset(request, seen).await,
        TableControl::Web => Ok(Reply::new(super::live::link(request, false).await?)),
        TableControl::Launch => Ok(Answer::LaunchActivity.into()),
    }
}
