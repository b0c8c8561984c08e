//! The names that one move of a set-up can use, and the faults of getting them wrong.

use crate::deck::fault::{did_you_mean, quoted};
use crate::deck::names::fold;
use crate::deck::setup::button::{Button, Choose, Site, Span, Tally};
use crate::deck::setup::model::Setup;
use crate::deck::{Fault, Spot};

/// Words that mean something in a move, and so cannot name a stack or a counter.
pub(super) const RESERVED: [&str; 5] = ["hand", "selected", "chosen", "player", "points"];

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub setup: &'a Setup,
    /// None at the start.
    pub button: Option<&'a Button>,
    pub list: &'static str,
    pub index: usize,
}

impl Scope<'_> {
    pub fn at(&self, key: &'static str) -> Spot {
        Spot::Block { list: self.list, index: self.index, key }
    }

    pub fn site(&self, key: &'static str, written: &str) -> Result<Site, Fault> {
        let (setup, folded) = (self.setup, fold(written));
        let deck = |name: &str| position(setup.decks.iter(), name);
        let site =
            position(setup.stacks.iter().map(|plan| &plan.name), &folded).map(Site::Stack).or_else(|| {
                match folded.as_str() {
                    "hand" => Some(Site::Hand),
                    "deck" => Some(Site::Deck(None)),
                    "discards" => Some(Site::Discards(None)),
                    "selected" => Some(Site::Selected),
                    "chosen" => Some(Site::Chosen),
                    name => deck(name)
                        .map(|deck| Site::Deck(Some(deck)))
                        .or_else(|| Some(Site::Discards(Some(deck(name.strip_suffix("discards")?)?)))),
                }
            });
        match site {
            Some(Site::Selected) => self.needs_a_selection(key).map(|()| Site::Selected),
            Some(Site::Chosen) if self.button.and_then(|button| button.choose).is_none() => {
                Err(self.at(key).fault(
                    "nothing is chosen here",
                    "Give the button choose = \"player\", or the name of a stack.",
                ))
            }
            Some(site) => Ok(site),
            None if written.is_empty() => Err(self
                .at(key)
                .fault(format!("the move has no `{key}`"), format!("Add one, such as {key} = \"hand\"."))),
            None => {
                let stacks =
                    setup.stacks.iter().map(|plan| &plan.name).chain(&setup.decks).map(String::as_str);
                let otherwise =
                    "Write hand, deck, discards, or the name of one of the set-up's decks or stacks.";
                let hint = did_you_mean(written, stacks.chain(["hand", "deck", "discards"]), otherwise);
                Err(self.at(key).fault(format!("the set-up has no place called {}", quoted(written)), hint))
            }
        }
    }

    /// A site that passes a test. `fitting` says which would.
    pub fn site_where(
        &self,
        key: &'static str,
        written: &str,
        fits: impl Fn(Site) -> bool,
        fitting: &str,
    ) -> Result<Site, Fault> {
        let site = self.site(key, written)?;
        if fits(site) { Ok(site) } else { Err(self.cannot_be(key, written, fitting)) }
    }

    pub fn is_split(&self, site: Site) -> bool {
        matches!(site, Site::Stack(index) if self.setup.stack(index).is_some_and(|plan| plan.split.is_some()))
    }

    pub fn tally(&self, written: &str) -> Result<Tally, Fault> {
        let counters = || self.setup.counters.iter().map(|plan| &plan.name);
        match fold(written).as_str() {
            "points" => Ok(Tally::Points),
            "selected" => self.needs_cards_on_a_stack("to").map(|()| Tally::Selected),
            name => position(counters(), name).map(Tally::Counter).ok_or_else(|| {
                let otherwise = "Write to = \"points\", or the name of one of its [[setup.counters]].";
                let hint = did_you_mean(written, counters().map(String::as_str).chain(["points"]), otherwise);
                self.at("to").fault(format!("the set-up has no counter called {}", quoted(written)), hint)
            }),
        }
    }

    pub fn needs_a_selection(&self, key: &'static str) -> Result<(), Fault> {
        let hint = "Use it in a button that has tap = true, or select = 1.";
        self.button
            .and_then(|it| it.select)
            .map(drop)
            .ok_or_else(|| self.at(key).fault("no cards are selected here", hint))
    }

    pub fn needs_cards_on_a_stack(&self, key: &'static str) -> Result<(), Fault> {
        match self.button.and_then(|button| button.select) {
            Some((_, Site::Stack(_))) => Ok(()),
            _ => Err(self.at(key).fault(
                "this works on a card that is selected on a stack",
                "Give the button select = 1, and the stack's name as `from`.",
            )),
        }
    }

    pub fn needs_a_player(&self, key: &'static str) -> Result<(), Fault> {
        match self.button.and_then(|button| button.choose) {
            Some(Choose::Player) => Ok(()),
            _ => Err(self.at(key).fault("no player is chosen here", "Give the button choose = \"player\".")),
        }
    }

    /// `4`, `2-6` or `3+`.
    pub fn span(&self, key: &'static str, written: &str, limit: u8) -> Result<Span, Fault> {
        let number = |text: &str| text.trim().parse::<u8>().ok();
        let ends = match (written.trim().strip_suffix('+'), written.split_once(['-', '–'])) {
            (Some(least), _) => number(least).zip(Some(limit)),
            (_, Some((least, most))) => number(least).zip(number(most)),
            _ => number(written).map(|both| (both, both)),
        };
        let span = ends.filter(|(least, most)| (1..=*most).contains(least) && *most <= limit);
        let fitting = format!("a number from 1 to {limit}, or a range such as \"2-6\" or \"3+\"");
        span.map(|(least, most)| Span { least, most }).ok_or_else(|| self.cannot_be(key, written, &fitting))
    }

    pub fn cannot_be(&self, key: &'static str, written: &str, fitting: &str) -> Fault {
        self.at(key).fault(format!("`{key}` cannot be {}", quoted(written)), format!("Write {fitting}."))
    }
}

fn position<'a>(names: impl Iterator<Item = &'a String>, folded: &str) -> Option<u8> {
    names.zip(0..=u8::MAX).find(|(name, _)| fold(name) == folded).map(|(_, index)| index)
}
