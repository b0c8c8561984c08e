//! Roll tables, in any format: a result gets a copy for each roll that gives it.

use super::dice::{Dice, Roll, are_in_order};
use super::problem::{Log, Problem, quoted};
use super::source::Options;
use super::synonyms::{CHANCE_HEADINGS, ROLLS, Role, is_lowest_roll};
use super::table::{Origin, Record, Table};
use super::values::count;

/// The heading of the column of copies that is added.
const CHANCES: &str = "Chances";
/// A column whose heading does not say that it holds rolls is among the first few.
const LEADING: usize = 4;

pub(super) fn heads_rolls(heading: &str) -> bool {
    ROLLS.has(heading) || (heading.len() < 40 && Dice::named_in(heading).is_some())
}

pub(super) fn weigh(table: &mut Table, options: &Options, log: &mut Log) -> Result<(), Problem> {
    let is_settled = table.columns.iter().any(|column| {
        let role = options.correction(&column.label).or(Role::asked_by(&column.label));
        matches!(role, Some(Role::Copies | Role::DrawsFrom)) && column.label != CHANCES
    });
    if is_settled || options.draws_from.is_some() || !table.deck.draws_from.is_empty() {
        return Ok(());
    }
    if take_chances(table, log)? {
        return Ok(());
    }
    join_ends(table);
    split_off_rolls(table)?;
    let mut columns = (0..table.columns.len()).filter(|column| holds_rolls(table, *column, options));
    let (Some(column), other) = (columns.next(), columns.next()) else { return Ok(()) };
    let label = |at: usize| table.columns.get(at).map_or("", |it| &it.label).to_owned();
    let (heading, other) = (label(column), other.map(label));
    let rolls = rolls_in(table, column);
    let (low, high) = (rolls.first().and_then(|it| it.low), rolls.last().and_then(|it| it.high));
    table.rolls = Some(Roll { low, high });
    if let Some(names) = table.columns.iter_mut().find(|it| it.label.eq_ignore_ascii_case("table")) {
        names.origin = Origin::Fixed(Role::Deck);
    }
    let usual = match (low, high) {
        (Some(2), Some(12)) => Some(Dice { count: 2, sides: 6 }),
        (Some(11), Some(66)) => Some(Dice { count: 1, sides: 66 }),
        _ => None,
    };
    let dice = Dice::named_in(&heading).or(table.dice).or(Dice::named_in(&table.deck.name)).or(usual);
    let comes_up = |ways: &[u32], end: u32| ways.get(end as usize).is_some_and(|ways| *ways > 0);
    let ways = dice.and_then(Dice::ways);
    let ways = ways.filter(|ways| {
        rolls.iter().flat_map(|it| [it.low, it.high]).flatten().all(|end| comes_up(ways, end))
    });
    let chances = |Roll { low, high }| match &ways {
        Some(ways) => ways
            .iter()
            .take(high.map_or(usize::MAX, |it| it as usize + 1))
            .skip(low.unwrap_or(0) as usize)
            .sum(),
        None => high.map_or(1, |high| (high + 1).saturating_sub(low.unwrap_or(1))),
    };
    if let Some(column) = table.columns.get_mut(column).filter(|it| !matches!(it.origin, Origin::Fixed(_))) {
        if column.origin == Origin::Missing || Role::asked_by(&column.label) == Some(Role::Name) {
            "Roll".clone_into(&mut column.label);
        }
        column.origin = Origin::Fixed(Role::Field);
    }
    if ways.is_none() && dice.is_some_and(|dice| dice.count > 1) {
        let cause =
            "the odds of these dice could not be worked out, so every total is as likely as any other";
        log.add(Problem::warning(table.line, cause, "Add a column Copies to set the odds."));
    }
    let is_even = rolls.iter().all(|roll| chances(*roll) == 1);
    let copies = if is_even {
        None
    } else {
        Some(table.add_column(CHANCES, Origin::Fixed(Role::Copies), table.line)?)
    };
    let mut earlier = None;
    for record in &mut table.records {
        let written = record.get(column).filter(|it| !it.trim_matches(['-', '–', '—']).is_empty());
        let roll = written.and_then(Roll::parse);
        let trouble = match (written, roll.zip(earlier)) {
            (None, _) => copies.map(|_| "no roll gives this row, so it has no copies".to_owned()),
            (Some(text), _) if roll.is_none() => {
                Some(format!("{} is not a roll, so its row has one copy", quoted(text)))
            }
            (Some(text), Some((roll, earlier)))
                if !is_even && !roll.follows(earlier) && !roll.restarts(earlier) =>
            {
                Some(format!("the roll {} does not follow on from the one above it", quoted(text)))
            }
            _ => None,
        };
        if let Some(cause) = trouble {
            let hint = "Write rolls such as 1-3, then 4. In a spreadsheet, type '1-3 so that it makes no date of it.";
            let report = if written.is_some() { Problem::warning } else { Problem::guess };
            log.add(report(record.line, cause, hint));
        }
        let count = roll.map_or(u32::from(written.is_some()), chances);
        record.cells.extend(copies.map(|at| (at, count.to_string())));
        earlier = roll;
    }
    if let Some(other) = other.filter(|_| !is_even) {
        let cause = format!(
            "the rolls under {} set the odds, and those under {} do not",
            quoted(&heading),
            quoted(&other)
        );
        log.add(Problem::warning(table.line, cause, "For other odds, put that column first."));
    } else if !is_even && !heads_rolls(&heading) {
        let cause = format!(
            "{} was read as dice rolls, so each row has a copy for every roll that gives it",
            quoted(&heading)
        );
        log.add(Problem::guess(table.line, cause, "If that is wrong, add a column Copies."));
    }
    Ok(())
}

