//! Writes a deck as a file that reads back as the same deck.
//!
//! A CSV has a last column for whatever plain cells cannot hold, as TOML. That column also tells the reader to
//! take every cell exactly as it is. The deck's own settings have the last row, so that any card can be deleted.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{Cursor, Write};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::cells::{copies, text_slot};
use super::limits;
use super::paths::{is_clutter, lookup_key};
use super::problem::{Log, Problem};
use super::reading::{FilePosition, Found};
use super::source::{Source, Usage};
use super::synonyms::{Role, SETTINGS, is_settings_heading};
use super::table::{Column, Table};
use super::values::is_picture_name;
use crate::deck::names::fold;
use crate::deck::{Card, Draft, Image, ImageId};

/// The first three are always written; the others when a card uses them.
const COLUMNS: [(Role, &str); 12] = [
    (Role::Name, "Name"),
    (Role::Text, "Text"),
    (Role::Copies, "Copies"),
    (Role::Source, "Source"),
    (Role::Subtitle, "Subtitle"),
    (Role::Reversed, "Reversed"),
    (Role::Image, "Image"),
    (Role::Id, "Id"),
    (Role::Rank, "Rank"),
    (Role::Suit, "Suit"),
    (Role::Kind, "Kind"),
    (Role::Tags, "Tags"),
];

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    deck: Option<Draft>,
    card: Option<Card>,
}

pub fn to_toml(draft: &Draft) -> String {
    // A draft holds nothing that TOML cannot.
    toml::to_string(draft).unwrap_or_default()
}

/// Starts with a byte-order mark, without which Excel garbles accents.
pub fn to_csv(draft: &Draft) -> String {
    let labels = field_labels(&draft.cards);
    let mut rows: Vec<Vec<String>> = draft.cards.iter().map(|card| row(card.clone(), &labels)).collect();
    let deck = Some(Draft { cards: Vec::new(), ..draft.clone() });
    let mut last = vec![String::new(); COLUMNS.len() + labels.len()];
    last.push(toml::to_string(&Settings { deck, card: None }).unwrap_or_default());
    rows.push(last);
    let header = COLUMNS.iter().map(|(_, heading)| *heading).chain(labels).chain([SETTINGS]);
    let header: Vec<String> = header.map(str::to_owned).collect();
    let is_used = |at: usize| rows.iter().any(|row| row.get(at).is_some_and(|cell| !cell.is_empty()));
    let kept: Vec<bool> = (0..header.len()).map(|at| at < 3 || is_used(at)).collect();

    let mut writer = csv::WriterBuilder::new();
    let mut writer =
        writer.quote_style(csv::QuoteStyle::Always).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in [&header].into_iter().chain(&rows) {
        let cells = row.iter().zip(&kept).filter(|(_, kept)| **kept).map(|(cell, _)| guarded(cell));
        // Rows of one length are written to memory, which cannot fail.
        writer.write_record(cells).unwrap_or_default();
    }
    format!("\u{feff}{}", String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()))
}

