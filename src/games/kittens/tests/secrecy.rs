//! Who sees what.

use super::*;

fn last_secret(table: &Table, seat: u8) -> Option<Secret> {
    table.view(seat).memory.sightings.pop().map(|sighting| sighting.secret)
}

#[test]
fn both_sides_see_a_stolen_or_given_card_and_nobody_else_does() {
    for how in ["pair", "triple", "favor"] {
        let mut table = Table::rigged(&["cat cat cat favor", "skip-lap", "nope"], "kitten kitten");
        let play = match how {
            "pair" => table.pair("cat", 1),
            "triple" => table.triple("cat", 1, "skip"),
            _ => table.single("favor", Some(1)),
        };
        table.make(0, play);
        table.all_pass();
        if how == "favor" {
            table.make(1, Move::Give(table.card("skip-lap")));
        }
        let card = Some(Secret::Card(table.card("skip-lap")));
        assert_eq!([0, 1, 2].map(|seat| last_secret(&table, seat)), [card.clone(), card, None], "{how}");
    }
}

#[test]
fn a_look_a_draw_and_a_hiding_place_are_one_players_secret() {
    let mut table = Table::rigged(&["future rearrange defuse", ""], "cat kitten skip");
    table.play(0, "future", None);
    table.play(0, "rearrange", None);
    table.make(0, Move::Arrange([1, 0, 2]));
    table.make(0, Move::Draw);
    table.make(0, Move::Hide(1));
    assert_eq!(table.view(0).memory.pile, (0..).zip(table.cards("cat kitten skip")).collect::<Vec<_>>());
    assert_eq!(table.view(1).memory, Default::default());
    assert_eq!(last_secret(&table, 0), Some(Secret::Hidden { kitten: table.card("kitten"), depth: 1 }));
    table.make(1, Move::Draw);
    assert_eq!(last_secret(&table, 1), Some(Secret::Card(table.card("cat"))));
    assert_eq!(last_secret(&table, 0), None);
}

#[test]
fn a_sighting_of_the_pile_lasts_until_the_pile_changes() {
    for change in ["draw", "kitten", "bottom", "shuffle", "rearrange", "leave"] {
        let top = if change == "kitten" { "kitten" } else { "cat" };
        let hands = ["future skip", "defuse bottom shuffle rearrange", ""];
        let mut table = Table::rigged(&hands, &format!("{top} kitten kitten cat"));
        table.play(0, "future", None);
        table.play(0, "skip", None);
        assert!(matches!(last_secret(&table, 0), Some(Secret::Top(_))));
        match change {
            "draw" | "kitten" => table.make(1, Move::Draw),
            "leave" => table.act(2, Action::Leave).unwrap(),
            card => table.play(1, card, None),
        }
        if change == "rearrange" {
            table.make(1, Move::Arrange([1, 0, 2]));
        }
        assert_eq!(last_secret(&table, 0), None, "{change}");
    }
}

#[test]
fn dealing_the_party_decks_unseen_cards_anew_changes_nobodys_scene() {
    for seed in 0..3 {
        let watch = |game: &Contest<Round>| {
            let (mut other, viewer) = (game.clone(), person(0).id);
            other
                .dealt_mut()
                .unwrap()
                .round
                .redeal(game.lobby.seat_of(viewer), &mut GameRng::seed_from_u64(seed));
            assert!(game.is_over() || other.scene(Some(viewer)) == game.scene(Some(viewer)));
            true
        };
        random_game(Options::of(starter("Kitten Party")), 3, seed, watch).unwrap();
    }
}

#[test]
fn a_player_who_is_out_gets_no_advice_about_the_next_card() {
    let mut table = Table::rigged(&["future", "", ""], "kitten cat kitten");
    table.play(0, "future", None);
    let advises = |table: &Table| table.scene(0).notes.iter().any(|note| note.text.contains("next card"));
    assert!(advises(&table));
    table.make(0, Move::Draw);
    assert!(!advises(&table) && !format!("{:?}", table.scene(0).notes).contains("On top"));
}
