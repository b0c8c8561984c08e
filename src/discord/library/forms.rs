//! Opening the library's forms, and acting on their answers and on other edits.

use super::{editor, open};
use crate::collection::{Edit, Revision, Upload};
use crate::deck::{AfterDraw, Card, DeckId, Draft};
use crate::discord::Request;
use crate::present::control::{DeckForm, FormKind, UploadId};
use crate::present::library::{deck, forms, overview, upload};
use crate::present::{Answer, Post, Reply};
use crate::service::Failure;
use crate::service::libraries::Editor;
use crate::text::bold;

/// A form that was refused, and what had been typed into it.
type Refused = (DeckId, DeckForm, Vec<String>);

pub async fn show(request: &Request, editor: &Editor<'_>, kind: FormKind) -> Result<Reply, Failure> {
    let form = match kind {
        FormKind::Paste => forms::paste(kind),
        FormKind::Repaste(id) => {
            forms::with_answers(forms::paste(kind), editor.kept::<Upload>(id).await?.answers())
        }
        FormKind::Deck(id, form) => {
            let draft = open(request, &editor.collection, id).await?.draft;
            match form {
                DeckForm::Card(card, _) => forms::about(id, form, &draft, card.locate(&draft)?.1),
                _ => forms::about(id, form, &draft, &Card::default()),
            }
        }
    };
    Ok(Answer::Form(form).into())
}

/// Shows what was typed even if its card or deck has gone, so that it can at least be copied.
pub async fn retry(request: &Request, editor: &Editor<'_>, answers: UploadId) -> Result<Reply, Failure> {
    let (id, form, answers): Refused = editor.kept(answers).await?;
    let draft = open(request, &editor.collection, id).await.map_or_else(|_| Draft::default(), |it| it.draft);
    let card = match form {
        DeckForm::Card(card, _) => card.locate(&draft).map(|(_, card)| card.clone()).unwrap_or_default(),
        _ => Card::default(),
    };
    Ok(Answer::Form(forms::with_answers(forms::about(id, form, &draft, &card), answers)).into())
}

pub async fn submit(request: &Request, kind: FormKind, answers: &[String]) -> Result<Reply, Failure> {
    let editor = editor(request).await?;
    let (id, report) = match kind {
        FormKind::Deck(id, form) => return submit_edit(request, &editor, (id, form, answers.to_vec())).await,
        FormKind::Paste => {
            let report = editor.upload(async { Ok(Upload::of_paste()) }, Revision::Text(answers.to_vec()));
            (request.call.interaction, report.await?)
        }
        FormKind::Repaste(id) => (id, editor.revise(id, Revision::Text(answers.to_vec())).await?),
    };
    Ok(Reply::replace(Post::Ephemeral(upload::report(id, &report))))
}

async fn submit_edit(request: &Request, editor: &Editor<'_>, typed: Refused) -> Result<Reply, Failure> {
    let (id, form, answers) = typed.clone();
    let only = || answers.first().cloned().unwrap_or_default();
    let edit = match form {
        DeckForm::NewCard(page) => Edit::AddCard(page, answers),
        DeckForm::Card(card, page) => Edit::Card(card, page, answers),
        DeckForm::Details => Edit::Details(answers),
        DeckForm::Stack => Edit::AfterDraw(AfterDraw::Stack(only())),
        DeckForm::Rename => Edit::Rename(only()),
    };
    match apply(request, editor, id, edit).await {
        Err(Failure::Declined(why)) => Ok(Reply::ephemeral(forms::refused(&why, editor.keep(&typed).await?))),
        outcome => outcome,
    }
}

/// Makes an edit, and answers with the page that shows its result.
pub async fn apply(request: &Request, editor: &Editor<'_>, id: DeckId, edit: Edit) -> Result<Reply, Failure> {
    let old_name = editor.collection.get(id)?.name.clone();
    let edited_card = match &edit {
        Edit::Card(card, ..) => Some(card.locate(&open(request, &editor.collection, id).await?.draft)?.0),
        _ => None,
    };
    let done = editor.edit(id, edit.clone()).await?;
    let id = match &edit {
        Edit::Delete(_) => {
            return Ok(Reply::replace(Post::Ephemeral(overview::deleted(&[old_name], &done.outcome))));
        }
        Edit::Rename(name) => DeckId::of(name),
        _ => id,
    };
    let opened = open(request, &done.collection, id).await?;
    let cards = &opened.draft.cards;
    let (page, words) = match edit {
        Edit::AddCard(..) => (opened.page_with(cards.len().saturating_sub(1)), "Added the card.".to_owned()),
        Edit::RemoveCard(index, _) => (opened.page_with(index.into()), "Removed the card.".to_owned()),
        Edit::Card(..) => {
            let card = edited_card.and_then(|index| Some(opened.card(index, cards.get(usize::from(index))?)));
            (card.unwrap_or_else(|| opened.page(0)), "Saved.".to_owned())
        }
        Edit::Rename(_) => {
            let words = format!("{} has its new name. Cards in play stay where they are.", bold(&old_name));
            (opened.page(0), words)
        }
        _ => (opened.settings(), "Saved.".to_owned()),
    };
    Ok(Reply::replace(Post::Ephemeral(deck::after(page, words, &done.outcome))))
}
