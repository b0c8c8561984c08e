//! A board fits, keeps still, and draws only what has changed.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::deck::Color;
use crate::picture::Drawing;
use crate::picture::geometry::{Rect, card_rect};
use crate::picture::tests::{BACK, assert_apart_on_the_felt, awkward_texts, decoded, face, front, holds};
use crate::scene::{Card, Counter, Pile, PileKind, Point, Scene, Score, Seat, Side};

fn pile(name: &str, fanned: bool, side: Side, count: usize) -> Pile {
    let cards = vec![side.into(); if fanned { count } else { count.min(1) }];
    Pile { name: name.to_owned(), count, fanned, cards, ..Pile::default() }
}

fn scene(piles: Vec<Pile>) -> Scene {
    let seat = |name: &str| Seat { name: name.to_owned(), cards: 13, ..Seat::default() };
    Scene { piles, seats: ["ada", "bob", "cy", "di"].map(seat).to_vec(), ..Scene::new("", Color(0)) }
}

/// A draw pile, its discards and a fan.
fn usual(discards: usize, played: usize) -> Scene {
    scene(vec![
        pile("Deck", false, BACK, 20),
        pile("Discards", false, front("2♣"), discards),
        pile("Table", true, front("Q♥"), played),
    ])
}

/// Where the lowest card of each pile lies, in the order of their names.
fn corners(scene: &Scene) -> Vec<Rect> {
    let board = Board::of(scene);
    let layout = layout::lay_out(&board);
    let corner = |name: &String| {
        let place = layout.piles.iter().find(|place| place.pile.name.ends_with(name)).unwrap();
        card_rect(place.bounds.x, place.bounds.y, layout.card_width)
    };
    scene.piles.iter().map(|pile| corner(&pile.name)).collect()
}

fn height(scene: &Scene) -> f32 {
    layout::lay_out(&Board::of(scene)).height
}

fn random_scene(rng: &mut StdRng) -> Scene {
    let most = [4, 12, 90, 150][rng.random_range(0..4)];
    let [put, owned] = [(); 2].map(|()| [0.0, 0.0, 0.5, 1.0][rng.random_range(0..4)]);
    let (seats, reach) = (
        rng.random_range(0..=[6, MAX_SEATS][usize::from(most > 12)]),
        [1, 900, i16::MAX][rng.random_range(0..3)],
    );
    let sides = [BACK, front("7♣"), front("Well")];
    let random_pile = |rng: &mut StdRng| {
        let count = [0, 1, 4, 7, 40, 70][rng.random_range(0..6)];
        let mut pile = pile("", rng.random(), sides[rng.random_range(0..3)].clone(), count);
        if let Some(top) = pile.cards.last_mut() {
            (top.caption, top.sideways) = (rng.random_bool(0.3).then(String::new), rng.random_bool(0.1));
        }
        pile.at = rng
            .random_bool(put)
            .then(|| Point { x: rng.random_range(-9..reach), y: rng.random_range(-9..reach) });
        pile.seat = rng.random_bool(owned).then(|| rng.random_range(0..=seats));
        pile
    };
    Scene {
        piles: (0..rng.random_range(0..=most)).map(|_| random_pile(rng)).collect(),
        seats: vec![Seat::default(); seats],
        counters: vec![Counter::new("", crate::scene::Figure::Number(0)); rng.random_range(0..=MAX_COUNTERS)],
        ..Scene::new("", Color(0))
    }
}

#[test]
fn nothing_overflows_overlaps_or_is_left_out() {
    for seed in 0..150 {
        let scene = random_scene(&mut StdRng::seed_from_u64(seed));
        let board = Board::of(&scene);
        let layout = layout::lay_out(&board);
        assert!(layout.height < 5000.0, "seed {seed}: {} pixels tall", layout.height);
        let tucked = board.seats.iter().flat_map(|seat| &seat.tucked);
        let drawn = layout.piles.iter().map(|place| place.pile).chain(tucked).filter(|pile| !pile.is_empty());
        assert_eq!(drawn.count(), scene.piles.iter().filter(|pile| pile.count > 0).count(), "seed {seed}");
        for place in &layout.piles {
            let unit = layout.card_width;
            for (x, y) in (0..place.fan.shown).map(|index| place.fan.offset(index)) {
                let card = card_rect(place.bounds.x + x * unit, place.bounds.y + y * unit, unit);
                assert!(holds(place.bounds, card), "seed {seed}: {card:?} is off {:?}", place.bounds);
            }
            assert!(
                !place.pile.fanned || place.fan.shown + place.fan.more == place.pile.count,
                "seed {seed}"
            );
        }
        let piles = layout.piles.iter().map(|place| place.bounds);
        let places: Vec<Rect> = piles.chain(layout.seats).chain(layout.counters).collect();
        assert_apart_on_the_felt(&places, layout.height, seed);
    }
}

#[test]
fn piles_stay_where_they_are_as_cards_and_piles_come_and_go() {
    let first = corners(&usual(0, 0));
    assert!(first[0].width >= 125.0, "under 62 pixels on a phone");
    for played in 0..=9 {
        assert_eq!(corners(&usual(played % 2, played)), first);
    }
    assert_eq!(corners(&usual(1, 52))[..2], first[..2]);
    let mut more = usual(1, 4);
    more.piles.extend([pile("Meld", true, front("3♦"), 3), pile("Spare", false, BACK, 1)]);
    assert_eq!(corners(&more)[..3], first);
}

