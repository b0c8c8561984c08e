//! The decks, pictures and settings of servers' and users' own libraries.
//!
//! An `owner` is a guild's or a user's id, which Discord never gives out twice.

use std::collections::HashMap;

use super::sql::{Committed, Precondition, sql};
use super::{Statement, Store, StoreError};
use crate::deck::{DeckId, ImageId, Packed, Scratch};
use crate::ids::Timestamp;

/// Decks are read in batches of about this size, so that a large library lets other reads in between.
const BATCH_BYTES: u64 = 2 << 20;
/// An owner's older uploads give way to newer ones.
const UPLOADS_KEPT: u64 = 10;

pub struct StoredLibrary {
    pub revision: u64,
    pub settings: Vec<u8>,
    pub decks: Vec<(DeckId, Packed)>,
    /// The size of each picture.
    pub pictures: HashMap<ImageId, usize>,
}

/// Changes to one owner's library that stand or fall together.
pub struct LibraryWrite {
    owner: u64,
    statements: Vec<Statement>,
}

impl LibraryWrite {
    pub fn new(owner: u64) -> Self {
        Self { owner, statements: Vec::new() }
    }

    /// Calls the write off unless the library is still at revision `from`, which is 0 if there is none.
    pub fn revise(&mut self, from: u64, to: u64, settings: &[u8]) {
        let statement = match from {
            0 => sql!(
                "INSERT INTO libraries (owner, revision, settings) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                self.owner,
                to,
                settings,
            ),
            _ => sql!(
                "UPDATE libraries SET revision = $2, settings = $3 WHERE owner = $1 AND revision = $4",
                self.owner,
                to,
                settings,
                from,
            ),
        };
        self.statements.insert(0, statement.or_stop(Precondition::Conflict));
    }

    pub fn put_deck(&mut self, deck: DeckId, content: &[u8]) {
        self.statements.push(sql!(
            "INSERT INTO library_decks (owner, deck, content) VALUES ($1, $2, $3)
             ON CONFLICT (owner, deck) DO UPDATE SET content = excluded.content",
            self.owner,
            deck.0,
            content,
        ));
    }

    pub fn delete_deck(&mut self, deck: DeckId) {
        self.statements.push(sql!(
            "DELETE FROM library_decks WHERE owner = $1 AND deck = $2",
            self.owner,
            deck.0
        ));
    }

    pub fn put_picture(&mut self, picture: ImageId, content: &[u8]) {
        self.statements.push(sql!(
            "INSERT INTO library_pictures (owner, picture, content) VALUES ($1, $2, $3)
             ON CONFLICT (owner, picture) DO UPDATE SET retired = 0",
            self.owner,
            picture.0.as_slice(),
            content,
        ));
    }

    /// Takes pictures out of the library, and keeps them for the cards that are in play. Past `room` bytes of such
    /// pictures, those that were retired first go.
    pub fn retire_pictures(&mut self, pictures: &[ImageId], at: Timestamp, room: u64) {
        self.statements.extend(pictures.iter().map(|picture| {
            sql!(
                "UPDATE library_pictures SET retired = $3 WHERE owner = $1 AND picture = $2",
                self.owner,
                picture.0.as_slice(),
                at
            )
        }));
        self.statements.extend(pictures.first().map(|_| sql!(
            "DELETE FROM library_pictures WHERE owner = $1 AND picture IN (
                 SELECT picture FROM (
                     SELECT picture, CAST(sum(length(content)) OVER (ORDER BY retired DESC, picture) AS BIGINT) AS total
                     FROM library_pictures WHERE owner = $1 AND retired > 0
                 ) AS newest_first WHERE total > $2
             )",
            self.owner,
            room,
        )));
    }

    pub fn put_upload(&mut self, upload: u64, at: Timestamp, content: &[u8]) {
        self.statements.push(sql!(
            "INSERT INTO library_uploads (owner, upload, at, content) VALUES ($1, $2, $3, $4)
             ON CONFLICT (owner, upload) DO UPDATE SET at = excluded.at, content = excluded.content",
            self.owner,
            upload,
            at,
            content,
        ));
        self.statements.push(sql!(
            "DELETE FROM library_uploads WHERE owner = $1 AND upload NOT IN
             (SELECT upload FROM library_uploads WHERE owner = $1 ORDER BY at DESC, upload DESC LIMIT $2)",
            self.owner,
            UPLOADS_KEPT,
        ));
    }

    pub fn delete_upload(&mut self, upload: u64) {
        let delete = sql!("DELETE FROM library_uploads WHERE owner = $1 AND upload = $2", self.owner, upload);
        self.statements.push(delete);
    }
}

impl Statement {
    /// Calls a commit off unless the library is at this revision. PostgreSQL only.
    pub fn while_library_is(owner: u64, revision: u64) -> Self {
        sql!(
            "SELECT WHERE coalesce((SELECT revision FROM libraries WHERE owner = $1), 0) = $2",
            owner,
            revision
        )
        .or_stop(Precondition::Conflict)
    }
}

impl Store {
    /// 0 if the owner has no library.
    pub async fn library_revision(&self, owner: u64) -> Result<u64, StoreError> {
        let select = sql!("SELECT revision FROM libraries WHERE owner = $1", owner);
        self.query_one(select).await?.map_or(Ok(0), |mut row| row.number())
    }

