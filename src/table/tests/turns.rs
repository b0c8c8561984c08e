//! Turns, dice and the score sheet.

use super::stage::*;
use crate::table::*;

const END: Action = Action::Turn(TurnChange::End { seen: None });

fn three() -> Stage {
    let mut stage = Stage::new();
    let mut deal = dealing("Standard", 2, &[ADA, BO, CY]);
    deal.players.insert(1, Player::named("Dummy"));
    stage.act(ADA, Action::Deal(deal));
    stage
}

#[test]
fn the_turn_goes_round_the_users_either_way_and_forbids_nothing() {
    let (mut stage, mut order) = (three(), Vec::new());
    for action in [END, END, END, Action::Turn(TurnChange::Reverse), END, END] {
        stage.act(ADA, action);
        order.push(stage.turn());
    }
    assert_eq!(order, ["bo", "cy", "ada", "ada", "cy", "bo"]);
    stage.with_cards(CY, 1, HandAct::Discard(Facing::Up));
}

#[test]
fn end_turn_pressed_twice_skips_nobody() {
    let mut stage = three();
    stage.act(ADA, END);
    let press = Action::Turn(TurnChange::End { seen: stage.view(None).turn.map(|turn| turn.since) });
    stage.act(BO, press.clone());
    assert!(matches!(stage.refusal(BO, press), Refusal::Changed { .. }));
    assert_eq!(stage.turn(), "cy");
}

#[test]
fn the_turn_and_the_deal_pass_over_somebody_who_leaves() {
    let mut stage = three();
    stage.act(ADA, Action::Turn(TurnChange::To(player(BO))));
    stage.act(ADA, Action::Turn(TurnChange::Dealer(Some(player(BO)))));
    stage.act(BO, Action::Leave(None));
    assert_eq!((stage.turn().as_str(), stage.view(None).dealer), ("cy", Some(player(CY))));
}

#[test]
fn dealing_again_passes_the_deal_on_but_only_where_turns_are_taken() {
    let mut stage = three();
    let again = |stage: &mut Stage| {
        stage.act(ADA, Action::DealAgain(stage.view(None).dealt.unwrap().step));
        (stage.view(None).dealer.map(|dealer| dealer.name).unwrap_or_default(), stage.turn())
    };
    assert_eq!(again(&mut stage), (String::new(), String::new()));
    stage.act(ADA, END);
    assert_eq!(
        [again(&mut stage), again(&mut stage)],
        [("bo".into(), "cy".into()), ("cy".into(), "ada".into())]
    );
}

#[test]
fn dice_are_read_as_people_write_them_and_every_total_comes_up() {
    for (typed, written) in
        [("D20", "1d20"), ("2d6 + 1", "2d6+1"), ("d8+2d4-3", "1d8+2d4-3"), ("3+d6-d4", "1d6-1d4+3")]
    {
        assert_eq!(typed.parse::<Dice>().unwrap().to_string(), written);
    }
    for wrong in
        ["", "6", "d", "0d6", "d0", "101d6", "60d6+60d6", "d10001", "2d6+", "d6+99999", "-32768d6", "two"]
    {
        assert!(matches!(wrong.parse::<Dice>(), Err(Refusal::Dice(_))), "{wrong}");
    }
    let mut stage = Stage::new();
    let total = |_| match stage.act(ADA, Action::Roll("2d3-1".parse().unwrap())).remove(0).facts.what {
        What::Rolled { pips, total, .. } if pips.len() == 2 && pips[0] + pips[1] - 1 == total => total,
        other => panic!("{other:?}"),
    };
    assert_eq!((0..100).map(total).collect::<std::collections::BTreeSet<_>>(), (1..=5).collect());
}

#[test]
fn a_round_is_scored_in_one_action_and_only_once() {
    let mut stage = three();
    let round = |round, points: &[(usize, i64)]| Action::ScoreRound {
        round: Some(round),
        points: points.iter().map(|(who, points)| (player(*who), *points)).collect(),
    };
    stage.act(ADA, round(1, &[(ADA, 5), (BO, -2)]));
    assert_eq!(stage.refusal(BO, round(1, &[(ADA, 5)])), Refusal::RoundScored(1));
    assert_eq!(stage.refusal(BO, round(2, &[(ADA, 1), (BO, i64::MAX)])), Refusal::Points);
    stage.act(BO, round(2, &[(CY, 4), (ADA, 1)]));
    let view = stage.view(None);
    assert_eq!(view.sheet.rounds, [vec![Some(5), Some(-2)], vec![Some(1), None, Some(4)]]);
    assert_eq!(
        view.seats.iter().map(|seat| seat.points).collect::<Vec<_>>(),
        [Some(6), None, Some(-2), Some(4)]
    );
}
