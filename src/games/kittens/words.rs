//! Cards, plays and events in words.

use super::{CardRef, Event, Exit, Family, Kind, Mix, Play, Printed, Secret, Sighting};
use crate::deck::{Card, Color};
use crate::games::context::SceneContext;
use crate::games::seat::Seat;
use crate::scene::{self, Art, Markup};
use crate::text::{self, and_list, counted};

pub const COLOR: Color = Color(0xe8_64_2c);

/// Speaks of one game's players and cards.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub context: &'a SceneContext<'a>,
    pub mix: &'a Mix,
}

impl<'a> Words<'a> {
    pub fn face(self, card: CardRef) -> &'a Printed {
        self.mix.face(card)
    }

    pub fn shown(self, card: CardRef) -> scene::Face {
        shown(self.face(card))
    }

    pub fn name(self, seat: Seat) -> Markup {
        self.context.name(seat)
    }

    /// What a card is called in play: its kind, or for a cat its title.
    pub fn label(self, card: CardRef) -> String {
        let face = self.face(card);
        let rule = face.kind.rule();
        format!(
            "{} {}",
            rule.emoji,
            if face.kind == Kind::Cat { text::plain(&face.title) } else { rule.name.into() }
        )
    }

    pub fn card(self, card: CardRef) -> String {
        text::escape(&self.label(card))
    }

    fn family(self, family: Family) -> String {
        self.card(family.0)
    }

    /// Each sort of card once, with how many there are of it.
    pub fn tally(self, cards: &[CardRef]) -> Vec<String> {
        let labels: Vec<_> = cards.iter().map(|card| self.card(*card)).collect();
        labels.chunk_by(String::eq).filter_map(|same| Some(times(same.first()?, same.len()))).collect()
    }

    pub fn play(self, play: Play) -> String {
        match play {
            Play::Card { card, target: None } => self.card(card),
            Play::Card { card, target: Some(target) } => {
                format!("{} on {}", self.card(card), self.name(target))
            }
            Play::Pair { family, target } => {
                format!("a pair of {} on {}", self.family(family), self.name(target))
            }
            Play::Triple { family, target, named } => {
                format!(
                    "three {} on {}, asking for {}",
                    self.family(family),
                    self.name(target),
                    self.family(named)
                )
            }
        }
    }

    pub fn event(self, event: Event) -> String {
        let name = |seat| self.name(seat);
        let side = |bottom| if bottom { " from the bottom" } else { "" };
        match event {
            Event::Played { seat, play } => format!("{} played {}.", name(seat), self.play(play)),
            Event::Noped { seat, card } => format!("{} answered {}!", name(seat), self.card(card)),
            Event::Cancelled { seat } => format!("The play by {} was cancelled.", name(seat)),
            Event::Drew { seat, bottom } => format!("{} drew a card{}.", name(seat), side(bottom)),
            Event::DrewKitten { seat, bottom, kitten } => {
                format!("{} drew 💥 {}{}!", name(seat), text::name(&self.face(kitten).title), side(bottom))
            }
            Event::Defused { seat, card } => {
                format!("{} defused it with 🧯 {}.", name(seat), text::name(&self.face(card).title))
            }
            Event::Hid { seat } => format!("{} hid the kitten in the pile.", name(seat)),
            Event::Peeked { seat } => format!("{} looked at the top of the pile.", name(seat)),
            Event::Rearranged { seat } => format!("{} put the top cards back, in some order.", name(seat)),
            Event::Shuffled => "The pile was shuffled.".into(),
            Event::Reversed => "The order of play turned around.".into(),
            Event::Attacked { seat, turns } => format!("{} must take {turns} turns.", name(seat)),
            Event::Gave { from, to } => format!("{} gave {} a card.", name(from), name(to)),
            Event::Stole { from, to, named } => {
                let what = named.map_or_else(|| "a card".into(), |named| self.family(named));
                format!("{} took {what} from {}.", name(to), name(from))
            }
            Event::GotNothing { from, to } => format!("{} got nothing from {}.", name(to), name(from)),
            Event::TimedOut { seat } => self.context.timed_out(seat),
            Event::Out { seat, exit: Exit::Exploded } => format!("{} exploded!", name(seat)),
            Event::Out { seat, exit: Exit::Left } => format!("{} left, taking a kitten along.", name(seat)),
            Event::Out { seat, exit: Exit::Idle } => {
                format!(
                    "{} ran out of time three times in a row and is out, along with a kitten.",
                    name(seat)
                )
            }
        }
    }

    pub fn sighting(self, viewer: Seat, sighting: &Sighting) -> String {
        match (&sighting.secret, sighting.event) {
            (Secret::Card(card), Event::Gave { from, to } | Event::Stole { from, to, .. })
                if to == viewer =>
            {
                format!("You got {} from {}.", self.card(*card), self.name(from))
            }
            (Secret::Card(card), Event::Gave { to, .. } | Event::Stole { to, .. }) => {
                format!("{} got your {}.", self.name(to), self.card(*card))
            }
            (Secret::Card(card), _) => format!("You drew {}.", self.card(*card)),
            (Secret::Top(cards), event) => {
                let cards: Vec<_> = cards.iter().map(|card| self.card(*card)).collect();
                let verb = if matches!(event, Event::Rearranged { .. }) { "left" } else { "saw" };
                format!("You {verb}, from the top: {}.", and_list(&cards))
            }
            (Secret::Hidden { depth: 0, .. }, _) => "You hid the kitten on top.".into(),
            (Secret::Hidden { depth, .. }, _) => {
                format!("You hid the kitten under {}.", counted(*depth, "card"))
            }
        }
    }
}

