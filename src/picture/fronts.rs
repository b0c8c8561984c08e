//! Reaches a scene's face-up cards, so that their picture files can be fetched after it is laid out.

use super::{CardFace, Front, Scene};

impl Scene {
    /// The face-up cards, in the order in which the scene lists them.
    pub fn fronts_mut(&mut self) -> Vec<&mut Front> {
        let faces: Vec<&mut CardFace> = match self {
            Self::Table(table) => {
                table.piles.iter_mut().flat_map(|pile| &mut pile.cards).map(|(face, _)| face).collect()
            }
            Self::Spread(spread) => spread.slots.iter_mut().map(|slot| &mut slot.card).collect(),
            Self::Hand(cards) => cards.iter_mut().collect(),
            Self::Game(game) => return game.discard.iter_mut().collect(),
        };
        let fronts = faces.into_iter().filter_map(|face| match face {
            CardFace::Front(front) => Some(front),
            CardFace::Back { .. } => None,
        });
        fronts.collect()
    }
}
