//! Splits a line into commands and their words, much as a shell does. It accepts any text, since the line may be YAML
//! or Groovy around a command.

/// Stands for the output of a command, as `${NAME}` stands for a variable with no known value.
pub(super) const UNKNOWN: &str = "${?}";
const DEEPEST: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// Without its quotes.
    pub text: String,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Simple {
    pub words: Vec<Word>,
    /// What it prints goes to a pipe, a file or a variable.
    pub is_read: bool,
    /// The text of the commands that it is piped to.
    pub piped_to: String,
}

/// Each line with its number, and with those that a `\` continues it by.
pub(super) fn logical_lines(text: &str) -> Vec<(usize, &str)> {
    let (mut lines, mut start, mut end, mut first) = (Vec::new(), 0, 0, 1);
    for (above, line) in text.split_inclusive('\n').enumerate() {
        end += line.len();
        if !line.ends_with("\\\n") || end == text.len() {
            lines.push((first, text[start..end].trim_end_matches('\n')));
            (start, first) = (end, above + 2);
        }
    }
    lines
}

/// The commands of a line, and of the `$(...)` and the quoted scripts in it.
pub(super) fn commands(text: &str, line: usize) -> Vec<Simple> {
    let mut found = Vec::new();
    Reader { rest: text, line, found: &mut found, depth: 0, is_read: false }.read();
    found
}

/// Whether a command only shows its words, or a YAML key only labels a step.
pub(super) fn is_prose(word: &str) -> bool {
    let word = word.trim_start_matches(['@', '-']).to_lowercase();
    ["echo", "printf", "write-host", "rem", "name:", "displayname:", "description:", "desc:", "label:"]
        .contains(&&*word)
}

struct Reader<'r> {
    rest: &'r str,
    line: usize,
    found: &'r mut Vec<Simple>,
    depth: usize,
    is_read: bool,
}

impl Reader<'_> {
    fn read(&mut self) {
        let mut command = Simple::default();
        while let Some(next) = self.skip_blanks() {
            match next {
                '#' => break,
                '/' if self.rest.starts_with("// ") => break,
                ';' | '&' | '|' | '(' | ')' => {
                    self.rest = &self.rest[1..];
                    if next == '|' && !self.rest.starts_with('|') {
                        command.is_read = true;
                        self.rest.split([';', '&']).next().unwrap_or_default().clone_into(&mut command.piped_to);
                    }
                    self.end(std::mem::take(&mut command));
                }
                '<' | '>' => {
                    let is_of_errors = command.words.pop_if(|last| last.text == "2").is_some();
                    self.rest = self.rest.trim_start_matches(['<', '>', '&']);
                    self.skip_blanks();
                    let target = self.word();
                    command.is_read |= next == '>' && !is_of_errors && target.text != "/dev/null";
                }
                _ => command.words.push(self.word()),
            }
        }
        self.end(command);
    }

    fn skip_blanks(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while let Some(rest) = self.rest.strip_prefix("\\\n") {
            (self.rest, self.line) = (rest.trim_start(), self.line + 1);
        }
        self.rest.chars().next()
    }

    fn end(&mut self, mut command: Simple) {
        command.is_read |= self.is_read;
        if !command.words.iter().take(2).any(|word| is_prose(&word.text)) {
            // `sh "terraform init"` and `bash -c '...'` hold a script in one word.
            for word in command.words.iter().filter(|word| word.text.contains(' ')) {
                self.read_inner(&word.text, word.line, command.is_read);
            }
            self.found.push(command);
        }
    }

    fn read_inner(&mut self, text: &str, line: usize, is_read: bool) {
        if self.depth < DEEPEST {
            Reader { rest: text, line, found: self.found, depth: self.depth + 1, is_read }.read();
        }
    }

    fn word(&mut self) -> Word {
        let (mut word, mut quote) = (Word { text: String::new(), line: self.line }, None);
        while let Some(next) = self.rest.chars().next() {
            if quote.is_none() && (next.is_whitespace() || ";&|()<>".contains(next) || self.rest.starts_with("\\\n")) {
                break;
            }
            self.rest = &self.rest[next.len_utf8()..];
            match (next, quote) {
                ('\'' | '"', None) => quote = Some(next),
                _ if quote == Some(next) => quote = None,
                ('\n', _) => self.line += 1,
                (_, Some('\'')) => word.text.push(next),
                ('\\', _) if self.rest.starts_with(['"', '\'', '\\', '$', '`', ' ']) => {
                    word.text.push_str(&self.rest[..1]);
                    self.rest = &self.rest[1..];
                }
                ('`', _) => word.text.push_str(self.substitution(self.rest.find('`'))),
                ('$', _) if self.rest.starts_with('(') => {
                    self.rest = &self.rest[1..];
                    word.text.push_str(self.substitution(closing(self.rest)));
                }
                _ => word.text.push(next),
            }
        }
        word
    }

    /// Reads the command that ends at `end`, or with the line.
    fn substitution(&mut self, end: Option<usize>) -> &'static str {
        let inner = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = end.map_or("", |end| &self.rest[end + 1..]);
        self.read_inner(inner, self.line, true);
        self.line += inner.matches('\n').count();
        UNKNOWN
    }
}

/// Where the parenthesis closes that was opened before this text.
fn closing(text: &str) -> Option<usize> {
    let mut open = 1;
    text.bytes().position(|byte| {
        open += i32::from(byte == b'(') - i32::from(byte == b')');
        open == 0
    })
}
