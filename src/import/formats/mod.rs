//! The formats, and how a file's is told from its name and its content.

mod csv;
mod json;
mod list;
mod markdown;
mod ods;
mod toml;
mod workbook;
mod xlsx;
mod yaml;
mod zip;

use std::fmt;

use super::archive::Archive;
use super::limits::{self, Usage};
use super::problem::{Log, Problem};
use super::table::Table;
use super::{Options, Reading, Source, cards, text};

/// How a format's cards are got at.
enum Reader {
    /// Text that is reduced to tables.
    Text(fn(&str, &Options, &mut Log) -> Result<Vec<Table>, Problem>),
    /// Our own format, which needs no guessing.
    Toml,
    /// It is known by what is in it, whatever its name.
    Zipped,
}

macro_rules! formats {
    ($($format:ident: $name:literal, $extensions:expr, $reader:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format { $($format),+ }

        const FORMATS: &[(Format, &str, &[&str])] = &[$((Format::$format, $name, &$extensions)),+];

        impl Format {
            fn reader(self) -> Reader {
                match self { $(Self::$format => $reader),+ }
            }
        }
    };
}

formats! {
    Toml: "TOML", ["toml"], Reader::Toml;
    Csv: "CSV", ["csv", "tsv", "tab"], Reader::Text(csv::read);
    Json: "JSON", ["json", "jsonl", "ndjson", "json5", "jsonc", "js", "mjs", "ts"], Reader::Text(json::read);
    Yaml: "YAML", ["yaml", "yml"], Reader::Text(yaml::read);
    Markdown: "Markdown", ["md", "markdown"], Reader::Text(markdown::read);
    List: "plain list", ["txt", "text", "dec"], Reader::Text(list::read);
    Xlsx: "Excel workbook", ["xlsx", "xlsm"], Reader::Zipped;
    Ods: "OpenDocument spreadsheet", ["ods"], Reader::Zipped;
    Zip: "zip", ["zip"], Reader::Zipped;
}

/// Documents that people keep cards in, but that have to be saved as something else first.
const UNSUPPORTED: [&str; 9] = ["xls", "xlsb", "numbers", "doc", "docx", "odt", "pages", "pdf", "rtf"];

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FORMATS.iter().find(|(format, ..)| format == self).map_or("", |(_, name, _)| name))
    }
}

impl Format {
    pub(super) fn by_name(name: &str) -> Option<Self> {
        FORMATS.iter().find(|(.., extensions)| has_extension(name, extensions)).map(|(format, ..)| *format)
    }

    /// A `.txt` file or a paste can hold anything.
    fn by_text(text: &str) -> Self {
        let starts = |start| text.lines().any(|line| line.trim_start().starts_with(start));
        if starts("[[cards]]") || starts("[[include]]") || starts("[[layouts]]") || starts("[setup]") {
            Self::Toml
        } else if json::recognises(text) {
            Self::Json
        } else if starts("|--") || starts("| --") || starts("|:-") || starts("| :-") {
            Self::Markdown
        } else if starts("- name: ") {
            Self::Yaml
        } else if csv::recognises(text) {
            Self::Csv
        } else {
            Self::List
        }
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, it)| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub(super) fn is_unsupported(name: &str) -> bool {
    has_extension(name, &UNSUPPORTED)
}

/// Hidden files, editors' backups and Excel's locks.
pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '~']) || (name.starts_with('#') && name.ends_with('#')) || name == "__MACOSX"
}

/// Whether a file in a folder or a zip is meant as a deck, by its name.
pub(super) fn is_deck_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let is_about = ["readme", "license", "licence", "changelog"].iter().any(|about| {
        name.strip_prefix(about).is_some_and(|rest| rest.starts_with('.') || *about == "readme")
    });
    Format::by_name(path).is_some() && !is_about
}

pub(super) fn unsupported() -> Problem {
    let hint =
        "Save it as .xlsx, .ods, .csv or .txt, without a password. Pictures go in a zip with their deck.";
    Problem::error(1, "this kind of file cannot be read as a deck", hint)
}

/// Fills `reading` from a file.
pub(super) fn read(
    source: &Source<'_>,
    options: &Options,
    usage: &mut Usage,
    log: &mut Log,
    reading: &mut Reading,
) -> Result<(), Problem> {
    if source.bytes.len() > limits::FILE_BYTES {
        return Err(Problem::too_large(1, "the file", limits::FILE_BYTES));
    }
    let named = Format::by_name(source.path);
    let binary = [&b"%PDF"[..], b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];
    if is_unsupported(source.path) || binary.iter().any(|mark| source.bytes.starts_with(mark)) {
        return Err(unsupported());
    }
    let tables = if source.bytes.starts_with(b"PK\x03\x04") || source.bytes.starts_with(b"PK\x05\x06") {
        let archive = Archive::unpack(source.bytes, usage)?;
        let (format, sheets) = if archive.get("xl/workbook.xml").is_some() {
            (Format::Xlsx, xlsx::sheets(source.bytes, log))
        } else if let Some(content) = archive.get("content.xml") {
            (Format::Ods, ods::sheets(content, log))
        } else {
            reading.format = Some(Format::Zip);
            return zip::read(source, &archive, options, usage, reading);
        };
        reading.format = Some(format);
        workbook::tables(sheets?, options, log)?
    } else {
        let text = text::decode(source.bytes, log)?;
        let unfenced = text::unfenced(&text);
        let text = unfenced.as_deref().unwrap_or(&text);
        let format = match named {
            Some(Format::Markdown) if unfenced.is_some() => Format::by_text(text),
            Some(Format::List) | None => Format::by_text(text),
            Some(format) => format,
        };
        reading.format = Some(format);
        match format.reader() {
            Reader::Toml => {
                reading.decks.extend(toml::read(text, source, usage)?);
                return Ok(());
            }
            Reader::Text(read) => read(text, options, log)?,
            Reader::Zipped => {
                let hint = "Save it again from the program that made it, or give it the right extension.";
                return Err(Problem::error(1, format!("the file is not a real {format}"), hint));
            }
        }
    };
    reading.decks = cards::decks(tables, source, options, usage, log)?;
    Ok(())
}
