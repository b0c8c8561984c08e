//! Decks that members bring from libraries of their own.

use std::sync::Arc;

use super::setups::lobby;
use super::shipped::FILES;
use super::stage::*;
use crate::deck::{Deck, DeckId, Library};
use crate::table::*;

fn own(name: &str, card: &str) -> Arc<Deck> {
    let draft =
        toml::from_str(&format!("name = '{name}'\ncards = [{{ name = '{card}', copies = 9 }}]")).unwrap();
    Arc::clone(Library::link(vec![draft], None).0.get(DeckId::of(name)).unwrap().deck().unwrap())
}

#[test]
fn a_brought_deck_serves_everyone_outlasts_a_shuffle_and_is_renewed_by_bringing_it_again() {
    let mut stage = Stage::new();
    assert!(matches!(stage.refusal(ADA, Action::Bring(own("Kingdom", "Fake"))), Refusal::DeckNameTaken(_)));
    stage.act(ADA, Action::Bring(own("Omens", "Crow")));
    stage.act(BO, Action::Deal(dealing("ome", 2, &[BO])));
    assert!(matches!(stage.refusal(ADA, Action::Bring(own("Omens", "Owl"))), Refusal::DeckInPlay(_)));
    stage.act(
        BO,
        Action::Shuffle { deck: DeckRef::Typed("Omens".into()), what: Gather::Everything, seen: None },
    );
    assert_eq!(stage.cards(BO, "Omens"), ["Crow"; 9]);
    stage.act(ADA, Action::Bring(own("Omens", "Owl")));
    assert_eq!(stage.cards(BO, "Omens"), ["Owl"; 9]);
}

#[test]
fn two_duellists_each_play_their_own_deck_though_both_have_one_name() {
    let mut stage = Stage::with(&FILES);
    stage.act(ADA, Action::OpenLobby("Duel".into()));
    stage.act(ADA, Action::Bring(own("Mine", "Crow")));
    stage.act(BO, Action::Bring(own("Mine", "Owl")));
    stage.act(BO, lobby(LobbyAct::Start { sure: false }));
    stage.press(ADA, "Next duel");
    assert_eq!([ADA, BO].map(|who| stage.cards(who, "hand")), [["Crow"; 6], ["Owl"; 6]]);
}
