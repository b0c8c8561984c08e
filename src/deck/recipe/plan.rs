//! Working out which cards each step of a recipe means, and refusing a recipe that could fail.

use std::collections::HashSet;
use std::ops::Range;

use super::{Part, Placed, Recipe};
use crate::deck::fault::{did_you_mean, quoted};
use crate::deck::names::fold;
use crate::deck::select::{CardIndex, Choice, items};
use crate::deck::{Draft, Fault, Section, Spot, within};

pub(super) fn recipe(draft: &Draft) -> Result<Recipe, Vec<Fault>> {
    let whole_deck = [Section::default()];
    let sections = if draft.sections.is_empty() { &whole_deck } else { draft.sections.as_slice() };
    let mut planner = Planner::new(draft);

    // Each pass takes its cards out of reach of the next, so the most exact claims come first.
    let placed = each(&draft.place, |at, place| planner.take_named(&place.card, place_spot(at, "card")))?;
    let mut members = each(sections, |at, section| planner.take_listed(section, at))?;
    let matching = each(sections, |at, section| planner.take_matching(section, at))?;
    members.iter_mut().zip(matching).for_each(|(members, more)| members.extend(more));
    planner.take_rest(sections, &mut members).map_err(|fault| vec![fault])?;

    let parts = each(sections.iter().zip(&members), |at, (section, cards)| planner.part(section, cards, at))?;
    let placed: Vec<Vec<u16>> = placed.iter().map(|cards| planner.copies_of(cards)).collect();
    let size = parts.iter().map(Part::size).chain(placed.iter().map(Vec::len)).sum();
    if size == 0 {
        let spot = section_spot(0, "keep");
        return Err(vec![spot.fault("the sections keep no cards at all", "Keep at least one.")]);
    }
    Ok(Recipe { parts, placed: fit(draft, placed, size)? })
}

/// Runs `step` on every block, and collects either all the results or all the faults.
fn each<B, T>(
    blocks: impl IntoIterator<Item = B>,
    mut step: impl FnMut(usize, B) -> Result<T, Fault>,
) -> Result<Vec<T>, Vec<Fault>> {
    let (mut done, mut faults) = (Vec::new(), Vec::new());
    for (at, block) in blocks.into_iter().enumerate() {
        match step(at, block) {
            Ok(result) => done.push(result),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() { Ok(done) } else { Err(faults) }
}

fn section_spot(index: usize, key: &'static str) -> Spot {
    Spot::Block { list: "sections", index, key }
}

fn place_spot(index: usize, key: &'static str) -> Spot {
    Spot::Block { list: "place", index, key }
}

/// The first of the keys by which a section describes its cards without naming them.
fn describing_key(section: &Section) -> Option<&'static str> {
    let keys = [("tag", &section.tag), ("suit", &section.suit), ("rank", &section.rank)];
    keys.into_iter().find(|(_, value)| !value.trim().is_empty()).map(|(key, _)| key)
}

/// What the planner knows of one card.
struct Candidate {
    copies: Range<u16>,
    tags: Vec<String>,
    choices: Vec<Choice>,
    taken: bool,
}

/// Shares a deck's cards out, each to one block. Cards are given by index.
struct Planner<'a> {
    draft: &'a Draft,
    index: CardIndex,
    candidates: Vec<Candidate>,
    /// Every choice that picks some card.
    choices: HashSet<Choice>,
}

impl<'a> Planner<'a> {
    fn new(draft: &'a Draft) -> Self {
        let mut next = 0u16;
        let candidates = draft.cards.iter().map(|card| {
            let first = next;
            next = next.saturating_add(u16::try_from(card.copies).unwrap_or(u16::MAX));
            let tags = card.tags.iter().map(|tag| fold(tag)).collect();
            Candidate { copies: first..next, tags, choices: Choice::all_for(card), taken: false }
        });
        let candidates: Vec<_> = candidates.collect();
        let choices = candidates.iter().flat_map(|it| &it.choices).cloned().collect();
        Self { draft, index: CardIndex::new(&draft.cards), candidates, choices }
    }

    fn copies_of(&self, cards: &[usize]) -> Vec<u16> {
        cards.iter().filter_map(|card| self.candidates.get(*card)).flat_map(|it| it.copies.clone()).collect()
    }

