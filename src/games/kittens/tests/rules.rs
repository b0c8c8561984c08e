//! The rules of the base game.

use super::*;

const PILE: &str = "cat-loaf cat-void cat-orange cat-baron cat-liquid kitten kitten";

fn started(players: u8) -> Table {
    let mut table = Table::lobby(starter("Kittens"), players);
    table.by(&person(0), Action::Start).unwrap();
    table
}

#[test]
fn the_base_deck_has_the_classic_counts() {
    use Kind::*;
    let mix = starter("Kittens");
    let counts =
        [Kitten, Defuse, Nope, Future, Attack, Skip, Favor, Shuffle, Cat].map(|kind| mix.count(kind));
    assert_eq!((counts, mix.size()), ([4, 6, 5, 5, 4, 4, 4, 4, 20], 56));
    assert!(mix.entries().filter(|(_, face, _)| face.kind == Cat).all(|(.., copies)| copies == 4));
}

#[test]
fn the_deal_gives_a_defuse_and_seven_cards_and_leaves_one_kitten_too_few() {
    let piles = [35, 29, 23, 16, 59, 53, 47, 40, 33];
    let spares = [2, 2, 2, 1, 4, 4, 4, 3, 2];
    for ((players, pile), spares) in (2..=10).zip(piles).zip(spares) {
        let table = started(players);
        let kinds = table.view(0).kinds;
        let count = |cards: &[CardRef], kind| cards.iter().filter(|card| kinds.of(**card) == kind).count();
        for hand in (0..players).map(|seat| table.hand(seat)) {
            assert_eq!((hand.len(), count(&hand, Kind::Kitten)), (8, 0));
            assert!(count(&hand, Kind::Defuse) >= 1);
        }
        let all: Vec<_> = table.game.dealt().unwrap().round.cards().collect();
        assert_eq!(count(&all, Kind::Defuse), usize::from(players) + spares, "{players} players");
        assert_eq!(
            (table.pile().len(), count(&table.pile(), Kind::Kitten)),
            (pile, usize::from(players) - 1)
        );
    }
}

#[test]
fn a_turn_is_any_number_of_plays_and_then_a_draw() {
    let mut table = Table::rigged(&["future future", "", ""], PILE);
    table.play(0, "future", None);
    table.play(0, "future", None);
    assert_eq!(table.turn(), (0, 1));
    table.make(0, Move::Draw);
    assert_eq!((table.hand(0), table.turn()), (table.cards("cat-loaf"), (1, 1)));
    table.make(1, Move::Draw);
    table.make(2, Move::Draw);
    assert_eq!(table.turn(), (0, 1));
}

#[test]
fn there_is_no_hand_limit() {
    let mut table = Table::rigged(&[&"cat ".repeat(60), ""], "skip kitten");
    table.make(0, Move::Draw);
    assert_eq!(table.hand(0).len(), 61);
}

#[test]
fn a_kitten_is_shown_at_once_and_without_a_defuse_you_are_out() {
    let mut table = Table::rigged(&["skip", "", ""], "kitten cat kitten");
    table.make(0, Move::Draw);
    let (seat, kitten) = (Seat(0), table.card("kitten"));
    let events =
        [Event::DrewKitten { seat, bottom: false, kitten }, Event::Out { seat, exit: Exit::Exploded }];
    assert_eq!(table.round().recent, events);
    assert_eq!(table.turn(), (1, 1));
    assert_eq!(table.attempt(0, Move::Draw), Err(Refusal::Out));
}

#[test]
fn the_last_player_left_wins_and_only_then_are_hands_shown() {
    let mut table = Table::rigged(&["skip", "nope", "cat"], "kitten kitten");
    table.make(0, Move::Draw);
    assert!(table.game.dealt().unwrap().round.final_hands().is_none());
    assert_eq!(table.round().last_discard, Some(table.card("kitten")));
    table.make(1, Move::Draw);
    let (winner, hands) = (
        table.game.dealt().unwrap().round.survivor().unwrap(),
        table.game.dealt().unwrap().round.view(None).last_hands,
    );
    assert_eq!((winner, hands), (Seat(2), ["skip", "nope", "cat"].map(|hand| table.cards(hand)).to_vec()));
    assert_eq!(table.attempt(2, Move::Draw), Err(Refusal::Over));
    assert_eq!(table.game.deadline(), None);
}

