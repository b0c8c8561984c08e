//! Makes drafts of tables: a card from each record, in the deck that its table or its own cell names.

use std::collections::{HashMap, HashSet};

use super::limits::{self, Usage};
use super::problem::{Log, Problem, quoted};
use super::reading::{Place, Places};
use super::roles::{self, Roles, has_repeats};
use super::table::{Record, Table};
use super::values::{count, is_picture_name, is_web_address};
use super::{Column, Found, Options, Role, Source, export, markup};
use crate::deck::limits::{MAX_CARD_NAME, MAX_DESCRIPTION};
use crate::deck::{Card, DeckId, Draft, Image, Rank, Suit};

pub(super) fn decks(
    tables: Vec<Table>,
    source: &Source<'_>,
    options: &Options,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<Vec<Found>, Problem> {
    let mut builder = Builder { source, usage, log, decks: Vec::new(), by_id: HashMap::new() };
    let unnamed = tables.iter().filter(|table| table.deck.name.is_empty()).count();
    for mut table in tables {
        builder.log.sheet.clone_from(&table.sheet);
        if table.columns.iter().any(|column| export::is_settings_heading(&column.label)) {
            let found = export::read_back(&table, source, builder.usage, builder.log)?;
            builder.decks.push(found);
            continue;
        }
        // Sheet1 and Sheet2 are two decks.
        if table.deck.name.is_empty() && unnamed > 1 && !table.sheet.is_empty() {
            table.deck.name = format!("{} {}", source.stem(), table.sheet);
        }
        if let Some((end, _)) = table.deck.description.char_indices().nth(MAX_DESCRIPTION) {
            let cause = format!("the deck's description was cut to {MAX_DESCRIPTION} characters");
            builder.log.add(Problem::warning(table.line, cause, "Shorten it to choose what stays."));
            table.deck.description.truncate(end);
        }
        let Roles { columns, entry_columns } = roles::assign(&table, options, builder.log);
        fill_suits_down(&mut table, &columns, builder.log);
        if entry_columns.is_empty() {
            builder.card_per_row(&table, &columns)?;
        } else {
            builder.deck_per_column(table, &columns, &entry_columns, options)?;
        }
    }
    Ok(builder.decks)
}

/// Merged cells, and people who type, name each suit only on its first row. That shows in the ranks, which
/// start again under each suit. Otherwise an empty cell means any suit, or none.
fn fill_suits_down(table: &mut Table, columns: &[Column], log: &mut Log) {
    let Some(column) = columns.iter().position(|column| column.role == Role::Suit) else { return };
    let has_a_suit = |record: &Record| {
        value_of(record, columns, Role::Rank)
            .is_some_and(|rank| Rank::parse(rank).is_none_or(|it| it.number().is_some()))
    };
    let unsuited: Vec<_> =
        table.records.iter().filter(|it| it.get(column).is_none() && has_a_suit(it)).collect();
    let ranks_repeat =
        has_repeats(unsuited.iter().filter_map(|record| value_of(record, columns, Role::Rank)));
    let named: Vec<_> = table.values(column).collect();
    let names_once = table.records.first().is_some_and(|it| it.get(column).is_some())
        && named.chunk_by(|suit, next| suit == next).all(|run| run.len() == 1);
    let Some(first) = unsuited.first().filter(|_| ranks_repeat && names_once) else { return };
    let hint = "If that is wrong, write each row's suit.";
    log.add(Problem::guess(first.line, "rows that name no suit got the suit above them", hint));
    let mut suit = String::new();
    for record in &mut table.records {
        match record.get(column) {
            Some(named) => named.clone_into(&mut suit),
            None if has_a_suit(record) => record.cells.push((column, suit.clone())),
            None => {}
        }
    }
}

struct Builder<'a> {
    source: &'a Source<'a>,
    usage: &'a mut Usage,
    log: &'a mut Log,
    decks: Vec<Found>,
    by_id: HashMap<DeckId, usize>,
}

