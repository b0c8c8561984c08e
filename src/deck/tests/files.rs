//! Deck files and stored decks: what is read, what is written, and what a version depends on.

use super::*;

const EVERY_KEY: &str = r##"
name = "Everything"
description = "All keys"
category = "Tests"
color = "#7a9e3a"
source = "Core"
after_draw = "return"
refill = true
reversals = true
per_player = true
include = [{ deck = "Standard", copies = 2, cards = { KS = 1, AH = 3 } }]
sections = [{ tag = "a", in_order = true }, { suit = "hearts", rank = "A", keep = 2, with = [], without = [] }]
place = [{ card = "KS", within = "bottom half" }]
layouts = [{ name = "Pair", face_down = true, positions = ["Left", { name = "Right", cell = "C1" }] }]

[[cards]]
name = "Hex"
subtitle = "Small"
text = "Two\nlines"
reversed = "Upside down"
copies = "2"
id = 12
image = "art/hex.png"
rank = 7
suit = "♥"
kind = "curse"
tags = "a"
fields = { Zest = 3, Days = 1.5, Needs = ["Warm", "Bright"], Rare = true }
after_draw = { stack = "Kings" }
reshuffle = true
"##;

#[test]
fn values_are_read_as_people_write_them() {
    let draft = draft(EVERY_KEY);
    let card = &draft.cards[0];
    assert_eq!(draft.color, Some(Color(0x7a_9e_3a)));
    assert_eq!((card.copies, card.rank.as_str(), card.id.as_str()), (2, "7", "12"));
    assert_eq!(card.tags, ["a"]);
    assert_eq!(card.image, Some(Image::Path("art/hex.png".into())));
    assert_eq!(
        (&draft.after_draw, &card.after_draw),
        (&AfterDraw::Return, &Some(AfterDraw::Stack("Kings".into())))
    );
    let fields: Vec<_> = card.fields.iter().map(|(label, value)| format!("{label}: {value}")).collect();
    assert_eq!(fields, ["Zest: 3", "Days: 1.5", "Needs: Warm, Bright", "Rare: true"]);
}

#[test]
fn colours_are_read_in_their_usual_forms() {
    for (written, rgb) in [("'#7A9E3A'", 0x7a_9e_3a), ("'#f80'", 0xff_88_00), ("0x102030", 0x10_20_30)] {
        assert_eq!(draft(&format!("color = {written}")).color, Some(Color(rgb)));
    }
    assert_eq!(draft("colour = 'Green'").color, Some(Color::parse("green").unwrap()));
}

#[test]
fn a_wrong_value_is_refused_with_what_was_expected() {
    for (file, expected) in [
        ("color = '#12345'", "a colour such as"),
        ("after_draw = 'burn'", "\"return\", \"remove\""),
        ("after_draw = { pile = 'Kings' }", "expected `stack`"),
        ("cards = [{ copies = -1 }]", "a whole number"),
        ("cards = [{ copies = 1.5 }]", "a whole number"),
        ("cards = [{ copies = 'NaN' }]", "a whole number"),
        ("cards = [{ copies = 9999999999 }]", "a whole number"),
        ("cards = [{ name = ['a'] }]", "text in quotes"),
        ("cards = [{ fields = { Born = 1999-01-01 } }]", "text in quotes"),
        ("cards = [{ image = { id = 'guess', path = 'a.png' } }]", "text in quotes"),
        ("include = [{ deck = 'A', cards = ['x'] }]", "cards and counts"),
        ("sections = [{ kept = 3 }]", "unknown field `kept`"),
    ] {
        let error = toml::from_str::<Draft>(file).unwrap_err();
        assert!(error.message().contains(expected), "{file}: {error}");
    }
}

#[test]
fn a_draft_reads_back_from_a_file_and_from_storage() {
    let original = draft(EVERY_KEY);
    assert_eq!(draft(&toml::to_string(&original).unwrap()), original);
    assert_eq!(Draft::from_stored(&original.to_stored()).unwrap(), original);
}

#[test]
fn a_picture_keeps_its_id_in_storage_and_only_its_path_in_a_file() {
    let mut original = draft("name = 'Art'\ncards = [{ name = 'A' }]");
    original.cards[0].image = Some(Image::File { id: ImageId::of(b"pixels"), path: "a.png".into() });
    assert!(toml::to_string(&original).unwrap().contains("image = \"a.png\""));
    assert_eq!(Draft::from_stored(&original.to_stored()).unwrap(), original);
}

/// Databases hold these values, so a change to either would make tables forget their decks.
#[test]
fn ids_and_stored_bytes_never_change() {
    let deck = deck("refill = false\ncards = [{ name = 'A', copies = 1, tags = [] }]");
    assert_eq!(deck.to_stored(), b"\x82\xa4name\xa4Test\xa5cards\x91\x81\xa4name\xa1A");
    // The first eight bytes of the SHA-256 of "test".
    assert_eq!(serde_json::to_string(&deck.id()).unwrap(), 0x9f86_d081_884c_7d65_u64.to_string());
}

#[test]
fn a_version_follows_the_cards_and_not_the_way_they_were_typed() {
    let version = |keys| deck(keys).version();
    let plain = version("cards = [{ name = 'A', text = \"x\\ny\" }]");
    assert_eq!(
        plain,
        version(
            "layouts = [{ name = 'L', positions = ['P'] }]\n[[cards]]\ntext = \"x\\r\\ny \"\nname = ' A'"
        )
    );
    assert_ne!(plain, version("cards = [{ name = 'A', text = \"x\\nz\" }]"));
}

#[test]
fn a_stored_deck_plays_as_it_did() {
    let original = deck(&EVERY_KEY.replace("name = \"Everything\"", ""));
    let restored = Deck::from_stored(&original.to_stored()).unwrap();
    assert_eq!((restored.id(), restored.version()), (original.id(), original.version()));
    assert_eq!(restored.draft(), original.draft());
    assert_eq!(restored.arrange(&mut rng(1)), original.arrange(&mut rng(1)));
}

#[test]
fn a_stored_deck_is_not_held_to_the_limits() {
    let stored =
        |copies| draft(&format!("name = 'Old'\ncards = [{{ name = 'A', copies = {copies} }}]")).to_stored();
    assert_eq!(Deck::from_stored(&stored(30_000)).unwrap().size(), 30_000);
    assert!(Deck::from_stored(&stored(u32::MAX)).is_err());
}

#[test]
fn damaged_bytes_give_an_error_or_another_version() {
    let original = deck(&EVERY_KEY.replace("name = \"Everything\"", ""));
    let bytes = original.to_stored();
    for at in 0..bytes.len() {
        assert!(Deck::from_stored(&bytes[..at]).is_err());
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x15;
        if let Ok(deck) = Deck::from_stored(&damaged) {
            assert_ne!(deck.version(), original.version());
            assert_eq!(deck.arrange(&mut rng(1)).len(), deck.arranged_size());
        }
    }
}
