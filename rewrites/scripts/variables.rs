//! Fills in the variables that a script sets once, such as `TF = terraform`, and spells every other as `${NAME}`.

use std::collections::BTreeMap;

/// Values that name each other could otherwise grow without end.
const DEEPEST: usize = 4;
const LONGEST: usize = 1 << 14;

pub(super) struct Variables {
    /// `None` for one that has several values.
    values: BTreeMap<String, Option<String>>,
    is_make: bool,
}

fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl Variables {
    pub fn new(lines: &[(usize, &str)], is_make: bool) -> Self {
        let mut values = BTreeMap::new();
        for (name, value) in lines.iter().filter_map(|(_, line)| assignment(line, is_make)) {
            values.entry(name.to_owned()).and_modify(|earlier| *earlier = None).or_insert(value);
        }
        Self { values, is_make }
    }

    pub fn expand(&self, line: &str) -> String {
        let mut text = String::new();
        self.expand_into(&mut text, line, 0);
        text
    }

    fn expand_into(&self, text: &mut String, mut rest: &str, depth: usize) {
        while let Some((before, after)) = rest.split_once('$').filter(|_| text.len() < LONGEST) {
            text.push_str(before);
            // make hands `$$` to the shell as `$`.
            let (is_for_make, after) = after.strip_prefix('$').map_or((self.is_make, after), |after| (false, after));
            let Some((name, further)) = reference(after, is_for_make) else {
                text.push('$');
                rest = after.strip_prefix("(shell ").inspect(|_| text.push('(')).unwrap_or(after);
                continue;
            };
            match self.values.get(name).and_then(Option::as_ref).filter(|_| depth < DEEPEST) {
                Some(value) => self.expand_into(text, value, depth + 1),
                None => text.push_str(&format!("${{{name}}}")),
            }
            rest = further;
        }
        if text.len() < LONGEST {
            text.push_str(rest);
        }
    }
}

/// The name of the variable that follows a `$`, and the text after it.
fn reference(text: &str, is_for_make: bool) -> Option<(&str, &str)> {
    let bracketed = |open: &str, close: &str| text.strip_prefix(open)?.split_once(close);
    if let Some((expression, rest)) = bracketed("{{", "}}") {
        return Some((expression.trim().rsplit(|c| !is_name_part(c)).next()?, rest));
    }
    if let Some((inner, rest)) = bracketed("{", "}") {
        return Some((inner.split(|c| !is_name_part(c)).next()?, rest));
    }
    if let Some((name, rest)) = bracketed("(", ")") {
        // Azure Pipelines spells a variable as make does. In a shell this is a command with no arguments.
        let is_variable = name.chars().all(is_name_part) && (is_for_make || name.chars().any(char::is_uppercase));
        return is_variable.then_some((name, rest));
    }
    let length =
        if text.starts_with(['@', '*', '<']) { 1 } else { text.find(|c| !is_name_part(c)).unwrap_or(text.len()) };
    (length > 0).then(|| text.split_at(length))
}

/// `NAME = VALUE` as make, a shell or YAML writes it. The value is `None` if the script does not settle it.
fn assignment(line: &str, is_make: bool) -> Option<(&str, Option<String>)> {
    let line = line.trim().trim_start_matches("export ").trim_start_matches("readonly ");
    let (name, rest) = line.split_at(line.find(|c| !is_name_part(c)).filter(|at| *at > 0)?);
    let operators = [":=", "?=", "+=", "=", ": "];
    let (operator, value) = operators.iter().find_map(|sign| Some((*sign, rest.trim_start().strip_prefix(sign)?)))?;
    (operator != ": " || (!is_make && !name.chars().any(char::is_lowercase))).then_some(())?;
    let value = value.split(" #").next().unwrap_or(value).replace("\\\n", " ");
    let value = value.trim();
    let unquoted = ['"', '\''].iter().find_map(|quote| value.strip_prefix(*quote)?.strip_suffix(*quote));
    // `STAGE=prod terraform plan` sets it for one command, and a command in a value is found on its own line.
    let is_for_one_command = !is_make && operator == "=" && unquoted.is_none() && value.contains(' ');
    let runs_a_command = value.contains('`') || value.contains("$(shell") || (!is_make && value.contains("$("));
    // `STAGE ?= dev` is there to be set to each stage. A program, a file or an option is worth knowing all the same.
    let is_a_choice = operator == "?=" && !value.contains("terra") && !value.contains('.') && !value.starts_with('-');
    let is_known = operator != "+=" && !is_for_one_command && !runs_a_command && !is_a_choice;
    Some((name, is_known.then(|| unquoted.filter(|_| !is_make).unwrap_or(value).to_owned())))
}
