//! What xlsx and ods share: a deck per sheet, beside sheets that hold none.

use crate::import::grid::Grid;
use crate::import::problem::{Log, Problem};
use crate::import::source::Options;
use crate::import::synonyms::NOTES;
use crate::import::table::Table;

pub(super) fn tables(mut sheets: Vec<Grid>, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    sheets.retain(|sheet| !sheet.rows.is_empty());
    let is_notes = |sheet: &Grid| NOTES.has(&sheet.name);
    let has_others = !sheets.iter().all(is_notes);
    let some_have_headers = sheets.iter().any(|sheet| !is_notes(sheet) && sheet.known_header().is_some());
    let mut tables = Vec::new();
    for sheet in sheets {
        log.sheet.clone_from(&sheet.name);
        if is_notes(&sheet) && has_others {
            log.add(Problem::warning(
                1,
                "it was taken for notes and left out",
                "If it holds cards, rename it.",
            ));
        } else if some_have_headers && options.has_header.is_none() && !sheet.has_header() {
            let hint = "If it holds cards, start it with a row such as: Name, Text.";
            log.add(Problem::warning(1, "it has no headings, unlike the others, and was left out", hint));
        } else {
            tables.extend(sheet.into_table(options, log)?);
        }
    }
    Ok(tables)
}

pub(super) fn hidden() -> Problem {
    Problem::warning(1, "it is hidden and was left out", "If it holds cards, unhide it.")
}

/// A number as a spreadsheet shows it, without the noise of binary fractions.
pub(super) fn number(value: f64) -> String {
    format!("{value:.14e}").parse::<f64>().unwrap_or(value).to_string()
}
