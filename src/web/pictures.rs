//! A face's picture and a card's own art, for a session that has been shown that card.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use super::faces::{FaceId, Seen};
use super::play::{self, Reading};
use super::site::Site;
use super::updates::Sent;
use crate::deck::Image;
use crate::ids::TableKey;
use crate::picture::{Drawing, File};
use crate::scene::Side;

type Address = Path<(String, String)>;

pub async fn face(State(site): State<Arc<Site>>, Path(address): Address) -> Response {
    let Some((key, side)) = find(&site, address).await else { return respond(None) };
    respond(site.service.drawn(key, &Drawing::card(&side)).await)
}

pub async fn art(State(site): State<Arc<Site>>, Path(address): Address) -> Response {
    let found = find(&site, address).await;
    match found.and_then(|(key, side)| Some((key, side.face()?.image().and_then(Image::file)?))) {
        Some((key, image)) => respond(site.service.image(key, image).await),
        None => respond(None),
    }
}

async fn find(site: &Site, (session, face): (String, String)) -> Option<(TableKey, Side)> {
    let (id, face) = site.seal.open(&session, &face).map(|(id, face)| (id, FaceId(face)))?;
    let pass = site.service.session(id).await.ok()??.pass;
    if let Some(face) = site.faces.find(id, face) {
        return Some((pass.key, face));
    }
    // The session's socket may be in another process, so its scenes are gone through as if to send them.
    let seen = Seen::new(id, site.seal);
    let mut sent = Sent::new(Arc::clone(&seen));
    let (service, viewer) = (&site.service, Some(pass.person.id));
    let (game, table) = (play::game(service, pass.key, viewer), Reading::default());
    for scene in [game.await, table.table(service, pass.key, 0, viewer).await].into_iter().flatten().flatten()
    {
        sent.update(crate::scene::Engine::Table, &scene, false);
    }
    Some((pass.key, seen.get(face)?))
}

fn respond(file: Option<File>) -> Response {
    let Some(file) = file else { return StatusCode::NOT_FOUND.into_response() };
    let about = [(CONTENT_TYPE, file.mime_type()), (CACHE_CONTROL, "private, max-age=43200, immutable")];
    (about, file.bytes).into_response()
}
