//! Layouts for spreads.

use super::*;

fn layout(keys: &str) -> Layout {
    sound(link(&[&format!("[[layouts]]\nname = 'Test'\n{keys}")])).layouts().next().unwrap().clone()
}

fn cells(layout: &Layout) -> Vec<(&str, u8, u8)> {
    layout.positions.iter().map(|it| (it.name.as_str(), it.column, it.row)).collect()
}

#[test]
fn positions_run_left_to_right_unless_they_name_a_cell() {
    let layout =
        layout("positions = ['a', 'b', { name = 'c', cell = 'a2' }, 'd', { cell = 'A1', sideways = true }]");
    assert_eq!(cells(&layout), [("a", 0, 0), ("b", 1, 0), ("c", 0, 1), ("d", 1, 1), ("A1", 0, 0)]);
}

#[test]
fn a_grid_is_dealt_row_by_row_and_may_describe_some_cells() {
    let layout =
        layout("rows = 2\ncolumns = 2\npositions = [{ name = 'Start', cell = 'B2', face_up = true }]");
    assert_eq!(cells(&layout), [("A1", 0, 0), ("B1", 1, 0), ("A2", 0, 1), ("Start", 1, 1)]);
    assert_eq!(layout.positions.iter().map(|it| it.face_up).collect::<Vec<_>>(), [false, false, false, true]);
}

#[test]
fn a_file_of_only_layouts_makes_no_deck_and_replaces_layouts_beneath() {
    let beneath = sound(link(&[
        "layouts = [{ name = 'Pair', positions = ['a'] }, { name = 'Solo', positions = ['a'] }]",
    ]));
    let file = "name = 'Standard'\nlayouts = [{ name = 'pair', positions = ['a', 'b'] }]";
    let library = sound(Library::link(vec![draft(file)], Some(&beneath)));
    assert_eq!(library.layouts().map(|it| it.positions.len()).collect::<Vec<_>>(), [2, 1]);
    assert!(matches!(library.find_layout("so"), Match::One(layout) if layout.name == "Solo"));
    assert_eq!((library.decks().count(), named(&library, "Standard").size()), (2, 52));
}

#[test]
fn a_mistaken_layout_is_left_out_with_a_hint() {
    for (keys, key, words) in [
        ("positions = ['a']", "name", "no name"),
        ("name = 'GOOD', positions = ['a']", "name", "already a layout called \"Good\""),
        ("name = 'L'", "positions", "has 0 positions"),
        ("name = 'L', rows = 2", "rows", "both rows and columns"),
        ("name = 'L', rows = 2, columns = 13", "rows", "has 26 positions"),
        ("name = 'L', rows = 4000000000, columns = 4000000000", "rows", "from 1 to 25"),
        ("name = 'L', positions = [{ cell = 'é1' }]", "positions", "not a cell"),
        ("name = 'L', positions = [{ cell = 'A0' }]", "positions", "not a cell"),
        ("name = 'L', positions = ['a', { name = 'b', cell = 'A1' }]", "positions", "both lie in A1"),
        ("name = 'L', rows = 2, columns = 2, positions = [{ cell = 'C1' }]", "positions", "from A1 to B2"),
    ] {
        let (library, faults) =
            link(&[&format!("layouts = [{{ name = 'Good', rows = 5, columns = 5 }}, {{ {keys} }}]")]);
        let [(0, fault)] = faults.as_slice() else { panic!("{keys}: {faults:?}") };
        assert!(fault.to_string().contains(words), "{fault}");
        assert_eq!(
            (fault.spot, library.layouts().count()),
            (Spot::Block { list: "layouts", index: 1, key }, 1)
        );
    }
}
