//! Where each command and each control is handled.

use super::{Click, Command, Request, decks, game, help, library, table};
use crate::present::{Control, Reply};
use crate::service::Failure;

pub fn all() -> Vec<Command> {
    [decks::commands(), table::commands(), game::commands(), library::commands(), help::commands()]
        .into_iter()
        .flatten()
        .collect()
}

pub async fn click(request: &Request, id: &str, click: &Click) -> Result<Reply, Failure> {
    match Control::from_id(id) {
        Some(Control::Deck(control)) => decks::click(request, control, click).await,
        Some(Control::Table(control)) => table::click(request, control, click).await,
        Some(Control::Hand(state, control)) => table::hand::click(request, state, control, click).await,
        Some(Control::Move(state, control)) => table::mover::click(request, state, control, click).await,
        Some(Control::Game(control)) => game::click(request, control, click).await,
        Some(Control::Library(control)) => library::click(request, control, click).await,
        Some(Control::Help(control)) => help::click(request, control).await,
        None => Err(Failure::declined("That button is out of date. Use /help to see the commands.")),
    }
}
