//! The offers on a pile, and on the cards that lie in it.

use super::intent::{OnCards, OnPile};
use super::offers::{asking, exactly, question, sending};
use super::{Intent, SceneBuilder};
use crate::scene::{Offer, PageId, PileId, Role, Shown, Subject};
use crate::table::{Gather, PileView, PlaceName, limits};

impl SceneBuilder<'_> {
    pub(super) fn pile_offers(self, pile: &PileView) -> Vec<Offer> {
        let id = PileId(pile.key.0);
        let whole =
            |label: &str, what| sending(label, &Intent::Pile(pile.key, what)).about(Subject::Pile(id));
        let ask = |label: &str, question, what| {
            asking(label, [question], &Intent::Pile(pile.key, what)).about(Subject::Pile(id))
        };
        let some = |label: &str, what, count| {
            exactly(label, &Intent::Cards(pile.key, what), count).about(Subject::Cards(id))
        };
        let cards = |label: &str, what| some(label, what, 1..=limits::CARDS);
        // It takes cards from other places too.
        let gather = |label: &str, what| sending(label, &Intent::Pile(pile.key, OnPile::Gather(what)));
        let risky = |offer: Offer, warning: &str| offer.role(Role::Risky).warning(warning).shown(Shown::More);
        let seldom = |offer: Offer| offer.shown(Shown::More);
        let has_cards = pile.size > 0 && pile.may_take;
        let deal = ask("Deal…", question("How many each?", "A number, or all", "5"), OnPile::Deal);
        let peek = ask("Peek…", question("At how many?", "A number, or all", "1"), OnPile::Peek);
        let can_deal = has_cards && !self.table.seats.is_empty();
        let offers = match &pile.name {
            PlaceName::Draw(_) => vec![
                (pile.may_take, some("Draw", OnCards::Draw, 0..=1).role(Role::Main)),
                (pile.may_take, gather("Shuffle", Gather::Discards).detail("The discards go back in")),
                (has_cards, cards("Draw to hand", OnCards::DrawToHand)),
                (can_deal, deal),
                (has_cards, peek),
                (has_cards, gather("Shuffle what is left", Gather::Remaining).shown(Shown::More)),
                (
                    pile.may_take,
                    risky(
                        gather("Gather everything", Gather::Everything),
                        "Take all of this deck's cards back, hands included?",
                    ),
                ),
                (
                    pile.may_take,
                    risky(
                        sending("Take off the table", &Intent::Pile(pile.key, OnPile::PutAway)),
                        "Take this deck away, with all its cards, hands included?",
                    ),
                ),
            ],
            PlaceName::Discards(_) => vec![
                (has_cards, cards("Take to hand", OnCards::ToHand)),
                (pile.size > 1, Offer::browsing("Look through", PageId::Pile(id))),
                (has_cards, gather("Shuffle back in", Gather::Discards)),
            ],
            name if name.is_stack() => {
                let is_open = pile.lying.iter().all(|lying| lying.face_up);
                let any = |holds: fn(&crate::table::Lying) -> bool| has_cards && pile.lying.iter().any(holds);
                vec![
                    (has_cards, cards("Flip", OnCards::Flip)),
                    (has_cards, cards("Take to hand", OnCards::ToHand)),
                    (has_cards && pile.size > 1, whole("Shuffle", OnPile::Shuffle)),
                    (
                        has_cards,
                        whole(if pile.fanned { "Square up" } else { "Fan out" }, OnPile::Fan(!pile.fanned)),
                    ),
                    (has_cards && pile.size > 1 && is_open, whole("Sort", OnPile::Sort)),
                    (can_deal, deal),
                    (has_cards && !is_open, peek),
                    (pile.may_take, seldom(ask("Rename…", question("Its new name", "", ""), OnPile::Rename))),
                    (
                        pile.may_take,
                        risky(whole("Remove", OnPile::Remove), "Remove this stack, and discard its cards?"),
                    ),
                    (any(|it| !it.sideways), seldom(cards("Turn sideways", OnCards::Sideways(true)))),
                    (any(|it| it.sideways), cards("Turn upright", OnCards::Sideways(false))),
                    (has_cards, seldom(cards("Add a counter", OnCards::Count(1)))),
                    (any(|it| it.counters > 0), seldom(cards("Remove a counter", OnCards::Count(-1)))),
                ]
            }
            _ => Vec::new(),
        };
        let free = offers.into_iter().filter(|(can_work, _)| *can_work).map(|(_, offer)| offer);
        if self.table.setup.is_none() {
            return free.collect();
        }
        let revealing = [OnCards::Flip, OnCards::Draw, OnCards::ToHand, OnCards::DrawToHand]
            .map(|it| Intent::Cards(pile.key, it).key());
        let second = |offer: Offer| {
            let warning =
                if revealing.contains(&offer.key) { self.warning(pile) } else { offer.warning.clone() };
            let role = if offer.role == Role::Main { Role::Other } else { offer.role };
            seldom(offer).role(role).warning(warning)
        };
        self.of_setup_on(pile).into_iter().chain(free.map(second)).collect()
    }

    /// What is asked before a move that no button of the set-up makes shows a card of this pile. Empty if nothing.
    pub(super) fn warning(self, pile: &PileView) -> String {
        let is_hidden = pile.lying.iter().any(|it| it.seen.card().is_none());
        if self.table.setup.is_some() && is_hidden {
            "This shows a hidden card. Go on?".into()
        } else {
            String::new()
        }
    }
}
