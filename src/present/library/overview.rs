//! The library as a whole: its list of decks, its settings, and exports.

use super::{COLOR, effects, names, page_buttons, page_of};
use crate::collection::{Collection, Effects, Export, Kept, MAX_BYTES, MAX_DECKS};
use crate::present::control::{FormKind, LibraryControl};
use crate::present::{Button, Choice, Embed, Field, File, Menu, Message, Style};
use crate::text::{bold, counted, plain, shorten};

/// Who is looking, and where.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub guild: Option<u64>,
    pub may_change: bool,
}

pub fn list(collection: &Collection, viewer: Viewer, page: u16) -> Message {
    let all = collection.decks();
    let (decks, page) = page_of(all, page);
    let line = |deck: &Kept| format!("{} · {}", bold(&shorten(&deck.name, 60)), contents(collection, deck));
    let description = match decks {
        [] => "No decks of its own yet. `/library upload` takes a spreadsheet, a list or an export, and \
               `/library paste` a list that you type or paste."
            .to_owned(),
        _ => decks.iter().map(|deck| line(deck)).collect::<Vec<_>>().join("\n"),
    };
    let used = collection.bytes().div_ceil(1 << 20);
    let message = Message::embed(Embed {
        title: if viewer.guild.is_some() { "This server's library" } else { "Your library" }.into(),
        description,
        footer: format!("{} of {MAX_DECKS} decks · {used} of {} MiB", all.len(), MAX_BYTES >> 20),
        color: Some(COLOR),
        ..Embed::default()
    });
    let pages = page_buttons(page, all.len(), LibraryControl::List);
    if !viewer.may_change {
        return message.buttons(pages);
    }
    let choices = decks.iter().map(|deck| Choice::new(plain(&deck.name), deck.id.0));
    let actions = [
        Button::new("Paste a list", LibraryControl::Open(FormKind::Paste)).style(Style::Primary),
        Button::new("Settings", LibraryControl::Settings),
    ];
    message
        .menu(Menu::new("Edit a deck", LibraryControl::PickDeck, choices))
        .buttons(actions.into_iter().chain(pages))
}

pub(super) fn contents(collection: &Collection, deck: &Kept) -> String {
    match collection.size(deck.id) {
        _ if collection.fault(deck.id).is_some() => "⚠️ needs mending".to_owned(),
        Some(size) => counted(size, "card"),
        None if deck.is_a_game => "a game".to_owned(),
        None if deck.has_a_setup => "a set-up".to_owned(),
        None => counted(deck.layouts, "layout"),
    }
}

pub fn settings(collection: &Collection, viewer: Viewer) -> Message {
    let settings = collection.settings();
    let (built_in, toggle) = match settings.hides_built_in {
        true => ("Hidden. Your own decks can still include them and draw from them.", "Show built-in decks"),
        false => ("Shown beside your own.", "Hide built-in decks"),
    };
    let own_decks = match settings.bars_own_decks {
        true => "Kept out. `/library settings own_decks:allow` lets them in.",
        false => "Members may `/table bring` them. `/library settings own_decks:forbid` stops that.",
    };
    let who = match settings.role {
        _ if viewer.guild.is_none() => "Only you.".to_owned(),
        None => "Members with Manage Server. `/library settings role:` adds a role.".to_owned(),
        role if role == viewer.guild => "Everyone in this server.".to_owned(),
        Some(role) => format!("Members with Manage Server, and <@&{role}>."),
    };
    let buttons = [
        Some(Button::new(toggle, LibraryControl::HideBuiltIn(!settings.hides_built_in))),
        settings.role.map(|_| Button::new("Managers only", LibraryControl::ClearRole)),
        Some(Button::new("Library", LibraryControl::List(0))),
    ];
    Message::embed(Embed {
        title: "Library settings".into(),
        fields: [Field::new("Built-in decks", built_in), Field::new("Who may change the library", who)]
            .into_iter()
            .chain(viewer.guild.map(|_| Field::new("Members' own decks", own_decks)))
            .collect(),
        color: Some(COLOR),
        ..Embed::default()
    })
    .buttons(buttons.into_iter().flatten())
}

pub fn deleted(decks: &[String], consequences: &Effects) -> Message {
    Message::embed(Embed {
        description: format!(
            "Deleted {} from the library. Cards that are out on a table stay there.",
            names(decks)
        ),
        fields: effects(consequences).into_iter().collect(),
        color: Some(COLOR),
        ..Embed::default()
    })
    .buttons([Button::new("Library", LibraryControl::List(0))])
}

pub fn exported(export: Export) -> Message {
    let mut content = format!("Here is {}. `/library upload` reads it back.", bold(&export.deck));
    if export.lacks_pictures {
        content += "\n⚠️ Its picture files are not in it. They come with a TOML export, in a zip, if that is \
                    small enough for Discord.";
    }
    Message { files: vec![File { name: export.file, bytes: export.bytes }], ..Message::text(content) }
}
