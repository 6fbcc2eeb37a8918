//! A tree's text as the tokens that spacing is decided between. The tree itself has no nodes for punctuation.

use super::{Kind, Node, Span, line_end, strings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// A name, a keyword or a number.
    Word,
    /// A quote, a heredoc's marker, or text between them.
    StringStart,
    Text,
    StringEnd,
    /// `${` or `%{`, and its `}`.
    SequenceStart,
    SequenceEnd,
    /// A bracket, or an operator or other punctuation of one character.
    Sign(u8),
    /// `==`, `<=`, `&&` and the like.
    LongOperator,
    Arrow,
    Ellipsis,
    /// One that starts with `#` or `//`.
    LineComment,
    BlockComment,
    LineBreak,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub sort: Sort,
    pub start: usize,
    pub text: &'t [u8],
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(self, sign: u8) -> bool {
        self.sort == Sort::Sign(sign)
    }

    /// 1 if it opens a pair of brackets, and -1 if it closes one.
    pub fn nesting(self) -> isize {
        match self.sort {
            Sort::SequenceStart | Sort::Sign(b'(' | b'[' | b'{') => 1,
            Sort::SequenceEnd | Sort::Sign(b')' | b']' | b'}') => -1,
            _ => 0,
        }
    }
}

/// Hands over every token of a node, in order.
pub(super) fn each<'t>(node: Node<'t>, take: &mut impl FnMut(Token<'t>)) {
    let (start, end, source) = (node.start(), node.end(), node.tree.text.as_bytes());
    let token = |sort, start, end| Token { sort, start, text: &source[start..end] };
    let (opener, closer) = match node.kind() {
        Kind::Name | Kind::Number | Kind::Bool | Kind::Null => return take(token(Sort::Word, start, end)),
        Kind::Text => return take(token(Sort::Text, start, end)),
        Kind::Quoted => (token(Sort::StringStart, start, start + 1), token(Sort::StringEnd, end - 1, end)),
        Kind::Heredoc => {
            let body = line_end(&node.tree.text, start) + 1;
            (
                token(Sort::StringStart, start, body),
                token(Sort::StringEnd, node.children().next_back().map_or(body, Node::end), end),
            )
        }
        Kind::Interpolation | Kind::Directive => {
            let (strips_before, strips_after) = (source[start + 2] == b'~', node.text().ends_with("~}"));
            (
                token(Sort::SequenceStart, start, start + 2 + usize::from(strips_before)),
                token(Sort::SequenceEnd, end - 1 - usize::from(strips_after), end),
            )
        }
        _ => return children_and_gaps(node, node.span(), take),
    };
    take(opener);
    children_and_gaps(node, Span::new(opener.end(), closer.start), take);
    take(closer);
}

fn children_and_gaps<'t>(node: Node<'t>, span: Span, take: &mut impl FnMut(Token<'t>)) {
    let mut at = span.start;
    for child in node.children() {
        gap(node.tree.text.as_bytes(), Span::new(at, child.start()), take);
        each(child, take);
        at = child.end();
    }
    gap(node.tree.text.as_bytes(), Span::new(at, span.end), take);
}

#[inline]
fn gap<'t>(source: &'t [u8], span: Span, take: &mut impl FnMut(Token<'t>)) {
    let mut at = span.start;
    while at < span.end {
        let rest = &source[at..span.end];
        let (sort, length) = match rest {
            [b' ' | b'\t', ..] => {
                at += 1;
                continue;
            }
            [b'\n', ..] => (Sort::LineBreak, 1),
            [b'#', ..] | [b'/', b'/', ..] => (Sort::LineComment, memchr::memchr(b'\n', rest).unwrap_or(rest.len())),
            [b'/', b'*', ..] => {
                (Sort::BlockComment, memchr::memmem::find(&rest[2..], b"*/").map_or(rest.len(), |inside| inside + 4))
            }
            [b'.', b'.', b'.', ..] => (Sort::Ellipsis, 3),
            [b'=', b'>', ..] => (Sort::Arrow, 2),
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => (Sort::LongOperator, 2),
            [first, ..] if first.is_ascii_punctuation() && *first != b'_' => (Sort::Sign(*first), 1),
            _ => {
                let is_end = |byte: u8| byte.is_ascii() && !strings::is_word_byte(byte);
                (Sort::Word, rest.iter().copied().position(is_end).unwrap_or(rest.len()).max(1))
            }
        };
        take(Token { sort, start: at, text: &rest[..length] });
        at += length;
    }
}
