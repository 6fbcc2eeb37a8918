//! Reads expressions. HIL's operators bind as HCL2's do, so one grammar serves both.

use super::reader::{Mark, Mode, Parsed, Reader};
use super::{Kind, Op, Precedence};

impl Reader<'_> {
    pub fn expression(&mut self) -> Parsed {
        let mark = self.mark();
        self.operation(Precedence::Conditional)?;
        if self.next_is(|reader| reader.eat(b'?').then_some(()))?.is_none() {
            return Ok(());
        }
        self.nested(self.mode, |reader| {
            reader.skip_lines()?;
            reader.expression()?;
            reader.expect(b':')?;
            reader.skip_lines()?;
            reader.expression()
        })?;
        self.finish_computed(Kind::Conditional, mark);
        Ok(())
    }

    /// Takes what `accept` finds after any spaces, or stays at the end of the expression so far.
    #[inline(always)]
    fn next_is<T>(&mut self, accept: impl FnOnce(&mut Self) -> Option<T>) -> Parsed<Option<T>> {
        // Most expressions end at once.
        if matches!(self.peek(), Some(b'}' | b',' | b')' | b']')) || (self.mode.one_line && self.peek() == Some(b'\n'))
        {
            return Ok(None);
        }
        let end = self.at;
        self.skip(!self.mode.one_line)?;
        let found = accept(self);
        if found.is_none() {
            self.at = end;
        }
        Ok(found)
    }

    fn operation(&mut self, looser: Precedence) -> Parsed {
        let (mark, depth) = (self.mark(), self.depth);
        let outer_deepest = std::mem::replace(&mut self.deepest, depth);
        self.operand()?;
        while let Some(op) = self.next_is(|reader| reader.operator().filter(|op| op.precedence() > looser))? {
            self.deepest += 1;
            self.deepen(1)?;
            self.skip_lines()?;
            self.operation(op.precedence())?;
            self.finish_computed(Kind::Binary(op), mark);
        }
        (self.depth, self.deepest) = (depth, self.deepest.max(outer_deepest));
        Ok(())
    }

    fn operator(&mut self) -> Option<Op> {
        let (op, length) = match (self.peek()?, self.bytes.get(self.at + 1)) {
            (b'|', Some(b'|')) => (Op::Or, 2),
            (b'&', Some(b'&')) => (Op::And, 2),
            (b'=', Some(b'=')) => (Op::Equal, 2),
            (b'!', Some(b'=')) => (Op::NotEqual, 2),
            (b'<', Some(b'=')) => (Op::LessOrEqual, 2),
            (b'>', Some(b'=')) => (Op::GreaterOrEqual, 2),
            (b'<', _) => (Op::Less, 1),
            (b'>', _) => (Op::Greater, 1),
            (b'+', _) => (Op::Add, 1),
            (b'-', _) => (Op::Subtract, 1),
            (b'*', _) => (Op::Multiply, 1),
            (b'/', _) => (Op::Divide, 1),
            (b'%', _) => (Op::Modulo, 1),
            _ => return None,
        };
        self.at += length;
        Some(op)
    }

    #[inline]
    fn operand(&mut self) -> Parsed {
        let mark = self.mark();
        let kind = match self.peek() {
            Some(b'!') => Kind::Not,
            Some(b'-') => Kind::Negate,
            _ => return self.traversal(),
        };
        self.at += 1;
        self.skip_lines()?;
        self.nested(self.mode, Self::operand)?;
        self.finish(kind, mark);
        Ok(())
    }

    fn traversal(&mut self) -> Parsed {
        let mark = self.mark();
        let is_reference = self.term()?;
        let mut has_steps = false;
        let mut is_plain_name = is_reference;
        while let Some(opener) = self.next_is(Self::step_opener)? {
            // HIL takes dots and then one index, and only after a name.
            self.tree.has_new_syntax |= !is_plain_name;
            is_plain_name &= opener == b'.';
            self.step(opener)?;
            has_steps = true;
        }
        if is_reference || has_steps {
            self.finish_computed(Kind::Traversal, mark);
        }
        Ok(())
    }

    fn step_opener(&mut self) -> Option<u8> {
        self.peek().filter(|&byte| byte == b'[' || (byte == b'.' && !self.looking_at("...")))
    }

    fn step(&mut self, opener: u8) -> Parsed {
        let mark = self.mark();
        self.at += 1;
        self.skip(opener == b'[' || !self.mode.one_line)?;
        let kind = match (opener, self.eat(b'*')) {
            (b'.', true) => Kind::Splat,
            (b'.', false) => self.step_name()?,
            (_, true) => Kind::Splat,
            (_, false) => self.bracketed(Self::expression).map(|()| Kind::Index)?,
        };
        if opener == b'[' {
            self.tree.has_new_syntax |= kind == Kind::Splat;
            self.expect(b']')?;
        }
        self.finish(kind, mark);
        Ok(())
    }

    fn step_name(&mut self) -> Parsed<Kind> {
        let start = self.at;
        let name = self.word(false);
        let digits = name.bytes().take_while(u8::is_ascii_digit).count();
        if name.is_empty() {
            return self.fail("expected a name after `.`");
        }
        // `a.0-1` subtracts, but `a.2-web` is one of 0.11's names.
        let subtracts = name[digits..].starts_with('-') && !name.contains(char::is_alphabetic);
        if digits > 0 && subtracts {
            self.at = start + digits;
        }
        Ok(Kind::Dot)
    }

    /// Reads what a traversal may start with, and says whether it was a bare name.
    fn term(&mut self) -> Parsed<bool> {
        let mark = self.mark();
        match self.peek() {
            Some(b'"') => self.quoted()?,
            Some(b'<') if self.looking_at("<<") => self.heredoc()?,
            Some(b'0'..=b'9' | b'.') => self.number()?,
            Some(b'(') => {
                self.at += 1;
                self.bracketed(Self::expression)?;
                self.expect(b')')?;
                self.finish_computed(Kind::Paren, mark);
            }
            Some(opener @ (b'[' | b'{')) => self.collection(opener)?,
            _ => return self.word_term(),
        }
        Ok(false)
    }

    fn word_term(&mut self) -> Parsed<bool> {
        let mark = self.mark();
        let word = self.word(false);
        if word.is_empty() {
            return self.fail("expected a name or a value");
        }
        while self.looking_at("::") {
            self.at += 2;
            self.word(false);
        }
        if let "true" | "false" | "null" = word
            && !self.looking_at(".")
        {
            self.tree.has_new_syntax |= word == "null" && self.mode.in_template;
            self.tree.is_new_only_for_null |= word == "null" && !self.mode.in_template;
            self.finish(if word == "null" { Kind::Null } else { Kind::Bool }, mark);
            return Ok(false);
        }
        self.finish(Kind::Name, mark);
        if self.next_is(|reader| reader.eat(b'(').then_some(()))?.is_none() {
            return Ok(true);
        }
        self.list(b')')?;
        self.finish_computed(Kind::Call, mark);
        Ok(false)
    }

    /// HCL1's spellings (`0x1F`, `.5`, `1.`) are taken too.
    fn number(&mut self) -> Parsed {
        let mark = self.mark();
        let digits = |reader: &mut Self, radix| {
            while reader.peek().is_some_and(|byte| (byte as char).is_digit(radix)) {
                reader.at += 1;
            }
        };
        if self.looking_at("0x") || self.looking_at("0X") {
            self.at += 2;
            digits(self, 16);
        } else {
            digits(self, 10);
            if !self.looking_at("...") && self.eat(b'.') {
                digits(self, 10);
            }
            if self.eat(b'e') || self.eat(b'E') {
                let _signed = self.eat(b'+') || self.eat(b'-');
                digits(self, 10);
            }
        }
        if super::old_literals::number_value(&self.text[mark.start..self.at]).is_none() {
            self.at = mark.start;
            return self.fail("this is not a number");
        }
        self.finish(Kind::Number, mark);
        Ok(())
    }

    fn collection(&mut self, opener: u8) -> Parsed {
        let mark = self.mark();
        self.tree.has_new_syntax |= self.mode.in_template;
        self.at += 1;
        if self.starts_for()? {
            self.tree.has_new_syntax = true;
            self.bracketed(|reader| reader.for_expression(opener))?;
            self.finish(Kind::For, mark);
        } else if opener == b'[' {
            self.list(b']')?;
            self.finish(Kind::Tuple, mark);
        } else {
            self.rewind(mark);
            self.braces(Kind::Object)?;
        }
        Ok(())
    }

    /// Takes the word `for`, unless it is a key.
    fn starts_for(&mut self) -> Parsed<bool> {
        self.skip_lines()?;
        let start = self.at;
        if self.looking_at("for") && self.word(true) == "for" {
            self.skip_lines()?;
            if self.peek().is_some_and(|byte| !b"={\":".contains(&byte)) {
                return Ok(true);
            }
        }
        self.at = start;
        Ok(false)
    }

    fn for_expression(&mut self, opener: u8) -> Parsed {
        self.for_clause()?;
        self.expect(b':')?;
        self.skip_lines()?;
        self.expression()?;
        if opener == b'{' {
            self.expect(b'=')?;
            self.expect(b'>')?;
            self.skip_lines()?;
            self.expression()?;
            self.ellipsis()?;
        }
        self.skip_lines()?;
        if self.looking_at("if") {
            self.at += 2;
            self.skip_lines()?;
            self.expression()?;
        }
        self.expect(if opener == b'{' { b'}' } else { b']' })
    }

    /// Reads `key, value in collection`.
    pub fn for_clause(&mut self) -> Parsed {
        self.tree.binds_names = true;
        loop {
            self.skip_lines()?;
            if !self.name(false) {
                return self.fail("expected a name after `for`");
            }
            self.skip_lines()?;
            if !self.eat(b',') {
                break;
            }
        }
        if self.word(false) != "in" {
            return self.fail("expected `in`");
        }
        self.skip_lines()?;
        self.expression()
    }

    fn ellipsis(&mut self) -> Parsed {
        self.skip_lines()?;
        if self.looking_at("...") {
            self.at += 3;
            self.tree.has_new_syntax = true;
        }
        self.skip_lines()
    }

    fn list(&mut self, closer: u8) -> Parsed {
        self.bracketed(|reader| {
            while !reader.eat(closer) {
                reader.expression()?;
                let after_heredoc = reader.tree.entries.last().is_some_and(|last| last.kind == Kind::Heredoc);
                reader.ellipsis()?;
                // HCL1 needs no comma after a heredoc.
                if !reader.eat(b',') && !after_heredoc && reader.peek() != Some(closer) {
                    return reader.fail(&format!("expected `,` or `{}`", closer as char));
                }
                reader.skip_lines()?;
            }
            Ok(())
        })
    }

    fn bracketed(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.nested(Mode { one_line: false, ..self.mode }, |reader| {
            reader.skip_lines()?;
            read(reader)
        })
    }

    /// 0.11 computed only inside `${...}`.
    fn finish_computed(&mut self, kind: Kind, mark: Mark) {
        self.tree.has_new_syntax |= !self.mode.in_template;
        self.finish(kind, mark);
    }
}
