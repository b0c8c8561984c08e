//! Takes a page's requests to the service, and fetches its scenes.

use std::sync::Arc;

use tokio::sync::Mutex;

use super::protocol::{Listing, NextStep, Order, Outgoing};
use super::updates::Page;
use crate::deck::DeckId;
use crate::games;
use crate::ids::{TableKey, UserId};
use crate::present::refusal;
use crate::scene::{Press, Scene, Side};
use crate::secrecy::Private;
use crate::service::{Call, Failure, Service, Showing, StateKind};
use crate::table::scene::told;
use crate::table::{Action, Draw, DrawTo, Gather, Record, Refusal, Remedy, What};
use crate::text;

const ROOM_FOR_A_BLURB: usize = 120;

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

pub async fn press(
    service: &Service,
    call: &Call,
    kind: StateKind,
    press: &Press,
) -> Result<Option<Page>, Failure> {
    if kind == StateKind::Game {
        let refusal = service.games.press(call, None, press).await?.refusal;
        return refusal.map_or(Ok(None), |refusal| Err(Failure::declined(refusal)));
    }
    let acted = service.tables.press(call, &*service.libraries.at(call).await?, press).await?;
    Ok(peek(call.actor.id, acted.private))
}

/// The scene shows all else that an action does.
pub fn peek(user: UserId, record: Option<Private<Record>>) -> Option<Page> {
    let record = record?.reveal_to(user)?;
    record.events.iter().any(|event| matches!(event.facts.what, What::Peeked)).then(|| {
        let (text, faces) = told(&record);
        Page {
            text,
            cards: faces.into_iter().map(|face| Side::Front(face).into()).collect(),
            ..Page::default()
        }
    })
}

pub async fn draw(service: &Service, call: &Call, deck: DeckId) -> Result<(), Failure> {
    act(service, call, Action::Draw(Draw::one(deck, DrawTo::HandIfDealt))).await
}

pub async fn note(service: &Service, call: &Call, text: String) -> Result<(), Failure> {
    act(service, call, Action::Note { text, about: None, private: false }).await
}

pub async fn start_setup(service: &Service, call: &Call, name: String) -> Result<(), Failure> {
    act(service, call, Action::OpenLobby(name)).await
}

pub async fn start_game(service: &Service, call: &Call, name: &str) -> Result<(), Failure> {
    let game = games::ALL.iter().find(|game| game.name == name);
    let game = game.ok_or_else(|| Failure::declined("There is no such game. Pick one from Games."))?;
    service.games.open(call, None, game, (&*service.libraries.at(call).await?, None)).await.map(drop)
}

pub async fn act(service: &Service, call: &Call, action: Action) -> Result<(), Failure> {
    service.act(call, &action).await.map(drop)
}

pub async fn list(service: &Service, call: &Call, listing: Listing) -> Result<Page, Failure> {
    let library = service.libraries.at(call).await?;
    let short = |blurb: &str| text::shorten(&text::plain(blurb), ROOM_FOR_A_BLURB);
    let (title, orders) = match listing {
        Listing::Games => {
            let enforced = games::ALL.iter().map(|game| {
                (
                    game.name.to_owned(),
                    format!("Rules enforced. {}", game.blurb),
                    Order::StartGame(game.name.into()),
                )
            });
            let setups = library.setups().map(|setup| {
                (text::plain(&setup.name), short(&setup.description), Order::StartSetup(setup.name.clone()))
            });
            ("Games", enforced.chain(setups).collect())
        }
        Listing::Decks => {
            let decks = library.decks().map(|deck| {
                let about = if deck.description().is_empty() { deck.category() } else { deck.description() };
                (text::plain(deck.name()), short(about), Order::Draw(deck.id()))
            });
            ("Decks", decks.collect())
        }
    };
    Ok(Page { title: title.into(), orders, ..Page::default() })
}

/// The answer to a request that came to nothing.
pub fn refused(id: u64, failure: &Failure) -> String {
    let reason = match failure {
        Failure::Overtaken(by) => refusal::overtaken_words(by),
        failure => text::escape(&failure.report()),
    };
    Outgoing::Refused { id: Some(id), reason: &reason, offers: next_step(failure).into_iter().collect() }
        .text()
}

fn next_step(failure: &Failure) -> Option<NextStep> {
    let Failure::Refused(Refusal::TooFewCards { deck, remedy, step, .. }) = failure else { return None };
    let send: Order = match remedy {
        Remedy::Discards => Order::Shuffle(*deck, Gather::Discards, *step),
        Remedy::Played(_) => Order::ShufflePlayed(*deck, *step),
        Remedy::Everything | Remedy::Hands => Order::Shuffle(*deck, Gather::Everything, *step),
    };
    let tone = if *remedy == Remedy::Hands { "danger" } else { "primary" };
    Some(NextStep { label: refusal::remedy_label(remedy), tone, send })
}
