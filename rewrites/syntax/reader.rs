//! Reads the structure of a file. It accepts HCL1 and HCL2 at once, even mixed in one block;
//! `legacy::flaws` says afterwards what HCL2 would reject.

use super::tree::{Entry, NO_PARENT};
use super::views::BlockKind;
use super::{Kind, Span, Tree, strings};

/// How deep brackets, blocks and interpolations may nest.
const NESTING_LIMIT: usize = 100;
/// A chain of operators also deepens the tree; this many count as one level.
pub(super) const OPERATORS_PER_LEVEL: usize = 10;

/// Whose rules decide where a string ends and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    Legacy,
    /// HCL2's, except for a string that only 0.11 can read.
    Modern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Configuration,
    /// A `.tfvars` file: it has no blocks, and 0.11 interpolated nothing in it.
    Values,
    /// A template file, whose root is a heredoc without markers.
    Template,
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

/// The error is boxed so that success, which every step of the reader returns, fits in a register.
pub(super) type Parsed<T = ()> = Result<T, Box<SyntaxError>>;

#[cold]
pub(super) fn error_at(offset: usize, message: &str) -> Box<SyntaxError> {
    Box::new(SyntaxError { offset, message: message.into() })
}

pub(crate) fn read(text: String, format: Format, grammar: Grammar) -> Result<Tree, SyntaxError> {
    let mut reader = Reader {
        text: &text,
        bytes: text.as_bytes(),
        at: 0,
        // Growing would hold two copies for a moment. What is not used is given back below.
        tree: Tree {
            entries: Vec::with_capacity(text.len() / 4),
            children: Vec::with_capacity(text.len() / 4),
            ..Tree::default()
        },
        pending: Vec::with_capacity(64),
        depth: 0,
        deepest: 0,
        read_again: 0,
        mode: Mode { grammar, in_template: false, interpolates: format != Format::Values, one_line: true },
    };
    let outcome = if format == Format::Template { reader.template_file() } else { reader.file(format) };
    outcome.map_err(|error| *error)?;
    let mut tree = reader.tree;
    tree.entries.shrink_to_fit();
    tree.kinds = tree.entries.iter().map(|entry| entry.kind).collect();
    // Until now `is_new_only_for_null` has said whether there is such a `null` at all.
    let (has_null, has_other) = (tree.is_new_only_for_null, tree.has_new_syntax);
    Ok(Tree { text, has_new_syntax: has_null || has_other, is_new_only_for_null: has_null && !has_other, ..tree })
}

/// How the text at the current place is read.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub grammar: Grammar,
    pub in_template: bool,
    /// 0.11 left `${` alone in variable blocks, descriptions and tfvars.
    pub interpolates: bool,
    /// A line break ends the expression.
    pub one_line: bool,
}

pub(super) struct Reader<'t> {
    pub text: &'t str,
    /// All of the text, or only as far as the end of the 0.11 heredoc being read.
    pub bytes: &'t [u8],
    pub at: usize,
    pub tree: Tree,
    /// Finished nodes that wait for their parent.
    pending: Vec<u32>,
    pub depth: usize,
    /// The greatest depth within the operation being read, which each further operator adds to.
    pub deepest: usize,
    /// How many bytes of keys turned out to be expressions, and were read again.
    read_again: usize,
    pub mode: Mode,
}

/// Where a node began.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub start: usize,
    pending: usize,
    entries: usize,
    children: usize,
}

impl<'t> Reader<'t> {
    fn file(&mut self, format: Format) -> Parsed {
        let mark = self.mark();
        self.items(if format == Format::Values { Kind::Object } else { Kind::Body })?;
        if self.at < self.bytes.len() {
            return self.fail("this `}` closes nothing");
        }
        self.finish(Kind::Body, mark);
        Ok(())
    }

    pub fn braces(&mut self, kind: Kind) -> Parsed {
        let mark = self.mark();
        self.at += 1;
        self.nested(Mode { one_line: true, ..self.mode }, |reader| reader.items(kind))?;
        if !self.eat(b'}') {
            return Err(error_at(mark.start, "this `{` is never closed"));
        }
        self.finish(kind, mark);
        Ok(())
    }

    fn items(&mut self, container: Kind) -> Parsed {
        loop {
            self.skip_lines()?;
            if matches!(self.peek(), None | Some(b'}')) {
                return Ok(());
            }
            self.item(container)?;
            self.skip_lines()?;
            self.eat(b',');
        }
    }

