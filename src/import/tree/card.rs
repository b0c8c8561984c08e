//! One card of a tree, flattened into cells.

use super::node::{Node, Value};
use crate::import::problem::{Log, Problem};
use crate::import::synonyms::Role;
use crate::import::table::{Cell, Origin};
use crate::import::values::{count, is_picture_name, is_web_address};

/// `key` is what the card stands under in a map. It names a card that has no name of its own.
pub(super) fn cells<'a>(
    key: Option<&str>,
    card: &'a Node,
    in_roll_table: bool,
    log: &mut Log,
) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    match &card.value {
        Value::Null => {}
        Value::Text(text) if key.is_some() && count(text).is_some() => {
            cells.push(Cell::written("copies", text))
        }
        Value::Text(text) => weighted(text, &mut cells),
        Value::List(_) => cells.push(Cell::written("text", prose(card))),
        Value::Map(_) => {
            let rolled = in_roll_table
                || (card.get("range").is_some_and(Node::is_list) && card.get("weight").is_some());
            for (key, node) in
                card.content().filter(|(key, _)| !rolled || !matches!(*key, "range" | "weight"))
            {
                flatten(key, node, &mut cells);
            }
            cells.extend(rolled.then(|| chances(card, log)).flatten());
        }
    }
    let is_name = |cell: &Cell<'_>| !cell.value.is_empty() && Role::asked_by(&cell.label) == Some(Role::Name);
    if let Some(key) = key.filter(|_| !cells.iter().any(is_name)) {
        cells.insert(0, Cell::written("name", key));
    }
    cells
}

/// SealDice writes three copies as `::3::text`.
fn weighted(text: &str, cells: &mut Vec<Cell<'_>>) {
    match text.strip_prefix("::").and_then(|rest| rest.split_once("::")).filter(|(n, _)| count(n).is_some()) {
        Some((copies, text)) => cells.extend([Cell::written("text", text), Cell::written("copies", copies)]),
        None => cells.push(Cell::written("text", text)),
    }
}

/// The rolls that give a result of a Foundry roll table, or else its weight.
fn chances(result: &Node, log: &mut Log) -> Option<Cell<'static>> {
    let number = |node: &Node| node.text()?.parse::<i32>().ok().map(i64::from);
    let (weight, range) = (result.get("weight"), result.get("range"));
    let ends = match range.map(Node::items) {
        Some([low, high]) => number(low).zip(number(high)).filter(|(low, high)| low <= high),
        _ => None,
    };
    let Some((low, high)) = ends else {
        let written = range.and_then(Node::text).map(|range| Cell::fixed("roll", Role::Ignored, range));
        return written.or_else(|| Some(Cell::fixed("weight", Role::Copies, weight?.text()?)));
    };
    let rolls = high - low + 1;
    if let Some(weight) = weight.and_then(number).filter(|weight| *weight != rolls) {
        let cause =
            format!("the weight is {weight} but the range spans {rolls}, so the range sets the copies");
        log.add(Problem::guess(result.line, cause, ""));
    }
    // Rolls below 1 come from a modifier, which only shifts the table.
    let (low, high) = if low < 1 { (1, rolls) } else { (low, high) };
    Some(Cell::fixed("roll", Role::Ignored, format!("{low}-{high}")))
}