    fn take_where(&mut self, fits: impl Fn(&Candidate) -> bool) -> Vec<usize> {
        let free = self.candidates.iter_mut().enumerate().filter(|(_, it)| !it.taken && fits(it));
        free.map(|(card, candidate)| {
            candidate.taken = true;
            card
        })
        .collect()
    }

    fn take_named(&mut self, name: &str, spot: Spot) -> Result<Vec<usize>, Fault> {
        if name.trim().is_empty() {
            return Err(spot.fault("no card is named here", "Write a card's name or id."));
        }
        let cards = self.index.named(name, self.draft, spot)?;
        for &card in cards {
            if self.candidates.get_mut(card).is_some_and(|it| std::mem::replace(&mut it.taken, true)) {
                let cause = format!("the card {} is given two places in the pile", quoted(name));
                return Err(spot.fault(cause, "Name it once, in one [[sections]] or [[place]] block."));
            }
        }
        Ok(cards.to_vec())
    }

    fn take_listed(&mut self, section: &Section, at: usize) -> Result<Vec<usize>, Fault> {
        let mut cards = Vec::new();
        for name in &section.cards {
            cards.extend(self.take_named(name, section_spot(at, "cards"))?);
        }
        Ok(cards)
    }

    fn take_matching(&mut self, section: &Section, at: usize) -> Result<Vec<usize>, Fault> {
        let Some(key) = describing_key(section) else { return Ok(Vec::new()) };
        let tag = fold(&section.tag);
        let choices = Choice::parse_all(&section.rank, &section.suit, section_spot(at, "rank"))?;
        self.check_spelling(section, at)?;
        let choices: HashSet<_> = choices.into_iter().collect();
        let fits = |it: &Candidate| {
            (tag.is_empty() || it.tags.contains(&tag))
                && (choices.is_empty() || it.choices.iter().any(|choice| choices.contains(choice)))
        };
        let cards = self.take_where(fits);
        if !cards.is_empty() {
            return Ok(cards);
        }
        let spot = section_spot(at, key);
        if self.candidates.iter().any(fits) {
            let hint = "A card goes to the first section that fits it. Narrow that one, or remove this one.";
            return Err(spot.fault("other blocks take all the cards of this section", hint));
        }
        let hint = "A card must fit the section's tag, suit and rank all at once. Remove one of them.";
        Err(spot.fault("no card fits this section", hint))
    }

    /// Refuses a tag, or any one suit or rank of a list, that no card has.
    fn check_spelling(&self, section: &Section, at: usize) -> Result<(), Fault> {
        let cards = &self.draft.cards;
        let unknown = |key, value: &str, known: Vec<&String>| {
            let otherwise = format!("Give some cards that {key}, or take it out of the section.");
            let hint = did_you_mean(value, known.into_iter().map(String::as_str), &otherwise);
            Err(section_spot(at, key).fault(format!("no card has the {key} {}", quoted(value)), hint))
        };
        let is_absent = |choices: Vec<Choice>| !choices.iter().any(|choice| self.choices.contains(choice));
        let tag = fold(&section.tag);
        if !tag.is_empty() && !self.candidates.iter().any(|it| it.tags.contains(&tag)) {
            return unknown("tag", &section.tag, cards.iter().flat_map(|card| &card.tags).collect());
        }
        for suit in items(&section.suit) {
            if is_absent(Choice::parse_all("", suit, section_spot(at, "suit"))?) {
                return unknown("suit", suit, cards.iter().map(|card| &card.suit).collect());
            }
        }
        for rank in items(&section.rank) {
            if is_absent(Choice::parse_all(rank, "", section_spot(at, "rank"))?) {
                return unknown("rank", rank, cards.iter().map(|card| &card.rank).collect());
            }
        }
        Ok(())
    }

