//! What an action moved, for those who draw it moving.

use crate::scene::{Motion, PileId, Spot};
use crate::table::{EventView, PlaceName, Record, TableView, What};

/// More than this cannot be followed by eye.
const MOST_FACES: usize = 12;

pub fn of(record: &Record, table: &TableView) -> Vec<Motion> {
    record
        .events
        .iter()
        .filter_map(|event| motion(event, &|place| spot(place.as_ref()?, record, table)))
        .collect()
}

fn motion(event: &EventView, spot: &dyn Fn(&Option<PlaceName>) -> Option<Spot>) -> Option<Motion> {
    let facts = &event.facts;
    Some(match facts.what {
        What::Shuffled { .. } | What::Refilled | What::CalledForShuffle | What::ShuffledStack => {
            Motion::Shuffle(spot(&facts.from)?)
        }
        What::ShuffledPlayed => Motion::Shuffle(spot(&facts.to)?),
        What::Flipped | What::TurnedFace(_) | What::TurnedOver { entry: 0 } => {
            Motion::Flip(spot(&facts.from)?)
        }
        What::Renamed | What::TakenBack | What::CameIntoSight => return None,
        _ if facts.count == 0 => return None,
        _ => {
            // A card that is drawn and shown goes to the discards without a word.
            let shown = match (&facts.what, &facts.from, &facts.to) {
                (What::Drew | What::DrewFromBottom | What::Found, Some(PlaceName::Draw(deck)), None) => {
                    Some(PlaceName::Discards(deck.clone()))
                }
                _ => facts.to.clone(),
            };
            let faces = event.cards.iter().take(MOST_FACES).map(|card| card.face()).collect();
            Motion::Move { from: spot(&facts.from)?, to: spot(&shown)?, count: facts.count, faces }
        }
    })
}

/// Where several have a copy of one deck, an event means the actor's.
fn spot(place: &PlaceName, record: &Record, table: &TableView) -> Option<Spot> {
    if let PlaceName::Hand(player) = place {
        return table.seats.iter().position(|seat| seat.player.is(player)).map(Spot::Seat);
    }
    let named = table.piles.iter().filter(|pile| pile.name == *place);
    named
        .max_by_key(|pile| pile.owner.as_ref() == Some(&record.actor.name))
        .map(|pile| Spot::Pile(PileId(pile.key.0)))
}
