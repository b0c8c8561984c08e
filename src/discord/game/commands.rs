//! `/game` and its subcommands.

use poise::serenity_prelude::CreateAutocompleteResponse;

use super::respond::{act, board, look, reach, refresh_board, respond, update_table, window_notice};
use crate::deck::{Deck, Library, Match, names};
use crate::discord::{Command, Context, Request};
use crate::kittens::{Action, Mix, Refusal, catalogue};
use crate::present::game::pages;
use crate::present::{Answer, Post, Reply, limits};
use crate::service::Failure;
use crate::service::games::Outcome;
use crate::table::Search;

pub fn commands() -> Vec<Command> {
    vec![game()]
}

/// The kitten game, with the rules enforced
#[poise::command(slash_command, subcommands("start", "status", "pause", "leave", "end", "rules", "stats"))]
async fn game(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::aside(pages::rules()))
}

/// Open a lobby for the kitten game: 2 to 10 players, people or computers
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "The cards to start from; you can change them in the lobby"]
    #[autocomplete = "suggest_deck"]
    deck: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let library = request.app.service.libraries.at(&request.call).await?;
    let deck = find_deck(&library, deck.as_deref().unwrap_or(catalogue::DEFAULT_DECK))?;
    let mix = Mix::of_deck(deck).map_err(Failure::declined)?;
    let lobby = request.app.service.games.open(&request.call, reach(request), &mix).await?;
    request.answer(Reply::new(Post::GameBoard(board(&lobby, false))))
}

/// Bring the game's board back to the bottom of the conversation
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let outcome = look(request).await?;
    let now = &outcome.after;
    let reply = Reply::new(match update_table(request, &outcome) {
        Some(moved) => moved,
        // The board stays under the others' fingers, and the asker gets a copy.
        None if now.view.awaits_nopes() && refresh_board(request, now) => Post::Aside(board(now, false)),
        None => Post::GameBoard(board(now, false)),
    });
    request.answer(reply.then(window_notice(&outcome)))
}

/// Stop the game's clocks until a player presses Resume
#[poise::command(slash_command)]
async fn pause(ctx: Context<'_>) -> Result<(), Failure> {
    announce(ctx.data(), Action::Pause, "paused the game. Any player can press Resume on the board").await
}

/// Leave the game or its lobby; the others play on
#[poise::command(slash_command)]
async fn leave(ctx: Context<'_>) -> Result<(), Failure> {
    announce(ctx.data(), Action::Leave, "left the game").await
}

/// End the game for everyone, with no result
#[poise::command(slash_command)]
async fn end(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let moderator = request.call.moderator;
    let standing = request.app.service.games.standing(request.call.key).await.ok().flatten();
    if let Some(lobby) = standing.filter(|it| it.view.round().is_none()) {
        let outcome = act(request, Some(lobby.view.step), Action::End { moderator }).await?;
        return request.answer(respond(request, &outcome, None));
    }
    let seen = look(request).await?;
    let view = &seen.after.view;
    let question = Answer::New(Post::Aside(pages::confirm_end(view.step)));
    let refusal = (!moderator && !view.is_in_charge(request.call.actor.id)).then_some(Refusal::NotHost);
    request.answer(respond(request, &Outcome { refusal, ..seen }, Some(question)))
}

/// How to play the kitten game
#[poise::command(slash_command)]
async fn rules(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::aside(pages::rules()))
}

/// Who has won the most kitten games here
#[poise::command(slash_command)]
async fn stats(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    request.answer(Reply::public(pages::standings(&request.app.service.games.results(&request.call).await?)))
}

async fn announce(request: &Request, action: Action, deed: &str) -> Result<(), Failure> {
    let outcome = act(request, None, action).await?;
    let notice = Answer::New(Post::Public(pages::notice(&request.call.actor, deed)));
    request.answer(respond(request, &outcome, Some(notice)))
}

fn by_name(library: &Library) -> impl Iterator<Item = (&str, &Deck)> + Clone {
    catalogue::decks(library).map(|deck| (deck.folded_deck_name(), deck.as_ref()))
}

fn find_deck<'a>(library: &'a Library, typed: &str) -> Result<&'a Deck, Failure> {
    // Game decks tend to begin alike, so a unique part of a name will do: "party".
    let part = names::fold(typed);
    let holding: Vec<_> = by_name(library).filter(|(name, _)| name.contains(&part)).collect();
    let found = match (names::find(typed, by_name(library)), holding.as_slice()) {
        (Match::One(deck), _) | (_, &[(_, deck)]) => Match::One(deck),
        (found, _) => found,
    };
    let search =
        Search { kind: "game deck", typed, among: "", next: "Leave deck out, or pick one from the list." };
    search.settle(found, |deck| deck.name().to_owned()).map_err(Failure::declined)
}

async fn suggest_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let request = ctx.data();
    let library = request.app.service.libraries.at(&request.call).await.unwrap_or_default();
    let decks = names::rank(typed, by_name(&library), limits::CHOICES);
    CreateAutocompleteResponse::new().set_choices(decks.iter().map(|deck| deck.name().into()).collect())
}
