//! The decks, layouts and set-ups that can be played with, in layers: built in, the folder, a server's own.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::fault::quoted;
use super::link::{self, Decks};
use super::names::{self, Match, fold};
use super::setup::Setup;
use super::{Deck, DeckId, Draft, Fault, Layout, LayoutDraft, LazyDeck, ListedGame, Scratch, Spot, check};

/// Layouts by folded name.
type Layouts = BTreeMap<String, Arc<Layout>>;

/// One layer of decks, together with all that shows through from beneath it. It never changes: when a layer
/// does, link it again, and the layers above it too.
#[derive(Clone, Debug, Default)]
pub struct Library {
    decks: Decks,
    /// The decks of the top layer.
    own: HashSet<DeckId>,
    /// Decks for the table, by category and name.
    listed: Vec<LazyDeck>,
    game_decks: Vec<LazyDeck>,
    layouts: Layouts,
    /// By folded name.
    setups: BTreeMap<String, Arc<Setup>>,
    /// By folded name. A game and a set-up of one name hide each other, and the higher layer's is the one that shows.
    games: BTreeMap<String, ListedGame>,
    /// The layers above it may hold no game files.
    bars_games: bool,
    faulty: BTreeMap<DeckId, Faulty>,
}

/// A deck that is there, and cannot be played with until somebody mends it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Faulty {
    /// By the name of its file.
    #[error(
        "The deck file {0} has a fault. Ask whoever hosts this bot to run `cutdeck check`, which shows the line."
    )]
    InFolder(String),
    #[error("The deck {0} has a fault. Use /library list to see what to mend.")]
    Uploaded(String),
}

impl Library {
    /// Why a game file is refused where they are barred, and what to do.
    pub const NO_GAMES: (&str, &str) =
        ("this bot takes no uploaded games", "Ask whoever hosts it to put the file in its deck folder.");
    /// Checks `drafts` and lays them over `beneath`, where they replace decks and layouts of the same name.
    ///
    /// A faulty deck or layout is left out and the others load. Each fault comes with its draft's index.
    pub fn link(drafts: Vec<Draft>, beneath: Option<&Self>) -> (Self, Vec<(usize, Fault)>) {
        Self::link_in(&mut Scratch::with_room(usize::MAX), &mut drafts.into_iter(), beneath)
    }

    /// The same, closing the decks that `scratch` has no room for.
    pub fn link_in(
        scratch: &mut Scratch,
        drafts: &mut dyn Iterator<Item = Draft>,
        beneath: Option<&Self>,
    ) -> (Self, Vec<(usize, Fault)>) {
        let mut library = beneath.cloned().unwrap_or_default();
        let (mut faults, mut layouts) = (Vec::new(), Layouts::new());
        let (mut setups, mut games) = (Vec::new(), Vec::new());
        let mut deck_drafts = drafts.enumerate().filter_map(|(which, mut draft)| {
            if draft.script.is_some() {
                games.push((which, draft));
                return None;
            }
            let is_deck = !draft.has_no_deck();
            let found = add_layouts(std::mem::take(&mut draft.layouts), &mut layouts);
            faults.extend(found.into_iter().map(|fault| (which, fault)));
            setups.extend(
                draft.setup.take().map(|it| (which, *it, (draft.name.clone(), draft.description.clone()))),
            );
            is_deck.then_some((which, draft))
        });
        let (own, deck_faults) = link::all(&mut deck_drafts, &library.decks, scratch);
        library.layouts.append(&mut layouts);
        faults.extend(deck_faults);
        let lists = [(&mut library.listed, false), (&mut library.game_decks, true)];
        for (list, for_games) in lists {
            list.retain(|deck| !own.contains_key(&deck.id()));
            list.extend(
                own.values().filter(|deck| deck.game().is_empty() != for_games && deck.is_listed()).cloned(),
            );
            list.sort_by_cached_key(|deck| {
                (deck.category().is_empty(), fold(deck.category()), deck.folded_deck_name().to_owned())
            });
        }
        library.own = own.keys().copied().collect();
        library.decks.extend(own);
        let mut names = HashSet::new();
        for (which, draft) in games {
            let barred = || Err(vec![Spot::Deck { key: "name" }.fault(Self::NO_GAMES.0, Self::NO_GAMES.1)]);
            match if library.bars_games { barred() } else { link::game(draft, &library.decks) } {
                Ok(game) if names.insert(fold(game.file.name())) => {
                    library.setups.remove(game.file.folded_deck_name());
                    library.games.insert(fold(game.file.name()), game);
                }
                Ok(game) => {
                    let cause = format!("there is already a game called {}", quoted(game.file.name()));
                    faults.push((which, Spot::Deck { key: "name" }.fault(cause, "Rename one of them.")));
                }
                Err(found) => faults.extend(found.into_iter().map(|fault| (which, fault))),
            }
        }
        // A folder may hold a set-up of an earlier release beside the game file that has replaced it.
        setups.retain(|(.., (name, _))| !names.contains(&fold(name)));
        for (which, draft, about) in setups {
            match Setup::new(draft, about, &library.decks) {
                Ok(setup) if names.insert(fold(&setup.name)) => {
                    library.games.remove(&fold(&setup.name));
                    library.setups.insert(fold(&setup.name), Arc::new(setup));
                }
                Ok(setup) => {
                    let cause = format!("there is already a set-up called {}", quoted(&setup.name));
                    faults.push((which, Spot::Deck { key: "name" }.fault(cause, "Rename one of them.")));
                }
                Err(fault) => faults.push((which, fault)),
            }
        }
        faults.sort_by_key(|(which, _)| *which);
        (library, faults)
    }

