//! Turns the text of HCL2 strings into values, and values into text that stays text.

use std::borrow::Cow;
use std::fmt::Write;

use super::{Kind, Node};

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && (name.bytes().all(is_word_byte) || name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-'))
}

/// Whether this is an ASCII character that a name may hold.
pub(super) fn is_word_byte(byte: u8) -> bool {
    const IS_IN_WORD: [bool; 256] = byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    IS_IN_WORD[usize::from(byte)]
}

/// A table for the reader's innermost loops.
pub(super) const fn byte_set(mut members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = members {
        set[*byte as usize] = true;
        members = rest;
    }
    set
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(crate) fn escape(text: &str) -> Option<(char, usize)> {
    let unicode = |length: usize| {
        let digits = text.get(2..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, length))
    };
    match text.as_bytes().get(1)? {
        b'n' => Some(('\n', 2)),
        b'r' => Some(('\r', 2)),
        b't' => Some(('\t', 2)),
        b'"' => Some(('"', 2)),
        b'\\' => Some(('\\', 2)),
        b'u' => unicode(6),
        b'U' => unicode(10),
        _ => None,
    }
}

/// The value of a text part, before a heredoc's indentation is removed.
pub(crate) fn decode(part: Node<'_>) -> Cow<'_, str> {
    let quoted = part.parent().is_some_and(|string| string.is(Kind::Quoted));
    let mut rest = part.text();
    if memchr::memchr2(b'\\', b'{', rest.as_bytes()).is_none() {
        return Cow::Borrowed(rest);
    }
    let mut value = String::with_capacity(rest.len());
    while let Some(next) = rest.chars().next() {
        let (character, length) = match next {
            '\\' if quoted => escape(rest).unwrap_or((next, 1)),
            _ if rest.starts_with("$${") || rest.starts_with("%%{") => (next, 2),
            _ => (next, next.len_utf8()),
        };
        value.push(character);
        rest = &rest[length..];
    }
    Cow::Owned(value)
}

/// Spells a value as a text part of a quoted string, or of a heredoc.
pub(crate) fn encode(value: &str, quoted: bool, before_interpolation: bool) -> String {
    // A `$` right before `${` would escape it.
    let head = if before_interpolation { value.trim_end_matches('$') } else { value };
    let mut text = String::with_capacity(value.len());
    for (at, character) in head.char_indices() {
        match character {
            '$' | '%' if head[at + 1..].starts_with('{') => text.extend([character, character]),
            _ if !quoted => text.push(character),
            '"' | '\\' => text.extend(['\\', character]),
            '\n' => text.push_str("\\n"),
            '\r' => text.push_str("\\r"),
            '\t' => text.push_str("\\t"),
            _ if character.is_control() => drop(write!(text, "\\u{:04x}", character as u32)),
            _ => text.push(character),
        }
    }
    if head.len() < value.len() {
        text.extend(["${\"", &value[head.len()..], "\"}"]);
    }
    text
}

pub(crate) fn quote(value: &str) -> String {
    format!("\"{}\"", encode(value, true, false))
}

/// The step that reads this key from a map.
pub(crate) fn key_step(key: &str) -> String {
    if is_identifier(key) { format!(".{key}") } else { format!("[{}]", quote(key)) }
}

/// Where each line of a heredoc's text starts, and the line. Lines in interpolations are not text.
pub(crate) fn heredoc_lines(heredoc: Node<'_>) -> impl Iterator<Item = (usize, &str)> {
    let source = &heredoc.tree.text;
    heredoc.children().flat_map(move |part| {
        let text = if part.is(Kind::Text) { part.text() } else { &part.text()[..2] };
        let lines = text.split_inclusive('\n').scan(part.start(), |at, line| {
            *at += line.len();
            Some((*at - line.len(), line))
        });
        lines.filter(move |&(start, _)| source[..start].ends_with('\n'))
    })
}

pub(crate) fn is_blank_line(line: &str) -> bool {
    line.ends_with('\n') && line.trim().is_empty()
}

/// How many characters HCL2 removes from the start of each line of a heredoc that is not blank.
pub(crate) fn heredoc_margin(heredoc: Node<'_>) -> usize {
    if !heredoc.text().starts_with("<<-") {
        return 0;
    }
    let lines = heredoc_lines(heredoc).filter(|(_, line)| !is_blank_line(line));
    lines.map(|(_, line)| line.chars().take_while(|c| c.is_whitespace()).count()).min().unwrap_or(0)
}
