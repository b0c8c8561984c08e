//! What is remembered of a finished match, and the records that people's matches add up to.

use std::collections::BTreeMap;

use crate::ids::{Person, Timestamp, UserId};

/// A match of an enforced game, a set-up or the free table, as it ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    /// Matches of one game share it.
    pub key: String,
    pub name: String,
    /// Best first.
    pub players: Vec<Finisher>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finisher {
    /// None for a computer, a plain name, or somebody who has been erased.
    pub user: Option<UserId>,
    pub name: String,
    /// From 1. Partners, and those who tie, share one.
    pub place: usize,
    pub won: bool,
    pub score: Option<i64>,
    /// What they gained in each round.
    pub rounds: Vec<i64>,
}

/// A match as it is kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub at: Timestamp,
    /// Whether at least two people played in it.
    pub is_among_people: bool,
    pub finished: Finished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: u64,
    pub won: u64,
}

/// One person's results in one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub person: Person,
    pub game: String,
    pub among_people: Tally,
    pub against_computers: Tally,
}

/// How one person's latest matches with other people went.
#[derive(Debug, Default, PartialEq)]
pub struct Form {
    /// Wins in a row up to now, and the most that there ever were.
    pub streak: u64,
    pub best_streak: u64,
    /// For each opponent, how often the person finished ahead of them, and how often behind.
    pub head_to_head: Vec<(String, u64, u64)>,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.played += other.played;
        self.won += other.won;
    }
}

/// Each person's tally over these results, with their latest name: the most wins first, and of those the fewest matches.
pub fn ranking<'a>(
    results: impl Iterator<Item = &'a Results>,
    tally: impl Fn(&Results) -> Tally,
) -> Vec<(Person, Tally)> {
    let mut totals = BTreeMap::new();
    for line in results {
        let (person, total) =
            totals.entry(line.person.id).or_insert_with(|| (line.person.clone(), Tally::default()));
        person.clone_from(&line.person);
        *total += tally(line);
    }
    let mut ranked: Vec<_> = totals.into_values().filter(|(_, total)| total.played > 0).collect();
    ranked.sort_by_key(|(_, total)| (std::cmp::Reverse(total.won), total.played));
    ranked
}

impl Finished {
    pub fn is_among_people(&self) -> bool {
        self.players.iter().filter(|player| player.user.is_some()).count() > 1
    }
}

impl Form {
    /// `matches` are oldest first.
    pub fn of<'a>(user: UserId, matches: impl Iterator<Item = &'a Kept>) -> Self {
        let (mut form, mut rivals) = (Self::default(), BTreeMap::new());
        for players in matches.filter(|it| it.is_among_people).map(|it| &it.finished.players) {
            let Some(own) = players.iter().find(|player| player.user == Some(user)) else { continue };
            form.streak = if own.won { form.streak + 1 } else { 0 };
            form.best_streak = form.best_streak.max(form.streak);
            for (rival, player) in
                players.iter().filter(|it| it.place != own.place).filter_map(|it| Some((it.user?, it)))
            {
                let (name, ahead, behind) = rivals.entry(rival).or_insert((String::new(), 0, 0));
                name.clone_from(&player.name);
                *if own.place < player.place { ahead } else { behind } += 1;
            }
        }
        form.head_to_head = rivals.into_values().collect();
        form.head_to_head.sort_by_key(|(_, ahead, behind)| std::cmp::Reverse(ahead + behind));
        form
    }
}
