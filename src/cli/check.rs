//! `cutdeck check`: reads deck files as the bot would, and shows what it found.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use crate::deck::{Card, Deck, DeckId, Draft, Fault, Library, Match, Spot};
use crate::games::kittens::{Mix, decks};
use crate::import::{self, Found, Options, Problem, Reading, Severity, printable};
use crate::text::counted;

pub(super) fn run(paths: &[PathBuf], json: bool, take_rest: bool) -> ExitCode {
    let (mut readings, mut library) = import::survey(paths, &Options::default());
    let spoilt: Vec<_> = readings.iter().filter_map(|it| Some((it.file.clone(), it.rest?))).collect();
    if take_rest && !spoilt.is_empty() {
        (readings, library) = import::survey(paths, &Options { take_rest, ..Options::default() });
    }
    for reading in &mut readings {
        let unplayable: Vec<_> =
            decks(reading, &library).filter_map(|(found, deck)| unplayable(found, deck)).collect();
        reading.problems.extend(unplayable);
        let games = reading.decks.iter().filter(|_| !reading.has_errors());
        let flaws: Vec<_> = games.flat_map(|found| found.try_out(&library)).collect();
        reading.problems.extend(flaws);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if json {
        write_json(&mut out, &readings, &library)
    } else {
        write_text(&mut out, &readings, &library)
    };
    // A reader such as `head` may stop listening, which is no failure of the decks.
    let failure =
        written.and_then(|()| out.flush()).err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);

    let mut report: Vec<String> =
        readings.iter().flat_map(|it| &it.problems).map(ToString::to_string).collect();
    let mut is_unsaved = false;
    for (file, cards) in &spoilt {
        if !take_rest {
            let cards = counted(*cards, "card");
            report.push(format!(
                "{}: {cards} can be read. To keep just those, run this again with --take-rest.",
                printable(file)
            ));
        }
        let readable = readings.iter().filter(|it| it.file == *file && !it.has_errors());
        for draft in readable.flat_map(Reading::drafts) {
            let saved = save_beside(Path::new(file), draft);
            is_unsaved |= saved.is_err();
            report.push(printable(&saved.unwrap_or_else(|why| why)));
        }
    }
    report.extend(failure.as_ref().map(|error| format!("The result could not be written: {error}")));
    report.extend((!json).then(|| summary(&readings, &library)));
    let reported = report.iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
    if failure.is_some() || is_unsaved || reported.is_err() || readings.iter().any(Reading::has_errors) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

/// Writes a deck next to the file that it came from, over nothing, and says how that went.
fn save_beside(file: &Path, draft: &Draft) -> Result<String, String> {
    let name = draft.name.replace(|c: char| !c.is_alphanumeric() && c != ' ', "-");
    let path = file.with_file_name(format!("{name}.toml"));
    let written =
        File::create_new(&path).and_then(|mut new| new.write_all(import::export::to_toml(draft).as_bytes()));
    match written {
        Ok(()) => Ok(format!("The rest is in {}. Use it in place of {}.", path.display(), file.display())),
        Err(error) => Err(format!("{} could not be written: {error}", path.display())),
    }
}

/// The decks of a file without errors, each with what was understood of it.
fn decks<'a>(reading: &'a Reading, library: &'a Library) -> impl Iterator<Item = (&'a Found, &'a Deck)> {
    let found = reading.decks.iter().filter(|found| !reading.has_errors() && !found.draft.has_no_deck());
    found.filter_map(|found| Some((found, library.get(DeckId::of(&found.draft.name))?.deck().ok()?.as_ref())))
}

/// Why a deck that is meant for the kitten game cannot be used in it.
fn unplayable(found: &Found, deck: &Deck) -> Option<Problem> {
    let why = Mix::of_deck(deck).err().filter(|_| decks::is_for_kittens(deck))?;
    let (spot, hint) =
        (Spot::Deck { key: "game" }, "See docs/game.md for what the game's cards need.".to_owned());
    Some(found.problem(&Fault { spot, cause: why.to_string(), hint }))
}

