//! The answer to an upload: what was understood, what became of it, and how to correct it.

use std::cmp::Reverse;

use super::deck::preview;
use super::{COLOR, ERROR_COLOR, WARNING_COLOR, effects};
use crate::collection::{Fate, Listed, Report, sentences};
use crate::deck::DeckId;
use crate::games;
use crate::import::{Problem, Role, Severity};
use crate::present::control::{FormKind, LibraryControl, UploadId};
use crate::present::{Button, Choice, Embed, Field, File, Menu, Message, Style, limits};
use crate::table::scene::{Intent, sending};
use crate::text::{self, bold, counted, join_within, plain, shorten};

// With the effects and the first card, these stay under Discord's total for one message.
const ROOM_FOR_DECKS: usize = 1200;
const ROOM_FOR_COLUMNS: usize = 700;
const ROOM_FOR_FIRST_CARD: usize = 400;
const ROOM_FOR_A_PART: usize = 60;

pub fn report(id: UploadId, report: &Report) -> Message {
    let (title, color) = match (report.is_refused(), report.clashes()) {
        (true, _) => ("Nothing was saved".to_owned(), ERROR_COLOR),
        (_, 1) => ("Replace the deck that is here?".to_owned(), WARNING_COLOR),
        (_, clashes @ 2..) => (format!("Replace {clashes} decks that are here?"), WARNING_COLOR),
        _ if report.is_unsaved() => ("Not saved yet".to_owned(), WARNING_COLOR),
        _ if report.decks.iter().all(|deck| deck.fate == Fate::Unchanged) => {
            ("Already in the library".to_owned(), COLOR)
        }
        _ => {
            let all = || ["game", "set-up", "deck"].into_iter();
            let sizes =
                all().map(|kind| (kind, report.decks.iter().filter(|deck| kind_of(deck) == kind).count()));
            let sizes: Vec<_> =
                sizes.filter(|(_, size)| *size > 0).map(|(kind, size)| counted(size, kind)).collect();
            (format!("Saved {}", text::and_list(&sizes)), COLOR)
        }
    };
    let mut problems: Vec<_> = report.problems.iter().collect();
    problems.sort_by_key(|problem| Reverse(problem.severity));
    let remarks: Vec<_> = problems.iter().map(|problem| remark(problem, report.file.as_deref())).collect();
    let shown_remarks = join_within(remarks.iter().cloned(), "\n", limits::FIELD_VALUE);
    let columns = report.columns.iter().map(|(heading, role)| {
        format!("{} → {}", text::name(&shorten(heading, 40)), role_words(*role).0.to_lowercase())
    });
    let next = report.next_cards.iter().map(|card| {
        let parts = [&card.name, &card.text].into_iter().filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.map(|part| text::name(&shorten(&plain(part), ROOM_FOR_A_PART))).collect();
        format!("• {}", parts.join(": "))
    });
    let fields = [
        Field::new(if report.is_refused() { "What is wrong" } else { "Worth a look" }, shown_remarks.clone()),
        Field::new("Columns", join_within(columns, "\n", ROOM_FOR_COLUMNS)),
        Field::new("After the first card", join_within(next, "\n", ROOM_FOR_FIRST_CARD)),
    ];
    let mut message = Message::embed(Embed {
        author: shorten(&plain(report.file.as_deref().unwrap_or("Pasted list")), 100),
        title,
        description: description(report),
        fields: fields
            .into_iter()
            .filter(|it| !it.value.is_empty())
            .chain(effects(&report.effects))
            .collect(),
        color: Some(color),
        ..Embed::default()
    });
    if let Some((card, color)) = &report.first_card {
        message
            .embeds
            .push(Embed { author: "First card".into(), ..preview(card, color.0, ROOM_FOR_FIRST_CARD) });
    }
    if shown_remarks != remarks.join("\n") {
        let all: String = problems.iter().map(|problem| format!("{problem}\n")).collect();
        message.files.push(File { name: "remarks.txt".into(), bytes: all.into_bytes() });
    }
    message.menu(column_menu(id, report)).buttons(buttons(id, report))
}

fn kind_of(deck: &Listed) -> &'static str {
    if deck.is_a_game {
        "game"
    } else if deck.is_a_setup {
        "set-up"
    } else {
        "deck"
    }
}