#[test]
fn empty_piles_and_zones_take_next_to_no_room() {
    let mut scene = usual(1, 4);
    let bare = height(&scene);
    scene.piles.extend((0..4).map(|seat| Pile { seat: Some(seat), ..pile("Field", true, BACK, 0) }));
    assert_eq!(height(&scene), bare);
    scene.piles.truncate(3);
    scene.piles[2] = pile("Table", true, front("Q♥"), 9);
    scene.piles.extend((0..5).map(|_| pile("Spare", false, BACK, 0)));
    assert!(height(&scene) < bare + 40.0);
}

#[test]
fn a_long_fan_shows_its_cards_or_says_how_many_more_there_are() {
    let fan = |side: Side, count| {
        let board = Board::of(&scene(vec![pile("Table", true, side, count)]));
        let fan = layout::lay_out(&board).piles[0].fan;
        (fan.shown, fan.more)
    };
    assert_eq!(fan(front("Q♥"), 36), (36, 0));
    assert_eq!(fan(front("Well"), 36), (30, 6));
}

#[test]
fn piles_that_were_put_somewhere_keep_their_bearings() {
    let put = |name, x, y| Pile { at: Some(Point { x, y }), ..pile(name, false, BACK, 1) };
    let piles =
        vec![put("corner", 900, 200), put("left", 0, 205), put("above", 905, 0), put("between", 110, 50)];
    let [corner, left, above, between] = corners(&scene(piles))[..] else { panic!() };
    assert_eq!((left.y, above.x), (corner.y, corner.x));
    assert!(above.bottom() < corner.y);
    assert!(left.right() < between.x && between.right() < above.x);
    assert!(above.y < between.y && between.y < above.bottom());
    assert!(corner.width >= 125.0, "the gap is closed up");
}

#[test]
fn all_that_shows_changes_the_picture_and_nothing_else_does() {
    let changed = |change: fn(&mut Scene)| {
        let mut scene = usual(1, 3);
        change(&mut scene);
        Drawing::board(&scene).unwrap()
    };
    let file = |drawing: Drawing| drawing.render(&Photos::new()).unwrap().bytes;
    let before = changed(|_| {});
    assert_eq!(before, changed(|it| (it.seq, it.piles[0].mark, it.mark) = (9, 9, 9)));
    let changes: [fn(&mut Scene); 9] = [
        |it| it.seats[1].active = true,
        |it| it.seats[3].score = Some(Score::default()),
        |it| it.seats[0].showing.push(Side::Front(face("A♠")).into()),
        |it| it.piles[0].count = 19,
        |it| it.piles[2].cards[0].sideways = true,
        |it| it.piles[2].cards[0].counters = 2,
        |it| it.piles[2].cards[0].caption = Some("ada".into()),
        |it| it.piles[0].seat = Some(2),
        |it| it.counters.push(Counter::new("", crate::scene::Figure::Number(0))),
    ];
    let first = file(before.clone());
    assert!(first.len() < 30 << 10, "{} bytes", first.len());
    for (number, change) in changes.into_iter().enumerate() {
        assert!(changed(change) != before && file(changed(change)) != first, "change {number}");
    }
    assert_eq!(file(before), first);
}

#[test]
fn awkward_text_and_numbers_are_drawn() {
    let texts = awkward_texts();
    let seat = |text: &String| Seat {
        name: text.clone(),
        cards: usize::MAX,
        score: Some(Score { value: i64::MIN, unit: crate::scene::Unit::Chip }),
        badges: vec![text.clone(); 3],
        out: true,
        ..Seat::default()
    };
    let named = |(number, text): (usize, &String)| Pile {
        count: usize::MAX,
        kind: [PileKind::Draw, PileKind::Stack][number % 2],
        seat: number.checked_sub(8),
        cards: vec![
            Card {
                caption: Some(text.clone()),
                sideways: number == 1,
                counters: i32::MIN,
                ..front(text).into()
            };
            2
        ],
        ..pile(text, number % 3 == 0, BACK, 0)
    };
    let scene = Scene {
        seats: texts.iter().map(seat).collect(),
        counters: vec![Counter { name: texts[3].clone(), value: crate::scene::Figure::Chips(i64::MAX) }],
        ..scene(texts.iter().enumerate().map(named).collect())
    };
    assert_eq!(decoded(&Drawing::board(&scene).unwrap().render(&Photos::new()).unwrap()).width(), 800);
}

#[test]
fn a_hundred_decks_do_not_crowd_out_the_stacks() {
    let mut piles = vec![Pile { kind: PileKind::Draw, ..pile("Deck", false, BACK, 1) }; 200];
    piles.push(pile("Table", true, front("Q♥"), 3));
    let board = Board::of(&scene(piles));
    assert_eq!((board.piles.len(), board.piles[40].name.as_str()), (41, "Table"));
}

#[test]
fn more_than_a_picture_has_room_for_is_refused() {
    let drawing = Drawing::board(&scene(vec![Pile::default(); MAX_PILES + 1])).unwrap();
    assert_eq!(drawing.render(&Photos::new()).unwrap_err().to_string(), "a picture has room for 400 stacks");
}
