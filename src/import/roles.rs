//! Decides what each column of a table is: by a correction, else by its heading, else by its values.

use std::collections::HashSet;

use super::problem::{Log, Problem, quoted};
use super::source::Options;
use super::synonyms::{NOTES, Role};
use super::table::{Column, Origin, Table};
use super::values::{
    are_positions, color, count, is_code, is_number, is_picture_name, is_prose, is_sentence, is_web_address,
};
use crate::deck::names::fold;
use crate::deck::{PlayingFace, Rank, Suit};

/// Guesses go by this many rows.
const SAMPLE: usize = 200;
const LIKELY_COPIES: std::ops::RangeInclusive<u32> = 1..=20;

pub(super) struct Roles {
    pub columns: Vec<Column>,
    /// In a table such as `Rank | Village | Forest`, the columns that each hold a deck's entries.
    pub entry_columns: Vec<usize>,
}

struct Candidate<'a> {
    index: usize,
    label: &'a str,
    sample: Vec<&'a str>,
    /// `None` while nothing speaks for any role.
    role: Option<Role>,
    /// Among columns that want one role, the lowest gets it. Corrections are 0.
    precedence: usize,
    has_heading: bool,
    guessed: bool,
}

impl Candidate<'_> {
    fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.sample.is_empty() && self.sample.iter().all(|value| test(value))
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.sample.iter().filter(|value| test(value)).count() * 2 > self.sample.len()
    }

    fn is_wordy(&self) -> bool {
        self.role.is_none() && self.mostly(|value| !is_code(value))
    }

    /// Action, Question or Story: a heading that we know, but that may as well name a deck.
    fn may_name_a_deck(&self) -> bool {
        matches!(self.role, Some(Role::Name | Role::Text | Role::Field))
            && self.precedence > 1
            && !self.guessed
            && !Role::is_name_or_text(self.label)
            && !NOTES.has(self.label)
            && self.mostly(|value| !is_number(value))
    }

    fn is_varied(&self) -> bool {
        self.sample.iter().collect::<HashSet<_>>().len() * 2 > self.sample.len()
    }

    fn guess(&mut self, role: Role) {
        (self.role, self.guessed) = (Some(role), true);
    }
}

struct Candidates<'a>(Vec<Candidate<'a>>);

pub(super) fn assign(table: &Table, options: &Options, log: &mut Log) -> Roles {
    let mut all = Candidates::by_heading(table, options);
    all.settle_rivals(table, log);
    all.doubt_headings(table);
    let looks_up =
        options.draws_from.is_some() || !table.deck.draws_from.is_empty() || all.has(Role::DrawsFrom);
    if looks_up || all.has_unnamed_ranks() {
        all.guess_ranks();
    }
    let is_keyed = all.is_keyed(looks_up);
    if is_keyed && table.is_grid {
        all.free_deck_names(looks_up, table.line, log);
    }
    let entry_columns = if is_keyed { all.entry_columns() } else { Vec::new() };
    if entry_columns.is_empty() {
        all.guess_the_rest(table.line, log);
        all.ask_about_copies(table.line, log);
    }
    if entry_columns.is_empty() && !looks_up {
        all.report_ranges(table.line, log);
    }
    for column in all.0.iter().filter(|column| column.guessed) {
        let role = column.role.unwrap_or(Role::Field).name();
        let cause = format!("going by its values, the column {} was read as: {role}", quoted(column.label));
        log.add(Problem::guess(
            table.line,
            cause,
            "If that is wrong, head it Name, Text, Source, Copies or Deck.",
        ));
    }
    let column = |it: Candidate<'_>| Column {
        heading: it.label.to_owned(),
        role: it.role.unwrap_or(Role::Field),
        guessed: it.guessed,
    };
    Roles { columns: all.0.into_iter().map(column).collect(), entry_columns }
}

