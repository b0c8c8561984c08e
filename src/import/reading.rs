//! What came of reading a file, and the way back from a deck's fault to its line.

use std::collections::HashMap;

use super::pictures::Pictures;
use super::problem::{Log, Problem, Severity, quoted};
use super::source::Options;
use super::table::Column;
use crate::deck::{DeckId, Draft, Fault, Library, Spot};
use crate::script::{self, Finding, Kit};

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub file: String,
    /// The format's name. `None` if the file is of no known format.
    pub format: Option<&'static str>,
    /// It is rows of cells, of which the first may or may not be headings.
    pub is_sheet: bool,
    /// In file order. Empty if there is any error: a file is taken whole or not at all.
    pub decks: Vec<Found>,
    /// The picture files that its cards show.
    pub pictures: Pictures,
    /// Errors, warnings and guesses.
    pub problems: Vec<Problem>,
    /// Only a few rows stop it, so [`Options::take_rest`] would give this many cards.
    pub rest: Option<usize>,
    /// A warning says that the result does not look like what the file meant.
    pub is_doubtful: bool,
}

/// A draft and where it came from.
#[derive(Clone, Debug)]
pub struct Found {
    pub draft: Draft,
    /// Which column became what. Empty for our own TOML, which leaves nothing to guess.
    pub columns: Vec<Column>,
    pub(super) places: FilePositions,
}

/// The lines that a draft's parts were written on.
#[derive(Clone, Debug, Default)]
pub(super) struct FilePositions {
    pub file: String,
    pub sheet: String,
    pub deck: FilePosition,
    pub cards: Vec<FilePosition>,
    /// The other lists of a TOML file, by key.
    pub blocks: HashMap<String, Vec<FilePosition>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FilePosition {
    pub line: usize,
    pub keys: Vec<(Box<str>, usize)>,
}

impl FilePosition {
    pub fn at(line: usize) -> Self {
        Self { line, keys: Vec::new() }
    }
}

impl FilePositions {
    pub fn line(&self, spot: Spot) -> usize {
        let (place, key) = match spot {
            Spot::Deck { key } => (None, key),
            Spot::Card { index, key } => (self.cards.get(index), key),
            Spot::Block { list, index, key } => (self.blocks.get(list).and_then(|list| list.get(index)), key),
        };
        let place = place.unwrap_or(&self.deck);
        place.keys.iter().find(|(written, _)| **written == *key).map_or(place.line, |(_, line)| *line)
    }
}

impl Found {
    pub(super) fn new(draft: Draft, file: &str, sheet: &str, line: usize) -> Self {
        let (file, sheet) = (file.to_owned(), sheet.to_owned());
        Self {
            draft,
            columns: Vec::new(),
            places: FilePositions { file, sheet, deck: FilePosition::at(line), ..FilePositions::default() },
        }
    }

    /// If it is a game of the library, plays it at random and says what is wrong with it. That can take seconds.
    pub fn try_out(&self, library: &Library) -> Vec<Problem> {
        let Some(game) = self.draft.script.as_ref().and_then(|_| library.game(&self.draft.name)) else {
            return Vec::new();
        };
        let problem = |finding: Finding| Problem {
            severity: if finding.is_error { Severity::Error } else { Severity::Warning },
            ..Problem::of_a_flaw(&finding.flaw, &finding.story)
        };
        let problems = match script::sources(game) {
            Ok(sources) => script::check(&Kit::new(sources, 0)).into_iter().map(problem).collect(),
            Err(error) => {
                vec![Problem::error(1, format!("its decks could not be read ({error})"), "Try again.")]
            }
        };
        problems.into_iter().map(|problem: Problem| problem.in_file(&self.places.file)).collect()
    }

    /// A fault of this draft, as an error at its file and line.
    pub fn problem(&self, fault: &Fault) -> Problem {
        let problem = Problem::error(self.places.line(fault.spot), &fault.cause, &fault.hint);
        problem.on_sheet(&self.places.sheet).in_file(&self.places.file)
    }
}

impl Reading {
    pub(super) fn empty(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.decks.iter().map(|found| &found.draft)
    }

    /// Checks the drafts and lays them over `beneath`. The problems are their faults, all of them errors.
    pub fn link(&self, beneath: Option<&Library>) -> (Library, Vec<Problem>) {
        let (library, problems) = link(&[self], beneath);
        (library, problems.into_iter().flatten().collect())
    }

    pub(super) fn apply(&mut self, options: &Options) {
        let given = |option: &Option<String>| option.clone().filter(|text| !text.trim().is_empty());
        let mut drafts: Vec<_> = self.decks.iter_mut().map(|found| &mut found.draft).collect();
        drafts.retain(|draft| !draft.has_no_deck());
        match (given(&options.name), drafts.as_mut_slice()) {
            (None, _) | (_, []) => {}
            (Some(name), [only]) => only.name = name,
            (Some(name), several) => {
                let cause =
                    format!("the file holds several decks, so {} became their category", quoted(&name));
                self.problems.push(Problem::guess(1, cause, "").in_file(&self.file));
                several.iter_mut().for_each(|draft| draft.category.clone_from(&name));
            }
        }
        if let Some(source) = given(&options.draws_from) {
            // A file may bring the deck that its others draw from.
            let brought = Some(DeckId::of(&source)).filter(|_| drafts.len() > 1);
            for draft in drafts.into_iter().filter(|draft| Some(DeckId::of(&draft.name)) != brought) {
                draft.draws_from.clone_from(&source);
            }
        }
    }
}

/// Links several files as one layer, and returns each one's faults.
pub(super) fn link(readings: &[&Reading], beneath: Option<&Library>) -> (Library, Vec<Vec<Problem>>) {
    let numbered = readings.iter().enumerate();
    let found: Vec<_> =
        numbered.flat_map(|(file, it)| it.decks.iter().map(move |deck| (file, deck))).collect();
    let (library, faults) =
        Library::link(found.iter().map(|(_, deck)| deck.draft.clone()).collect(), beneath);
    let mut logs: Vec<_> = readings.iter().map(|_| Log::default()).collect();
    for (index, fault) in faults {
        let Some((file, deck)) = found.get(index) else { continue };
        if let Some(log) = logs.get_mut(*file) {
            log.add(deck.problem(&fault));
        }
    }
    (library, logs.into_iter().zip(readings).map(|(log, reading)| log.finish(&reading.file)).collect())
}
