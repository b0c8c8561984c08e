//! YAML. Every scalar stays text as it was typed, so a card named `No` or `007` keeps its name.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use crate::import::limits;
use crate::import::problem::{Log, Problem, likewise, quoted};
use crate::import::source::Options;
use crate::import::table::Table;
use crate::import::text::has_line_starting;
use crate::import::tree::{self, Node, Value};

pub(super) fn recognises(text: &str) -> bool {
    has_line_starting(text, &["- name: "])
}

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    // People write `//` comments and paste no-break spaces, though YAML knows neither.
    let lines = text.lines().map(|line| if line.starts_with("//") { "" } else { line });
    let text = lines.flat_map(|line| [line, "\n"]).collect::<String>().replace('\u{a0}', " ");
    let (root, ends) = Loader::load(&text).or_else(|problem| {
        let lines = text.lines().map(|line| if line.trim_start().starts_with("//") { "" } else { line });
        Loader::load(&lines.collect::<Vec<_>>().join("\n")).map_err(|_| problem)
    })?;
    report_comments(&text, &ends, log);
    tree::tables(root, options, log)
}

/// For each line, the column at which its last text without quotes ends.
type Ends = HashMap<usize, usize>;

/// `Take card #3` is only `Take card`, because the rest is a comment.
fn report_comments(text: &str, ends: &Ends, log: &mut Log) {
    const HINT: &str = "If it is part of the card, put quotes around the whole text.";
    let mut spaced = Vec::new();
    for (words, line) in text.lines().zip(1..).filter(|(words, _)| words.contains('#')) {
        let Some(end) = ends.get(&line) else { continue };
        let rest: String = words.chars().skip(*end).collect();
        let comment = rest.strip_prefix(':').unwrap_or(&rest).trim();
        let Some(after) = comment.strip_prefix('#') else { continue };
        let cause = format!("{} is a comment in YAML, so it was left out", quoted(comment));
        if after.starts_with(|c: char| !c.is_whitespace() && c != '#') {
            log.add(Problem::warning(line, cause, HINT));
        } else if !rest.starts_with(':') {
            spaced.push((line, cause));
        }
    }
    // With a space after the mark, it was most likely meant as a comment.
    if let [(line, cause), others @ ..] = spaced.as_slice() {
        let others = likewise(others.iter().map(|(line, _)| *line));
        log.add(Problem::guess(*line, format!("{cause}{others}"), HINT));
    }
}

/// What a node costs each time that it is copied.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    fn of(node: &Node) -> Self {
        let mut size = Self { values: 1, bytes: node.text().map_or(0, str::len), depth: 0 };
        let items = node.items().iter().map(|item| ("", item));
        for (key, child) in items.chain(node.entries().iter().map(|(key, child)| (key.as_str(), child))) {
            let child = Self::of(child);
            size.values += child.values;
            size.bytes += key.len() + child.bytes;
            size.depth = size.depth.max(child.depth + 1);
        }
        size
    }
}

struct Loader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    values: usize,
    copied: Size,
    ends: Ends,
}

impl<'a> Loader<'a> {
    fn load(text: &'a str) -> Result<(Node, Ends), Problem> {
        let parser = Parser::new_from_str(text);
        let mut loader =
            Self { parser, anchors: HashMap::new(), values: 0, copied: Size::default(), ends: Ends::new() };
        let mut documents = Vec::new();
        loop {
            match loader.event()? {
                (Event::StreamEnd, _) => return Ok((Node::of_documents(documents), loader.ends)),
                (Event::DocumentStart(_), _) => {
                    documents.extend(loader.node(0)?.filter(|node| !node.is_empty()))
                }
                _ => {}
            }
        }
    }

    fn event(&mut self) -> Result<(Event<'a>, usize), Problem> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                // A missing value is given as `~`, at a place that is not its own.
                if matches!(&event, Event::Scalar(text, ScalarStyle::Plain, ..) if !matches!(&**text, "" | "~"))
                {
                    self.ends.insert(span.end.line(), span.end.col());
                }
                Ok((event, span.start.line()))
            }
            Some(Err(error)) => Err(invalid(error.marker().line(), error.info())),
            None => Ok((Event::StreamEnd, 1)),
        }
    }

    /// The next node, or `None` at the end of its list or map.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Problem> {
        let (event, line) = self.event()?;
        self.values += 1;
        if self.values > limits::VALUES {
            return Err(Problem::over_limit(line, limits::VALUES, "values"));
        }
        if depth > limits::NESTING {
            return Err(Problem::over_limit(line, limits::NESTING, "levels of nesting"));
        }
        let (value, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) if matches!(&*text, "" | "~" | "null") => {
                (Value::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Value::Text(text.into_owned()), anchor),
            Event::SequenceStart(anchor, _) => {
                let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                (Value::List(items.collect::<Result<_, _>>()?), anchor)
            }
            Event::MappingStart(anchor, _) => (Value::Map(self.entries(depth + 1)?), anchor),
            Event::Alias(anchor) => {
                let node =
                    self.anchors.get(&anchor).ok_or_else(|| invalid(line, "an alias contains itself"))?;
                (copy(node, &mut self.copied, depth, line)?.value, 0)
            }
            _ => return Ok(None),
        };
        let node = Node { line, value };
        if anchor > 0 {
            self.anchors.insert(anchor, copy(&node, &mut self.copied, depth, line)?);
        }
        Ok(Some(node))
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<(String, Node)>, Problem> {
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        while let Some(key) = self.node(depth)? {
            let Some(value) = self.node(depth)? else { break };
            match (key.value, value.value) {
                (Value::Text(name), Value::Map(more)) if name == "<<" => merged.extend(more),
                (Value::Text(name), Value::List(maps)) if name == "<<" => {
                    merged.extend(maps.iter().flat_map(Node::entries).cloned());
                }
                (Value::Text(name), value) => entries.push((name, Node { line: key.line, value })),
                _ => {
                    return Err(invalid(key.line, "text that starts with a bracket or a colon needs quotes"));
                }
            }
        }
        if !merged.is_empty() {
            let mut seen: HashSet<String> = entries.iter().map(|(key, _)| key.clone()).collect();
            entries.extend(merged.into_iter().filter(|(key, _)| seen.insert(key.clone())));
        }
        Ok(entries)
    }
}

/// Aliases of aliases can make a few lines stand for gigabytes, so every copy is paid for first.
fn copy(node: &Node, copied: &mut Size, depth: usize, line: usize) -> Result<Node, Problem> {
    let size = Size::of(node);
    copied.values += size.values;
    copied.bytes += size.bytes;
    if copied.values > limits::ALIASED_VALUES {
        Err(Problem::over_limit(line, limits::ALIASED_VALUES, "values repeated by aliases"))
    } else if copied.bytes > limits::UNPACKED_BYTES {
        Err(Problem::too_large(line, "the text repeated by aliases", limits::UNPACKED_BYTES))
    } else if depth + size.depth > limits::NESTING {
        Err(Problem::over_limit(line, limits::NESTING, "levels of nesting"))
    } else {
        Ok(node.clone())
    }
}

fn invalid(line: usize, cause: &str) -> Problem {
    let hint = "Indent with spaces, never tabs, and put quotes around text that contains a colon.";
    Problem::error(line, format!("this is not valid YAML: {cause}"), hint)
}