#[test]
fn a_defuse_is_spent_and_the_kitten_goes_back_at_any_depth() {
    for (depth, pile) in (0..).zip(["kitten cat skip", "cat kitten skip", "cat skip kitten"]) {
        let mut table = Table::rigged(&["defuse", ""], "kitten cat skip");
        table.make(0, Move::Draw);
        assert_eq!(table.attempt(0, Move::Hide(3)), Err(Refusal::NotNow));
        table.make(0, Move::Hide(depth));
        assert_eq!((table.pile(), table.hand(0), table.turn()), (table.cards(pile), vec![], (1, 1)));
    }
}

#[test]
fn a_defuse_or_a_skip_ends_only_one_of_two_turns() {
    let mut table = Table::rigged(&["attack attack", "defuse skip skip"], "kitten cat cat");
    table.play(0, "attack", None);
    table.make(1, Move::Draw);
    table.make(1, Move::Hide(2));
    assert_eq!(table.turn(), (1, 1));
    table.play(1, "skip", None);
    table.play(0, "attack", None);
    table.play(1, "skip", None);
    assert_eq!((table.turn(), table.pile().len()), ((1, 1), 3));
}

#[test]
fn attacks_stack_to_four_from_the_first_turn_and_three_from_the_second() {
    for (draws, owed) in [(0, 4), (1, 3)] {
        let mut table = Table::rigged(&["attack", "attack", "attack"], PILE);
        table.play(0, "attack", None);
        assert_eq!(table.turn(), (1, 2));
        (0..draws).for_each(|_| table.make(1, Move::Draw));
        table.play(1, "attack", None);
        assert_eq!((table.turn(), table.pile().len()), ((2, owed), 7 - draws));
        table.play(2, "attack", None);
        assert_eq!(table.turn(), (0, owed + 2));
    }
}

#[test]
fn an_eliminated_players_owed_turns_vanish() {
    let mut table = Table::rigged(&["attack", "", "attack"], "kitten cat kitten");
    table.play(0, "attack", None);
    table.make(1, Move::Draw);
    assert_eq!(table.turn(), (2, 1));
    table.play(2, "attack", None);
    assert_eq!(table.turn(), (0, 2));
}

#[test]
fn the_future_is_the_top_three_cards_in_unchanged_order() {
    let mut table = Table::rigged(&["future", "", ""], PILE);
    table.play(0, "future", None);
    assert_eq!(
        table.view(0).memory.sightings[0].secret,
        Secret::Top(table.cards("cat-loaf cat-void cat-orange"))
    );
    assert_eq!(table.pile(), table.cards(PILE));
}

#[test]
fn a_shuffle_reorders_the_pile_and_the_turn_goes_on() {
    let mut table = Table::rigged(&["shuffle", "", ""], PILE);
    table.play(0, "shuffle", None);
    assert_ne!(table.pile(), table.cards(PILE));
    assert_eq!((table.turn(), table.pile().len()), ((0, 1), 7));
}

#[test]
fn a_favor_is_asked_of_a_chosen_player_who_chooses_the_card() {
    let mut table = Table::rigged(&["favor", "cat", "defuse skip"], PILE);
    table.play(0, "favor", Some(2));
    assert_eq!(table.attempt(0, Move::Draw), Err(Refusal::NotYourMove));
    assert_eq!(table.attempt(2, Move::Give(table.card("cat"))), Err(Refusal::NotHeld));
    table.make(2, Move::Give(table.card("skip")));
    assert_eq!(
        (table.hand(0), table.hand(2), table.turn()),
        (table.cards("skip"), table.cards("defuse"), (0, 1))
    );
}

