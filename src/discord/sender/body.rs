//! What a request carries.

use bytes::Bytes;
use reqwest::RequestBuilder;
use reqwest::header::{CONTENT_TYPE, HeaderValue};
use reqwest::multipart::{Form, Part};
use serde::Serialize;

use crate::discord::wire;

const USUAL_BODY: usize = 1000;

/// A message and its files.
#[derive(Clone)]
pub struct Payload {
    pub message: wire::Message,
    pub files: Vec<Upload>,
}

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Bytes,
}

impl Payload {
    pub fn file_bytes(&self) -> usize {
        size_of_all(&self.files)
    }

    /// The same without the files that its embeds show, unless it has none or nothing would be left.
    pub fn without_pictures(&self) -> Option<Self> {
        let message = self.message.without_uploaded_pictures()?;
        let files = self.files.iter().filter(|file| message.lists_file(&file.name)).cloned().collect();
        Some(Self { message, files })
    }
}

/// A request's body, written once however often it is sent.
pub struct Body {
    json: Bytes,
    files: Vec<Upload>,
}

impl Body {
    pub fn new(json: &impl Serialize, files: Vec<Upload>) -> Self {
        // Nothing that the bot sends can fail to be written, and Discord would refuse an empty body.
        let mut written = Vec::with_capacity(USUAL_BODY);
        _ = serde_json::to_writer(&mut written, json);
        Self { json: written.into(), files }
    }

    pub(super) fn file_bytes(&self) -> usize {
        size_of_all(&self.files)
    }

    pub(super) fn put_in(&self, request: RequestBuilder) -> RequestBuilder {
        if self.files.is_empty() {
            return request
                .header(CONTENT_TYPE, HeaderValue::from_static("application/json"))
                .body(self.json.clone());
        }
        let form = Form::new().text("payload_json", String::from_utf8_lossy(&self.json).into_owned());
        request.multipart(self.files.iter().enumerate().fold(form, |form, (number, file)| {
            let part = Part::stream_with_length(file.bytes.clone(), file.bytes.len() as u64);
            form.part(format!("files[{number}]"), part.file_name(file.name.clone()))
        }))
    }
}

impl From<Payload> for Body {
    fn from(payload: Payload) -> Self {
        Self::new(&payload.message, payload.files)
    }
}

fn size_of_all(files: &[Upload]) -> usize {
    files.iter().map(|file| file.bytes.len()).sum()
}
