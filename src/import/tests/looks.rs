//! Colours, backs and sheets of faces.

use super::*;
use crate::deck::{Color, Image};
use crate::import::export::{to_csv, to_zip};

/// Two columns and two rows of 16 pixels: three faces, each darker than the next, and an empty cell.
fn sheet() -> Vec<u8> {
    let shade = |x: u32, y: u32| match x / 16 + y / 16 * 2 {
        3 => [255],
        cell => [cell as u8 * 80 + if x.is_multiple_of(16) { 30 } else { 0 }],
    };
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_fn(32, 32, |x, y| shade(x, y).into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// Which cell of that sheet each card shows, from 1.
fn cells(reading: &Reading) -> Vec<u8> {
    let cell = |card: &Card| {
        let bytes = reading.pictures.get(card.image.as_ref().unwrap().file().unwrap()).unwrap();
        let face = image::load_from_memory(&bytes).unwrap().to_luma8();
        assert_eq!(face.dimensions(), (16, 16));
        (face.get_pixel(8, 8).0[0] + 40) / 80 + 1
    };
    played(reading).iter().flat_map(|(_, cards)| cards).map(cell).collect()
}

fn back(reading: &Reading) -> Vec<u8> {
    reading.pictures.get(reading.decks[0].draft.back.as_ref().and_then(Image::file).unwrap()).unwrap().into()
}

#[test]
fn a_colour_column_colours_each_card() {
    let text = "Name,Colour\nFive,Red\nSkip,#00ff00\nWild,Any\nLow,Ace";
    let reading =
        reads_as("d.csv", text, "d: Five [Colour: Red] | Skip | Wild [Colour: Any] | Low [Colour: Ace]");
    let draft = &reading.decks[0].draft;
    let colors: Vec<_> = draft.cards.iter().map(|card| card.color).collect();
    assert_eq!(colors, [Color::parse("red"), Some(Color(0x00_ff_00)), None, None]);
    assert_eq!(read("e.csv", to_csv(draft)).decks[0].draft, *draft);
}

#[test]
fn a_back_is_read_and_exported() {
    for (name, text) in [
        ("d.toml", "back = 'art/b.png'\n[[cards]]\nname = 'Fog'"),
        ("d.json", r#"{"back": "art/b.png", "cards": ["Fog"]}"#),
        ("d.csv", "Name,Back\nFog,art/b.png"),
    ] {
        let reading = read("d.zip", zip(&[(name, text.as_bytes()), ("art/b.png", &png(7))]));
        assert_eq!((outline(&reading).as_str(), back(&reading)), ("d: Fog", png(7)), "{name}");
        let exported = to_zip(&reading.decks[0].draft, |id| reading.pictures.get(id)).unwrap();
        assert_eq!(back(&read("e.zip", exported)), png(7));
        remarks(&read(name, text), Severity::Warning, "plain back");
    }
}

#[test]
fn cards_take_the_cells_of_a_sheet_in_order_or_by_number() {
    let list = b"Name,Image\nA,faces.png#2x2\nB,faces.png#2x2\nC,faces.png#2x2\nD,faces.png#2x2:2";
    let reading = read("d.zip", zip(&[("d.csv", list), ("faces.png", &sheet())]));
    assert_eq!(cells(&reading), [1, 2, 3, 2]);
    let exported = to_zip(&reading.decks[0].draft, |id| reading.pictures.get(id)).unwrap();
    assert_eq!(cells(&read("e.zip", exported)), [1, 2, 3, 2]);
    let past = read("d.zip", zip(&[("d.csv", b"Name,Image\nA,faces.png#2x2:9"), ("faces.png", &sheet())]));
    remarks(&past, Severity::Warning, "empty cell");
}

#[test]
fn a_zip_of_nothing_but_pictures_is_a_deck() {
    let reading = read("Masks.zip", zip(&[("faces 2x2.png", &sheet()), ("Back.png", &png(7))]));
    assert_eq!((cells(&reading), back(&reading)), (vec![1, 2, 3], png(7)));
    assert_eq!(
        outline(&read("d.zip", zip(&[("old_owl.png", &png(1)), ("fox.png", &png(2))]))),
        "d: fox | old owl"
    );
}

#[test]
fn a_tabletop_deck_finds_its_sheet_in_the_zip() {
    let save = br#"{"ObjectStates": [{"Name": "DeckCustom", "DeckIDs": [702, 700], "CustomDeck": {"7": {"NumWidth": 2,
        "NumHeight": 2, "FaceURL": "http://example.org/ugc/AB12/", "BackURL": "https://example.org/b.png"}}}]}"#;
    let files = [("d.json", &save[..]), ("Images/httpexampleorgugcAB12.png", &sheet()), ("b.png", &png(7))];
    let reading = read("d.zip", zip(&files));
    assert_eq!((cells(&reading), back(&reading)), (vec![3, 1], png(7)));
    refused_at("d.json", save, 1, "sprite sheet");
}