    fn item(&mut self, container: Kind) -> Parsed {
        let mark = self.mark();
        self.key()?;
        let is_named = |name: &str| {
            let key = self.tree.entries.last().map_or((0, 0), |key| key.name);
            self.bytes[key.0 as usize..key.1 as usize] == *name.as_bytes()
        };
        let is_plain_text = container == Kind::Body
            && match self.depth {
                0 => is_named("variable"),
                OPERATORS_PER_LEVEL => self.mode.interpolates && is_named("description") && self.in_output(),
                _ => false,
            };
        let outer = self.mode;
        self.mode.interpolates &= !is_plain_text;
        self.skip_lines()?;
        self.tree.has_new_syntax |= self.peek() == Some(b':');
        let kind = if self.eat(b'=') || self.eat(b':') {
            self.skip_lines()?;
            self.expression()?;
            Kind::Attribute
        } else {
            self.labels_and_braces(container, mark)?;
            Kind::Block
        };
        self.mode = outer;
        self.finish(kind, mark);
        Ok(())
    }

    /// Whether the top-level block being read is an output. Its key is the first pending non-item.
    fn in_output(&self) -> bool {
        let entry = |id: &u32| self.tree.entries[*id as usize];
        let is_item = |entry: &Entry| matches!(entry.kind, Kind::Attribute | Kind::Block);
        let before_key = self.pending.iter().rev().skip(1).map(entry);
        let key = before_key.skip_while(is_item).take_while(|entry| !is_item(entry)).last();
        key.is_some_and(|key| self.text[key.start as usize..key.end as usize].trim_matches('"') == "output")
    }

    fn labels_and_braces(&mut self, container: Kind, item: Mark) -> Parsed {
        while self.peek() != Some(b'{') {
            if self.peek() == Some(b'"') {
                self.quoted()?;
            } else if !self.name(true) {
                return Err(error_at(item.start, "expected `=` or `{` after this name"));
            }
            self.skip_lines()?;
        }
        self.braces(container)
    }

    fn key(&mut self) -> Parsed {
        let mark = self.mark();
        if self.peek() == Some(b'"') {
            self.quoted()?;
        } else if self.peek().is_some_and(|byte| byte.is_ascii_digit()) || !self.name(true) {
            return self.expression();
        }
        self.skip_spaces()?;
        let continues = matches!(self.peek(), Some(b'(' | b'[' | b'?' | b'+' | b'*')) || self.looking_at("::");
        if continues {
            // Keys inside keys would otherwise take exponential time.
            self.read_again += self.at - mark.start;
            if self.read_again > 8 * self.text.len() {
                return self.fail("keys are nested in keys too deeply");
            }
            self.rewind(mark);
            return self.expression();
        }
        Ok(())
    }

    /// Reads a name if one is next. HCL1 allows dots in keys.
    pub fn name(&mut self, dots: bool) -> bool {
        let mark = self.mark();
        if self.peek() == Some(b'-') || self.word(dots).is_empty() {
            return false;
        }
        self.finish(Kind::Name, mark);
        true
    }

