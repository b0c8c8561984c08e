//! How much a file may ask of the reader. `docs/decks.md` states each of these.

pub(super) const MIB: usize = 1024 * 1024;

/// One file, uploaded or in the folder.
pub const FILE_BYTES: usize = 10 * MIB;
/// What a zip or workbook unpacks to, and the text that any file's cards add up to.
pub const UNPACKED_BYTES: usize = 64 * MIB;
pub const ZIP_ENTRIES: usize = 2_000;
pub const DECKS_PER_FILE: usize = 500;
/// Lists and objects inside one another, in JSON and YAML.
pub const NESTING: usize = 32;
/// Filled cells, or JSON and YAML values.
pub const VALUES: usize = 2_000_000;
/// Values that YAML aliases repeat.
pub const ALIASED_VALUES: usize = 200_000;
pub const ROWS: usize = 250_000;
pub const COLUMNS: usize = 256;
pub const HEADING_CHARS: usize = 256;
pub const PICTURE_BYTES: usize = 8 * MIB;
pub const PICTURE_PIXELS: u64 = 25_000_000;
pub const DECK_FILES_PER_ZIP: usize = 100;
/// Sheets of faces that one file may name, the pixels of them all, and the cells along one's side.
pub const SHEETS: usize = 100;
pub const SHEET_PIXELS: u64 = 100_000_000;
pub const SHEET_SIDE: u32 = 20;
