//! What holds for every picture: it fits, it tells cards apart, and no input breaks it.

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::Arc;

use bytes::Bytes;
use image::{ImageFormat, Rgb, RgbImage, RgbaImage};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::card::Showing;
use super::geometry::{Rect, WIDTH, card_rect, rect};
use super::print::Print;
use super::spread::{Slot, Spread};
use super::*;
use crate::deck::{Card, Color, Deck, Draft, Image, ImageId};
use crate::scene::{Art, Back, Face, Held, Side};

const SEA: ImageId = ImageId([1; 16]);
pub(super) const BACK: Side = Side::Back(Back { color: Color(0x2255aa), image: None });

pub(super) fn awkward_texts() -> Vec<String> {
    let short = [
        "",
        " ",
        "\0\t\r\n",
        "a\nשלום\u{2029}b\u{1c}ש",
        "\u{202e}live\u{2066}",
        "مرحبا 12 x",
        "山札 🃏👩‍👩‍👧",
        "\u{301}",
    ];
    let long = ["W".repeat(5000), "word ".repeat(200), format!("Z{}", "\u{301}\u{316}".repeat(100))];
    short.into_iter().map(str::to_owned).chain(long).collect()
}

pub(super) fn face(name: &str) -> Face {
    Face::own(Card { name: name.to_owned(), ..Card::default() }, Color(0x884422))
}

pub(super) fn front(name: &str) -> Side {
    Side::Front(face(name))
}

pub(super) fn deck(file: &str) -> Vec<Face> {
    let deck = Arc::new(Deck::from_stored(&toml::from_str::<Draft>(file).unwrap().to_stored()).unwrap());
    (0..deck.cards().len() as u16).map(|index| Face::of(&deck, index)).collect()
}

fn pictured() -> Face {
    let image = Some(Image::File { id: SEA, path: String::new() });
    Face::own(Card { name: "Sea".into(), image, ..Card::default() }, Color(0x884422))
}

pub(super) fn held(sides: impl IntoIterator<Item = Side>) -> Vec<Held> {
    (0..).zip(sides).map(|(position, side)| Held::new(position, side)).collect()
}

pub(super) fn decoded(file: &File) -> RgbaImage {
    image::load_from_memory(&file.bytes).unwrap().into_rgba8()
}

/// The pixels of one card as they are sent, without the cost of a whole picture.
fn pixels(side: &Side, width: f32, showing: Showing, photos: &Photos) -> RgbaImage {
    let place = card_rect(0.0, 0.0, width);
    let visible = if let Showing::Left(share) = showing { f32::from(share) / 100.0 } else { 1.0 };
    let mut canvas = Canvas::clear(place.width * visible, place.height, photos).unwrap();
    match showing {
        Showing::Whole => card::alone(&mut canvas, &Print::of(side), place),
        _ => card::lay(&mut canvas, &Print::of(side), place, showing),
    }
    decoded(&canvas.encode().unwrap())
}

fn whole(face: Face) -> RgbaImage {
    pixels(&Side::Front(face), 100.0, Showing::Whole, &Photos::new())
}

fn file_of(image: &RgbImage, format: ImageFormat) -> Bytes {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner().into()
}

fn blue(width: u32, height: u32, format: ImageFormat) -> Bytes {
    file_of(&RgbImage::from_pixel(width, height, Rgb([0, 0, 255])), format)
}

pub(super) fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inset(-0.1, -0.1);
    outer.x <= inner.x
        && outer.y <= inner.y
        && inner.right() <= outer.right()
        && inner.bottom() <= outer.bottom()
}

pub(super) fn assert_apart_on_the_felt(places: &[Rect], height: f32, seed: u64) {
    let felt = rect(0.0, 0.0, WIDTH, height).inset(6.0, 6.0);
    for (index, &a) in places.iter().enumerate() {
        assert!(a.width > 0.0 && holds(felt, a), "seed {seed}: {a:?} is off {felt:?}");
        for b in &places[..index] {
            let across = a.right().min(b.right()) - a.x.max(b.x);
            let down = a.bottom().min(b.bottom()) - a.y.max(b.y);
            assert!(across < 0.1 || down < 0.1, "seed {seed}: {a:?} overlaps {b:?}");
        }
    }
}

