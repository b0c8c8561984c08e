//! The rules of hold'em, on stacked hands.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::strength::Strength;
use super::*;

impl Holdem {
    /// Folded hands are among the unseen, during a showdown too.
    pub(super) fn deal_unseen(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        let others: Vec<_> = Seat::all(self.holes.len()).filter(|seat| Some(*seat) != viewer).collect();
        self.pack.extend(others.iter().flat_map(|seat| self.holes[seat.index()].clone()));
        self.pack.shuffle(rng);
        for seat in others {
            let hole = &mut self.holes[seat.index()];
            *hole = self.pack.split_off(self.pack.len() - hole.len());
        }
    }
}

fn rng() -> GameRng {
    GameRng::seed_from_u64(0)
}

/// The blinds are 10 and 20, and the last seat has the button.
fn stacked(players: &[(u32, &str)], board: &str) -> Holdem {
    let stacks: Vec<_> = players.iter().map(|(chips, _)| *chips).collect();
    let mut game = Holdem::new(Stakes { chips: 0, level: 2, is_open: false }, &stacks, &mut rng());
    game.holes = players.iter().map(|(_, hole)| Card::list(hole)).collect();
    game.pack = Card::list(board);
    game
}

#[track_caller]
fn play(game: &mut Holdem, moves: &[Move]) {
    for chosen in moves {
        game.play(game.table.turn().unwrap(), *chosen, &mut rng()).unwrap();
    }
    while !game.table.running_out.is_empty() {
        game.time_out(None, &mut rng());
    }
}

fn chips(game: &Holdem) -> Vec<u32> {
    game.table.chairs.iter().map(|chair| chair.chips).collect()
}

const DRY: &str = "2c 7d 9h Js 3d";

#[test]
fn hands_are_ranked_and_named() {
    let hands = [
        ("Ah Qd 9c 7s 5h 3d 2c", "ace high"),
        ("6h 6d Kc 9s 4h", "a pair of sixes"),
        ("6h 6d Ac 9s 4h", "a pair of sixes"),
        ("Kh Kd 5c 5s 4h 4d 2c", "two pair, kings and fives"),
        ("Kh Kd 5c 5s 4h 4d 9c", "two pair, kings and fives"),
        ("2h 2d 2c As Kh", "three twos"),
        ("Ah 2d 3c 4s 5h Kd Qc", "a straight to the five"),
        ("Ah 2d 3c 4s 5h 6d", "a straight to the six"),
        ("2h 4h 6h 8h Th 9c 7c", "a flush, ten high"),
        ("3h 3d 3c 2s 2h 2d Ac", "a full house, threes over twos"),
        ("9h 9d 9c 9s 2h 2d 2c", "four nines"),
        ("As 2s 3s 4s 5s 6d", "a straight flush to the five"),
        ("Ts Js Qs Ks As 9s", "a royal flush"),
    ];
    let strengths = hands.map(|(cards, _)| Strength::of(&Card::list(cards)));
    assert_eq!(strengths.map(Strength::name), hands.map(|(_, name)| name));
    assert!(strengths.is_sorted_by(|a, b| a < b));
}

