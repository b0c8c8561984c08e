//! What the board and the hands say.

use super::*;

fn hand_text(table: &Table, seat: u8) -> String {
    let scene = table.scene(seat);
    format!("{} {:?} {:?}", scene.hand.unwrap().prompt, scene.notes, scene.offers)
}

fn board_text(table: &Table) -> String {
    let scene = table.game.scene(None);
    format!("{:?} {:?} {:?}", scene.status, scene.notes, scene.offers)
}

#[test]
fn a_hand_gives_the_odds_as_its_player_knows_them() {
    let mut table = Table::rigged(&["defuse", ""], "kitten cat cat cat");
    assert!(hand_text(&table, 0).contains("**25%**"));
    table.make(0, Move::Draw);
    for text in [hand_text(&table, 0), hand_text(&table, 1), board_text(&table)] {
        assert!(
            text.contains("on its way back") && !text.contains('%') && !text.contains("0 kittens"),
            "{text}"
        );
    }
    assert_eq!(table.round().kitten_percent(), 25);
    table.make(0, Move::Hide(1));
    assert!(hand_text(&table, 0).contains("**0%**") && hand_text(&table, 1).contains("**25%**"));
    table.make(1, Move::Draw);
    let text = hand_text(&table, 0);
    assert!(text.contains("On top: 💥") && !text.contains('%') && !text.contains("You hid"), "{text}");
}

#[test]
fn whoever_explodes_is_told_so_and_marked_in_the_result() {
    let mut table = Table::rigged(&["", "", "skip"], "kitten kitten cat");
    table.make(0, Move::Draw);
    assert!(hand_text(&table, 0).contains("You exploded! You are out"));
    table.make(1, Move::Draw);
    let badges: Vec<_> = table.game.scene(None).seats.iter().map(|seat| seat.badges.concat()).collect();
    assert!(hand_text(&table, 1).contains("You exploded! You are out. The game is over"));
    assert_eq!(badges, ["exploded", "exploded", ""]);
    assert!(board_text(&table).contains("held 💤 Skip") && !hand_text(&table, 2).contains("Draw pile"));
}

#[test]
fn the_nope_button_says_when_it_would_bring_a_play_back() {
    let mut table = Table::rigged(&["skip nope", "nope", "nope"], "kitten kitten");
    for (seat, chosen, odd) in
        [(0, table.single("skip", None), false), (1, Move::Nope, true), (0, Move::Nope, false)]
    {
        table.make(seat, chosen);
        assert_eq!(
            [board_text(&table), hand_text(&table, 2)].map(|text| text.contains("Nope the nope")),
            [odd; 2]
        );
        assert!(table.game.scene(None).status.pinned);
    }
}

#[test]
fn a_turn_keeps_its_number_through_a_nope_window() {
    let mut table = Table::rigged(&["future", ""], "cat cat kitten");
    let turn = |table: &Table| table.game.scene(None).status.turn.unwrap();
    let first = turn(&table);
    table.play(0, "future", None);
    assert_eq!(turn(&table), first);
    table.make(0, Move::Draw);
    assert!(turn(&table).number != first.number && turn(&table).users == [table.person(1).id]);
}
