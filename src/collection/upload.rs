//! An uploaded file or a pasted list on its way into a collection.
//!
//! The file is kept for a while and read afresh after each correction. It remembers the decks that it saved,
//! which it may take back as long as nobody has changed them.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::{Changed, Collection, Effects, Refusal, Stamp};
use crate::deck::limits::MAX_DECK_NAME;
use crate::deck::{Card, Color, DeckId, Draft, Fault, Spot};
use crate::import::{self, Found, Options, Problem, Reading, Role};

/// Each is played at random first, which takes a while.
const MOST_GAMES: usize = 3;

const NEXT_CARDS: usize = 3;

type Stamped = (DeckId, Stamp);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Upload {
    /// `None` for pasted text.
    file: Option<String>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    options: Options,
    /// Headings and roles, as of the latest reading that got as far as the columns.
    columns: Vec<(String, Role)>,
    /// The headings of the columns that the latest reading was refused for.
    culprits: Vec<String>,
    saved: Vec<Stamped>,
    /// Decks of its own that the library had already.
    matched: Vec<DeckId>,
    /// Decks that were there before it, which Remove leaves alone.
    replaced: Vec<DeckId>,
    /// The decks that the latest report asked about replacing.
    asked: Vec<Stamped>,
    /// Its uploader has seen the doubts about its cards.
    is_accepted: bool,
    /// The display name of whoever sent it, which a game's lobby shows.
    pub uploader: String,
}

/// What the uploader says after seeing a report.
#[derive(Clone, Debug)]
pub enum Revision {
    Nothing,
    /// A place in [`Upload::columns`], and what that column is.
    Column(usize, Role),
    HasHeader(bool),
    /// Makes plain fields of the [`Report::culprits`].
    CulpritsAreFields,
    /// The paste form's answers.
    Text(Vec<String>),
    Replace,
    /// Takes the file in spite of its bad rows, or of doubts about its cards.
    Accept,
}

/// What was understood of a file, and what became of it.
#[derive(Default)]
pub struct Report {
    /// `None` for pasted text.
    pub file: Option<String>,
    pub decks: Vec<Listed>,
    pub columns: Vec<(String, Role)>,
    /// The file is refused only for what these columns were taken to be.
    pub culprits: Vec<String>,
    /// Whether the first row was read as headings, in a file where that can be in doubt.
    pub has_header: Option<bool>,
    pub first_card: Option<(Card, Color)>,
    /// The few after it, for a reading that is in doubt.
    pub next_cards: Vec<Card>,
    pub problems: Vec<Problem>,
    /// Only a few rows stop the file.
    pub can_take_rest: bool,
    /// It waits because its cards may not be what the file meant.
    pub is_doubtful: bool,
    /// A limit of the library that it would pass.
    pub refusal: Option<Refusal>,
    pub effects: Effects,
    /// How many decks Remove would take back.
    pub removable: usize,
}

pub struct Listed {
    pub name: String,
    /// Counting copies and includes. `None` if it holds only layouts.
    pub size: Option<usize>,
    pub layouts: usize,
    pub draws_from: String,
    pub is_for_a_game: bool,
    pub is_a_setup: bool,
    pub is_a_game: bool,
    pub hides_a_built_in: bool,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Saved,
    Replaced,
    /// The library has this very deck already.
    Unchanged,
    /// It would replace a deck of this many cards.
    Clashes(usize),
    /// It is new but not saved, as when it needs one that clashes.
    Waits,
}

impl Report {
    pub fn is_refused(&self) -> bool {
        self.decks.is_empty()
    }

    /// Whether it has decks to save, and no question to ask first.
    pub fn is_unsaved(&self) -> bool {
        self.clashes() == 0 && self.decks.iter().any(|deck| deck.fate == Fate::Waits)
    }

    pub fn clashes(&self) -> usize {
        self.decks.iter().filter(|deck| matches!(deck.fate, Fate::Clashes(_))).count()
    }
}

