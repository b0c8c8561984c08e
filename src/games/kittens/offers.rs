//! A hand's offers: every legal move, and nothing else.

use super::words::Words;
use super::{CardRef, Family, HandView, Kind, Move, Phase, Play, RoundView, Spelt, Window};
use crate::games::context::DISCARDS;
use crate::scene::{Behavior, Offer, OfferKey, Role, Shown, Uses};
use crate::text::{self, counted};

/// Three of these fit in a label.
const SHORT_LABEL: usize = 24;
/// After so many passes a player is asked whether to pass automatically.
const PASSES_BEFORE_THE_QUESTION: u8 = 3;

#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub words: Words<'a>,
    pub hand: &'a HandView,
}

/// An onlooker's Nope and Pass, which stay on the board so that a nope is one tap from anywhere.
pub fn on_the_board(words: Words, round: &RoundView) -> [Offer; 2] {
    let pass = words.context.offer("Pass", &Spelt::from(Move::Pass)).role(Role::Pass);
    [nope(words, round), pass].map(|offer| offer.enabled(round.window().is_some()).shown(Shown::Board(0)))
}

/// Says so when a nope would bring the play back.
fn nope(words: Words, round: &RoundView) -> Offer {
    let label = if round.window().is_none_or(Window::goes_ahead) { "Nope" } else { "Nope the nope" };
    words.context.offer(label, &Move::Nope).role(Role::Risky)
}

