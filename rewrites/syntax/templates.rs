//! Reads quoted strings and heredocs, which is where the two grammars disagree.

use super::reader::{Grammar, Mark, Mode, Parsed, Reader, SyntaxError, error_at};
use super::{Kind, old_literals, strings};

/// What ends the template being read.
#[derive(Clone, Copy)]
enum End<'t> {
    Quote,
    /// A line that holds only this marker.
    Marker(&'t str),
    Input,
}

impl<'t> Reader<'t> {
    pub fn quoted(&mut self) -> Parsed {
        if self.plain_quoted() {
            return Ok(());
        }
        self.by_either_grammar(|reader| {
            let mark = reader.mark();
            reader.at += 1;
            reader.parts(End::Quote, mark)?;
            reader.at += 1;
            reader.finish(Kind::Quoted, mark);
            Ok(())
        })
    }

    /// Reads a string such as `"web"`, on which the grammars agree. Most are like that.
    fn plain_quoted(&mut self) -> bool {
        let string = self.mark();
        self.at += 1;
        let text = self.mark();
        self.skip_plain_text();
        if self.peek() != Some(b'"') {
            self.at = string.start;
            return false;
        }
        if self.at > text.start {
            self.finish(Kind::Text, text);
        }
        self.at += 1;
        self.finish(Kind::Quoted, string);
        self.tree.has_legacy_strings |= self.mode.grammar == Grammar::Legacy;
        true
    }

    pub fn heredoc(&mut self) -> Parsed {
        self.by_either_grammar(|reader| {
            let mark = reader.mark();
            reader.at += 2;
            let flush = reader.eat(b'-');
            let marker = reader.word(false);
            let modern = reader.mode.grammar == Grammar::Modern;
            if marker.is_empty() || (modern && !strings::is_identifier(marker)) || !reader.eat(b'\n') {
                reader.at = mark.start;
                return reader.fail("expected a heredoc's marker and then a line break");
            }
            if modern {
                reader.parts(End::Marker(marker), mark)?;
                reader.skip_spaces()?;
            } else {
                reader.legacy_heredoc_body(marker, flush, mark)?;
            }
            reader.at += marker.len();
            reader.finish(Kind::Heredoc, mark);
            Ok(())
        })
    }

    pub fn template_file(&mut self) -> Parsed {
        let mark = self.mark();
        self.parts(End::Input, mark)?;
        self.finish(Kind::Heredoc, mark);
        Ok(())
    }

    fn by_either_grammar(&mut self, read: impl Fn(&mut Self) -> Parsed) -> Parsed {
        let (mark, mode, had_new_syntax) = (self.mark(), self.mode, self.tree.has_new_syntax);
        self.tree.has_legacy_strings |= mode.grammar == Grammar::Legacy;
        let Err(error) = read(self) else { return Ok(()) };
        // Only the outermost string tries again, or nested ones would take exponential time.
        if mode.grammar == Grammar::Legacy || mode.in_template {
            return Err(error);
        }
        self.rewind(mark);
        self.tree.has_new_syntax = had_new_syntax;
        self.tree.has_legacy_strings = true;
        self.mode.grammar = Grammar::Legacy;
        let retried = read(self);
        self.mode = mode;
        retried.map_err(|_| error)
    }

    /// 0.11 finds the end first, and only then looks for interpolations.
    fn legacy_heredoc_body(&mut self, marker: &str, flush: bool, heredoc: Mark) -> Parsed {
        let Some(length) = old_literals::heredoc_length(&self.text[self.at..self.bytes.len()], marker, flush) else {
            return Err(never_closed(heredoc));
        };
        let all = self.bytes;
        self.bytes = &all[..self.at + length];
        let result = self.parts(End::Input, heredoc);
        self.bytes = all;
        result
    }

    fn parts(&mut self, end: End<'t>, string: Mark) -> Parsed {
        // The directives still open, or in 0.11 the braces of a `$${...}` still open.
        let mut open = 0;
        loop {
            let mark = self.mark();
            let at_end = match self.mode.grammar {
                Grammar::Modern => self.modern_text(end),
                Grammar::Legacy => self.legacy_text(end, &mut open),
            }?
            .ok_or_else(|| never_closed(string))?;
            if self.at > mark.start {
                self.finish(Kind::Text, mark);
            }
            if !at_end {
                self.sequence(&mut open)?;
            } else if open > 0 {
                return self.fail("a `%{ if }` or `%{ for }` is never closed");
            } else {
                return Ok(());
            }
        }
    }

