//! Gets a message's files ready, and leaves alone those that an edited message has already.

use bytes::Bytes;

use super::App;
use super::sender::{Payload, Upload};
use super::wire;
pub use super::wire::Attached;
use crate::ids::TableKey;
use crate::network;
use crate::present::{Message, Picture, PictureId, limits};

const NO_ROOM_FOR_FILE: &str = "I could not attach the file: it is too large for this channel.";

impl Payload {
    /// What the message carries once Discord has taken this.
    pub fn attached(&self) -> Attached {
        self.message.attached.clone()
    }

    /// Whether a picture was left out because no files were to be sent.
    pub fn lacks_pictures(&self) -> bool {
        self.message.lacks_pictures
    }
}

/// `room` is how many bytes of files the message may carry. Pictures that do not fit are left out, since
/// the text says the same.
pub async fn payload(app: &App, key: TableKey, mut message: Message, room: usize) -> Payload {
    let mut files = Files { uploads: Vec::new(), room };
    for file in std::mem::take(&mut message.files) {
        if files.add(file.name, file.bytes.into(), "").is_none() {
            message.content = NO_ROOM_FOR_FILE.to_owned();
        }
    }
    let has_other_files = !files.uploads.is_empty();
    let (mut urls, mut attached) = (Vec::new(), Attached::default());
    for picture in message.embeds.iter().map(|embed| embed.picture.as_ref()) {
        urls.push(match picture.and_then(|picture| Some((picture, picture.file()?))) {
            Some((picture, source)) if files.room > 0 => {
                let url = Box::pin(files.add_picture(app, key, picture)).await;
                attached.0.extend(url.clone().map(|url| (source, url)));
                url
            }
            _ => picture.and_then(address),
        });
    }
    let lacks_pictures = room == 0 && sources(&message).next().is_some();
    let mut message = wire::Message::new(&message, &urls);
    message.lacks_pictures = lacks_pictures;
    if !has_other_files {
        message.attached = attached;
    }
    files.uploads.iter().for_each(|(upload, alt)| message.list_file(&upload.name, alt));
    Payload { message, files: files.uploads.into_iter().map(|(upload, _)| upload).collect() }
}

/// For a message that `has` pictures already. If they are still the right ones, nothing is drawn or uploaded.
pub async fn edit(app: &App, key: TableKey, message: Message, room: usize, has: &Attached) -> Payload {
    let is_unchanged = sources(&message).eq(has.0.iter().map(|(source, _)| *source));
    if has.0.is_empty() || !is_unchanged || !message.files.is_empty() {
        return payload(app, key, message, room).await;
    }
    let mut kept = has.0.iter().map(|(_, url)| url.clone());
    let mut url = |picture: &Picture| if picture.file().is_some() { kept.next() } else { address(picture) };
    let urls = message.embeds.iter().map(|embed| url(embed.picture.as_ref()?));
    let mut message = wire::Message::new(&message, &urls.collect::<Vec<_>>());
    message.keep_files(has);
    Payload { message, files: Vec::new() }
}

fn sources(message: &Message) -> impl Iterator<Item = PictureId> {
    message.embeds.iter().filter_map(|embed| embed.picture.as_ref()?.file())
}

/// Of a picture that Discord fetches itself.
fn address(picture: &Picture) -> Option<String> {
    match picture {
        Picture::Url { url, .. } if url.len() <= limits::URL && network::discord_accepts(url) => {
            Some(url.clone())
        }
        _ => None,
    }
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
            Picture::Url { .. } => return None,
            Picture::Stored { id, alt } => (app.service.image(key, *id).await?, alt),
            Picture::Drawn { drawing, alt } => (app.service.drawn(key, drawing).await?, alt),
        };
        self.add(format!("picture-{}.{}", self.uploads.len() + 1, file.extension()), file.bytes, alt)
    }
}