fn flatten<'a>(key: &'a str, node: &'a Node, cells: &mut Vec<Cell<'a>>) {
    if key.starts_with('_') || key == "$id" {
        return cells.push(Cell::fixed(key, Role::Ignored, prose(node)));
    }
    if let Some(text) = node.text() {
        return cells.push(Cell::written(key, text));
    }
    if let ("roll" | "range", [low, high]) = (key, node.items())
        && let Some((low, high)) = low.text().zip(high.text()).filter(|(low, _)| count(low).is_some())
    {
        return cells.push(Cell::written(key, format!("{low}-{high}")));
    }
    let two_sided = node.content().any(|(side, _)| Role::asked_by(side) == Some(Role::Reversed));
    match (&node.value, Role::asked_by(key)) {
        (Value::List(faces), _) if key == "faces" => {
            let own_name = cells.iter().find(|cell| cell.label == "name").map(|cell| cell.value.clone());
            for (index, face) in faces.iter().enumerate() {
                let side = if index == 0 { "faces".to_owned() } else { format!("face {}", index + 1) };
                let parts = face.content().filter(|(_, part)| part.text() != own_name.as_deref());
                cells.extend(parts.map(|(part, node)| nested(&side, part, node)));
            }
        }
        (Value::List(lines), _) if key == "contents" => contents(lines, cells),
        (_, Some(Role::Image)) => cells.push(match picture(node) {
            Some(path) => Cell::written(key, path),
            None => left_out(nested(key, "details", node)),
        }),
        (_, Some(Role::Text | Role::Reversed)) if !two_sided => cells.push(Cell::written(key, prose(node))),
        (_, Some(Role::Name | Role::Source | Role::Deck)) if node.is_map() => {
            let name = node.get("name").unwrap_or(node).first_text();
            cells.extend(name.map(|name| Cell::written(key, name)));
            let others = node.content().filter(|(_, other)| other.text() != name);
            cells.extend(others.map(|(part, other)| left_out(nested(key, part, other))));
        }
        (Value::Map(fields), _) if key == "fields" => {
            cells.extend(fields.iter().map(|(label, node)| Cell::fixed(label, Role::Field, prose(node))));
        }
        (Value::Map(_), _) => {
            for (part, node) in node.content() {
                match Role::asked_by(part) {
                    Some(Role::Text | Role::Reversed) => flatten(part, node, cells),
                    _ => cells.push(nested(key, part, node)),
                }
            }
        }
        (Value::List(items), _) if items.iter().all(|item| item.text().is_some()) => {
            cells
                .push(Cell::written(key, items.iter().filter_map(Node::text).collect::<Vec<_>>().join(", ")));
        }
        _ => cells.push(Cell::written(key, prose(node))),
    }
}

fn nested<'a>(outer: &str, key: &str, node: &Node) -> Cell<'a> {
    let outer: String = outer.chars().take(64).collect();
    Cell { label: format!("{outer} {key}").into(), origin: Origin::Written, value: prose(node) }
}

/// The cell is listed among the columns, but stays off the card.
fn left_out(cell: Cell<'_>) -> Cell<'_> {
    Cell { origin: Origin::Fixed(Role::Ignored), ..cell }
}

fn picture(node: &Node) -> Option<&str> {
    node.text()
        .filter(|text| is_picture_name(text) || is_web_address(text))
        .or_else(|| node.children().find_map(|(_, child)| picture(child)))
}

/// Everything that a node says, as lines of text.
pub(super) fn prose(node: &Node) -> String {
    let lines: Vec<String> = match &node.value {
        Value::Null => return String::new(),
        Value::Text(text) => return text.clone(),
        Value::List(items) => items.iter().map(prose).collect(),
        Value::Map(entries) => {
            let is_paragraph = node.get("entries").or(node.get("items")).is_some();
            let line = |(key, node): &(String, Node)| match (key.as_str(), Role::asked_by(key)) {
                _ if node.is_empty() => String::new(),
                ("type", _) if is_paragraph => String::new(),
                (_, Some(Role::Name)) => format!("**{}**", prose(node)),
                ("items", _) | (_, Some(Role::Text)) => prose(node),
                _ => format!("**{key}:** {}", prose(node)),
            };
            entries.iter().map(line).collect()
        }
    };
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The lines of rpg-cards, such as `property | Range | 30 ft`. Any other line is text.
fn contents<'a>(lines: &'a [Node], cells: &mut Vec<Cell<'a>>) {
    let mut text = Vec::new();
    for line in lines {
        let parts: Vec<&str> = line.text().unwrap_or_default().split('|').map(str::trim).collect();
        match parts.as_slice() {
            ["rule" | "ruler" | "fill" | "boxes" | "icon" | "disabled", ..] => {}
            ["subtitle", rest @ ..] => cells.push(Cell::written("subtitle", rest.join(" · "))),
            ["picture", address, ..] => cells.push(Cell::written("picture", *address)),
            ["property", label, rest @ ..] => cells.push(Cell::fixed(label, Role::Field, rest.join(" | "))),
            ["description", label, rest @ ..] => text.push(format!("**{label}** {}", rest.join(" | "))),
            ["section", rest @ ..] => text.push(format!("**{}**", rest.join(" · "))),
            ["bullet", rest @ ..] => text.push(format!("- {}", rest.join(" | "))),
            ["text" | "center" | "justify", rest @ ..] => text.push(rest.join(" | ")),
            _ => text.push(prose(line)),
        }
    }
    cells.push(Cell::written("contents", text.join("\n")));
}
