//! The values that 0.11 gives to numbers, escapes and the text of strings.

use crate::syntax::{Kind, Node, strings};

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

/// Decodes the text parts of one string, in order.
pub(crate) struct Decoder {
    unescapes: bool,
    counts_braces: bool,
    interpolates: bool,
    /// HCL1 leaves backslashes alone between the braces of `$${...}`.
    open_braces: usize,
}

impl Decoder {
    pub fn new(string: Node<'_>, interpolates: bool) -> Self {
        let unescapes = string.is(Kind::Quoted);
        Self { unescapes, counts_braces: unescapes && !string.in_template(), interpolates, open_braces: 0 }
    }

    /// The value may not be UTF-8, since `\xNN` is a byte.
    pub fn decode(&mut self, text: &str) -> Vec<u8> {
        let bytes = text.as_bytes();
        let mut value = Vec::with_capacity(bytes.len());
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'\\' if self.unescapes && self.open_braces == 0 => {
                    let (escaped, length) = escape(&text[at..]).unwrap_or((vec![byte], 1));
                    value.extend(escaped);
                    at += length;
                    continue;
                }
                b'$' if self.interpolates && bytes.get(at + 1) == Some(&b'$') => at += 1,
                b'{' if self.counts_braces && (self.open_braces > 0 || bytes[..at].ends_with(b"$")) => {
                    self.open_braces += 1
                }
                b'}' => self.open_braces = self.open_braces.saturating_sub(1),
                _ => {}
            }
            value.push(byte);
            at += 1;
        }
        value
    }
}