impl Offers<'_> {
    /// What a tap on a card does: give it, or play it by itself.
    pub fn tap(self, card: CardRef) -> Option<Offer> {
        let face = self.words.face(card);
        let rule = face.kind.rule();
        let label = format!("{} {}: {}", rule.emoji, rule.name, text::plain(&face.title));
        let offer = if self.hand.moves.contains(&Move::Give(card)) {
            self.send(format!("Give {}", self.words.label(card)), Move::Give(card))
                .short(label)
                .onto(self.hand.round.turn.seat)
        } else if face.kind == Kind::Nope && self.hand.moves.contains(&Move::Nope) {
            nope(self.words, &self.hand.round).onto(DISCARDS)
        } else {
            let plays =
                self.plays().filter(|play| matches!(play, Play::Card { card: own, .. } if *own == card));
            self.aimed(
                OfferKey::of(&card),
                format!("Play {}", self.words.label(card)),
                &plays.collect::<Vec<_>>(),
            )?
            .short(label)
        };
        Some(offer.detail(rule.summary))
    }

    pub fn draw(self) -> Option<Offer> {
        self.hand.moves.contains(&Move::Draw).then(|| self.send("Draw", Move::Draw).role(Role::Main))
    }

    /// All that is not a tap on a card.
    pub fn others(self) -> Vec<Offer> {
        let (name, choices) = match self.hand.round.phase {
            Phase::Defusing { .. } => ("Hide it at an exact depth", self.choices()),
            Phase::Rearranging => ("Choose the order, top card first", self.choices()),
            _ => ("Play a combo", self.combos()),
        };
        let menu =
            (!choices.is_empty()).then(|| Offer::new(OfferKey::of("choices"), name, Behavior::Menu(choices)));
        let auto_pass = if self.hand.auto_pass {
            self.send("Auto-pass: on", Move::AutoPass(false)).detail("Be asked about every play again.")
        } else {
            self.send("Auto-pass: off", Move::AutoPass(true))
                .detail("Be asked only about plays that concern you.")
        };
        let is_asked =
            self.hand.passes_by_hand >= PASSES_BEFORE_THE_QUESTION && self.hand.moves.contains(&Move::Pass);
        let question = is_asked.then(|| {
            self.send("Pass from now on", Move::AutoPass(true))
                .detail("You are still asked about plays that concern you, and can always nope.")
        });
        let buttons = self.hand.moves.iter().filter_map(|legal| self.button(*legal));
        buttons
            .chain(question)
            .chain([auto_pass.role(Role::Setting).with(|it| it.key = OfferKey::of("auto-pass"))])
            .chain(menu)
            .collect()
    }

    fn button(self, legal: Move) -> Option<Offer> {
        let label = match legal {
            Move::Draw => return self.draw(),
            Move::Nope => return Some(nope(self.words, &self.hand.round)),
            Move::Pass => return Some(self.send("Pass", legal).role(Role::Pass)),
            Move::Hide(0) => "Top",
            Move::Hide(depth) if usize::from(depth) == self.hand.round.pile => "Bottom",
            Move::Hide(1) => "Second",
            Move::Hide(2) => "Third",
            Move::HideAtRandom => "Random",
            _ => return None,
        };
        Some(self.send(label, legal))
    }

    fn choices(self) -> Vec<Offer> {
        let label = |legal| match legal {
            Move::Hide(0) => Some("On top".to_owned()),
            Move::Hide(depth) => Some(format!("Under {}", counted(depth, "card"))),
            Move::Arrange(order) => {
                let cards = order.iter().filter_map(|depth| self.hand.memory.at(usize::from(*depth)));
                let labels: Vec<_> =
                    cards.map(|card| text::shorten(&self.words.label(card), SHORT_LABEL)).collect();
                Some(labels.join(" → "))
            }
            _ => None,
        };
        let faces = |legal| match legal {
            Move::Arrange(order) => order
                .iter()
                .filter_map(|depth| self.hand.memory.at(usize::from(*depth)))
                .map(|card| self.words.shown(card))
                .collect(),
            _ => Vec::new(),
        };
        let offer =
            |legal: &Move| Some(self.send(label(*legal)?, *legal).with(|it| it.faces = faces(*legal)));
        self.hand.moves.iter().filter_map(offer).collect()
    }

    fn combos(self) -> Vec<Offer> {
        let opening = |play: &Play| match *play {
            Play::Card { .. } => None,
            Play::Pair { family, .. } => Some(("Pair", family, "Take a random card from a player.")),
            Play::Triple { family, .. } => {
                Some(("Three", family, "Name a card, and get it if the player has one."))
            }
        };
        let plays: Vec<_> = self.plays().collect();
        let combo = |alike: &[Play]| {
            let (size, family, detail) = opening(alike.first()?)?;
            let count = if matches!(alike.first()?, Play::Pair { .. }) { 2 } else { 3 };
            let offer = self.aimed(
                OfferKey::of(&(count, family.0)),
                format!("{size} of {}", self.words.label(family.0)),
                alike,
            )?;
            Some(
                offer
                    .detail(detail)
                    .with(|it| it.uses = Some(Uses { count, among: self.positions_of(family) })),
            )
        };
        plays.chunk_by(|a, b| opening(a) == opening(b)).filter_map(combo).collect()
    }

    fn positions_of(self, family: Family) -> Vec<u16> {
        (0..)
            .zip(&self.hand.cards)
            .filter(|(_, card)| self.hand.kinds.family(**card) == family)
            .map(|(at, _)| at)
            .collect()
    }

    /// One offer for plays that begin alike. It asks at whom, and then for what, where there is a choice.
    fn aimed(self, key: OfferKey, label: String, plays: &[Play]) -> Option<Offer> {
        let at_one_player = |key, label: String, plays: &[Play]| match plays {
            [only] => self.send(label, Move::Play(*only)),
            _ => Offer::new(
                key,
                label,
                Behavior::Choose(plays.iter().filter_map(|play| self.naming(*play)).collect()),
            ),
        };
        let player = |plays: &&[Play]| {
            let seat = plays.first()?.target()?;
            let cards = self.hand.round.seats.get(seat.index()).map_or(0, |view| view.cards);
            Some(
                at_one_player(OfferKey::of(&seat.index()), self.words.context.plain(seat), plays)
                    .detail(counted(cards, "card"))
                    .onto(seat),
            )
        };
        let targets: Vec<_> = plays.chunk_by(|a, b| a.target() == b.target()).collect();
        match targets.as_slice() {
            [] => None,
            [only] => Some(at_one_player(key, label, only).onto(DISCARDS)),
            _ => Some(
                Offer::new(key, label, Behavior::Choose(targets.iter().filter_map(player).collect()))
                    .onto(DISCARDS),
            ),
        }
    }

    fn naming(self, play: Play) -> Option<Offer> {
        let Play::Triple { named, .. } = play else { return None };
        Some(self.send(self.words.label(named.0), Move::Play(play)))
    }

    fn plays(self) -> impl Iterator<Item = Play> {
        self.hand.moves.iter().filter_map(|legal| match legal {
            Move::Play(play) => Some(*play),
            _ => None,
        })
    }

    fn send(self, label: impl Into<String>, chosen: Move) -> Offer {
        self.words.context.offer(label, &Spelt::from(chosen))
    }
}
