//! Worked examples of the rules that no referee checks.

use Data::{Number, Seat, Truth, Word};
use Plain::Switch;

use super::*;

const ON: Plain = Switch(true);

fn list() -> Data {
    Data::Table(Vec::new())
}

#[test]
fn hearts_ends_a_hand_once_all_its_points_are_taken_and_the_jack_takes_ten_off() {
    let hands = [
        ("hand 0", "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac"),
        ("hand 1", "2h 3h 4h 5h 6h 2d 3d 4d 5d 6d 7d 8d 9d"),
        ("hand 2", "7h 8h 9h Th Jh Td Jd Qd Kd Ad 2s 3s 4s"),
        ("hand 3", "Qh Kh Ah Qs 5s 6s 7s 8s 9s Ts Js Ks As"),
    ];
    for (jack, expected) in [(false, [0, 26, 26, 26]), (true, [-10, 26, 26, 26])] {
        let mut table =
            Rigged::new("Hearts", &[("passing", Switch(false)), ("jack", Switch(jack))], &hands, round_of(4));
        let tricks =
            ["2c 2d Jd 5s", "3c 2h 7h Qh", "4c 3h 8h Kh", "5c 4h 9h Ah", "6c 5h Th Qs", "7c 6h Jh 6s"];
        for trick in tricks {
            (0..).zip(trick.split(' ')).for_each(|(seat, card)| _ = table.answer(seat, card));
        }
        table.says("0 shot the moon");
        assert_eq!((table.scores(), table.played.table().round), (&expected[..], 2));
    }
}

#[test]
fn in_president_a_passer_plays_again_and_the_lead_passes_left_of_whoever_is_out() {
    let hands = [
        ("deck", ""),
        ("hand 0", "4c 4d Kc"),
        ("hand 1", "5c 5d 9c"),
        ("hand 2", "3c 3d 2c 2d"),
        ("hand 3", "6c 6d"),
    ];
    let mut table = Rigged::new("President", &[], &hands, turn_of(4, &[("finished", list())]));
    assert!(!table.choices(0).contains(&"pass".to_owned()));
    table.answer(0, "4c 4d");
    assert_eq!(table.choices(1), ["5c 5d", "pass"]);
    table.answer(1, "pass").answer(2, "pass").answer(3, "6c 6d").says("3 is out, in place 1");
    assert_eq!(table.choices(0), ["pass"]);
    table.answer(0, "pass").answer(1, "pass");
    assert_eq!(table.choices(2), ["2c 2d", "pass"]);
    // Its last card is played for it.
    table.answer(2, "pass").says("so 0 leads").says("0 is out, in place 2");
    assert_eq!(table.scores(), [1, 0, 0, 2]);
}

#[test]
fn in_president_the_scum_gives_the_highest_card_and_house_rules_skip_and_reverse() {
    let order = Data::Table(
        [2, 0, 1].into_iter().zip(1..).map(|(seat, at)| (Number(f64::from(at)), Seat(seat))).collect(),
    );
    let hands = [("deck", ""), ("hand 0", "4c 5c"), ("hand 1", "2d 2s Ac"), ("hand 2", "3c 7c")];
    let mut table =
        Rigged::new("President", &[], &hands, Position { state: vec![("finished", order)], ..round_of(3) });
    assert_eq!(table.choices(2), ["3c", "7c", "2s"]);
    table.says("1 gave 1 hidden to 2").answer(2, "3c");
    assert_eq!(table.played.awaited(), [2]);

    let hands = [
        ("deck", ""),
        ("hand 0", "7c 7d 7h 7s 9c 9d"),
        ("hand 1", "5c 5d 5h 5s 9h 3c"),
        ("hand 2", "Kc Kd Kh Ks"),
    ];
    let rigged =
        |option| Rigged::new("President", &[(option, ON)], &hands, turn_of(3, &[("finished", list())]));
    assert_eq!(rigged("revolution").answer(0, "7c 7d 7h 7s").choices(1), ["5c 5d 5h 5s", "pass"]);
    assert_eq!(rigged("equal").answer(0, "9c").answer(1, "9h").says("2 is skipped").played.awaited(), [0]);
}

#[test]
fn in_palace_tens_and_fours_of_a_rank_burn_and_twos_reset() {
    let zones = [("deck", "3c 3d"), ("pile", "Kc Kd"), ("hand 0", "Kh Ks Tc 5c"), ("hand 1", "2c 4c 6c")];
    let rigged = || Rigged::new("Palace", &[], &zones, turn_of(2, &[("turns", Number(0.0))]));
    assert_eq!(rigged().choices(0), ["Kh", "Kh Ks", "Ks", "Tc", "pile"]);
    for play in ["Kh Ks", "Tc"] {
        let mut table = rigged();
        table.answer(0, play).says("0 burnt the pile");
        assert_eq!((table.played.awaited(), table.held()), (vec![0], vec![3, 3]));
        assert!(!table.choices(0).contains(&"pile".to_owned()));
    }
    let mut table = rigged();
    assert_eq!(table.answer(0, "Kh").choices(1), ["2c", "pile"]);
    assert!(table.answer(1, "2c").choices(0).contains(&"5c".to_owned()));
    assert_eq!(table.answer(0, "pile").held(), [7, 3]);
}