impl<'a> Candidates<'a> {
    fn by_heading(table: &'a Table, options: &Options) -> Self {
        let candidates = table.columns.iter().enumerate().map(|(index, heading)| {
            let asked = match (options.correction(&heading.label), heading.origin) {
                (Some(role), _) => Some((role, 0)),
                (None, Origin::Fixed(role)) => Some((role, 1)),
                (None, Origin::Written) => Role::of(&heading.label).map(|(role, place)| (role, place + 2)),
                (None, Origin::Missing) => None,
            };
            Candidate {
                index,
                label: &heading.label,
                sample: Vec::new(),
                role: asked.map(|(role, _)| role),
                precedence: asked.map_or(usize::MAX, |(_, precedence)| precedence),
                has_heading: heading.origin != Origin::Missing,
                guessed: false,
            }
        });
        let mut candidates: Vec<_> = candidates.collect();
        for (column, value) in table.records.iter().flat_map(|record| &record.cells) {
            if let Some(candidate) = candidates.get_mut(*column).filter(|it| it.sample.len() < SAMPLE) {
                candidate.sample.push(value);
            }
        }
        Self(candidates)
    }

    fn has(&self, role: Role) -> bool {
        self.0.iter().any(|column| column.role == Some(role) && !column.sample.is_empty())
    }

    /// Two columns share a role if no row fills both. Otherwise the lesser becomes a field.
    fn settle_rivals(&mut self, table: &Table, log: &mut Log) {
        for role in Role::all().filter(|role| !matches!(role, Role::Field | Role::Ignored)) {
            let mut rivals: Vec<_> = self.0.iter_mut().filter(|column| column.role == Some(role)).collect();
            if rivals.len() < 2 {
                continue;
            }
            // In `Card | Title`, where Card numbers the rows, the title is the name.
            rivals.sort_by_key(|it| {
                // Every row of a roll table has its result, and only some have notes.
                let is_sparse = table.rolls.is_some() && it.sample.len() < table.records.len().min(SAMPLE);
                (it.precedence > 0 && (is_sparse || role == Role::Name && it.all(is_number)), it.precedence)
            });
            let mut taken = vec![false; table.records.len()];
            let mut winner = "";
            for rival in rivals {
                let filled: Vec<bool> =
                    table.records.iter().map(|it| it.get(rival.index).is_some()).collect();
                if !filled.iter().zip(&taken).any(|(filled, taken)| *filled && *taken) {
                    taken.iter_mut().zip(filled).for_each(|(taken, filled)| *taken |= filled);
                    winner = if winner.is_empty() { rival.label } else { winner };
                    continue;
                }
                // `Name | Action`: the action is what the card does.
                rival.role = (role != Role::Name).then_some(Role::Field);
                if role == Role::Copies {
                    let (winner, loser) = (quoted(winner), quoted(rival.label));
                    let cause = format!("{winner} was read as the copies, and {loser} as a field");
                    log.add(Problem::guess(
                        table.line,
                        cause,
                        "If that is wrong, head the right one Copies.",
                    ));
                }
            }
        }
    }

    /// Some headings mean different things in different files.
    fn doubt_headings(&mut self, table: &Table) {
        let has_source = self.has(Role::Source);
        let is_alone = self.0.iter().filter(|column| !column.sample.is_empty()).count() == 1;
        for column in self.0.iter_mut().filter(|column| column.precedence > 1 && !column.sample.is_empty()) {
            let is_own_name = column.role.is_some_and(|role| fold(column.label) == role.name());
            let is_picture = |value: &str| is_picture_name(value) || is_web_address(value);
            match column.role {
                // A card cannot be nothing but a field.
                Some(Role::Field | Role::Color) if is_alone => column.role = None,
                Some(Role::Color) if !column.sample.iter().any(|value| color(value).is_some()) => {
                    column.role = Some(Role::Field);
                }
                Some(Role::Id) if has_repeats(table.values(column.index)) => column.guess(Role::Field),
                Some(Role::Image) if !is_own_name && !column.sample.iter().any(|value| is_picture(value)) => {
                    column.guess(Role::Field);
                }
                Some(Role::Source) if !is_own_name && column.all(is_number) => column.guess(Role::Field),
                Some(Role::Deck) if fold(column.label) == "set" => {
                    let is_scattered = column.is_varied() && column.sample.len() > 5;
                    column.guess(match (is_scattered, has_source) {
                        (false, _) => Role::Deck,
                        (true, false) => Role::Source,
                        (true, true) => Role::Field,
                    });
                }
                Some(Role::Name) if fold(column.label) == "card" && column.all(is_code) && !is_alone => {
                    column.role = None
                }
                _ => {}
            }
        }
    }

