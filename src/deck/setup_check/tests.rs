//! A faulty set-up is refused with its cause and a hint.

use crate::deck::{Draft, Fault, Library, Spot};

const PACK: &str = r#"name = "Pack"
cards = [{ name = "Thief" }, { name = "Guest", copies = 5 }]"#;

fn link(file: &str) -> (Library, Vec<Fault>) {
    let (library, faults) =
        Library::link([PACK, file].map(|file| toml::from_str(file).unwrap()).into(), None);
    (library, faults.into_iter().map(|(_, fault)| fault).collect())
}

fn setup(keys: &str) -> String {
    format!("name = 'Game'\n[setup]\ndecks = ['Pack']\n{keys}")
}

#[test]
fn each_mistake_is_named_with_what_to_do() {
    let button =
        |keys: &str| format!("stacks = [{{ name = 'Trick' }}]\nbuttons = [{{ label = 'Go', {keys} }}]");
    let cases = [
        ("players = '6-2'".to_owned(), "`players` cannot be \"6-2\". Write a number from 1 to 25"),
        ("own_decks = ['Pakc']".into(), "no deck called \"Pakc\". Did you mean \"Pack\"?"),
        ("hands = 'host'".into(), "Add host = true"),
        ("stacks = [{ name = 'Hand' }]".into(), "already means something"),
        ("stacks = [{ name = 'A', seen_by = 'owner' }]".into(), "Add each = true"),
        ("stacks = [{ name = 'A', sorted = true, squared = true }]".into(), "can be kept sorted"),
        ("players = 25\nstacks = [{ name = 'A', each = true }, { name = 'B', each = true }, { name = 'C' }]".into(), "51 stacks"),
        ("counters = [{ name = 'Life', start = 9, most = 3 }]".into(), "starts outside"),
        ("start = [{ move = 1, to = 'hand' }]".into(), "has no `from`"),
        ("start = [{ move = 1, card = 'Theif', from = 'deck', to = 'hand' }]".into(), "Did you mean \"Thief\"?"),
        ("start = [{ round = 'next' }]".into(), "cannot be part of the start"),
        ("start = [{ move = 'selected', to = 'hand' }]".into(), "no cards are selected"),
        (button("do = []"), "does nothing"),
        (button("do = [{ from = 'deck' }]"), "does not say what to do"),
        (button("do = [{ move = 1, turn = 'next' }]"), "both `move` and `turn`"),
        (button("do = [{ turn = 'next', to = 'hand' }]"), "`to` does not go with `turn`"),
        (button("do = [{ move = 0, from = 'deck', to = 'hand' }]"), "a number of cards"),
        (button("do = [{ move = 1, from = 'deck', to = 'Trik' }]"), "Did you mean \"Trick\"?"),
        (button("do = [{ move = 1, card = 'Thief', from = 'deck', to = 'hand' }]"), "cannot pick a card by name"),
        (button("do = [{ move = 1, from = 'deck', to = 'Trick', for = 'everyone' }]"), "the same for every player"),
        (button("do = [{ add = 1, to = 'Life' }]"), "no counter called"),
        (button("do = [{ show = 'hand' }]"), "no player is chosen"),
        (button("tap = true, do = [{ rotate = 'selected' }]"), "selected on a stack"),
        (button("tap = true, select = 2, do = [{ turn = 'next' }]"), "is for one card"),
    ];
    for (keys, expected) in cases {
        let (library, faults) = link(&setup(&keys));
        let said = faults.first().map(Fault::to_string).unwrap_or_default();
        assert!(said.contains(expected) && library.setups().count() == 0, "{keys}\n{said}");
    }
}

#[test]
fn a_fault_points_at_its_move() {
    let buttons = "buttons = [{ label = 'A', do = [{ turn = 'next' }] }, { label = 'B', do = [{ turn = 'me' }, { turn = 'x' }] }]";
    assert_eq!(
        link(&setup(buttons)).1[0].spot,
        Spot::Block { list: "setup.buttons.do", index: 2, key: "turn" }
    );
}

#[test]
fn a_file_with_cards_and_a_setup_plays_with_those_cards_and_survives_storage() {
    let file =
        "name = 'Own'\ncards = [{ name = 'A' }]\n[setup]\nstart = [{ move = 1, from = 'deck', to = 'hand' }]";
    assert_eq!(link(file).0.setups().next().unwrap().decks, ["Own"]);
    let draft: Draft = toml::from_str(include_str!("../../../decks/setups/duel.toml")).unwrap();
    assert_eq!(Draft::from_stored(&draft.to_stored()).unwrap(), draft);
    assert_eq!(toml::from_str::<Draft>(&toml::to_string(&draft).unwrap()).unwrap(), draft);
}
