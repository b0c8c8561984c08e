//! Tables that are printed side by side: the halves of one, or several roll tables.

use super::dice::{Roll, are_in_order};
use super::rolls::{heads_rolls, rolls_in};
use super::table::{Heading, Origin, Record, Table};

/// Halves are put beneath each other, and other tables are taken apart.
pub(super) fn unfold(table: Table) -> Vec<Table> {
    let parts = parts(&table);
    if !table.is_grid || parts.len() < 2 {
        return vec![table];
    }
    let mut tables: Vec<Table> = Vec::new();
    let ends = parts.iter().skip(1).map(|(start, _)| *start).chain([table.columns.len()]);
    for (&(start, goes_on), end) in parts.iter().zip(ends) {
        if !goes_on {
            let mut part = Table::new("", table.line);
            (part.deck, part.parents, part.sheet) =
                (table.deck.clone(), table.parents.clone(), table.sheet.clone());
            part.is_grid = true;
            tables.push(part);
        }
        let Some(part) = tables.last_mut() else { continue };
        part.columns.extend(table.columns.iter().take(end).skip(start + part.columns.len()).cloned());
        for Record { line, cells } in &table.records {
            let cells = cells.iter().filter(|(at, _)| (start..end).contains(at));
            let cells: Vec<_> = cells.map(|(at, value)| (at - start, value.clone())).collect();
            part.records.extend((!cells.is_empty()).then_some(Record { line: *line, cells }));
        }
    }
    tables
}

/// The column at which each part starts, and whether it goes on with the part before it.
fn parts(table: &Table) -> Vec<(usize, bool)> {
    let Some(top) = table.records.first().filter(|_| table.is_grid) else { return Vec::new() };
    let Some((first, heading)) = top.cells.first().and_then(|(at, _)| Some((*at, table.columns.get(*at)?)))
    else {
        return Vec::new();
    };
    let is_same =
        |other: &Heading| other.origin == Origin::Written && other.label.eq_ignore_ascii_case(&heading.label);
    let is_rolled = heads_rolls(&heading.label);
    let mut parts = vec![(first, false)];
    if is_rolled || heading.origin == Origin::Missing {
        let mut before = rolls_in(table, first);
        for (at, value) in &top.cells {
            let is_apart = parts.last().is_some_and(|(start, _)| *at > start + 1);
            let Some((roll, other)) = Roll::parse(value).zip(table.columns.get(*at)).filter(|_| is_apart)
            else {
                continue;
            };
            let rolls = rolls_in(table, *at);
            let goes_on = before.last().is_some_and(|last| roll.follows(*last));
            let is_unheaded_half =
                goes_on && other.origin == Origin::Missing && rolls.len() > 1 && at + 1 < table.columns.len();
            let joined = [before.as_slice(), &rolls].concat();
            if (is_rolled && heads_rolls(&other.label) && at + 1 < table.columns.len())
                || (is_unheaded_half && are_in_order(&joined))
            {
                parts.push((*at, !roll.restarts(*joined.first().unwrap_or(&roll))));
                before = joined;
            }
        }
        return parts;
    }
    parts.extend(
        table
            .columns
            .iter()
            .enumerate()
            .skip(first + 1)
            .filter(|(_, it)| is_same(it))
            .map(|(at, _)| (at, true)),
    );
    let written = table.columns.iter().filter(|it| it.origin == Origin::Written);
    let labels: Vec<_> = written.map(|it| it.label.to_lowercase()).collect();
    let mut blocks = labels.chunks((labels.len() / parts.len()).max(1));
    let block = blocks.next();
    if blocks.all(|other| Some(other) == block) { parts } else { Vec::new() }
}