/// The button that opens the lobby of a game or a set-up that has been saved.
fn start(report: &Report) -> Option<Button> {
    let is_ready = |deck: &&Listed| matches!(deck.fate, Fate::Saved | Fate::Replaced | Fate::Unchanged);
    let deck = report.decks.iter().filter(is_ready).find(|deck| deck.is_a_game || deck.is_a_setup)?;
    let label = format!("Start {}", plain(&deck.name));
    let offer = match deck.is_a_game {
        true => games::Choice::Open(deck.name.clone()).offer(label),
        false => sending(label, &Intent::OpenLobby(DeckId::of(&deck.name))),
    };
    Some(crate::present::scene::button(&offer.role(crate::scene::Role::Main)))
}

fn description(report: &Report) -> String {
    if report.is_refused() {
        let advice = match (&report.refusal, &report.file) {
            (Some(refusal), _) => text::escape(&refusal.to_string()),
            _ if report.can_take_rest => {
                "Only the rows below are in the way. Press Take the rest to leave them out, or fix them first.".to_owned()
            }
            (None, Some(_)) => "Fix the file, then upload it again.".to_owned(),
            (None, None) => "Press Edit text to fix it.".to_owned(),
        };
        let earlier = if report.removable > 0 { " What it saved before stays as it was." } else { "" };
        return advice + earlier;
    }
    let decks = join_within(report.decks.iter().map(deck_line), "\n", ROOM_FOR_DECKS);
    let playable = report.decks.iter().find(|deck| deck.size.is_some());
    let next = match playable {
        _ if report.clashes() > 0 => {
            "Replacing takes the file's cards and settings. A table with cards out keeps the old deck until \
             they are all shuffled back, or someone presses Use now."
                .to_owned()
        }
        _ if report.is_unsaved() && report.is_doubtful => {
            "This may not be what the file meant. Look at the remarks and the cards before you save it."
                .to_owned()
        }
        _ if report.is_unsaved() => "Press Save to add what is new.".to_owned(),
        _ if start(report).is_some() => "It is in `/games` now.".to_owned(),
        Some(deck) => {
            let command = if deck.is_for_a_game { "game start" } else { "draw" };
            format!("Try `/{command} {}`. `/library edit` changes it.", plain(&deck.name).replace('`', "'"))
        }
        None => "Try `/spread`.".to_owned(),
    };
    format!("{decks}\n\n{next}")
}

