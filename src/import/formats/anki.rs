//! The lines such as `#separator:tab` with which Anki starts a text file.

use crate::deck::limits::MAX_CARD_NAME;
use crate::import::synonyms::Role;
use crate::import::table::{Heading, Origin, Table};

pub(super) struct Header<'a>(Vec<(String, &'a str)>);

impl<'a> Header<'a> {
    /// The header and the text after it.
    pub fn of(text: &'a str) -> Option<(Self, &'a str)> {
        let (mut header, mut rest) = (Self(Vec::new()), text);
        while let Some((line, next)) = rest.strip_prefix('#').and_then(|it| it.split_once('\n')) {
            let (key, value) = line.split_once(':').unwrap_or((line, ""));
            header.0.push((key.to_lowercase(), value));
            rest = next;
        }
        let is_anki = |key: &str| {
            matches!(key, "separator" | "html" | "columns" | "notetype") || key.ends_with(" column")
        };
        header.0.iter().any(|(key, _)| is_anki(key)).then_some((header, rest))
    }

    pub fn lines(&self) -> usize {
        self.0.len()
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| *value)
    }

    pub fn separator(&self) -> Option<char> {
        let named = [
            ("tab", '\t'),
            ("comma", ','),
            ("semicolon", ';'),
            ("space", ' '),
            ("pipe", '|'),
            ("colon", ':'),
        ];
        let value = self.get("separator")?;
        let name = value.trim().trim_end_matches([',', ';']);
        named
            .iter()
            .find(|(known, _)| name.eq_ignore_ascii_case(known))
            .map(|(_, it)| *it)
            .or(value.chars().next())
    }

    /// Heads the columns. Of those that it says nothing about, the first is a note's front and the next its back.
    pub fn describe(&self, table: &mut Table, separator: char) {
        self.get("deck").unwrap_or_default().trim().clone_into(&mut table.deck.name);
        let mut labels = self.get("columns").unwrap_or_default().split(separator).map(str::trim);
        let mut sides = vec![("Back", Role::Text), ("Front", Role::Name)];
        for at in 0..table.columns.len() {
            let is_at =
                |key| self.get(&format!("{key} column")).is_some_and(|it| it.trim().parse() == Ok(at + 1));
            let own = [
                ("tags", Role::Tags),
                ("deck", Role::Deck),
                ("guid", Role::Ignored),
                ("notetype", Role::Ignored),
            ];
            let own = own.into_iter().find(|(key, _)| is_at(*key));
            if own.is_none()
                && sides.len() == 2
                && table.values(at).any(|it| it.chars().count() > MAX_CARD_NAME)
            {
                sides = vec![("Back", Role::Field), ("Front", Role::Text)];
            }
            let written = labels.next().filter(|label| !label.is_empty());
            let (label, role) = own.or_else(|| sides.pop()).unwrap_or(("", Role::Field));
            let Some(heading) = table.columns.get_mut(at) else { continue };
            let label = written.unwrap_or(if label.is_empty() { &heading.label } else { label }).to_owned();
            *heading = Heading { label, origin: Origin::Fixed(role) };
            if role == Role::Tags {
                let cells = table.records.iter_mut().flat_map(|record| &mut record.cells);
                cells
                    .filter(|(column, _)| *column == at)
                    .for_each(|(_, tags)| *tags = tags.replace(' ', ","));
            }
        }
    }
}
