//! Drawing a table.

use cutdeck::measured::{Art, CardFace, Front, PileScene, Scene, SeatScene, Suit, TableScene, render};

use crate::{Outcome, median_ms, report};

/// Four seats; four stacks are face down, four squared face up and four fanned.
pub fn twelve_stacks() -> Outcome {
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades].into_iter().cycle();
    let mut faces = suits.zip(["A", "7", "10", "Q", "K"].into_iter().cycle()).map(|(suit, rank)| {
        let art = Art::Playing { rank: rank.into(), suit };
        (
            CardFace::Front(Front {
                name: rank.into(),
                subtitle: String::new(),
                color: 0xc0_39_2b,
                reversed: false,
                art,
            }),
            None,
        )
    });
    let pile = |n: usize| {
        let cards = match n % 3 {
            0 => vec![(CardFace::Back { color: 0xc0_39_2b }, None)],
            1 => faces.by_ref().take(1).collect(),
            _ => faces.by_ref().take(5).collect(),
        };
        PileScene { name: format!("Stack {n}"), size: 5, cell: None, fanned: n % 3 == 2, cards }
    };
    let seat =
        |n: i64| SeatScene { name: format!("Player {n}"), cards: 7, score: Some(n), ..SeatScene::default() };
    let table = TableScene {
        piles: (0..12).map(pile).collect(),
        seats: (1..=4).map(seat).collect(),
        counters: Vec::new(),
    };
    let scene = Scene::Table(table);
    report("A table of 12 stacks, drawn and encoded", median_ms(100, || Ok(render(&scene)?))?, "ms");
    Ok(())
}
