//! The commands and buttons for drawing from decks and keeping a journal.

mod browse;
pub mod draw;
mod journal;
mod panel;
mod read;
pub mod restore;
mod spread;

use super::{Click, Command, Request};
use crate::deck::DeckId;
use crate::present::control::DeckControl;
use crate::present::decks::actions;
use crate::present::reader::Readable;
use crate::present::{Answer, Reply};
use crate::service::Failure;
use crate::table::DeckRef;

pub use read::read;

pub fn commands() -> Vec<Command> {
    vec![
        draw::draw(),
        restore::shuffle(),
        browse::decks(),
        panel::deck(),
        browse::card(),
        restore::return_card(),
        restore::undo(),
        journal::history(),
        journal::note(),
        spread::spread(),
    ]
}

pub async fn click(request: &Request, control: DeckControl, click: &Click) -> Result<Reply, Failure> {
    match control {
        DeckControl::Note(about, private) => Ok(Answer::Form(actions::note_form(about, private)).into()),
        DeckControl::SaveNote(about, private) => {
            journal::write(request, click.value()?, Some(about), private).await
        }
        DeckControl::Read(what, page) => read(request, what, page).await,
        DeckControl::Open(deck) => {
            let deck = deck.map_or_else(|| click.value().map(DeckId), Ok)?;
            panel::open(request, &DeckRef::Id(deck)).await.map(Reply::new)
        }
        DeckControl::Panel(deck, control) => panel::press(request, deck, control).await,
        DeckControl::Switch => panel::switch(request, click).await,
        DeckControl::Browse => browse::list(request, "", 0).await.map(Reply::new),
        DeckControl::List(page, search) => {
            browse::list(request, &String::from_utf8_lossy(&search.0), page).await.map(Reply::replace)
        }
        DeckControl::Cards(deck, page) => browse::cards(request, deck, page).await,
        DeckControl::PickCard(deck, version) => {
            read(request, Readable::Card(deck, click.value()?, version), None).await
        }
        DeckControl::History(from) => journal::page(request, from).await.map(Reply::replace),
        DeckControl::PickRecord => read(request, Readable::Record(click.value()?), None).await,
        DeckControl::Export(from, zone) => journal::export(request, from, None, zone).await,
        DeckControl::ExportTo(cut, zone) => journal::export(request, Some(cut.0), Some(cut), zone).await,
        DeckControl::Turn(step, position) => {
            spread::turn(request, step, Some(position.map_or_else(|| click.value(), Ok)?)).await
        }
        DeckControl::Spread(step) => spread::show(request, step).await,
        DeckControl::TurnAll(step) => spread::turn(request, step, None).await,
    }
}
