//! Makes a suggestion's name do what its value does.
//!
//! Discord's client sends the name when a command was pasted, or edited after the pick. So before a command runs, each
//! option's own suggestions are asked what its text stands for. No option has to know of this. A remark after a name's last ` · `
//! may be out of date by then if it is a count such as `3 cards`, or begins with `a new`.

use std::collections::HashMap;

use poise::serenity_prelude::{CommandDataOption, CommandDataOptionValue, CommandInteraction};

use super::Request;
use super::framework::{Framework, Suggestion};
use crate::present::limits::CHOICE_TEXT;
use crate::text::{length, shorten};

/// Stands between the parts of a name: `7♥ · Market Day · Core rules`.
const SEPARATOR: &str = " · ";
/// How many of a name's parts are tried as what to search for.
const MOST_PARTS: usize = 4;

/// The suggestions for the option that is being typed.
pub async fn suggest(
    framework: &Framework,
    request: &Request,
    command: &mut CommandInteraction,
) -> Vec<Suggestion> {
    // They may depend on the other options, such as on the deck for a card.
    put_values(framework, request, command).await;
    let Some(focused) = command.data.autocomplete() else { return Vec::new() };
    let typed = without_remark(focused.value).unwrap_or(focused.value);
    named_apart(framework.suggest(request, command, focused.name, typed).await)
}

/// Replaces each suggestion's name among a command's options by its value.
pub async fn put_values(framework: &Framework, request: &Request, command: &mut CommandInteraction) {
    let options: Vec<_> = framework.suggesting_options(command).collect();
    for option in options {
        let Some(text) = text_of(&mut command.data.options, option) else { continue };
        // A deck is suggested under its own name, which spares a plain draw the search.
        if option == "deck" && !text.contains(SEPARATOR) && !text.ends_with('…') {
            continue;
        }
        let text = text.trim().to_owned();
        if let Some(value) = Box::pin(value_of(framework, request, command, option, &text)).await
            && let Some(text) = text_of(&mut command.data.options, option)
        {
            *text = value;
        }
    }
}

/// None for text that is no suggestion's name.
async fn value_of(
    framework: &Framework,
    request: &Request,
    command: &CommandInteraction,
    option: &str,
    text: &str,
) -> Option<String> {
    let mut offered = Vec::new();
    for search in searches(text) {
        offered.extend(named_apart(framework.suggest(request, command, option, search).await));
        if let Some(named) = offered.iter().find(|it| it.name == text) {
            let is_value_too = !text.contains(SEPARATOR) && offered.iter().any(|it| it.value == text);
            return named.value.as_str().filter(|_| !is_value_too).map(str::to_owned);
        }
    }
    // What is left is a name from earlier, whose remark no longer holds, unless something is really called that.
    let label = without_remark(text)?;
    let is_new = |it: &Suggestion| it.name.rsplit(SEPARATOR).next().is_some_and(offers_something_new);
    if offered.iter().any(|it| it.value == text && !is_new(it)) {
        return None;
    }
    let same = offered.iter().find(|it| without_remark(&it.name).unwrap_or(&it.name) == label);
    Some(same.and_then(|it| it.value.as_str()).unwrap_or(label).to_owned())
}

/// What somebody may have typed to be offered a name: all of it, its beginnings, and its parts.
fn searches(name: &str) -> Vec<&str> {
    let beginnings = name.rmatch_indices(SEPARATOR).filter_map(|(end, _)| name.get(..end)).take(MOST_PARTS);
    let parts = name.split(SEPARATOR).take(MOST_PARTS);
    let mut searches = Vec::new();
    for search in [name].into_iter().chain(beginnings).chain(parts).filter(|_| length(name) <= CHOICE_TEXT) {
        let search = search.trim_end_matches('…').trim_end_matches(" (reversed)");
        if !searches.contains(&search) {
            searches.push(search);
        }
    }
    searches
}

/// A name without a last part that says how things stood: `24 left`, `1 card`, `a new stack` or `your own`.
fn without_remark(name: &str) -> Option<&str> {
    let (label, remark) = name.rsplit_once(SEPARATOR)?;
    let is_count = remark.split_once(' ').is_some_and(|(count, noun)| {
        count.parse::<u64>().is_ok() && noun.chars().all(|c| c.is_ascii_lowercase())
    });
    (is_count || offers_something_new(remark) || remark == "your own").then_some(label)
}

fn offers_something_new(remark: &str) -> bool {
    remark.starts_with("a new ")
}

/// Numbers the suggestions that have one name, such as two players', since a name can stand for only one value.
fn named_apart(mut suggestions: Vec<Suggestion>) -> Vec<Suggestion> {
    let mut values: HashMap<String, Vec<String>> = HashMap::new();
    for suggestion in &suggestions {
        values.entry(suggestion.name.clone()).or_default().push(suggestion.value.to_string());
    }
    for suggestion in &mut suggestions {
        let Some(values) = values.get_mut(&suggestion.name) else { continue };
        // By value, so that a number does not depend on what was typed.
        values.sort();
        values.dedup();
        if let (2.., Ok(place)) = (values.len(), values.binary_search(&suggestion.value.to_string())) {
            let number = format!("{SEPARATOR}#{}", place + 1);
            suggestion.name = shorten(&suggestion.name, CHOICE_TEXT - length(&number)) + &number;
        }
    }
    suggestions
}

/// The text that an option holds, unless it is the one being typed.
fn text_of<'a>(options: &'a mut [CommandDataOption], name: &str) -> Option<&'a mut String> {
    options.iter_mut().find_map(|option| match &mut option.value {
        CommandDataOptionValue::SubCommand(inner) | CommandDataOptionValue::SubCommandGroup(inner) => {
            text_of(inner, name)
        }
        CommandDataOptionValue::String(text) if option.name == name => Some(text),
        _ => None,
    })
}
