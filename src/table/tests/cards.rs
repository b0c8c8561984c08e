//! Moving cards, and what Draw and Play mean to each player.

use super::stage::*;
use crate::deck::DeckId;
use crate::table::*;

fn play(to: PlaceRef) -> HandAct {
    HandAct::Play { to, face: Facing::Up }
}

fn shuffle(deck: &str, what: Gather) -> Action {
    Action::Shuffle { deck: DeckRef::Typed(deck.into()), what, seen: None }
}

fn at(stage: &Stage, name: &str, positions: &[u16]) -> Grab {
    let seen = Some(stage.table.piles.changed(stage.place(ADA, name)));
    Grab { from: PlaceRef::Key(stage.key(ADA, name)), cards: Which::At(positions.to_vec()), seen }
}

#[test]
fn one_move_takes_any_positions_of_several_places_in_the_order_given() {
    let mut stage = Stage::new();
    ["One", "Two"].into_iter().for_each(|stack| drop(stage.act(ADA, drawing("Standard", 4, stack))));
    let (one, two) = (stage.cards(ADA, "One"), stage.cards(ADA, "Two"));
    let from = vec![at(&stage, "One", &[2, 0]), at(&stage, "Two", &[1])];
    stage.act(
        ADA,
        Action::Move(Move { from, to: PlaceRef::HandOf(player(BO)), face: None, depth: Depth::Top }),
    );
    assert_eq!(stage.cards(BO, "hand"), [&one[2], &one[0], &two[1]].map(String::clone));
    assert_eq!(stage.cards(ADA, "One"), [&one[1], &one[3]].map(String::clone));
}

#[test]
fn a_move_is_refused_whole_if_any_place_has_changed_or_a_position_is_wrong() {
    let mut stage = Stage::new();
    ["One", "Two"].into_iter().for_each(|stack| drop(stage.act(ADA, drawing("Standard", 4, stack))));
    let (one, stale) = (at(&stage, "One", &[0]), at(&stage, "Two", &[0]));
    stage.act(BO, drawing("Standard", 1, "Two"));
    let wrong =
        [stale, one.clone(), at(&stage, "Two", &[5]), at(&stage, "Two", &[1, 1]), at(&stage, "Two", &[])];
    for second in wrong {
        let order =
            Move { from: vec![one.clone(), second], to: PlaceRef::Hand, face: None, depth: Depth::Top };
        assert!(matches!(stage.refusal(ADA, Action::Move(order)), Refusal::Changed { .. } | Refusal::Gone));
    }
}

#[test]
fn a_stack_keeps_its_key_through_a_renaming_and_a_namesake_gets_another() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 1, "Old"));
    let key = stage.key(ADA, "Old");
    stage.act(ADA, Action::Stack { stack: typed("Old"), change: StackChange::Rename("New".into()) });
    stage.act(ADA, drawing("Standard", 2, "Old"));
    assert!(stage.key(ADA, "New") == key && stage.key(ADA, "Old") != key);
    assert_eq!(stage.table.place_by_key(key), Ok(stage.place(ADA, "New")));
}

#[test]
fn a_card_put_into_a_players_own_deck_stays_in_it_until_that_starts_afresh() {
    let mut stage = Stage::new();
    let duchy = Grab::new(typed("Kingdom"), Which::Named("Duchy".into(), Count::ONE));
    stage.act(ADA, moving(duchy, typed("Starter discards"), None));
    assert_eq!(stage.cards(ADA, "Starter discards"), ["Duchy"]);
    for _ in 0..2 {
        stage.act(ADA, shuffle("Starter", Gather::Discards));
        stage.act(ADA, drawing("Starter", 4, "hand"));
        stage.with_cards(ADA, 4, HandAct::Discard(Facing::Up));
        assert!(stage.cards(ADA, "Starter discards").contains(&"Duchy".to_owned()));
    }
    stage.act(ADA, shuffle("Starter", Gather::Everything));
    stage
        .act(ADA, Action::Draw(Draw { count: Count::All, ..Draw::one(DeckId::of("Starter"), DrawTo::Show) }));
    assert_eq!(
        [stage.cards(ADA, "Starter discards").len(), stage.cards(ADA, "Kingdom discards").len()],
        [4, 0]
    );
    stage.act(ADA, shuffle("Starter", Gather::Fresh));
    assert_eq!(
        (stage.cards(ADA, "Starter").len(), stage.cards(ADA, "Kingdom discards")),
        (3, vec!["Duchy".into()])
    );
}

#[test]
fn a_card_that_is_removed_when_drawn_leaves_the_deck_that_it_joined() {
    let mut stage = Stage::with(&["name = 'Charms'\nafter_draw = 'remove'\ncards = [{ name = 'Luck' }]"]);
    stage.act(ADA, drawing("Charms", 1, "Starter"));
    stage.act(ADA, Action::Draw(Draw::one(DeckId::of("Starter"), DrawTo::Show)));
    assert_eq!(stage.cards(ADA, "Charms removed"), ["Luck"]);
}

#[test]
fn each_player_draws_from_their_own_deck_and_plays_to_their_own_stack() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 5, "hand"));
    stage.act(BO, drawing("Kingdom", 5, "hand"));
    assert_eq!([ADA, BO].map(|who| stage.view(who).deck_name), ["Standard", "Kingdom"]);
    stage.with_cards(ADA, 1, play(typed("North")));
    assert_eq!(stage.view(BO).play_to.to_string(), "Table");
    stage.with_cards(BO, 1, play(typed("South")));
    [ADA, BO].into_iter().for_each(|who| drop(stage.with_cards(who, 1, play(PlaceRef::Playing))));
    assert_eq!(["North", "South"].map(|stack| stage.cards(ADA, stack).len()), [2, 2]);
}

