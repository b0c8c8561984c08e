//! What autocomplete offers.

use std::collections::HashSet;

use super::{Choice, cards, limits};
use crate::deck::{LazyDeck, Library, names};
use crate::ids::UserId;
use crate::table::{CardView, PlaceName, Player, TableView, TableViews, suggest_cards};
use crate::text::{self, counted, plain};

/// Which places an option can take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Places {
    Sources,
    /// Also other players' hands, and a new stack.
    Destinations,
    Stacks,
}

/// The decks that were used at this table come first.
pub fn decks(typed: &str, views: &TableViews, user: UserId, library: &Library) -> Vec<Choice> {
    let (recent, folded) = (views.recent_decks(library), names::fold(typed));
    let best = library.suggest(typed, limits::CHOICES);
    let exact = best.first().copied().filter(|deck| deck.folded_deck_name() == folded);
    let fitting =
        recent.iter().filter(|deck| typed.trim().is_empty() || deck.folded_deck_name().contains(&folded));
    let mut seen = HashSet::new();
    let decks = exact.into_iter().chain(fitting).chain(best).filter(|deck| seen.insert(deck.id()));
    let choice = |deck: &LazyDeck| {
        Choice::new(plain(deck.name()), deck.name())
            .description(format!("{} left", views.left(deck, user, library)))
    };
    decks.take(limits::CHOICES).map(choice).collect()
}

pub fn cards(typed: &str, among: &[CardView]) -> Vec<Choice> {
    let best = suggest_cards(typed, among, limits::CHOICES);
    let choice = |view: &CardView| {
        let name = &view.card().name;
        let has_namesake =
            among.iter().any(|other| other.card().name == *name && other.handle() != view.handle());
        let value = if has_namesake || text::length(name) > limits::CHOICE_TEXT {
            view.handle()
        } else {
            name.clone()
        };
        let source = if view.card().source.is_empty() { view.deck().name() } else { &view.card().source };
        let label =
            if cards::is_ordinary(view) || !view.is_looked_up() { plain(name) } else { cards::title(view) };
        Choice::new(label, value).description(if has_namesake { plain(source) } else { String::new() })
    };
    best.iter().map(choice).collect()
}

pub fn places(typed: &str, kind: Places, views: &TableViews, user: UserId, library: &Library) -> Vec<Choice> {
    let is_offered = |place: &PlaceName| match place {
        PlaceName::Stack(_) | PlaceName::Own(..) => true,
        _ if kind == Places::Stacks => false,
        PlaceName::Hand(player) => {
            player.user.is_none_or(|owner| owner != user && kind == Places::Destinations)
        }
        _ => true,
    };
    let hand = (kind != Places::Stacks).then(|| Choice::new("hand", "hand").description("your own"));
    let on_table = views.places(user).into_iter().filter(|(place, _)| is_offered(place));
    let on_table = on_table.map(|(place, size)| {
        let value = if let PlaceName::Hand(player) = &place { mention(player) } else { None };
        Choice::new(plain(&place.to_string()), value.unwrap_or_else(|| place.to_string()))
            .description(counted(size, "card"))
    });
    let decks = library.suggest(typed, limits::CHOICES).into_iter().filter(|_| kind != Places::Stacks);
    let all = hand
        .into_iter()
        .chain(on_table)
        .chain(decks.map(|deck| Choice::new(plain(deck.name()), deck.name())));
    best_or_new(typed, all, (kind == Places::Destinations).then_some("a new stack"))
}

/// Those who have a seat or a score.
pub fn players(typed: &str, table: &TableView, new: Option<&str>) -> Vec<Choice> {
    let players =
        table.seats.iter().map(|seat| &seat.player).chain(table.counters.iter().map(|(player, _)| player));
    let choice = |player: &Player| {
        Choice::new(plain(&player.name), mention(player).unwrap_or_else(|| player.name.clone()))
    };
    best_or_new(typed, players.map(choice), new)
}

/// Users are offered as mentions, since two may go by one name.
fn mention(player: &Player) -> Option<String> {
    player.user.map(|user| format!("<@{}>", user.0))
}

pub fn layouts(typed: &str, library: &Library) -> Vec<Choice> {
    let layouts = library.suggest_layouts(typed, limits::CHOICES).into_iter();
    layouts
        .map(|it| Choice::new(plain(&it.name), &it.name).description(counted(it.positions.len(), "card")))
        .collect()
}

pub fn setups(typed: &str, library: &Library) -> Vec<Choice> {
    let choices = library.setups().map(|setup| {
        Choice::new(plain(&setup.name), &setup.name).description(format!("{} players", setup.players))
    });
    best_or_new(typed, choices, None)
}

/// The choices that fit best and, if `new` says what it would be, what was typed as something new.
fn best_or_new(typed: &str, choices: impl Iterator<Item = Choice>, new: Option<&str>) -> Vec<Choice> {
    let mut seen = HashSet::new();
    let folded: Vec<_> =
        choices.filter(|it| seen.insert(it.value.clone())).map(|it| (names::fold(&it.label), it)).collect();
    let best =
        names::rank(typed, folded.iter().map(|(name, choice)| (name.as_str(), choice)), limits::CHOICES - 1);
    let is_new = !typed.trim().is_empty() && folded.iter().all(|(name, _)| *name != names::fold(typed));
    let fresh = new.filter(|_| is_new).map(|what| Choice::new(plain(typed), typed.trim()).description(what));
    best.into_iter().cloned().chain(fresh).collect()
}
