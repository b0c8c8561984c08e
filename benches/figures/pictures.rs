//! Drawing and encoding pictures, as a move does: most of the cards have been drawn before.

use cutdeck::measured::{Back, Card, Color, Drawing, Face, Held, Photos, Pile, Scene, Seat, Side};

use crate::{Outcome, median_ms, report};

const RED: Color = Color(0xc0_39_2b);

pub fn moves() -> Outcome {
    measure("A table of 12 stacks", |turn| Drawing::board(&table(12, turn)))?;
    measure("A table of 3 stacks", |turn| Drawing::board(&table(3, turn)))?;
    measure("A hand of 13 cards", |turn| {
        let held = (0..).zip(cards(turn, 13)).map(|(position, side)| Held::new(position, side));
        Some(Drawing::hand(&held.collect::<Vec<_>>(), None))
    })
}

/// Each turn gives another picture.
fn measure(what: &str, drawing: impl Fn(usize) -> Option<Drawing>) -> Outcome {
    let (mut turn, mut bytes) = (0, 0);
    let time = median_ms(200, || {
        turn += 1;
        bytes = drawing(turn).ok_or("there is nothing to draw")?.render(&Photos::new())?.bytes.len();
        Ok(())
    })?;
    report(&format!("{what}, drawn and encoded"), time, "ms");
    report(&format!("{what}, as a file"), bytes as f64 / 1024.0, "KiB");
    Ok(())
}

fn cards(from: usize, count: usize) -> impl Iterator<Item = Side> {
    let names = ["♣", "♦", "♥", "♠"]
        .map(|suit| "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').map(move |rank| format!("{rank}{suit}")));
    let names = names.into_iter().flatten().cycle().skip(from % 52).take(count);
    names.map(|name| Side::Front(Face::own(Card { name, ..Card::default() }, RED)))
}

/// Four seats. A third of the stacks are face down, a third squared face up and a third fanned.
fn table(stacks: usize, turn: usize) -> Scene {
    let pile = |n: usize| {
        let sides: Vec<Side> = match n % 3 {
            0 => vec![Side::Back(Back::plain(RED))],
            1 => cards(turn + 5 * n, 1).collect(),
            _ => cards(turn + 5 * n, 5).collect(),
        };
        let cards = sides.into_iter().map(Into::into).collect();
        Pile { name: format!("Stack {n}"), count: 5, fanned: n % 3 == 2, cards, ..Pile::default() }
    };
    let seat =
        |n: usize| Seat { name: format!("Player {n}"), cards: 7, active: turn % 4 == n, ..Seat::default() };
    Scene { piles: (0..stacks).map(pile).collect(), seats: (0..4).map(seat).collect(), ..Scene::new("", RED) }
}