impl Upload {
    pub fn of_file(name: String, bytes: Vec<u8>, options: Options) -> Self {
        Self { file: Some(name), bytes, options, ..Self::default() }
    }

    /// The text of a paste is set by [`Revision::Text`].
    pub fn of_paste() -> Self {
        Self::default()
    }

    pub fn columns(&self) -> &[(String, Role)] {
        &self.columns
    }

    /// Whether it saved a deck, or would have if the library had lacked it.
    pub fn brought(&self, deck: DeckId) -> bool {
        self.matched.contains(&deck) || self.saved.iter().any(|(id, _)| *id == deck)
    }

    /// The paste form's answers: the name, the cards, and the deck to draw from.
    pub fn answers(&self) -> Vec<String> {
        let [name, source] =
            [&self.options.name, &self.options.draws_from].map(|it| it.clone().unwrap_or_default());
        vec![name, String::from_utf8_lossy(&self.bytes).into_owned(), source]
    }

    fn revise(&mut self, revision: &Revision) {
        match revision {
            Revision::Nothing => {}
            Revision::Replace => self.is_accepted = true,
            Revision::Accept if self.options.take_rest || self.read_with(&self.options).rest.is_none() => {
                self.is_accepted = true
            }
            Revision::Accept => self.options.take_rest = true,
            Revision::Column(index, role) => {
                let Some((heading, shown)) = self.columns.get_mut(*index) else { return };
                let may_repeat = matches!(role, Role::Field | Role::Ignored);
                self.options.roles.retain(|(other, its)| other != heading && (may_repeat || its != role));
                self.options.roles.push((heading.clone(), *role));
                *shown = *role;
            }
            Revision::CulpritsAreFields => {
                self.options.roles.extend(self.culprits.drain(..).map(|heading| (heading, Role::Field)));
            }
            Revision::HasHeader(has_header) => {
                self.options.has_header = Some(*has_header);
                self.options.roles.clear();
                self.columns.clear();
            }
            Revision::Text(answers) => {
                let answer = |at: usize| answers.get(at).filter(|text| !text.trim().is_empty()).cloned();
                (self.options.name, self.options.draws_from) = (answer(0), answer(2));
                (self.options.take_rest, self.is_accepted) = (false, false);
                self.bytes = answer(1).unwrap_or_default().into_bytes();
            }
        }
    }

    fn read(&mut self) -> Reading {
        let mut reading = self.read_with(&self.options);
        self.culprits = self.culprits_of(&reading);
        let mut names = HashSet::new();
        for found in &mut reading.decks {
            found.draft.script.iter_mut().for_each(|script| script.uploader.clone_from(&self.uploader));
            // Nothing else checks the name of a file of layouts, and it is listed like a deck's.
            if found.draft.has_no_deck() {
                found.draft.name = found.draft.name.chars().take(MAX_DECK_NAME).collect();
            }
            if !names.insert(DeckId::of(&found.draft.name)) {
                reading.problems.push(found.problem(&Fault {
                    spot: Spot::Deck { key: "name" },
                    cause: format!("the file has two decks called \"{}\"", found.draft.name),
                    hint:
                        "Rename one. Case, spacing, punctuation and accents do not tell names apart.".into(),
                }));
            }
        }
        if !reading.decks.is_empty() {
            let mut headings = HashSet::new();
            let columns = reading.decks.iter().flat_map(|found| &found.columns);
            let distinct = columns.filter(|column| headings.insert(&column.heading));
            self.columns = distinct.map(|column| (column.heading.clone(), column.role)).collect();
        }
        reading
    }

    fn read_with(&self, options: &Options) -> Reading {
        import::file(self.file.as_deref().unwrap_or("Pasted.txt"), &self.bytes, options)
    }

