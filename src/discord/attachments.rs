//! Gets a message's files ready: has its drawings drawn, and its cards' pictures shrunk.

use bytes::Bytes;

use super::sender::{Payload, Upload};
use super::{App, wire};
use crate::ids::TableKey;
use crate::present::{Message, Picture, limits};

const NO_ROOM_FOR_FILE: &str = "I could not attach the file. It is too large for this channel, or I lack the Attach Files permission here.";

/// `room` is how many bytes of files the message may carry. Pictures that do not fit are left out, since
/// the text says the same.
pub async fn payload(app: &App, key: TableKey, mut message: Message, room: usize) -> Payload {
    let mut files = Files { uploads: Vec::new(), room };
    for file in std::mem::take(&mut message.files) {
        if files.add(file.name, file.bytes.into(), "").is_none() {
            message.content = NO_ROOM_FOR_FILE.to_owned();
        }
    }
    let mut urls = Vec::new();
    for embed in &message.embeds {
        urls.push(match &embed.picture {
            Some(Picture::Url(url)) => Some(url.clone()).filter(|url| url.len() <= limits::URL),
            Some(picture) if files.room > 0 => Box::pin(files.add_picture(app, key, picture)).await,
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
    async fn add_picture(&mut self, app: &App, key: TableKey, picture: &Picture) -> Option<String> {
        let (file, alt) = match picture {
            Picture::Url(_) => return None,
            Picture::Stored { id, alt } => (app.service.image(key, *id).await?, alt),
            Picture::Drawn { drawing, alt } => (app.service.drawn(key, drawing).await?, alt),
        };
        self.add(format!("picture-{}.{}", self.uploads.len() + 1, file.extension()), file.bytes, alt)
    }
}
