//! Reading a file's `game { … }` block, which says all about the game that can be known without playing it.

use mlua::{MultiValue, Table, Value};

use super::flaw::{Flaw, unknown};
use super::limits;
use super::values::{whole_number, words};
use super::vm::{PRIMITIVES, Primitive, Sandbox};
use crate::deck::game_file::{Each, HouseRule, Plain, SeenBy, Shape, Zone};
use crate::deck::{Card, Color, Draft, GameFile, Image};

const KEYS: &str = "name description rules players best minutes color cover deck packs cards zones options counters tallies teams \
                    lowest_wins dealer computers search joinable";

/// The game as a draft, with its own cards. `file` is its name without a folder.
pub fn read(file: &str, source: &str) -> Result<Draft, Flaw> {
    if source.len() > limits::SOURCE_BYTES {
        return Err(Flaw::new(format!("a game file holds at most {} KiB", limits::SOURCE_BYTES >> 10)));
    }
    let sandbox = Sandbox::new(include_str!("library.lua"), source)?;
    let thread = sandbox.thread("load")?;
    let yielded: MultiValue =
        thread.resume(sandbox.chunk()).map_err(|error| sandbox.blame(error, &thread))?;
    let primitive = yielded.front().and_then(Value::as_usize).and_then(|code| PRIMITIVES.get(code));
    let (Some((Primitive::Game, _)), Some(Value::Table(block))) = (primitive, yielded.get(1)) else {
        return Err(
            sandbox.blame(Flaw::new("a game file begins with game { name = \"…\", players = 4 }"), &thread)
        );
    };
    let line = sandbox.line(&thread);
    Block { table: block.clone(), source }.game(file).map_err(|flaw| flaw.at(line))
}

/// One table of the block.
struct Block<'a> {
    table: Table,
    source: &'a str,
}

impl<'a> Block<'a> {
    fn fault(&self, near: &str, cause: impl AsRef<str>) -> Flaw {
        Flaw::new(cause).at(GameFile::line_of(self.source, near))
    }

    fn keys(&self) -> Vec<String> {
        let keys = self.table.pairs::<Value, Value>().flatten();
        let mut keys: Vec<_> = keys.filter_map(|(key, _)| words(&key, 80)).take(200).collect();
        keys.sort();
        keys
    }

    fn allow(&self, known: &str) -> Result<(), Flaw> {
        match self.keys().into_iter().find(|key| !known.split_whitespace().any(|it| it == key)) {
            Some(key) => Err(self.fault(&key, unknown("key", &key, known.split_whitespace()))),
            None => Ok(()),
        }
    }

    /// `read` gives None for a value that is not what `wanted` says.
    fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, Flaw> {
        match self.table.raw_get(key)? {
            Value::Nil => Ok(None),
            value => read(&value)
                .map(Some)
                .ok_or_else(|| self.fault(&format!("{key} ="), format!("`{key}` should be {wanted}"))),
        }
    }

    fn text(&self, key: &str, limit: usize) -> Result<Option<String>, Flaw> {
        let fitting =
            |value: &Value| words(value, limit + 1).filter(|text| crate::text::length(text) <= limit);
        self.get(key, &format!("a string of at most {limit} characters"), fitting)
    }

    fn number(&self, key: &str, most: u32) -> Result<Option<u32>, Flaw> {
        let fitting =
            |value: &Value| u32::try_from(whole_number(value)?).ok().filter(|it| (1..=most).contains(it));
        self.get(key, &format!("a whole number from 1 to {most}"), fitting)
    }

    fn truth(&self, key: &str) -> Result<Option<bool>, Flaw> {
        self.get(key, "true or false", Value::as_boolean)
    }

    fn color(&self) -> Result<Option<Color>, Flaw> {
        self.get("color", "a colour such as \"green\" or \"#7a9e3a\"", |value| {
            Color::parse(&words(value, 20)?)
        })
    }

    fn one_of<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Flaw> {
        let Some(word) = self.text(key, limits::NAME)? else { return Ok(None) };
        let found = choices.iter().find(|(name, _)| *name == word).map(|(_, value)| Some(*value));
        found.ok_or_else(|| {
            self.fault(&format!("\"{word}\""), unknown(key, &word, choices.iter().map(|(name, _)| *name)))
        })
    }

