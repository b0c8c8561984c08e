//! What the lobby of a game file agrees on, and the versions of the file and the decks that the match keeps.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::deck::game_file::Plain;
use crate::deck::{Color, Deck, ListedGame, PlayingFace, Version};
use crate::games::about::About;
use crate::games::refusal::Refusal;
use crate::games::rules::{LobbyOptions, Setting};
use crate::scene::{Beside, Face, Note, Offer, PageId, Role, Scene, Shown};
use crate::script::{self, Kit, Level};
use crate::text;

/// The file and the library come before the decks.
const FIRST_DECK: usize = 2;

/// Something beside a state that is neither stored nor compared with it.
#[derive(Clone, Default)]
pub struct Aside<T>(pub T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::fmt::Debug for Aside<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("_")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Of a [`Kit`]'s sources.
    versions: Vec<Version>,
    /// Which cards of a very large deck are used.
    offset: u16,
    /// For each of the file's options, a place among its choices.
    pub(super) chosen: Vec<u8>,
    pub(super) level: Level,
    /// There from when the options are made or [linked](Self::link).
    #[serde(skip)]
    linked: Aside<Option<(Arc<Kit>, Arc<About>)>>,
}

/// A game file as a list of games tells of it. `decks` are those of its decks that are at hand, for its cover.
pub fn about(file: &Arc<Deck>, decks: &[Arc<Deck>]) -> About {
    let script = file.draft().script.as_deref();
    let all = || [file].into_iter().chain(decks);
    let find = |name: &String| {
        let wanted = PlayingFace::parse(name);
        let is_it =
            |card: &crate::deck::Card| card.name == *name || wanted.is_some() && card.face() == wanted;
        all().find_map(|deck| {
            Some(Face::of(deck, deck.cards().iter().take(500).position(is_it)?.try_into().ok()?))
        })
    };
    let mut cover: Vec<_> = script.iter().flat_map(|it| &it.cover).filter_map(find).collect();
    cover.extend(all().find(|deck| cover.is_empty() && deck.size() > 0).map(|deck| Face::of(deck, 0)));
    let name = file.name().to_lowercase();
    let (least, most) = script.map_or((1, 1), |it| it.players);
    About {
        key: name.split_whitespace().collect::<Vec<_>>().join("-"),
        name: text::plain(file.name()),
        blurb: text::plain(file.description()),
        seats: least.into()..=most.into(),
        minutes: script.map_or(0, |it| it.minutes),
        color: file.color(),
        cover,
        rules: rules(script.map_or("", |it| &it.rules)),
        has_computers: script.is_some_and(|it| it.has_computers),
    }
}

/// A file's rules are text, but for `**bold**`. A line break is kept only before a bold word or an empty line.
fn rules(written: &str) -> String {
    let mut joined = String::new();
    for (at, line) in written.trim().lines().map(str::trim).enumerate() {
        let breaks = line.is_empty() || line.starts_with("**") || joined.ends_with('\n');
        joined += if at == 0 {
            ""
        } else if breaks {
            "\n"
        } else {
            " "
        };
        joined += line;
    }
    let marked = joined.split("**").map(text::escape).collect::<Vec<_>>().join("**");
    if marked.is_empty() { "Its author has written no rules for it.".to_owned() } else { marked }
}

