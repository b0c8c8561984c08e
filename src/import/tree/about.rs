//! What the objects around some cards say about their deck.

use super::node::{Entry, Node};
use crate::deck::names::fold;
use crate::deck::{Color, Draft, Image};
use crate::import::problem::{Problem, quoted};
use crate::import::synonyms::{DECK_NAMES, METADATA};
use crate::import::values::is_picture_name;
use crate::import::{limits, markup};

#[derive(Clone, Copy, Default)]
pub(super) struct About<'a> {
    pub name: &'a str,
    /// Tells apart the lists of one named deck, such as its `white` and `black` cards.
    pub part: &'a str,
    pub description: &'a str,
    pub category: &'a str,
    pub color: &'a str,
    pub source: &'a str,
    pub draws_from: &'a str,
    pub back: &'a str,
    pub dice: &'a str,
    pub is_roll_table: bool,
}

impl<'a> About<'a> {
    fn setting(&mut self, key: &str) -> Option<&mut &'a str> {
        Some(match fold(key).as_str() {
            "description" | "brief" => &mut self.description,
            "category" => &mut self.category,
            "color" | "colour" => &mut self.color,
            "source" => &mut self.source,
            "drawsfrom" => &mut self.draws_from,
            _ => return None,
        })
    }

    /// With what these entries say laid over it.
    pub fn within(mut self, entries: impl Iterator<Item = Entry<'a>> + Clone) -> Self {
        if let Some(name) = own_name(entries.clone()) {
            (self.name, self.part) = (name, "");
        }
        for (key, node) in entries {
            if let Some((value, setting)) = single_text(key, node).zip(self.setting(key)) {
                *setting = value;
            }
            match (key, node.text()) {
                ("dice" | "Dice" | "formula", Some(dice)) => self.dice = dice,
                ("back", Some(path)) if is_picture_name(path) && !path.contains("://") => self.back = path,
                _ => {}
            }
        }
        self
    }

    /// Whether what an entry says has become part of it.
    pub fn holds(mut self, (key, node): Entry<'_>) -> bool {
        if Color::parse(self.color).is_none() {
            self.color = "";
        }
        single_text(key, node).is_some_and(|text| {
            [self.back, self.dice].contains(&text)
                || self.is_named_by((key, node))
                || self.setting(key).is_some_and(|setting| *setting == text)
        })
    }

    pub fn is_named_by(&self, entry: Entry<'_>) -> bool {
        own_name([entry].into_iter()) == Some(self.name)
    }

    pub fn draft(&self, line: usize) -> Result<Draft, Problem> {
        let Self { name, part, description, category, color, source, draws_from, back, .. } = *self;
        // Every deck of the file may get a copy of these.
        let room = limits::UNPACKED_BYTES / limits::DECKS_PER_FILE;
        let texts = [name, part, description, category, color, source, draws_from, back];
        if let Some(long) = texts.into_iter().find(|text| text.len() > room) {
            return Err(Problem::error(line, format!("{} is far too long", quoted(long)), "Shorten it."));
        }
        Ok(Draft {
            name: markup::plain(&format!("{name} {part}")),
            description: markup::markdown(description),
            category: markup::plain(category),
            color: Color::parse(color),
            back: (!back.is_empty()).then(|| Image::parse(back)),
            source: markup::plain(source),
            draws_from: markup::plain(draws_from),
            ..Draft::default()
        })
    }
}

/// SealDice puts even a single value in a list, under a key such as `_title`.
fn single_text<'a>(key: &str, node: &'a Node) -> Option<&'a str> {
    let text = if key.starts_with('_') && node.is_list() { node.first_text() } else { node.text() };
    text.filter(|text| !text.trim().is_empty())
}

pub(super) fn own_name<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Option<&'a str> {
    let named = entries.filter_map(|(key, node)| {
        let name = single_text(key, node)?;
        let key = fold(key);
        Some((DECK_NAMES.iter().position(|known| *known == key)?, name))
    });
    named.min_by_key(|(preference, _)| *preference).map(|(_, name)| name)
}

pub(super) fn describes_deck(key: &str) -> bool {
    METADATA.has(key) || About::default().setting(key).is_some() || matches!(key, "id" | "_id" | "deckName")
}
