//! Party games' files, rewritten so that each pack holds its cards and each prompt is one text.

use std::collections::HashSet;

use super::node::{Node, Value};
use crate::deck::names::fold;
use crate::import::limits;
use crate::import::problem::{Log, Problem};

/// Joins the parts of prompts, with `_` for each blank.
pub(super) fn join_prompts(node: &mut Node) {
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(join_prompts),
        Value::Map(entries) => {
            for (key, node) in entries {
                match &mut node.value {
                    Value::List(prompts) if matches!(pile(key).as_str(), "calls" | "black" | "prompts") => {
                        prompts.iter_mut().for_each(join)
                    }
                    _ => join_prompts(node),
                }
            }
        }
        Value::Null | Value::Text(_) => {}
    }
}

/// Many Decks writes lines of parts, with an object for a blank. Cardcast writes the text between the blanks.
fn join(prompt: &mut Node) {
    if let Value::Map(entries) = &mut prompt.value {
        return entries.iter_mut().filter(|(key, _)| key == "text").for_each(|(_, text)| join(text));
    }
    let parts = prompt.items();
    let line = |parts: &[Node]| -> String {
        parts.iter().map(|it| it.get("text").unwrap_or(it).text().unwrap_or("_")).collect()
    };
    let is_slot = |part: &Node| {
        part.is_map() && part.entries().iter().all(|(key, _)| key == "transform" || key == "style")
    };
    let between: Vec<_> = parts.iter().map_while(Node::text).collect();
    let text = if !parts.is_empty() && parts.iter().all(Node::is_list) {
        parts.iter().map(|it| line(it.items())).collect::<Vec<_>>().join("\n")
    } else if parts.iter().any(is_slot) {
        line(parts)
    } else if between.len() == parts.len() && between.iter().any(|it| it.is_empty() || it.ends_with(' ')) {
        between.join("_")
    } else {
        return;
    };
    prompt.value = Value::Text(text);
}

/// `white` and `whiteCards` are one pile.
fn pile(key: &str) -> String {
    let key = fold(key);
    key.strip_suffix("cards").unwrap_or(&key).to_owned()
}

fn indexes(list: &Node) -> Option<Vec<usize>> {
    list.items()
        .iter()
        .map(|item| item.text()?.parse().ok())
        .collect::<Option<_>>()
        .filter(|_| list.is_list())
}

/// If packs hold indexes into the file's lists of cards: those packs with the cards themselves, then any cards
/// that are in no pack.
pub(super) fn resolve(root: &Node, log: &mut Log) -> Result<Option<Node>, Problem> {
    let lists = root.entries().iter().chain(root.get("cards").map_or(&[][..], Node::entries));
    let pools = lists.filter(|(_, list)| list.is_list() && indexes(list).is_none()).take(8);
    let mut resolver = Resolver {
        pools: pools.map(|(key, list)| (pile(key), key.as_str(), list.items())).collect(),
        ..Resolver::default()
    };
    resolver.search("", root, 0)?;
    let Resolver { pools, mut packs, used, .. } = resolver;
    if used.is_empty() {
        return Ok(None);
    }
    for (pool, (_, key, cards)) in
        pools.iter().enumerate().filter(|(pool, _)| used.iter().any(|(other, _)| other == pool))
    {
        let rest: Vec<_> = cards
            .iter()
            .enumerate()
            .filter(|(at, _)| !used.contains(&(pool, *at)))
            .map(|(_, card)| card.clone())
            .collect();
        if let Some(line) = rest.first().map(|card| card.line) {
            let entries = [("name", Value::Text((*key).to_owned())), ("cards", Value::List(rest))];
            packs.push(Node {
                line,
                value: Value::Map(entries.map(|(key, value)| (key.to_owned(), Node { line, value })).into()),
            });
        }
    }
    log.add(Problem::guess(
        root.line,
        "the packs list their cards by number, so only packs and cards were read",
        "",
    ));
    Ok(Some(Node { line: root.line, value: Value::List(packs) }))
}

#[derive(Default)]
struct Resolver<'a> {
    /// Each list of cards, with its pile and its key.
    pools: Vec<(String, &'a str, &'a [Node])>,
    packs: Vec<Node>,
    used: HashSet<(usize, usize)>,
    copied: usize,
}

impl Resolver<'_> {
    fn search(&mut self, key: &str, node: &Node, depth: usize) -> Result<(), Problem> {
        let mut piles = Vec::new();
        for (key, list) in node.entries() {
            let Some(indexes) = indexes(list) else { continue };
            let name = pile(key);
            let Some((pool, (.., cards))) = self.pools.iter().enumerate().find(|(_, pool)| pool.0 == name)
            else {
                continue;
            };
            let mut found = Vec::new();
            for index in indexes {
                let Some(card) = cards.get(index) else {
                    let cause = format!("a pack lists card number {index}, which the file does not have");
                    return Err(Problem::error(
                        list.line,
                        cause,
                        "Export the file again, or take that number out.",
                    ));
                };
                // A few digits can stand for a long card any number of times.
                self.copied += card.memory();
                if self.copied > limits::UNPACKED_BYTES {
                    return Err(Problem::too_large(
                        list.line,
                        "the text of its cards",
                        limits::UNPACKED_BYTES,
                    ));
                }
                self.used.insert((pool, index));
                found.push(card.clone());
            }
            piles.push((
                if name.is_empty() { key.clone() } else { name },
                Node { line: list.line, value: Value::List(found) },
            ));
        }
        if !piles.is_empty() {
            let name = node.get("name").and_then(Node::text).unwrap_or(key).to_owned();
            piles.push(("name".to_owned(), Node { line: node.line, value: Value::Text(name) }));
            self.packs.push(Node { line: node.line, value: Value::Map(piles) });
        } else if depth < 2 {
            node.children().try_for_each(|(key, child)| self.search(key, child, depth + 1))?;
        }
        Ok(())
    }
}