/// A card as scenes show it.
pub fn shown(face: &Printed) -> scene::Face {
    let rule = face.kind.rule();
    let card = Card {
        name: face.title.clone(),
        subtitle: face.subtitle.clone(),
        text: face.text.clone(),
        image: face.image.clone(),
        kind: rule.name.to_owned(),
        fields: vec![(format!("{} {}", rule.emoji, rule.name), rule.summary.to_owned())],
        ..Card::default()
    };
    scene::Face::own(card, COLOR).with_art(Art::Emblem(rule.key))
}

/// A card on one line: its title and its kind.
pub fn heading(face: &Printed) -> String {
    let rule = face.kind.rule();
    format!("{} {} · {}", rule.emoji, text::bold(&face.title), rule.name)
}

/// A card's subtitle and text.
pub fn flavor(face: &Printed) -> String {
    let subtitle = Some(text::name(&face.subtitle)).filter(|it| !it.is_empty()).map(|it| format!("*{it}*"));
    let lines: Vec<_> = subtitle.into_iter().chain([face.text.clone()]).filter(|it| !it.is_empty()).collect();
    lines.join("\n")
}

fn times(what: &str, count: usize) -> String {
    if count == 1 { what.to_owned() } else { format!("{what} ×{count}") }
}

pub fn rules() -> Markup {
    let kinds = Kind::ALL.iter().map(|kind| kind.rule());
    let kinds: Vec<_> =
        kinds.map(|rule| format!("{} **{}**: {}", rule.emoji, rule.name, rule.summary)).collect();
    format!(
        "You start with a defuse and seven more cards. The pile hides one kitten fewer than there are players. On \
         your turn, play as many cards as you like, then draw one. Be the last player left.\n\n{}\n\n\
         **Combos.** Two cards of one kind (for cats, of one title) take a random card from a player. Three name a \
         card, and get it if the player has one. The cards' own effects do not happen.\n\
         **Nopes.** After every play the others may press Nope or Pass. The play is settled when all have passed or \
         time is up. A kitten or a defuse cannot be noped, and cancelled cards are lost. With Auto-pass on, you are \
         waited for only when a play concerns you; otherwise you have four seconds to nope, whatever you hold.\n\
         **Attacks.** If you attack while under attack, your unfinished turns go along with the two new ones.\n\
         **Time.** When your time is up, the bot moves for you, usually by drawing. Three times in a row and you \
         are out.",
        kinds.join("\n")
    )
}

/// A card that stands for its whole kind.
pub fn emblem(kind: Kind) -> scene::Face {
    let (id, subtitle, text) = Default::default();
    shown(&Printed { id, kind, title: kind.rule().name.into(), subtitle, text, image: None })
}
