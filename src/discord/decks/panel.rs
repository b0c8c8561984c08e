//! `/deck` and the panel's buttons.

use super::browse;
use crate::deck::DeckId;
use crate::discord::act::Done;
use crate::discord::{Click, Context, Request, suggest};
use crate::present::control::PanelControl;
use crate::present::decks::{actions, panel};
use crate::present::{Post, Reply};
use crate::service::Failure;
use crate::table::{Action, DeckRef, Draw, DrawTo, Gather, Record};

/// Open a deck's panel, to play it with buttons
#[poise::command(slash_command)]
pub async fn deck(
    ctx: Context<'_>,
    #[description = "The deck to open"]
    #[autocomplete = "suggest::deck"]
    deck: String,
) -> Result<(), Failure> {
    ctx.data().answer(Reply::new(open(ctx.data(), &DeckRef::Typed(deck)).await?))
}

pub async fn open(request: &Request, deck: &DeckRef) -> Result<Post, Failure> {
    let (views, library, user) = (request.look().await?, request.library().await?, request.call.actor.id);
    Ok(Post::Public(panel::panel(
        &request.deck_at(&views, deck, &library).await?,
        None,
        &views,
        user,
        &library,
    )))
}

pub async fn switch(request: &Request, click: &Click) -> Result<Reply, Failure> {
    if click.value::<String>()? == panel::MORE_DECKS {
        return browse::list(request, "", 0).await.map(Reply::new);
    }
    open(request, &DeckRef::Id(DeckId(click.value()?))).await.map(Reply::replace)
}

/// The panel may have scrolled out of sight, so a shuffle and an undo are also told in a message of their own.
pub async fn press(request: &Request, id: DeckId, control: PanelControl) -> Result<Reply, Failure> {
    let deck = DeckRef::Id(id);
    let (done, announcement) = match control {
        PanelControl::Draw => (request.act(Action::Draw(Draw::one(id, DrawTo::HandIfDealt))).await?, None),
        PanelControl::DrawFaceUp => (request.act(Action::Draw(Draw::one(id, DrawTo::Show))).await?, None),
        PanelControl::Shuffle(what, seen) => {
            // A panel is kept for a whole session, so its Shuffle means now, whatever has happened since.
            let seen = (what > Gather::Discards).then_some(seen);
            let done = request.act(Action::Shuffle { deck: deck.clone(), what, seen }).await?;
            let shuffled = actions::shuffled(&done.acted.record, done.deck(&deck).ok().as_ref());
            (done, Some(shuffled))
        }
        PanelControl::Undo(step) => {
            let (done, undone) = request.undo(Some(step)).await?;
            let undone = actions::undone(&done.acted.record, &undone, &done.acted.views.table());
            (done, Some(undone))
        }
    };
    Ok(match announcement {
        None => {
            let (panel, view) = (redrawn(&done, &deck, Some(&done.acted.record))?, done.deck(&deck)?);
            let to_hand =
                done.acted.private.map(|drawn| Post::Private(drawn.map(|it| actions::drawn(&it, &view))));
            Reply::replace(panel).then(to_hand)
        }
        Some(message) => match redrawn(&done, &deck, None) {
            Ok(panel) => Reply::replace(panel).then([Post::Public(message)]),
            // The deck has left the table, and its panel goes with it.
            Err(_) => Reply::replace(Post::Public(message)),
        },
    })
}

fn redrawn(done: &Done, deck: &DeckRef, action: Option<&Record>) -> Result<Post, Failure> {
    let user = done.acted.record.actor.id;
    Ok(Post::Public(panel::panel(&done.deck(deck)?, action, &done.acted.views, user, &done.library)))
}
