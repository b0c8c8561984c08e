//! The page and its assets, which are built into the program.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use include_dir::{Dir, File, include_dir};

static BUNDLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/bundle");

static GZIPPED: LazyLock<HashMap<&std::path::Path, Vec<u8>>> = LazyLock::new(|| {
    let gzip = |file: &'static File| {
        let mut bytes = Vec::new();
        GzEncoder::new(file.contents(), Compression::default()).read_to_end(&mut bytes).ok()?;
        Some((file.path(), bytes))
    };
    BUNDLE.files().chain(BUNDLE.dirs().flat_map(Dir::files)).filter_map(gzip).collect()
});

pub async fn page(headers: HeaderMap) -> Response {
    serve("index.html", &headers)
}

pub async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Response {
    serve(&format!("assets/{name}"), &headers)
}

fn serve(path: &str, headers: &HeaderMap) -> Response {
    let Some(file) = BUNDLE.get_file(path) else { return StatusCode::NOT_FOUND.into_response() };
    // These kinds of file have a hash of their content in their names.
    let for_ever = "public, max-age=31536000, immutable";
    let (kind, caching) = match path.rsplit('.').next() {
        Some("js") => ("text/javascript; charset=utf-8", for_ever),
        Some("css") => ("text/css; charset=utf-8", for_ever),
        Some("svg") => ("image/svg+xml", for_ever),
        Some("html") => ("text/html; charset=utf-8", "no-cache"),
        _ => ("text/plain; charset=utf-8", "no-cache"),
    };
    let about = [(CONTENT_TYPE, kind), (CACHE_CONTROL, caching), (VARY, "accept-encoding")];
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    match GZIPPED.get(file.path()).filter(|_| accepted.contains("gzip")) {
        Some(bytes) => (about, [(CONTENT_ENCODING, "gzip")], bytes.as_slice()).into_response(),
        None => (about, file.contents()).into_response(),
    }
}
