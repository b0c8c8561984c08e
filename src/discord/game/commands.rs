//! `/game` and its subcommands.

use poise::serenity_prelude::{CreateAutocompleteResponse, User};

use super::respond::{act, board, can_edit_board, look, respond, rights};
use crate::deck::{Deck, LazyDeck, Library, Match, names};
use crate::discord::{Command, Context, Request};
use crate::games::kittens::decks;
use crate::games::{self, Action, Listed, Refusal};
use crate::ids::{Person, UserId};
use crate::present::game::{pages, records};
use crate::present::{Answer, Message, Post, Reply, limits};
use crate::scene::Stage;
use crate::service::Failure;
use crate::service::games::Visited;
use crate::table::Search;

pub fn commands() -> Vec<Command> {
    vec![game()]
}

/// Card games with the rules enforced
#[poise::command(
    slash_command,
    subcommands("start", "status", "pause", "leave", "remove", "end", "rules", "stats")
)]
async fn game(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::ephemeral(pages::rules(&Listed::default().about())))
}

/// Open a lobby for a game, with people or computers
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "For Kittens, the cards to start from; you can change them in the lobby"]
    #[autocomplete = "suggest_deck"]
    deck: Option<String>,
    #[description = "Which game or set-up; Kittens if you leave it out"]
    #[autocomplete = "suggest_anything"]
    game: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let library = request.app.service.libraries.at(&request.call).await?;
    let (name, deck) = match (game, deck.as_deref().map(|typed| (find_deck(&library, typed), typed))) {
        // `deck` comes first, so that is where a name lands when it is simply typed.
        (None, Some((Err(_), typed)))
            if find_game(&library, typed).is_ok() || has_a_setup(&library, typed) =>
        {
            (typed.to_owned(), None)
        }
        (game, deck) => (
            game.unwrap_or_else(|| Listed::default().name().to_owned()),
            deck.map(|(deck, _)| deck).transpose()?,
        ),
    };
    if has_a_setup(&library, &name) && games::find(&library, &name).is_none() && deck.is_none() {
        return request.answer(
            crate::discord::table_board::after(request, crate::table::Action::OpenLobby(name)).await?,
        );
    }
    let deck = match deck {
        Some(deck) => Some(request.open_deck(deck).await?),
        None => None,
    };
    request.answer(open_lobby(request, find_game(&library, &name)?, (&library, deck.as_deref())).await?)
}

/// The answer to `/table start`, if what it names is a game and no set-up.
pub async fn open_by_name(request: &Request, name: &str) -> Result<Option<Reply>, Failure> {
    let library = request.app.service.libraries.at(&request.call).await?;
    let by_its_start = || find_game(&library, name).ok().filter(|_| !has_a_setup(&library, name));
    match games::find(&library, name).or_else(by_its_start) {
        Some(game) => open_lobby(request, game, (&library, None)).await.map(Some),
        None => Ok(None),
    }
}

async fn open_lobby(
    request: &Request,
    game: Listed<'_>,
    cards: (&Library, Option<&Deck>),
) -> Result<Reply, Failure> {
    let lobby = request.app.service.games.open(&request.call, rights(request), game, cards).await?;
    Ok(Reply::new(Post::GameBoard(board(&lobby.scene()))))
}

/// Bring the game's board back to the bottom of the conversation
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let Visited { before, after, .. } = look(request).await?;
    let (scene, is_news) = (after.scene(), after.step() != before.step());
    let board = board(&scene);
    request.answer(Reply::new(if scene.status.pinned && can_edit_board(request, &after) {
        // The board stays under the others' fingers, and the asker gets a copy.
        Post::Ephemeral(board)
    } else if is_news {
        Post::GameBoard(board)
    } else {
        Post::GameBoard(Message { ping: Default::default(), cue: None, ..board })
    }))
}

/// Stop the game's clocks until a player presses Resume
#[poise::command(slash_command)]
async fn pause(ctx: Context<'_>) -> Result<(), Failure> {
    announce(ctx.data(), &Action::Pause, pages::paused(&ctx.data().call.actor)).await
}

/// Leave the game or its lobby; the others play on
#[poise::command(slash_command)]
async fn leave(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let standing = request.app.service.games.standing(request.call.key).await.ok().flatten();
    match standing.and_then(|game| game.confirm_leaving(request.call.actor.id)) {
        Some(yes) => request.answer(Reply::ephemeral(pages::confirm("Leave the game?", &yes))),
        None => announce(request, &Action::Leave, pages::left(&request.call.actor)).await,
    }
}