#[test]
fn in_palace_the_last_with_cards_loses_and_house_rules_change_what_fits() {
    let zones = [("deck", ""), ("pile", "Qc"), ("palace 0", "Ac"), ("hand 1", "4c 5c")];
    let mut table = Rigged::new("Palace", &[], &zones, turn_of(2, &[("turns", Number(0.0))]));
    assert_eq!(table.answer(0, "Ac").says("1 lost the round").scores(), [1, 0]);

    let fitting = |option, pile| {
        let zones = [("deck", ""), ("pile", pile), ("hand 0", "5c 9c"), ("hand 1", "4c")];
        Rigged::new("Palace", &[(option, ON)], &zones, turn_of(2, &[("turns", Number(0.0))])).choices(0)
    };
    assert_eq!(fitting("sevens", "7c"), ["5c", "pile"]);
    assert_eq!(fitting("threes", "8c 3c"), ["9c", "pile"]);
}

#[test]
fn in_cheat_whoever_is_wrong_takes_the_pile_and_only_the_played_cards_are_shown() {
    let zones =
        [("deck", ""), ("pile", "9c 9d"), ("hand 0", "Ac 5c"), ("hand 1", "2c 7c"), ("hand 2", "8c 8d")];
    let rigged =
        || Rigged::new("Cheat", &[], &zones, turn_of(3, &[("turns", Number(4.0)), ("rank", Number(13.0))]));
    let mut table = rigged();
    table.answer(0, "Ac 5c").says("claims aces").answer(2, "Cheat!").says("2 caught 0 cheating");
    assert_eq!((table.held(), table.played.awaited()), (vec![4, 2, 2], vec![1]));

    let mut table = rigged();
    assert_eq!(table.answer(0, "Ac").answer(1, "Cheat!").says("0 told the truth").held(), [1, 5, 2]);
    let mut table = rigged();
    table.answer(0, "Ac 5c").answer(1, "-").answer(2, "-");
    assert_eq!(table.played.table().places(false).unwrap()[0], [0]);
    assert!(table.log.iter().all(|line| !line.contains("5c")));
}

#[test]
fn golf_counts_a_matched_column_as_nothing_and_ends_when_one_grid_is_face_up() {
    // From the top: the two grids, card by card in turn; the first discard; and then the stock.
    let from_the_top = "2c Kc Jc 3c Ac Qc 2d 9c 5c 3d 7c 4c 8h Ad Ah As Kd Kh Ks 6h 6s";
    let deck = from_the_top.split(' ').rev().collect::<Vec<_>>().join(" ");
    let mut table = Rigged::new("Golf", &[], &[("deck", &deck)], round_of(2));
    table.answer(0, "2c").answer(1, "Kc").answer(0, "2d").answer(1, "3c");
    table.answer(0, "discards");
    assert!(!table.choices(0).contains(&"discards".to_owned()));
    table.answer(0, "Jc");
    for old in ["Ac", "5c", "7c"] {
        table.answer(1, "deck").answer(1, "discards").answer(0, "deck").answer(0, old);
    }
    // Two twos, 8 and a king, and an ace and a king; against a king and 9, two threes, and a queen and 4.
    assert_eq!(table.says("All the cards were turned up").scores(), [9, 23]);
}

#[test]
fn in_durak_a_bout_is_limited_by_the_defenders_hand_and_whoever_takes_misses_the_attack() {
    let zones = [("deck", ""), ("hand 0", "6c 6d 9h 6h"), ("hand 1", "9c 7s"), ("hand 2", "9d Ac")];
    let state = [("trumps", Word("spades".into())), ("bouts", Number(1.0))];
    let rigged = |options: &[_]| Rigged::new("Durak", options, &zones, turn_of(3, &state));
    let mut table = rigged(&[]);
    assert_eq!(table.answer(0, "6c").choices(1), ["9c", "7s", "take"]);
    assert_eq!(table.answer(1, "9c").choices(0), ["6d", "9h", "6h", "pass"]);
    assert_eq!(table.answer(0, "pass").answer(2, "9d").choices(1), ["7s", "take"]);
    table.answer(1, "7s").says("1 beat them all").says("1 is out").says("2 attacked with Ac");

    let mut table = rigged(&[]);
    table.answer(0, "6c").answer(1, "take");
    assert_eq!(table.played.question(0).unwrap().count, Some((0, 1)));
    assert_eq!((table.answer(0, "6d").held(), table.played.awaited()), (vec![2, 4, 2], vec![2]));

    let mut table = rigged(&[("transfer", ON)]);
    table.answer(0, "9h");
    assert_eq!(table.answer(1, "9c").played.awaited(), [2]);
}

fn last_card(options: &[(&str, Plain)], hands: [&str; 3]) -> Rigged {
    let zones = [("discards", "Red_5"), ("hand 0", hands[0]), ("hand 1", hands[1]), ("hand 2", hands[2])];
    Rigged::new(
        "Last Card",
        options,
        &zones,
        turn_of(3, &[("colour", Word("red".into())), ("reversed", Truth(false))]),
    )
}

