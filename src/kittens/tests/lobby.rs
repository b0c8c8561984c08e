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

fn change(table: &mut Table, change: Change) -> Result<(), Refusal> {
    table.by(&person(0), Action::Change(change))
}

#[test]
fn a_game_takes_two_to_ten_players_and_people_before_computers() {
    let mut table = Table::lobby(starter("Kittens"), 1);
    assert_eq!(table.by(&person(0), Action::Start), Err(Refusal::Alone));
    assert_eq!(table.by(&person(0), Action::Join), Err(Refusal::AlreadyJoined));
    assert_eq!(change(&mut table, Change::Computers(0)), Err(Refusal::ComputersChanged));
    (1..10).for_each(|count| change(&mut table, Change::Computers(count)).unwrap());
    assert_eq!(change(&mut table, Change::Computers(10)), Err(Refusal::Full));
    (1..10).for_each(|number| table.by(&person(number), Action::Join).unwrap());
    assert_eq!(table.by(&person(10), Action::Join), Err(Refusal::Full));
    assert_eq!(table.by(&person(10), Action::Start), Err(Refusal::NotJoined));
    table.by(&person(4), Action::Start).unwrap();
    assert_eq!(table.by(&person(10), Action::Join), Err(Refusal::Started));
    assert_eq!(change(&mut table, Change::NopeWindow(5)), Err(Refusal::Started));
}

#[test]
fn the_lobby_outlives_its_host_but_not_its_last_person() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    change(&mut table, Change::Computers(1)).unwrap();
    table.by(&person(0), Action::Leave).unwrap();
    assert_eq!((table.game.view().lobby.host, table.game.is_over()), (person(1).id, false));
    table.by(&person(1), Action::Leave).unwrap();
    assert!(table.game.is_over());
}

#[test]
fn the_times_set_in_the_lobby_are_used() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    assert_eq!(change(&mut table, Change::NopeWindow(0)), Err(Refusal::BadTime));
    change(&mut table, Change::NopeWindow(5)).unwrap();
    change(&mut table, Change::TurnLimit(Some(30))).unwrap();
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
        assert_eq!(table.game.view().lobby.unfairness(), Some(reason));
        assert_eq!(table.by(&person(0), Action::Start), Err(Refusal::Unfair(reason)));
    }
    Table::lobby(list(1, 2, 16), 2).by(&person(0), Action::Start).unwrap();
}

#[test]
fn cards_picked_in_the_lobby_are_the_ones_dealt() {
    let mut table = Table::lobby(starter("Kittens"), 2);
    change(&mut table, Change::Deck(list(1, 2, 5))).unwrap();
    let face = |id, kind| Face::try_from(&card(id, kind, 1)).unwrap();
    change(&mut table, Change::Copies(face("r", "reverse"), 97)).unwrap();
    change(&mut table, Change::Copies(face("c", "cat"), 0)).unwrap();
    assert_eq!(change(&mut table, Change::Copies(face("c", "cat"), 401)), Err(BadList::TooMany.into()));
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
    let end = |moderator| Action::End { moderator };
    assert_eq!(table.by(&person(1), end(false)), Err(Refusal::NotHost));
    for (who, moderator) in [(0, false), (9, true)] {
        let mut table = Table::rigged(&["", ""], "kitten");
        table.by(&person(who), end(moderator)).unwrap();
        assert_eq!(table.game.view().stage, StageView::Ended(Ending::EndedBy(person(who))));
    }
    table.by(&person(0), Action::Leave).unwrap();
    assert_eq!(table.by(&person(0), end(false)), Err(Refusal::NotHost));
    table.by(&person(1), end(false)).unwrap();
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
    let lobby = table.game.view().lobby;
    assert_eq!((lobby.players, lobby.mix), (stayers.to_vec(), starter("Kitten Catalogue")));
    table.press(&person(9), seen, Action::Rematch).unwrap();
    assert_eq!((table.game.view().lobby.players.len(), table.game.view().lobby.host), (3, who.id));
    table.by(&who, Action::Start).unwrap();
    assert_eq!(table.press(&who, seen, Action::Rematch), Err(Refusal::Stale));
}

#[test]
fn a_yes_to_ending_outlasts_moves_but_not_its_game() {
    let mut table = Table::rigged(&["", ""], "cat kitten");
    let (seen, end) = (Some(table.game.step()), Action::End { moderator: false });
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
