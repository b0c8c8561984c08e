//! What holds for every picture: it fits, it tells cards apart, and no input breaks it.

use std::collections::HashSet;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::geometry::{Rect, WIDTH, rect};
use super::*;

const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
const BACK: CardFace = CardFace::Back { color: 0x2255aa };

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

fn front(name: &str, art: Art) -> Front {
    Front { name: name.to_owned(), subtitle: String::new(), color: 0x884422, reversed: false, art }
}

fn face(name: &str, art: Art) -> CardFace {
    CardFace::Front(front(name, art))
}

fn playing(rank: &str, suit: Suit) -> CardFace {
    face("", Art::Playing { rank: rank.to_owned(), suit })
}

fn pile(cards: Vec<CardFace>) -> PileScene {
    let (size, cards) = (cards.len(), cards.into_iter().map(|card| (card, None)).collect());
    PileScene { name: "Pile".to_owned(), size, cell: None, fanned: true, cards }
}

fn usual_table() -> TableScene {
    let seat = SeatScene { name: "North".to_owned(), cards: 13, score: Some(4), ..SeatScene::default() };
    let trick = SUITS.map(|suit| playing("Q", suit)).to_vec();
    TableScene {
        piles: vec![pile(vec![BACK]), pile(vec![]), pile(trick.clone()), pile(trick)],
        seats: vec![seat; 4],
        counters: vec![("Pot".to_owned(), 30)],
    }
}

/// The pixels of one card, without the cost of a whole picture.
fn pixels(card: &CardFace, showing: card::Showing) -> Vec<u8> {
    let mut pixmap = tiny_skia::Pixmap::new(100, 140).unwrap();
    card::draw(&mut canvas::Pen::new(&mut pixmap), card, showing);
    pixmap.take()
}

fn picture_file(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, Rgb([0, 0, 255])).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn random_face(rng: &mut StdRng) -> CardFace {
    [BACK, playing("7", Suit::Clubs), face("Well", Art::Plain)][rng.random_range(0..3)].clone()
}

