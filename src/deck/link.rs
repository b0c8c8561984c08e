//! Turning drafts into decks, each after the decks that it refers to.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::digest::digest;
use super::fault::{did_you_mean, quoted};
use super::game_file::Zone;
use super::include;
use super::included::Included;
use super::{Deck, DeckId, Draft, Fault, LazyDeck, Packed, Scratch, Spot, Version, check};

pub(super) type Decks = HashMap<DeckId, LazyDeck>;

const DRAWS_FROM: Spot = Spot::Deck { key: "draws_from" };

/// Makes decks of numbered drafts. Returns only the new decks, and the faults by draft.
pub(super) fn all(
    drafts: &mut dyn Iterator<Item = (usize, Draft)>,
    beneath: &Decks,
    scratch: &mut Scratch,
) -> (Decks, Vec<(usize, Fault)>) {
    let mut linker = Linker {
        beneath,
        scratch,
        names: HashMap::new(),
        linked: Decks::new(),
        set_aside: HashMap::new(),
        copied: 0,
    };
    let mut faults = Vec::new();
    let mut waiting = BTreeMap::new();
    for (which, mut draft) in drafts {
        let mut found = check::draft(&mut draft);
        match linker.names.entry(DeckId::of(&draft.name)) {
            Entry::Occupied(first) if !draft.name.is_empty() => found.push(Spot::Deck { key: "name" }.fault(
                format!("there is already a deck called {}", quoted(&first.get().1)),
                "Rename one of them. Case, spacing, punctuation and accents do not tell names apart.",
            )),
            entry => drop(entry.or_insert((which, draft.name.clone()))),
        }
        // Drafts are finished or set aside as they come, so that a large library is never in memory whole.
        if found.is_empty() && draft.include.is_empty() && draft.draws_from.is_empty() {
            found = linker.link(draft).err().unwrap_or_default();
        } else if found.is_empty() {
            waiting.insert(which, linker.set_aside(draft));
        }
        faults.extend(found.into_iter().map(|fault| (which, fault)));
    }

    // Depth first, with a stack of its own: a chain of includes can be as long as the folder is large.
    let mut path: Vec<(usize, Draft)> = Vec::new();
    let mut on_path = HashSet::new();
    while let Some((which, draft)) = path.pop().or_else(|| waiting.pop_first()) {
        let unfinished = |other: &usize| waiting.contains_key(other) || on_path.contains(other);
        let needed = linker.drafts_needed_by(&draft).map(|(other, _)| other).find(unfinished);
        let Some(needed) = needed else {
            on_path.remove(&which);
            faults.extend(linker.link(draft).err().into_iter().flatten().map(|fault| (which, fault)));
            continue;
        };
        on_path.insert(which);
        path.push((which, draft));
        if let Some(next) = waiting.remove_entry(&needed) {
            path.push(next);
        } else {
            let circle = path.split_off(path.iter().position(|(other, _)| *other == needed).unwrap_or(0));
            for (member, _) in &circle {
                on_path.remove(member);
            }
            faults.extend(linker.refuse_circle(&circle));
        }
    }
    (linker.linked, faults)
}

struct Linker<'a> {
    beneath: &'a Decks,
    /// The number and name of the first draft of each name, whether or not it is sound.
    names: HashMap<DeckId, (usize, String)>,
    linked: Decks,
    scratch: &'a mut Scratch,
    /// Large drafts that wait for others.
    set_aside: HashMap<DeckId, Packed>,
    /// Bytes that includes have copied so far.
    copied: usize,
}

