//! JSON: plain, one document per line, or as JavaScript writes it (`const decks = { a: [ … ] };`).

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::import::limits;
use crate::import::problem::{Log, Problem, quoted};
use crate::import::source::Options;
use crate::import::table::Table;
use crate::import::text::Lines;
use crate::import::tree::{self, Node, Value};

const LENIENT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: true,
};

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let mut parser = Parser { text, rest: text, lines: Lines::of(text), values: 0 };
    tree::tables(parser.file(log)?, options, log)
}

/// Whether text of unknown format starts as JSON or a script does, unlike the prompt `[Name] sings`.
pub(super) fn recognises(text: &str) -> bool {
    let text = after_comments(text);
    let (start, declared) = declaration(text).map_or((text, false), |(_, literal)| (literal, true));
    let Some(inside) = start.strip_prefix(['[', '{']).map(after_comments) else { return false };
    let key = inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    declared
        || inside.starts_with(['"', '\'', '[', '{'])
        || (start.starts_with('{') && key.starts_with(": ["))
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match (text.strip_prefix("//"), text.strip_prefix("/*")) {
            (Some(comment), _) => comment.split_once('\n').map_or("", |(_, after)| after),
            (_, Some(comment)) => comment.split_once("*/").map_or("", |(_, after)| after),
            _ => return text,
        };
    }
}

/// The variable that a statement such as `export const cards: Card[] = [` sets, and the text from its bracket.
fn declaration(text: &str) -> Option<(&str, &str)> {
    let (name, literal) = match text.strip_prefix("export default") {
        Some(literal) => ("", literal),
        None if !text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$') => return None,
        None => {
            let (target, rest) = text.split_at_checked(text.find(['=', '\n', '"', '{', ';'])?)?;
            (target.split(':').next()?.trim_end().rsplit([' ', '.']).next()?, rest.strip_prefix('=')?)
        }
    };
    let literal = after_comments(literal);
    literal.starts_with(['[', '{']).then_some((if name == "exports" { "" } else { name }, literal))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    lines: Lines,
    values: usize,
}

impl<'a> Parser<'a> {
    fn file(&mut self, log: &mut Log) -> Result<Node, Problem> {
        let mut documents = Vec::new();
        let mut variables = Vec::new();
        let mut code = None;
        while !self.peek().is_empty() {
            if self.eat(';') {
                continue;
            } else if let Some((name, literal)) = declaration(self.rest) {
                self.rest = literal;
                variables.push((name.to_owned(), self.value(0)?));
            } else if variables.is_empty() && self.rest.starts_with(['[', '{']) {
                documents.push(self.value(0)?);
            } else if documents.is_empty() {
                code = code.or(Some(self.line()));
                self.rest = self.rest.split_once('\n').map_or("", |(_, next)| next);
            } else {
                return Err(self.invalid("more text follows its last bracket"));
            }
        }
        match code {
            Some(line) if variables.is_empty() => return Err(invalid(line, "it must start with [ or {")),
            Some(line) => {
                log.add(Problem::guess(line, "the script's lists were read and its code was not", ""))
            }
            None => {}
        }
        let value = if variables.len() > 1 {
            Value::Map(variables)
        } else {
            documents.extend(variables.into_iter().map(|(_, node)| node));
            return Ok(Node::of_documents(documents));
        };
        Ok(Node { line: 1, value })
    }

    fn value(&mut self, depth: usize) -> Result<Node, Problem> {
        self.peek();
        let line = self.line();
        self.values += 1;
        if self.values > limits::VALUES {
            return Err(Problem::over_limit(line, limits::VALUES, "values"));
        }
        if depth > limits::NESTING {
            return Err(Problem::over_limit(line, limits::NESTING, "levels of nesting"));
        }
        let value = if self.eat('[') {
            Value::List(self.items(']', |parser| parser.value(depth + 1))?)
        } else if self.eat('{') {
            Value::Map(self.items('}', |parser| Ok((parser.key()?, parser.value(depth + 1)?)))?)
        } else {
            self.scalar()?
        };
        Ok(Node { line, value })
    }

