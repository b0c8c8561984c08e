//! The table as a scene. It is made from views alone, so it can hold nothing that they do not.

mod intent;
mod lobby;
mod log;
mod motions;
pub mod narration;
mod notes;
mod offers;
mod pile_offers;
mod places;
mod remedy;
mod request;
mod seldom;
mod selection;
mod setup;
mod shared;

pub use intent::{DrawnTo, Intent, Landing, PileSelection, Placing};
use log::Lately;
pub use log::{Log, line_of};
pub use offers::{bets_key, dealing_from, sending, ways_with};
pub use places::pile_name;
pub use remedy::remedy;
pub use request::TableRequest;
pub use setup::choices_key;

use super::{HandView, Record, TableView, TableViews};
use crate::deck::Color;
use crate::ids::UserId;
use crate::scene::{Counter, Face, Figure, Markup, Scene, ScoreSheet, Status, Turn};
use crate::secrecy::Private;
use crate::text::{self, bold, counted};

pub const FELT: Color = Color(0x1f_6b_4a);
const ROOM_FOR_AN_ANSWER: usize = 2000;

/// A table as one viewer sees it.
#[derive(Clone, Copy)]
struct SceneBuilder<'a> {
    table: &'a TableView,
    /// Who is looking, and at which cards of their own. The board has no viewer.
    viewer: Option<(UserId, &'a HandView)>,
    lately: &'a Lately,
}

impl TableViews {
    /// What everyone sees.
    pub fn scene(&self, log: &Log) -> Scene {
        let scene = SceneBuilder { table: &self.table(), viewer: None, lately: &log.read(None) }.scene();
        Scene { gallery: self.gallery(), ..scene }
    }

    pub fn scene_for(&self, user: UserId, log: &Log) -> Private<Scene> {
        self.table_for(user).and(self.hand(user)).map(|(table, hand)| {
            let (hand, lately) = (hand.unwrap_or_default(), log.read(Some(user)));
            let scene = SceneBuilder { table: &table, viewer: Some((user, &hand)), lately: &lately }.scene();
            Scene { gallery: self.gallery(), ..scene }
        })
    }
}

/// What an action did, and the cards that its reader saw in it.
pub fn told(record: &Record) -> (Markup, Vec<Face>) {
    let faces = record.events.iter().flat_map(|event| &event.cards).map(|card| card.face());
    (narration::summary(record, ROOM_FOR_AN_ANSWER), faces.collect())
}

impl SceneBuilder<'_> {
    fn scene(self) -> Scene {
        let table = self.table;
        let counters = table.counters.iter().map(|(player, value)| {
            let figure = if player.is(&super::Player::pot()) { Figure::Chips } else { Figure::Number };
            Counter::new(text::plain(&player.name), figure(*value))
        });
        let scene = Scene {
            at: self.lately.at,
            moments: self.lately.moments.clone(),
            sheet: self.sheet(),
            mark: table.step,
            status: self.status(),
            seats: self.seats(),
            piles: self.piles(),
            counters: counters.collect(),
            hand: self.hand(),
            notes: self.notes(),
            log: self.lately.lines.clone(),
            motions: self.lately.last.as_ref().map(|record| motions::of(record, table)).unwrap_or_default(),
            offers: self.offers(),
            ..Scene::new(table.setup.as_ref().map_or("The table".into(), |it| text::plain(&it.name)), FELT)
        };
        match &table.lobby {
            Some(lobby) => self.with_lobby(scene, lobby),
            None => scene,
        }
    }

    fn sheet(self) -> ScoreSheet {
        let sheet = &self.table.sheet;
        let total = |column: &super::Player| {
            self.table.seats.iter().find(|seat| seat.player.is(column)).and_then(|seat| seat.points)
        };
        ScoreSheet {
            columns: sheet.players.iter().map(|player| text::plain(&player.name)).collect(),
            earlier: sheet.earlier,
            rounds: sheet.rounds.clone(),
            totals: sheet.players.iter().map(|column| total(column).unwrap_or(0)).collect(),
        }
    }

    fn status(self) -> Status {
        let turn = self.table.turn.as_ref();
        Status {
            headline: turn
                .map(|turn| format!("{}'s turn", text::plain(&turn.player.name)))
                .unwrap_or_default(),
            detail: self.notices().join("\n"),
            turn: turn.map(|turn| Turn { number: turn.since, users: turn.player.user.into_iter().collect() }),
            ..Status::default()
        }
    }

    /// What the table is waiting for, and what is not plain from its seats.
    fn notices(self) -> Vec<Markup> {
        let table = self.table;
        let is_bare = table.piles.is_empty() && table.seats.iter().all(|seat| seat.cards == 0);
        let has_a_dummy =
            table.seats.iter().any(|it| it.player.user.is_none() && it.cards > it.face_up.len());
        let host = table.host.as_ref().filter(|host| table.seats.iter().all(|seat| !seat.player.is(host)));
        let notices = [
            table.setup.as_ref().and_then(|it| Some(setup::round_end(it.round_end.as_ref()?))),
            is_bare.then(|| {
                "No cards are on the table yet. Pick something from Games, or deal from a deck.".into()
            }),
            table.pass.map(|(count, way)| {
                format!(
                    "Everyone passes **{way}**, {} each. Choose them in your hand.",
                    counted(count, "card")
                )
            }),
            table.turn.as_ref().filter(|turn| turn.reversed).map(|_| "Turns go the other way round.".into()),
            has_a_dummy
                .then(|| "A non-player's hand is not private. To deal to a person, @mention them.".into()),
            host.map(|host| format!("{} hosts the table.", bold(&host.name))),
        ];
        notices.into_iter().flatten().collect()
    }

    /// The viewer's place among the seats.
    fn own_seat(self) -> Option<usize> {
        let (user, _) = self.viewer?;
        self.table.seats.iter().position(|seat| seat.player.user == Some(user))
    }

    fn has_the_turn(self) -> bool {
        let user = self.viewer.map(|(user, _)| user);
        self.table.turn.as_ref().is_some_and(|turn| user.is_some() && turn.player.user == user)
    }
}
