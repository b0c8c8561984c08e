//! The computer players.

use super::*;

fn choice(table: &Table, seat: u8) -> Move {
    crate::games::kittens::computer::choose(&table.view(seat), &mut GameRng::seed_from_u64(0)).unwrap()
}

#[test]
fn the_computer_beats_random_play_seven_times_in_ten() {
    let duel = crate::games::simulate::trials().remove(1);
    let won = (0..100).filter(|number| duel.computer_wins(2, *number).unwrap()).count();
    assert!(won >= 70, "{won} of 100");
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
fn computers_answer_a_play_at_once_and_finish_without_people() {
    let mut table = Table::lobby(starter("Kitten Party"), 1);
    (1..=3).for_each(|count| table.by(&person(0), Action::Computers(count)).unwrap());
    table.by(&person(0), Action::Start).unwrap();
    let seat = table.game.lobby.seat_of(person(0).id).unwrap();
    for _ in 0..12 {
        assert!(table.round().window().is_none() || table.round().awaited == [seat]);
        match table.view(seat.0).moves.last() {
            Some(chosen) if table.round().awaited == [seat] => table.make(seat.0, *chosen),
            _ => assert!(!table.wait(2)),
        }
    }
    table.by(&person(0), Action::Pause).unwrap();
    table.by(&person(0), Action::Leave).unwrap();
    (0..3).for_each(|_| assert!(!table.wait(2)));
    assert!(table.game.finished().unwrap().players.iter().any(|it| it.user == Some(person(0).id) && !it.won));
}
