//! What can be done with cards of one's hand: with one tap on a card, or with a selection.

use super::offers::{brief, choosing, exactly, picking, shown};
use super::{Intent, SceneBuilder, setup};
use crate::scene::{Behavior, Offer, OfferKey, Role, Shown, Side};
use crate::table::{Depth, Direction, Facing, PlaceKey};
use crate::text::{counted, plain};

/// A card that one tap plays is labelled with its name, or by its place if its holder cannot see it.
fn card_label(position: u16, side: &Side) -> String {
    side.face().map_or_else(|| format!("Card {}", position + 1), |face| face.short())
}

impl SceneBuilder<'_> {
    /// While cards are being passed, a tap would play one by mistake.
    pub(super) fn tap(self, position: u16, side: &Side) -> Option<Offer> {
        let tap = match &self.table.setup {
            _ if self.table.pass.is_some() => return None,
            Some(setup) => {
                let button = setup::tapped(setup)?;
                setup::deciding(button, |label, press| exactly(label, &Intent::Button(press), 1..=1))
            }
            None => exactly(format!("Play to {}", self.play_to()), &Intent::Play(Facing::Up), 1..=1),
        };
        Some(tap.short(card_label(position, side)))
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
        let to = self.play_to();
        let usual = [
            self.pass(),
            Some(picking(format!("Play to {to}"), &Intent::Play(Facing::Up)).role(Role::Main)),
            Some(picking(format!("Play face down to {to}"), &Intent::Play(Facing::Down))),
            Some(self.discard()),
            Some(self.elsewhere()),
        ];
        shown(Shown::Hand, usual).chain(shown(Shown::More, self.seldom_with_cards())).collect()
    }

    pub(super) fn pass(self) -> Option<Offer> {
        let (count, way) =
            self.table.pass.filter(|_| self.viewer.is_some_and(|(_, it)| it.passing.is_empty()))?;
        Some(exactly(format!("Pass {count} {way}"), &Intent::Pass(way), count..=count).role(Role::Advance))
    }

    pub(super) fn discard(self) -> Offer {
        picking("Discard", &Intent::Discard(Facing::Up))
    }

    pub(super) fn seldom_with_cards(self) -> impl Iterator<Item = Option<Offer>> {
        let (table, own) = (self.table, self.own_seat());
        let others = |intent: fn(PlaceKey) -> Intent| {
            let others = table.seats.iter().enumerate().filter(move |(at, _)| Some(*at) != own);
            others.map(move |(_, seat)| picking(plain(&seat.player.name), &intent(seat.key)))
        };
        let can_pass = table.seats.len() > 1 && table.pass.is_none();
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
        [choosing("give", "Give to…", others(Intent::Give))]
            .into_iter()
            .chain(passes)
            .chain(rest.map(Some))
            .chain([show])
    }

    pub(super) fn elsewhere(self) -> Offer {
        let stacks = |label: &str, face: Facing| {
            let stacks = self.table.piles.iter().filter(|pile| pile.name.is_stack());
            let stacks: Vec<_> = stacks
                .map(|pile| {
                    picking(brief(&pile.name.to_string()), &Intent::PlayTo(pile.key, face))
                        .detail(counted(pile.size, "card"))
                })
                .collect();
            (!stacks.is_empty())
                .then(|| Offer::new(OfferKey::of(&("stacks", face)), label, Behavior::Menu(stacks)))
        };
        let choices = [
            stacks("Play face up to…", Facing::Up),
            stacks("Play face down to…", Facing::Down),
            Some(picking("New stack", &Intent::PlayToNew(Facing::Up)).role(Role::Main)),
            Some(picking("New stack, face down", &Intent::PlayToNew(Facing::Down))),
        ];
        Offer::new(
            OfferKey::of("elsewhere"),
            "Play elsewhere…",
            Behavior::Choose(choices.into_iter().flatten().collect()),
        )
    }
}