    /// A refused reading has no columns to correct, but its errors quote the headings that they are about.
    fn culprits_of(&self, reading: &Reading) -> Vec<String> {
        let errors = reading.problems.iter().filter(|problem| problem.is_error());
        let quoted: HashSet<_> = errors.flat_map(|error| error.cause.split('"').skip(1)).collect();
        if quoted.is_empty() {
            return Vec::new();
        }
        let mut options = self.options.clone();
        options.roles.extend(quoted.iter().map(|heading| ((*heading).to_owned(), Role::Field)));
        let columns = self.read_with(&options).decks.into_iter().flat_map(|found| found.columns);
        let headings = columns.map(|column| column.heading).filter(|it| quoted.contains(it.as_str()));
        headings.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn has_header(&self, is_sheet: bool) -> Option<bool> {
        let is_made_up =
            |heading: &str| heading.strip_prefix("Column ").is_some_and(|n| n.parse::<u32>().is_ok());
        let guessed = self.columns.is_empty() || self.columns.iter().any(|(heading, _)| !is_made_up(heading));
        is_sheet.then(|| self.options.has_header.unwrap_or(guessed))
    }

    /// The decks that it added to the collection and that are still as it left them.
    pub fn added(&self, collection: &Collection) -> Vec<DeckId> {
        let intact =
            self.saved.iter().filter(|(id, stamp)| collection.get(*id).is_ok_and(|it| it.stamp == *stamp));
        intact.map(|(id, _)| *id).filter(|id| !self.replaced.contains(id)).collect()
    }
}

impl Collection {
    /// Reads the upload, and saves those of its decks that replace nothing or that may replace what they do.
    pub fn take_in(&self, upload: &mut Upload, revision: &Revision) -> (Option<Changed>, Report) {
        upload.options.bars_games = self.beneath.bars_games();
        upload.revise(revision);
        let reading = upload.read();
        let mut report = Report {
            file: upload.file.clone(),
            columns: upload.columns.clone(),
            culprits: upload.culprits.clone(),
            has_header: upload.has_header(reading.is_sheet),
            can_take_rest: reading.rest.is_some(),
            is_doubtful: reading.is_doubtful && !upload.is_accepted,
            problems: reading.problems.clone(),
            ..Report::default()
        };
        let asked = std::mem::take(&mut upload.asked);
        let agreed = if matches!(revision, Revision::Replace) { asked.as_slice() } else { &[] };
        let changed =
            if reading.has_errors() { None } else { self.save(upload, &reading, agreed, &mut report) };
        report.removable = upload.added(changed.as_ref().map_or(self, |it| &it.collection)).len();
        (changed, report)
    }

    /// The report on an upload as things stand, without saving anything.
    pub fn review(&self, mut upload: Upload) -> Report {
        let removable = upload.added(self).len();
        let (_, mut report) = self.take_in(&mut upload, &Revision::Nothing);
        for deck in report.decks.iter_mut().filter(|deck| self.get(DeckId::of(&deck.name)).is_err()) {
            deck.fate = Fate::Waits;
        }
        Report { removable, ..report }
    }