#[test]
fn side_pots_go_to_the_best_of_those_who_paid_for_them() {
    let mut game = stacked(&[(100, "Ah Ad"), (300, "Kh Kd"), (1000, "Qh Qd")], DRY);
    play(&mut game, &[Move::Raise(1000), Move::Call, Move::Call]);
    assert_eq!(chips(&game), [300, 400, 700]);
    assert_eq!(
        game.table.last.shares.iter().map(|share| share.is_side_pot).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn whoever_goes_out_can_still_read_that_showdown_when_the_others_have_played_on() {
    let mut game = stacked(&[(100, "Kh Kd"), (1000, "Ah Ad"), (1000, "Qh Qd")], DRY);
    play(&mut game, &[Move::Fold, Move::Raise(100), Move::Call]);
    let recalled = |game: &Holdem, seat: u8| {
        let context = SceneContext { players: Vec::new(), viewer: None, step: crate::games::action::Step(0) };
        let mut shown = Scene::new("", Color(0));
        scene::show(&game.view(Some(Seat(seat))), &context, &mut shown);
        shown.notes.into_iter().find(|note| note.heading == "Your last hand").map(|note| note.text)
    };
    assert_eq!(recalled(&game, 0), None);
    game.time_out(None, &mut rng());
    play(&mut game, &[Move::Fold]);
    let text = recalled(&game, 0).unwrap();
    assert!(text.contains("a pair of aces") && text.contains("a pair of kings"), "{text}");
    assert_eq!(recalled(&game, 1), None);
}

#[test]
fn equal_hands_split_the_pot_and_a_folded_hand_is_not_shown() {
    let mut game = stacked(&[(100, "Ah Kd"), (100, "As Kh"), (100, "Qh Qd")], DRY);
    play(&mut game, &[Move::Raise(45), Move::Call, Move::Raise(100), Move::Fold, Move::Call]);
    assert_eq!(chips(&game), [123, 122, 55]);
    assert_eq!(game.table.last.shown.iter().map(|(seat, _)| seat.0).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_hand_that_everyone_folds_to_is_not_shown_either() {
    let mut game = stacked(&[(100, "Ah Kd"), (100, "As Kh")], DRY);
    play(&mut game, &[Move::Raise(60), Move::Fold]);
    assert_eq!((chips(&game), game.table.last.shown.len()), (vec![80, 120], 0));
}

#[test]
fn a_raise_is_at_least_the_last_and_a_short_all_in_reopens_nothing() {
    let mut game = stacked(&[(130, ""), (1000, ""), (1000, "")], DRY);
    play(&mut game, &[Move::Raise(100)]);
    assert_eq!(game.table.raises(Seat(0)), Some(130..=130));
    play(&mut game, &[Move::Raise(130)]);
    assert_eq!(game.table.raises(Seat(1)), Some(210..=1000));
    for to in [0, 209, 1001, u32::MAX] {
        assert!(
            game.play(Seat(1), Move::Raise(to), &mut rng()).unwrap_err().to_string().contains("210 to 1000")
        );
    }
    play(&mut game, &[Move::Call]);
    assert_eq!(game.moves(Seat(2)), [Move::Fold, Move::Call]);
}

#[test]
fn the_button_moves_and_the_blinds_rise() {
    let mut game = stacked(&[(1000, ""); 3], DRY);
    let mut hands = Vec::new();
    for _ in 0..5 {
        hands.push((game.table.button.0, game.table.pot()));
        play(&mut game, &[Move::Fold, Move::Fold]);
        game.time_out(None, &mut rng());
    }
    assert_eq!(hands, [(2, 30), (0, 30), (1, 45), (2, 45), (0, 75)]);
}

#[test]
fn what_a_leaver_bet_stays_in_the_pot() {
    let mut game = stacked(&[(100, "Ah Ad"), (200, "Kh Kd"), (1000, "Qh Qd")], DRY);
    play(&mut game, &[Move::Raise(500), Move::Call]);
    game.depart(Seat(2), &mut rng());
    assert_eq!(game.table.to_call(Seat(1)), 80);
    play(&mut game, &[Move::Call]);
    assert_eq!((chips(&game), game.table.withdrawn), (vec![700, 100, 0], 500));
}

#[test]
fn the_computer_calls_an_all_in_with_aces_and_folds_rubbish() {
    for (hole, choice) in [("Ah Ad", Move::Call), ("7h 2d", Move::Fold)] {
        let mut game = stacked(&[(1000, hole), (1000, "Kh Kd")], DRY);
        play(&mut game, &[Move::Raise(1000)]);
        assert_eq!(computer::choose(&game.view(Some(Seat(0))), &mut rng()), Some(choice));
    }
}

#[test]
fn pots_that_go_to_the_same_players_are_shared_as_one() {
    let mut game = stacked(&[(101, "Ah Kd"), (101, "As Kh"), (33, "4h 5d"), (66, "4c 5h")], DRY);
    play(&mut game, &[Move::Call, Move::Raise(66), Move::Raise(101), Move::Call, Move::Call]);
    assert_eq!((chips(&game), game.table.last.shares.len()), (vec![151, 150, 0, 0], 2));
}

#[test]
fn an_all_in_turns_the_hands_up_and_waits_before_each_street() {
    let mut game = stacked(&[(100, "Ah Ad"), (100, "Kh Kd")], DRY);
    game.play(Seat(1), Move::Raise(100), &mut rng()).unwrap();
    game.play(Seat(0), Move::Call, &mut rng()).unwrap();
    for cards in [0, 3, 4] {
        assert_eq!((game.table.board.len(), game.table.running_out.len(), game.outcome()), (cards, 2, None));
        game.time_out(None, &mut rng());
    }
    assert_eq!(game.outcome().unwrap().places, [[Seat(0)], [Seat(1)]]);
}

#[test]
fn the_best_five_are_those_that_make_the_hand() {
    for (cards, five) in
        [("Ah Ad 2c 7d 9h Js 3d", "Ah Ad 7d 9h Js"), ("2h 4h 6h 8h Th 9c 7c", "2h 4h 6h 8h Th")]
    {
        assert_eq!(strength::best_five(&Card::list(cards)), Card::list(five));
    }
}

#[test]
fn a_hand_that_is_beaten_by_one_on_show_stays_hidden_unless_its_player_shows_it() {
    let mut game = stacked(&[(100, "Ah Ad"), (100, "Kh Kd")], DRY);
    play(&mut game, &[Move::Call; 8]);
    let shown = |game: &Holdem| game.table.last.shown.iter().map(|(seat, _)| seat.0).collect::<Vec<_>>();
    assert_eq!((shown(&game), chips(&game)), (vec![0], vec![120, 80]));
    assert!(game.play(Seat(0), Move::Show, &mut rng()).is_err());
    game.play(Seat(1), Move::Show, &mut rng()).unwrap();
    assert_eq!(shown(&game), [0, 1]);
}

#[test]
fn somebody_who_leaves_while_all_in_has_the_hand_played_out() {
    let mut game = stacked(&[(1000, "Kh Kd"), (1000, "Qh Qd"), (100, "Ah Ad")], DRY);
    play(&mut game, &[Move::Raise(100)]);
    game.depart(Seat(2), &mut rng());
    play(&mut game, &[Move::Call, Move::Fold]);
    assert_eq!((game.table.last.shares[0].seat, game.table.withdrawn), (Seat(2), 220));
}

/// Folds the hand round and deals the next. Returns who has its big blind.
fn next_big_blind(game: &mut Holdem) -> u8 {
    while let Some(seat) = game.table.turn() {
        play(game, &[game.moves(seat)[0]]);
    }
    game.time_out(None, &mut rng());
    game.table.big_blind_seat.unwrap().0
}

#[test]
fn whoever_goes_nobody_posts_the_big_blind_twice_running_and_nobody_is_passed_over() {
    for (leaver, blinds) in [(0, [2, 1, 2]), (1, [2, 0, 2]), (2, [0, 1, 0])] {
        let mut game = stacked(&[(1000, ""); 3], DRY);
        assert_eq!(game.table.big_blind_seat, Some(Seat(1)));
        game.depart(Seat(leaver), &mut rng());
        assert_eq!(blinds.map(|_| next_big_blind(&mut game)), blinds, "after {leaver} left");
    }
}

#[test]
fn at_an_open_table_sitting_out_costs_nothing_but_dodges_no_blind() {
    let mut game = Holdem::new(Stakes { chips: 1000, level: 1, is_open: true }, &[1000; 4], &mut rng());
    game.set_absent(Seat(2), true, &mut rng());
    assert_eq!([(); 2].map(|()| next_big_blind(&mut game)), [3, 0]);
    assert_eq!((game.table.profit(Seat(2)), game.hole(Seat(2))), (0, &[][..]));
    game.set_absent(Seat(2), false, &mut rng());
    game.set_absent(Seat(1), true, &mut rng());
    assert_eq!(next_big_blind(&mut game), 2);
    game.set_absent(Seat(1), false, &mut rng());
    assert_eq!((next_big_blind(&mut game), game.table.chair(Seat(1)).bet), (3, 20));
}

#[test]
fn neither_always_calling_nor_always_going_all_in_beats_the_computer() {
    const MATCHES: u64 = 150;
    for goes_all_in in [false, true] {
        let wins = |number: &u64| {
            let (rng, computer) = (&mut GameRng::seed_from_u64(*number), Seat((number % 2) as u8));
            let mut game = Holdem::deal(&Stakes::USUAL, 2, rng).unwrap();
            while game.outcome().is_none() {
                let Some(seat) = game.table.turn() else {
                    game.time_out(None, rng);
                    continue;
                };
                let chosen = match game.table.raises(seat) {
                    _ if seat == computer => Holdem::choose(&game.view(Some(seat)), rng).unwrap(),
                    Some(raises) if goes_all_in => Move::Raise(*raises.end()),
                    _ => Move::Call,
                };
                Rules::play(&mut game, seat, chosen, rng).unwrap();
            }
            game.outcome().unwrap().winners() == [computer]
        };
        let won = (0..MATCHES).filter(wins).count() as u64;
        assert!(2 * won > MATCHES, "{won} against {}", if goes_all_in { "all-ins" } else { "calls" });
    }
}
