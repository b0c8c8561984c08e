//! Checks a set-up against the decks that it names.

mod moves;
mod scope;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use crate::deck::fault::{did_you_mean, quoted};
use crate::deck::limits::{
    MAX_BUTTON_LABEL, MAX_DECK_NAME, MAX_DESCRIPTION, MAX_MOVES, MAX_PLAYERS, MAX_SELECTED, MAX_SETUP_PARTS,
    MAX_STACK_NAME, MAX_STACKS, MAX_START_MOVES,
};
use crate::deck::link::Decks;
use crate::deck::names::fold;
use crate::deck::setup::button::{Audience, Button, Choose, Site, Span};
use crate::deck::setup::draft::{ButtonDraft, SetupDraft};
use crate::deck::setup::model::{SeenBy, Setup};
use crate::deck::tidy::tidy_line;
use crate::deck::{Deck, DeckId, Fault, Spot};

use scope::{RESERVED, Scope};

impl Setup {
    /// `name` and `description` are the file's. Without decks of its own naming, it plays with the file's.
    pub(in crate::deck) fn new(
        draft: SetupDraft,
        (mut name, description): (String, String),
        known: &Decks,
    ) -> Result<Self, Fault> {
        let SetupDraft { players, mut decks, own_decks, hands, host, turns, score_sheet, rules, .. } = draft;
        let SetupDraft { hide, start, stacks, counters, buttons, .. } = draft;
        tidy_line(&mut name);
        if fold(&name).is_empty() {
            let hint = "Give the file one, such as name = \"Whist\".";
            return Err(Spot::Deck { key: "name" }.fault("the set-up has no name", hint));
        }
        Spot::Deck { key: "name" }.limit_length("the set-up's name", &name, MAX_DECK_NAME)?;
        Spot::Deck { key: "description" }.limit_length("the description", &description, MAX_DESCRIPTION)?;
        at("rules").limit_length("the text of the rules", &rules.join("\n"), MAX_DESCRIPTION)?;
        let lists = [("decks", decks.len()), ("own_decks", own_decks.len()), ("stacks", stacks.len())];
        for (key, count) in
            lists.into_iter().chain([("counters", counters.len()), ("buttons", buttons.len())])
        {
            at_most(at(key), key, count, MAX_SETUP_PARTS)?;
        }
        at_most(at("start"), "moves at the start", start.len(), MAX_START_MOVES)?;
        if decks.is_empty() && own_decks.is_empty() {
            let hint = "Name them, as in decks = [\"Standard\"], or add [[cards]] to this file.";
            let own = known
                .get(&DeckId::of(&name))
                .ok_or_else(|| at("decks").fault("the set-up has no decks", hint))?;
            decks.push(own.name().to_owned());
        }
        let (shared, own) =
            (find_decks("decks", &decks, known)?, find_decks("own_decks", &own_decks, known)?);
        let names = |decks: &[Arc<Deck>]| decks.iter().map(|deck| deck.name().to_owned()).collect();
        let hands = hands.filter(|hands| *hands != SeenBy::Owner);
        let (decks, own_decks) = (names(&shared), names(&own));
        let mut setup = Self {
            name,
            description,
            decks,
            own_decks,
            hands,
            host,
            turns,
            score_sheet,
            rules,
            stacks,
            counters,
            ..Self::default()
        };
        let players = if players.is_empty() { "1-8" } else { &players };
        setup.players = setup.scope("setup", 0).span("players", players, MAX_PLAYERS)?;
        setup.check_names()?;
        setup.check_stacks()?;
        at_most(at("hide"), "things to hide", hide.len(), MAX_SETUP_PARTS)?;
        let is_a_pile = |site| matches!(site, Site::Deck(Some(_)) | Site::Stack(_));
        let hidden = |name: &String| {
            setup.scope("setup", 0).site_where("hide", name, is_a_pile, "a deck's or a stack's name")
        };
        setup.hide = hide.iter().map(hidden).collect::<Result<_, _>>()?;

        let decks = [shared, own].concat();
        let start =
            start.iter().enumerate().map(|(index, it)| setup.scope("setup.start", index).step(it, &decks));
        setup.start = start.collect::<Result<_, _>>()?;
        let mut moves_before = 0;
        for (index, written) in buttons.into_iter().enumerate() {
            let button = setup.button(&written, index, moves_before)?;
            moves_before += written.moves.len();
            setup.buttons.push(button);
        }
        Ok(setup)
    }