/// Free the seat of a player who has gone
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Whose seat; the opener or a moderator decides, or else most of the players"]
    player: User,
) -> Result<(), Failure> {
    let request = ctx.data();
    let standing = request.app.service.games.standing(request.call.key).await?;
    let action = standing.and_then(|game| game.removal_of(UserId(player.id.get())));
    let visited = act(request, None, &action.ok_or_else(|| Failure::declined(Refusal::NobodyThere))?).await?;
    // The log's last line about it says whether the seat is free, or how many more must ask.
    let scene = visited.after.scene();
    let told = visited.before.scene().log.last().map(|line| line.id.number);
    let news = scene
        .log
        .iter()
        .find(|line| Some(line.id.number) > told)
        .map_or("The seat is free.", |line| &line.text);
    request.answer(respond(request, &visited, Some(Answer::New(Post::Public(Message::text(news))))))
}

/// End the game for everyone, with no result; or close an open poker table
#[poise::command(slash_command)]
async fn end(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let standing = request.app.service.games.standing(request.call.key).await.ok().flatten();
    if let Some(lobby) = standing.filter(|it| it.stage() != Stage::Playing) {
        let visited = act(request, Some(lobby.step()), &Action::End).await?;
        return request.answer(respond(request, &visited, None));
    }
    let seen = look(request).await?;
    let question = Answer::New(Post::Ephemeral(pages::confirm("End the game?", &seen.after.confirm_end())));
    let may_end = request.call.moderator || seen.after.is_in_charge(request.call.actor.id);
    let refusal = (!may_end).then_some(Refusal::NotHost);
    request.answer(respond(request, &Visited { refusal, ..seen }, Some(question)))
}

/// How to play a game
#[poise::command(slash_command)]
async fn rules(
    ctx: Context<'_>,
    #[description = "Which game; this channel's if you leave it out"]
    #[autocomplete = "suggest_game"]
    game: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let library = request.app.service.libraries.at(&request.call).await?;
    let about = match (game, request.app.service.games.standing(request.call.key).await.ok().flatten()) {
        (Some(name), _) => find_game(&library, &name)?.about().into_owned(),
        (None, Some(here)) => here.about().clone(),
        (None, None) => Listed::default().about().into_owned(),
    };
    request.answer(Reply::ephemeral(pages::rules(&about)))
}

/// Who has won the most games here
#[poise::command(slash_command)]
async fn stats(
    ctx: Context<'_>,
    #[description = "Which game; all of them if you leave it out"]
    #[autocomplete = "suggest_game"]
    game: Option<String>,
    #[description = "Whose record and head-to-head to show; yours if you leave it out"] player: Option<User>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let (mut results, mut matches) = request.app.service.games.results(request.call.key).await?;
    let library = request.app.service.libraries.at(&request.call).await?;
    if let Some(name) = game {
        let about = find_game(&library, &name)?.about();
        results.retain(|line| line.game == about.key);
        matches.retain(|kept| kept.finished.key == about.key);
    }
    let named = |user: User| Person { id: UserId(user.id.get()), name: user.display_name().to_owned() };
    let player = player.map_or_else(|| request.call.actor.clone(), named);
    let name_of = |key: &str| games::find(&library, key).map(|game| game.name().to_owned());
    request.answer(Reply::public(records::stats(&results, &matches, &player, name_of)))
}

async fn announce(request: &Request, action: &Action, notice: Message) -> Result<(), Failure> {
    let visited = act(request, None, action).await?;
    request.answer(respond(request, &visited, Some(Answer::New(Post::Public(notice)))))
}

fn has_a_setup(library: &Library, typed: &str) -> bool {
    matches!(library.find_setup(typed), Match::One(_))
}

fn find_game<'a>(library: &'a Library, typed: &str) -> Result<Listed<'a>, Failure> {
    let all: Vec<_> = games::all(library).map(|game| (names::fold(game.name()), game)).collect();
    let found = names::find(typed, all.iter().map(|(name, game)| (name.as_str(), *game)));
    let search = Search { kind: "game", typed, among: "", next: "Use /games to see them all." };
    search.settle(found, |game| game.name().to_owned()).map_err(Failure::declined)
}

async fn suggest(ctx: Context<'_>, typed: &str, with_setups: bool) -> CreateAutocompleteResponse {
    let library = ctx.data().app.service.libraries.at(&ctx.data().call).await.unwrap_or_default();
    let setups = library.setups().filter(|_| with_setups).map(|setup| setup.name.as_str());
    let all: Vec<_> =
        games::all(&library).map(Listed::name).chain(setups).map(|name| (names::fold(name), name)).collect();
    let best = names::rank(typed, all.iter().map(|(folded, name)| (folded.as_str(), *name)), limits::CHOICES);
    CreateAutocompleteResponse::new().set_choices(best.into_iter().map(Into::into).collect())
}

async fn suggest_game(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggest(ctx, typed, false).await
}

async fn suggest_anything(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggest(ctx, typed, true).await
}

fn by_name(library: &Library) -> impl Iterator<Item = (&str, &LazyDeck)> + Clone {
    decks::decks(library).map(|deck| (deck.folded_deck_name(), deck))
}

fn find_deck<'a>(library: &'a Library, typed: &str) -> Result<&'a LazyDeck, Failure> {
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
