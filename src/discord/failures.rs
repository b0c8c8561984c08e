//! What players are told when a request comes to nothing.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use poise::FrameworkError;

use super::Request;
use crate::present::{Message, Reply, refusal};
use crate::service::Failure;
use crate::text;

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
pub async fn reply_to(handler: impl Future<Output = Result<Reply, Failure>>) -> Option<Reply> {
    let outcome = AssertUnwindSafe(handler).catch_unwind().await;
    outcome.unwrap_or_else(|_| Err(Failure::internal("a handler panicked"))).map_or_else(reply, Some)
}

fn reply(failure: Failure) -> Option<Reply> {
    Some(Reply::ephemeral(match &failure {
        Failure::Duplicate => return None,
        Failure::Refused(why) => refusal::refused(why),
        Failure::Overtaken(by) => refusal::overtaken(by),
        _ => Message::text(text::escape(&failure.report())),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::{Answer, Post};

    #[tokio::test]
    async fn a_handler_that_panics_is_answered_privately_without_the_panics_words() {
        let reply = reply_to(async { panic!("the top card is the ace") }).await.unwrap();
        let Answer::New(Post::Ephemeral(message)) = reply.answer else { panic!("not a private answer") };
        assert!(message.content.starts_with("Something went wrong") && !message.content.contains("ace"));
    }
}
