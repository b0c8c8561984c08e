//! What players are told, and what is logged, when a request comes to nothing.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use poise::FrameworkError;

use super::Request;
use crate::monitor::METRICS;
use crate::present::{Message, Reply, refusal, text};
use crate::service::{Failure, StoreError};

/// Turns what poise reports into the request's outcome. Its own handler would show players the error chain.
pub fn settle(error: FrameworkError<'_, Request, Failure>) {
    let out_of_date =
        || Failure::declined("That command has changed. Restart Discord to get the new one, and try again.");
    match error {
        FrameworkError::Command { error, ctx, .. } => ctx.data().settle(Err(error)),
        FrameworkError::UnknownInteraction { framework, .. } => {
            framework.user_data.settle(Err(out_of_date()))
        }
        FrameworkError::CommandStructureMismatch { ctx, .. } => ctx.data().settle(Err(out_of_date())),
        FrameworkError::ArgumentParse { ctx, .. } => ctx.data().settle(Err(out_of_date())),
        other => {
            if let Some(ctx) = other.ctx() {
                ctx.data().settle(Err(Failure::internal(&other)));
            }
        }
    }
}

/// The reply to a request, also when its handler fails or panics. None for a repeated event, whose first
/// arrival was answered.
pub async fn whatever_happens(handler: impl Future<Output = Result<Reply, Failure>>) -> Option<Reply> {
    let outcome = AssertUnwindSafe(handler).catch_unwind().await;
    outcome.unwrap_or_else(|_| Err(Failure::internal("a handler panicked"))).map_or_else(reply, Some)
}

fn reply(failure: Failure) -> Option<Reply> {
    let words = match &failure {
        Failure::Duplicate => return None,
        Failure::Refused(why) => return Some(Reply::aside(refusal::refused(why))),
        Failure::Overtaken(by) => return Some(Reply::aside(refusal::overtaken(by))),
        Failure::Declined(why) => why,
        Failure::Conflict => "The table is too busy just now, and nothing changed. Try again.",
        Failure::Store(StoreError::OutcomeUnknown(_)) => {
            METRICS.database_errors.inc();
            tracing::error!("{failure}");
            "I lost touch with my records while saving that. Look at /history in a moment to see whether it counted."
        }
        Failure::Store(_) => {
            METRICS.database_errors.inc();
            tracing::error!("{failure}");
            "I can't reach my records just now, so nothing changed. Try again in a moment; if it goes on, \
             tell whoever hosts this bot."
        }
        Failure::Damaged(_) => {
            METRICS.damaged_states.inc();
            tracing::error!("{failure}");
            "What I stored for this channel is damaged, so nothing changed. Use /table reset to start afresh."
        }
        Failure::Internal(_) => {
            METRICS.internal_errors.inc();
            tracing::error!("{failure}");
            "Something went wrong on my side. /history shows whether that counted; if it happens again, \
             tell whoever hosts this bot."
        }
    };
    Some(Reply::aside(Message::text(text::escape(words))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::{Answer, Post};

    #[tokio::test]
    async fn a_handler_that_panics_is_answered_privately_without_the_panics_words() {
        let reply = whatever_happens(async { panic!("the top card is the ace") }).await.unwrap();
        let Answer::New(Post::Aside(message)) = reply.answer else { panic!("not a private answer") };
        assert!(message.content.starts_with("Something went wrong") && !message.content.contains("ace"));
    }
}
