//! What a refusal offers as the next step.

use super::Intent;
use super::offers::sending;
use crate::scene::{Offer, PageId, Role};
use crate::table::{Gather, Refusal, Remedy};

pub fn remedy(why: &Refusal) -> Option<Offer> {
    match *why {
        Refusal::TooFewCards { deck, ref remedy, step, .. } => {
            let shuffle = |label, what| sending(label, &Intent::Shuffle(deck, what, step));
            Some(match remedy {
                Remedy::Discards => shuffle("Shuffle", Gather::Discards).role(Role::Main),
                Remedy::Played(_) => {
                    sending("Shuffle it back in", &Intent::ShufflePlayed(deck, step)).role(Role::Main)
                }
                Remedy::Everything => shuffle("Shuffle everything back", Gather::Everything),
                Remedy::Hands => shuffle("Shuffle everything back", Gather::Everything).role(Role::Risky),
            })
        }
        Refusal::Unknown { kind: "deck", .. } | Refusal::DeckGone | Refusal::PerhapsFaulty(..) => {
            Some(Offer::browsing("List the decks", PageId::Decks))
        }
        Refusal::OutOfTurn { press, .. } => {
            Some(sending("Do it anyway", &Intent::Button(press?)).role(Role::Risky))
        }
        _ => None,
    }
}