#[test]
fn a_pair_of_one_kind_steals_and_ignores_its_own_effect() {
    let mut table = Table::rigged(&["skip-nap skip-lap", "defuse", ""], PILE);
    table.make(0, table.pair("skip", 1));
    table.all_pass();
    assert_eq!((table.hand(0), table.hand(1), table.turn()), (table.cards("defuse"), vec![], (0, 1)));
}

#[test]
fn a_pair_steals_at_random() {
    let mut table = Table::rigged(&["", ""], "kitten");
    let mut stolen = std::collections::BTreeSet::new();
    for _ in 0..30 {
        table.rig(&["cat cat", "defuse nope skip"], "kitten");
        table.make(0, table.pair("cat", 1));
        table.all_pass();
        stolen.extend(table.hand(0));
    }
    assert_eq!(Vec::from_iter(stolen), table.cards("defuse nope skip"));
}

#[test]
fn cats_do_nothing_alone_and_match_only_by_title() {
    let mut table = Table::rigged(&["cat-loaf cat-void", "defuse", ""], PILE);
    assert_eq!(table.view(0).moves, [Move::Draw]);
    assert_eq!(table.attempt(0, table.single("cat-loaf", None)), Err(Foul::NotAlone.into()));
}

#[test]
fn a_triple_takes_the_named_card_if_it_is_there() {
    for (named, got) in [("defuse", "defuse-can"), ("attack", "")] {
        let mut table = Table::rigged(&["cat cat cat", "defuse-can skip", ""], PILE);
        table.make(0, table.triple("cat", 1, named));
        table.all_pass();
        assert_eq!((table.hand(0), table.round().discards), (table.cards(got), 3));
    }
}

#[test]
fn a_defuse_with_no_kitten_or_a_pair_not_held_is_refused_before_anything_is_spent() {
    let mut table = Table::rigged(&["defuse cat skip skip", "nope", ""], PILE);
    assert_eq!(table.attempt(0, table.single("defuse", None)), Err(Foul::NoKitten.into()));
    assert_eq!(table.attempt(0, table.pair("cat", 1)), Err(Refusal::NotHeld));
    assert_eq!(table.attempt(0, table.triple("skip", 1, "nope")), Err(Refusal::NotHeld));
    assert_eq!(table.attempt(0, table.single("attack", None)), Err(Refusal::NotHeld));
}

#[test]
fn a_player_with_no_cards_cannot_be_targeted_nor_can_you() {
    let mut table = Table::rigged(&["favor cat cat cat", "", "nope"], PILE);
    for target in [0, 1, 9] {
        for play in [
            table.single("favor", Some(target)),
            table.pair("cat", target),
            table.triple("cat", target, "nope"),
        ] {
            assert_eq!(table.attempt(0, play), Err(Foul::BadTarget.into()));
        }
    }
}

#[test]
fn nothing_is_taken_from_a_hand_that_emptied_in_the_window() {
    for cards in ["favor", "cat cat"] {
        let mut table = Table::rigged(&[&format!("nope {cards}"), "nope", ""], PILE);
        table.make(0, if cards == "favor" { table.single("favor", Some(1)) } else { table.pair("cat", 1) });
        table.make(1, Move::Nope);
        table.make(0, Move::Nope);
        table.all_pass();
        assert_eq!(table.round().recent.last(), Some(&Event::GotNothing { from: Seat(1), to: Seat(0) }));
        assert_eq!((table.round().phase, table.hand(0)), (Phase::Playing, vec![]));
    }
}

