//! Where each command and each control is handled.

use super::{Click, Command, Request, decks, game, games, help, library, scene, screens, table};
use crate::present::control::Tap;
use crate::present::{Control, Message, Post, Reply};
use crate::scene::PageId;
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
        Some(Control::Scene(ui, tap)) => scene::click(request, ui, tap, click).await,
        // The list of games is offered in messages that must stay, such as a hand.
        Some(Control::Page(PageId::Games, 0)) => games::page(request, PageId::Games, 0).await.map(Reply::new),
        Some(Control::Page(id, turned)) => games::page(request, id, turned).await.map(Reply::replace),
        Some(Control::Dismiss) => Ok(Reply::replace(Post::Ephemeral(Message::text("Nothing has changed.")))),
        Some(Control::Move(state, control)) => table::mover::click(request, state, control, click).await,
        Some(Control::Library(control)) => library::click(request, control, click).await,
        Some(Control::Help(control)) => help::click(request, control).await,
        None => screens::in_place_of_an_old_button(&request.app.service, &request.call)
            .await
            .map(Reply::ephemeral),
    }
}
