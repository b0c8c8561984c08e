//! The lobby, its card lists, the end and the rematch.

use super::*;
use crate::deck::Card;

pub(super) fn card(id: &str, kind: &str, copies: u32) -> Card {
    Card { id: id.into(), name: id.into(), kind: kind.into(), copies, ..Card::default() }
}

fn list(kittens: u32, defuses: u32, cats: u32) -> Mix {
    Mix::new("List", &[card("k", "kitten", kittens), card("d", "defuse", defuses), card("c", "cat", cats)])
        .unwrap()
}

fn change(table: &mut Table, action: Action) -> Result<(), Refusal> {
    table.by(&person(0), action)
}

#[test]
fn a_game_takes_two_to_ten_players_and_people_before_computers() {
    let mut table = Table::lobby(starter("Kittens"), 1);
    assert_eq!(table.by(&person(0), Action::Start), Err(Refusal::Alone(2)));
    assert_eq!(table.by(&person(0), Action::Join), Err(Refusal::AlreadyJoined));
    assert_eq!(change(&mut table, Action::Computers(0)), Err(Refusal::ComputersChanged));
    (1..10).for_each(|count| change(&mut table, Action::Computers(count)).unwrap());
    assert_eq!(change(&mut table, Action::Computers(10)), Err(Refusal::Full(10)));
    (1..10).for_each(|number| table.by(&person(number), Action::Join).unwrap());
    assert_eq!(table.by(&person(10), Action::Join), Err(Refusal::Full(10)));
    assert_eq!(table.by(&person(10), Action::Start), Err(Refusal::NotJoined));
    table.by(&person(4), Action::Start).unwrap();
    assert_eq!(table.by(&person(10), Action::Join), Err(Refusal::NoSeat));
    assert_eq!(change(&mut table, Action::Set(0, 5)), Err(Refusal::Started));
}

#[test]
fn the_lobby_outlives_its_host_but_not_its_last_person() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    change(&mut table, Action::Computers(1)).unwrap();
    table.by(&person(0), Action::Leave).unwrap();
    assert_eq!((table.game.lobby.host, table.game.is_over()), (person(1).id, false));
    table.by(&person(1), Action::Leave).unwrap();
    assert!(table.game.is_over());
}

#[test]
fn the_times_set_in_the_lobby_are_used() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    assert_eq!(change(&mut table, Action::Set(0, 0)), Err(Refusal::BadSetting));
    change(&mut table, Action::Set(0, 5)).unwrap();
    change(&mut table, Action::TurnLimit(Some(30))).unwrap();
    table.by(&person(0), Action::Start).unwrap();
    table.rig(&["skip", ""], "kitten");
    assert_eq!(table.game.deadline(), Some(table.now.after(Duration::from_secs(30))));
    table.make(0, table.single("skip", None));
    assert_eq!(table.game.deadline(), Some(table.now.after(Duration::from_secs(5))));
}

#[test]
fn an_unfair_list_is_refused_with_the_reason() {
    for (mix, players, reason) in [
        (list(2, 6, 40), 4, Unfair::Kittens { have: 2, need: 3 }),
        (list(4, 3, 40), 4, Unfair::Defuses { have: 3, need: 4 }),
        (list(4, 4, 60), 9, Unfair::Defuses { have: 4, need: 5 }),
        (list(1, 2, 15), 2, Unfair::Cards { missing: 1 }),
    ] {
        let mut table = Table::lobby(mix, players);
        assert!(format!("{:?}", table.game.scene(None).notes).contains(&reason.to_string()));
        assert_eq!(table.by(&person(0), Action::Start), Err(Foul::Unfair(reason).into()));
    }
    Table::lobby(list(1, 2, 16), 2).by(&person(0), Action::Start).unwrap();
}

#[test]
fn cards_picked_in_the_lobby_are_the_ones_dealt() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    table.change(&Change::Deck(list(1, 2, 5))).unwrap();
    let face = |id, kind| Printed::try_from(&card(id, kind, 1)).unwrap();
    table.change(&Change::Copies(face("r", "reverse"), 97)).unwrap();
    table.change(&Change::Copies(face("c", "cat"), 0)).unwrap();
    assert_eq!(
        table.change(&Change::Copies(face("c", "cat"), 401)),
        Err(Foul::BadList(BadList::TooMany).into())
    );
    table.by(&person(0), Action::Start).unwrap();
    assert_eq!(table.hand(0), table.cards("d r r r r r r r"));
    assert_eq!(table.pile().len(), 100 - 16);
}