impl Options {
    /// The game's decks must be open.
    pub fn new(game: &ListedGame, offset: u16) -> Result<Self, Refusal> {
        game.decks.iter().try_for_each(|deck| deck.deck().map(drop)).map_err(Refusal::rule)?;
        let sources = script::sources(game).map_err(Refusal::rule)?;
        let mut options = Self {
            versions: Vec::new(),
            offset,
            chosen: Vec::new(),
            level: Level::Strong,
            linked: Aside(None),
        };
        options.link(sources);
        options.chosen = options.kit().map(|kit| kit.file().usual_options()).unwrap_or_default();
        Ok(options)
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// Gives it the decks of its [`versions`](Self::versions), in that order.
    pub fn link(&mut self, sources: Vec<Arc<Deck>>) {
        self.versions = sources.iter().map(|deck| deck.version()).collect();
        let about =
            sources.first().map(|file| Arc::new(about(file, sources.get(FIRST_DECK..).unwrap_or_default())));
        self.linked = Aside(about.map(|about| (Arc::new(Kit::new(sources, self.offset)), about)));
    }

    pub fn kit(&self) -> Option<&Arc<Kit>> {
        self.linked.0.as_ref().map(|(kit, _)| kit)
    }

    /// For each of the file's options, a place among its choices.
    pub fn chosen(&self) -> &[u8] {
        &self.chosen
    }

    /// Sets an option by its name and value, if it has that choice.
    pub fn choose(&mut self, name: &str, value: &Plain) {
        let Some(kit) = self.kit().cloned() else { return };
        for (option, chosen) in
            kit.file().options.iter().zip(&mut self.chosen).filter(|(option, _)| option.name == name)
        {
            *chosen =
                option.choices.iter().position(|(choice, _)| choice == value).map_or(*chosen, |at| at as u8);
        }
    }

    /// `slot` is a place among the zones that name a deck.
    pub fn change_deck(&mut self, slot: u8, deck: Arc<Deck>) -> Result<(), Refusal> {
        let kit = self.kit().ok_or(Refusal::Unknown)?;
        let may = kit.file().zones_with_decks().nth(slot.into()).is_some_and(|zone| zone.is_chosen);
        let mut sources = kit.sources().to_vec();
        *sources.get_mut(FIRST_DECK + usize::from(slot)).filter(|_| may).ok_or(Refusal::BadSetting)? = deck;
        self.link(sources);
        Ok(())
    }
}

impl LobbyOptions for Options {
    fn about(&self) -> &About {
        static UNKNOWN: LazyLock<About> = LazyLock::new(|| About {
            key: String::new(),
            name: "A game".into(),
            blurb: String::new(),
            seats: 1..=1,
            minutes: 0,
            color: Color(0),
            cover: Vec::new(),
            rules: String::new(),
            has_computers: false,
        });
        self.linked.0.as_ref().map_or(&UNKNOWN, |(_, about)| about)
    }

    fn teams(&self, players: usize) -> Option<usize> {
        self.kit()?.file().teams_of(players).map(usize::from)
    }

    fn settings(&self) -> Vec<Setting> {
        let options = self.kit().into_iter().flat_map(|kit| &kit.file().options).zip(&self.chosen);
        let own = options.map(|(option, chosen)| Setting {
            name: text::plain(&option.label),
            value: (*chosen).into(),
            choices: (0..).zip(&option.choices).map(|(at, (_, label))| (at, text::plain(label))).collect(),
        });
        let label = |value| if value == 0 { "strong" } else { "easy" }.to_owned();
        let level = Setting::among("Computers", (self.level == Level::Easy).into(), &[0, 1], label);
        own.chain(self.about().has_computers.then_some(level)).collect()
    }

    fn set(&mut self, index: usize, value: u32) {
        match self.chosen.get_mut(index) {
            Some(chosen) => *chosen = value as u8,
            None => self.level = if value == 0 { Level::Strong } else { Level::Easy },
        }
    }

    fn show(&self, _players: usize, _is_slow: bool, scene: &mut Scene) {
        let Some(kit) = self.kit() else { return };
        let slots = (0..).zip(kit.file().zones_with_decks().zip(kit.sources().iter().skip(FIRST_DECK)));
        for (slot, (zone, deck)) in slots.filter(|(_, (zone, _))| zone.is_chosen) {
            let label =
                format!("{}: {}", text::plain(&zone.label), text::shorten(&text::plain(deck.name()), 40));
            scene.offers.push(
                Offer::browsing(label, PageId::DecksFor(slot)).role(Role::Setting).shown(Shown::Board(1)),
            );
        }
        let uploader = Some(&kit.file().uploader).filter(|name| !name.is_empty());
        let warning = |name: &String| {
            format!("{} uploaded this game. It plays by whatever rules its file has.", text::bold(name))
        };
        scene.notes.extend(uploader.map(|name| Note::new("Whose game", warning(name), Beside::Board)));
    }
}
