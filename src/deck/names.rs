//! Matching names as people type them.

mod fold;
mod typos;

pub use fold::fold;
use typos::Pattern;

const MAX_SUGGESTIONS: usize = 5;

/// What a typed name turned out to mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match<T> {
    One(T),
    /// All that have this very name or, failing that, all that begin with it.
    Several(Vec<T>),
    /// Nothing; the nearest names come first.
    None {
        suggestions: Vec<T>,
    },
}

/// Finds what `typed` names among candidates, each given with its folded name. An exact name wins, then a
/// prefix, and either may leave out a leading "The".
pub fn find<'a, T>(typed: &str, candidates: impl Iterator<Item = (&'a str, T)> + Clone) -> Match<T> {
    let typed = fold(typed);
    if typed.is_empty() {
        return Match::None { suggestions: Vec::new() };
    }
    let tests: [fn(&str, &str) -> bool; 4] = [
        |name, typed| name == typed,
        |name, typed| name.strip_prefix("the") == Some(typed) || typed.strip_prefix("the") == Some(name),
        |name, typed| name.starts_with(typed),
        |name, typed| name.strip_prefix("the").is_some_and(|rest| rest.starts_with(typed)),
    ];
    let passing = |test: fn(&str, &str) -> bool| -> Vec<T> {
        candidates.clone().filter(|(name, _)| test(name, &typed)).map(|(_, item)| item).collect()
    };
    let mut found = tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default();
    if found.len() > 1 {
        return Match::Several(found);
    }
    match found.pop() {
        Some(only) => Match::One(only),
        None => Match::None { suggestions: nearest(&typed, candidates, MAX_SUGGESTIONS) },
    }
}

/// The known name that is nearest to `typed`, if any is near.
pub fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let known: Vec<_> = known.map(|name| (fold(name), name)).collect();
    match find(typed, known.iter().map(|(folded, name)| (folded.as_str(), *name))) {
        Match::One(name) => Some(name),
        Match::Several(near) | Match::None { suggestions: near } => near.first().copied(),
    }
}

/// The best `limit` candidates for autocomplete: exact names, prefixes, names that contain `typed`, then
/// typos. Equals keep their order, and with nothing typed all are equal.
pub fn rank<'a, T>(typed: &str, candidates: impl Iterator<Item = (&'a str, T)>, limit: usize) -> Vec<T> {
    match fold(typed).as_str() {
        "" => candidates.take(limit).map(|(_, item)| item).collect(),
        typed => nearest(typed, candidates, limit),
    }
}

/// How well a name fits what was typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Prefix,
    Contains,
    Typo {
        slips: usize,
        partial: bool,
    },
    /// The name with more words around it, such as "the village deck".
    Surrounded,
}

fn nearest<'a, T>(typed: &str, candidates: impl Iterator<Item = (&'a str, T)>, limit: usize) -> Vec<T> {
    let pattern = Pattern::new(typed);
    let mut best: Vec<(Fit, T)> = Vec::new();
    for (name, item) in candidates {
        let to_beat = best.last().filter(|_| best.len() >= limit).map(|(fit, _)| *fit);
        let worth_trying = |fit: Fit| to_beat.is_none_or(|worst| fit < worst);
        let fit = if name == typed {
            Some(Fit::Exact)
        } else if name.starts_with(typed) {
            Some(Fit::Prefix)
        } else if worth_trying(Fit::Contains) && name.contains(typed) {
            Some(Fit::Contains)
        } else if worth_trying(Fit::Typo { slips: 1, partial: false }) {
            loose_fit(&pattern, name)
        } else {
            None
        };
        if let Some(fit) = fit.filter(|fit| worth_trying(*fit)) {
            best.insert(best.partition_point(|(other, _)| *other <= fit), (fit, item));
            best.truncate(limit);
        }
    }
    best.into_iter().map(|(_, item)| item).collect()
}

fn loose_fit(pattern: &Pattern, name: &str) -> Option<Fit> {
    let allowed = match pattern.len() {
        0..=2 => 0,
        3..=5 => 1,
        6..=9 => 2,
        _ => 3,
    };
    let slips = pattern.slips_within(name);
    if slips <= allowed {
        let partial = name.chars().nth(pattern.len() + allowed).is_some();
        // Three letters with one of them wrong are found in almost any long name.
        if !partial || pattern.len() > 3 {
            return Some(Fit::Typo { slips, partial });
        }
    }
    (name.len() >= 3 && pattern.text().contains(name)).then_some(Fit::Surrounded)
}
