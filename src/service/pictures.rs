//! Picture files for Discord and the browser: each made once, in its server's turn, and kept for a while.

use bytes::Bytes;

use super::Service;
use crate::cache::Cache;
use crate::deck::ImageId;
use crate::heavy::{self, Lane};
use crate::ids::TableKey;
use crate::picture::{self, Drawing, DrawingId, File, Photo, Photos};

/// Cards past this many different pictures in one drawing are drawn by name.
const MOST_PHOTOS: usize = 80;
/// What an entry weighs beside its file.
const ENTRY: usize = 128;

// Every picture that a deck may have can be drawn.
const _: () = assert!(crate::import::PICTURE_PIXELS <= picture::MAX_PIXELS);

pub(super) struct Pictures {
    files: Cache<DrawingId, File>,
    /// A file that cannot be decoded is remembered too.
    photos: Cache<ImageId, Option<Photo>>,
    /// Bounds the originals that are in memory. A server has one at a time, so it never decodes one twice at once.
    originals: Lane,
}

impl Service {
    /// Nothing if it cannot be drawn.
    pub async fn drawn(&self, key: TableKey, drawing: &Drawing) -> Option<File> {
        self.pictures.drawn(key.owner(), drawing, |id| self.libraries.picture(id)).await
    }

    /// A card's own picture, at the size at which it is shown. One that moves is left as it is.
    pub async fn image(&self, key: TableKey, id: ImageId) -> Option<File> {
        let photo = self.pictures.photo(key.owner(), id, |id| self.libraries.picture(id)).await?;
        if photo.was_animated { Photo::whole(self.libraries.picture(id).await?) } else { Some(photo.file) }
    }
}

impl Pictures {
    pub fn new() -> Self {
        Self { files: Cache::new(6 << 20), photos: Cache::new(24 << 20), originals: Lane::new(2) }
    }

    async fn drawn<F>(&self, owner: u64, drawing: &Drawing, fetch: impl Fn(ImageId) -> F) -> Option<File>
    where
        F: Future<Output = Option<Bytes>>,
    {
        if let Some(file) = self.files.get(&drawing.id()) {
            return Some(file);
        }
        let (mut photos, mut is_whole) = (Photos::new(), true);
        for id in drawing.images().into_iter().take(MOST_PHOTOS) {
            let photo = self.photo(owner, id, &fetch).await;
            is_whole &= photo.is_some();
            photos.extend(photo.map(|photo| (id, photo)));
        }
        let job = drawing.clone();
        let drawn = heavy::quick(owner, move || job.render(&photos)).await.ok()?;
        let file = drawn.inspect_err(|error| tracing::warn!("a picture was left out: {error}")).ok()?;
        // A file that could not be fetched may be there the next time.
        if is_whole {
            self.files.insert(drawing.id(), file.clone(), ENTRY + file.bytes.len());
        }
        Some(file)
    }

    async fn photo<F>(&self, owner: u64, id: ImageId, fetch: impl Fn(ImageId) -> F) -> Option<Photo>
    where
        F: Future<Output = Option<Bytes>>,
    {
        if let Some(known) = self.photos.get(&id) {
            return known;
        }
        let _place = self.originals.enter(owner).await.ok()?;
        if let Some(known) = self.photos.get(&id) {
            return known;
        }
        let original = fetch(id).await?;
        let photo = heavy::slow(owner, move || Photo::shrink(&original)).await.ok().flatten();
        self.photos.insert(id, photo.clone(), ENTRY + photo.as_ref().map_or(0, |it| it.file.bytes.len()));
        photo
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use std::pin::pin;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use futures_util::FutureExt;
    use futures_util::future::{join_all, pending};

    use super::*;
    use crate::deck::{Card, Color, Image};
    use crate::scene::{Face, Held, Side};

    /// Each card has a picture of its own.
    fn hand(cards: std::ops::Range<u8>) -> Drawing {
        let held = |number| {
            let image = Some(Image::File { id: ImageId([number; 16]), path: String::new() });
            let face = Face::own(Card { image, ..Card::default() }, Color(0));
            Held::new(0, Side::Front(face))
        };
        Drawing::hand(&cards.map(held).collect::<Vec<_>>(), None)
    }

    async fn file(_: ImageId) -> Option<Bytes> {
        let mut file = Cursor::new(Vec::new());
        image::GrayImage::new(5, 7).write_to(&mut file, image::ImageFormat::Png).unwrap();
        Some(file.into_inner().into())
    }

    #[tokio::test]
    async fn one_servers_pictures_never_stand_in_anothers_way() {
        let (pictures, large) = (Pictures::new(), hand(0..28));
        // These never finish, which is as slow as a picture can be.
        let mut stuck = pin!(join_all((0..5).map(|_| pictures.drawn(1, &large, |_| pending()))));
        assert!(stuck.as_mut().now_or_never().is_none());
        let neighbours = hand(30..31);
        let drawn =
            tokio::time::timeout(std::time::Duration::from_secs(60), pictures.drawn(2, &neighbours, file));
        assert!(drawn.await.unwrap().is_some());
    }

    #[tokio::test]
    async fn a_picture_is_decoded_once_however_many_drawings_show_it() {
        let (pictures, fetched) = (Pictures::new(), AtomicUsize::new(0));
        let counting = |id| {
            fetched.fetch_add(1, Ordering::Relaxed);
            file(id)
        };
        let hands = [hand(0..2), hand(0..2), hand(1..3)];
        let drawn = join_all(hands.iter().map(|hand| pictures.drawn(1, hand, counting))).await;
        assert!(drawn.iter().all(Option::is_some));
        assert_eq!(fetched.into_inner(), 3);
    }

    #[tokio::test]
    async fn a_picture_that_could_not_be_fetched_shows_the_next_time() {
        let (pictures, hand) = (Pictures::new(), hand(0..1));
        let without = pictures.drawn(1, &hand, |_| async { None }).await.unwrap();
        assert_ne!(pictures.drawn(1, &hand, file).await.unwrap(), without);
    }
}
