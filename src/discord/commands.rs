//! Where each command and each control is handled.

use super::{Click, Command, Request, decks, game, help, library, scene, table};
use crate::present::scene::Tap;
use crate::present::{Control, Reply};
use crate::service::Failure;

pub fn all() -> Vec<Command> {
    [decks::commands(), table::commands(), game::commands(), library::commands(), help::commands()]
        .into_iter()
        .flatten()
        .collect()
}

pub async fn click(request: &Request, id: &str, click: &Click) -> Result<Reply, Failure> {
    let (mut control, nothing) = (Control::from_id(id), Click::default());
    let mut click = click;
    // A line of a scene's menu may stand for another control.
    if let (Some(Control::Scene(_, Tap::Menu)), Some(picked)) = (&control, click.values.first())
        && picked.parse::<Tap>().is_err()
    {
        (control, click) = (Control::from_id(picked), &nothing);
    }
    match control {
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
