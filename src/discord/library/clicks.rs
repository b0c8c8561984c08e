//! The library's buttons and menus. Each checks afresh that its user may do what it does.

use super::{collection, editor, export, forms, open, viewer};
use crate::collection::{Edit, ExportFormat, Revision, Switch, Upload};
use crate::deck::{AfterDraw, DeckId};
use crate::discord::{Click, Request};
use crate::import::Role;
use crate::present::control::{LibraryControl, UploadId};
use crate::present::library::{deck, overview, upload};
use crate::present::{Message, Post, Reply};
use crate::service::Failure;
use crate::service::libraries::GivenSettings;

pub async fn click(request: &Request, control: LibraryControl, click: &Click) -> Result<Reply, Failure> {
    use LibraryControl as C;
    let page = match control {
        C::Export(id) => return export(request, id, ExportFormat::Toml).await,
        C::Open(kind) => return forms::show(request, &editor(request).await?, kind).await,
        C::Retry(answers) => return forms::retry(request, &editor(request).await?, answers).await,
        C::Submit(kind) => return forms::submit(request, kind, &click.values).await,
        C::Delete(id, stamp) => return edit(request, id, Edit::Delete(stamp)).await,
        C::RemoveCard(id, index, stamp) => return edit(request, id, Edit::RemoveCard(index, stamp)).await,
        C::PickAfterDraw(id) => return set_after_draw(request, id, &click.value::<String>()?).await,
        C::PickSwitches(id) => {
            let on = Switch::ALL.into_iter().filter(|it| click.values.iter().any(|key| key == it.key()));
            return edit(request, id, Edit::Switches(on.collect())).await;
        }

        C::List(page) => {
            let collection = collection(request).await?;
            overview::list(&collection, viewer(request, &collection), page)
        }
        C::Settings => {
            let collection = collection(request).await?;
            overview::settings(&collection, viewer(request, &collection))
        }
        C::HideBuiltIn(hide) => {
            configure(request, GivenSettings { hides_built_in: Some(hide), ..Default::default() }).await?
        }
        C::ClearRole => configure(request, GivenSettings { role: Some(None), ..Default::default() }).await?,

        C::PickDeck => show(request, DeckId(click.value()?), |deck| Ok(deck.page(0))).await?,
        C::Deck(id, page) => show(request, id, |deck| Ok(deck.page(page))).await?,
        C::DeckSettings(id) => show(request, id, |deck| Ok(deck.settings())).await?,
        C::PickCard(id) => {
            let index: u16 = click.value()?;
            let card = |deck: &deck::Opened| {
                Ok(deck.card(index, deck.draft.cards.get(usize::from(index)).ok_or_else(out_of_date)?))
            };
            show(request, id, card).await?
        }
        C::Card(id, card) => {
            show(request, id, |deck| Ok(card.locate(&deck.draft).map(|(at, card)| deck.card(at, card))?))
                .await?
        }
        C::AskDelete(id) => {
            let editor = editor(request).await?;
            let doomed = editor.collection.get(id)?;
            deck::ask_delete(doomed, &editor.preview(id, Edit::Delete(doomed.stamp)).await?)
        }
        C::AskRemoveCard(id, card) => {
            let editor = editor(request).await?;
            let opened = open(request, &editor.collection, id).await?;
            let (index, card) = card.locate(&opened.draft)?;
            opened.ask_remove(
                index,
                card,
                &editor.preview(id, Edit::RemoveCard(index, opened.deck.stamp)).await?,
            )
        }

        C::PickColumn(id) => {
            let (column, kept): (usize, Upload) = (click.value()?, editor(request).await?.kept(id).await?);
            let (heading, role) = kept.columns().get(column).ok_or_else(out_of_date)?;
            upload::ask_role(id, column, heading, *role)
        }
        C::PickRole(id, column) => {
            let picked: String = click.value()?;
            let role = Role::all().find(|role| role.name() == picked).ok_or_else(out_of_date)?;
            revise(request, id, Revision::Column(column, role)).await?
        }
        C::HasHeader(id, has_header) => revise(request, id, Revision::HasHeader(has_header)).await?,
        C::AsFields(id) => revise(request, id, Revision::CulpritsAreFields).await?,
        C::Accept(id) => revise(request, id, Revision::Accept).await?,
        C::Reread(id) => revise(request, id, Revision::Nothing).await?,
        C::Review(id) => upload::report(id, &editor(request).await?.review(id).await?),
        C::Replace(id) => revise(request, id, Revision::Replace).await?,
        C::Dismiss(id) => editor(request).await?.dismiss(id).await.map(|()| upload::dismissed())?,
        C::TakeBack(id) => {
            let (names, effects) = editor(request).await?.take_back(id).await?;
            overview::deleted(&names, &effects)
        }
    };
    Ok(Reply::replace(Post::Ephemeral(page)))
}

async fn show(
    request: &Request,
    id: DeckId,
    page: impl FnOnce(&deck::Opened) -> Result<Message, Failure>,
) -> Result<Message, Failure> {
    let collection = editor(request).await?.collection;
    page(&open(request, &collection, id).await?)
}

async fn edit(request: &Request, id: DeckId, edit: Edit) -> Result<Reply, Failure> {
    forms::apply(request, &editor(request).await?, id, edit).await
}

async fn set_after_draw(request: &Request, id: DeckId, picked: &str) -> Result<Reply, Failure> {
    let rule = match picked {
        "discard" => AfterDraw::Discard,
        "return" => AfterDraw::Return,
        "remove" => AfterDraw::Remove,
        _ => return Err(out_of_date()),
    };
    edit(request, id, Edit::AfterDraw(rule)).await
}

async fn configure(request: &Request, given: GivenSettings) -> Result<Message, Failure> {
    let collection = editor(request).await?.configure(given).await?;
    Ok(overview::settings(&collection, viewer(request, &collection)))
}

async fn revise(request: &Request, id: UploadId, revision: Revision) -> Result<Message, Failure> {
    Ok(upload::report(id, &editor(request).await?.revise(id, revision).await?))
}

fn out_of_date() -> Failure {
    Failure::declined("That choice is out of date. /library list shows the library as it is now.")
}
