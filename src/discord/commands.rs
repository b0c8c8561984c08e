//! Where each command and each control is handled.

use futures_util::future::BoxFuture;

use super::{Click, Command, Request, decks, game, help, library, scene, table};
use crate::present::{Control, Reply};
use crate::service::Failure;

pub fn all() -> Vec<Command> {
    [decks::commands(), table::commands(), game::commands(), library::commands(), help::commands()]
        .into_iter()
        .flatten()
        .collect()
}

/// Boxed, since a menu's value may be another control.
pub fn click<'a>(
    request: &'a Request,
    id: &'a str,
    click: &'a Click,
) -> BoxFuture<'a, Result<Reply, Failure>> {
    Box::pin(route(request, id, click))
}

async fn route(request: &Request, id: &str, click: &Click) -> Result<Reply, Failure> {
    match Control::from_id(id) {
        Some(Control::Deck(control)) => decks::click(request, control, click).await,
        Some(Control::Table(control)) => table::click(request, control, click).await,
        Some(Control::Scene(pad, tap)) => scene::click(request, pad, tap, click).await,
        Some(Control::Hand(state, control)) => {
            let (pad, tap) = control.today(state, click.values.first());
            scene::click(request, pad, tap, click).await
        }
        Some(Control::Move(state, control)) => table::mover::click(request, state, control, click).await,
        Some(Control::Game(control)) => game::click(request, control, click).await,
        Some(Control::Library(control)) => library::click(request, control, click).await,
        Some(Control::Help(control)) => help::click(request, control, click).await,
        None => Err(Failure::declined("That button is out of date. Use /help to see the commands.")),
    }
}