impl Builder<'_> {
    fn card_per_row(&mut self, table: &Table, columns: &[Column]) -> Result<(), Problem> {
        let value_of = |record, role| value_of(record, columns, role);
        let named: Vec<_> = table.records.iter().filter_map(|record| value_of(record, Role::Deck)).collect();
        // Merged cells, and people who type, name each deck only on its first row.
        let names_once = named.iter().collect::<HashSet<_>>().len() == named.len();
        if let Some(first) =
            table.records.iter().find(|it| !named.is_empty() && value_of(it, Role::Deck).is_none())
        {
            let deck = if names_once { "the deck named above them" } else { "a deck of their own" };
            self.log.add(Problem::guess(first.line, format!("rows that name no deck went into {deck}"), ""));
        }
        let mut indexes = HashMap::new();
        let mut name = "";
        let mut has_references = false;
        for record in &table.records {
            name = value_of(record, Role::Deck).unwrap_or(if names_once { name } else { "" });
            let Some(card) = self.card(record, columns)? else { continue };
            if !has_references && card.text.contains('{') {
                has_references = self.warn_of_references(&card.text, record.line);
            }
            let index = match indexes.get(name) {
                Some(index) => *index,
                None => self.deck(&markup::plain(name), table)?,
            };
            indexes.insert(name, index);
            self.push(index, card, record, value_of(record, Role::DrawsFrom));
        }
        self.show_columns(indexes.into_values().collect::<HashSet<_>>(), table, columns);
        Ok(())
    }

    /// `Rank | Village | Forest` is two decks, and `Rank | Hearts | Spades` is one.
    fn deck_per_column(
        &mut self,
        mut table: Table,
        columns: &[Column],
        entries: &[usize],
        options: &Options,
    ) -> Result<(), Problem> {
        let says_source = columns.iter().any(|column| column.role == Role::DrawsFrom);
        if table.deck.draws_from.is_empty() && options.draws_from.is_none() && !says_source {
            "Standard".clone_into(&mut table.deck.draws_from);
            let cause = "this was read as a look-up table for cards drawn from Standard";
            self.log.add(Problem::guess(
                table.line,
                cause,
                "If it lists ordinary cards, head a column Name.",
            ));
        }
        let headings = entries.iter().filter_map(|index| Some((*index, &columns.get(*index)?.heading)));
        let by_suit =
            entries.len() > 1 && headings.clone().all(|(_, heading)| Suit::parse(heading).is_some());
        let mut decks = HashSet::new();
        for (entry, heading) in headings {
            let mut view = columns.to_vec();
            for (index, column) in view.iter_mut().enumerate().filter(|(index, _)| entries.contains(index)) {
                column.role = if index == entry { Role::Text } else { Role::Ignored };
            }
            let index = self.deck(if by_suit { "" } else { heading }, &table)?;
            decks.insert(index);
            for record in table.records.iter().filter(|record| record.get(entry).is_some()) {
                let Some(mut card) = self.card(record, &view)? else { continue };
                if by_suit {
                    card.suit.clone_from(heading);
                }
                self.push(index, card, record, value_of(record, columns, Role::DrawsFrom));
            }
        }
        let as_text = |(index, column): (usize, &Column)| Column {
            role: if entries.contains(&index) { Role::Text } else { column.role },
            ..column.clone()
        };
        self.show_columns(decks, &table, &columns.iter().enumerate().map(as_text).collect::<Vec<_>>());
        Ok(())
    }

    /// The index of the deck called `name`, or else of the table's own. Tables of one name make one deck.
    fn deck(&mut self, name: &str, table: &Table) -> Result<usize, Problem> {
        let name =
            [name, &table.deck.name].into_iter().find(|name| !name.is_empty()).unwrap_or(self.source.stem());
        let index = *self.by_id.entry(DeckId::of(name)).or_insert(self.decks.len());
        if index == limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(table.line, limits::DECKS_PER_FILE, "decks"));
        }
        if index == self.decks.len() {
            let (file, sheet) = (self.source.name.to_owned(), table.sheet.clone());
            self.decks.push(Found {
                draft: Draft { name: name.to_owned(), ..table.deck.clone() },
                columns: Vec::new(),
                places: Places { file, sheet, deck: Place::at(table.line), ..Places::default() },
            });
        }
        Ok(index)
    }

    /// Records which column became what, apart from empty ones that are only there for spacing.
    fn show_columns(&mut self, decks: impl IntoIterator<Item = usize>, table: &Table, columns: &[Column]) {
        let filled: HashSet<_> =
            table.records.iter().flat_map(|record| &record.cells).map(|(at, _)| *at).collect();
        let shown =
            columns.iter().enumerate().filter(|(at, it)| it.role != Role::Field || filled.contains(at));
        for deck in decks {
            let Some(found) = self.decks.get_mut(deck) else { continue };
            for (_, column) in shown.clone() {
                let is_new = found.columns.iter().all(|other| other.heading != column.heading);
                if is_new && found.columns.len() < limits::COLUMNS {
                    found.columns.push(column.clone());
                }
            }
        }
    }

    fn push(&mut self, deck: usize, card: Card, record: &Record, draws_from: Option<&str>) {
        let Some(found) = self.decks.get_mut(deck) else { return };
        if let Some(source) = draws_from {
            found.draft.draws_from = markup::plain(source);
        }
        if !card.reversed.is_empty() && !std::mem::replace(&mut found.draft.reversals, true) {
            let hint = "To keep them upright, give that column another heading.";
            self.log.add(Problem::guess(
                record.line,
                "cards have a reversed text, so they may come up reversed",
                hint,
            ));
        }
        found.draft.cards.push(card);
        found.places.cards.push(Place::at(record.line));
    }

    fn warn_of_references(&mut self, text: &str, line: usize) -> bool {
        let inside =
            text.split_once('{').and_then(|(_, rest)| rest.split_once('}')).map(|(inside, _)| inside);
        // One or two letters in braces are a symbol, such as a cost.
        let Some(inside) = inside.filter(|inside| inside.len() > 3) else { return false };
        let cause =
            format!("placeholders such as {} stay as they are written", quoted(&format!("{{{inside}}}")));
        self.log.add(Problem::guess(line, cause, ""));
        true
    }

    /// `None` if the record holds no card, which has then been reported.
    fn card(&mut self, record: &Record, columns: &[Column]) -> Result<Option<Card>, Problem> {
        let mut card = Card::default();
        let (mut bytes, mut problems) = (0, Vec::new());
        for (column, value) in record.cells.iter().filter_map(|(at, value)| Some((columns.get(*at)?, value)))
        {
            bytes += if column.role == Role::Ignored { 0 } else { column.heading.len() + value.len() };
            problems.extend(fill(&mut card, column, value, record.line).err());
        }
        self.usage.add_card(record.line, bytes)?;
        // A one-line prompt becomes its card's name, where emphasis would show as asterisks.
        if card.name.is_empty() && !card.text.contains('\n') && card.text.chars().count() <= MAX_CARD_NAME {
            card.text = value_of(record, columns, Role::Text).map_or(card.text, markup::plain);
        }
        let has_face = !card.rank.is_empty()
            && (!card.suit.is_empty() || !columns.iter().any(|it| it.role == Role::Text));
        if card.name.is_empty() && card.text.is_empty() && card.image.is_none() && !has_face {
            let start =
                record.cells.first().map_or(String::new(), |(_, value)| format!(" ({})", quoted(value)));
            let cause = format!("this entry{start} has no name or text, so it was left out");
            self.log.add(Problem::warning(record.line, cause, "Give it one, or delete it."));
            return Ok(None);
        }
        problems.into_iter().for_each(|problem| self.log.add(problem));
        Ok(Some(card))
    }
}

