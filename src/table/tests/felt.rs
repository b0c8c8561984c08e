//! Where piles lie.

use super::stage::*;
use crate::scene::Point;
use crate::table::*;

#[test]
fn any_pile_and_a_new_stack_lie_where_they_are_put() {
    let mut stage = Stage::new();
    let (here, there) = (Point { x: 333, y: 41 }, Point { x: 7, y: 650 });
    stage.act(ADA, moving(top("Standard", 2), PlaceRef::NewStackAt(here), None));
    stage.act(BO, Action::Place(vec![(typed("Standard"), there)]));
    assert_eq!(["ada's stack", "Standard"].map(|pile| stage.pile(None, pile).at), [Some(here), Some(there)]);
    assert!(matches!(stage.refusal(ADA, Action::Place(vec![(typed("hand"), here)])), Refusal::EmptyHand));
}

#[test]
fn a_cell_and_a_free_spot_take_each_others_place() {
    let mut stage = Stage::new();
    stage.act(ADA, drawing("Standard", 1, "Row"));
    let to_cell =
        |cell: &str| Action::Stack { stack: typed("Row"), change: StackChange::Place(cell.parse().ok()) };
    let free = Point { x: 5, y: 5 };
    let steps = [
        (to_cell("B3"), Some(Point { x: 100, y: 200 })),
        (Action::Place(vec![(typed("Row"), free)]), Some(free)),
        (to_cell(""), None),
    ];
    for (action, at) in steps {
        stage.act(ADA, action);
        assert_eq!(stage.pile(None, "Row").at, at);
    }
}