#[test]
fn a_wild_draw_four_can_be_challenged_and_whoever_is_wrong_draws() {
    for (other_card, held, next) in [("Red_1", [6, 2, 1], 1), ("Blue_1", [2, 8, 1], 2)] {
        let mut table = last_card(
            &[("challenge", ON)],
            [&format!("Wild_Draw_Four Green_2 {other_card}"), "Blue_2 Blue_3", "Blue_4"],
        );
        table.answer(0, "Wild Draw Four").answer(0, "blue").answer(1, "challenge");
        assert_eq!((table.held(), table.played.awaited()), (held.to_vec(), vec![next]));
    }
}

#[test]
fn last_card_stacks_catches_jumps_in_and_swaps_by_its_house_rules() {
    let hands = ["Red_Draw_Two Red_7 Red_0", "Blue_Draw_Two Blue_3", "Red_5 Blue_4 Blue_5 Blue_6"];
    let mut table = last_card(&[], hands);
    assert_eq!((table.answer(0, "Red Draw Two").held(), table.played.awaited()), (vec![2, 4, 4], vec![2]));

    let mut table = last_card(&[("stacking", ON), ("calling", ON)], hands);
    table.answer(0, "Red Draw Two").answer(1, "Blue Draw Two").answer(0, "catch").says("0 caught 1");
    assert_eq!(table.answer(2, "draw").held(), [2, 3, 8]);

    let mut table = last_card(&[("jump_in", ON)], hands);
    assert_eq!((table.played.awaited(), table.choices(1).len()), (vec![0], 0));
    assert_eq!(table.answer(2, "Red 5").says("2 played Red 5").held(), [3, 2, 3]);

    assert_eq!(last_card(&[("seven_zero", ON)], hands).answer(0, "Red 7").answer(0, "2").held(), [4, 2, 2]);
    assert_eq!(last_card(&[("seven_zero", ON)], hands).answer(0, "Red 0").held(), [4, 2, 2]);
    assert_eq!(
        last_card(&[("seven_zero", ON)], hands).answer(0, "Red 0").choices(1),
        ["Red Draw Two", "Red 7", "draw"]
    );
}

#[test]
fn after_a_draw_in_last_card_the_others_cannot_tell_whether_it_fits() {
    let seen = ["Red_9", "Green_9"].map(|top| {
        let zones = [("deck", top), ("discards", "Red_5"), ("hand 0", "Blue_1"), ("hand 1", "Blue_2")];
        let mut table = Rigged::new("Last Card", &[], &zones, turn_of(2, &[("colour", Word("red".into()))]));
        table.answer(0, "draw");
        (table.log, table.played.awaited())
    });
    assert_eq!(seen[0], seen[1]);
}

#[test]
fn a_gin_player_who_could_knock_is_asked_in_secret_and_can_take_the_discard_back() {
    let zones = [
        ("hand 0", "Ac 2c 3c 4d 5d 6d 9c 9d 9h Kd"),
        ("hand 1", "4c 7d 8d Kc Kh Ks 2h 3s Ts Jh"),
        ("stock", "Qs Qh Qd Qc 2s"),
    ];

    let deal: Vec<_> =
        zones[0].1.split(' ').zip(zones[1].1.split(' ')).flat_map(|(one, other)| [one, other]).collect();
    let stock = format!("{} {}", zones[2].1, deal.into_iter().rev().collect::<Vec<_>>().join(" "));
    let mut table = Rigged::new("Gin Rummy", &[], &[("stock", &stock)], round_of(2));
    let before = table.answer(0, "discard").played.clone();
    table.answer(0, "Kd");
    assert_eq!(
        (table.choices(0), table.played.view(&table.kit, Some(1))),
        (vec!["no".into(), "yes".into()], before.view(&table.kit, Some(1)))
    );
    table.played.take_back(&table.kit).unwrap();
    // The other lays off 4c, 7d and 8d, and is left with 25 against 2.
    assert_eq!(table.answer(0, "Kd").answer(0, "yes").scores(), [23, 0]);
}

#[test]
fn the_cribbage_show_finds_29_and_a_crib_gets_no_flush_of_four() {
    let hands = [("deck", "5s"), ("hand 0", "5c 5d 5h Js 2h 4h"), ("hand 1", "Ac Ad Ah As 8h Qh")];
    let deal: Vec<_> =
        hands[1].1.split(' ').zip(hands[2].1.split(' ')).flat_map(|(one, other)| [one, other]).collect();
    let deck = format!("5s {}", deal.into_iter().rev().collect::<Vec<_>>().join(" "));
    let mut table = Rigged::new("Cribbage", &[], &[("deck", &deck)], round_of(2));
    table.answer(0, "2h 4h").answer(1, "8h Qh");
    while table.played.mode() == Some(Mode::Turn) {
        let seat = table.played.awaited()[0];
        let card = table.choices(seat).remove(0);
        table.answer(seat, &card);
    }
    table
        .says("0's hand: 16 for fifteens, 12 for pairs and 1 for the jack. That is 29.")
        .says("1's crib: 4 for fifteens. That is 4.");
}
