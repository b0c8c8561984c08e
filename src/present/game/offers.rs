//! A hand's controls: every legal move, and nothing else.

use super::control::long_menu;
use super::words::Words;
use super::{GameControl, HandPage, Picking, board};
use crate::kittens::{CardRef, HandView, Move, Phase, Play, Seat, Step};
use crate::present::text::{self, counted};
use crate::present::{Button, Choice, Menu, Style};

/// Three of these fit in a choice's label.
const SHORT_LABEL: usize = 30;

pub struct Offers<'a> {
    pub words: Words<'a>,
    pub hand: &'a HandView,
    pub step: Step,
}

impl Offers<'_> {
    pub fn buttons(&self) -> Vec<Button> {
        let bottom = self.hand.round.pile;
        let button = |chosen: &Move| {
            let (label, style) = match *chosen {
                Move::Draw => ("Draw", Style::Primary),
                Move::Nope => (board::nope_label(&self.hand.round), Style::Danger),
                Move::Pass => ("Pass", Style::Plain),
                Move::Hide(0) => ("Top", Style::Plain),
                Move::Hide(depth) if usize::from(depth) == bottom => ("Bottom", Style::Plain),
                Move::Hide(1) => ("Second", Style::Plain),
                Move::Hide(2) => ("Third", Style::Plain),
                Move::HideAtRandom => ("Random", Style::Plain),
                _ => return None,
            };
            Some(Button::new(label, self.make(*chosen)).style(style))
        };
        self.hand.moves.iter().filter_map(button).collect()
    }

    pub fn menu(&self, picking: Picking, page: u16) -> Menu {
        let placeholder = match (&self.hand.round.phase, picking) {
            (Phase::Favor { .. }, _) => "Give a card".to_owned(),
            (Phase::Defusing { .. }, _) => "Hide it at an exact depth".to_owned(),
            (Phase::Rearranging, _) => "Choose the order, top card first".to_owned(),
            (_, Picking::Nothing) => "Play a card".to_owned(),
            (_, Picking::TripleAt(..)) => "Name a card".to_owned(),
            (_, Picking::Card(card)) => {
                format!("Choose a player for {}", self.words.face(card).kind.rule().name)
            }
            (_, Picking::Pair(_)) => "Choose a player to take a card from".to_owned(),
            (_, Picking::Triple(_)) => "Choose a player to ask for a card".to_owned(),
        };
        let mut choices: Vec<_> =
            self.hand.moves.iter().filter_map(|legal| self.choice(*legal, picking)).collect();
        // The moves that begin alike are listed together, and share a choice until they part.
        choices.dedup_by(|a, b| a.value == b.value);
        long_menu(&placeholder, choices, page, |page| {
            GameControl::Hand(HandPage::Choose(self.step, picking, page))
        })
    }

    fn make(&self, chosen: Move) -> GameControl {
        GameControl::Move(self.step, chosen)
    }

    fn choice(&self, legal: Move, picking: Picking) -> Option<Choice> {
        let control = self.make(legal);
        match legal {
            Move::Play(play) => self.play(play, picking),
            Move::Give(card) => Some(self.card(control, card)),
            Move::Hide(0) => Some(control.choice("On top")),
            Move::Hide(depth) => Some(control.choice(format!("Under {}", counted(depth, "card")))),
            Move::Arrange(order) => {
                let cards = order.iter().filter_map(|depth| self.hand.memory.at(usize::from(*depth)));
                let labels: Vec<_> =
                    cards.map(|card| text::shorten(&self.words.label(card), SHORT_LABEL)).collect();
                Some(control.choice(labels.join(" → ")))
            }
            Move::Draw | Move::Nope | Move::Pass | Move::HideAtRandom => None,
        }
    }

    /// The next choice on the way to this play, if it begins with what has been picked.
    fn play(&self, play: Play, picking: Picking) -> Option<Choice> {
        let whole = self.make(Move::Play(play));
        let further = |picking| GameControl::Hand(HandPage::Choose(self.step, picking, 0));
        match (play, picking) {
            (Play::Triple { family, target, named }, _) if picking == Picking::TripleAt(family, target) => {
                Some(whole.choice(self.words.label(named.0)))
            }
            (Play::Triple { family, target, .. }, _) if picking == Picking::Triple(family) => {
                Some(self.player(further(Picking::TripleAt(family, target)), target))
            }
            _ if picking == beginning(play) => Some(self.player(whole, play.target()?)),
            (_, Picking::Nothing) => {
                let alike = |legal: &&Move| matches!(legal, Move::Play(other) if beginning(*other) == beginning(play));
                let has_options = self.hand.moves.iter().filter(alike).nth(1).is_some();
                Some(self.opening(if has_options { further(beginning(play)) } else { whole }, play))
            }
            _ => None,
        }
    }

    fn opening(&self, control: GameControl, play: Play) -> Choice {
        match play {
            Play::Card { card, .. } => self.card(control, card),
            Play::Pair { family, .. } => control
                .choice(format!("Pair of {}", self.words.label(family.0)))
                .description("Take a random card from a player."),
            Play::Triple { family, .. } => control
                .choice(format!("Three of {}", self.words.label(family.0)))
                .description("Name a card, and get it if the player has one."),
        }
    }

    fn card(&self, control: GameControl, card: CardRef) -> Choice {
        let face = self.words.face(card);
        let rule = face.kind.rule();
        control
            .choice(format!("{} {}: {}", rule.emoji, rule.name, text::plain(&face.title)))
            .description(rule.summary)
    }

    fn player(&self, control: GameControl, seat: Seat) -> Choice {
        let cards = self.hand.round.seats.get(seat.index()).map_or(0, |view| view.cards);
        control.choice(self.words.plain_name(seat)).description(counted(cards, "card"))
    }
}

fn beginning(play: Play) -> Picking {
    match play {
        Play::Card { card, .. } => Picking::Card(card),
        Play::Pair { family, .. } => Picking::Pair(family),
        Play::Triple { family, .. } => Picking::Triple(family),
    }
}