    fn scope(&self, list: &'static str, index: usize) -> Scope<'_> {
        Scope { setup: self, button: None, list, index }
    }

    fn check_names(&mut self) -> Result<(), Fault> {
        let stacks =
            self.stacks.iter_mut().enumerate().map(|(index, it)| ("setup.stacks", index, &mut it.name));
        let counters =
            self.counters.iter_mut().enumerate().map(|(index, it)| ("setup.counters", index, &mut it.name));
        let mut taken = HashSet::new();
        for (list, index, name) in stacks.chain(counters) {
            let spot = Spot::Block { list, index, key: "name" };
            tidy_line(name);
            spot.limit_length("the name", name, MAX_STACK_NAME)?;
            let folded = fold(name);
            if folded.is_empty() {
                return Err(spot.fault("this has no name", "Give it one, such as name = \"Trick\"."));
            }
            let is_a_deck = list == "setup.stacks" && self.decks.iter().any(|deck| fold(deck) == folded);
            if is_a_deck || RESERVED.contains(&folded.as_str()) || !taken.insert((list, folded)) {
                return Err(spot.fault(
                    format!("{} already means something here", quoted(name)),
                    "Choose another name.",
                ));
            }
        }
        Ok(())
    }

    fn check_stacks(&self) -> Result<(), Fault> {
        let needs_a_host = |spot: Spot, seen_by| match seen_by == SeenBy::Host && !self.host {
            true => {
                Err(spot.fault("the set-up has no host to see the cards", "Add host = true under [setup]."))
            }
            false => Ok(()),
        };
        needs_a_host(at("hands"), self.hands.unwrap_or_default())?;
        for (index, plan) in self.stacks.iter().enumerate() {
            let spot = |key| Spot::Block { list: "setup.stacks", index, key };
            needs_a_host(spot("seen_by"), plan.seen_by)?;
            if matches!(plan.seen_by, SeenBy::Owner | SeenBy::Others) && !plan.each {
                return Err(spot("seen_by").fault("a shared stack has no owner", "Add each = true."));
            }
            if plan.seen_by != SeenBy::Everyone && plan.split.is_some() {
                return Err(
                    spot("split").fault("a split stack cannot be hidden", "Remove `seen_by` or `split`.")
                );
            }
            if plan.sorted && (plan.squared || plan.seen_by != SeenBy::Everyone) {
                let cause = "only a stack whose cards all show can be kept sorted";
                return Err(spot("sorted").fault(cause, "Remove `sorted`, or else `squared` and `seen_by`."));
            }
        }
        for (index, plan) in self.counters.iter().enumerate() {
            if plan.most.is_some_and(|most| !(0..=most).contains(&plan.start)) {
                let spot = Spot::Block { list: "setup.counters", index, key: "most" };
                return Err(
                    spot.fault("the counter starts outside its range", "Keep `start` between 0 and `most`.")
                );
            }
        }
        let size = self.stacks.iter().map(|plan| if plan.each { self.players.most.into() } else { 1 }).sum();
        at_most(at("players"), "stacks at a full table", size, MAX_STACKS)
    }

    /// `moves_before` counts those of the earlier buttons.
    fn button(&self, written: &ButtonDraft, index: usize, moves_before: usize) -> Result<Button, Fault> {
        let scope = self.scope("setup.buttons", index);
        let mut label = written.label.clone();
        tidy_line(&mut label);
        scope.at("label").limit_length("the label", &label, MAX_BUTTON_LABEL)?;
        if label.is_empty() || self.buttons.iter().any(|other| other.label == label) {
            let hint = "Say what it does, as in label = \"Draw from the stock\".";
            return Err(scope.at("label").fault("the button needs a label of its own", hint));
        }
        if written.moves.is_empty() {
            let hint = "Give it moves, as in do = [{ turn = \"next\" }].";
            return Err(scope.at("do").fault(format!("the button {} does nothing", quoted(&label)), hint));
        }
        at_most(scope.at("do"), "moves in one button", written.moves.len(), MAX_MOVES)?;
        if written.who == Audience::Host && !self.host {
            return Err(scope.at("who").fault("the set-up has no host", "Add host = true under [setup]."));
        }
        let choose = match fold(&written.choose).as_str() {
            "" => None,
            "player" => Some(Choose::Player),
            _ => match scope.site("choose", &written.choose)? {
                Site::Stack(index) => Some(Choose::Stack(index)),
                _ => {
                    return Err(scope.cannot_be("choose", &written.choose, "player, or the name of a stack"));
                }
            },
        };
        let select = self.selection(written, &scope, choose)?;
        let mut button = Button {
            label,
            select,
            tap: written.tap,
            choose,
            who: written.who,
            ask: written.ask,
            steps: Vec::new(),
        };
        let scope = |index| Scope { button: Some(&button), ..self.scope("setup.buttons.do", index) };
        let steps = (moves_before..).zip(&written.moves).map(|(index, it)| scope(index).step(it, &[]));
        button.steps = steps.collect::<Result<_, _>>()?;
        Ok(button)
    }

    fn selection(
        &self,
        it: &ButtonDraft,
        scope: &Scope<'_>,
        choose: Option<Choose>,
    ) -> Result<Option<(Span, Site)>, Fault> {
        const ONE: Span = Span { least: 1, most: 1 };
        let span = match it.select.as_str() {
            "" if it.from.is_empty() && choose == Some(Choose::Player) => return Ok(None),
            "" if it.tap || !it.from.is_empty() => ONE,
            "" => return Ok(None),
            written => scope.span("select", written, MAX_SELECTED)?,
        };
        let can_be_seen = |site| matches!(site, Site::Hand | Site::Stack(_) | Site::Discards(_));
        let from = if it.from.is_empty() { "hand" } else { &it.from };
        let from = scope.site_where("from", from, can_be_seen, "hand, discards, or the name of a stack")?;
        let takes_one = if from == Site::Hand { span.contains(1) } else { span == ONE };
        if (it.tap || from != Site::Hand) && (!takes_one || choose.is_some()) {
            let cause = "a tap, or a selection outside the hand, is for one card and no other choice";
            return Err(scope
                .at("select")
                .fault(cause, "Remove `select` and `choose`, or else `tap` and `from`."));
        }
        let is_a_tap_there = |other: &&Button| other.tap && other.select == Some((ONE, from));
        match self.buttons.iter().find(is_a_tap_there).filter(|other| it.tap && other.who == it.who) {
            Some(other) => Err(scope.at("tap").fault(
                format!("a tap there already means {}", quoted(&other.label)),
                "Write select = 1 for this button instead.",
            )),
            None => Ok(Some((span, from))),
        }
    }
}

fn at(key: &'static str) -> Spot {
    Spot::Block { list: "setup", index: 0, key }
}

fn at_most(spot: Spot, what: &str, count: usize, limit: usize) -> Result<(), Fault> {
    match count > limit {
        true => {
            Err(spot.fault(format!("the set-up has {count} {what}, and the limit is {limit}"), "Use fewer."))
        }
        false => Ok(()),
    }
}

fn find_decks(key: &'static str, names: &[String], known: &Decks) -> Result<Vec<Arc<Deck>>, Fault> {
    let mut seen = HashSet::new();
    let find = |name: &String| match known.get(&DeckId::of(name)) {
        Some(deck) if !deck.has_cards_to_deal() => Err(at(key).fault(
            format!("{} has no cards of its own for the table", quoted(name)),
            "Name a deck that is neither a look-up deck nor an enforced game's.",
        )),
        Some(deck) if !seen.insert(deck.id()) => Err(at(key).fault(
            format!("{} is named twice", quoted(name)),
            "For two packs, make a deck that has [[include]] with copies = 2.",
        )),
        // Looking for a named card must not leave a large deck open.
        Some(deck) => deck.read().map_err(|_| crate::deck::link::unreadable(at(key))),
        None => {
            let dealt = known.values().filter(|deck| deck.has_cards_to_deal()).map(|deck| deck.name());
            let hint = did_you_mean(name, dealt, "Add that deck first, or check its name.");
            Err(at(key).fault(format!("there is no deck called {}", quoted(name)), hint))
        }
    };
    names.iter().map(find).collect()
}
