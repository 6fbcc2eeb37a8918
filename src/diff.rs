//! Writes a change as a unified diff.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use rustc_hash::{FxBuildHasher, FxHashMap};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffOp, DiffTag};
use tflift::Change;

use crate::disk::with_slashes;
use crate::report::text::printable;

const CONTEXT_LINES: usize = 3;
/// Changed words are picked out only in lines shorter than this.
const LONGEST_HIGHLIGHTED: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Byte for byte, so that it applies.
    Exact,
    /// Without the control codes that a terminal would obey.
    Printable,
    Colored,
}

impl Look {
    pub fn of_stdout() -> Self {
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never if io::stdout().is_terminal() => Self::Printable,
            anstream::ColorChoice::Never => Self::Exact,
            _ => Self::Colored,
        }
    }
}

/// There is no `diff --git` line: with one, `git apply` in a subfolder would skip every file.
pub fn unified(change: &Change, name: &Path, look: Look) -> String {
    let (old, new) = (split_lines(change.before.as_deref().unwrap_or_default()), split_lines(&change.after));
    let style = |style: Style| if look == Look::Colored { style } else { Style::new() };
    let (bold, cyan) = (style(Style::new().bold()), style(AnsiColor::Cyan.on_default()));
    let (red, green) = (style(AnsiColor::Red.on_default()), style(AnsiColor::Green.on_default()));
    let from = if change.before.is_some() { header_name("a", name) } else { "/dev/null".into() };
    let mut out = format!("{bold}--- {from}{bold:#}\n{bold}+++ {}{bold:#}\n", header_name("b", name));
    for hunk in similar::group_diff_ops(line_changes(&old, &new), CONTEXT_LINES) {
        let _ = writeln!(out, "{cyan}{}{cyan:#}", UnifiedHunkHeader::new(&hunk));
        for (tag, removed, added) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let (removed, added) = (&old[removed], &new[added]);
            if tag == DiffTag::Equal {
                lines(&mut out, ' ', removed, &[], Style::new(), look);
            } else {
                lines(&mut out, '-', removed, added, red, look);
                lines(&mut out, '+', added, removed, green, look);
            }
        }
    }
    out
}

/// A lone carriage return does not end a line for `git apply`.
fn split_lines(text: &str) -> Vec<&str> {
    let breaks = memchr::memchr_iter(b'\n', text.as_bytes());
    let (mut lines, mut start) = (Vec::with_capacity(breaks.clone().count() + 1), 0);
    breaks.for_each(|at| lines.push(&text[std::mem::replace(&mut start, at + 1)..=at]));
    lines.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
    lines
}

/// Most changed lines stand on one side only. Leaving those out first keeps the search linear.
fn line_changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut ids: FxHashMap<&str, usize> = FxHashMap::with_capacity_and_hasher(old.len(), FxBuildHasher);
    let old_ids: Vec<usize> = old.iter().enumerate().map(|(at, line)| *ids.entry(line).or_insert(at)).collect();
    let mut is_shared = vec![false; old.len()];
    let shared_new = new.iter().enumerate().filter_map(|(at, line)| Some((at, *ids.get(line)?)));
    let (new_places, new_kept): (Vec<usize>, Vec<usize>) = shared_new.inspect(|(_, id)| is_shared[*id] = true).unzip();
    let (old_places, old_kept): (Vec<usize>, Vec<usize>) =
        old_ids.into_iter().enumerate().filter(|(_, id)| is_shared[*id]).unzip();

    let mut hook = similar::algorithms::Capture::new();
    let Ok(()) = similar::algorithms::diff_slices(Algorithm::Myers, &mut hook, &old_kept, &new_kept);
    let equal =
        hook.ops().iter().filter(|op| op.tag() == DiffTag::Equal).flat_map(|op| op.old_range().zip(op.new_range()));
    let pairs = equal.map(|(old, new)| (old_places[old], new_places[new]));

    let (mut ops, mut old_index, mut new_index) = (Vec::new(), 0, 0);
    for (old_at, new_at) in pairs.chain([(old.len(), new.len())]) {
        if (old_at, new_at) != (old_index, new_index) {
            ops.push(DiffOp::Replace {
                old_index,
                old_len: old_at - old_index,
                new_index,
                new_len: new_at - new_index,
            });
        }
        match ops.last_mut() {
            _ if old_at == old.len() => {}
            Some(DiffOp::Equal { len, .. }) => *len += 1,
            _ => ops.push(DiffOp::Equal { old_index: old_at, new_index: new_at, len: 1 }),
        }
        (old_index, new_index) = (old_at + 1, new_at + 1);
    }
    ops
}

fn lines(out: &mut String, sign: char, lines: &[&str], counterparts: &[&str], style: Style, look: Look) {
    for (position, line) in lines.iter().enumerate() {
        let text = line.strip_suffix('\n').unwrap_or(line);
        if look == Look::Exact {
            out.push(sign);
            out.push_str(text);
        } else {
            let is_paired = look == Look::Colored && counterparts.len() == lines.len();
            let counterpart = counterparts.get(position).copied().filter(|_| is_paired);
            let shown = highlighted(text.strip_suffix('\r').unwrap_or(text), counterpart, style);
            let _ = write!(out, "{style}{sign}{shown}{style:#}");
        }
        out.push_str(if line.ends_with('\n') { "\n" } else { "\n\\ No newline at end of file\n" });
    }
}

/// A line for a terminal, with the words that its counterpart lacks picked out.
fn highlighted(line: &str, counterpart: Option<&str>, style: Style) -> String {
    let words = |text| {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let pieces = str::split_inclusive(text, move |c| !is_word(c));
        pieces
            .flat_map(move |piece: &str| {
                <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len()))
            })
            .filter(|word| !word.is_empty())
    };
    let Some(counterpart) = counterpart.filter(|other| line.len().max(other.len()) < LONGEST_HIGHLIGHTED) else {
        return printable(line, true);
    };
    let (ours, theirs): (Vec<&str>, Vec<&str>) = (words(line).collect(), words(counterpart).collect());
    let emphasis = style.invert();
    let parts = similar::capture_diff_slices(Algorithm::Myers, &ours, &theirs).into_iter().map(|op| {
        let text = printable(&ours[op.old_range()].concat(), true);
        if op.tag() == DiffTag::Equal || text.is_empty() {
            text
        } else {
            format!("{emphasis}{text}{emphasis:#}{style}")
        }
    });
    parts.collect()
}

/// A name as git writes it: a tab ends one with spaces, and one with stranger things is quoted.
fn header_name(side: &str, name: &Path) -> String {
    let text = with_slashes(name);
    if name.to_str().is_some() && !text.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
        return format!("{side}/{text}{}", if text.contains(' ') { "\t" } else { "" });
    }
    let escaped = name.as_os_str().as_encoded_bytes().iter().map(|&byte| match byte {
        _ if std::path::is_separator(byte.into()) => "/".into(),
        b'"' | b'\\' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{side}/{}\"", escaped.collect::<String>())
}
