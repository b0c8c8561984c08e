//! Autocomplete. Suggestions are private, and are made only of what the asker may see.

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse, ResolvedValue};

use super::{Context, wire};
use crate::deck::{Library, Match};
use crate::ids::UserId;
use crate::present::suggestions::{self, Places};
use crate::present::{Choice, limits};
use crate::secrecy::Private;
use crate::table::{CardView, DeckRef, TableViews, best_cards};
use crate::text::{length, shorten};

pub async fn deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, library| suggestions::decks(typed, views, user, library)).await
}

pub async fn layout(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |_, _, library| suggestions::layouts(typed, library)).await
}

pub async fn setup(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |_, _, library| suggestions::setups(typed, library)).await
}

pub async fn source(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, library| suggestions::places(typed, Places::Sources, views, user, library)).await
}

pub async fn destination(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, library| suggestions::places(typed, Places::Destinations, views, user, library))
        .await
}

pub async fn stack(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, library| suggestions::places(typed, Places::Stacks, views, user, library)).await
}

pub async fn player(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, _, _| suggestions::players(typed, &views.table(), None)).await
}

pub async fn scorer(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, _, _| suggestions::players(typed, &views.table(), Some("a new counter"))).await
}

/// The cards of the deck that the `deck` option names, or of all decks, as they are defined.
pub async fn card_in_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    open_named(ctx, "deck").await;
    offer(ctx, |views, user, library| {
        let decks = match option(ctx, "deck") {
            Some(deck) => {
                views.deck(&DeckRef::Typed(deck), user, library).map(|it| vec![it.deck]).unwrap_or_default()
            }
            None => library.at_hand(&views.recent_decks(library)),
        };
        suggestions::cards(typed, &best_cards(typed, &decks, limits::CHOICES))
    })
    .await
}

pub async fn card_in_hand(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, _| own_cards(typed, views.hand(user).map(|hand| hand.cards), user)).await
}

pub async fn card_to_return(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    offer(ctx, |views, user, _| own_cards(typed, views.returnable(user), user)).await
}

/// The cards that can be named in the place that the `from` option names.
pub async fn card_in_place(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    open_named(ctx, "from").await;
    let from = option(ctx, "from").unwrap_or_default();
    offer(ctx, |views, user, library| own_cards(typed, views.nameable(&from, user, library), user)).await
}

/// Opens the deck that another option names, if it does. Without it there is only nothing to suggest.
async fn open_named(ctx: Context<'_>, name: &str) {
    if let (Some(typed), Ok(library)) = (option(ctx, name), ctx.data().library().await)
        && let Match::One(deck) = library.find(&typed)
    {
        _ = ctx.data().open_deck(deck).await;
    }
}

fn own_cards(typed: &str, cards: Private<Vec<CardView>>, asker: UserId) -> Vec<Choice> {
    cards.map(|cards| suggestions::cards(typed, &cards)).reveal_to(asker).unwrap_or_default()
}

pub async fn offer(
    ctx: Context<'_>,
    make: impl FnOnce(&TableViews, UserId, &Library) -> Vec<Choice>,
) -> CreateAutocompleteResponse {
    let request = ctx.data();
    let opened = tokio::try_join!(request.look(), request.library());
    let choices =
        opened.map(|(views, library)| make(&views, request.call.actor.id, &library)).unwrap_or_default();
    let fitting =
        choices.into_iter().filter(|choice| (1..=limits::CHOICE_TEXT).contains(&length(&choice.value)));
    CreateAutocompleteResponse::new().set_choices(fitting.take(limits::CHOICES).map(suggestion).collect())
}

fn suggestion(choice: Choice) -> AutocompleteChoice {
    let aside = if choice.description.is_empty() {
        String::new()
    } else {
        format!(" · {}", shorten(&choice.description, 30))
    };
    AutocompleteChoice::new(
        wire::label(&choice.label, limits::CHOICE_TEXT - length(&aside)) + &aside,
        choice.value,
    )
}

/// What another option of the command holds so far.
pub fn option(ctx: Context<'_>, name: &str) -> Option<String> {
    let Context::Application(ctx) = ctx else { return None };
    match ctx.args.iter().find(|option| option.name == name)?.value {
        ResolvedValue::String(value) => Some(value.to_owned()),
        _ => None,
    }
}
