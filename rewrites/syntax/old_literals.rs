//! How 0.11 spells numbers, escapes and the end of a heredoc. The reader needs these to find where each ends.

use super::strings;

/// The value of a number outside `${...}`, where a leading zero means octal.
pub(crate) fn number_value(text: &str) -> Option<f64> {
    let whole = |digits, radix| u64::from_str_radix(digits, radix).ok().map(|value| value as f64);
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => whole(digits, 16),
        None if text.starts_with('0') => whole(text, 8).or(text.parse().ok()),
        None => text.parse().ok(),
    }
}

/// The bytes that the Go escape at the start of `text` stands for, and the escape's length.
pub(crate) fn escape(text: &str) -> Option<(Vec<u8>, usize)> {
    let byte = |from, radix| Some((vec![u8::from_str_radix(text.get(from..4)?, radix).ok()?], 4));
    match text.as_bytes().get(1)? {
        b'a' => Some((vec![7], 2)),
        b'b' => Some((vec![8], 2)),
        b'v' => Some((vec![11], 2)),
        b'f' => Some((vec![12], 2)),
        b'x' => byte(2, 16),
        b'0'..=b'7' => byte(1, 8),
        _ => strings::escape(text).map(|(character, length)| (character.to_string().into_bytes(), length)),
    }
}

/// How far into `body` the closing marker starts. Any line that ends in the marker closes it.
pub(crate) fn heredoc_length(body: &str, marker: &str, flush: bool) -> Option<usize> {
    let mut end = 0;
    for line in body.split_inclusive('\n') {
        let content = line.strip_suffix('\n').unwrap_or(line);
        if content.ends_with(marker) && content.len() >= marker.len() + usize::from(flush) {
            return Some(end + content.len() - marker.len());
        }
        end += line.len();
    }
    // 0.11 would reject an unindented end of `<<-`, so its author can only have meant one thing.
    if flush { heredoc_length(body, marker, false) } else { None }
}
