//! Gets a message's files ready: draws its scenes and fetches its cards' pictures.

use bytes::Bytes;
use serde_json::json;

use super::sender::{Payload, Upload};
use super::{App, wire};
use crate::deck::ImageId;
use crate::picture::{self, Art, Scene};
use crate::present::text::shorten;
use crate::present::{Message, Picture, limits};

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
                bytes.and_then(|bytes| files.add_picture(Bytes::from_owner(bytes), &alt))
            }
            Some(Picture::Drawn { scene, art, alt }) if files.room > 0 => {
                draw(app, scene, art).await.and_then(|png| files.add_picture(png.into(), &alt))
            }
            _ => None,
        });
    }
    let mut json = wire::message(&message, &urls);
    let listed = files.uploads.iter().enumerate().map(|(id, upload)| {
        let mut entry = json!({ "id": id, "filename": upload.name });
        wire::set_text(&mut entry, "description", &upload.alt, limits::ALT_TEXT);
        entry
    });
    // Always listed, so that an edit drops the files that it replaces.
    wire::set(&mut json, "attachments", listed.collect::<Vec<_>>());
    Payload { json, files: files.uploads }
}

struct Files {
    uploads: Vec<Upload>,
    room: usize,
}

impl Files {
    /// The address by which an embed can show the file, if there was room for it.
    fn add(&mut self, name: String, bytes: Bytes, alt: &str) -> Option<String> {
        self.room = self.room.checked_sub(bytes.len()).filter(|_| self.uploads.len() < limits::FILES)?;
        let url = format!("attachment://{name}");
        self.uploads.push(Upload { name, bytes, alt: shorten(alt, limits::ALT_TEXT) });
        Some(url)
    }

    /// Pictures are named by number, so that a file name gives nothing away.
    fn add_picture(&mut self, bytes: Bytes, alt: &str) -> Option<String> {
        let extension = image::guess_format(&bytes).ok()?.extensions_str().first()?;
        self.add(format!("picture-{}.{extension}", self.uploads.len() + 1), bytes, alt)
    }
}

async fn draw(app: &App, mut scene: Scene, art: Vec<Option<ImageId>>) -> Option<Vec<u8>> {
    for (front, id) in scene.fronts_mut().into_iter().zip(art) {
        if let Some(id) = id
            && let Some(bytes) = app.service.libraries.picture(id).await
        {
            front.art = Art::Image(bytes);
        }
    }
    match tokio::task::spawn_blocking(move || picture::render(&scene)).await {
        Ok(Ok(png)) => return Some(png),
        Ok(Err(error)) => tracing::warn!("a picture was left out: {error}"),
        Err(error) => tracing::error!("a picture was left out: {error}"),
    }
    None
}