    /// Passes over text, and says whether the template ends there or a sequence starts.
    fn modern_text(&mut self, end: End<'t>) -> Parsed<Option<bool>> {
        let quoted = matches!(end, End::Quote);
        loop {
            if let End::Marker(marker) = end
                && self.bytes[self.at - 1] == b'\n'
                && self.text[self.at..super::line_end(self.text, self.at)].trim_matches([' ', '\t']) == marker
            {
                return Ok(Some(true));
            }
            self.skip_plain_text();
            match self.peek() {
                None => return Ok(matches!(end, End::Input).then_some(true)),
                Some(b'"') if quoted => return Ok(Some(true)),
                Some(b'\n') if quoted => return Ok(None),
                Some(b'\\') if quoted => match strings::escape(&self.text[self.at..]) {
                    Some((_, length)) => self.at += length,
                    None => return self.fail("this escape is not valid"),
                },
                _ if self.looking_at("$${") || self.looking_at("%%{") => self.at += 3,
                _ if self.looking_at("${") || self.looking_at("%{") => return Ok(Some(false)),
                _ => self.at += 1,
            }
        }
    }

    fn skip_plain_text(&mut self) {
        const IS_SPECIAL: [bool; 256] = strings::byte_set(b"\"\n\\$%{}");
        self.skip_while(|byte| !IS_SPECIAL[usize::from(byte)]);
    }

    fn legacy_text(&mut self, end: End<'t>, open_braces: &mut usize) -> Parsed<Option<bool>> {
        let quoted = matches!(end, End::Quote);
        // HCL1 counts braces from any `${`, escaped or not. In a nested string only HIL is at work.
        let counts_braces = quoted && !self.mode.in_template;
        loop {
            self.skip_plain_text();
            let Some(byte) = self.peek() else { return Ok((!quoted).then_some(true)) };
            let mut length = 1;
            match byte {
                b'"' if quoted && *open_braces == 0 => return Ok(Some(true)),
                b'\n' if counts_braces && *open_braces == 0 => return Ok(None),
                b'\\' if quoted && *open_braces == 0 => match old_literals::escape(&self.text[self.at..]) {
                    Some((_, escape_length)) => length = escape_length,
                    None => return self.fail("this escape is not valid"),
                },
                b'$' if self.mode.interpolates && self.looking_at("${") => return Ok(Some(false)),
                b'$' if self.mode.interpolates && self.looking_at("$$") => length = 2,
                b'{' if counts_braces && (*open_braces > 0 || self.bytes[self.at - 1] == b'$') => *open_braces += 1,
                b'}' if *open_braces > 0 => *open_braces -= 1,
                // 0.11 had no directives, but nobody means `%{ if var.on }` as text, so it is a sign of newer code.
                b'%' => self.tree.has_new_syntax |= self.looking_at_directive_with_reference(),
                _ => {}
            }
            self.at += length;
        }
    }

    fn looking_at_directive_with_reference(&self) -> bool {
        let Some(rest) = self.text[self.at..].strip_prefix("%{") else { return false };
        let directive = rest.split(['}', '%']).next().unwrap_or(rest).trim_start_matches(['~', ' ']);
        (directive.starts_with("if ") || directive.starts_with("for "))
            && (directive.contains("var.") || directive.contains("local."))
    }

    /// Reads one `${...}` or `%{...}`.
    fn sequence(&mut self, open_directives: &mut usize) -> Parsed {
        let mark = self.mark();
        let kind = if self.peek() == Some(b'$') { Kind::Interpolation } else { Kind::Directive };
        self.at += 2;
        self.tree.has_new_syntax |= self.eat(b'~');
        self.nested(Mode { in_template: true, one_line: false, ..self.mode }, |reader| {
            reader.skip_lines()?;
            if kind == Kind::Interpolation { reader.expression() } else { reader.directive(open_directives) }
        })?;
        self.skip_lines()?;
        self.tree.has_new_syntax |= self.eat(b'~');
        self.expect(b'}')?;
        self.finish(kind, mark);
        Ok(())
    }

    fn directive(&mut self, open: &mut usize) -> Parsed {
        match self.word(false) {
            "if" => {
                *open += 1;
                self.skip_lines()?;
                self.expression()?;
            }
            "for" => {
                *open += 1;
                self.for_clause()?;
            }
            "else" if *open > 0 => {}
            "endif" | "endfor" if *open > 0 => *open -= 1,
            _ => return self.fail("this is not a template directive"),
        }
        self.tree.has_new_syntax = true;
        Ok(())
    }
}

fn never_closed(string: Mark) -> Box<SyntaxError> {
    error_at(string.start, "this string is never closed")
}
