//! Keeps a library's share of memory small, by putting what does not fit into a temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Room in memory, and a file for the rest. The file has no name, and goes when the last [`Packed`] in it does.
pub struct Scratch {
    room: usize,
    file: Option<Arc<Mutex<File>>>,
}

/// Bytes that are in memory or in a scratch file.
#[derive(Clone, Debug)]
pub struct Packed(Location);

#[derive(Clone, Debug)]
enum Location {
    Memory(Arc<[u8]>),
    File { file: Arc<Mutex<File>>, start: u64, length: usize },
}

impl Scratch {
    pub fn with_room(room: usize) -> Self {
        Self { room, file: None }
    }

    /// Whether so many bytes may stay in memory, in which case they are counted. Nothing gets more than half of
    /// what is left, so that large things do not crowd small ones out.
    pub(super) fn admits(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.room / 2;
        self.room -= if fits { bytes } else { 0 };
        fits
    }

    /// The bytes, in memory if there is room.
    pub fn keep(&mut self, bytes: Arc<[u8]>) -> Packed {
        if self.admits(bytes.len()) { bytes.into() } else { self.put_away(bytes) }
    }

    pub(super) fn put_away(&mut self, bytes: Arc<[u8]>) -> Packed {
        self.write(&bytes).map(Packed).unwrap_or_else(|error| {
            tracing::warn!("a large deck stays in memory, since no temporary file can be written: {error}");
            bytes.into()
        })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<Location> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(Mutex::new(tempfile::tempfile()?))),
        };
        let mut open = file.lock().unwrap_or_else(PoisonError::into_inner);
        let start = open.seek(SeekFrom::End(0))?;
        open.write_all(bytes)?;
        Ok(Location::File { file: Arc::clone(file), start, length: bytes.len() })
    }
}

impl Packed {
    pub fn size(&self) -> usize {
        match &self.0 {
            Location::Memory(bytes) => bytes.len(),
            Location::File { length, .. } => *length,
        }
    }

    /// The memory that it takes.
    pub fn weight(&self) -> usize {
        if matches!(self.0, Location::Memory(_)) { self.size() } else { 0 }
    }

    pub fn bytes(&self) -> io::Result<Arc<[u8]>> {
        match &self.0 {
            Location::Memory(bytes) => Ok(Arc::clone(bytes)),
            Location::File { file, start, length } => {
                let mut bytes = vec![0; *length];
                let mut open = file.lock().unwrap_or_else(PoisonError::into_inner);
                open.seek(SeekFrom::Start(*start))?;
                open.read_exact(&mut bytes)?;
                Ok(bytes.into())
            }
        }
    }
}

impl From<Arc<[u8]>> for Packed {
    fn from(bytes: Arc<[u8]>) -> Self {
        Self(Location::Memory(bytes))
    }
}

impl From<Vec<u8>> for Packed {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Location::Memory(bytes.into()))
    }
}