#[test]
fn each_nope_cancels_the_last_and_cancelled_cards_stay_discarded() {
    for (nopes, turn) in [(1, (0, 1)), (2, (1, 2)), (3, (0, 1))] {
        let mut table = Table::rigged(&["attack nope", "nope", "nope"], PILE);
        table.make(0, table.single("attack", None));
        for seat in [2, 0, 1].into_iter().take(nopes) {
            table.wait(2);
            table.make(seat, Move::Nope);
        }
        table.all_pass();
        assert_eq!((table.turn(), table.round().discards), (turn, 1 + nopes));
    }
}

#[test]
fn a_nope_cancels_a_combo() {
    let mut table = Table::rigged(&["cat cat", "defuse nope", ""], PILE);
    table.make(0, table.pair("cat", 1));
    table.make(1, Move::Nope);
    table.all_pass();
    assert_eq!((table.hand(0), table.hand(1)), (vec![], table.cards("defuse")));
}

#[test]
fn a_kitten_or_a_defuse_cannot_be_noped() {
    let mut table = Table::rigged(&["defuse nope", "nope"], "kitten cat");
    table.make(0, Move::Draw);
    assert_eq!(table.attempt(1, Move::Nope), Err(Foul::NoWindow.into()));
    assert_eq!(table.attempt(0, Move::Nope), Err(Foul::NoWindow.into()));
}

#[test]
fn of_two_nopes_at_the_same_moment_the_later_is_refused_and_kept() {
    let mut table = Table::rigged(&["skip", "nope", "nope"], PILE);
    table.make(0, table.single("skip", None));
    let seen = Some(table.game.step());
    table.press(&table.person(1), seen, making(Move::Nope)).unwrap();
    assert_eq!(table.press(&table.person(2), seen, making(Move::Nope)), Err(Foul::LateNope.into()));
    assert_eq!(table.hand(2), table.cards("nope"));
}

#[test]
fn someone_elses_pass_does_not_spoil_a_nope() {
    let mut table = Table::rigged(&["skip", "", "nope"], PILE);
    table.make(0, table.single("skip", None));
    let seen = Some(table.game.step());
    table.make(1, Move::Pass);
    table.press(&table.person(2), seen, making(Move::Nope)).unwrap();
    assert_eq!(table.round().awaited, [Seat(0), Seat(1)]);
}

#[test]
fn the_window_opens_though_nobody_holds_a_nope_and_closes_when_all_have_passed() {
    let mut table = Table::rigged(&["skip nope", "cat", ""], PILE);
    table.make(0, table.single("skip", None));
    assert_eq!(table.attempt(0, Move::Nope), Err(Foul::OwnPlay.into()));
    assert_eq!(table.attempt(1, Move::Nope), Err(Foul::NoNope.into()));
    table.make(1, Move::Pass);
    assert_eq!(table.attempt(1, Move::Pass), Err(Foul::Passed.into()));
    assert!(matches!(table.round().phase, Phase::Window(_)));
    table.make(2, Move::Pass);
    assert_eq!((table.round().phase, table.turn()), (Phase::Playing, (1, 1)));
}

#[test]
fn a_move_out_of_turn_a_stranger_and_a_double_click_are_refused() {
    let mut table = Table::rigged(&["attack", "", ""], PILE);
    assert_eq!(table.attempt(1, Move::Draw), Err(Refusal::NotYourMove));
    assert_eq!(table.by(&person(9), making(Move::Draw)), Err(Refusal::NotPlaying));
    table.play(0, "attack", None);
    let seen = Some(table.game.step());
    table.press(&table.person(1), seen, making(Move::Draw)).unwrap();
    assert_eq!(table.press(&table.person(1), seen, making(Move::Draw)), Err(Refusal::Stale));
}

#[test]
fn the_odds_are_an_onlookers() {
    let mut table = Table::rigged(&["future defuse", "", ""], "cat kitten cat cat cat kitten");
    table.play(0, "future", None);
    assert_eq!(table.round().kitten_percent(), 33);
    table.make(0, Move::Draw);
    assert_eq!(table.round().kitten_percent(), 40);
    table.make(1, Move::Draw);
    assert_eq!(table.round().kitten_percent(), 25);
}
