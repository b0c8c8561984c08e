//! The cards of a hand in pages, and in words.

use crate::present::control::UiState;
use crate::present::paging::Page;
use crate::present::{cards, limits};
use crate::scene::Engine;
use crate::scene::{Face, Hand, Held};
use crate::text::{self, bold, length};

const ROOM_FOR_CARDS: usize = 3000;

/// Takes in what is now selected on the current page, and keeps what was selected on the others.
pub fn select(ui: &mut UiState, hand: &Hand, on_page: &[u8]) {
    let page = page(hand, ui).items;
    ui.picks
        .retain(|pick| on_page.contains(pick) || page.iter().all(|held| held.position != u16::from(*pick)));
    let new: Vec<_> = on_page.iter().copied().filter(|pick| !ui.picks.contains(pick)).collect();
    ui.picks.extend(new);
}

pub fn sorted<'a>(hand: &'a Hand, ui: &UiState) -> Vec<&'a Held> {
    let mut held: Vec<_> = hand.cards.iter().collect();
    if ui.by_rank {
        held.sort_by_cached_key(|held| {
            held.side.face().map(|it| (it.printed().rank_order(), it.printed().suit_order()))
        });
    }
    held
}

pub fn page<'a>(hand: &'a Hand, ui: &UiState) -> Page<&'a Held> {
    let weigh = |held: &&Held| held.side.face().map_or(0, |face| length(&block(face, 1, ui)) + 2);
    Page::of(sorted(hand, ui), ui.page.into(), limits::CHOICES, ROOM_FOR_CARDS, weigh)
}

/// What a card is called in a menu. One that its holder cannot see goes by its place.
pub fn title(held: &Held) -> String {
    held.side.face().map_or_else(|| format!("Card {}", held.position + 1), Face::name)
}

pub fn describe(page: &[&Held], ui: &UiState) -> String {
    let faces: Vec<_> = page.iter().filter_map(|held| held.side.face()).collect();
    // Ordinary playing cards share a line: one for each suit, or one for all when they are sorted in another way.
    let suit = |face: &Face| face.ordinary().filter(|_| face.is_bare()).map(|it| it.suit);
    let runs: Vec<_> =
        faces.chunk_by(|a, b| suit(a) == suit(b)).filter_map(|run| suit(run.first()?)).collect();
    let is_mixed =
        ui.by_rank || runs.iter().enumerate().any(|(at, it)| runs.iter().take(at).any(|other| other == it));
    let share_a_line = |a: &&Face, b: &&Face| match (suit(a), suit(b)) {
        (Some(a), Some(b)) => is_mixed || a == b,
        _ => a == b,
    };
    let lines = faces.chunk_by(share_a_line).map(|run| match run {
        [face, ..] if suit(face).is_none() => text::shorten(&block(face, run.len(), ui), ROOM_FOR_CARDS),
        run => run.iter().map(|face| bold(&face.short())).collect::<Vec<_>>().join("  "),
    });
    let is_brief = ui.engine == Engine::Game || faces.iter().all(|face| face.is_bare());
    lines.collect::<Vec<_>>().join(if is_brief { "\n" } else { "\n\n" })
}

/// Whether there is more to a card than the hand shows of it.
pub fn is_cut(face: &Face, ui: &UiState) -> bool {
    match ui.engine {
        Engine::Table => length(&block(face, 1, ui)) > ROOM_FOR_CARDS,
        Engine::Game => !face.is_bare(),
    }
}

/// At the free table a card's text is its rule. A game knows the rules, so there its kind says enough.
fn block(face: &Face, copies: usize, ui: &UiState) -> String {
    let copies = if copies > 1 { format!(" ×{copies}") } else { String::new() };
    let heading = format!("{}{copies}", bold(&face.name()));
    match ui.engine {
        Engine::Game if face.card().kind.is_empty() => heading,
        Engine::Game => format!("{heading} · {}", text::name(&face.card().kind)),
        Engine::Table => {
            format!("{heading}\n{}", cards::body(face).replace("\n\n", "\n")).trim_end().to_owned()
        }
    }
}