fn random_table(rng: &mut StdRng) -> TableScene {
    let most = [4, 12, 90, MAX_PILES][rng.random_range(0..4)];
    let on_grid = [0.0, 0.5, 1.0][rng.random_range(0..3)];
    let random_pile = |rng: &mut StdRng| {
        let size = [0, 1, 4, 7, 40][rng.random_range(0..5)];
        let card = (random_face(rng), rng.random_bool(0.3).then(String::new));
        let cell = rng.random_bool(on_grid).then(|| (rng.random_range(0..11), rng.random_range(0..11)));
        PileScene { name: String::new(), size, cell, fanned: rng.random(), cards: vec![card; size] }
    };
    TableScene {
        piles: (0..rng.random_range(0..=most)).map(|_| random_pile(rng)).collect(),
        seats: vec![SeatScene::default(); rng.random_range(0..=MAX_SEATS)],
        counters: vec![(String::new(), 0); rng.random_range(0..=MAX_COUNTERS)],
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inset(-0.1, -0.1);
    outer.x <= inner.x
        && outer.y <= inner.y
        && inner.right() <= outer.right()
        && inner.bottom() <= outer.bottom()
}

fn assert_apart_on_the_felt(places: &[Rect], height: f32, seed: u64) {
    let felt = rect(0.0, 0.0, WIDTH, height).inset(20.0, 20.0);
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
fn nothing_on_a_table_overflows_or_overlaps() {
    for seed in 0..100 {
        let table = random_table(&mut StdRng::seed_from_u64(seed));
        let layout = table::lay_out(&table);
        assert_eq!(layout.piles.len(), table.piles.len(), "seed {seed}");
        assert!(layout.height < 2400.0, "seed {seed}: {} pixels tall", layout.height);
        for place in &layout.piles {
            let cards = Rect { width: place.first.width * place.fan.width(), ..place.first };
            assert!(place.fan.shown > 0 && holds(place.bounds, cards), "seed {seed}: {place:?}");
        }
        let piles = layout.piles.iter().map(|place| place.bounds);
        let places: Vec<Rect> = piles.chain(layout.seats).chain(layout.counters).collect();
        assert_apart_on_the_felt(&places, layout.height, seed);
    }
}

#[test]
fn nothing_in_a_spread_overflows_overlaps_or_is_left_out() {
    for seed in 0..300 {
        let mut rng = StdRng::seed_from_u64(seed);
        let reach = [0, 4, u8::MAX][rng.random_range(0..3)];
        let slots = (0..rng.random_range(0..=MAX_SLOTS)).map(|_| {
            let (column, row) = (rng.random_range(0..=reach), rng.random_range(0..=reach));
            Slot { label: String::new(), column, row, sideways: rng.random_bool(0.3), card: BACK }
        });
        let spread = SpreadScene { title: "Title".to_owned(), slots: slots.collect() };
        let layout = spread::lay_out(&spread);
        let drawn = layout.groups.iter().flat_map(|(group, _)| [group.upright, group.across]).flatten();
        assert_eq!(drawn.count(), spread.slots.len(), "seed {seed}");
        let places: Vec<Rect> = layout.groups.iter().map(|&(_, bounds)| bounds).collect();
        assert_apart_on_the_felt(&places, layout.height, seed);
    }
}

#[test]
fn every_card_of_a_hand_shows_its_edge() {
    for card in [playing("7", Suit::Clubs), face("Well", Art::Plain)] {
        for count in 0..=70 {
            let places = hand::lay_out(&vec![card.clone(); count]).places;
            assert_eq!(places.len(), count.min(60));
            let height = geometry::lowest(&places) + geometry::MARGIN;
            assert!(places.iter().all(|&place| holds(rect(20.0, 20.0, WIDTH - 40.0, height), place)));
            let edge = |place: &Rect| Rect { width: place.width * card::STRIP / card::CARD.width, ..*place };
            assert_apart_on_the_felt(&places.iter().map(edge).collect::<Vec<_>>(), height, count as u64);
        }
    }
}

#[test]
fn a_usual_table_has_large_uncovered_cards() {
    for place in table::lay_out(&usual_table()).piles {
        assert!(place.first.width >= 125.0, "under 50 pixels on a phone: {place:?}");
        assert!(place.fan.shown == 1 || (place.fan.shown == 4 && place.fan.step > 1.0));
    }
}

#[test]
fn piles_keep_their_columns_and_rows() {
    let piles = [(3, 2), (0, 2), (3, 0)].map(|cell| PileScene { cell: Some(cell), ..pile(vec![BACK]) });
    let layout = table::lay_out(&TableScene { piles: piles.to_vec(), ..TableScene::default() });
    let [corner, left, above] = [0, 1, 2].map(|index| layout.piles[index].first);
    assert!(left.y == corner.y && left.right() < corner.x);
    assert!(above.x == corner.x && above.bottom() < corner.y);
}

#[test]
fn different_cards_look_different_even_when_covered() {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let mut cards: Vec<_> = ranks.iter().flat_map(|rank| SUITS.map(|suit| playing(rank, suit))).collect();
    cards.extend([true, false].map(|red| face("Joker", Art::Joker { red })));
    cards.extend([
        BACK,
        CardFace::Back { color: 0xaa2222 },
        face("Well", Art::Plain),
        face("Mill", Art::Plain),
    ]);
    cards.push(CardFace::Front(Front { reversed: true, ..front("Well", Art::Plain) }));
    let kinds =
        "kitten defuse nope future attack skip favor shuffle cat reverse bottom target rearrange unknown";
    cards.extend(kinds.split(' ').map(|kind| face("Same name", Art::Kind(kind.to_owned()))));

    let whole: HashSet<_> = cards.iter().map(|card| pixels(card, card::Showing::Whole)).collect();
    assert_eq!(whole.len(), cards.len());
    let edge = |card| -> Vec<u8> {
        let pixels = pixels(card, card::Showing::Left(card::STRIP));
        pixels.chunks(400).flat_map(|row| &row[..4 * card::STRIP as usize]).copied().collect()
    };
    assert_eq!(cards.iter().map(edge).collect::<HashSet<_>>().len(), cards.len());
}

#[test]
fn cats_vary_by_name() {
    let below_the_title = |number| {
        pixels(&face(&format!("Cat {number}"), Art::Kind("cat".to_owned())), card::Showing::Whole)
            .split_off(400 * 45)
    };
    assert!((0..40).map(below_the_title).collect::<HashSet<_>>().len() > 35);
}

#[test]
fn equal_scenes_give_equal_bytes_and_a_changed_fact_does_not() {
    let draw = |change: fn(&mut TableScene)| {
        let mut table = usual_table();
        change(&mut table);
        render(&Scene::Table(table)).unwrap()
    };
    let first = draw(|_| {});
    assert!(first != draw(|table| table.seats[3].score = Some(5)));
    assert!(first != draw(|table| table.piles[0].size = 0));
    assert!(first == draw(|_| {}));
    assert!(first.starts_with(b"\x89PNG"));
}

#[test]
fn a_card_shows_its_own_picture_in_any_format() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        for (width, height) in [(50, 70), (1, 1), (200, 40)] {
            let card = face("Sea", Art::Image(picture_file(width, height, format).into()));
            let pixels = pixels(&card, card::Showing::Whole);
            let middle = &pixels[4 * (57 * 100 + 50)..][..3];
            assert!(matches!(middle, [0..10, 0..10, 245..=255]), "{format:?} {width}x{height}: {middle:?}");
        }
    }
}

