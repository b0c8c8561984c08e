//! Other tools' markup, rewritten as Discord's markdown.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A card's text.
pub(super) fn markdown(raw: &str) -> String {
    let text = rewrite(raw, true);
    if !text.contains('\n') {
        return text.trim().to_owned();
    }
    let mut tidy = String::with_capacity(text.len());
    for line in text.trim().lines().map(str::trim_end) {
        if !line.is_empty() || !tidy.ends_with("\n\n") {
            tidy.push_str(line);
            tidy.push('\n');
        }
    }
    tidy.pop();
    tidy
}

/// A name or label: one line, without emphasis.
pub(super) fn plain(raw: &str) -> String {
    let text = rewrite(raw, false);
    let is_bold =
        text.contains("**") && text.matches("**").count().is_multiple_of(2) && !text.contains("****");
    let text = if is_bold { text.replace("**", "").into() } else { text };
    let text = text.trim();
    text.split([' ', '\n', '\t']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn rewrite(raw: &str, styled: bool) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(raw);
    if text.contains(['\\', '%', '{']) {
        text = Cow::Owned(unescape(&text));
    }
    if text.contains("[/") || text.contains("[-]") {
        text = Cow::Owned(bbcode(&text));
    }
    if text.contains("](") {
        text = Cow::Owned(without_inner_links(&text));
    }
    if text.contains('\u{1b}') {
        text = Cow::Owned(anstream::adapter::strip_str(&text).to_string());
    }
    if text.contains('<') {
        text = Cow::Owned(html(&text, styled));
    }
    if text.contains('&') {
        text = Cow::Owned(html_escape::decode_html_entities(&text).into_owned());
    }
    let unwanted = |c: char| (c.is_control() && c != '\n' && c != '\t') || c == '\u{a0}' || c == '\u{feff}';
    if text.contains(unwanted) {
        let spaced = text.replace("\r\n", "\n").replace(['\r', '\u{b}'], "\n").replace('\u{a0}', " ");
        text = Cow::Owned(spaced.replace(unwanted, ""));
    }
    if !text.is_ascii() && !is_nfc(&text) {
        text = Cow::Owned(text.nfc().collect());
    }
    text
}

/// The escapes of nanDECK (`\13\`), CardMaker (`\n`, `\q`) and Squib (`%n`), and 5etools' `{@tag text|…}`.
fn unescape(text: &str) -> String {
    const ESCAPES: [(&str, &str); 5] =
        [("\\\\", "\\\\"), ("\\13\\", "\n"), ("\\n", "\n"), ("\\q", "\""), ("%n", "\n")];
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, from)) = rest.find(['\\', '%', '{']).and_then(|at| rest.split_at_checked(at)) {
        out.push_str(before);
        let percentage = from.starts_with('%') && out.ends_with(|c: char| c.is_ascii_digit());
        let escape = ESCAPES.iter().find_map(|(escape, meant)| Some((*meant, from.strip_prefix(escape)?)));
        let (meant, after) = escape
            .filter(|_| !percentage)
            .or_else(|| reference(from))
            .or_else(|| from.split_at_checked(1))
            .unwrap_or((from, ""));
        out.push_str(meant);
        rest = after;
    }
    out + rest
}

/// The words that `{@spell light|book}` shows, and what follows it.
fn reference(text: &str) -> Option<(&str, &str)> {
    let body = text.strip_prefix("{@")?;
    let (inside, after) = body.split_at_checked(body.find(['{', '}'])?)?;
    Some((inside.split_once(' ')?.1.split('|').next()?, after.strip_prefix('}')?))
}

/// A link to another part of a book, such as `[Ruin](id:places/ruin)`, leads nowhere from a card.
fn without_inner_links(text: &str) -> String {
    let mut pieces = text.split('[');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_inner = |target: &str| {
            target.contains(['/', '#', ':']) && !target.contains(' ') && !target.starts_with("http")
        };
        match piece.split_once("](").and_then(|(words, rest)| Some((words, rest.split_once(')')?))) {
            Some((words, (target, after))) if is_inner(target) && !out.ends_with('!') => {
                out.extend([words, after])
            }
            _ => out.extend(["[", piece]),
        }
    }
    out
}

