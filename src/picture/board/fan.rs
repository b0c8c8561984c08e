//! How a pile's cards lie in the room that it has. Lengths are in card widths.

use super::content::{Pile, top};
use crate::picture::card::{CARD, STRIP};
use crate::picture::geometry::CARD_HEIGHT;
use crate::picture::print::Print;

/// The width that a squared pile takes, with its margins.
pub(super) const SLOT: f32 = 1.2;
pub(super) const SIDE: f32 = (SLOT - 1.0) / 2.0;
pub(super) const LABEL: f32 = 0.28;
pub(super) const CAPTION: f32 = 0.25;
const BELOW: f32 = 0.12;
/// The height that a squared pile takes, with its name.
pub(super) const ROW: f32 = LABEL + CARD_HEIGHT + BELOW;
/// For the sign that a fan has more cards than it shows.
pub(super) const MORE: f32 = 0.48;
const APART: f32 = 1.08;
const TIGHT: f32 = STRIP as f32 / CARD.width;
const BACKS: f32 = 0.14;
/// From line to line, where each card is known by its corner.
const SHINGLED: f32 = 0.62;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fan {
    /// How many of the top cards are drawn.
    pub shown: usize,
    pub per_line: usize,
    /// From one card to the next, and from one line to the next.
    pub step: f32,
    pub pitch: f32,
    /// How many cards of a fanned pile are not drawn.
    pub more: usize,
    has_captions: bool,
    /// The height of a pile whose cards have spots of their own. Then `step` is how far it is squeezed sideways.
    spread_height: Option<f32>,
}

/// How many slots a pile would like. It comes in few sizes, so that a fan seldom pushes its neighbours about.
pub(super) fn slots(pile: &Pile) -> f32 {
    let cornered = is_cornered(pile);
    if let Some((width, _)) = pile.extent {
        return ((f32::from(width) / 100.0 + 2.0 * SIDE) / SLOT).ceil();
    }
    match pile.count {
        _ if pile.fanned && pile.room > 0 && pile.count <= pile.room => {
            ((pile.room as f32 * APART + 0.12) / SLOT).ceil()
        }
        _ if !pile.fanned => 1.0,
        ..=2 => 2.0,
        3..=5 if cornered => 2.0,
        3 => 3.0,
        ..=9 if cornered => 3.0,
        _ => 6.0,
    }
}

fn is_cornered(pile: &Pile) -> bool {
    pile.cards.iter().all(|card| card.print.is_known_by_its_corner() && !card.sideways)
}

impl Fan {
    /// `slots` wide. It takes several lines only if it `may_wrap`.
    pub fn of(pile: &Pile, slots: f32, may_wrap: bool) -> Self {
        let cards = pile.cards.len();
        if let Some((width, height)) = pile.extent {
            let step =
                ((slots * SLOT - 2.0 * SIDE - 1.0) / (f32::from(width) / 100.0 - 1.0).max(0.01)).min(1.0);
            let spread_height = Some(f32::from(height) / 100.0);
            return Self {
                shown: cards,
                per_line: 1,
                step,
                pitch: CARD_HEIGHT,
                more: 0,
                has_captions: false,
                spread_height,
            };
        }
        let (cornered, is_cut) = (is_cornered(pile), pile.fanned && pile.count > cards);
        let holds = |step: f32, is_cut: bool| {
            let room = slots * SLOT - 2.0 * SIDE - if is_cut { MORE } else { 0.0 };
            1 + ((room - 1.0) / step + 0.01) as usize
        };
        let lines = |most: usize| if may_wrap { most } else { 1 };
        let is_turned = pile.cards.iter().any(|card| card.sideways);
        let apart = if is_turned { SLOT } else { APART };
        let only_backs = pile.cards.iter().all(|card| {
            matches!(card.print, Print::Back { .. })
                && card.caption.is_none()
                && card.counters == 0
                && !card.sideways
        });
        // A card that is known by its name is left uncovered for as long as can be.
        let ways = [
            (
                apart,
                lines(if cornered {
                    1
                } else if is_turned {
                    3
                } else {
                    2
                }),
            ),
            (0.6, 1),
            (0.45, 1),
        ];
        let tightest = if only_backs { (BACKS, 1) } else { (TIGHT, lines(if cornered { 3 } else { 2 })) };
        let fits = |&(step, lines): &(f32, usize)| cards <= holds(step, is_cut) * lines;
        let (step, lines) = ways.into_iter().find(fits).unwrap_or(tightest);
        let per_line = holds(step, is_cut || !fits(&(step, lines)));
        let shown = cards.min(per_line * lines);
        let is_shingled = cornered && shown > per_line;
        let has_captions = top(&pile.cards, shown).any(|card| card.caption.is_some());
        let pitch = CARD_HEIGHT + if has_captions { CAPTION } else { 0.0 } + 0.08;
        let more = if pile.fanned { pile.count.saturating_sub(shown) } else { 0 };
        Self {
            shown,
            per_line,
            step,
            pitch: if is_shingled { SHINGLED } else { pitch },
            more,
            has_captions,
            spread_height: None,
        }
    }

    pub fn is_shingled(self) -> bool {
        self.pitch < CARD_HEIGHT
    }

    /// Where the card of this number lies, from the pile's top left corner.
    pub fn offset(self, index: usize) -> (f32, f32) {
        let (line, column) = (index / self.per_line, index % self.per_line);
        let indent = if self.more > 0 { MORE } else { 0.0 };
        (SIDE + indent + self.step * column as f32, LABEL + self.pitch * line as f32)
    }

    pub fn spot(self, (x, y): (u16, u16)) -> (f32, f32) {
        (SIDE + f32::from(x) / 100.0 * self.step, LABEL + f32::from(y) / 100.0)
    }

    pub fn height(self) -> f32 {
        if let Some(height) = self.spread_height {
            return LABEL + height + BELOW;
        }
        let below = if self.has_captions { CAPTION + BELOW / 2.0 } else { BELOW };
        self.offset(self.shown.saturating_sub(1)).1 + CARD_HEIGHT + below
    }
}
