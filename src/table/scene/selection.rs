//! What can be done with cards of one's hand: with one tap on a card, or with a selection.

use super::offers::{brief, choosing, discard, exactly, picking, shown};
use super::seldom::Seats;
use super::shared::shared;
use super::{Intent, SceneBuilder, setup};
use crate::scene::{Behavior, Offer, OfferKey, Role, Shown};
use crate::table::{Depth, Direction, Facing, PlaceKey, PlaceName};
use crate::text::{counted, plain};

impl SceneBuilder<'_> {
    /// What a tap on any card of the hand does. While cards are being passed, it would play one by mistake.
    pub(super) fn tap(self) -> Option<Offer> {
        match &self.table.setup {
            _ if self.table.pass.is_some() => None,
            Some(setup) => {
                let button = setup::tapped(setup)?;
                Some(setup::deciding(button, |label, press| exactly(label, &Intent::Button(press), 1..=1)))
            }
            None => shared(&self.table.play_to, |to| {
                vec![exactly(format!("Play to {}", brief(&to.to_string())), &Intent::Play(Facing::Up), 1..=1)]
            })
            .pop(),
        }
    }

    pub(super) fn prompt(self) -> String {
        let Some((_, hand)) = self.viewer else { return String::new() };
        let tap = match &self.table.setup {
            _ if hand.cards.len() + hand.unseen == 0 => None,
            Some(setup) => setup::tapped(setup).map(|button| format!("Tap a card: {}", plain(&button.label))),
            None => Some(format!("Tap a card to play it to {}", self.play_to())),
        };
        match (self.table.pass, tap) {
            (Some((count, way)), _) if hand.passing.is_empty() => {
                format!("Select {} to pass {way}", counted(count, "card"))
            }
            (Some(_), _) => "Waiting for the others to pass".into(),
            (None, Some(tap)) if self.has_the_turn() => format!("Your turn. {tap}"),
            (None, None) if self.has_the_turn() => "Your turn".into(),
            (None, tap) => tap.unwrap_or_default(),
        }
    }

    pub(super) fn for_a_selection(self) -> Vec<Offer> {
        let usual = shared(&self.table.play_to, usual_plays);
        self.pass().into_iter().chain(usual).chain(self.elsewhere()).chain(self.seldom_with_cards()).collect()
    }

    pub(super) fn pass(self) -> Option<Offer> {
        let (count, way) =
            self.table.pass.filter(|_| self.viewer.is_some_and(|(_, it)| it.passing.is_empty()))?;
        Some(exactly(format!("Pass {count} {way}"), &Intent::Pass(way), count..=count).role(Role::Advance))
    }

    pub(super) fn seldom_with_cards(self) -> Vec<Offer> {
        let can_pass = self.table.seats.len() > 1 && self.table.pass.is_none();
        shared((self.seats_but(self.own_seat()), can_pass), seldom_plays)
    }

    pub(super) fn elsewhere(self) -> Option<Offer> {
        let stacks = self.table.piles.iter().filter(|pile| pile.name.is_stack());
        shared(stacks.map(|pile| (pile.key, &pile.name)).collect(), other_places).pop()
    }
}

fn usual_plays(to: &PlaceName) -> Vec<Offer> {
    let to = brief(&to.to_string());
    vec![
        picking(format!("Play to {to}"), &Intent::Play(Facing::Up)).role(Role::Main),
        picking(format!("Play face down to {to}"), &Intent::Play(Facing::Down)),
        discard(),
    ]
}

fn seldom_plays((others, can_pass): (Seats, bool)) -> Vec<Offer> {
    let others = |intent: fn(PlaceKey) -> Intent| {
        others.iter().map(move |(key, name)| picking(plain(name), &intent(*key)))
    };
    let passes = [Direction::Left, Direction::Right, Direction::Across].map(|way| {
        let pass = picking(format!("Pass {way}"), &Intent::Pass(way));
        can_pass.then(|| pass.detail("Everyone passes as many, all at once"))
    });
    let rest = [
        picking("Show to the table", &Intent::Reveal),
        picking("Discard face down", &Intent::Discard(Facing::Down)),
        picking("Return to the deck, shuffled in", &Intent::Return(Depth::Shuffled)),
        picking("Return to the top of the deck", &Intent::Return(Depth::Top)),
        picking("Return to the bottom of the deck", &Intent::Return(Depth::Bottom)),
    ];
    let show = choosing("show", "Show to one player…", others(Intent::ShowTo));
    let give = choosing("give", "Give to…", others(Intent::Give));
    shown(Shown::More, [give].into_iter().chain(passes).chain(rest.map(Some)).chain([show])).collect()
}

fn other_places(stacks: Vec<(PlaceKey, &PlaceName)>) -> Vec<Offer> {
    let menu = |label: &str, face: Facing| {
        let to = |(key, name): &(PlaceKey, &PlaceName)| {
            picking(brief(&name.to_string()), &Intent::PlayTo(*key, face))
        };
        let menu = Behavior::Menu(stacks.iter().map(to).collect());
        (!stacks.is_empty()).then(|| Offer::new(OfferKey::of(&("stacks", face)), label, menu))
    };
    let choices = [
        menu("Play face up to…", Facing::Up),
        menu("Play face down to…", Facing::Down),
        Some(picking("New stack", &Intent::PlayToNew(Facing::Up)).role(Role::Main)),
        Some(picking("New stack, face down", &Intent::PlayToNew(Facing::Down))),
    ];
    choosing("elsewhere", "Play elsewhere…", choices.into_iter().flatten()).into_iter().collect()
}