/// Tabletop Simulator's `[b]` as HTML, and without its colours: `[ff0000]red[-]`.
fn bbcode(text: &str) -> String {
    let mut pieces = text.split('[');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_color =
            |tag: &str| tag == "-" || (tag.len() == 6 && tag.chars().all(|c| c.is_ascii_hexdigit()));
        match piece.split_once(']') {
            Some((tag, after)) if is_color(tag) => out.push_str(after),
            Some((tag, after))
                if matches!(tag.trim_start_matches('/'), "b" | "i" | "u" | "s" | "sub" | "sup") =>
            {
                out.extend(["<", tag, ">", after]);
            }
            _ => out.extend(["[", piece]),
        }
    }
    out
}

/// Only tags that HTML has are rewritten, so that `<player>` and `a < b` stay as typed.
fn html(text: &str, styled: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut link = None;
    // Markdown emphasis must touch its words, so an opening mark waits for them.
    let mut opening = String::new();
    let mut pieces = text.split('<');
    out.push_str(pieces.next().unwrap_or_default());
    for (piece, is_paired) in pieces.clone().zip(paired(pieces)) {
        let Some((tag, after)) = Tag::starting(piece).filter(|(tag, _)| is_paired || tag.stands_alone())
        else {
            out.extend([&std::mem::take(&mut opening), "<", piece]);
            continue;
        };
        let mut after = after;
        match (tag.effect, tag.closes) {
            (Effect::Emphasis(mark), false) if styled => opening.push_str(mark),
            (Effect::Emphasis(mark), true) if styled => match opening.strip_suffix(mark) {
                Some(others) => opening.truncate(others.len()),
                None => {
                    let space = out.split_off(out.trim_end().len());
                    out.extend([mark, space.get(..1).unwrap_or_default()]);
                }
            },
            (Effect::Link, false) if styled => {
                link = tag.address();
                opening.extend(link.map(|_| "["));
            }
            (Effect::Link, true) => {
                if let Some(address) = link.take() {
                    out.extend([&std::mem::take(&mut opening), "](", address, ")"]);
                }
            }
            (Effect::Break(text), _) | (Effect::Item(text), false) => {
                out.push_str(text);
                after = after.trim_start();
            }
            (Effect::Item(_), true) => after = after.trim_start(),
            (Effect::Hidden, false) => after = "",
            _ => {}
        }
        let words = after.trim_start();
        out.push_str(after.strip_suffix(words).unwrap_or_default());
        if !words.is_empty() {
            out.extend([&std::mem::take(&mut opening), words]);
        }
    }
    out
}

/// For each piece that follows a `<`, whether it starts with one of an opening and a closing tag that match.
fn paired<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<bool> {
    let mut open: HashMap<String, Vec<usize>> = HashMap::new();
    let mut paired = Vec::new();
    for (index, piece) in pieces.enumerate() {
        let opener = Tag::starting(piece).and_then(|(tag, _)| {
            let waiting = open.entry(tag.name).or_default();
            if tag.closes {
                return waiting.pop();
            }
            waiting.push(index);
            None
        });
        if let Some(is_paired) = opener.and_then(|at| paired.get_mut(at)) {
            *is_paired = true;
        }
        paired.push(opener.is_some());
    }
    paired
}

