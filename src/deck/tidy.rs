//! Makes a deck file's text regular, however it was typed.

/// Makes `text` one line with single spaces.
pub(super) fn tidy_line(text: &mut String) {
    let words = text.split(|c: char| c.is_ascii_whitespace() || c.is_control());
    *text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").trim().to_owned();
}

/// Gives `text` plain line ends, and drops control characters and the space around it.
pub(super) fn tidy_text(text: &mut String) {
    let is_stray = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(is_stray) {
        *text = text.replace("\r\n", "\n").replace('\r', "\n").replace(is_stray, "");
    }
    if text.trim().len() < text.len() {
        *text = text.trim().to_owned();
    }
}
