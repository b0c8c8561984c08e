//! Finding the deck or the card that somebody typed, and suggesting them while they type.

use std::sync::Arc;

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse};

use super::{collection, open};
use crate::collection::{Collection, Kept, card_label};
use crate::deck::names::{self, Match, fold};
use crate::deck::{Card, DeckId, Draft};
use crate::discord::{Context, suggest, wire};
use crate::heavy;
use crate::present::limits::{CHOICE_TEXT, CHOICES};
use crate::service::Failure;
use crate::table::Search;
use crate::text::{plain, shorten};

pub fn find_own<'a>(collection: &'a Collection, typed: &str) -> Result<&'a Arc<Kept>, Failure> {
    let id = DeckId::of(typed);
    if let (Err(_), Some(built_in)) = (collection.get(id), collection.beneath().get(id)) {
        return Err(Failure::declined(format!(
            "{} comes with the bot. To change it here, /library export it and upload the file: your copy then \
             takes its place. /library settings hides all such decks.",
            built_in.name()
        )));
    }
    the_one(collection.find(typed), typed, |deck| &deck.name)
}

pub fn find_any(collection: &Collection, typed: &str) -> Result<DeckId, Failure> {
    let all = all_decks(collection);
    let found = names::find(typed, all.iter().map(|deck| (deck.0.as_str(), deck)));
    Ok(the_one(found, typed, |deck| deck.1)?.2)
}

/// Own decks, also faulty ones, and then the built-in ones: folded name, name and id.
fn all_decks(collection: &Collection) -> Vec<(String, &str, DeckId)> {
    let library = collection.library();
    let own = collection.decks().iter().map(|deck| (deck.name.as_str(), deck.id));
    let built_in = library.decks().chain(library.game_decks()).filter(|it| collection.get(it.id()).is_err());
    own.chain(built_in.map(|deck| (deck.name(), deck.id())))
        .map(|(name, id)| (fold(name), name, id))
        .collect()
}

fn the_one<T>(found: Match<T>, typed: &str, name: impl Fn(&T) -> &str) -> Result<T, Failure> {
    let search = Search {
        kind: "deck",
        typed,
        among: " in the library",
        next: "Use /library list to see what it has.",
    };
    search.settle(found, |deck| plain(name(deck))).map_err(Failure::declined)
}

/// The cards that have this name, or the one whose number follows a `#`, as a suggestion's does.
pub fn find_cards<'a>(draft: &'a Draft, typed: &str) -> Result<Vec<(u16, &'a Card)>, Failure> {
    let index = typed.strip_prefix('#').and_then(|number| number.parse::<u16>().ok()?.checked_sub(1));
    if let Some(numbered) = index.and_then(|index| Some((index, draft.cards.get(usize::from(index))?))) {
        return Ok(vec![numbered]);
    }
    let labelled = labelled(draft);
    match names::find(typed, labelled.iter().map(|(label, card)| (label.as_str(), *card))) {
        Match::One(card) => Ok(vec![card]),
        Match::Several(cards) => Ok(cards),
        Match::None { .. } => Err(Failure::declined(format!(
            "{} has no card of its own called \"{}\". Pick one of the suggestions, or leave card out to browse.",
            plain(&draft.name),
            shorten(&plain(typed), 80)
        ))),
    }
}

fn labelled(draft: &Draft) -> Vec<(String, (u16, &Card))> {
    (0..=u16::MAX).zip(&draft.cards).map(|(index, card)| (fold(&card_label(card)), (index, card))).collect()
}

pub async fn own_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let Ok(collection) = collection(ctx.data()).await else { return CreateAutocompleteResponse::new() };
    deck_names(collection.suggest(typed, CHOICES).into_iter().map(|deck| deck.name.as_str()))
}

pub async fn any_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let Ok(collection) = collection(ctx.data()).await else { return CreateAutocompleteResponse::new() };
    let all = all_decks(&collection);
    deck_names(names::rank(typed, all.iter().map(|deck| (deck.0.as_str(), deck.1)), CHOICES))
}

/// Decks that can be drawn from for looking up, hidden ones too. Those of playing cards come first.
pub async fn source_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let Ok(collection) = collection(ctx.data()).await else { return CreateAutocompleteResponse::new() };
    let library = collection.library();
    let own = library.decks().filter(|deck| library.is_own(deck.id()));
    let built_in = collection.beneath().decks().filter(|deck| !library.is_own(deck.id()));
    let mut decks: Vec<_> = own.chain(built_in).filter(|deck| deck.draws_from().is_none()).collect();
    decks.sort_by_key(|deck| !deck.has_playing_cards());
    deck_names(names::rank(typed, decks.iter().map(|deck| (deck.folded_deck_name(), deck.name())), CHOICES))
}

pub async fn cards(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    CreateAutocompleteResponse::new().set_choices(card_choices(ctx, typed).await.unwrap_or_default())
}

async fn card_choices(ctx: Context<'_>, typed: &str) -> Option<Vec<AutocompleteChoice>> {
    let deck = suggest::option(ctx, "deck")?;
    let collection = collection(ctx.data()).await.ok()?;
    let draft = open(ctx.data(), &collection, find_own(&collection, &deck).ok()?.id).await.ok()?.draft;
    let typed = typed.to_owned();
    let rank = move || {
        let labelled = labelled(&draft);
        let best = names::rank(&typed, labelled.iter().map(|(label, card)| (label.as_str(), *card)), CHOICES);
        let choice = |(index, card): (u16, &Card)| {
            let number = format!("#{}", u32::from(index) + 1);
            AutocompleteChoice::new(format!("{} · {number}", shorten(&plain(&card_label(card)), 80)), number)
        };
        best.into_iter().map(choice).collect()
    };
    heavy::quick(ctx.data().call.key.owner(), rank).await.ok()
}

fn deck_names<'a>(names: impl IntoIterator<Item = &'a str>) -> CreateAutocompleteResponse {
    let choices =
        names.into_iter().map(|name| AutocompleteChoice::from(wire::label(&plain(name), CHOICE_TEXT)));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