/// A column of percentages, of each row's highest roll on a d100, or of the weights of results.
fn take_chances(table: &mut Table, log: &mut Log) -> Result<bool, Problem> {
    let Some(column) = table.columns.iter().position(|it| CHANCE_HEADINGS.has(&it.label)) else {
        return Ok(false);
    };
    let numbers = table
        .records
        .iter()
        .map(|record| count(record.get(column)?.trim_end_matches('%')).filter(|it| *it <= 100));
    let Some(mut numbers) = numbers.collect::<Option<Vec<u32>>>().filter(|it| it.len() > 1) else {
        return Ok(false);
    };
    let is_headed = |word: &str| table.columns.iter().any(|it| it.label.eq_ignore_ascii_case(word));
    let is_weight = is_headed("weight");
    if !is_weight && numbers.is_sorted_by(|a, b| a < b) && numbers.last() == Some(&100) {
        numbers = numbers.iter().scan(0, |below, top| Some(top - std::mem::replace(below, *top))).collect();
    }
    let are_odds = if is_weight { is_headed("result") } else { numbers.iter().sum::<u32>() == 100 };
    if !are_odds || table.columns.iter().any(|it| heads_rolls(&it.label) || it.label == "range") {
        return Ok(false);
    }
    if let Some(heading) = table.columns.get_mut(column).filter(|it| it.origin == Origin::Written) {
        heading.origin = Origin::Fixed(Role::Field);
    }
    let copies = table.add_column(CHANCES, Origin::Fixed(Role::Copies), table.line)?;
    table
        .records
        .iter_mut()
        .zip(numbers)
        .for_each(|(record, number)| record.cells.push((copies, number.to_string())));
    log.add(Problem::guess(
        table.line,
        "each row has as many copies as its chance says",
        "If that is wrong, add a column Copies.",
    ));
    Ok(true)
}

pub(super) fn rolls_in(table: &Table, column: usize) -> Vec<Roll> {
    table.values(column).filter_map(Roll::parse).collect()
}

/// Under any other heading than a roll's, it takes ranges that follow on from each other. A weapon has a range too.
fn holds_rolls(table: &Table, column: usize, options: &Options) -> bool {
    let Some(heading) = table.columns.get(column).map(|it| it.label.as_str()) else { return false };
    let is_headed = heads_rolls(heading);
    let may_be = column < LEADING && matches!(Role::asked_by(heading), None | Some(Role::Name | Role::Text));
    if options.correction(heading).is_some()
        || !(is_headed || may_be || heading.eq_ignore_ascii_case("range"))
    {
        return false;
    }
    let rolls = rolls_in(table, column);
    let signs = [is_headed, are_in_order(&rolls), rolls.iter().any(|roll| roll.is_range())];
    let is_dice = is_headed && !ROLLS.has(heading);
    (rolls.len() * 2 > table.values(column).count() || is_dice && !rolls.is_empty())
        && signs.into_iter().filter(|sign| *sign).count() + usize::from(is_dice && column == 0) > 1
}

/// Makes one column of `min` and `max`.
fn join_ends(table: &mut Table) {
    let is_low = |at: &usize| {
        table
            .columns
            .get(*at)
            .is_some_and(|it| is_lowest_roll(&it.label) || (*at == 0 && it.origin == Origin::Missing))
    };
    let Some(low) = (0..table.columns.len()).find(is_low) else { return };
    let joined = |record: &Record| Some(format!("{}-{}", record.get(low)?, record.get(low + 1)?));
    let rolls: Option<Vec<Roll>> =
        table.records.iter().filter_map(joined).map(|it| Roll::parse(&it)).collect();
    if !rolls.is_some_and(|rolls| are_in_order(&rolls)) {
        return;
    }
    for record in &mut table.records {
        let roll = joined(record);
        record.cells.retain(|(at, _)| ![low, low + 1].contains(at));
        record.cells.extend(roll.map(|roll| (low, roll)));
    }
    if let Some([low, high]) = table.columns.get_mut(low..low + 2) {
        (low.label, low.origin, high.origin) =
            ("Roll".to_owned(), Origin::Fixed(Role::Ignored), Origin::Fixed(Role::Field));
    }
}

/// Makes two columns of a single one that holds `1-3 Rain`.
fn split_off_rolls(table: &mut Table) -> Result<(), Problem> {
    let starts =
        table.values(0).map(|value| Some(Roll::starting(value).filter(|(_, rest)| !rest.is_empty())?.0));
    let rolls = starts.collect::<Option<Vec<_>>>().unwrap_or_default();
    if table.columns.len() > 1 || !are_in_order(&rolls) || !rolls.iter().any(|roll| roll.is_range()) {
        return Ok(());
    }
    let column = table.add_column("Roll", Origin::Fixed(Role::Ignored), table.line)?;
    for record in &mut table.records {
        let Some((roll, rest)) = record.get(0).and_then(Roll::starting) else { continue };
        record.cells = vec![(0, rest.to_owned()), (column, roll.to_string())];
    }
    Ok(())
}