    /// As in `Suit | Value`. Numbers alone are as likely to be points.
    fn has_unnamed_ranks(&self) -> bool {
        let holds_ranks = |it: &Candidate<'_>| {
            it.all(is_ranks) && !it.all(is_number) && matches!(it.role, None | Some(Role::Field))
        };
        self.has(Role::Suit) && self.0.iter().take(2).any(holds_ranks)
    }

    /// In an ordinary deck, a row for `2-10` is no likelier than one for the ace.
    fn report_ranges(&self, line: usize, log: &mut Log) {
        let is_range = |value: &&&str| {
            is_ranks(value) && Rank::parse(value).or(PlayingFace::parse(value).map(|it| it.rank)).is_none()
        };
        let mut ranks = self.0.iter().filter(|it| it.role == Some(Role::Rank)).flat_map(|it| &it.sample);
        if let Some(range) = ranks.find(is_range) {
            let cause = format!("each row is one card, even that for the ranks {}", quoted(range));
            let hint = "To look the rows up for playing cards, add a column Draws From that says Standard.";
            log.add(Problem::guess(line, cause, hint));
        }
    }

    fn guess_ranks(&mut self) {
        for role in [Role::Rank, Role::Suit] {
            let test =
                |value: &str| if role == Role::Rank { is_ranks(value) } else { Suit::parse(value).is_some() };
            let is_free = |it: &Candidate<'_>| {
                it.precedence > 0
                    && (matches!(it.role, None | Some(Role::Field))
                        || matches!(fold(it.label).as_str(), "card" | "name") && it.all(test))
            };
            if !self.has(role)
                && let Some(column) = self.0.iter_mut().take(2).find(|it| is_free(it) && it.mostly(test))
            {
                column.guess(role);
            }
        }
    }

    /// Without `draws_from`, only ranks that run up to the king show that a table is for looking up.
    fn is_keyed(&self, looks_up: bool) -> bool {
        let is_king = |value: &&str| is_ranks(value) && value.to_ascii_lowercase().contains('k');
        let has_playing_ranks =
            self.0.iter().filter(|column| column.role == Some(Role::Rank)).any(|column| {
                // One odd cell does not make it another kind of table. Linking reports that cell.
                column.mostly(is_ranks) && column.sample.iter().any(is_king)
                    || column.all(is_ranks) && column.sample.iter().any(|value| value.trim().ends_with("13"))
            });
        has_playing_ranks || (looks_up && (self.has(Role::Rank) || self.has(Role::Suit)))
    }

    /// In `Rank | Village | Action`, Action is a deck like Village, and not the cards' names.
    fn free_deck_names(&mut self, looks_up: bool, line: usize, log: &mut Log) {
        let is_settled = self.0.iter().any(|it| {
            matches!(it.role, Some(Role::Name | Role::Text))
                && !it.sample.is_empty()
                && (it.precedence <= 1 || Role::is_name_or_text(it.label))
        });
        let unknown = self.0.iter().filter(|it| it.has_heading && it.is_wordy()).count();
        let known = self.0.iter().filter(|it| it.may_name_a_deck()).count();
        // With nothing to draw from, `Rank | Title | Meaning` lists ordinary cards.
        if is_settled || unknown + known < 2 || (!looks_up && known > unknown) {
            return;
        }
        for column in self.0.iter_mut().filter(|it| it.may_name_a_deck()) {
            column.role = None;
            let cause = format!("the column {} was read as a look-up deck of its own", quoted(column.label));
            log.add(Problem::guess(line, cause, "If the columns make one deck, head one Name or Text."));
        }
    }

    fn entry_columns(&self) -> Vec<usize> {
        if self.has(Role::Name) || self.has(Role::Text) {
            return Vec::new();
        }
        self.0.iter().filter(|it| it.has_heading && it.is_wordy()).map(|it| it.index).collect()
    }

    fn guess_the_rest(&mut self, line: usize, log: &mut Log) {
        if !self.has(Role::Image)
            && let Some(column) = self.0.iter_mut().find(|it| it.role.is_none() && it.all(is_picture_name))
        {
            column.guess(Role::Image);
        }
        let (has_name, has_text) = (self.has(Role::Name), self.has(Role::Text));
        let wordy = self.0.iter().filter(|column| column.is_wordy()).count();
        if !has_name && let Some(first) = self.0.iter_mut().find(|column| column.is_wordy()) {
            let is_name = !first.mostly(is_sentence) && first.is_varied();
            if is_name && (!has_text || first.index < 2) {
                first.guess(Role::Name);
            } else if !has_text && wordy == 1 {
                first.guess(Role::Text);
            }
        }
        let is_id = |it: &&mut Candidate<'_>| it.precedence > 1 && Role::asked_by(it.label) == Some(Role::Id);
        if !self.has(Role::Name)
            && !self.has(Role::Rank)
            && let Some(ids) = self
                .0
                .iter_mut()
                .find(is_id)
                .filter(|ids| ids.mostly(|it| !is_code(it) && it.contains(|c: char| !c.is_uppercase())))
        {
            ids.guess(Role::Name);
        }
        let has_name = self.has(Role::Name);
        let fits = |it: &&mut Candidate<'_>| {
            it.is_wordy() && (!has_name || !it.has_heading || it.mostly(is_sentence))
        };
        let has_text = self.has(Role::Text);
        let mut fitting: Vec<_> = self.0.iter_mut().filter(|it| !has_text && fits(it)).collect();
        let holds_prose = |it: &Candidate<'_>| it.mostly(is_prose) && it.is_varied();
        fitting.sort_by_key(|it| !holds_prose(it));
        if let [first, second, ..] = fitting.as_slice()
            && holds_prose(first) == holds_prose(second)
        {
            let (first, second) = (quoted(first.label), quoted(second.label));
            let cause = format!("{first} was read as the cards' text, though {second} could be it as well");
            log.add_doubt(Problem::warning(line, cause, "Head the right one Text."));
        }
        fitting.into_iter().take(1).for_each(|first| first.guess(Role::Text));
    }

    /// Only a heading makes copies, since a wrong guess would multiply cards. One column that may hold them is asked about.
    fn ask_about_copies(&self, line: usize, log: &mut Log) {
        let numbers = self.0.iter().filter(|it| it.role.is_none()).filter_map(|it| {
            let counts: Vec<u32> = it.sample.iter().map(|value| count(value)).collect::<Option<_>>()?;
            (counts.iter().any(|count| *count > 1) && !are_positions(&counts)).then_some((it.label, counts))
        });
        if let [(label, counts)] = numbers.collect::<Vec<_>>().as_slice()
            && !self.has(Role::Copies)
            && counts.iter().all(|count| LIKELY_COPIES.contains(count))
        {
            let cause = format!(
                "{} was read as a number to show on each card. Is that the number of copies?",
                quoted(label)
            );
            log.add_doubt(Problem::warning(
                line,
                cause,
                "If so, head it Copies, or correct the column after an upload.",
            ));
        }
    }
}

pub(super) fn has_repeats<'a>(mut values: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    values.any(|value| !seen.insert(value.trim().to_lowercase()))
}

/// `7`, `2-4`, `J, Q, K`, `7H` or `Joker`.
fn is_ranks(value: &str) -> bool {
    let is_rank = |part: &str| Rank::parse(part).is_some() || PlayingFace::parse(part).is_some();
    value.len() < 80 && value.replace(" to ", "-").split([',', '-', '–', '/']).map(str::trim).all(is_rank)
}
