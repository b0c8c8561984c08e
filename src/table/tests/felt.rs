//! Where piles lie.

use super::stage::*;
use crate::scene::Point;
use crate::table::*;

fn spots(stage: &Stage) -> Vec<(String, Point)> {
    stage.view(None).piles.iter().map(|pile| (pile.name.to_string(), pile.at)).collect()
}

#[test]
fn piles_stay_where_they_are_when_others_come_and_go() {
    let mut stage = Stage::new();
    ["One", "Two", "Three"].into_iter().for_each(|stack| drop(stage.act(ADA, drawing("Standard", 1, stack))));
    let mut before = spots(&stage);
    stage.act(ADA, Action::Stack { stack: typed("One"), change: StackChange::Remove });
    stage.act(ADA, drawing("Kingdom", 1, "Four"));
    before.retain(|(name, _)| name != "One");
    let after = spots(&stage);
    assert!(before.iter().all(|pile| after.contains(pile)));
    assert!(after.iter().all(|(name, at)| after.iter().all(|(other, spot)| other == name || spot != at)));
}

#[test]
fn any_pile_and_a_new_stack_lie_where_they_are_put() {
    let mut stage = Stage::new();
    let (here, there) = (Point { x: 333, y: 41 }, Point { x: 7, y: 650 });
    stage.act(ADA, moving(top("Standard", 2), PlaceRef::NewStackAt(here), None));
    stage.act(BO, Action::Place(vec![(typed("Standard"), there)]));
    assert_eq!(["ada's stack", "Standard"].map(|pile| stage.pile(None, pile).at), [here, there]);
    assert!(matches!(stage.refusal(ADA, Action::Place(vec![(typed("hand"), here)])), Refusal::EmptyHand));
}

#[test]
fn a_stack_that_is_put_in_a_cell_has_it_to_itself() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 1, "Row"));
    stage.act(ADA, Action::Stack { stack: typed("Row"), change: StackChange::Place("A1".parse().ok()) });
    let in_the_corner: Vec<_> = spots(&stage).into_iter().filter(|(_, at)| at.x < 300 && at.y == 0).collect();
    assert_eq!(in_the_corner, [("Row".to_owned(), Point::default())]);
}
