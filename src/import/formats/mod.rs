//! The formats, and how a file's is told from its name and its content.

mod anki;
mod csv;
mod decklist;
mod json;
mod list;
mod lua;
mod markdown;
mod numbering;
mod ods;
mod roll_list;
mod toml;
mod workbook;
mod xlsx;
mod xml;
mod yaml;

use super::archive::Archive;
use super::grid::Grid;
use super::paths::has_extension;
use super::problem::{Log, Problem};
use super::reading::Found;
use super::source::{Options, Source, Usage};
use super::table::Table;
use super::{cards, text};
use crate::deck::Library;

pub(super) struct Format {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Its first row may or may not be headings.
    pub is_sheet: bool,
    reader: Reader,
}

type Recognises = fn(&str) -> bool;
type Tables = fn(&str, &Options, &mut Log) -> Result<Vec<Table>, Problem>;
type Sheets = fn(&[u8], &Archive, &mut Log) -> Result<Vec<Grid>, Problem>;

enum Reader {
    /// Our own format, which needs no guessing.
    Toml(Recognises),
    /// A game file, which is known only by its name.
    Lua,
    Text(Recognises, Tables),
    /// A zip that is known by holding this file, whatever its own name.
    Workbook(&'static str, Sheets),
    /// Deck files and their pictures.
    Zip,
}

const fn text_format(
    name: &'static str,
    extensions: &'static [&'static str],
    recognises: Recognises,
    read: Tables,
) -> Format {
    Format { name, extensions, is_sheet: false, reader: Reader::Text(recognises, read) }
}

const LIST: &str = "plain list";

/// A `.txt` file or a paste can hold anything, and is of the first of these that recognises it.
#[rustfmt::skip]
static FORMATS: [Format; 11] = [
    Format { name: "game file", extensions: &["lua"], is_sheet: false, reader: Reader::Lua },
    Format { name: "TOML", extensions: &["toml"], is_sheet: false, reader: Reader::Toml(toml::recognises) },
    text_format("XML", &["cod", "o8d"], xml::recognises, xml::read),
    text_format("JSON", &["json", "jsonl", "ndjson", "json5", "jsonc", "js", "mjs", "ts"], json::recognises, json::read),
    text_format("Markdown", &["md", "markdown"], markdown::recognises, markdown::read),
    text_format("YAML", &["yaml", "yml"], yaml::recognises, yaml::read),
    Format { is_sheet: true, ..text_format("CSV", &["csv", "tsv", "tab"], csv::recognises, csv::read) },
    text_format(LIST, &["txt", "text", "dec", "dck", "dek", "mwdeck", "ydk"], |_| true, list::read),
    Format {
        name: "Excel workbook", extensions: &["xlsx", "xlsm"], is_sheet: true,
        reader: Reader::Workbook("xl/workbook.xml", |bytes, _, log| xlsx::sheets(bytes, log)),
    },
    Format {
        name: "OpenDocument spreadsheet", extensions: &["ods"], is_sheet: true,
        reader: Reader::Workbook(ods::CONTENT, |_, archive, log| ods::sheets(archive, log)),
    },
    Format { name: "zip", extensions: &["zip"], is_sheet: false, reader: Reader::Zip },
];

fn by_name(name: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| has_extension(name, format.extensions))
}

/// Whether a file in a folder or a zip is meant as a deck, by its name.
pub(super) fn is_deck_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let is_about = ["readme", "license", "licence", "changelog"].iter().any(|about| {
        name.strip_prefix(about).is_some_and(|rest| rest.starts_with('.') || *about == "readme")
    });
    by_name(path).is_some() && !is_about
}

/// What a file's bytes turned out to be.
pub(super) enum Content {
    Text(String),
    Zipped(Archive),
}

/// Unpacks or decodes a file, and tells its format.
pub(super) fn open(
    source: &Source<'_>,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<(&'static Format, Content), Problem> {
    let (format, content) = if source.bytes.starts_with(b"PK\x03\x04")
        || source.bytes.starts_with(b"PK\x05\x06")
    {
        let archive = Archive::unpack(source.bytes, usage)?;
        let format = FORMATS.iter().find(|format| match format.reader {
            Reader::Workbook(mark, _) => archive.get(mark).is_some(),
            Reader::Zip => true,
            Reader::Toml(_) | Reader::Lua | Reader::Text(..) => false,
        });
        (format, Content::Zipped(archive))
    } else {
        let text = text::decode(source.bytes, log)?;
        let unfenced = text::unfenced(&text);
        let is_vague =
            |format: &Format| format.name == LIST || (format.name == "Markdown" && unfenced.is_some());
        let named = by_name(source.path).filter(|format| !is_vague(format));
        let text = unfenced.unwrap_or(text);
        let recognises = |format: &&Format| matches!(format.reader, Reader::Toml(test) | Reader::Text(test, _) if test(&text));
        (named.or_else(|| FORMATS.iter().find(recognises)), Content::Text(text))
    };
    Ok((format.ok_or_else(Problem::unsupported)?, content))
}

impl Format {
    pub fn holds_files(&self) -> bool {
        matches!(self.reader, Reader::Zip)
    }

    pub fn decks(
        &self,
        source: &Source<'_>,
        content: &Content,
        options: &Options,
        usage: &mut Usage,
        log: &mut Log,
    ) -> Result<Vec<Found>, Problem> {
        let tables = match (&self.reader, content) {
            (Reader::Toml(_), Content::Text(text)) => {
                return Ok(Vec::from_iter(toml::read(text, source, usage)?));
            }
            (Reader::Lua, _) if options.bars_games => {
                return Err(Problem::error(1, Library::NO_GAMES.0, Library::NO_GAMES.1));
            }
            (Reader::Lua, Content::Text(text)) => return Ok(vec![lua::read(text, source)?]),
            (Reader::Text(_, read), Content::Text(text)) => read(text, options, log)?,
            (Reader::Workbook(_, sheets), Content::Zipped(archive)) => {
                workbook::tables(sheets(source.bytes, archive, log)?, options, log)?
            }
            _ => {
                let hint = "Save it again from the program that made it, or give it the right extension.";
                return Err(Problem::error(1, format!("the file is not a real {}", self.name), hint));
            }
        };
        cards::decks(tables, source, options, usage, log)
    }
}
