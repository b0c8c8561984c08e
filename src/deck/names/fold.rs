//! Reducing a name to what tells it apart.
//!
//! Stored deck ids are hashes of folded names, so a change here makes tables forget the decks it affects.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name without its case, spacing, punctuation or accents.
///
/// Signs stay where they make another name: `C++`, `F#`, `-1`, `1.5`, `7♥`. A name with no letter or digit
/// keeps all its symbols, so only a blank name folds to nothing.
pub fn fold(name: &str) -> String {
    // Most names are plain words, and they are folded at every turn.
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return name
            .bytes()
            .filter(|byte| *byte != b' ')
            .map(|byte| char::from(byte.to_ascii_lowercase()))
            .collect();
    }
    let chars: Vec<char> = if name.is_ascii() {
        name.chars().map(|c| c.to_ascii_lowercase()).collect()
    } else {
        name.nfkd().filter(|c| !is_invisible(*c)).default_case_fold().map(usual_form).collect()
    };
    if !chars.iter().any(|c| c.is_alphanumeric()) {
        return chars.into_iter().filter(|c| !c.is_whitespace() && !c.is_control()).collect();
    }
    let mut folded = String::with_capacity(name.len());
    let mut before = ' ';
    for (at, &c) in chars.iter().enumerate() {
        if is_accent(c, before) {
            continue;
        }
        let after = chars.get(at + 1).copied().unwrap_or(' ');
        if let Some(letters) = plain_letters(c) {
            folded.push_str(letters);
        } else if c.is_alphanumeric() || is_combining_mark(c) || is_telling_sign(before, c, after) {
            folded.push(c);
        }
        before = c;
    }
    // Composing again keeps か from being a prefix of が.
    if folded.is_ascii() { folded } else { folded.nfc().collect() }
}

/// Joiners, direction marks, fillers and the selectors that ask for an emoji's colour form.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

fn usual_form(c: char) -> char {
    match c {
        '♧' => '♣',
        '♢' => '♦',
        '♡' | '❤' => '♥',
        '♤' => '♠',
        '−' | '‐' | '–' => '-',
        '⁄' => '/',
        '♯' => '#',
        'ʼ' | 'ʻ' | '’' => '\'',
        _ => c,
    }
}

/// Marks that people leave out when they type. Those of Japanese, Thai and Indic scripts spell other words.
fn is_accent(c: char, before: char) -> bool {
    match c {
        // Й is a letter of its own.
        '\u{306}' => before != 'и',
        '\u{300}'..='\u{36f}'
        | '\u{1ab0}'..='\u{1aff}'
        | '\u{1dc0}'..='\u{1dff}'
        | '\u{20d0}'..='\u{20ff}' => true,
        // The vowel points of Hebrew and Arabic.
        '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}' => true,
        _ => false,
    }
}

/// Letters that Unicode does not take apart into a plain letter and an accent.
fn plain_letters(c: char) -> Option<&'static str> {
    Some(match c {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ŋ' => "n",
        'ø' => "o",
        'œ' => "oe",
        'ŧ' => "t",
        'þ' => "th",
        _ => return None,
    })
}

fn is_telling_sign(before: char, sign: char, after: char) -> bool {
    let ends_a_word = !before.is_whitespace() && !after.is_alphanumeric();
    match sign {
        '♣' | '♦' | '♥' | '♠' => true,
        '+' => after.is_ascii_digit() || ends_a_word,
        '#' => before.is_alphabetic() && ends_a_word,
        '-' => after.is_ascii_digit() && !before.is_alphabetic(),
        '.' | '/' | ':' => before.is_ascii_digit() && after.is_ascii_digit(),
        _ => false,
    }
}