#[test]
fn players_of_one_deck_follow_each_other_to_a_stack_but_never_onto_a_meld() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::Deal(dealing("Standard", 9, &[ADA, BO, CY])));
    stage.with_cards(ADA, 3, play(PlaceRef::NewStack));
    assert_eq!([ADA, BO].map(|who| stage.view(who).play_to.to_string()), ["Table", "Table"]);
    stage.with_cards(BO, 1, play(typed("Trick")));
    stage.with_cards(CY, 1, play(PlaceRef::Playing));
    assert_eq!(["ada's stack", "Trick"].map(|stack| stage.cards(ADA, stack).len()), [3, 2]);
}

#[test]
fn the_top_discard_is_offered_only_while_it_can_be_taken() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::Deal(dealing("Standard", 3, &[ADA, BO])));
    assert!(stage.view(BO).discards.is_none());
    stage.with_cards(ADA, 1, HandAct::Discard(Facing::Down));
    assert!(stage.view(BO).discards.is_none());
    stage.with_cards(ADA, 1, HandAct::Discard(Facing::Up));
    let offered = Action::TakeDiscard(stage.view(BO).discards.unwrap());
    stage.act(BO, offered.clone());
    assert!(matches!(stage.refusal(ADA, offered), Refusal::Changed { .. }));
}

#[test]
fn cards_that_a_public_search_found_land_face_up() {
    let mut stage = Stage::new();
    stage.act(
        ADA,
        moving(Grab::new(typed("Kingdom"), Which::Named("Silver".into(), Count::All)), typed("Supply"), None),
    );
    let supply = stage.pile(None, "Supply");
    assert!(supply.size == 20 && supply.lying.iter().all(|card| card.face_up));
}

#[test]
fn a_card_keeps_its_turn_and_counters_on_the_stacks_and_loses_them_in_a_hand() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 2, "Field"));
    let card = at(&stage, "Field", &[0]);
    for change in [CardChange::Sideways(true), CardChange::Counters(3), CardChange::Counters(-1)] {
        stage.act(BO, Action::Adjust { cards: card.clone(), change });
    }
    assert_eq!(
        stage.refusal(BO, Action::Adjust { cards: card.clone(), change: CardChange::Counters(-3) }),
        Refusal::Counters
    );
    stage.act(ADA, moving(card, typed("Front"), None));
    stage.table = rmp_serde::from_slice::<Table>(&rmp_serde::to_vec_named(&stage.table).unwrap())
        .unwrap()
        .with_shelf(stage.table.shelf.clone())
        .unwrap();
    let pose =
        |stage: &Stage| stage.pile(None, "Front").lying.first().map(|card| (card.sideways, card.counters));
    assert_eq!(pose(&stage), Some((true, 2)));
    stage.act(ADA, moving(top("Front", 1), PlaceRef::Hand, None));
    stage.with_cards(ADA, 1, play(typed("Front")));
    assert_eq!(pose(&stage), Some((false, 0)));
}

#[test]
fn a_card_is_turned_over_where_it_lies() {
    let mut stage = Stage::new();
    stage.act(ADA, moving(top("Standard", 3), typed("Row"), None));
    let before = stage.cards(ADA, "Row");
    let events =
        stage.act(ADA, Action::Adjust { cards: at(&stage, "Row", &[1]), change: CardChange::Facing(None) });
    assert_eq!((stage.seen(None, &events), stage.cards(ADA, "Row")), (vec![before[1].clone()], before));
    assert_eq!(
        stage.pile(None, "Row").lying.iter().map(|it| it.face_up).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn passed_cards_arrive_only_once_everyone_has_chosen() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::Deal(dealing("Standard", 2, &[ADA, BO, CY])));
    let hands = [ADA, BO, CY].map(|who| stage.cards(who, "hand"));
    [ADA, BO].into_iter().for_each(|who| drop(stage.with_cards(who, 1, HandAct::Pass(Direction::Left))));
    assert_eq!(stage.cards(BO, "hand").len(), 1);
    stage.with_cards(CY, 1, HandAct::Pass(Direction::Left));
    assert_eq!(
        [BO, CY, ADA].map(|who| stage.cards(who, "hand")[1].clone()),
        hands.map(|hand| hand[0].clone())
    );
}

#[test]
fn somebody_who_was_left_out_of_a_deal_gets_their_cards_once() {
    let mut stage = Stage::new();
    stage.act(ADA, Action::Deal(dealing("Standard", 7, &[])));
    stage.act(BO, Action::DealIn(1));
    assert_eq!(stage.cards(BO, "hand").len(), 7);
    stage.with_cards(BO, 2, HandAct::Discard(Facing::Up));
    assert_eq!(
        [ADA, BO].map(|who| stage.refusal(who, Action::DealIn(1))),
        [Refusal::AlreadyDealt, Refusal::AlreadyDealt]
    );
}

#[test]
fn a_shuffle_takes_in_only_what_it_is_asked_to() {
    for (what, left) in [(Gather::Remaining, 46), (Gather::Discards, 47), (Gather::Everything, 52)] {
        let mut stage = Stage::new();
        for (count, to) in [(1, "Standard discards"), (2, "hand"), (3, "Row")] {
            stage.act(ADA, drawing("Standard", count, to));
        }
        stage.act(ADA, shuffle("Standard", what));
        assert_eq!(stage.cards(ADA, "Standard").len(), left, "{what:?}");
    }
}