    #[inline]
    pub fn word(&mut self, dots: bool) -> &'t str {
        let start = self.at;
        loop {
            self.skip_while(strings::is_word_byte);
            if dots && self.eat(b'.') {
                continue;
            }
            let wide = self.peek().filter(|byte| !byte.is_ascii()).and_then(|_| self.text[self.at..].chars().next());
            match wide.filter(|letter| letter.is_alphanumeric()) {
                Some(letter) => self.at += letter.len_utf8(),
                None => return &self.text[start..self.at],
            }
        }
    }

    #[inline]
    pub fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = &self.bytes[self.at..];
        self.at += rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
    }

    pub fn nested(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let outer = (self.mode, self.depth);
        self.mode = mode;
        let result = self.deepen(OPERATORS_PER_LEVEL).and_then(|()| read(self));
        (self.mode, self.depth) = outer;
        result
    }

    pub fn deepen(&mut self, amount: usize) -> Parsed {
        self.depth += amount;
        self.deepest = self.deepest.max(self.depth);
        if self.deepest > NESTING_LIMIT * OPERATORS_PER_LEVEL {
            return self.fail(&format!("nesting is deeper than the limit of {NESTING_LIMIT} levels"));
        }
        Ok(())
    }

    pub fn skip_spaces(&mut self) -> Parsed {
        self.skip(false)
    }

    pub fn skip_lines(&mut self) -> Parsed {
        self.skip(true)
    }

    #[inline(always)]
    pub fn skip(&mut self, line_breaks: bool) -> Parsed {
        // Most calls find nothing to skip, or only spaces.
        self.skip_while(|byte| byte == b' ' || (line_breaks && byte == b'\n'));
        if matches!(self.peek(), Some(b'\t' | b'#' | b'/')) { self.skip_with_comments(line_breaks) } else { Ok(()) }
    }

    fn skip_with_comments(&mut self, line_breaks: bool) -> Parsed {
        loop {
            let start = self.at;
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'\n') if line_breaks => self.at += 1,
                Some(b'#') => self.line_comment(),
                Some(b'/') if self.looking_at("//") => self.line_comment(),
                Some(b'/') if self.looking_at("/*") => {
                    let Some(length) = memchr::memmem::find(&self.bytes[start + 2..], b"*/") else {
                        return self.fail("this comment is never closed");
                    };
                    self.comment(start + length + 4);
                }
                _ => return Ok(()),
            }
        }
    }

    fn line_comment(&mut self) {
        let rest = &self.bytes[self.at..];
        self.comment(self.at + memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
    }

    fn comment(&mut self, end: usize) {
        // Looking ahead for an operator passes over a comment that is then read again.
        if self.tree.comments.last().is_none_or(|last| last.start < self.at) {
            self.tree.comments.push(Span::new(self.at, end));
        }
        self.at = end;
    }

    pub fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    pub fn looking_at(&self, text: &str) -> bool {
        self.bytes[self.at..].starts_with(text.as_bytes())
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, byte: u8) -> Parsed {
        self.skip_lines()?;
        if self.eat(byte) { Ok(()) } else { self.fail(&format!("expected `{}`", byte as char)) }
    }

    pub fn fail<T>(&self, message: &str) -> Parsed<T> {
        Err(error_at(self.at, message))
    }

    pub fn mark(&self) -> Mark {
        let (entries, children) = (self.tree.entries.len(), self.tree.children.len());
        Mark { start: self.at, pending: self.pending.len(), entries, children }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.at = mark.start;
        self.pending.truncate(mark.pending);
        self.tree.entries.truncate(mark.entries);
        self.tree.children.truncate(mark.children);
        let kept = self.tree.comments.partition_point(|comment| comment.start < mark.start);
        self.tree.comments.truncate(kept);
    }

    /// Makes a node of everything read since `mark`.
    #[inline(always)]
    pub fn finish(&mut self, kind: Kind, mark: Mark) {
        let id = self.tree.entries.len() as u32;
        let first_child = self.tree.children.len() as u32;
        let child_count = (self.pending.len() - mark.pending) as u32;
        let (start, end) = (mark.start as u32, self.at as u32);
        let name = match kind {
            Kind::Attribute | Kind::Block | Kind::Call => self.tree.entries[self.pending[mark.pending] as usize].name,
            Kind::Quoted => (start + 1, end - 1),
            Kind::Dot => (end - self.text[mark.start + 1..self.at].trim_ascii_start().len() as u32, end),
            _ => (start, end),
        };
        if child_count > 0 {
            self.adopt(id, mark);
        }
        let block_kind = match kind {
            Kind::Attribute | Kind::Block => BlockKind::named(&self.text[name.0 as usize..name.1 as usize]),
            _ => BlockKind::Other,
        };
        self.tree.entries.push(Entry {
            kind,
            block_kind,
            in_template: self.mode.in_template,
            legacy: self.mode.grammar == Grammar::Legacy && matches!(kind, Kind::Quoted | Kind::Heredoc),
            start,
            end,
            name,
            parent: NO_PARENT,
            first_child,
            child_count,
        });
        self.pending.push(id);
    }

    #[inline(always)]
    fn adopt(&mut self, parent: u32, mark: Mark) {
        for &child in &self.pending[mark.pending..] {
            self.tree.entries[child as usize].parent = parent;
            self.tree.children.push(child);
        }
        self.pending.truncate(mark.pending);
    }
}

#[cfg(test)]
mod tests;
