//! The numbered migrations. A database records how many it has had; a released one never changes.

use super::OpenError;

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_first.sql"),
    include_str!("migrations/002_second.sql"),
    include_str!("migrations/003_third.sql"),
];

/// The format that this build reads and writes.
pub const FORMAT: usize = MIGRATIONS.len();

/// The migrations that a database of this format still needs, each with the format that it leads to.
pub fn after(format: usize) -> Result<impl Iterator<Item = (usize, &'static str)>, OpenError> {
    if format > FORMAT {
        return Err(OpenError::Newer { found: format, known: FORMAT });
    }
    Ok((1..).zip(MIGRATIONS.iter().copied()).skip(format))
}