fn value_of<'a>(record: &'a Record, columns: &[Column], role: Role) -> Option<&'a str> {
    let has_role = |index: &usize| columns.get(*index).is_some_and(|column| column.role == role);
    record.cells.iter().find(|(index, _)| has_role(index)).map(|(_, value)| value.as_str())
}

/// The part of a card that a role fills, if that is one piece of text.
pub(super) fn text_slot(card: &mut Card, role: Role) -> Option<&mut String> {
    Some(match role {
        Role::Name => &mut card.name,
        Role::Subtitle => &mut card.subtitle,
        Role::Text => &mut card.text,
        Role::Reversed => &mut card.reversed,
        Role::Source => &mut card.source,
        Role::Id => &mut card.id,
        Role::Rank => &mut card.rank,
        Role::Suit => &mut card.suit,
        Role::Kind => &mut card.kind,
        _ => return None,
    })
}

fn fill(card: &mut Card, column: &Column, value: &str, line: usize) -> Result<(), Problem> {
    let value = value.trim();
    match column.role {
        Role::Deck | Role::DrawsFrom | Role::Ignored => {}
        Role::Copies => card.copies = copies(value, &column.heading, line)?,
        Role::Tags => {
            card.tags = value.split([',', ';']).map(markup::plain).filter(|it| !it.is_empty()).collect()
        }
        Role::Image if value == "-" => {}
        Role::Image => card.image = Some(image(value, line)?),
        role => match text_slot(card, role).filter(|slot| slot.is_empty()) {
            Some(slot) if matches!(role, Role::Text | Role::Reversed) => *slot = markup::markdown(value),
            Some(slot) => *slot = markup::plain(value),
            None => add_field(card, &column.heading, markup::markdown(value)),
        },
    }
    if ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"].contains(&value) && column.role != Role::Ignored {
        let cause = format!("{} holds the spreadsheet error {value}", quoted(&column.heading));
        return Err(Problem::warning(line, cause, "Fix the formula in that cell."));
    }
    Ok(())
}

pub(super) fn copies(value: &str, heading: &str, line: usize) -> Result<u32, Problem> {
    count(value).ok_or_else(|| {
        let cause = format!("{} under {} is not a number of copies", quoted(value), quoted(heading));
        Problem::error(line, cause, "Write a whole number such as 2, or leave it empty for one copy.")
    })
}

fn image(value: &str, line: usize) -> Result<Image, Problem> {
    // Markdown's `![alt](address)`.
    let linked =
        value.strip_suffix(')').filter(|_| value.starts_with(['!', '['])).and_then(|it| it.split_once("]("));
    let value = linked.map_or(value, |(_, address)| address);
    let is_secure = is_web_address(value) && value.get(4..5) != Some(":");
    if is_secure || (!value.contains("://") && (is_picture_name(value) || !value.starts_with("data:"))) {
        return Ok(Image::parse(value));
    }
    let cause = format!("the picture {} is not an https address, so its card has none", quoted(value));
    Err(Problem::warning(line, cause, "Use an address that starts with https://, or a file beside the deck."))
}

/// A dash stands for nothing. A label that repeats joins its values, since a card has each field once.
fn add_field(card: &mut Card, label: &str, value: String) {
    if matches!(value.as_str(), "" | "-" | "–" | "—") {
        return;
    }
    match card.fields.iter_mut().find(|(other, _)| other == label) {
        Some((_, earlier)) => earlier.extend(["\n", &value]),
        None => card.fields.push((label.to_owned(), value)),
    }
}
