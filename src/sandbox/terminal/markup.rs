//! Discord's markdown and mentions as styled lines that are safe to print.

use std::fmt::Write;

use anstyle::{AnsiColor, Effects, Style};
use unicode_width::UnicodeWidthStr;

use crate::sandbox::Records;

/// Text with a style for each character. It never holds a control character.
#[derive(Clone, Debug, Default)]
pub struct Line(Vec<(char, Style)>);

impl Line {
    pub fn new(text: &str, style: Style) -> Self {
        Self::default().with(text, style)
    }

    pub fn with(mut self, text: &str, style: Style) -> Self {
        self.push(text, style);
        self
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    fn push(&mut self, text: &str, style: Style) {
        let harmless = |c: char| match c {
            '\t' | '\n' => Some(' '),
            // These change the direction of whatever follows, or take no room at all.
            '\r' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
            c if c.is_control() => Some(char::REPLACEMENT_CHARACTER),
            c => Some(c),
        };
        self.0.extend(text.chars().filter_map(harmless).map(|c| (c, style)));
    }

    pub fn width(&self) -> usize {
        width(&self.0)
    }

    /// Breaks at spaces, and inside a word only when it is wider than a line.
    pub fn wrap(&self, limit: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for word in self.0.split_inclusive(|(c, _)| *c == ' ') {
            if !line.is_empty() && width(&line) + width(trimmed(word)) > limit {
                lines.push(Self(trimmed(&std::mem::take(&mut line)).to_vec()));
            }
            for &cell in word {
                line.push(cell);
                if line.len() > 1 && width(trimmed(&line)) > limit {
                    line.pop();
                    lines.push(Self(std::mem::replace(&mut line, vec![cell])));
                }
            }
        }
        lines.push(Self(trimmed(&line).to_vec()));
        lines
    }

    /// The text with its escape codes.
    pub fn painted(&self) -> String {
        let mut painted = String::new();
        for run in self.0.chunk_by(|a, b| a.1 == b.1) {
            let style = run.first().map(|(_, style)| *style).unwrap_or_default();
            let text: String = run.iter().map(|(c, _)| c).collect();
            _ = write!(painted, "{style}{text}{style:#}");
        }
        painted
    }
}

fn width(cells: &[(char, Style)]) -> usize {
    cells.iter().map(|(c, _)| c).collect::<String>().width()
}

fn trimmed(mut cells: &[(char, Style)]) -> &[(char, Style)] {
    while let [rest @ .., (' ', _)] = cells {
        cells = rest;
    }
    cells
}

/// What it takes to turn markup into words.
pub struct Markup<'a> {
    pub records: &'a Records,
    /// Seconds since 1970.
    pub now: i64,
}

const MARKS: [(&str, Effects); 7] = [
    ("***", Effects::BOLD.insert(Effects::ITALIC)),
    ("**", Effects::BOLD),
    ("__", Effects::UNDERLINE),
    ("~~", Effects::STRIKETHROUGH),
    ("||", Effects::INVERT),
    ("*", Effects::ITALIC),
    ("_", Effects::ITALIC),
];

const CODE: Style = AnsiColor::Yellow.on_default();
const TAG: Style = AnsiColor::Cyan.on_default();