impl Linker<'_> {
    /// Returns as much of a draft as says what it needs.
    fn set_aside(&mut self, draft: Draft) -> Draft {
        if self.scratch.admits(draft.weight()) {
            return draft;
        }
        self.set_aside.insert(DeckId::of(&draft.name), self.scratch.put_away(draft.to_stored().into()));
        Draft { cards: Vec::new(), ..draft }
    }

    fn take_up(&mut self, draft: Draft) -> Result<Draft, Fault> {
        let Some(packed) = self.set_aside.remove(&DeckId::of(&draft.name)) else { return Ok(draft) };
        packed
            .bytes()
            .ok()
            .and_then(|bytes| Draft::from_stored(&bytes).ok())
            .ok_or_else(|| unreadable(Spot::Deck { key: "cards" }))
    }

    /// The other drafts that `draft` refers to, and where it does.
    fn drafts_needed_by(&self, draft: &Draft) -> impl Iterator<Item = (usize, Spot)> {
        let own = DeckId::of(&draft.name);
        let included = draft.include.iter().enumerate().map(|(at, it)| (&it.deck, include::spot(at, "deck")));
        let references = included.chain([(&draft.draws_from, DRAWS_FROM)]);
        references
            .filter(|(name, _)| !name.is_empty())
            .map(|(name, spot)| (DeckId::of(name), spot))
            .filter(move |(id, _)| *id != own)
            .filter_map(|(id, spot)| Some((self.names.get(&id)?.0, spot)))
    }

    fn refuse_circle(&self, circle: &[(usize, Draft)]) -> Vec<(usize, Fault)> {
        let refuse = |((which, draft), (next, next_draft)): (&(usize, Draft), &(usize, Draft))| {
            let spot = self.drafts_needed_by(draft).find(|(other, _)| other == next).map(|(_, spot)| spot);
            let (name, other) = (quoted(&draft.name), quoted(&next_draft.name));
            let cause = format!("{name} needs {other}, which in turn needs {name}");
            let hint =
                "Decks cannot be made of each other. Move the cards they share into a deck of their own.";
            (*which, spot.unwrap_or(DRAWS_FROM).fault(cause, hint))
        };
        circle.iter().zip(circle.iter().cycle().skip(1)).map(refuse).collect()
    }

    /// The deck that `name` means to the draft called `from`. Its own name means the deck that it replaces.
    fn resolve(&self, name: &str, from: &str, spot: Spot) -> Result<Arc<Deck>, Fault> {
        if name.trim().is_empty() {
            return Err(spot.fault("no deck is named here", "Name one, such as deck = \"Standard\"."));
        }
        let id = DeckId::of(name);
        if let Some(deck) = self.linked.get(&id).or_else(|| self.beneath.get(&id)) {
            return deck.read().map_err(|_| unreadable(spot));
        }
        Err(if id == DeckId::of(from) {
            spot.fault(
                "a deck cannot include itself",
                "Name another deck. For more of each card, use copies.",
            )
        } else if self.names.contains_key(&id) {
            spot.fault(
                format!("the deck {} has a fault of its own", quoted(name)),
                "Put that deck right first.",
            )
        } else {
            let beneath = self.beneath.values().map(|deck| deck.name());
            let mut known: Vec<_> =
                self.names.values().map(|(_, name)| name.as_str()).chain(beneath).collect();
            known.retain(|name| *name != from);
            known.sort_unstable();
            let hint = did_you_mean(name, known.into_iter(), "Add that deck, or name one that exists.");
            spot.fault(format!("there is no deck called {}", quoted(name)), hint)
        })
    }

    /// The deck that a look-up deck draws from.
    fn source_of(&self, draft: &Draft) -> Result<Option<Arc<Deck>>, Fault> {
        if draft.draws_from.is_empty() {
            return Ok(None);
        }
        let ordinary = "Name a deck with cards of its own, such as \"Standard\".";
        if DeckId::of(&draft.draws_from) == DeckId::of(&draft.name) {
            return Err(DRAWS_FROM.fault("a deck cannot draw from itself", ordinary));
        }
        let source = self.resolve(&draft.draws_from, &draft.name, DRAWS_FROM)?;
        let name = quoted(source.name());
        if source.draws_from().is_some() {
            let hint = format!("Draw from {}, as it does.", quoted(&source.draft().draws_from));
            return Err(DRAWS_FROM.fault(format!("{name} itself draws from another deck"), hint));
        }
        if !source.game().is_empty() {
            return Err(
                DRAWS_FROM.fault(format!("{name} belongs to a game, and is not drawn from"), ordinary)
            );
        }
        Ok(Some(source))
    }

    fn link(&mut self, draft: Draft) -> Result<(), Vec<Fault>> {
        let draft = self.take_up(draft).map_err(|fault| vec![fault])?;
        let mut included = Included::default();
        let mut copied = self.copied;
        for (at, block) in draft.include.iter().enumerate() {
            let spot = include::spot(at, "deck");
            let source = self.resolve(&block.deck, &draft.name, spot).map_err(|fault| vec![fault])?;
            included.add(at, block, &source, &mut copied).map_err(|fault| vec![fault])?;
        }
        let source = self.source_of(&draft).map_err(|fault| vec![fault])?;
        let deck = finish(draft, included, source.as_deref())?;
        self.copied = copied;
        self.linked.insert(deck.id(), LazyDeck::kept_in(deck, self.scratch));
        Ok(())
    }
}