    fn save(
        &self,
        upload: &mut Upload,
        reading: &Reading,
        agreed: &[Stamped],
        report: &mut Report,
    ) -> Option<Changed> {
        let put = |put: Vec<&Draft>, remove| {
            self.apply(Change { put, remove, pictures: Some(&reading.pictures), settings: None })
        };
        // Trying all of it first means that nobody is asked to confirm a file that would then be refused.
        let whole = put(reading.drafts().collect(), upload.added(self));
        let whole = whole.map_err(|refusal| report.refusal = Some(refusal)).ok()?;
        if !whole.faults.is_empty() {
            const SHOWN: usize = 20;
            let problem = |(at, fault): &(usize, Fault)| Some(reading.decks.get(*at)?.problem(fault));
            report.problems.extend(whole.faults.iter().take(SHOWN).filter_map(problem));
            return None;
        }

        if reading.drafts().filter(|draft| draft.script.is_some()).count() > MOST_GAMES {
            report.refusal =
                Some(Refusal::new(format!("One upload holds up to {MOST_GAMES} games. Send them apart.")));
            return None;
        }
        report
            .problems
            .extend(reading.decks.iter().flat_map(|found| found.try_out(whole.collection.library())));
        if report.problems.iter().any(Problem::is_error) {
            return None;
        }

        let mut fates = Vec::new();
        for new in &whole.written {
            fates.push(match self.get(new.id) {
                Err(_) => Fate::Saved,
                Ok(old) if upload.saved.contains(&(old.id, old.stamp)) => Fate::Saved,
                Ok(old) if old.is_same_as(new) => {
                    if !upload.matched.contains(&old.id) {
                        upload.matched.push(old.id);
                    }
                    Fate::Unchanged
                }
                Ok(old) if agreed.contains(&(old.id, old.stamp)) => {
                    upload.replaced.push(old.id);
                    Fate::Replaced
                }
                Ok(old) => {
                    upload.asked.push((old.id, old.stamp));
                    Fate::Clashes(self.size(old.id).unwrap_or(old.rows))
                }
            });
        }
        let listed = reading.decks.iter().zip(fates);
        report.decks = listed.map(|(found, fate)| whole.collection.listed(found, fate)).collect();
        report.first_card = whole.collection.first_card(reading);
        let cards = reading.drafts().flat_map(|draft| &draft.cards).skip(1);
        report.next_cards = cards.take(if report.is_doubtful { NEXT_CARDS } else { 0 }).cloned().collect();
        report.effects = whole.effects.clone();

        let is_taken = |deck: &Listed| matches!(deck.fate, Fate::Saved | Fate::Replaced);
        let taken = reading.drafts().zip(&report.decks).filter(|(_, deck)| is_taken(deck));
        let taken: Vec<_> = taken.map(|(draft, _)| draft).collect();
        let ids: Vec<_> = taken.iter().map(|draft| DeckId::of(&draft.name)).collect();
        let changed = match (upload.asked.is_empty(), taken.is_empty()) {
            _ if report.is_doubtful => None,
            (true, _) => Some(whole),
            (false, true) => None,
            (false, false) => put(taken, Vec::new()).ok().filter(|part| part.faults.is_empty()),
        };
        let Some(changed) = changed else {
            report.decks.iter_mut().filter(|deck| is_taken(deck)).for_each(|deck| deck.fate = Fate::Waits);
            return None;
        };
        upload.saved.retain(|(id, _)| !ids.contains(id) && !changed.removed.contains(id));
        upload
            .saved
            .extend(changed.written.iter().filter(|it| ids.contains(&it.id)).map(|it| (it.id, it.stamp)));
        Some(changed)
    }

    fn listed(&self, found: &Found, fate: Fate) -> Listed {
        let (draft, id) = (&found.draft, DeckId::of(&found.draft.name));
        Listed {
            name: draft.name.clone(),
            size: self.size(id),
            layouts: draft.layouts.len(),
            draws_from: draft.draws_from.clone(),
            is_for_a_game: !draft.game.is_empty(),
            is_a_setup: draft.setup.is_some(),
            is_a_game: draft.script.is_some(),
            hides_a_built_in: self.library.is_own(id) && self.beneath.get(id).is_some(),
            fate,
        }
    }

    fn first_card(&self, reading: &Reading) -> Option<(Card, Color)> {
        let draft = reading.drafts().find(|draft| !draft.has_no_deck())?;
        let deck = self.library.get(DeckId::of(&draft.name))?.read().ok()?;
        Some((deck.card(0)?.clone(), deck.color()))
    }

    /// Removes the decks that an upload added.
    pub fn take_back(&self, upload: &Upload) -> Result<Changed, Refusal> {
        match upload.added(self) {
            added if added.is_empty() => Err(Refusal::new(
                "What that upload added has been changed or deleted since. Use /library delete to remove a deck.",
            )),
            remove => self.apply(Change { remove, ..Change::default() }),
        }
    }
}