    /// It takes several reads, so it is whole only if the revision is still the same afterwards.
    pub async fn library(&self, owner: u64) -> Result<Option<StoredLibrary>, StoreError> {
        let select = sql!("SELECT revision, settings FROM libraries WHERE owner = $1", owner);
        let Some(mut row) = self.query_one(select).await? else { return Ok(None) };
        Ok(Some(StoredLibrary {
            revision: row.number()?,
            settings: row.bytes()?,
            decks: self.library_decks(owner).await?,
            pictures: self.picture_sizes(owner).await?,
        }))
    }

    async fn library_decks(&self, owner: u64) -> Result<Vec<(DeckId, Packed)>, StoreError> {
        let sizes = sql!(
            "SELECT deck, CAST(length(content) AS BIGINT) FROM library_decks WHERE owner = $1 ORDER BY deck",
            owner,
        );
        let mut batches: Vec<(u64, u64, u64)> = Vec::new();
        for mut row in self.query(sizes).await? {
            let (deck, size) = (row.number()?, row.number()?);
            match batches.last_mut().filter(|(.., bytes)| bytes + size <= BATCH_BYTES) {
                Some((_, last, bytes)) => (*last, *bytes) = (deck, *bytes + size),
                None => batches.push((deck, deck, size)),
            }
        }
        let (mut decks, mut scratch) = (Vec::new(), Scratch::with_room(4 * BATCH_BYTES as usize));
        for (first, last, _) in batches {
            let select = sql!(
                "SELECT deck, content FROM library_decks WHERE owner = $1 AND deck BETWEEN $2 AND $3",
                owner,
                first,
                last,
            );
            for mut row in self.query(select).await? {
                decks.push((DeckId(row.number()?), scratch.keep(row.bytes()?.into())));
            }
        }
        Ok(decks)
    }

    async fn picture_sizes(&self, owner: u64) -> Result<HashMap<ImageId, usize>, StoreError> {
        let select = sql!(
            "SELECT picture, CAST(length(content) AS BIGINT) FROM library_pictures WHERE owner = $1 AND retired = 0",
            owner
        );
        let mut sizes = HashMap::new();
        for mut row in self.query(select).await? {
            if let (Ok(id), Ok(size)) = (row.bytes()?.try_into(), row.number()?.try_into()) {
                sizes.insert(ImageId(id), size);
            }
        }
        Ok(sizes)
    }

    /// From any library: only a deck that came with the picture can know its hash.
    pub async fn library_picture(&self, picture: ImageId) -> Result<Option<Vec<u8>>, StoreError> {
        let select =
            sql!("SELECT content FROM library_pictures WHERE picture = $1 LIMIT 1", picture.0.as_slice());
        self.query_one(select).await?.map(|mut row| row.bytes()).transpose()
    }

    /// The pictures that were retired before a moment, by owner.
    pub async fn pictures_retired_before(
        &self,
        moment: Timestamp,
    ) -> Result<HashMap<u64, Vec<ImageId>>, StoreError> {
        let mut retired: HashMap<u64, Vec<ImageId>> = HashMap::new();
        let select =
            sql!("SELECT owner, picture FROM library_pictures WHERE retired > 0 AND retired < $1", moment);
        for mut row in self.query(select).await? {
            retired.entry(row.number()?).or_default().extend(row.bytes()?.try_into().map(ImageId));
        }
        Ok(retired)
    }

    /// It stays if a deck has brought it back meanwhile.
    pub async fn delete_retired_picture(&self, owner: u64, picture: ImageId) -> Result<(), StoreError> {
        let delete = sql!(
            "DELETE FROM library_pictures WHERE owner = $1 AND picture = $2 AND retired > 0",
            owner,
            picture.0.as_slice()
        );
        self.transact(vec![delete]).await.map(drop)
    }

    pub async fn library_upload(&self, owner: u64, upload: u64) -> Result<Option<Vec<u8>>, StoreError> {
        let select =
            sql!("SELECT content FROM library_uploads WHERE owner = $1 AND upload = $2", owner, upload);
        self.query_one(select).await?.map(|mut row| row.bytes()).transpose()
    }

    pub async fn library_upload_ids(&self, owner: u64) -> Result<Vec<u64>, StoreError> {
        let select = sql!("SELECT upload FROM library_uploads WHERE owner = $1", owner);
        self.query(select).await?.into_iter().map(|mut row| row.number()).collect()
    }

    /// False, and nothing is written, if somebody else changed the library first.
    pub async fn write_library(&self, write: LibraryWrite) -> Result<bool, StoreError> {
        Ok(self.transact(write.statements).await? == Committed::Whole)
    }

    pub async fn delete_uploads_before(&self, moment: Timestamp) -> Result<(), StoreError> {
        // Looking first spares an idle bot from writing.
        if self
            .query_one(sql!("SELECT upload FROM library_uploads WHERE at < $1 LIMIT 1", moment))
            .await?
            .is_some()
        {
            self.transact(vec![sql!("DELETE FROM library_uploads WHERE at < $1", moment)]).await?;
        }
        Ok(())
    }

    pub async fn delete_library(&self, owner: u64) -> Result<(), StoreError> {
        let deletions = vec![
            sql!("DELETE FROM libraries WHERE owner = $1", owner),
            sql!("DELETE FROM library_decks WHERE owner = $1", owner),
            sql!("DELETE FROM library_pictures WHERE owner = $1", owner),
            sql!("DELETE FROM library_uploads WHERE owner = $1", owner),
        ];
        self.transact(deletions).await.map(drop)
    }
}