fn deck_line(deck: &Listed) -> String {
    let fate = match deck.fate {
        Fate::Saved => None,
        Fate::Replaced => Some("replaced the old one".to_owned()),
        Fate::Unchanged => Some("the same as before".to_owned()),
        Fate::Clashes(_) if deck.is_a_game => Some("would replace the one of that name".to_owned()),
        Fate::Clashes(size) => Some(format!("would replace a deck of {}", counted(size, "card"))),
        Fate::Waits => Some("not saved yet".to_owned()),
    };
    let facts = [
        Some(bold(&deck.name)),
        (deck.is_a_game || deck.is_a_setup).then(|| format!("a {}", kind_of(deck))),
        deck.size.map(|size| counted(size, "card")),
        (deck.layouts > 0).then(|| counted(deck.layouts, "layout")),
        (!deck.draws_from.is_empty()).then(|| format!("draws from {}", text::name(&deck.draws_from))),
        deck.hides_a_built_in.then(|| "used here instead of the built-in one".to_owned()),
        fate,
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Names the file only if it lies inside the one that was uploaded.
fn remark(problem: &Problem, uploaded: Option<&str>) -> String {
    let mark = match problem.severity {
        Severity::Error => "❌",
        Severity::Warning => "⚠️",
        Severity::Guess => "💡",
    };
    let inner =
        uploaded.filter(|name| *name != problem.file).map(|_| format!("{}, ", shorten(&problem.file, 60)));
    let line = problem.line.map(|line| format!("line {line}: "));
    let cause =
        format!("{}{}{}", inner.as_deref().unwrap_or_default(), line.unwrap_or_default(), problem.cause);
    let words =
        if inner.is_some() { format!("{cause}. {}", problem.hint) } else { sentences(&cause, &problem.hint) };
    format!("{mark} {}", shorten(&text::name(&words), 900))
}

fn column_menu(id: UploadId, report: &Report) -> Menu {
    let mut columns: Vec<_> = report.columns.iter().enumerate().collect();
    // Where not all fit, those that were given a meaning are the likeliest to be wrong.
    if columns.len() > limits::CHOICES {
        columns.sort_by_key(|(_, (_, role))| *role == Role::Field);
    }
    let choices = columns.into_iter().map(|(index, (heading, role))| {
        Choice::new(plain(heading), index).description(format!("Read as: {}", role_words(*role).0))
    });
    Menu::new("Correct a column", LibraryControl::PickColumn(id), choices)
}

fn buttons(id: UploadId, report: &Report) -> impl Iterator<Item = Button> {
    let asks = report.clashes() > 0;
    let remove = match report.removable {
        0 => None,
        count if count == report.decks.len() || report.is_refused() => Some("Remove"),
        _ => Some("Remove what is new"),
    };
    let header = report.has_header.map(|has_header| {
        let label = if has_header { "First row is a card" } else { "First row is headings" };
        Button::new(label, LibraryControl::HasHeader(id, !has_header))
    });
    let as_fields = (!report.culprits.is_empty()).then(|| {
        let headings = shorten(&plain(&text::and_list(&report.culprits)), 40);
        Button::new(format!("Just show {headings} on the card"), LibraryControl::AsFields(id))
    });
    let buttons = [
        start(report),
        report
            .can_take_rest
            .then(|| Button::new("Take the rest", LibraryControl::Accept(id)).style(Style::Primary)),
        as_fields,
        asks.then(|| Button::new("Replace", LibraryControl::Replace(id)).style(Style::Danger)),
        asks.then(|| Button::new("Cancel", LibraryControl::Dismiss(id))),
        report.is_unsaved().then(|| match report.is_doubtful {
            true => Button::new("Save anyway", LibraryControl::Accept(id)),
            false => Button::new("Save", LibraryControl::Reread(id)),
        }),
        report.refusal.as_ref().map(|_| Button::new("Try again", LibraryControl::Reread(id))),
        report.file.is_none().then(|| Button::new("Edit text", LibraryControl::Open(FormKind::Repaste(id)))),
        header,
        remove.map(|label| Button::new(label, LibraryControl::TakeBack(id)).style(Style::Danger)),
    ];
    buttons.into_iter().flatten()
}

pub fn ask_role(id: UploadId, column: usize, heading: &str, current: Role) -> Message {
    let choices = Role::all().map(|role| {
        let (label, description) = role_words(role);
        Choice::new(label, role.name()).description(description)
    });
    let now = role_words(current).0.to_lowercase();
    Message::text(format!("What is in the column {}? I read it as: {now}.", bold(heading)))
        .menu(Menu::new("This column is…", LibraryControl::PickRole(id, column), choices))
        .buttons([Button::new("Back", LibraryControl::Review(id))])
}

pub fn dismissed() -> Message {
    Message::text("Nothing was replaced. To keep both, upload it again with another `name`.")
        .buttons([Button::new("Library", LibraryControl::List(0))])
}

fn role_words(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Name => ("Name", "The card's title"),
        Role::Text => ("Text", "What the card says"),
        Role::Subtitle => ("Subtitle", "A line under the title"),
        Role::Reversed => ("Reversed text", "What it says when upside down"),
        Role::Source => ("Source", "The book or pack that it comes from"),
        Role::Copies => ("Copies", "How many of the card there are"),
        Role::Image => ("Picture", "An https address, or a file in the zip"),
        Role::Color => ("Colour", "Of the card's face: red, or #d14b4b"),
        Role::Deck => ("Deck", "Sorts the rows into several decks"),
        Role::Id => ("Id", "A code that is different for each card"),
        Role::Rank => ("Rank", "7, 2-4 or J, Q, K"),
        Role::Suit => ("Suit", "Hearts, Spades…"),
        Role::Kind => ("Kind", "What it does in a rules-enforced game"),
        Role::Tags => ("Tags", "Words that recipes pick cards by"),
        Role::DrawsFrom => ("Draws from", "The deck that a look-up deck draws from"),
        Role::Field => ("Extra field", "Shown on the card under this heading"),
        Role::Ignored => ("Left out", "Not shown anywhere"),
    }
}
