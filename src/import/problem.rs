//! What the reader has to tell a deck's author, and where in the file.

use std::fmt;

use super::limits::MIB;

/// Past this many of one severity, a file's problems are only counted.
const SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The file left something open and the reader chose.
    Guess,
    /// The decks can be played, but something was left out of them.
    Warning,
    /// The file is refused.
    Error,
}

/// Displayed as `file:line: cause`, with the hint on a second line. All its text may quote the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    /// From 1; in a workbook, the row. `None` when the file could not be opened.
    pub line: Option<usize>,
    pub cause: String,
    /// What to do about it. A guess may have none.
    pub hint: String,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(super) fn error(line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        let (cause, hint) = (cause.into(), hint.into());
        Self { severity: Severity::Error, file: String::new(), line: Some(line), cause, hint }
    }

    pub(super) fn warning(line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(line, cause, hint) }
    }

    pub(super) fn guess(line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { severity: Severity::Guess, ..Self::error(line, cause, hint) }
    }

    pub(super) fn of_a_flaw(flaw: &crate::script::Flaw, hint: &str) -> Self {
        Self::error(flaw.line.unwrap_or(1), flaw.cause.trim_end_matches('.'), hint)
    }

    pub(super) fn over_limit(line: usize, limit: usize, things: &str) -> Self {
        let cause = format!("the file has more than {} {things}", grouped(limit));
        Self::error(line, cause, "Remove what is not cards, or split it into smaller files.")
    }

    pub(super) fn too_large(line: usize, what: &str, limit: usize) -> Self {
        let cause = format!("{what} is larger than {} MiB", limit / MIB);
        Self::error(line, cause, "Split it into smaller files, or shrink its pictures.")
    }

    pub(super) fn unsupported() -> Self {
        let hint =
            "Save it as .xlsx, .ods, .csv or .txt, without a password. Pictures go in a zip with their deck.";
        Self::error(1, "this kind of file cannot be read as a deck", hint)
    }

    /// Names its file, unless it is about one inside that.
    pub(super) fn in_file(self, file: &str) -> Self {
        if self.file.is_empty() { Self { file: file.to_owned(), ..self } } else { self }
    }

    /// A row number means little in a workbook without its sheet's name.
    pub(super) fn on_sheet(self, sheet: &str) -> Self {
        if sheet.is_empty() {
            return self;
        }
        Self { cause: format!("sheet {}: {}", quoted(sheet), self.cause), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", printable(&self.file))?;
        if let Some(line) = self.line {
            write!(f, "{line}:")?;
        }
        let label = match self.severity {
            Severity::Guess => "note: ",
            Severity::Warning => "warning: ",
            Severity::Error => "",
        };
        write!(f, " {label}{}", printable(&self.cause))?;
        if !self.hint.is_empty() {
            write!(f, "\n  hint: {}", printable(&self.hint))?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// Collects one file's problems, up to a number that a person would read.
#[derive(Default)]
pub(super) struct Log {
    /// The sheet being read, if any.
    pub sheet: String,
    /// Bytes of the file's text that went into no card.
    pub unused: usize,
    pub is_doubtful: bool,
    takes_rest: bool,
    bad_rows: usize,
    errors: usize,
    problems: Vec<Problem>,
    unshown: usize,
    /// Some of those are more than guesses.
    hides_warnings: bool,
}

impl Log {
    pub fn new(takes_rest: bool) -> Self {
        Self { takes_rest, ..Self::default() }
    }

    pub fn add(&mut self, problem: Problem) {
        self.errors += usize::from(problem.is_error());
        if self.problems.iter().filter(|other| other.severity == problem.severity).count() < SHOWN {
            self.problems.push(problem.on_sheet(&self.sheet));
        } else {
            self.unshown += 1;
            self.hides_warnings |= problem.severity > Severity::Guess;
        }
    }

    /// A warning that someone should see before the decks are kept.
    pub fn add_doubt(&mut self, problem: Problem) {
        self.is_doubtful = true;
        self.add(problem);
    }

    /// An error that spoils only its own row, which the caller leaves out.
    pub fn bad_row(&mut self, mut problem: Problem) {
        self.bad_rows += 1;
        if self.takes_rest {
            problem.severity = Severity::Warning;
            problem.cause = format!("a row was left out: {}", problem.cause);
        }
        self.add(problem);
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many rows stop the file, if nothing else does.
    pub fn only_bad_rows(&self) -> Option<usize> {
        (self.has_errors() && self.errors == self.bad_rows).then_some(self.bad_rows)
    }

    pub fn finish(mut self, file: &str) -> Vec<Problem> {
        if self.unshown > 0 {
            let line = self.problems.last().and_then(|last| last.line).unwrap_or(1);
            let cause = format!("{} more remarks are not shown", grouped(self.unshown));
            let report = if self.hides_warnings { Problem::warning } else { Problem::guess };
            self.problems.push(report(line, cause, "Fix the ones above, then try again."));
        }
        self.problems.into_iter().map(|problem| problem.in_file(file)).collect()
    }
}

/// The start of a value, in quotes, for a message.
pub(super) fn quoted(value: &str) -> String {
    let mut chars = value.chars();
    let start: String = chars.by_ref().take(60).collect();
    format!("\"{}{}\"", printable(&start), if chars.next().is_some() { "…" } else { "" })
}

/// Ends a remark that is made once for several lines. `others` are those after the first.
pub(super) fn likewise(others: impl Iterator<Item = usize>) -> String {
    let mut others = others.map(|line| line.to_string());
    let named: Vec<_> = others.by_ref().take(10).collect();
    match (named.as_slice(), others.count()) {
        ([], _) => String::new(),
        ([line], _) => format!(", and likewise on line {line}"),
        (_, 0) => format!(", and likewise on lines {}", named.join(", ")),
        (_, more) => format!(", and likewise on lines {} and {} more", named.join(", "), grouped(more)),
    }
}

/// One line that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
