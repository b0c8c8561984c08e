//! Game files, played without a lobby. `games/tests` puts the shipped ones through what every game must do.

mod authors;
mod computers;
mod hostile;
mod rules;

use rand::SeedableRng;

use super::*;
use crate::deck::game_file::Plain;
use crate::import::{self, built_in};

fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

fn shipped(name: &str) -> Kit {
    Kit::new(sources(built_in().game(name).unwrap()).unwrap(), 0)
}

/// A game for two whose block is the first line, so that `body` begins on the second.
fn small(body: &str) -> String {
    format!(
        "game {{ name = \"Small\", players = 2, zones = {{ {{ \"pile\" }} }}, counters = {{ \"seen\" }} }}\n{body}"
    )
}

fn kit_of(source: &str) -> Kit {
    let reading = import::file("small.lua", source.as_bytes(), &import::Options::default());
    let (library, problems) = reading.link(Some(&built_in()));
    assert!(reading.problems.is_empty() && problems.is_empty(), "{:?} {problems:?}", reading.problems);
    Kit::new(sources(library.game(&reading.decks[0].draft.name).unwrap()).unwrap(), 0)
}

/// What `cutdeck check` would say of a file first, as "line 3: cause".
fn first_finding(source: &str) -> String {
    match read("small.lua", source) {
        Err(flaw) => flaw.to_string(),
        Ok(_) => check(&kit_of(source)).first().map(|finding| finding.flaw.to_string()).unwrap_or_default(),
    }
}

/// A match of a shipped game from a position of the test's own making.
struct Rigged {
    kit: Kit,
    played: Match,
    log: Vec<String>,
}

impl Rigged {
    /// `zones` are such as ("hand 0", "Qs 2h"), with the top card last. Names with spaces are written with `_`.
    fn new(name: &str, options: &[(&str, Plain)], zones: &[(&str, &str)], position: Position) -> Self {
        let kit = shipped(name);
        let chosen = kit.file().options.iter().map(|option| {
            match options.iter().find(|(name, _)| *name == option.name) {
                Some((_, value)) => {
                    option.choices.iter().position(|(choice, _)| choice == value).unwrap() as u8
                }
                None => option.usual,
            }
        });
        let mut left: Vec<_> = kit.cards().collect();
        let mut zone = |&(name, cards): &(&str, &str)| {
            let (name, owner) = name
                .split_once(' ')
                .map_or((name, Owner::Table), |(name, seat)| (name, Owner::Seat(seat.parse().unwrap())));
            let mut card = |code: &str| {
                left.remove(left.iter().position(|id| kit.code(*id) == code.replace('_', " ")).expect(code))
            };
            (kit.find_zone(name, owner).unwrap(), cards.split_whitespace().map(&mut card).collect())
        };
        let mut zones: Vec<_> = zones.iter().map(&mut zone).collect();
        // A test that lists the deck has no use for the other cards.
        zones.extend(zones.iter().any(|(id, _)| *id == kit.deck()).then_some((kit::UNUSED, left)));
        let (played, events) =
            Match::at(&kit, &chosen.collect::<Vec<_>>(), Position { zones, ..position }, &mut rng(0))
                .unwrap();
        let mut rigged = Self { kit, played, log: Vec::new() };
        rigged.note(events);
        rigged
    }

    fn note(&mut self, events: Vec<Event>) {
        let part = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Seats(seats) => seats.iter().map(u8::to_string).collect::<Vec<_>>().join("+"),
            Part::Cards(cards) => {
                cards.iter().map(|(card, _)| self.kit.code(*card)).collect::<Vec<_>>().join(" ")
            }
            Part::Hidden(count) => format!("{count} hidden"),
        };
        let lines: Vec<String> =
            events.iter().map(|event| event.text.seen_by(None).0.iter().map(part).collect()).collect();
        self.log.extend(lines);
    }

    fn choices(&self, seat: u8) -> Vec<String> {
        let name = |choice| {
            trace::choice_json(&self.kit, choice).to_string().replace(['"', '[', ']'], "").replace(',', " ")
        };
        self.played
            .question(seat)
            .map(|question| question.choices.iter().map(name).collect())
            .unwrap_or_default()
    }

    /// `answer` is a choice as [`Self::choices`] gives it, or cards for a selection, or "-" to decline.
    #[track_caller]
    fn answer(&mut self, seat: u8, answer: &str) -> &mut Self {
        let (choices, question) = (self.choices(seat), self.played.question(seat));
        let question = question.unwrap_or_else(|| panic!("{seat} is not asked, after {:?}", self.log));
        let wanted =
            if question.count.is_some() { answer.split_whitespace().collect() } else { vec![answer] };
        let at = |wanted| {
            choices.iter().position(|it| it == wanted).unwrap_or_else(|| panic!("no {wanted} in {choices:?}"))
                as u16
        };
        let picks = (answer != "-").then(|| {
            let mut picks: Picks = wanted.into_iter().map(at).collect();
            picks.sort_unstable();
            picks
        });
        let change = self.played.answer(&self.kit, seat, picks, &mut rng(1)).unwrap();
        self.note(change.events);
        self
    }

    #[track_caller]
    fn says(&mut self, line: &str) -> &mut Self {
        assert!(self.log.iter().any(|it| it.contains(line)), "{line:?} is not in {:#?}", self.log);
        self
    }

    fn held(&self) -> Vec<usize> {
        (0..self.played.seats()).map(|seat| self.played.table().zone(self.kit.hand(seat)).len()).collect()
    }

    fn scores(&self) -> &[i64] {
        &self.played.table().scores
    }
}

/// The start of a round that the last seat deals.
fn round_of(seats: u8) -> Position {
    Position { dealer: seats - 1, seats: vec![Vec::new(); seats.into()], ..Position::default() }
}

/// The start of the first seat's turn.
fn turn_of(seats: u8, state: &[(&'static str, Data)]) -> Position {
    Position { turn: Some(0), state: state.to_vec(), ..round_of(seats) }
}

#[test]
fn every_shipped_file_passes_its_check_with_no_warning() {
    for game in built_in().games() {
        let findings = check(&shipped(game.file.name()));
        assert!(findings.is_empty(), "{}: {findings:#?}", game.file.name());
    }
}

#[test]
fn hearts_and_spades_are_a_page_or_two() {
    for (name, most) in [("Hearts", 118), ("Spades", 144)] {
        let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with("--");
        assert!(shipped(name).file().source.lines().filter(is_code).count() <= most, "{name}");
    }
}
