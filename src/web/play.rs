//! Takes a page's requests to the service, and fetches its scenes.

use std::sync::Arc;

use tokio::sync::Mutex;

use super::updates::Sent;
use crate::ids::{Person, TableKey, UserId};
use crate::present::refusal;
use crate::scene::{Engine, Page, Press, Scene};
use crate::secrecy::Private;
use crate::service::{Call, Failure, GamePress, LogCursor, LogPage, Service, Showing};
use crate::table::scene::{remedy, told};
use crate::table::{Record, What};
use crate::text;

/// What came of a request, besides the scene.
#[derive(Default)]
pub struct Outcome {
    /// The step of its move at the free table.
    pub mark: Option<u64>,
    pub page: Option<Page>,
}

/// The table as it was last read, so that all the pages at it share one reading of each change.
#[derive(Default)]
pub struct Reading(Mutex<Option<(u64, Arc<Showing>)>>);

impl Reading {
    /// `changes` is the feed's count, taken before this call.
    pub async fn table(
        &self,
        service: &Service,
        key: TableKey,
        changes: u64,
        viewer: Option<UserId>,
    ) -> Result<Option<Scene>, Failure> {
        let mut last = self.0.lock().await;
        let showing = match last.as_ref().filter(|(read_at, _)| *read_at >= changes) {
            Some((_, showing)) => Arc::clone(showing),
            None => Arc::clone(&last.insert((changes, Arc::new(service.tables.showing(key).await?))).1),
        };
        drop(last);
        showing.weigh().await;
        Ok(viewer.map_or_else(|| Some(showing.scene()), |user| showing.scene_for(user).reveal_to(user)))
    }
}

/// None where there is no game. A damaged one must not keep anybody from the table.
pub async fn game(
    service: &Service,
    key: TableKey,
    viewer: Option<UserId>,
) -> Result<Option<Scene>, Failure> {
    match service.games.standing(key).await {
        Ok(Some(game)) => {
            Ok(viewer.map_or_else(|| Some(game.scene()), |user| game.scene_for(user).reveal_to(user)))
        }
        Ok(None) | Err(Failure::Damaged(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// Whether a user has a seat at the channel's table or in its game.
pub async fn is_seated(service: &Service, key: TableKey, user: UserId) -> Result<bool, Failure> {
    let game = game(service, key, None).await?;
    let is_in_the_game = game.is_some_and(|game| game.seats.iter().any(|seat| seat.user == Some(user)));
    Ok(is_in_the_game || service.tables.look(key).await?.is_seated(user))
}

pub async fn log(
    service: &Service,
    key: TableKey,
    viewer: Option<UserId>,
    from: Option<LogCursor>,
) -> Result<LogPage, Failure> {
    match viewer {
        Some(user) => Ok(service.log_for(key, user, from).await?.reveal_to(user).unwrap_or_default()),
        None => service.log(key, from).await,
    }
}

pub async fn press(
    service: &Service,
    call: &Call,
    engine: Engine,
    press: &Press,
    company: &[Person],
) -> Result<Outcome, Failure> {
    if engine == Engine::Table {
        let acted = service.tables.press(call, &*service.libraries.at(call).await?, press, company).await?;
        return Ok(Outcome { mark: Some(acted.record.step), page: peek(call.actor.id, acted.private) });
    }
    let GamePress::Visited(visited, back) = service.press_in_game(call, None, press).await? else {
        return Ok(Outcome::default());
    };
    visited.refusal.map_or(Ok(()), |refusal| Err(Failure::declined(refusal)))?;
    Ok(match back {
        Some(page) => Outcome { mark: None, page: service.page(call, page).await.ok() },
        None => Outcome::default(),
    })
}

/// The scene shows all else that an action does.
pub fn peek(user: UserId, record: Option<Private<Record>>) -> Option<Page> {
    let record = record?.reveal_to(user)?;
    record.events.iter().any(|event| matches!(event.facts.what, What::Peeked)).then(|| {
        let (text, cards) = told(&record);
        Page { title: "For you".into(), text, cards, ..Page::default() }
    })
}

/// The answer to a request that came to nothing.
pub fn refused(sent: &mut Sent, id: u64, failure: &Failure) -> String {
    let reason = match failure {
        Failure::Overtaken(by) => refusal::overtaken_words(by),
        failure => text::escape(&failure.report()),
    };
    let remedy = if let Failure::Refused(why) = failure { remedy(why) } else { None };
    sent.refused(Some(id), &reason, remedy.as_ref())
}
