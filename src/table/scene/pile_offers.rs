//! What is at hand on a pile, and on the cards that lie in it.

use super::intent::{OnCards, OnPile};
use super::offers::{asking, picking, question};
use super::{Intent, Vantage};
use crate::scene::{Offer, Tone};
use crate::table::{Gather, PileView, PlaceName};

impl Vantage<'_> {
    pub(super) fn pile_offers(self, pile: &PileView) -> Vec<Offer> {
        let on = |what| Intent::Pile(pile.key, what);
        let send = |label: &str, what| Offer::send(label, &on(what));
        let has_cards = pile.size > 0 && pile.may_take;
        let deal = asking("Deal…", question("How many each?", "A number, or all", "5"), &on(OnPile::Deal));
        let peek = asking("Peek…", question("At how many?", "A number, or all", "1"), &on(OnPile::Peek));
        let offers = match &pile.name {
            PlaceName::Draw(_) => vec![
                (pile.may_take, send("Draw", OnPile::Draw).tone(Tone::Primary)),
                (
                    pile.may_take,
                    send("Shuffle", OnPile::Gather(Gather::Discards)).detail("The discards go back in"),
                ),
                (has_cards, send("Draw to hand", OnPile::ToHand)),
                (has_cards && !self.table.seats.is_empty(), deal),
                (has_cards, peek),
                (has_cards, send("Shuffle what is left", OnPile::Gather(Gather::Remaining))),
                (
                    pile.may_take,
                    send("Gather everything", OnPile::Gather(Gather::Everything)).tone(Tone::Danger),
                ),
            ],
            PlaceName::Discards(_) => vec![
                (has_cards, send("Take to hand", OnPile::ToHand)),
                (has_cards, send("Shuffle back in", OnPile::Gather(Gather::Discards))),
            ],
            name if name.is_stack() => {
                let is_open = pile.lying.iter().all(|lying| lying.face_up);
                let cards = |label: &str, what| (has_cards, picking(label, &Intent::Cards(pile.key, what)));
                let (sideways, upright) =
                    (pile.lying.iter().any(|it| it.sideways), pile.lying.iter().any(|it| !it.sideways));
                vec![
                    (has_cards, send("Flip", OnPile::Flip)),
                    (has_cards && pile.size > 1, send("Shuffle", OnPile::Shuffle)),
                    (
                        has_cards,
                        send(if pile.fanned { "Square up" } else { "Fan out" }, OnPile::Fan(!pile.fanned)),
                    ),
                    (has_cards && pile.size > 1 && is_open, send("Sort", OnPile::Sort)),
                    (has_cards, send("Take to hand", OnPile::ToHand)),
                    (has_cards && !self.table.seats.is_empty(), deal),
                    (has_cards && !is_open, peek),
                    (pile.may_take, asking("Rename…", question("Its new name", "", ""), &on(OnPile::Rename))),
                    (
                        pile.may_take,
                        send("Remove", OnPile::Remove).detail("Its cards are discarded").tone(Tone::Danger),
                    ),
                    (has_cards && upright, cards("Turn sideways", OnCards::Sideways(true)).1),
                    (has_cards && sideways, cards("Turn upright", OnCards::Sideways(false)).1),
                    cards("Turn over", OnCards::Over),
                    cards("Add a counter", OnCards::Count(1)),
                    (
                        pile.lying.iter().any(|it| it.counters > 0),
                        cards("Remove a counter", OnCards::Count(-1)).1,
                    ),
                ]
            }
            _ => Vec::new(),
        };
        offers.into_iter().filter(|(can_work, _)| *can_work).map(|(_, offer)| offer).collect()
    }
}
