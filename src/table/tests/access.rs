//! Who may touch a place, and who sees into it.

use super::stage::*;
use crate::table::*;

fn faces(cards: &[Lying]) -> usize {
    cards.iter().filter_map(|card| card.seen.card()).count()
}

#[test]
fn anothers_own_copy_is_out_of_reach_by_key_as_it_is_by_name() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Starter", 1, "Starter discards"));
    stage.act(BO, drawing("Kingdom", 1, "hand"));
    for pile in ["Starter", "Starter discards"] {
        let key = stage.key(ADA, pile);
        let hers = || Grab::new(PlaceRef::Key(key), Which::Top(Count::ONE));
        let seen_pile = SeenPile(key, stage.table.piles.shrunk(stage.place(ADA, pile)));
        let attempts = [
            moving(hers(), PlaceRef::Hand, None),
            moving(top("hand", 1), PlaceRef::Key(key), None),
            Action::Peek { from: PlaceRef::Key(key), count: Count::ONE },
            Action::Show { cards: hers(), to: player(CY) },
            Action::Adjust { cards: hers(), change: CardChange::Facing(None) },
            Action::TakeDiscard(seen_pile),
            Action::TakeTrick(seen_pile),
            Action::Deal(Deal { deck: DeckRef::Pile(key), ..dealing("", 1, &[BO]) }),
        ];
        for action in attempts {
            assert!(matches!(stage.refusal(BO, action.clone()), Refusal::AnothersCopy { .. }), "{action:?}");
        }
        stage.act(ADA, moving(hers(), PlaceRef::Hand, None));
    }
}

#[test]
fn only_a_stack_can_be_taken_as_a_trick() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 1, "hand"));
    let deck = SeenPile(stage.key(ADA, "Standard"), 1);
    assert!(matches!(stage.refusal(BO, Action::TakeTrick(deck)), Refusal::NotAStack(_)));
}

#[test]
fn a_zone_shows_its_cards_to_those_whom_it_names_and_to_nobody_else() {
    // The owner, another player, the host, and the board.
    let expected = [
        (SeenBy::Everyone, [true, true, true, true]),
        (SeenBy::Owner, [true, false, false, false]),
        (SeenBy::Nobody, [false, false, false, false]),
        (SeenBy::Others, [false, true, false, false]),
        (SeenBy::Host, [true, false, true, false]),
    ];
    for (seen_by, expected) in expected {
        let mut stage = Stage::new();
        stage.act(BO, Action::Join);
        stage.act(CY, Action::SetHost(Some(person(CY))));
        stage.act(ADA, Action::NewZone { name: "Vault".into(), seen_by });
        let events = stage.act(ADA, drawing("Standard", 2, "Vault"));
        let viewers = [Some(ADA), Some(BO), Some(CY), None];
        assert_eq!(
            viewers.map(|who| faces(&stage.pile(who, "ada's Vault").lying) > 0),
            expected,
            "{seen_by:?}"
        );
        assert_eq!(viewers.map(|who| !stage.seen(who, &events).is_empty()), expected, "{seen_by:?}");
        let taken = stage.attempt(BO, moving(top("ada's Vault", 1), PlaceRef::Hand, None));
        assert_eq!(taken.is_ok(), seen_by == SeenBy::Everyone, "{seen_by:?}");
    }
}

#[test]
fn a_hand_that_faces_outwards_is_seen_by_all_but_its_holder() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::SetHands(SeenBy::Others));
    let dealt = stage.act(ADA, Action::Deal(dealing("Standard", 3, &[ADA, BO])));
    assert_eq!(stage.seen(ADA, &dealt), stage.cards(BO, "hand"));
    assert_eq!(stage.view(ADA).seats.iter().map(|seat| faces(&seat.hand)).collect::<Vec<_>>(), [0, 3]);
    assert!(stage.view(None).seats.iter().all(|seat| faces(&seat.hand) == 0));
    let hand =
        TableViews::new(stage.table.clone().into()).hand(person(ADA).id).reveal_to(person(ADA).id).unwrap();
    assert_eq!((hand.cards.len(), hand.unseen), (0, 3));

    let by_name = Picked::Named(stage.cards(ADA, "hand")[0].clone());
    let peek = Action::Peek { from: PlaceRef::Hand, count: Count::ONE };
    for action in [Action::FromHand { cards: by_name, act: HandAct::Discard(Facing::Up) }, peek] {
        assert!(matches!(stage.refusal(ADA, action), Refusal::Unseen(_)));
    }
    assert_eq!(stage.refusal(BO, Action::SetHands(SeenBy::Owner)), Refusal::HandsInUse);
}

#[test]
fn each_players_zone_goes_by_its_bare_name_for_them_and_leaves_with_them() {
    let mut stage = Stage::new();
    for who in [ADA, BO] {
        stage.act(who, Action::NewZone { name: "Field".into(), seen_by: SeenBy::Owner });
        stage.act(who, drawing("Standard", who + 1, "field"));
    }
    assert_eq!([stage.cards(ADA, "Field").len(), stage.cards(ADA, "bo's Field").len()], [1, 2]);
    stage.act(BO, Action::Leave(None));
    assert_eq!((stage.table.stacks.len(), stage.cards(ADA, "Standard discards").len()), (1, 2));
    assert_eq!(faces(&stage.pile(ADA, "Standard discards").lying), 0);
}

#[test]
fn a_host_alone_peeks_searches_takes_and_resets() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::Deal(dealing("Standard", 2, &[ADA, BO])));
    stage.act(ADA, Action::SetHost(Some(person(ADA))));
    let search = Grab::new(typed("Kingdom"), Which::Named("Duchy".into(), Count::ONE));
    let deeds = [
        Action::Peek { from: typed("Standard"), count: Count::ONE },
        Action::Show { cards: top("Standard", 1), to: player(CY) },
        moving(search, PlaceRef::Hand, None),
        Action::Take(player(BO)),
        Action::SetHost(Some(person(ADA))),
    ];
    for behavior in deeds {
        assert!(matches!(stage.refusal(BO, behavior.clone()), Refusal::HostOnly { .. }), "{behavior:?}");
        stage.act(ADA, behavior);
    }
    assert!(matches!(stage.refusal(BO, Action::Reset { seen: stage.table.step }), Refusal::HostOnly { .. }));
}

#[test]
fn erasing_somebody_takes_their_name_off_zones_the_sheet_and_a_lobby() {
    let mut stage = Stage::with(&[include_str!("../../../decks/setups/rummy.toml")]);
    let mut events = stage.act(ADA, Action::NewZone { name: "Field".into(), seen_by: SeenBy::Owner });
    events.extend(stage.act(ADA, Action::ScoreRound { round: None, points: vec![(player(ADA), 3)] }));
    events.extend(stage.act(BO, Action::Turn(TurnChange::To(player(ADA)))));
    stage.act(ADA, Action::OpenLobby("Rummy".into()));
    stage.table.forget(person(ADA).id);
    events.iter_mut().for_each(|event| event.forget(person(ADA).id));
    let left =
        format!("{events:?}{}", String::from_utf8_lossy(&rmp_serde::to_vec_named(&stage.table).unwrap()));
    assert!(!left.contains("ada") && stage.table.users().is_empty(), "{left}");
}
