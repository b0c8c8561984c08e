//! Roll tables in plain text, as they are typed or copied from a book: `1-14 Nothing stirs`.

use super::numbering::{Item, is_comment};
use crate::import::dice::{Dice, Roll, are_in_order};
use crate::import::problem::{Log, Problem, quoted};
use crate::import::synonyms::Role;
use crate::import::table::{Cell, Table};

fn row<'a>(item: &Item<'a>) -> Option<(Roll, &'a str)> {
    Roll::starting(item.text).filter(|(_, rest)| !rest.is_empty())
}

/// `None` unless the lines start with rolls that are more than a numbering.
pub(super) fn tables(name: &str, lines: &[Item<'_>], log: &mut Log) -> Result<Option<Vec<Table>>, Problem> {
    let unfolded = unfold(lines);
    let lines = unfolded.as_deref().unwrap_or(lines);
    let rolls: Vec<_> = lines.iter().filter_map(row).map(|(roll, _)| roll).collect();
    let mut titles = lines.iter().take_while(|item| row(item).is_none());
    let names_dice = titles.any(|item| !is_comment(item.text) && Dice::named_in(item.text).is_some())
        || rolls.first().is_some_and(|roll| roll.low > Some(1))
            && lines.first().is_some_and(|it| Dice::named_in(it.text).is_some());
    let is_rolled = names_dice || unfolded.is_some() || rolls.iter().any(|roll| roll.is_range());
    if !is_rolled || rolls.len() * 3 < lines.len() || !are_in_order(&rolls) {
        return Ok(None);
    }
    let mut tables: Vec<Table> = Vec::new();
    let mut earlier: Option<Roll> = None;
    let mut above: &[Item<'_>] = &[];
    let mut blocks = lines.chunk_by(|_, next| row(next).is_none()).peekable();
    while let Some(block) = blocks.next() {
        let Some((first, (roll, text))) = block.first().and_then(|first| Some((first, row(first)?))) else {
            above = block;
            continue;
        };
        if earlier.is_none_or(|earlier| roll.restarts(earlier)) {
            tables.push(titled(name, std::mem::take(&mut above), first.line, log));
        }
        earlier = Some(roll);
        // A result may run on to the next line, but the last line above another table is that one's title.
        let next = blocks.peek().and_then(|next| row(next.first()?));
        let is_last = next.is_none_or(|(next, _)| next.restarts(roll));
        let rest = block.get(1..).unwrap_or_default();
        let runs_on = rest
            .iter()
            .zip(first.line + 1..)
            .take(rest.len().saturating_sub(usize::from(is_last && next.is_some())));
        let runs_on = runs_on.take_while(|(item, line)| item.line == *line && !is_comment(item.text)).count();
        let (more, others) = rest.split_at_checked(runs_on).unwrap_or_default();
        let text: Vec<_> = [text].into_iter().chain(more.iter().map(|item| item.text)).collect();
        if let Some(table) = tables.last_mut() {
            let roll = Cell::fixed("Roll", Role::Ignored, roll.to_string());
            table.add_record(first.line, vec![roll, Cell::written("Text", text.join(" "))])?;
        }
        if is_last && next.is_some() {
            above = others;
        } else {
            others.iter().for_each(|item| pass_over(item, log));
        }
    }
    Ok(Some(tables))
}

/// The lines above a table may give its name and its dice. One such as `d20 Result` heads its columns.
fn titled(name: &str, above: &[Item<'_>], line: usize, log: &mut Log) -> Table {
    let is_title = |item: &&Item<'_>| {
        item.text.len() < 60
            && !item.text.ends_with('.')
            && item.text.split(' ').next().and_then(Dice::named_in).is_none()
    };
    let title = above.iter().rfind(is_title);
    let mut table =
        Table::new(title.map_or(name, |title| title.text.trim_matches(['#', '/', '*', ':', ' '])), line);
    table.dice = above.iter().rev().find_map(|item| Dice::named_in(item.text));
    above
        .iter()
        .filter(|item| title.is_none_or(|title| title.line != item.line))
        .for_each(|item| pass_over(item, log));
    table
}

fn pass_over(item: &Item<'_>, log: &mut Log) {
    log.unused += item.text.len();
    log.add(Problem::guess(
        item.line,
        format!("{} starts with no roll, so it is no card", quoted(item.text)),
        "",
    ));
}

/// The lines of a table in two halves, such as `1 Rain  4 Fog`, with the right half moved to the end.
fn unfold<'a>(lines: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let mut last = lines.iter().rev().find_map(row)?.0;
    let (mut left, mut right) = (lines.to_vec(), Vec::new());
    for item in left.iter_mut().filter(|item| row(item).is_some()) {
        let mut halves =
            item.text.match_indices([' ', '\t']).filter_map(|(at, _)| item.text.split_at_checked(at + 1));
        let second = |text| row(&Item { text, ..*item }).filter(|(roll, _)| roll.follows(last));
        let Some((start, text, roll)) = halves.find_map(|(start, text)| {
            Some((
                start,
                text,
                Some(text).filter(|it| it.starts_with(|c: char| c.is_ascii_digit())).and_then(second)?.0,
            ))
        }) else {
            break;
        };
        right.push(Item { text, ..*item });
        (item.text, last) = (start.trim_end_matches([' ', '\t', '|']), roll);
    }
    let rows = left.iter().filter_map(row).count();
    (right.len() > 2 && right.len() + 1 >= rows).then(|| [left, right].concat())
}
