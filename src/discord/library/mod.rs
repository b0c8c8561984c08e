//! `/library` and its buttons and forms.

mod clicks;
mod commands;
mod download;
mod forms;
mod naming;

pub use clicks::click;

use super::{Command, Request};
use crate::collection::{Collection, ExportFormat};
use crate::deck::DeckId;
use crate::present::Reply;
use crate::present::library::deck::Opened;
use crate::present::library::overview::{self, Viewer};
use crate::service::Failure;
use crate::service::libraries::{Editor, Rights};

pub fn commands() -> Vec<Command> {
    vec![commands::library()]
}

fn rights(request: &Request) -> Rights<'_> {
    Rights { manager: request.manager, roles: &request.roles }
}

async fn editor(request: &Request) -> Result<Editor<'_>, Failure> {
    request.app.service.libraries.editor(&request.call, rights(request)).await
}

async fn collection(request: &Request) -> Result<std::sync::Arc<Collection>, Failure> {
    request.app.service.libraries.collection(&request.call).await
}

fn viewer(request: &Request, collection: &Collection) -> Viewer {
    Viewer {
        guild: request.call.key.guild,
        may_change: rights(request).allow_changing(&request.call, collection),
    }
}

async fn open<'a>(request: &Request, collection: &'a Collection, id: DeckId) -> Result<Opened<'a>, Failure> {
    let draft = request.app.service.libraries.draft(&request.call, collection, id).await?;
    Ok(Opened { collection, deck: collection.get(id)?, draft })
}

async fn export(request: &Request, deck: DeckId, format: ExportFormat) -> Result<Reply, Failure> {
    let (libraries, room) = (&request.app.service.libraries, request.upload_limit);
    let export = libraries.export(&request.call, deck, format, room).await?;
    Ok(Reply::ephemeral(overview::exported(export)))
}
