//! Changing cards where they lie: sideways, over, and counters.

use super::Transaction;
use crate::table::piles::{Mark, Place};
use crate::table::{CardChange, Event, Facing, Grab, Refusal, What, limits};

impl Transaction<'_> {
    pub fn adjust(&mut self, cards: &Grab, change: CardChange) -> Result<(), Refusal> {
        let place = self.source_as_seen(cards)?;
        let spread = self.table.spreads().find(|(at, _)| *at == place).map(|(_, spread)| spread.step);
        if let (Some(spread), CardChange::Facing(None)) = (spread, change) {
            let positions = self.grab(place, &cards.cards)?.positions;
            let lying = self.table.piles.cards(place);
            let looks = positions.iter().filter_map(|at| lying.get(*at)).map(|card| card.look);
            let marks: Vec<_> = looks.filter(|look| !look.face_up).map(|look| look.mark).collect();
            if !marks.is_empty() {
                return self.turn(spread, |position| marks.contains(&Mark::Position(position)));
            }
        }
        self.can_adjust(place, change)?;
        let positions = self.grab(place, &cards.cards)?.positions;
        self.adjust_at(place, &positions, change)
    }

    pub fn can_adjust(&self, place: Place, change: CardChange) -> Result<(), Refusal> {
        let name = || self.table.name_of(place).to_string();
        match (place, change) {
            _ if self.table.has_anonymous_plays(place) => Err(Refusal::BeingJudged(name())),
            _ if self.table.spreads().any(|(spread, _)| spread == place) => Err(Refusal::SpreadIsLaid),
            (Place::Stack(_), _) | (Place::Hand(_) | Place::Discards(_), CardChange::Facing(_)) => Ok(()),
            _ => Err(Refusal::NotInPlay(name())),
        }
    }

    pub fn adjust_at(
        &mut self,
        place: Place,
        positions: &[usize],
        change: CardChange,
    ) -> Result<(), Refusal> {
        let mut is_chosen = vec![false; self.table.piles.size(place)];
        positions.iter().for_each(|at| is_chosen.get_mut(*at).into_iter().for_each(|it| *it = true));
        let mut shown = self.chosen_on_show(place, &is_chosen);
        let what = match change {
            CardChange::Sideways(sideways) => {
                for position in positions {
                    self.table.piles.pose(place, *position).ok_or(Refusal::Gone)?.sideways = sideways;
                }
                What::TurnedSideways(sideways)
            }
            CardChange::Counters(change) => {
                let mut total = 0;
                for position in positions {
                    let pose = self.table.piles.pose(place, *position).ok_or(Refusal::Gone)?;
                    let sum = pose.counters.checked_add_signed(change);
                    total =
                        sum.filter(|sum| change != 0 && *sum <= limits::COUNTERS).ok_or(Refusal::Counters)?;
                    pose.counters = total;
                }
                What::Countered { change, total }
            }
            CardChange::Facing(face) => {
                let is_open_hand = self.table.landing(place, Facing::Down) == Facing::Up;
                let mut last = Facing::Down;
                let looks = self.table.piles.looks(place, self.context.step).zip(&is_chosen);
                for (look, _) in looks.filter(|(_, is_chosen)| **is_chosen) {
                    look.face_up = is_open_hand || face.map_or(!look.face_up, |face| face == Facing::Up);
                    last = look.face();
                }
                shown.extend(self.chosen_on_show(place, &is_chosen));
                What::TurnedFace(last)
            }
        };
        shown.sort_unstable();
        shown.dedup();
        let mut event: Event = self.event_showing(what, place, shown);
        event.facts.count = positions.len();
        self.record(event);
        Ok(())
    }

    fn chosen_on_show(&self, place: Place, is_chosen: &[bool]) -> Vec<usize> {
        self.table.on_show(place).map(|(at, _)| at).filter(|at| is_chosen.get(*at) == Some(&true)).collect()
    }
}
