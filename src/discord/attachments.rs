//! Gets a message's files ready: draws its scenes and fetches its cards' pictures.

use std::collections::HashMap;

use bytes::Bytes;
use tokio::sync::Semaphore;

use super::sender::{Payload, Upload};
use super::{App, wire};
use crate::deck::ImageId;
use crate::picture::{self, Art, Scene};
use crate::present::{Message, Picture, limits};

/// How many bytes of cards' picture files one scene may hold, and how many such scenes are drawn at a time.
const ART_BYTES: usize = 64 << 20;
static WITH_ART: Semaphore = Semaphore::const_new(2);

// Every picture that a deck may have can be drawn.
const _: () = assert!(crate::import::PICTURE_PIXELS <= picture::MAX_PIXELS);

const NO_ROOM_FOR_FILE: &str = "I could not attach the file. It is too large for this channel, or I lack the Attach Files permission here.";

/// `room` is how many bytes of files the message may carry. Pictures that do not fit are left out, since
/// the text says the same.
pub async fn payload(app: &App, mut message: Message, room: usize) -> Payload {
    let mut files = Files { uploads: Vec::new(), room };
    for file in std::mem::take(&mut message.files) {
        if files.add(file.name, file.bytes.into(), "").is_none() {
            message.content = NO_ROOM_FOR_FILE.to_owned();
        }
    }
    let mut urls = Vec::new();
    for embed in &mut message.embeds {
        urls.push(match embed.picture.take() {
            Some(Picture::Url(url)) => Some(url).filter(|url| url.len() <= limits::URL),
            Some(Picture::Stored { id, alt }) if files.room > 0 => {
                let bytes = app.service.libraries.picture(id).await;
                bytes.and_then(|bytes| files.add_picture(bytes, &alt))
            }
            Some(Picture::Drawn { scene, art, alt }) if files.room > 0 => {
                Box::pin(draw(app, scene, art)).await.and_then(|png| files.add_picture(png.into(), &alt))
            }
            _ => None,
        });
    }
    let mut message = wire::Message::new(&message, &urls);
    files.uploads.iter().for_each(|(upload, alt)| message.list_file(&upload.name, alt));
    Payload { message, files: files.uploads.into_iter().map(|(upload, _)| upload).collect() }
}

struct Files {
    /// Each with its alt text.
    uploads: Vec<(Upload, String)>,
    room: usize,
}

impl Files {
    /// The address by which an embed can show the file, if there was room for it.
    fn add(&mut self, name: String, bytes: Bytes, alt: &str) -> Option<String> {
        self.room = self.room.checked_sub(bytes.len()).filter(|_| self.uploads.len() < limits::FILES)?;
        let url = format!("attachment://{name}");
        self.uploads.push((Upload { name, bytes }, alt.to_owned()));
        Some(url)
    }

    /// Pictures are named by number, so that a file name gives nothing away.
    fn add_picture(&mut self, bytes: Bytes, alt: &str) -> Option<String> {
        let extension = image::guess_format(&bytes).ok()?.extensions_str().first()?;
        self.add(format!("picture-{}.{extension}", self.uploads.len() + 1), bytes, alt)
    }
}

async fn draw(app: &App, mut scene: Scene, art: Vec<Option<ImageId>>) -> Option<Vec<u8>> {
    // A scene without picture files needs little memory, and does not wait for those that do.
    let _turn = if art.iter().any(Option::is_some) { Some(WITH_ART.acquire().await.ok()?) } else { None };
    let files = fetch(app, &art).await;
    for (front, id) in scene.fronts_mut().into_iter().zip(art) {
        if let Some(bytes) = id.and_then(|id| files.get(&id)) {
            front.art = Art::Image(bytes.clone());
        }
    }
    match tokio::task::spawn_blocking(move || picture::render(&scene)).await {
        Ok(Ok(png)) => return Some(png),
        Ok(Err(error)) => tracing::warn!("a picture was left out: {error}"),
        Err(error) => tracing::error!("a picture was left out: {error}"),
    }
    None
}

/// Each file once, however many cards show it. Cards whose files are past the budget are drawn by name.
async fn fetch(app: &App, art: &[Option<ImageId>]) -> HashMap<ImageId, Bytes> {
    let (mut files, mut size) = (HashMap::new(), 0);
    for id in art.iter().flatten() {
        if size < ART_BYTES
            && !files.contains_key(id)
            && let Some(bytes) = app.service.libraries.picture(*id).await
        {
            size += bytes.len();
            files.insert(*id, bytes);
        }
    }
    files
}