fn write_text(out: &mut impl Write, readings: &[Reading], library: &Library) -> io::Result<()> {
    for reading in readings.iter().filter(|reading| !reading.has_errors()) {
        let Some(format) = reading.format else { continue };
        writeln!(out, "{} ({format})", printable(&reading.file))?;
        for (found, deck) in decks(reading, library) {
            let size = match deck.draft().draws_from.as_str() {
                "" => counted(deck.cards().iter().map(|card| card.copies as usize).sum::<usize>(), "card"),
                source => format!("looks up cards from {source}"),
            };
            writeln!(out, "  {}: {size}", deck.name())?;
            if !found.columns.is_empty() {
                let roles: Vec<_> =
                    found.columns.iter().map(|it| format!("{} → {}", it.heading, it.role.name())).collect();
                writeln!(out, "    columns: {}", printable(&roles.join(", ")))?;
            }
            if let Some(card) = deck.cards().first() {
                writeln!(out, "    first card: {}", preview(card))?;
            }
        }
        for draft in reading.drafts().filter(|draft| draft.setup.is_some()) {
            if let Match::One(setup) = library.find_setup(&draft.name) {
                let labels: Vec<_> = setup.buttons.iter().map(|button| button.label.as_str()).collect();
                writeln!(out, "  {}: a set-up for {} players", printable(&setup.name), setup.players)?;
                writeln!(out, "    buttons: {}", printable(&labels.join(", ")))?;
            }
        }
        for game in reading.drafts().filter(|it| it.script.is_some()).filter_map(|it| library.game(&it.name))
        {
            let about = crate::games::Listed::File(game).about();
            writeln!(out, "  {}: a game, {}", printable(&about.name), about.size())?;
        }
        for layout in reading.drafts().flat_map(|draft| &draft.layouts) {
            writeln!(out, "  {}: a layout", printable(&layout.name))?;
        }
    }
    Ok(())
}

fn preview(card: &Card) -> String {
    let whole =
        if card.text.is_empty() { card.name.clone() } else { format!("{}: {}", card.name, card.text) };
    let start: String = whole.chars().take(80).collect();
    printable(&start) + if start.len() < whole.len() { "…" } else { "" }
}

fn summary(readings: &[Reading], library: &Library) -> String {
    let problems =
        |severity| readings.iter().flat_map(|it| &it.problems).filter(|it| it.severity == severity).count();
    let decks = readings.iter().flat_map(|reading| decks(reading, library)).count();
    let (errors, warnings) = (problems(Severity::Error), problems(Severity::Warning));
    let sound = readings.iter().filter(|reading| !reading.has_errors());
    let games = sound.flat_map(Reading::drafts).filter(|draft| draft.script.is_some()).count();
    let games = if games > 0 { format!(", {}", counted(games, "game")) } else { String::new() };
    format!(
        "{}{games}, {}, {}.",
        counted(decks, "deck"),
        counted(errors, "error"),
        counted(warnings, "warning")
    )
}

#[derive(Serialize)]
struct Output<'a> {
    decks: Vec<DeckOutput<'a>>,
}

#[derive(Serialize)]
struct DeckOutput<'a> {
    name: &'a str,
    description: &'a str,
    category: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    draws_from: &'a str,
    cards: Vec<CardOutput<'a>>,
}

#[derive(Serialize)]
struct CardOutput<'a> {
    name: &'a str,
    text: &'a str,
    source: &'a str,
    copies: u32,
    /// Its other keys, where it has them.
    #[serde(flatten)]
    rest: Card,
}

impl<'a> CardOutput<'a> {
    fn of(card: &'a Card) -> Self {
        let (name, text, source) = Default::default();
        // A picture's path would say something about this machine.
        let image = card.image.clone().filter(|image| matches!(image, crate::deck::Image::Url(_)));
        let rest = Card { name, text, source, copies: 1, image, ..card.clone() };
        Self { name: &card.name, text: &card.text, source: &card.source, copies: card.copies, rest }
    }
}

fn write_json(out: &mut impl Write, readings: &[Reading], library: &Library) -> io::Result<()> {
    let decks = readings.iter().flat_map(|reading| decks(reading, library)).map(|(_, deck)| DeckOutput {
        name: deck.name(),
        description: &deck.draft().description,
        category: deck.category(),
        draws_from: &deck.draft().draws_from,
        cards: deck.cards().iter().map(CardOutput::of).collect(),
    });
    serde_json::to_writer_pretty(&mut *out, &Output { decks: decks.collect() })?;
    writeln!(out)
}