#[test]
fn nothing_in_a_spread_overflows_overlaps_or_is_left_out() {
    for seed in 0..300 {
        let mut rng = StdRng::seed_from_u64(seed);
        let reach = [0, 4, u8::MAX][rng.random_range(0..3)];
        let slots = (0..rng.random_range(0..=spread::MAX_SLOTS)).map(|_| {
            let (column, row) = (rng.random_range(0..=reach), rng.random_range(0..=reach));
            Slot {
                label: String::new(),
                column,
                row,
                sideways: rng.random_bool(0.3),
                print: Print::of(&BACK),
            }
        });
        let spread = Spread { title: "Title".to_owned(), slots: slots.collect() };
        let layout = spread::lay_out(&spread);
        let drawn = layout.groups.iter().flat_map(|(group, _)| [group.upright, group.across]).flatten();
        assert_eq!(drawn.count(), spread.slots.len(), "seed {seed}");
        let places: Vec<Rect> = layout.groups.iter().map(|&(_, bounds)| bounds).collect();
        assert_apart_on_the_felt(&places, layout.height, seed);
    }
}

#[test]
fn every_card_of_a_hand_shows_its_edge() {
    for side in [front("7♣"), front("Well")] {
        for count in 0..=70 {
            let cards: Vec<_> =
                (0..count).map(|_| hand::Held { print: Print::of(&side), token: None }).collect();
            let places = hand::lay_out(&cards).places;
            assert_eq!(places.len(), count.min(60));
            let height = geometry::lowest(&places) + geometry::MARGIN;
            assert!(places.iter().all(|&place| holds(rect(6.0, 6.0, WIDTH - 12.0, height), place)));
            let edge = |place: &Rect| Rect { width: place.width * f32::from(card::STRIP) / 100.0, ..*place };
            assert_apart_on_the_felt(&places.iter().map(edge).collect::<Vec<_>>(), height, count as u64);
        }
    }
}

#[test]
fn different_cards_look_different_even_when_covered() {
    let mut faces = deck(include_str!("../../decks/standard-with-jokers.toml"));
    faces.extend(["Well", "Mill", "Wild", "Wild +4", "5", "Skip"].map(face));
    for color in ["Red", "Green"] {
        faces.extend(["1", "7", "10", "Skip", "Reverse", "+2"].map(|sign| face(&format!("{color} {sign}"))));
    }
    faces.push(face("Well").upside_down(true));
    let emblems =
        "kitten defuse nope future attack skip favor shuffle cat reverse bottom target rearrange unknown";
    faces.extend(emblems.split(' ').map(|emblem| face("Same name").with_art(Art::Emblem(emblem))));
    let backs = [BACK, Side::Back(Back::plain(Color(0xaa2222)))];
    let sides: Vec<_> = faces.into_iter().map(Side::Front).chain(backs).collect();
    for showing in [Showing::Whole, Showing::Left(card::STRIP)] {
        let looks = sides.iter().map(|side| pixels(side, 100.0, showing, &Photos::new()).into_raw());
        assert_eq!(looks.collect::<HashSet<_>>().len(), sides.len());
    }
}

#[test]
fn a_number_card_has_its_own_colour_and_shows_it_by_shape_too() {
    let [red, green] = ["Red 5", "Green 5"].map(|name| whole(face(name)));
    assert_eq!(red.get_pixel(80, 20).0[..3], [0xd1, 0x4b, 0x4b]);
    // The white mark under the index, as someone sees it to whom both colours are the same.
    let mark = |card: &RgbaImage| -> Vec<bool> {
        (34..54).flat_map(|y| (7..27).map(move |x| card.get_pixel(x, y).0[2] > 200)).collect()
    };
    assert!(mark(&red).iter().zip(mark(&green)).filter(|(a, b)| **a != *b).count() > 40);
}

#[test]
fn every_tarot_card_has_a_picture_of_its_own_and_lies_upside_down_when_reversed() {
    let tarot = deck(include_str!("../../decks/tarot.toml"));
    assert!(tarot.iter().all(|face| matches!(face.art, Art::Tarot(_))));
    let between_numeral_and_name = |card: RgbaImage| card.into_raw()[400 * 24..400 * 104].to_vec();
    let pictures: HashSet<_> = tarot.iter().cloned().map(whole).map(between_numeral_and_name).collect();
    assert_eq!(pictures.len(), 78);

    let tower = || tarot[16].clone();
    let turned = image::imageops::rotate180(&whole(tower().upside_down(true)));
    let [upright, turned] = [whole(tower()), turned].map(between_numeral_and_name);
    let is_stone = |pixel: &[u8]| pixel[..3].iter().all(|part| (0xb8..0xe0).contains(part));
    let stones =
        |card: &[u8]| -> HashSet<usize> { (0..8000).filter(|at| is_stone(&card[4 * at..])).collect() };
    let (upright, turned) = (stones(&upright), stones(&turned));
    assert!(upright.len() > 1000 && upright.symmetric_difference(&turned).count() < 300);
    assert_eq!(deck("cards = [{ name = 'The Tower' }, { name = 'The Mill' }]")[0].art, Art::Plain);
}