#[test]
fn a_broken_or_huge_picture_gives_the_plain_face() {
    let cut_short = picture_file(50, 70, ImageFormat::Png)[..60].to_vec();
    let mut huge = picture_file(1, 1, ImageFormat::Gif);
    huge[6..10].fill(0xff);
    let plain = pixels(&face("Sea", Art::Plain), card::Showing::Whole);
    for file in [Vec::new(), b"<html>".to_vec(), cut_short, huge] {
        assert!(pixels(&face("Sea", Art::Image(file.into())), card::Showing::Whole) == plain);
    }
}

#[test]
fn awkward_text_and_numbers_are_drawn_in_every_scene() {
    let texts = awkward_texts();
    let cards: Vec<_> = texts.iter().map(|text| face(text, Art::Plain)).collect();
    let seat = |text: &String| SeatScene {
        name: text.clone(),
        cards: usize::MAX,
        score: Some(i64::MIN),
        badge: Some(text.clone()),
        highlighted: true,
        out: true,
    };
    let seats: Vec<_> = texts.iter().map(seat).collect();
    let named = |text: &String| PileScene {
        name: text.clone(),
        size: usize::MAX,
        cards: vec![(playing(text, Suit::Hearts), Some(text.clone())); 2],
        ..pile(vec![])
    };
    let slot = |card: &CardFace| Slot {
        label: texts[3].clone(),
        column: 255,
        row: 0,
        sideways: true,
        card: card.clone(),
    };
    let scenes = [
        Scene::Table(TableScene {
            piles: texts.iter().take(8).map(named).collect(),
            seats: seats.clone(),
            counters: vec![(texts[3].clone(), i64::MAX)],
        }),
        Scene::Spread(SpreadScene { title: texts[5].clone(), slots: cards.iter().map(slot).collect() }),
        Scene::Game(GameScene {
            seats,
            draw_pile: usize::MAX,
            kitten_chance: f32::NAN,
            ..GameScene::default()
        }),
        Scene::Table(TableScene::default()),
        Scene::Spread(SpreadScene::default()),
        Scene::Hand(Vec::new()),
    ];
    for scene in scenes {
        let file = render(&scene).unwrap();
        assert_eq!(png::Decoder::new(Cursor::new(file)).read_info().unwrap().info().width, 1000);
    }
}

#[test]
fn more_than_a_picture_has_room_for_is_refused() {
    let table = TableScene { piles: vec![PileScene::default(); MAX_PILES + 1], ..TableScene::default() };
    assert_eq!(render(&Scene::Table(table)).unwrap_err().to_string(), "a picture has room for 150 stacks");
}
