//! Making text safe for Discord's markdown, and making it fit.

use std::fmt::Display;

/// Text that shows as it was typed, line breaks included.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut at_line_start = true;
    for c in text.chars().filter(|c| *c == '\n' || !is_invisible(*c)) {
        let opens_a_block = at_line_start && matches!(c, '#' | '>' | '-');
        if opens_a_block || matches!(c, '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<') {
            escaped.push('\\');
        }
        escaped.push(c);
        at_line_start = c == '\n' || (at_line_start && c == ' ');
    }
    escaped
}

/// A deck's markdown with its blanks, such as `____`, kept from being read as formatting. A blank is three underscores
/// or more, or any number in a word without letters. Code and addresses show theirs as it is.
///
/// All that is sent goes through this. It lengthens a text, so one that is paged goes through it before, too.
pub fn keep_blanks(markdown: &str) -> String {
    if !markdown.contains('_') {
        return markdown.to_owned();
    }
    let mut kept = String::with_capacity(markdown.len());
    let mut in_code = false;
    for word in markdown.split_inclusive(char::is_whitespace) {
        let shortest = if word.contains(char::is_alphanumeric) { 3 } else { 1 };
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(first).len());
            let is_escaped = kept.ends_with('\\');
            in_code ^= first == '`' && !is_escaped && markdown.matches(run).nth(1).is_some();
            if first == '_' && run.len() >= shortest && !in_code && !word.contains("://") {
                kept.push_str(if is_escaped { "_" } else { r"\_" });
                kept.push_str(&r"\_".repeat(run.len() - 1));
            } else {
                kept.push_str(run);
            }
            rest = after;
        }
    }
    kept
}

/// A name on one line, for the places that Discord does not format: footers, labels and menus.
pub fn plain(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for (number, word) in name.split_whitespace().enumerate() {
        plain.extend((number > 0).then_some(' '));
        plain.extend(word.split(is_invisible));
    }
    plain
}

/// A name that cannot break the formatting around it.
pub fn name(name: &str) -> String {
    escape(&plain(name))
}

pub fn bold(text: &str) -> String {
    ["**", &name(text), "**"].concat()
}

/// Control characters, and the overrides that would turn the rest of a line back to front.
fn is_invisible(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn length(text: &str) -> usize {
    text.chars().count()
}

/// At most `limit` characters, ending in an ellipsis if some were dropped.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit || length(text) <= limit {
        return text.to_owned();
    }
    let kept: String = text.chars().take(limit.saturating_sub(1)).collect();
    kept.trim_end().trim_end_matches('\\').chars().chain(['…']).take(limit).collect()
}

/// The whole text in parts of at most `limit` characters, broken between lines or words where it can be.
pub fn split(text: &str, limit: usize) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    while let Some((end, _)) = rest.char_indices().nth(limit.max(1)) {
        let head = rest.split_at(end).0;
        let gap = ['\n', ' '].into_iter().find_map(|gap| head.rfind(gap).filter(|at| *at > end / 2));
        let (part, after) = rest.split_at(gap.unwrap_or(end));
        parts.push(part);
        rest = after.trim_start();
    }
    parts.push(rest);
    parts
}

/// As many items as fit in `limit` characters, then how many more there are.
pub fn join_within(items: impl ExactSizeIterator<Item = String>, separator: &str, limit: usize) -> String {
    const ROOM_FOR_THE_REST: usize = 20;
    let (total, mut used, mut kept) = (items.len(), 0, Vec::new());
    for item in items {
        used += length(&item) + length(separator);
        let reserve = if kept.len() + 1 == total { 0 } else { ROOM_FOR_THE_REST };
        if used + reserve > limit {
            let left = total - kept.len();
            kept.push(if kept.is_empty() { format!("{left} in all") } else { format!("and {left} more") });
            break;
        }
        kept.push(item);
    }
    kept.join(separator)
}

/// "a", "a and b", "a, b and c".
pub fn and_list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "1 card", "2 cards".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_format_mention_or_break_a_line() {
        assert_eq!(name("# **a**\n<@1> [x](y)\u{202e}"), r"\# \*\*a\*\* \<@1> \[x\](y)");
        assert_eq!(escape("a - b\n - c"), "a - b\n \\- c");
    }

    #[test]
    fn blanks_are_kept_and_formatting_is_left_alone() {
        assert_eq!(keep_blanks("I traded ____ for _, un___ly."), r"I traded \_\_\_\_ for \_, un\_\_\_ly.");
        for same in ["_soft_, __under lined__", r"\_\_\_", "`a ___ b`", "https://a.example/___", "snake_case"]
        {
            assert_eq!(keep_blanks(same), same);
        }
    }

    #[test]
    fn shortening_counts_characters_and_leaves_no_half_escape() {
        assert_eq!(shorten("🜂🜂🜂", 3), "🜂🜂🜂");
        assert_eq!(shorten("🜂🜂🜂🜂", 3), "🜂🜂…");
        assert_eq!(shorten(r"ab\*cd", 4), "ab…");
    }

    #[test]
    fn splitting_loses_no_word() {
        let text = "🜂 word\n".repeat(300) + &"x".repeat(250);
        let parts = split(&text, 100);
        assert!(parts.iter().all(|part| length(part) <= 100));
        assert_eq!(parts.concat().replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
    }

    #[test]
    fn a_list_that_does_not_fit_says_how_much_is_left() {
        let items = || (0..30).map(|n| format!("item {n:02}"));
        assert_eq!(join_within(items(), ", ", 40), "item 00, item 01, and 28 more");
        assert!(join_within(items(), ", ", 400).ends_with("item 29"));
    }
}
