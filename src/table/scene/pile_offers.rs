//! The offers on a pile, and on the cards that lie in it.

use super::intent::{OnCards, OnPile};
use super::offers::{asking, exactly, question, sending};
use super::shared::shared;
use super::{Intent, SceneBuilder};
use crate::scene::{Offer, PageId, PileId, PileKind, Role, Shown, Subject};
use crate::table::{Gather, PileView, PlaceKey, PlaceName, limits};

/// All that a pile's offers depend on, set-ups apart.
#[derive(Hash)]
struct PileFacts {
    key: PlaceKey,
    kind: PileKind,
    may_take: bool,
    is_empty: bool,
    has_several: bool,
    fanned: bool,
    /// All the cards that are drawn lie face up.
    is_open: bool,
    has_upright: bool,
    has_sideways: bool,
    has_counters: bool,
    /// There is somebody to deal to.
    has_players: bool,
}

fn seldom(offer: Offer) -> Offer {
    offer.shown(Shown::More)
}

fn free_offers(pile: PileFacts) -> Vec<Offer> {
    let id = PileId(pile.key.0);
    let whole = |label: &str, what| sending(label, &Intent::Pile(pile.key, what)).about(Subject::Pile(id));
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
    let has_cards = !pile.is_empty && pile.may_take;
    let deal = ask("Deal…", question("How many each?", "A number, or all", "5"), OnPile::Deal);
    let peek = ask("Peek…", question("At how many?", "A number, or all", "1"), OnPile::Peek);
    let can_deal = has_cards && pile.has_players;
    let offers = match pile.kind {
        PileKind::Draw => vec![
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
        PileKind::Discards => vec![
            (has_cards, cards("Take to hand", OnCards::ToHand)),
            (pile.has_several, Offer::browsing("Look through", PageId::Pile(id))),
            (has_cards, gather("Shuffle back in", Gather::Discards)),
        ],
        PileKind::Stack | PileKind::Trick => {
            vec![
                (has_cards, cards("Flip", OnCards::Flip)),
                (has_cards, cards("Take to hand", OnCards::ToHand)),
                (has_cards && pile.has_several, whole("Shuffle", OnPile::Shuffle)),
                (
                    has_cards,
                    whole(if pile.fanned { "Square up" } else { "Fan out" }, OnPile::Fan(!pile.fanned)),
                ),
                (has_cards && pile.has_several && pile.is_open, whole("Sort", OnPile::Sort)),
                (can_deal, deal),
                (has_cards && !pile.is_open, peek),
                (pile.may_take, seldom(ask("Rename…", question("Its new name", "", ""), OnPile::Rename))),
                (
                    pile.may_take,
                    risky(whole("Remove", OnPile::Remove), "Remove this stack, and discard its cards?"),
                ),
                (has_cards && pile.has_upright, seldom(cards("Turn sideways", OnCards::Sideways(true)))),
                (has_cards && pile.has_sideways, cards("Turn upright", OnCards::Sideways(false))),
                (has_cards, seldom(cards("Add a counter", OnCards::Count(1)))),
                (has_cards && pile.has_counters, seldom(cards("Remove a counter", OnCards::Count(-1)))),
            ]
        }
    };
    offers.into_iter().filter(|(can_work, _)| *can_work).map(|(_, offer)| offer).collect()
}

impl SceneBuilder<'_> {
    pub(super) fn pile_offers(self, pile: &PileView) -> Vec<Offer> {
        let kind = match &pile.name {
            PlaceName::Draw(_) => Some(PileKind::Draw),
            PlaceName::Discards(_) => Some(PileKind::Discards),
            name => name.is_stack().then_some(PileKind::Stack),
        };
        let facts = kind.map(|kind| PileFacts {
            key: pile.key,
            kind,
            may_take: pile.may_take,
            is_empty: pile.size == 0,
            has_several: pile.size > 1,
            fanned: pile.fanned,
            is_open: pile.lying.iter().all(|it| it.face_up),
            has_upright: pile.lying.iter().any(|it| !it.sideways),
            has_sideways: pile.lying.iter().any(|it| it.sideways),
            has_counters: pile.lying.iter().any(|it| it.counters > 0),
            has_players: !self.table.seats.is_empty(),
        });
        let free = facts.map(|facts| shared(facts, free_offers)).unwrap_or_default();
        if self.table.setup.is_none() {
            return free;
        }
        let revealing = [OnCards::Flip, OnCards::Draw, OnCards::ToHand, OnCards::DrawToHand]
            .map(|it| Intent::Cards(pile.key, it).key());
        let second = |offer: Offer| {
            let warning =
                if revealing.contains(&offer.key) { self.warning(pile) } else { offer.warning.clone() };
            let role = if offer.role == Role::Main { Role::Other } else { offer.role };
            seldom(offer).role(role).warning(warning)
        };
        self.of_setup_on(pile).into_iter().chain(free.into_iter().map(second)).collect()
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
