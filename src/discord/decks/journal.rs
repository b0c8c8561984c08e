//! `/history` and `/note`.

use std::sync::LazyLock;

use crate::discord::{Context, Request};
use crate::heavy::{self, Lane};
use crate::present::control::Cut;
use crate::present::decks::history::{self, RECORDS_ON_A_PAGE};
use crate::present::decks::journal::Journal;
use crate::present::{Post, Reply, record};
use crate::secrecy::Private;
use crate::service::{Failure, NEWEST};
use crate::table::Action;

/// Each export that is under way holds several megabytes.
static EXPORTS: LazyLock<Lane> = LazyLock::new(|| Lane::new(2));

/// See who did what here, or export it as a journal
#[poise::command(slash_command)]
pub async fn history(
    ctx: Context<'_>,
    #[description = "Attach it as a Markdown journal, with the cards' text and the notes"] export: Option<
        bool,
    >,
    #[description = "For the journal's days: how many hours you are ahead of UTC, such as 1 or -5"]
    #[min = -12]
    #[max = 14]
    utc_offset: Option<f64>,
) -> Result<(), Failure> {
    let request = ctx.data();
    request.answer(match export {
        Some(true) => {
            self::export(request, None, None, (utc_offset.unwrap_or(0.0) * 60.0).round() as i16).await?
        }
        _ => Reply::new(page(request, None).await?),
    })
}

pub async fn page(request: &Request, from: Option<u64>) -> Result<Post, Failure> {
    let tables = &request.app.service.tables;
    let records =
        tables.history(request.call.key, from.unwrap_or(NEWEST), RECORDS_ON_A_PAGE as u64 + 1).await?;
    let matches =
        if from.is_none() { request.app.service.games.matches(request.call.key).await? } else { Vec::new() };
    let matches = crate::present::game::records::latest(&matches);
    Ok(Post::Private(
        records.private(request.call.actor.id).map(|records| history::page(&records, from, matches)),
    ))
}

pub async fn export(
    request: &Request,
    from: Option<u64>,
    cut: Option<Cut>,
    minutes_ahead_of_utc: i16,
) -> Result<Reply, Failure> {
    let (tables, user) = (&request.app.service.tables, request.call.actor.id);
    let _place = EXPORTS.enter(request.call.key.owner()).await?;
    let mut journal = Private::new(user, Journal::new(minutes_ahead_of_utc, cut));
    let mut next = Some(from.unwrap_or(NEWEST));
    while let Some(newest) = next {
        let batch = tables.stretch_of_history(request.call.key, newest).await?;
        // Cards with many copies make much text of little data.
        heavy::weigh(usize::MAX).await;
        next = batch.step_before();
        journal = journal.and(batch.private(user)).map(|(mut journal, records)| {
            journal.add(&records.unwrap_or_default());
            next = next.filter(|_| !journal.is_full());
            journal
        });
    }
    Ok(Reply::new(Post::Private(journal.map(Journal::into_message))))
}

/// Write a note in this channel's journal
#[poise::command(slash_command)]
pub async fn note(
    ctx: Context<'_>,
    #[description = "What to write"]
    #[max_length = 2000]
    text: String,
    #[description = "Only you can read it; others see that you wrote one"] private: Option<bool>,
) -> Result<(), Failure> {
    ctx.data().answer(write(ctx.data(), text, None, private.unwrap_or(false)).await?)
}

pub async fn write(
    request: &Request,
    text: String,
    about: Option<u64>,
    private: bool,
) -> Result<Reply, Failure> {
    Ok(request
        .act(Action::Note { text, about, private })
        .await?
        .reply(|it| record::tell(it).with_buttons([])))
}
