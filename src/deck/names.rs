//! Matching names as people type them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name without its case, spacing, punctuation or accents.
pub fn fold(name: &str) -> String {
    let plain: String = name.nfkd().filter(|c| c.is_alphanumeric() && !is_combining_mark(*c)).collect();
    caseless::default_case_fold_str(&plain)
}
