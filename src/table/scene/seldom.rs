//! The board's last row, and the offers behind its More: scores, dice, turns and leaving.

use super::offers::{asking, choosing, question, sending};
use super::request::{scorer_key, scorers, seating};
use super::shared::shared;
use super::{Intent, SceneBuilder, notes};
use crate::scene::{Behavior, Input, Offer, OfferKey, PageId, Question, Role, Screen, Shown};
use crate::table::{PlaceKey, Sheet};
use crate::text::{self, plain};

/// A form has room for this many fields.
const MOST_QUESTIONS: usize = 5;
const LAST_ROW: Shown = Shown::Board(4);

/// Each seat's key and name.
pub(super) type Seats<'a> = Vec<(PlaceKey, &'a str)>;

/// All that the last row depends on, Undo apart.
#[derive(Hash)]
struct RowFacts<'a> {
    seats: Seats<'a>,
    is_seated: bool,
    has_turns: bool,
    /// Those who have a seat or a score, with their points.
    scorers: Vec<(OfferKey, &'a str, i64)>,
    /// The next round's number, if rounds are scored.
    round: Option<usize>,
    /// What More holds before all else.
    first: Vec<Offer>,
}

impl<'a> SceneBuilder<'a> {
    /// What every board ends with. `seldom` goes into its More.
    pub(super) fn last_row(self, seldom: impl IntoIterator<Item = Offer>) -> Vec<Offer> {
        let table = self.table;
        let sheet = Some(notes::sheet(&table.sheet, usize::MAX)).filter(|sheet| !sheet.is_empty());
        let sheet = sheet.map(|it| {
            Offer::new(OfferKey::of("score sheet"), "Score sheet", Behavior::Read(it)).role(Role::Score)
        });
        let has_rounds = table.setup.as_ref().is_none_or(|setup| setup.score_sheet);
        let facts = RowFacts {
            seats: self.seats_but(None),
            is_seated: self.own_seat().is_some(),
            has_turns: table.turn.is_some(),
            scorers: scorers(table)
                .map(|(it, points)| (scorer_key(it), &*it.name, points.unwrap_or(0)))
                .collect(),
            round: has_rounds.then(|| Sheet::next_round(&table.sheet)),
            first: seldom.into_iter().chain(sheet).collect(),
        };
        let mut row = shared(facts, last_row);
        // It names the step, so it is another at every move.
        if let Some(finish) = self.finish()
            && let Some(Behavior::Choose(more)) = row.last_mut().map(|more| &mut more.behavior)
        {
            let after_the_scores =
                more.iter().rposition(|offer| offer.role == Role::Score).map_or(0, |at| at + 1);
            more.insert(after_the_scores, finish);
        }
        row.push(
            sending("Undo", &Intent::Undo(table.step))
                .role(Role::Undo)
                .enabled(table.step > 0)
                .shown(LAST_ROW),
        );
        row
    }

    pub(super) fn seats_but(self, left_out: Option<usize>) -> Seats<'a> {
        let seats = self.table.seats.iter().enumerate().filter(|(at, _)| Some(*at) != left_out);
        seats.map(|(_, seat)| (seat.key, seat.player.name.as_str())).collect()
    }

    pub(super) fn score_round(self) -> Option<Offer> {
        score_round(Sheet::next_round(&self.table.sheet), &self.seats_but(None))
    }

    fn finish(self) -> Option<Offer> {
        self.table.seats.iter().find(|seat| seat.points.is_some_and(|points| points != 0))?;
        let way = |label, lowest_wins| {
            sending(label, &Intent::Finish(self.table.step, lowest_wins))
                .detail("The result is kept, and the scores start again.")
        };
        let ways = [way("The highest score is best", false), way("The lowest score is best", true)];
        choosing("finish", "End the match…", ways).map(|offer| offer.role(Role::Score))
    }
}

fn last_row(facts: RowFacts) -> Vec<Offer> {
    let more = [
        change_a_score(facts.scorers),
        Some(asking("Roll dice…", [question("Which dice?", "Such as 2d6+1", "2d6")], &Intent::Roll)),
        choosing("turns", "Turns…", turn_choices(&facts.seats, facts.has_turns)),
        facts.is_seated.then(|| {
            sending("Leave the table", &Intent::Leave)
                .role(Role::Exit)
                .warning("Give up your seat, and discard your cards?")
        }),
        Some(Offer::browsing("Games", PageId::Games)),
    ];
    let row = [
        Some(Offer::opening("Open table", Screen::LiveTable)),
        facts.round.and_then(|round| score_round(round, &facts.seats)),
        choosing("more", "More…", facts.first.into_iter().chain(more.into_iter().flatten()))
            .map(|it| it.role(Role::More)),
    ];
    row.into_iter().flatten().map(|offer| offer.shown(LAST_ROW)).collect()
}

/// Whose score is picked and not typed, so that a slip cannot make a new counter.
fn change_a_score(scorers: Vec<(OfferKey, &str, i64)>) -> Option<Offer> {
    let change = |(key, name, points)| {
        asking(plain(name), [new_score(points)], &Intent::Score(key)).detail(text::counted(points, "point"))
    };
    let new = [
        question("Its name", "Such as Pot", ""),
        Question { input: Input::Signed, ..question("Its points", "Such as 50", "") },
    ];
    let choices = scorers.into_iter().map(change).chain([asking("A new counter…", new, &Intent::NewCounter)]);
    choosing("scores", "Change a score…", choices).map(|offer| offer.role(Role::Score))
}

/// Asks what a score or a counter is to become.
pub(super) fn new_score(now: i64) -> Question {
    Question {
        input: Input::Signed,
        ..question(&format!("It is {now} now"), "+5 adds, -5 takes away, 7 or =-7 sets it", "")
    }
}

fn turn_choices(seats: &Seats, has_turns: bool) -> Vec<Offer> {
    let seats = |intent: fn(PlaceKey) -> Intent| {
        seats.iter().map(move |(key, name)| sending(plain(name), &intent(*key)))
    };
    let choices = [
        choosing("turn", "Give the turn to…", seats(Intent::GiveTurn)),
        choosing("dealer", "Make the dealer…", seats(Intent::GiveDeal)),
        has_turns.then(|| sending("Reverse the order", &Intent::Reverse)),
        has_turns.then(|| sending("Stop taking turns", &Intent::StopTurns)),
    ];
    choices.into_iter().flatten().collect()
}

/// One form for a round: a field for each player, or a line each where they are too many.
fn score_round(round: usize, seats: &Seats) -> Option<Offer> {
    let names = || seats.iter().map(|(_, name)| plain(name));
    let questions: Vec<_> = match seats.len() {
        0 | 1 => return None,
        2..=MOST_QUESTIONS => names()
            .map(|name| Question { required: false, input: Input::Signed, ..question(&name, "0", "") })
            .collect(),
        _ => {
            let lines: String = names().map(|name| format!("{name}: \n")).collect();
            vec![Question { input: Input::Lines, ..question("Points, a line for each player", "", &lines) }]
        }
    };
    let intent = Intent::ScoreRound(round, seating(seats.iter().map(|(key, _)| *key)));
    Some(asking(format!("Score round {round}"), questions, &intent).role(Role::Score))
}
