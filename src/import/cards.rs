//! Makes drafts of tables: a card from each record, in the deck that its table or its own cell names.

use std::collections::{HashMap, HashSet};

use super::cells::fill;
use super::problem::{Log, Problem, quoted};
use super::reading::{FilePosition, Found};
use super::roles::{self, Roles, has_repeats};
use super::source::{Options, Source, Usage};
use super::synonyms::{BACKS, Role, is_settings_heading};
use super::table::{Column, Origin, Record, Table};
use super::values::{is_number, is_picture_name, is_prose};
use super::{doubts, export, halves, limits, markup, naming, rolls};
use crate::deck::limits::{MAX_CARD_NAME, MAX_DESCRIPTION};
use crate::deck::{Card, DeckId, Draft, Image, Rank, Suit};

pub(super) fn decks(
    tables: Vec<Table>,
    source: &Source<'_>,
    options: &Options,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<Vec<Found>, Problem> {
    let (mut exported, mut others) = (Vec::new(), Vec::new());
    for table in tables {
        log.sheet.clone_from(&table.sheet);
        if table.columns.iter().any(|column| is_settings_heading(&column.label)) {
            exported.push(export::read_back(&table, source, usage, log)?);
            continue;
        }
        for mut table in halves::unfold(table) {
            if others.len() == limits::DECKS_PER_FILE {
                return Err(Problem::over_limit(table.line, limits::DECKS_PER_FILE, "decks"));
            }
            rolls::weigh(&mut table, options, log)?;
            others.push(table);
        }
    }
    naming::tell_apart(&mut others, source.stem());
    let mut builder = Builder { source, usage, log, decks: Vec::new(), by_id: HashMap::new() };
    for mut table in others {
        builder.log.sheet.clone_from(&table.sheet);
        take_back(&mut table);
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
    doubts::check(&builder.decks, builder.log);
    exported.append(&mut builder.decks);
    Ok(exported)
}

/// A column headed Back that names one picture file throughout gives the deck its back.
fn take_back(table: &mut Table) {
    let Some(column) = table.columns.iter().position(|column| BACKS.has(&column.label)) else { return };
    let path = table.values(column).next().filter(|path| is_picture_name(path) && !path.contains("://"));
    if let Some(path) = path.filter(|path| table.values(column).all(|other| other == *path)) {
        table.deck.back = Some(Image::parse(path));
        table.columns.iter_mut().skip(column).take(1).for_each(|it| it.origin = Origin::Fixed(Role::Ignored));
    }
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
        let name = if name.is_empty() { &table.deck.name } else { name };
        let index = *self.by_id.entry(DeckId::of(name)).or_insert(self.decks.len());
        if index == limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(table.line, limits::DECKS_PER_FILE, "decks"));
        }
        if index == self.decks.len() {
            let mut draft = Draft { name: name.to_owned(), ..table.deck.clone() };
            draft.category = naming::shortened(&draft.category).unwrap_or(draft.category);
            if let Some(short) = naming::shortened(name) {
                let is_taken =
                    self.decks.iter().any(|other| DeckId::of(&other.draft.name) == DeckId::of(&short));
                draft.name = if is_taken { format!("{short} {index}") } else { short };
                let cause = format!("a deck's name is too long, so it was shortened to \"{}\"", draft.name);
                self.log.add(Problem::warning(
                    table.line,
                    cause,
                    "Shorten it yourself to choose what stays.",
                ));
            }
            self.decks.push(Found::new(draft, self.source.name, &table.sheet, table.line));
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
        found.places.cards.push(FilePosition::at(record.line));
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
        let is_blank =
            |card: &Card| card.name.is_empty() && card.text.is_empty() && card.image.is_none() && !has_face;
        // A row that has words is a card, whichever column they stand in.
        if let Some(at) =
            card.fields.iter().position(|(_, value)| !is_number(value)).filter(|_| is_blank(&card))
        {
            let (label, words) =
                card.fields.remove(card.fields.iter().position(|(_, it)| is_prose(it)).unwrap_or(at));
            if !is_prose(&words) {
                let cause =
                    format!("this entry has no name or text, so it is named by its {}", quoted(&label));
                self.log.add_doubt(Problem::warning(record.line, cause, "Give it a name, or delete it."));
            }
            card.text = words;
        }
        if is_blank(&card) {
            let start =
                record.cells.first().map_or(String::new(), |(_, value)| format!(" ({})", quoted(value)));
            let cause = format!("this entry{start} has no name or text, so it was left out");
            self.log.add_doubt(Problem::warning(record.line, cause, "Give it one, or delete it."));
            return Ok(None);
        }
        if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
            self.log.bad_row(error.clone());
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
