//! From a file's bytes to text with plain line ends, however it was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::problem::{Log, Problem};

const SAVE_AS_UTF8: &str = "Save the file as UTF-8 (in Excel: Save As, CSV UTF-8).";

pub(super) fn decode(bytes: &[u8], log: &mut Log) -> Result<String, Problem> {
    let text = match declared_encoding(bytes) {
        Some(encoding) => {
            let (text, damaged) = encoding.decode_with_bom_removal(bytes);
            if damaged {
                let line = Lines::of(&text).at(text.find('\u{fffd}').unwrap_or(0));
                let cause = format!("this line has bytes that are not {} text", encoding.name());
                return Err(Problem::error(line, cause, format!("Retype the odd letters. {SAVE_AS_UTF8}")));
            }
            text
        }
        None => undeclared(bytes, log),
    };
    if text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count() > 2 + text.len() / 100 {
        return Err(Problem::unsupported());
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// By a byte-order mark, or by the zero bytes that UTF-16 puts beside ASCII.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let sample = bytes.len().min(1024) / 2;
    let zeros = |first| bytes.iter().skip(first).step_by(2).take(sample).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > sample / 4 && even <= odd / 8 => Some(UTF_16LE),
        (even, odd) if even > sample / 4 && odd <= even / 8 => Some(UTF_16BE),
        _ => None,
    }
}

fn undeclared<'a>(bytes: &'a [u8], log: &mut Log) -> Cow<'a, str> {
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return Cow::Borrowed(text),
        Err(error) => error.valid_up_to(),
    };
    let encoding = likeliest_encoding(bytes, valid);
    let line = 1 + bytes.iter().take(valid).filter(|byte| **byte == b'\n').count();
    log.add(if encoding == UTF_8 {
        Problem::warning(line, "some letters are damaged and show as \u{fffd}", "Retype them.")
    } else {
        let cause = format!("the file is not UTF-8, so it was read as {}", encoding.name());
        Problem::guess(line, cause, format!("If letters look wrong: {SAVE_AS_UTF8}"))
    });
    encoding.decode_without_bom_handling(bytes).0
}

fn likeliest_encoding(bytes: &[u8], first_odd_byte: usize) -> &'static Encoding {
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        (good + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), bad + chunk.invalid().len())
    });
    if good > 4 * bad {
        return UTF_8;
    }
    let sample = bytes.get(first_odd_byte.saturating_sub(1024)..).unwrap_or(bytes);
    let sample = sample.get(..64 * 1024).unwrap_or(sample);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // A few lone accents are too little for the detector to go by, and are nearly always Western.
    let odd = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let in_runs = sample.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if odd < 8 && !in_runs { WINDOWS_1252 } else { detector.guess(None, Utf8Detection::Deny) }
}

/// Text that was copied from a chat inside one code fence, without the fence. Lines keep their numbers.
pub(super) fn unfenced(text: &str) -> Option<String> {
    let (_language, rest) = text.trim_start().strip_prefix("```")?.split_once('\n')?;
    let inside = rest.trim_end().strip_suffix("```").filter(|inside| !inside.contains("\n```"))?;
    let above = text.chars().take_while(|c| c.is_whitespace()).filter(|c| *c == '\n').count();
    Some("\n".repeat(above + 1) + inside)
}

/// Turns byte offsets into line numbers.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|end| *end < offset)
    }
}

pub(super) fn has_line_starting(text: &str, starts: &[&str]) -> bool {
    text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
}
