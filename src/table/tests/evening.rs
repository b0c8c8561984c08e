//! What users of other card tools have asked for.

use super::stage::*;
use crate::deck::DeckId;
use crate::table::*;

#[test]
fn a_random_card_is_discarded_or_taken_in_one_step_and_the_discards_keep_their_order() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 12, "hand"));
    let held = stage.cards(ADA, "hand");
    for _ in 0..10 {
        stage.act(
            ADA,
            Action::FromHand { cards: Picked::Named("Random".into()), act: HandAct::Discard(Facing::Up) },
        );
    }
    let mut discards = stage.cards(ADA, "Standard discards");
    assert!(!held.starts_with(&discards) && !held.iter().rev().take(10).eq(&discards));
    let mut depths = Vec::new();
    for _ in 0..5 {
        let any = Grab::new(typed("Standard discards"), Which::Random(Count::ONE));
        let events = stage.act(BO, moving(any, PlaceRef::Hand, None));
        let at = discards.iter().position(|card| *card == stage.seen(None, &events)[0]).unwrap();
        depths.push(discards.len() - at);
        discards.remove(at);
        assert_eq!(stage.cards(ADA, "Standard discards"), discards);
    }
    assert!(depths.iter().any(|depth| *depth > 1));
}

#[test]
fn a_stack_is_dealt_from_as_a_deck_is() {
    let mut stage = Stage::new();
    stage.act(ADA, moving(top("Standard", 5), typed("Kitty"), None));
    let kitty = stage.cards(ADA, "Kitty");
    let short = stage.refusal(ADA, Action::Deal(dealing("Kitty", 3, &[ADA, BO])));
    assert!(matches!(short, Refusal::PileTooShort { needed: 6, left: 5, .. }));
    let events = stage.act(ADA, Action::Deal(dealing("kitty", 2, &[ADA, BO])));
    assert_eq!(
        [ADA, BO].map(|who| stage.cards(who, "hand")),
        [[4, 2], [3, 1]].map(|hand| hand.map(|at| kitty[at].clone()))
    );
    assert_eq!((stage.seen(BO, &events), stage.seen(None, &events)), (stage.cards(BO, "hand"), vec![]));
}

#[test]
fn one_player_alone_is_shown_a_card_or_the_top_of_a_pile() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 1, "hand"));
    let viewers = [Some(ADA), Some(BO), Some(CY), None];
    let events = stage.act(ADA, Action::Show { cards: top("hand", 1), to: player(BO) });
    assert_eq!(viewers.map(|who| stage.seen(who, &events).len()), [1, 1, 0, 0]);
    let events = stage.act(ADA, Action::Show { cards: top("Standard", 3), to: player(BO) });
    assert_eq!(viewers.map(|who| stage.seen(who, &events).len()), [0, 3, 0, 0]);
    assert_eq!(stage.seen(BO, &events)[0], stage.cards(ADA, "Standard")[50]);
    assert_eq!((&events[0].facts.what, events[0].facts.count), (&What::ShowedTo, 3));
}

#[test]
fn tarot_is_read_from_the_major_arcana_alone_and_without_reversals() {
    let mut stage = Stage::new();
    let sieve = Sieve { only: Some("major".into()), reversals: Some(false) };
    let draw =
        Action::Draw(Draw { count: Count::All, sieve, ..Draw::one(DeckId::of("Tarot"), DrawTo::Show) });
    let events = stage.act(ADA, draw.clone());
    let cards = events[0].view(&stage.table.shelf, None).cards;
    assert_eq!(cards.len(), 22);
    assert!(cards.iter().all(|card| !card.reversed && card.card().subtitle.starts_with("Major Arcana")));
    assert_eq!(stage.act(ADA, draw)[0].facts.what, What::TooFewOf("Major Arcana".into()));
}