#[test]
fn a_list_names_its_faulty_card() {
    let fault = |cards: &[Card]| Mix::new("List", cards).unwrap_err();
    assert_eq!(fault(&[card("x", "dog", 1)]), BadList::UnknownKind("x".into()));
    assert_eq!(fault(&[card("x", "cat", 1), card("x", "skip", 1)]), BadList::SharedId("x".into()));
    assert_eq!(fault(&[Card { text: "a".repeat(501), ..card("x", "cat", 1) }]), BadList::TooLong("x".into()));
    assert_eq!(fault(&[card("x", "cat", u32::MAX)]), BadList::TooMany);
}

#[test]
fn a_kind_is_read_by_key_or_name_however_it_is_typed() {
    for kind in Kind::ALL {
        assert_eq!(Kind::named(&kind.rule().key.to_uppercase()), Some(*kind));
        assert_eq!(Kind::named(&kind.rule().name.replace(' ', "-")), Some(*kind));
    }
}

#[test]
fn no_card_or_rule_gives_a_result_away() {
    for (_, face, _) in starter("Kitten Catalogue").entries() {
        assert!(!format!("{face:?} {}", face.kind.rule().summary).to_lowercase().contains("wins"));
    }
}

#[test]
fn the_host_or_a_moderator_ends_a_game_or_anyone_once_the_host_has_left() {
    let mut table = Table::rigged(&["", "", ""], "kitten kitten");
    assert_eq!(table.by(&person(1), Action::End), Err(Refusal::NotHost));
    for who in [0, 9] {
        let mut table = Table::rigged(&["", ""], "kitten");
        table.by(&person(who), Action::End).unwrap();
        assert_eq!(table.game.stage, Stage::Ended(Ending::EndedBy(person(who))));
    }
    table.by(&person(0), Action::Leave).unwrap();
    assert_eq!(table.by(&person(0), Action::End), Err(Refusal::NotHost));
    table.by(&person(1), Action::End).unwrap();
}

#[test]
fn a_rematch_keeps_the_cards_and_those_who_stayed() {
    let mut table = Table::rigged(&["", "", ""], "kitten kitten");
    let stayers = [0, 2].map(|seat| Player::Human(table.person(seat)));
    assert_eq!(table.act(0, Action::Rematch), Err(Refusal::Stale));
    table.act(1, Action::Leave).unwrap();
    table.make(0, Move::Draw);
    let (who, seen) = (table.person(0), Some(table.game.step()));
    assert_eq!(table.press(&person(9), seen, Action::Rematch), Err(Refusal::Onlooker));
    table.press(&who, seen, Action::Rematch).unwrap();
    assert_eq!(table.press(&who, seen, Action::Rematch), Err(Refusal::AlreadyJoined));
    let lobby = table.game.lobby.clone();
    assert_eq!((lobby.players, lobby.options.mix), (stayers.to_vec(), starter("Kitten Catalogue")));
    table.press(&person(9), seen, Action::Rematch).unwrap();
    assert_eq!((table.game.lobby.players.len(), table.game.lobby.host), (3, who.id));
    table.by(&who, Action::Start).unwrap();
    assert_eq!(table.press(&who, seen, Action::Rematch), Err(Refusal::Stale));
}

#[test]
fn a_yes_to_ending_outlasts_moves_but_not_its_game() {
    let mut table = Table::rigged(&["", ""], "cat kitten");
    let (seen, end) = (Some(table.game.step()), Action::End);
    table.make(0, Move::Draw);
    table.press(&person(0), seen, end.clone()).unwrap();
    table.by(&person(0), Action::Rematch).unwrap();
    let in_lobby = Some(table.game.step());
    assert_eq!(table.press(&person(0), seen, end.clone()), Err(Refusal::Stale));
    table.by(&person(0), Action::Start).unwrap();
    for seen in [seen, in_lobby] {
        assert_eq!(table.press(&person(0), seen, end.clone()), Err(Refusal::Stale));
    }
}