#[derive(Clone, Copy)]
enum Effect {
    Emphasis(&'static str),
    Break(&'static str),
    Item(&'static str),
    Link,
    Hidden,
    None,
}

struct Tag<'a> {
    name: String,
    effect: Effect,
    closes: bool,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag that text starts with just after a `<`, and what follows the tag.
    fn starting(text: &'a str) -> Option<(Self, &'a str)> {
        let (inside, after) = text.split_once('>')?;
        let (closes, inside) = inside.strip_prefix('/').map_or((false, inside), |inside| (true, inside));
        let inside = inside.trim_end_matches(['/', ' ']);
        let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        if !attributes.is_empty() && !attributes.contains('=') && name != "!--" {
            return None;
        }
        let name = name.to_ascii_lowercase();
        let effect = match name.as_str() {
            "b" | "strong" => Effect::Emphasis("**"),
            "i" | "em" => Effect::Emphasis("*"),
            "u" => Effect::Emphasis("__"),
            "s" | "del" | "strike" => Effect::Emphasis("~~"),
            "code" => Effect::Emphasis("`"),
            "br" => Effect::Break("\n"),
            "p" | "hr" | "blockquote" | "table" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                Effect::Break("\n\n")
            }
            "ul" | "ol" if closes => Effect::Break("\n\n"),
            "div" if closes => Effect::Break("\n"),
            "div" | "tr" => Effect::Item("\n"),
            "td" | "th" => Effect::Item(" "),
            "li" => Effect::Item("\n- "),
            "ul" | "ol" => Effect::Item(""),
            "a" => Effect::Link,
            "script" | "style" => Effect::Hidden,
            "span" | "font" | "img" | "sup" | "sub" | "small" | "big" | "center" | "section" | "tbody"
            | "thead" | "!--" => Effect::None,
            _ => return None,
        };
        Some((Self { name, effect, closes, attributes }, after))
    }

    /// Whether it is surely HTML even without a partner, unlike the `<A>` and `<B>` that stand for players.
    fn stands_alone(&self) -> bool {
        let needs_no_end =
            matches!(self.name.as_str(), "br" | "hr" | "p" | "li" | "tr" | "td" | "th" | "!--");
        let wraps_words = matches!(self.effect, Effect::Emphasis(_) | Effect::Link);
        needs_no_end || (!wraps_words && (self.closes || !self.attributes.is_empty()))
    }

    fn address(&self) -> Option<&'a str> {
        let value = self.attributes.split_once("href=")?.1.trim_start_matches(['"', '\'']);
        value.split(['"', '\'', ' ']).next().filter(|address| address.starts_with("http"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_becomes_discord_markdown() {
        for (html, expected) in [
            ("<p>One</p>\n<p>Two &amp; <em>three</em></p>", "One\n\nTwo & *three*"),
            ("Gain<B> two </B>coins<br/>now", "Gain **two** coins\nnow"),
            ("Pick:<ul>\n<li>left</li>\n<li>right</li></ul>Go", "Pick:\n- left\n- right\n\nGo"),
            ("<a href=\"https://example.org/a\">rules</a><b></b>", "[rules](https://example.org/a)"),
            ("<style>p { color: red }</style>&lt;b&gt;", "<b>"),
        ] {
            assert_eq!(markdown(html), expected);
        }
    }

    #[test]
    fn text_that_only_looks_like_markup_stays() {
        for text in ["<player> draws if a < b and c > d", "Name <a friend>", "50%nuts & {braces}", "a\\*b"] {
            assert_eq!(markdown(text), text);
        }
    }

    #[test]
    fn a_tag_that_is_never_closed_is_a_word() {
        for text in ["Swap <A> and <B> now", "Pay <i>, <s> or <u>", "Pick a <style> of <table>", "Sure </s>"]
        {
            assert_eq!(markdown(text), text);
            assert_eq!(plain(text), text);
        }
        assert_eq!(markdown("<B> hits <b>hard</b><br><img src=x>now"), "<B> hits **hard**\nnow");
    }

    #[test]
    fn card_makers_escapes_are_undone() {
        assert_eq!(markdown(r"a\13\b\nc%nd \qe\q {@spell light|core}"), "a\nb\nc\nd \"e\" light");
        assert_eq!(markdown("[b]Hot[/b] [ff0000]coal[-] [2] \u{1b}[32mnow\u{1b}[0m"), "**Hot** coal [2] now");
    }

    #[test]
    fn a_name_is_one_plain_line() {
        assert_eq!(plain(" <b>Old</b>\u{a0}<br>Cafe\u{301}\0 "), "Old Café");
        assert_eq!(plain("**Bold**"), "Bold");
        assert_eq!(plain("[Ruin](id:places/ruin) or [a](b)"), "Ruin or [a](b)");
    }
}
