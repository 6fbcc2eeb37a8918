//! The value that 0.11 gives to the text of a string, in which `$$` is `$` and `\x41` is `A`.

use crate::syntax::old_literals::escape;
use crate::syntax::{Kind, Node};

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