impl Markup<'_> {
    pub fn lines(&self, text: &str, style: Style) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut in_code = false;
        for source in text.lines() {
            let (marker, rest) = source.split_once(' ').unwrap_or_default();
            if source.starts_with("```") && source.matches("```").count() == 1 {
                in_code = !in_code;
                continue;
            }
            lines.push(match marker {
                _ if in_code => Line::new(source, CODE),
                "#" | "##" | "###" => self.inline(Line::default(), rest, style.bold()),
                "-#" => self.inline(Line::default(), rest, style.dimmed()),
                "-" | "*" => self.inline(Line::new("• ", style), rest, style),
                ">" | ">>>" => self.inline(Line::new("▎ ", style.dimmed()), rest, style),
                _ => self.inline(Line::default(), source, style),
            });
        }
        lines
    }

    fn inline(&self, mut line: Line, mut rest: &str, base: Style) -> Line {
        let mut open: Vec<(&str, Effects)> = Vec::new();
        while let Some(c) = rest.chars().next() {
            let style = open.iter().fold(base, |style, (_, effects)| style | *effects);
            let after = rest.strip_prefix(c).unwrap_or_default();
            let in_word = line.0.last().is_some_and(|(c, _)| c.is_alphanumeric());
            let opening = MARKS.iter().find_map(|&(mark, effects)| {
                let inside = rest.strip_prefix(mark)?;
                let opens = !(inside.starts_with(' ') || mark == "_" && in_word) && closes(inside, mark);
                opens.then_some((mark, effects, inside))
            });
            rest = if let Some((escaped, after)) = escape(rest) {
                line.push(escaped, style);
                after
            } else if let Some(after) = open.last().and_then(|(mark, _)| rest.strip_prefix(mark)) {
                open.pop();
                after
            } else if let Some((mark, effects, inside)) = opening {
                open.push((mark, effects));
                inside
            } else if let Some((text, style, after)) = self.special(rest) {
                line.push(&text, style);
                after
            } else {
                line.push(c.encode_utf8(&mut [0; 4]), style);
                after
            };
        }
        line
    }

    /// Code, a link or a tag at the start of `text`: how it reads, its style and what follows it.
    fn special<'t>(&self, text: &'t str) -> Option<(String, Style, &'t str)> {
        if let Some(fence) = ["```", "``", "`"].into_iter().find(|fence| text.starts_with(fence)) {
            let (code, after) = text.strip_prefix(fence)?.split_once(fence)?;
            return Some((code.to_owned(), CODE, after));
        }
        if let Some(link) = text.strip_prefix('[') {
            let (label, rest) = link.split_once(']')?;
            let (url, after) = rest.strip_prefix('(')?.split_once(')')?;
            return url.contains("://").then(|| (format!("{label} ({url})"), TAG, after));
        }
        let (tag, after) = text.strip_prefix('<')?.split_once('>')?;
        Some((self.tag(tag)?, TAG, after))
    }

    fn tag(&self, tag: &str) -> Option<String> {
        let (sign, rest) = tag.split_at_checked(1)?;
        match sign {
            "@" if rest.starts_with('&') => Some("@role".to_owned()),
            "@" => {
                let user = self.records.users.get(&rest.trim_start_matches('!').parse().ok()?);
                Some(format!("@{}", user.map_or("someone", |user| &user.name)))
            }
            "#" => {
                let last = self.records.channels.get(&rest.parse().ok()?);
                Some(format!("#{}", last.map_or("channel", |last| &last.channel.name)))
            }
            "/" => rest.split_once(':').map(|(command, _)| format!("/{command}")),
            ":" => rest.split_once(':').map(|(emoji, _)| format!(":{emoji}:")),
            "t" => {
                let rest = rest.strip_prefix(':')?;
                let (seconds, format) = rest.split_once(':').unwrap_or((rest, "f"));
                self.time(seconds.parse().ok()?, format)
            }
            _ => None,
        }
    }

    fn time(&self, seconds: i64, format: &str) -> Option<String> {
        let moment = time::OffsetDateTime::from_unix_timestamp(seconds).ok()?;
        let clock = format!("{:02}:{:02} UTC", moment.hour(), moment.minute());
        Some(match format {
            "R" => {
                let gap = seconds.abs_diff(self.now);
                let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
                let (size, unit) =
                    units.into_iter().find(|(size, _)| gap >= 2 * size).unwrap_or((1, "second"));
                let span = format!("{} {unit}{}", gap / size, if gap == 1 { "" } else { "s" });
                match seconds.cmp(&self.now) {
                    std::cmp::Ordering::Less => format!("{span} ago"),
                    std::cmp::Ordering::Equal => "just now".to_owned(),
                    std::cmp::Ordering::Greater => format!("in {span}"),
                }
            }
            "t" | "T" => clock,
            "d" | "D" => moment.date().to_string(),
            _ => format!("{} {clock}", moment.date()),
        })
    }
}

/// The punctuation mark that a backslash at the start of `text` protects, and what follows it.
fn escape(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('\\')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_punctuation()))?
        .split_at_checked(1)
}

/// Whether `mark` comes again after some text, unescaped.
fn closes(text: &str, mark: &str) -> bool {
    let mut escaped = false;
    text.char_indices().any(|(at, c)| {
        let found = at > 0 && !escaped && text.get(at..).is_some_and(|rest| rest.starts_with(mark));
        escaped = !escaped && c == '\\';
        found
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(lines: &[Line]) -> String {
        lines.iter().map(|line| line.0.iter().map(|(c, _)| c).collect()).collect::<Vec<String>>().join("\n")
    }

    #[test]
    fn markup_reads_as_it_would_in_discord() {
        let mut records = Records::default();
        let bo = records.user_named("bo").mention();
        let markup = Markup { records: &records, now: 1000 };
        for (source, expected) in [
            ("**bold** and *slanted* and __lined__ ***both***", "bold and slanted and lined both"),
            (r"\*\*not bold\*\* a\_b \\ C:\dir", r"**not bold** a_b \ C:\dir"),
            (r"**a\*b**", "a*b"),
            ("2 * 3 * 4, snake_case_name, a lone ** mark", "2 * 3 * 4, snake_case_name, a lone ** mark"),
            ("`**code**` [site](https://x.test)", "**code** site (https://x.test)"),
            ("# Head\n-# small\n- item\n> quote", "Head\nsmall\n• item\n▎ quote"),
            (&format!("{bo} <@1> </draw:2> <3"), "@bo @someone /draw <3"),
            ("<t:1010:R>, <t:400:R>, <t:0:f>", "in 10 seconds, 10 minutes ago, 1970-01-01 00:00 UTC"),
            ("a\u{1b}[2Jb\u{7}\u{9b}\u{202e}c", "a\u{fffd}[2Jb\u{fffd}\u{fffd}c"),
        ] {
            assert_eq!(plain(&markup.lines(source, Style::new())), expected);
        }
    }

    #[test]
    fn bold_is_painted_and_ends() {
        let markup = Markup { records: &Records::default(), now: 0 };
        assert_eq!(markup.lines("a **b** c", Style::new())[0].painted(), "a \u{1b}[1mb\u{1b}[0m c");
    }

    #[test]
    fn lines_wrap_by_display_width() {
        let wrapped = |text| plain(&Line::new(text, Style::new()).wrap(7));
        assert_eq!(wrapped("one two three"), "one two\nthree");
        assert_eq!(wrapped("森の中の小屋"), "森の中\nの小屋");
        assert_eq!(wrapped("a abcdefghi"), "a\nabcdefg\nhi");
    }
}
