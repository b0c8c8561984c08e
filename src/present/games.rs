//! `/games`: everything that can be played here.

use super::help::HelpControl;
use super::{Choice, Embed, Field, Menu, Message, limits};
use crate::deck::{DeckId, Library};
use crate::games;
use crate::table::scene::FELT;
use crate::text::{self, bold, name};

const ROOM_FOR_A_BLURB: usize = 120;
const MOST_MENUS: usize = 4;

/// Each choice's value is the hash of its name.
pub fn list(library: &Library) -> Message {
    let enforced = games::ALL.iter().map(|game| {
        let (least, most) = (*game.seats.start(), *game.seats.end());
        (game.name, if least == most { least.to_string() } else { format!("{least}–{most}") }, game.blurb)
    });
    let setups =
        library.setups().map(|it| (it.name.as_str(), it.players.to_string(), it.description.as_str()));
    let (enforced, setups): (Vec<_>, Vec<_>) = (enforced.collect(), setups.collect());
    let lines = |entries: &[(&str, String, &str)], room| {
        let lines = entries.iter().map(|(title, players, blurb)| {
            format!("{} · {players} · {}", bold(title), name(&text::shorten(blurb, ROOM_FOR_A_BLURB)))
        });
        text::join_within(lines, "\n", room)
    };
    let embed = Embed {
        title: "Games".into(),
        description: format!(
            "**With the rules enforced, and computer players**\n{}\n\n**At the free table, with the rules up to you**\n{}",
            lines(&enforced, limits::FIELD_VALUE),
            lines(&setups, limits::DESCRIPTION - 2 * limits::FIELD_VALUE),
        ),
        fields: vec![Field::new(
            "Anything else",
            "`/deal` deals hands from any deck, for a game of your own.",
        )],
        color: Some(FELT.0),
        ..Embed::default()
    };
    let choice = |mark: &str, (title, players, blurb): &(&str, String, &str)| {
        Choice::new(text::plain(title), format!("{mark}{}", DeckId::of(title).0))
            .description(format!("{players} players. {}", text::plain(blurb)))
    };
    let choices: Vec<_> =
        enforced.iter().map(|it| choice(GAME, it)).chain(setups.iter().map(|it| choice("", it))).collect();
    choices.chunks(limits::CHOICES).take(MOST_MENUS).fold(Message::embed(embed), |message, choices| {
        let placeholder = if message.rows.is_empty() { "Start a game" } else { "More set-ups" };
        message.menu(Menu::new(placeholder, HelpControl::Start, choices.to_vec()))
    })
}

/// Marks an enforced game, since a server's own set-up may share its name.
const GAME: &str = "game ";

pub enum Picked<'a> {
    Game(&'static str),
    Setup(&'a str),
}

pub fn picked<'a>(value: &str, library: &'a Library) -> Option<Picked<'a>> {
    let is = |name: &str, hash: &str| hash.parse() == Ok(DeckId::of(name).0);
    match value.strip_prefix(GAME) {
        Some(hash) => games::ALL.iter().find(|game| is(game.name, hash)).map(|game| Picked::Game(game.name)),
        None => library.setups().find(|setup| is(&setup.name, value)).map(|setup| Picked::Setup(&setup.name)),
    }
}