#[test]
fn a_text_shows_on_a_face_that_has_room_for_it() {
    let cards =
        deck("cards = [{ name = 'Well', text = 'It is dry.' }, { name = 'Well', text = 'It is full.' }]");
    let look_alike = |width| {
        let [dry, full] =
            [0, 1].map(|at| pixels(&Side::Front(cards[at].clone()), width, Showing::Whole, &Photos::new()));
        dry == full
    };
    assert!(look_alike(80.0) && !look_alike(180.0));
}

#[test]
fn cats_vary_by_name() {
    let below_the_title = |number| {
        whole(face(&format!("Cat {number}")).with_art(Art::Emblem("cat"))).into_raw().split_off(400 * 45)
    };
    assert!((0..40).map(below_the_title).collect::<HashSet<_>>().len() > 35);
}

#[test]
fn a_lone_card_fills_its_file_and_its_id_follows_what_is_drawn() {
    let file = Drawing::card(&front("7♥")).render(&Photos::new()).unwrap();
    let card = decoded(&file);
    assert_eq!((card.dimensions(), file.mime_type()), ((360, 504), "image/png"));
    assert_eq!([(0, 0), (1, 250), (358, 250)].map(|(x, y)| card.get_pixel(x, y).0[3]), [0, 255, 255]);

    let id = |side: Side| Drawing::card(&side).id();
    assert_eq!(id(front("7♥")), id(front("Seven of Hearts")));
    assert_eq!(DrawingId::parse(&id(BACK).to_string()), Some(id(BACK)));
    let others =
        [face("Sea"), pictured(), face("Sea").upside_down(true), face("Sea").with_art(Art::Emblem("nope"))];
    let backs = [BACK, Side::Back(Back { color: Color(0x2255aa), image: Some(SEA) })];
    assert_eq!(others.map(Side::Front).into_iter().chain(backs).map(id).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn a_face_or_a_back_shows_its_own_picture_in_any_format() {
    let back = Side::Back(Back { color: Color(0xff0000), image: Some(SEA) });
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];
    for (format, (width, height)) in formats.into_iter().zip([(50, 70), (200, 40), (1, 1), (50, 70)]) {
        let photos = Photos::from([(SEA, Photo::shrink(&blue(width, height, format)).unwrap())]);
        for side in [Side::Front(pictured()), back.clone()] {
            let middle = decoded(&Drawing::card(&side).render(&photos).unwrap()).get_pixel(180, 210).0;
            assert!(
                matches!(middle, [0..10, 0..10, 245..=255, 255]),
                "{format:?} {width}x{height}: {middle:?}"
            );
        }
    }
}

#[test]
fn a_large_picture_is_shrunk_and_a_small_one_is_left_alone() {
    let small = blue(300, 420, ImageFormat::Png);
    assert_eq!(Photo::shrink(&small).unwrap().file.bytes, small);
    let mut rng = StdRng::seed_from_u64(1);
    let large = file_of(&RgbImage::from_fn(1600, 100, |_, _| Rgb(rng.random())), ImageFormat::Png);
    let Photo { file, was_animated } = Photo::shrink(&large).unwrap();
    assert_eq!((decoded(&file).dimensions(), file.extension(), was_animated), ((800, 50), "jpg", false));
    assert!(file.bytes.len() < large.len() / 10);
}

#[test]
fn a_broken_or_huge_picture_gives_the_plain_face() {
    let cut_short = blue(50, 70, ImageFormat::Png)[..60].to_vec();
    let mut huge = blue(1, 1, ImageFormat::Gif).to_vec();
    huge[6..10].fill(0xff);
    for file in [Vec::new(), b"<html>".to_vec(), cut_short, huge] {
        assert!(Photo::shrink(&file.into()).is_none());
    }
    assert!(whole(pictured()) == whole(face("Sea")));
}

#[test]
fn awkward_text_is_drawn_on_every_face() {
    let worded = |text: String| {
        let (rank, subtitle) = (text.chars().take(3).collect(), text.clone());
        Side::Front(Face::own(Card { name: text.clone(), text, rank, subtitle, ..Card::default() }, Color(0)))
    };
    for cards in [held(awkward_texts().into_iter().map(worded)), Vec::new()] {
        assert_eq!(decoded(&Drawing::hand(&cards, None).render(&Photos::new()).unwrap()).width(), 800);
    }
}