    /// Gives the cards that are still free to the one section that chooses none.
    fn take_rest(&mut self, sections: &[Section], members: &mut [Vec<usize>]) -> Result<(), Fault> {
        let rest = self.take_where(|_| true);
        let mut open = (sections.iter().zip(members).enumerate())
            .filter(|(_, (section, _))| section.cards.is_empty() && describing_key(section).is_none());
        match (open.next(), open.next()) {
            (_, Some((at, _))) => Err(section_spot(at, "tag").fault(
                "two sections are both for all the other cards",
                "Give one of them a tag, suit, rank or cards.",
            )),
            (Some((_, (_, members))), None) => {
                *members = rest;
                Ok(())
            }
            (None, None) => {
                let mut stray =
                    rest.iter().filter_map(|card| self.draft.cards.get(*card)).filter(|it| it.copies > 0);
                let Some(first) = stray.next() else { return Ok(()) };
                let cause = match stray.count() {
                    0 => format!("the card {} is in no section", quoted(&first.name)),
                    more => format!("{} and {more} more cards are in no section", quoted(&first.name)),
                };
                let hint = "Add an empty [[sections]] block for the rest, with keep = 0 to leave them out.";
                Err(section_spot(sections.len().saturating_sub(1), "tag").fault(cause, hint))
            }
        }
    }

    /// The copies in a section that `with` or `without` names.
    fn singled_out(&self, names: &[String], members: &[usize], spot: Spot) -> Result<HashSet<u16>, Fault> {
        let mut seen = HashSet::new();
        let members: HashSet<_> = members.iter().collect();
        let mut copies = HashSet::new();
        for name in names {
            let named = self.index.named(name, self.draft, spot)?;
            if !seen.insert((named.first(), named.len())) {
                continue;
            }
            let cards: Vec<_> = named.iter().copied().filter(|card| members.contains(card)).collect();
            if cards.is_empty() {
                let cause = format!("the card {} is not in this section", quoted(name));
                return Err(spot.fault(cause, "Name it in the section that it belongs to."));
            }
            copies.extend(self.copies_of(&cards));
        }
        Ok(copies)
    }

    fn part(&self, section: &Section, members: &[usize], at: usize) -> Result<Part, Fault> {
        let always = self.singled_out(&section.with, members, section_spot(at, "with"))?;
        let never = self.singled_out(&section.without, members, section_spot(at, "without"))?;
        if !always.is_disjoint(&never) {
            let cause = "a card is named in both `with` and `without`";
            return Err(section_spot(at, "without").fault(cause, "Take it out of one of them."));
        }
        let mut copies = self.copies_of(members);
        copies.retain(|copy| !never.contains(copy));
        let keep = section.keep.map_or(copies.len(), |keep| keep as usize);
        let (fewest, most) = (always.len(), copies.len());
        if !(fewest..=most).contains(&keep) {
            let reason =
                if keep > most { format!("has only {most}") } else { format!("`with` names {fewest}") };
            let cause = format!("this section is to keep {keep} of its cards, but {reason}");
            return Err(section_spot(at, "keep").fault(cause, format!("Keep from {fewest} to {most}.")));
        }
        let optional = copies.iter().enumerate().filter(|(_, copy)| !always.contains(copy)).map(|(at, _)| at);
        Ok(Part { optional: optional.collect(), dropped: most - keep, copies, in_order: section.in_order })
    }
}

/// Gives each placed card its depths, and checks that it has room wherever those before it fall.
fn fit(draft: &Draft, copies: Vec<Vec<u16>>, size: usize) -> Result<Vec<Placed>, Vec<Fault>> {
    let mut placed = each(draft.place.iter().zip(copies), |at, (place, copies)| {
        let depths = within::depths(&place.within, size).ok_or_else(|| {
            let cause = match place.within.trim() {
                "" => format!("nothing says where {} goes", quoted(&place.card)),
                within => format!("{} is not a part of the pile", quoted(within)),
            };
            place_spot(at, "within")
                .fault(cause, format!("Set `within` to one such as {}.", within::EXAMPLES))
        })?;
        Ok((at, place, Placed { copies, depths: depths.start.min(size)..depths.end.min(size) }))
    })?;
    placed.sort_by_key(|(_, _, it)| it.depths.len());
    each(&placed, |turn, (at, place, this)| {
        let crowding = placed.iter().take(turn).map(|(_, _, other)| {
            let shared = this.depths.start.max(other.depths.start)..this.depths.end.min(other.depths.end);
            shared.len().min(other.copies.len())
        });
        if this.copies.len() + crowding.sum::<usize>() <= this.depths.len() {
            return Ok(());
        }
        let (card, within) = (quoted(&place.card), quoted(&place.within));
        Err(place_spot(*at, "within").fault(
            format!("{within} of a pile of {size} may have no room for {card}"),
            "Widen the range, or place fewer cards in it.",
        ))
    })?;
    Ok(placed.into_iter().map(|(_, _, it)| it).collect())
}