    fn list(&self, key: &str, most: usize) -> Result<Vec<Value>, Flaw> {
        let items = |value: &Value| {
            let list = value
                .as_table()
                .filter(|list| list.raw_len() <= most && (list.raw_len() > 0 || list.is_empty()))?;
            list.sequence_values().collect::<mlua::Result<_>>().ok()
        };
        Ok(self
            .get(key, &format!("a list of at most {most}, such as {{ \"first\", \"second\" }}"), items)?
            .unwrap_or_default())
    }

    fn words(&self, key: &str, most: usize) -> Result<Vec<String>, Flaw> {
        let word = |item: &Value| {
            words(item, limits::NAME).ok_or_else(|| self.fault(key, format!("`{key}` should list strings")))
        };
        self.list(key, most)?.iter().map(word).collect()
    }

    /// The entries of a list, each of which begins with its name.
    fn named(&self, key: &str, most: usize) -> Result<Vec<(String, Block<'a>)>, Flaw> {
        let mut entries: Vec<(String, Block)> = Vec::new();
        for item in self.list(key, most)? {
            let is_a_name = |name: &String| {
                name.starts_with(|c: char| c.is_ascii_alphabetic())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            let name =
                item.as_table().and_then(|it| words(&it.raw_get(1).ok()?, limits::NAME)).filter(is_a_name);
            let (Some(name), Value::Table(table)) = (name, item) else {
                return Err(self.fault(
                    key,
                    format!("each of `{key}` is a table that begins with a one-word name: {{ \"name\", … }}"),
                ));
            };
            if entries.iter().any(|(other, _)| *other == name) {
                return Err(self.fault(&format!("\"{name}\""), format!("`{key}` has `{name}` twice")));
            }
            entries.push((name, Block { table, source: self.source }));
        }
        Ok(entries)
    }

    fn game(&self, file: &str) -> Result<Draft, Flaw> {
        self.allow(KEYS)?;
        let missing = |example: &str| Flaw::new(format!("the game block needs {example}"));
        let wanted = format!("a number or a range such as \"2-6\", up to {}", limits::PLAYERS);
        let players = self
            .get("players", &wanted, players)?
            .ok_or_else(|| missing("players = 4, or players = \"2-6\""))?;
        let cards = self.cards()?;
        let script = GameFile {
            file: file.to_owned(),
            source: self.source.to_owned(),
            uploader: String::new(),
            players,
            best: self
                .number("best", players.1.into())?
                .map_or(4, |best| best as u8)
                .clamp(players.0, players.1),
            minutes: self.number("minutes", 600)?.unwrap_or(15),
            rules: self.text("rules", limits::RULES)?.unwrap_or_default(),
            teams: self.teams(players)?,
            packs: self.number("packs", limits::PACKS.into())?.map_or(1, |packs| packs as u8),
            zones: self.zones(!cards.is_empty())?,
            options: self
                .named("options", limits::OPTIONS)?
                .iter()
                .map(|(name, it)| it.option(name))
                .collect::<Result<_, _>>()?,
            counters: self.words("counters", limits::COUNTERS)?,
            tallies: self.words("tallies", limits::COUNTERS)?,
            cover: self.words("cover", 3)?,
            lowest_wins: self.truth("lowest_wins")?.unwrap_or(false),
            has_a_dealer: self.truth("dealer")?.unwrap_or(true),
            has_computers: self.truth("computers")?.unwrap_or(true),
            is_searched: self.truth("search")?.unwrap_or(true),
            is_joinable: self.truth("joinable")?.unwrap_or(false),
        };
        if script.teams.is_empty() && script.zones.iter().any(|zone| zone.each == Each::Team) {
            return Err(self.fault("\"team\"", "a zone for each team needs `teams` in the game block"));
        }
        if script.is_joinable && !script.teams.is_empty() {
            return Err(self.fault("joinable", "a game with teams cannot be `joinable`"));
        }
        Ok(Draft {
            name: self
                .text("name", limits::NAME)?
                .ok_or_else(|| missing("a name, such as name = \"Snap\""))?,
            description: self.text("description", 200)?.unwrap_or_default(),
            color: self.color()?,
            script: Some(Box::new(script)),
            cards,
            ..Draft::default()
        })
    }

    fn teams(&self, (least, most): (u8, u8)) -> Result<Vec<(u8, u8)>, Flaw> {
        let read = |value: &Value| {
            let for_size =
                |size: u8| value.as_table().map_or(Some(value.clone()), |sizes| sizes.raw_get(size).ok());
            let sizes = (least..=most)
                .filter_map(|size| Some((size, u8::try_from(whole_number(&for_size(size)?)?).ok()?)));
            let sizes: Vec<_> = sizes.collect();
            (!sizes.is_empty() && sizes.iter().all(|(size, teams)| (1..=*size).contains(teams)))
                .then_some(sizes)
        };
        let wanted =
            "a number of teams that the players can fill, or one for each number of players: { [4] = 2 }";
        Ok(self.get("teams", wanted, read)?.unwrap_or_default())
    }

    fn zones(&self, has_own_cards: bool) -> Result<Vec<Zone>, Flaw> {
        let mut zones = self
            .named("zones", limits::ZONES)?
            .iter()
            .map(|(name, it)| it.zone(name))
            .collect::<Result<Vec<_>, _>>()?;
        let deck = self.text("deck", 80)?;
        let has_decks = zones.iter().any(|zone| !zone.deck.is_empty());
        let deck = deck.or_else(|| (!has_decks && !has_own_cards).then(|| "Standard".to_owned()));
        if (deck.is_some() || !has_decks) && zones.iter().all(|zone| zone.name != "deck") {
            zones.push(Zone { shape: Shape::None, ..usual_zone("deck") });
        }
        if let Some((zone, deck)) =
            zones.iter_mut().find(|zone| zone.name == "deck" && zone.deck.is_empty()).zip(deck)
        {
            zone.deck = deck;
        }
        if zones.iter().all(|zone| zone.name != GameFile::HAND) {
            zones.push(usual_zone(GameFile::HAND));
        }
        let has_cards = |zone: &&Zone| zone.name == "deck" || !zone.deck.is_empty();
        if zones.iter().filter(has_cards).count() > limits::DECKS
            || zones.iter().filter(has_cards).any(|it| it.each != Each::Table)
        {
            return Err(self.fault(
                "zones",
                format!("up to {} zones can start with a deck, and they are the table's", limits::DECKS),
            ));
        }
        Ok(zones)
    }

    fn zone(&self, name: &str) -> Result<Zone, Flaw> {
        self.allow("label each seen_by shape deck choose")?;
        let deck = self.text("deck", 80)?.unwrap_or_default();
        let usual = usual_zone(if deck.is_empty() { name } else { "deck" });
        let each =
            self.one_of("each", &[("table", Each::Table), ("seat", Each::Seat), ("team", Each::Team)])?;
        let seen_by = [
            ("everyone", SeenBy::Everyone),
            ("owner", SeenBy::Owner),
            ("others", SeenBy::Others),
            ("nobody", SeenBy::Nobody),
        ];
        let shapes = [
            ("fan", Shape::Fan),
            ("pile", Shape::Pile),
            ("grid", Shape::Grid),
            ("trick", Shape::Trick),
            ("none", Shape::None),
        ];
        let zone = Zone {
            name: name.to_owned(),
            label: self.text("label", limits::NAME)?.unwrap_or_else(|| usual_zone(name).label),
            each: each.filter(|_| name != GameFile::HAND).unwrap_or(usual.each),
            seen_by: self.one_of("seen_by", &seen_by)?.unwrap_or(usual.seen_by),
            shape: self.one_of("shape", &shapes)?.unwrap_or(usual.shape),
            is_chosen: self.truth("choose")?.unwrap_or(false),
            deck,
        };
        let near = format!("\"{name}\"");
        if zone.each == Each::Table && matches!(zone.seen_by, SeenBy::Owner | SeenBy::Others) {
            return Err(
                self.fault(&near, format!("`{name}` has no owner. Add each = \"seat\" or each = \"team\""))
            );
        }
        if zone.is_chosen && zone.deck.is_empty() {
            return Err(self.fault(&near, format!("`{name}` needs a `deck` for the lobby to start from")));
        }
        Ok(zone)
    }

    fn option(&self, name: &str) -> Result<HouseRule, Flaw> {
        self.allow("label choices format default")?;
        let format = self.text("format", limits::NAME)?.unwrap_or_else(|| "{}".into());
        let choice = |item: &Value| match item {
            Value::Table(pair) => {
                Some((plain(&pair.raw_get(1).ok()?)?, words(&pair.raw_get(2).ok()?, limits::NAME)?))
            }
            _ => Some((plain(item)?, format.replace("{}", &item.to_string().ok()?))),
        };
        let near = format!("\"{name}\"");
        let choices: Option<Vec<_>> =
            self.list("choices", limits::CHOICES_OF_AN_OPTION)?.iter().map(choice).collect();
        let mut choices = choices
            .ok_or_else(|| self.fault(&near, "a choice is a number, a word, or { value, \"label\" }"))?;
        if choices.is_empty() {
            choices = vec![(Plain::Switch(false), "off".into()), (Plain::Switch(true), "on".into())];
        }
        let place =
            |value: &Value| choices.iter().position(|(choice, _)| Some(choice) == plain(value).as_ref());
        Ok(HouseRule {
            name: name.to_owned(),
            label: self.text("label", limits::NAME)?.unwrap_or_else(|| label_of(name)),
            usual: self.get("default", "one of its choices", place)?.map_or(0, |at| at as u8),
            choices,
        })
    }

    fn cards(&self) -> Result<Vec<Card>, Flaw> {
        let card = |item: Value| match item {
            Value::Table(table) => Block { table, source: self.source }.card(),
            _ => {
                let name = words(&item, 200)
                    .ok_or_else(|| self.fault("cards", "each of `cards` is a name, or { name = \"…\" }"))?;
                Ok(Card { name, ..Card::default() })
            }
        };
        let cards = self
            .list("cards", limits::CARDS_OF_A_DECK)?
            .into_iter()
            .map(card)
            .collect::<Result<Vec<_>, _>>()?;
        if cards.iter().map(|card| card.copies as usize).sum::<usize>() > limits::CARDS_OF_A_DECK {
            return Err(self
                .fault("cards", format!("a game has at most {} cards of its own", limits::CARDS_OF_A_DECK)));
        }
        Ok(cards)
    }

    /// Any key that a deck's card lacks becomes a field.
    fn card(&self) -> Result<Card, Flaw> {
        let text = |key: &str| {
            let written = |value: &Value| {
                plain(value).and_then(|_| value.to_string().ok()).or_else(|| words(value, 500))
            };
            self.get(key, "a word, a number, true or false", written).map(Option::unwrap_or_default)
        };
        let own = ["name", "subtitle", "text", "rank", "suit", "kind", "copies", "color", "image", "tags"];
        if let Some(key) =
            self.keys().into_iter().find(|key| matches!(key.as_str(), "count" | "qty" | "quantity" | "copy"))
        {
            return Err(self.fault(&key, format!("a card has no `{key}`. How many there are is `copies`")));
        }
        let fields = self.keys().into_iter().filter(|key| !own.contains(&key.as_str())).take(20);
        Ok(Card {
            name: text("name")?,
            subtitle: text("subtitle")?,
            text: text("text")?,
            rank: text("rank")?,
            suit: text("suit")?,
            kind: text("kind")?,
            copies: self.number("copies", limits::CARDS_OF_A_DECK as u32)?.unwrap_or(1),
            color: self.color()?,
            image: self.text("image", 500)?.map(|written| Image::parse(&written)),
            tags: self.words("tags", 20)?,
            fields: fields.map(|key| Ok((key.clone(), text(&key)?))).collect::<Result<_, Flaw>>()?,
            ..Card::default()
        })
    }
}

fn usual_zone(name: &str) -> Zone {
    let zone = Zone { name: name.to_owned(), label: label_of(name), ..Zone::default() };
    match name {
        "deck" => Zone { label: "Draw pile".into(), seen_by: SeenBy::Nobody, shape: Shape::Pile, ..zone },
        GameFile::HAND => Zone { each: Each::Seat, seen_by: SeenBy::Owner, ..zone },
        _ => zone,
    }
}

/// `draw_to_play` as "Draw to play".
pub(super) fn label_of(name: &str) -> String {
    crate::text::capitalised(&name.replace('_', " "))
}

fn plain(value: &Value) -> Option<Plain> {
    let word = || {
        value
            .as_string()
            .filter(|it| it.as_bytes().len() <= limits::NAME)
            .map(|it| Plain::Word(it.to_string_lossy()))
    };
    value.as_boolean().map(Plain::Switch).or_else(|| whole_number(value).map(Plain::Number)).or_else(word)
}

fn players(value: &Value) -> Option<(u8, u8)> {
    let written = whole_number(value).map(|number| number.to_string()).or_else(|| words(value, 10))?;
    let (least, most) = written.split_once(['-', '–']).unwrap_or((&written, &written));
    let (least, most) = (least.trim().parse().ok()?, most.trim().parse().ok()?);
    (1 <= least && least <= most && most <= limits::PLAYERS).then_some((least, most))
}
