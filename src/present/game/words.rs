//! Cards, plays and events in words.

use crate::ids::Timestamp;
use crate::kittens::{CardRef, Event, Exit, Face, Family, Kind, Lobby, Play, Player, Seat, Secret, Sighting};
use crate::present::text::{self, and_list, counted, length};

/// Speaks of one game's players and cards.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Lobby);

impl<'a> Words<'a> {
    pub fn face(self, card: CardRef) -> &'a Face {
        self.0.mix.face(card)
    }

    /// For labels and pictures, which are not formatted.
    pub fn plain_name(self, seat: Seat) -> String {
        text::plain(self.0.player(seat).map_or("", Player::name))
    }

    pub fn name(self, seat: Seat) -> String {
        self.0.player(seat).map(player).unwrap_or_default()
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
            Event::TimedOut { seat } => format!("{} ran out of time.", name(seat)),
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

    /// The newest events that fit, oldest first.
    pub fn events(self, events: &[Event], most: usize, room: usize) -> String {
        newest_lines(events.iter().map(|event| self.event(*event)), most, room)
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

pub fn player(player: &Player) -> String {
    let robot = if player.user().is_none() { " 🤖" } else { "" };
    format!("{}{robot}", text::bold(player.name()))
}

/// A card on one line: its title and its kind.
pub fn heading(face: &Face) -> String {
    let rule = face.kind.rule();
    format!("{} {} · {}", rule.emoji, text::bold(&face.title), rule.name)
}

/// A card's subtitle and text.
pub fn flavor(face: &Face) -> String {
    let subtitle = Some(text::name(&face.subtitle)).filter(|it| !it.is_empty()).map(|it| format!("*{it}*"));
    let lines: Vec<_> = subtitle.into_iter().chain([face.text.clone()]).filter(|it| !it.is_empty()).collect();
    lines.join("\n")
}

pub fn times(what: &str, count: usize) -> String {
    if count == 1 { what.to_owned() } else { format!("{what} ×{count}") }
}

/// Discord shows this as "in 9 seconds", and counts down by itself.
pub fn countdown(moment: Timestamp) -> String {
    format!("<t:{}:R>", moment.seconds())
}

pub fn duration(seconds: u32) -> String {
    match seconds {
        ..120 => counted(seconds, "second"),
        120..3600 => counted(seconds / 60, "minute"),
        _ => counted(seconds / 3600, "hour"),
    }
}

pub fn newest_lines(lines: impl DoubleEndedIterator<Item = String>, most: usize, room: usize) -> String {
    let mut used = 0;
    let fits = |line: &String| {
        used += length(line) + 1;
        used <= room
    };
    let mut kept: Vec<_> = lines.rev().take(most).take_while(fits).collect();
    kept.reverse();
    kept.join("\n")
}