/// Puts the included cards before the draft's own, and checks what needs all of them.
fn finish(mut draft: Draft, included: Included, source: Option<&Deck>) -> Result<Deck, Vec<Fault>> {
    let clashes = draft.cards.iter().enumerate().filter_map(|(index, card)| {
        Some(check::repeated_id(included.with_id(&card.id)?, card, Spot::Card { index, key: "id" }))
    });
    refuse(clashes.collect())?;

    let Included { mut cards, blocks, .. } = included;
    for card in cards.iter_mut().filter(|card| card.source.is_empty()) {
        card.source.clone_from(&draft.source);
    }
    draft.cards.splice(0..0, cards);
    draft.include.clear();
    draft.layouts.clear();
    let size = draft.cards.iter().map(|card| card.copies as usize).sum();
    check::size(size, draft.cards.len(), Spot::Deck { key: "include" }).map_err(|fault| vec![fault])?;
    // A game's catalogue only lists what its decks may pick.
    if size == 0 && draft.game.is_empty() && draft.script.is_none() {
        let spot = Spot::Deck { key: "cards" };
        return Err(vec![spot.fault("every card has 0 copies", "Give at least one card a copy.")]);
    }

    let spot = |index: usize| match blocks.get(index) {
        Some(block) => include::spot(*block, "deck"),
        None => Spot::Card { index: index - blocks.len(), key: "rank" },
    };
    let version = Version(digest(&draft.to_stored()));
    let deck = Deck::assemble(draft, version, spot)?;
    if let (Some(entries), Some(source)) = (deck.entries(), source) {
        refuse(entries.check(deck.cards(), source.draft(), spot))?;
    }
    Ok(deck)
}

/// A game in a library.
#[derive(Clone, Debug)]
pub struct ListedGame {
    /// Its file and its own cards.
    pub file: Arc<Deck>,
    /// For each zone that names a deck, that deck as the file's own layer has it. A server's own Standard leaves Hearts alone.
    pub decks: Vec<LazyDeck>,
}

/// Checks a game file's own cards, and finds the decks that it names among `decks`.
pub(super) fn game(mut draft: Draft, decks: &Decks) -> Result<ListedGame, Vec<Fault>> {
    refuse(check::draft(&mut draft))?;
    let find = |zone: &Zone| {
        let deck = decks.get(&DeckId::of(&zone.deck)).filter(|deck| deck.has_cards_to_deal());
        deck.cloned().ok_or_else(|| {
            let mut known: Vec<_> = decks.values().map(|deck| deck.name()).collect();
            known.sort_unstable();
            let hint = did_you_mean(&zone.deck, known.into_iter(), "Add that deck, or name one that exists.");
            vec![
                Spot::Deck { key: "deck" }
                    .fault(format!("there is no deck called {}", quoted(&zone.deck)), hint),
            ]
        })
    };
    let decks =
        draft.script.iter().flat_map(|it| it.zones_with_decks()).map(find).collect::<Result<_, _>>()?;
    Ok(ListedGame { file: Arc::new(finish(draft, Included::default(), None)?), decks })
}

pub(super) fn unreadable(spot: Spot) -> Fault {
    spot.fault("the cards could not be read back", "Tell whoever hosts the bot.")
}

fn refuse(faults: Vec<Fault>) -> Result<(), Vec<Fault>> {
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}