    fn items<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let opened = self.line();
        let mut items = Vec::new();
        while !self.eat(close) {
            if self.rest.is_empty() {
                return Err(invalid(opened, &format!("the bracket opened here has no closing {close}")));
            }
            items.push(item(self)?);
            let ended = self.line();
            if !self.eat(',') && !self.rest.starts_with(close) && !self.rest.is_empty() {
                return Err(invalid(
                    ended,
                    &format!("a comma or {close} is missing before {}", self.upcoming()),
                ));
            }
        }
        Ok(items)
    }

    fn key(&mut self) -> Result<String, Problem> {
        let key = match self.token()? {
            Token::String(key) => key.into_owned(),
            word @ (Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => {
                word.as_str().into()
            }
            other => return Err(self.invalid(&format!("a key is missing before {}", quoted(other.as_str())))),
        };
        if self.eat(':') {
            Ok(key)
        } else {
            Err(self.invalid(&format!("{} needs a colon after it", quoted(&key))))
        }
    }

    fn scalar(&mut self) -> Result<Value, Problem> {
        let mut text = match self.token()? {
            Token::String(text) => text.into_owned(),
            Token::Number(number) => return Ok(Value::Text(number.to_owned())),
            Token::Boolean(truth) => return Ok(Value::Text(truth.to_string())),
            Token::Null => return Ok(Value::Null),
            Token::Word(word) => {
                return Err(self.invalid(&format!("{} needs quotes around it", quoted(word))));
            }
            other => {
                return Err(self.invalid(&format!("a value is missing before {}", quoted(other.as_str()))));
            }
        };
        // Looking ahead must not move on: a missing comma belongs to the line of this value.
        while let Some(rest) = after_comments(self.rest).strip_prefix('+') {
            self.rest = rest;
            match self.token()? {
                Token::String(more) => text.push_str(&more),
                _ => return Err(self.invalid("only text in quotes can follow a +")),
            }
        }
        Ok(Value::Text(text))
    }

    fn token(&mut self) -> Result<Token<'a>, Problem> {
        if let Some(inside) = self.peek().strip_prefix('`') {
            return self.template(inside);
        }
        if let Some(rest) =
            self.rest.strip_prefix("undefined").filter(|rest| !rest.starts_with(char::is_alphanumeric))
        {
            self.rest = rest;
            return Ok(Token::Null);
        }
        let mut scanner = Scanner::new(self.rest, &LENIENT);
        match scanner.scan() {
            Ok(Some(token)) => {
                self.rest = self.rest.get(scanner.token_end()..).unwrap_or_default();
                Ok(token)
            }
            Ok(None) => Err(self.invalid("it ends too early")),
            Err(error) => {
                let cause = error.kind().to_string().to_lowercase();
                Err(self.invalid(&format!("{cause} at {}", self.upcoming())))
            }
        }
    }

    /// Text in backticks, which the scanner does not know.
    fn template(&mut self, inside: &'a str) -> Result<Token<'a>, Problem> {
        let mut text = String::new();
        let mut chars = inside.chars();
        while let Some(c) = chars.next() {
            match c {
                '`' => {
                    self.rest = chars.as_str();
                    return Ok(Token::String(text.into()));
                }
                '\\' => text.extend(chars.next().map(|c| if c == 'n' { '\n' } else { c })),
                c => text.push(c),
            }
        }
        Err(self.invalid("the backtick here is never closed"))
    }

    fn peek(&mut self) -> &'a str {
        self.rest = after_comments(self.rest);
        self.rest
    }

    fn eat(&mut self, mark: char) -> bool {
        self.peek().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn line(&self) -> usize {
        self.lines.at(self.text.len() - self.rest.len())
    }

    fn upcoming(&self) -> String {
        let start: String = self.rest.chars().take_while(|c| *c != '\n').take(24).collect();
        format!("`{}`", start.trim_end())
    }

    fn invalid(&self, cause: &str) -> Problem {
        invalid(self.line(), cause)
    }
}

fn invalid(line: usize, cause: &str) -> Problem {
    let hint = "Put text in straight \"quotes\" and a comma between items, and close every bracket.";
    Problem::error(line, format!("this is not valid JSON: {cause}"), hint)
}