    /// Stops listing, finding and suggesting the decks beneath. [`Library::get`] still has them, for the
    /// look-up decks and tables that use them. Game decks and layouts stay.
    #[must_use]
    pub fn hiding_beneath(mut self) -> Self {
        self.listed.retain(|deck| self.own.contains(&deck.id()));
        self
    }

    #[must_use]
    pub fn barring_games(self, bars_games: bool) -> Self {
        Self { bars_games, ..self }
    }

    pub fn bars_games(&self) -> bool {
        self.bars_games
    }

    /// Notes decks that were left out, so that nobody is told that they do not exist.
    #[must_use]
    pub fn with_faulty(mut self, faulty: impl IntoIterator<Item = (DeckId, Faulty)>) -> Self {
        self.faulty.extend(faulty);
        self.faulty.retain(|id, _| !self.decks.contains_key(id));
        self
    }

    pub fn faulty(&self, id: DeckId) -> Option<&Faulty> {
        self.faulty.get(&id)
    }

    /// A file that cannot be read may hold a deck of any name.
    pub fn any_faulty_file(&self) -> Option<&Faulty> {
        self.faulty.values().find(|it| matches!(it, Faulty::InFolder(_)))
    }

    /// The same library with the decks that were put away closed again. Tables keep those that they have.
    #[must_use]
    pub fn closed(&self) -> Self {
        let mut library = self.clone();
        library.decks.values_mut().for_each(|deck| *deck = deck.closed());
        for deck in library.listed.iter_mut().chain(&mut library.game_decks) {
            if let Some(current) = library.decks.get(&deck.id()) {
                deck.clone_from(current);
            }
        }
        library
    }

    /// The decks of the top layer.
    pub fn own(&self) -> impl Iterator<Item = &LazyDeck> {
        self.own.iter().filter_map(|id| self.decks.get(id))
    }

    /// The memory that decks take which were put away and have been opened since.
    pub fn opened_weight(&self) -> usize {
        self.own().map(LazyDeck::opened_weight).sum()
    }

    /// Where to look for a card when no deck is named: the `recent` decks and then the others, as far as they are open.
    pub fn at_hand(&self, recent: &[LazyDeck]) -> Vec<Arc<Deck>> {
        recent.iter().chain(self.decks()).filter_map(|deck| deck.deck().ok().cloned()).collect()
    }

    /// Any deck, also a hidden one or a game's.
    pub fn get(&self, id: DeckId) -> Option<&LazyDeck> {
        self.decks.get(&id)
    }

    /// Whether the deck is in the top layer.
    pub fn is_own(&self, id: DeckId) -> bool {
        self.own.contains(&id)
    }

    pub fn find(&self, typed: &str) -> Match<&LazyDeck> {
        names::find(typed, self.by_name())
    }

    /// The best decks for autocomplete.
    pub fn suggest(&self, typed: &str, limit: usize) -> Vec<&LazyDeck> {
        names::rank(typed, self.by_name(), limit)
    }

    /// The decks for the table, by category and then by name. Those without a category come last.
    pub fn decks(&self) -> impl Iterator<Item = &LazyDeck> + Clone {
        self.listed.iter()
    }

    /// The decks of rules-enforced games, in the same order.
    pub fn game_decks(&self) -> impl Iterator<Item = &LazyDeck> + Clone {
        self.game_decks.iter()
    }

    /// The layouts for spreads, by name.
    #[cfg(test)]
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> + Clone {
        self.layouts.values().map(Arc::as_ref)
    }

    pub fn find_layout(&self, typed: &str) -> Match<&Layout> {
        names::find(typed, self.layouts_by_name())
    }

    /// The best layouts for autocomplete.
    pub fn suggest_layouts(&self, typed: &str, limit: usize) -> Vec<&Layout> {
        names::rank(typed, self.layouts_by_name(), limit)
    }

    /// The game files, by name.
    pub fn games(&self) -> impl Iterator<Item = &ListedGame> + Clone {
        self.games.values()
    }

    pub fn game(&self, name: &str) -> Option<&ListedGame> {
        self.games.get(&fold(name))
    }

    /// The set-ups, by name.
    pub fn setups(&self) -> impl Iterator<Item = &Setup> + Clone {
        self.setups.values().map(Arc::as_ref)
    }

    pub fn find_setup(&self, typed: &str) -> Match<&Setup> {
        names::find(typed, self.setups.iter().map(|(folded, setup)| (folded.as_str(), setup.as_ref())))
    }

    fn by_name(&self) -> impl Iterator<Item = (&str, &LazyDeck)> + Clone {
        self.decks().map(|deck| (deck.folded_deck_name(), deck))
    }

    fn layouts_by_name(&self) -> impl Iterator<Item = (&str, &Layout)> + Clone {
        self.layouts.iter().map(|(folded, layout)| (folded.as_str(), layout.as_ref()))
    }
}

fn add_layouts(drafts: Vec<LayoutDraft>, layouts: &mut Layouts) -> Vec<Fault> {
    if let Err(fault) = check::block_count("layouts", drafts.len()) {
        return vec![fault];
    }
    let add = |(index, draft)| {
        let layout = Layout::new(draft, index)?;
        let key = fold(&layout.name);
        if let Some(first) = layouts.get(&key) {
            let cause = format!("there is already a layout called {}", quoted(&first.name));
            return Err(
                Spot::Block { list: "layouts", index, key: "name" }.fault(cause, "Rename one of them.")
            );
        }
        layouts.insert(key, Arc::new(layout));
        Ok(())
    };
    drafts.into_iter().enumerate().map(add).filter_map(Result::err).collect()
}