/// A TOML file together with the picture files that its cards show.
pub fn to_zip(draft: &Draft, picture: impl Fn(ImageId) -> Option<Bytes>) -> std::io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut draft = draft.clone();
    let mut written = HashMap::new();
    for image in draft.images_mut() {
        let Image::File { id, path } = image else { continue };
        // A card's own path is kept where it can be, so that the deck reads back unchanged.
        let is_plain = is_picture_name(path)
            && !path.contains(['\\', ':'])
            && path.split('/').all(|part| !part.is_empty() && !is_clutter(part));
        let name = path.rsplit(['/', '\\', ':']).next().unwrap_or_default();
        let numbered = (1..=written.len() + 1).map(|number| format!("pictures/{number}/{name}"));
        let mut candidates = is_plain.then(|| path.clone()).into_iter().chain(numbered);
        let Some(inside) = candidates.find(|it| written.get(&lookup_key(it)).is_none_or(|other| other == id))
        else {
            continue;
        };
        if let Entry::Vacant(free) = written.entry(lookup_key(&inside)) {
            let Some(bytes) = picture(*id) else { continue };
            zip.start_file(&inside, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
            free.insert(*id);
        }
        *path = inside;
    }
    zip.start_file("deck.toml", SimpleFileOptions::default())?;
    zip.write_all(to_toml(&draft).as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

/// The fields that get a column, in the order in which they first appear.
fn field_labels(cards: &[Card]) -> Vec<&str> {
    let mut labels = Vec::new();
    for label in cards.iter().flat_map(|card| &card.fields).map(|(label, _)| label.as_str()) {
        let has_room = labels.len() + COLUMNS.len() + 1 < limits::COLUMNS;
        if has_room
            && !labels.contains(&label)
            && fits_a_cell(label)
            && label.len() < limits::HEADING_CHARS
            && role_of(label) == Role::Field
        {
            labels.push(label);
        }
    }
    labels
}

/// Moves what it can from the card into cells. What is left of it goes into the last.
fn row(mut card: Card, labels: &[&str]) -> Vec<String> {
    let mut cells: Vec<String> = COLUMNS.iter().map(|(role, _)| take_cell(&mut card, *role)).collect();
    let mut fields = card.fields.iter().peekable();
    let values =
        labels.iter().map(|label| fields.next_if(|(other, value)| other == label && fits_a_cell(value)));
    let values: Vec<_> =
        values.map(|field| field.map(|(_, value)| value.clone()).unwrap_or_default()).collect();
    // Fields are read back after those in the settings, so they go into columns all together or not at all.
    if fields.peek().is_none() {
        card.fields.clear();
        cells.extend(values);
    } else {
        cells.extend(labels.iter().map(|_| String::new()));
    }
    let settings = Settings { deck: None, card: Some(card).filter(|card| *card != Card::default()) };
    let is_needed = settings != Settings::default();
    cells.push(is_needed.then(|| toml::to_string(&settings).ok()).flatten().unwrap_or_default());
    cells
}

fn take_cell(card: &mut Card, role: Role) -> String {
    match role {
        Role::Copies => std::mem::replace(&mut card.copies, 1).to_string(),
        Role::Image => {
            let image = card.image.take_if(|image| fits_a_cell(image.as_written()));
            image.map(|image| image.as_written().to_owned()).unwrap_or_default()
        }
        Role::Tags if card.tags.iter().all(|tag| fits_a_cell(tag) && !tag.contains(',')) => {
            std::mem::take(&mut card.tags).join(", ")
        }
        _ => text_slot(card, role).filter(|text| fits_a_cell(text)).map(std::mem::take).unwrap_or_default(),
    }
}

fn fits_a_cell(text: &str) -> bool {
    !text.is_empty() && text.trim() == text && !text.contains(|c: char| c.is_control() && c != '\n')
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula, or making a date of `2-4`.
fn guarded(cell: &str) -> String {
    if needs_guard(cell) { format!("'{cell}") } else { cell.to_owned() }
}

fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_datelike =
        cell.contains(['-', '/', ':']) && cell.chars().all(|c| c.is_ascii_digit() || "-/:".contains(c));
    let is_padded = cell.len() > 1 && cell.starts_with('0') && cell.chars().all(|c| c.is_ascii_digit());
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || is_datelike || is_padded
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

fn role_of(heading: &str) -> Role {
    let folded = fold(heading);
    let own = COLUMNS.iter().map(|(role, _)| *role).find(|role| role.name() == folded);
    own.unwrap_or(if is_settings_heading(heading) { Role::Ignored } else { Role::Field })
}

/// Reads a table that [`to_csv`] wrote, and that someone may have edited since.
pub(super) fn read_back(
    table: &Table,
    source: &Source<'_>,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<Found, Problem> {
    let column =
        |label| Column { heading: unguarded(label).to_owned(), role: role_of(label), guessed: false };
    let mut columns: Vec<Column> = table.columns.iter().map(|heading| column(&heading.label)).collect();
    let mut found = Found::new(Draft::default(), source.name, &table.sheet, table.line);
    let (mut deck, mut cards) = (None, Vec::new());
    for record in &table.records {
        let cells = record.cells.iter().filter_map(|(at, value)| Some((columns.get(*at)?, unguarded(value))));
        let (settings, cells): (Vec<_>, Vec<_>) = cells.partition(|(column, _)| column.role == Role::Ignored);
        let settings: Settings =
            toml::from_str(settings.first().map_or("", |(_, text)| text)).map_err(|_| {
                let hint = "Put that cell back as it was exported, or empty it.";
                Problem::error(record.line, format!("the cell under \"{SETTINGS}\" cannot be read"), hint)
            })?;
        if deck.is_some() && settings.deck.is_some() {
            let cause = "this row holds the settings of a second deck, which were left out";
            log.add(Problem::warning(record.line, cause, "Keep each deck in a file of its own."));
        }
        deck = deck.or(settings.deck);
        if cells.is_empty() {
            if settings.card.is_some() {
                let cause = "this row holds nothing but a card's settings, so it was left out";
                log.add(Problem::warning(record.line, cause, "Give it a name, or delete it."));
            }
            continue;
        }
        usage.add_card(
            record.line,
            cells.iter().map(|(column, value)| column.heading.len() + value.len()).sum(),
        )?;
        let mut card = settings.card.unwrap_or_default();
        for (column, value) in cells {
            match column.role {
                Role::Copies => match copies(value, &column.heading, record.line) {
                    Ok(copies) => card.copies = copies,
                    Err(problem) => log.add(problem),
                },
                Role::Image => card.image = Some(Image::parse(value)),
                Role::Tags => card.tags = value.split(',').map(|tag| tag.trim().to_owned()).collect(),
                role => match text_slot(&mut card, role) {
                    Some(slot) => value.clone_into(slot),
                    None => card.fields.push((column.heading.clone(), value.to_owned())),
                },
            }
        }
        cards.push(card);
        found.places.cards.push(FilePosition::at(record.line));
    }
    if deck.is_none() {
        let cause =
            format!("no cell under \"{SETTINGS}\" holds [deck], so the deck's name and settings are lost");
        log.add(Problem::warning(table.line, cause, "Copy the last row of a fresh export into this file."));
    }
    let mut draft = Draft { cards, ..deck.unwrap_or_default() };
    if draft.name.is_empty() {
        source.stem().clone_into(&mut draft.name);
    }
    columns.retain(|column| column.role != Role::Ignored);
    Ok(Found { draft, columns, ..found })
}
