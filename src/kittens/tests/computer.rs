//! The computer players.

use super::*;

fn choice(table: &Table, seat: u8) -> Move {
    crate::kittens::computer::choose(&table.view(seat), &mut SmallRng::seed_from_u64(0)).unwrap()
}

#[test]
fn the_computer_beats_random_play_seven_times_in_ten() {
    for deck in ["Kittens", "Kitten Party"] {
        let won = simulate::duels(&starter(deck), 100).unwrap();
        assert!(won >= 70, "{won} of 100 with {deck}");
    }
}

#[test]
fn the_computer_remembers_a_kitten_that_it_saw_turns_ago() {
    let pile = format!("cat-loaf cat-void kitten {}", "cat-baron ".repeat(20));
    for looked in [true, false] {
        let mut table = Table::rigged(&[if looked { "future skip" } else { "skip" }, ""], &pile);
        if looked {
            table.play(0, "future", None);
        }
        assert_eq!(choice(&table, 0), Move::Draw);
        table.make(0, Move::Draw);
        table.make(1, Move::Draw);
        assert_eq!(choice(&table, 0), if looked { table.single("skip", None) } else { Move::Draw });
    }
}

#[test]
fn the_computer_guards_its_defuse() {
    let mut table = Table::rigged(&["favor cat cat", "defuse nope cat-void"], "kitten");
    table.play(0, "favor", Some(1));
    assert_eq!(choice(&table, 1), Move::Give(table.card("cat-void")));
    table.make(1, choice(&table, 1));
    table.make(0, table.pair("cat", 1));
    assert_eq!(choice(&table, 1), Move::Nope);
}

#[test]
fn computers_never_keep_a_person_waiting_and_finish_without_them() {
    let mut table = Table::lobby(starter("Kitten Party"), 1);
    (1..=3).for_each(|count| table.by(&person(0), Action::Change(Change::Computers(count))).unwrap());
    table.by(&person(0), Action::Start).unwrap();
    for _ in 0..3 {
        let hand = table.game.hand(person(0).id).unwrap();
        assert_eq!(hand.round.awaited, [hand.seat]);
        table.by(&person(0), Action::Move(*hand.moves.last().unwrap())).unwrap();
    }
    table.by(&person(0), Action::Pause).unwrap();
    table.by(&person(0), Action::Leave).unwrap();
    assert!(matches!(table.game.winner(), Some(Player::Computer { .. })));
}
