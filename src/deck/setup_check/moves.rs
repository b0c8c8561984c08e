//! Checks one move of a set-up.

use std::sync::Arc;

use super::scope::Scope;
use crate::deck::limits::MAX_PLAYERS;
use crate::deck::names::fold;
use crate::deck::setup::button::{Amount, Instruction, Op, Passing, Site, Tally, Transfer, Whom};
use crate::deck::setup::draft::MoveDraft;
use crate::deck::{Deck, Fault};

const VERBS: &str = "move, shuffle, reveal, show, judge, award, rotate, straighten, add, set, turn or round";

impl Scope<'_> {
    /// `decks` are those that a named card may be from.
    pub fn step(&self, written: &MoveDraft, decks: &[Arc<Deck>]) -> Result<Instruction, Fault> {
        let (verb, value) = self.verb(written)?;
        let is_stack = |site| matches!(site, Site::Stack(_));
        let is_one_stack = |site| is_stack(site) && !self.is_split(site);
        let site = |fits: &dyn Fn(Site) -> bool, fitting| self.site_where(verb, value, fits, fitting);
        let only = |word: &str| match fold(value) == word {
            true => Ok(()),
            false => Err(self.cannot_be(verb, value, &format!("{verb} = \"{word}\""))),
        };
        let number =
            || value.trim().parse::<i32>().map_err(|_| self.cannot_be(verb, value, "a whole number"));
        let op = match verb {
            "move" => Op::Move(self.transfer(written, decks)?),
            "shuffle" => Op::Shuffle(site(
                &|it| is_one_stack(it) || matches!(it, Site::Deck(_)),
                "a deck or one stack",
            )?),
            "reveal" => Op::Reveal(site(&|it| is_one_stack(it) || it == Site::Hand, "hand, or one stack")?),
            "show" => {
                self.needs_a_player(verb)?;
                let fits = |it| is_one_stack(it) || matches!(it, Site::Hand | Site::Selected);
                Op::Show(site(&fits, "hand, selected, or one stack")?)
            }
            "judge" => Op::Judge(site(&is_one_stack, "the name of one stack")?),
            "straighten" => Op::Straighten(site(&is_one_stack, "the name of one stack")?),
            "award" => only("selected").and(self.needs_cards_on_a_stack(verb)).map(|()| Op::Award)?,
            "rotate" => only("selected").and(self.needs_cards_on_a_stack(verb)).map(|()| Op::Rotate)?,
            "add" => Op::Add(self.tally(&written.to)?, number()?),
            "set" => match self.tally(&written.to)? {
                Tally::Selected => {
                    return Err(self.cannot_be("to", &written.to, "points, or a counter's name"));
                }
                tally => Op::Set(tally, number()?),
            },
            "turn" => Op::Turn(match fold(value).as_str() {
                "next" => Passing::Next,
                "me" => Passing::Me,
                "reverse" => Passing::Reverse,
                "chosen" => self.needs_a_player(verb).map(|()| Passing::Chosen)?,
                _ => return Err(self.cannot_be(verb, value, "next, me, chosen or reverse")),
            }),
            _ => only("next").map(|()| Op::Round)?,
        };
        let players = Some(written.players.as_str()).filter(|it| !it.is_empty());
        let players = players.map(|it| self.span("players", it, MAX_PLAYERS)).transpose()?;
        Ok(Instruction { whom: self.whom(verb, &written.whom, &op)?, op, players })
    }

    /// The move's one verb and its value, provided that the other keys go with it.
    fn verb<'m>(&self, it: &'m MoveDraft) -> Result<(&'static str, &'m str), Fault> {
        let verbs = [
            ("move", &it.amount),
            ("shuffle", &it.shuffle),
            ("reveal", &it.reveal),
            ("show", &it.show),
            ("judge", &it.judge),
            ("award", &it.award),
            ("rotate", &it.rotate),
            ("straighten", &it.straighten),
            ("add", &it.add),
            ("set", &it.set),
            ("turn", &it.turn),
            ("round", &it.round),
        ];
        let mut verbs = verbs.into_iter().filter(|(_, value)| !value.is_empty());
        let (verb, value) = verbs.next().ok_or_else(|| {
            self.at("move").fault("the move does not say what to do", format!("Start it with {VERBS}."))
        })?;
        if let Some((second, _)) = verbs.next() {
            let cause = format!("one move has both `{verb}` and `{second}`");
            return Err(self.at(second).fault(cause, "Write each in braces of its own."));
        }
        let others = [
            ("to", !it.to.is_empty() && !matches!(verb, "add" | "set")),
            ("from", !it.from.is_empty()),
            ("face", !it.face.is_empty()),
            ("card", !it.card.is_empty()),
            ("refill", !it.refill.is_empty()),
            ("up_to", it.up_to),
            ("once", it.once),
        ];
        match others.into_iter().find(|(_, is_there)| *is_there && verb != "move") {
            Some((key, _)) => {
                Err(self.at(key).fault(format!("`{key}` does not go with `{verb}`"), "Remove it."))
            }
            None => Ok((verb, value)),
        }
    }

    fn transfer(&self, written: &MoveDraft, decks: &[Arc<Deck>]) -> Result<Transfer, Fault> {
        let is_one_pile = |site| !self.is_split(site) && site != Site::Selected;
        let pile = |key, name| self.site_where(key, name, is_one_pile, "one pile, such as deck or hand");
        let (amount, from) = match (fold(&written.amount).as_str(), written.amount.trim().parse()) {
            ("selected", _) if written.from.is_empty() => (Amount::All, self.site("move", "selected")?),
            ("selected", _) => {
                let cause = "selected cards come from where they were selected";
                return Err(self.at("from").fault(cause, "Give `from` to the button, not to this move."));
            }
            ("all", _) => (Amount::All, pile("from", &written.from)?),
            ("players", _) => (Amount::Players, pile("from", &written.from)?),
            (_, Ok(count @ 1..)) => (Amount::Exactly(count), pile("from", &written.from)?),
            _ => {
                return Err(self.cannot_be(
                    "move",
                    &written.amount,
                    "a number of cards, all, players or selected",
                ));
            }
        };
        if from == Site::Chosen && self.needs_a_player("from").is_ok() {
            let hint = "Write from = \"hand\", for = \"chosen\".";
            return Err(self.at("from").fault("a player is no place to take cards from", hint));
        }
        let to =
            self.site_where("to", &written.to, |to| to != from && to != Site::Selected, "another place")?;
        let face_up = match fold(&written.face).as_str() {
            "" => None,
            "up" => Some(true),
            "down" if !self.is_split(to) => Some(false),
            "down" => {
                return Err(self.cannot_be("face", &written.face, "up, since a split stack shows its cards"));
            }
            _ => return Err(self.cannot_be("face", &written.face, "up or down")),
        };
        let refill = Some(written.refill.as_str()).filter(|it| !it.is_empty());
        let refill = refill
            .map(|name| self.site_where("refill", name, |it| is_one_pile(it) && it != from, "another pile"));
        let card = Some(written.card.as_str()).filter(|it| !it.is_empty()).map(|name| self.card(name, decks));
        let (up_to, once) = (written.up_to, written.once);
        Ok(Transfer {
            amount,
            from,
            to,
            face_up,
            card: card.transpose()?,
            up_to,
            refill: refill.transpose()?,
            once,
        })
    }

    /// A card's name as its deck spells it.
    fn card(&self, name: &str, decks: &[Arc<Deck>]) -> Result<String, Fault> {
        // Whether such a button could work would tell everyone where a hidden card is.
        if self.button.is_some() {
            let hint = "Lay the card out on a stack at the start, and take it from there.";
            return Err(self.at("card").fault("a button cannot pick a card by name", hint));
        }
        let find = |deck: &Arc<Deck>| {
            let indexes = deck.card_index().named(name, deck.draft(), self.at("card"))?;
            Ok(indexes
                .iter()
                .find_map(|at| deck.cards().get(*at))
                .map(|card| card.name.clone())
                .unwrap_or_default())
        };
        let none =
            || Err(self.at("card").fault("the set-up has no decks to find a card in", "Add one to `decks`."));
        decks
            .iter()
            .map(find)
            .reduce(|first, next| first.or_else(|fault| next.or(Err(fault))))
            .unwrap_or_else(none)
    }

    /// Nobody presses the start, so what is personal there is for everyone.
    fn whom(&self, verb: &'static str, written: &str, op: &Op) -> Result<Whom, Fault> {
        let written = match fold(written).as_str() {
            "" => None,
            "me" => Some(Whom::Me),
            "everyone" => Some(Whom::Everyone),
            "others" => Some(Whom::Others),
            "chosen" => Some(Whom::Chosen),
            _ => return Err(self.cannot_be("for", written, "me, everyone, others or chosen")),
        };
        let setup = self.setup;
        let is_personal = match op {
            Op::Move(it) => [it.from, it.to].into_iter().any(|site| setup.is_personal(site)),
            Op::Shuffle(site)
            | Op::Reveal(site)
            | Op::Judge(site)
            | Op::Straighten(site)
            | Op::Show(site) => setup.is_personal(*site),
            Op::Add(tally, _) | Op::Set(tally, _) => match tally {
                Tally::Counter(index) => setup.counter(*index).is_some_and(|plan| plan.each),
                tally => *tally == Tally::Points,
            },
            Op::Award | Op::Rotate | Op::Turn(_) | Op::Round => false,
        };
        match (self.button, written) {
            (None, _) if matches!(op, Op::Turn(_) | Op::Round) => Err(self
                .at(verb)
                .fault(format!("`{verb}` cannot be part of the start"), "Put it in a button.")),
            (_, Some(_)) if !is_personal => Err(self.at("for").fault(
                "this move is the same for every player",
                "Remove `for`, or use a hand or something with each = true.",
            )),
            (None, None | Some(Whom::Everyone)) => Ok(if is_personal { Whom::Everyone } else { Whom::Me }),
            (None, Some(_)) => Err(self.at("for").fault("the start is for everyone", "Remove `for`.")),
            (_, Some(Whom::Chosen)) => self.needs_a_player("for").map(|()| Whom::Chosen),
            (_, whom) => Ok(whom.unwrap_or_default()),
        }
    }
}
