//! Finds the Terraform commands among a script's lines, each with its options and the folder that it runs in.

use super::variables::Variables;
use super::words::{self, Simple, Word};

const NAMES: [&str; 22] = [
    "0.12checklist",
    "0.12upgrade",
    "0.13upgrade",
    "apply",
    "console",
    "destroy",
    "env",
    "get",
    "graph",
    "import",
    "init",
    "output",
    "plan",
    "push",
    "refresh",
    "show",
    "state",
    "taint",
    "untaint",
    "validate",
    "version",
    "workspace",
];

/// A line with none of these neither runs Terraform nor changes its folder, and most lines have none.
const WORTH_READING: [&str; 10] = ["terra", "TERRA", "tofu", "TF", "tf", "cd", "pushd", "popd", "dir", "Dir"];

/// These take the next word as their value, unless they have a `=`.
const WITH_A_VALUE: [&str; 17] = [
    "backend-config",
    "backup",
    "config",
    "from-module",
    "lock-timeout",
    "module",
    "module-depth",
    "out",
    "parallelism",
    "plugin-dir",
    "provider",
    "replace",
    "state",
    "state-out",
    "target",
    "var",
    "var-file",
];

/// One run of Terraform. In its texts, `${NAME}` is a variable whose value the script does not settle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    pub line: usize,
    /// Such as `plan`. Empty for a line that only sets `TF_VAR_NAME`, which counts as a `-var`.
    pub name: String,
    /// Each option's name, without its hyphens, and its value.
    pub options: Vec<(Word, String)>,
    pub operands: Vec<String>,
    /// What a `cd` or `-chdir` names.
    pub folder: Option<String>,
    /// No `cd` on another line may have moved it.
    pub has_plain_folder: bool,
    /// What it prints goes to a pipe, a file or a variable.
    pub is_read: bool,
    pub piped_to: String,
}

impl Command {
    pub fn values_of<'c>(&'c self, option: &'c str) -> impl Iterator<Item = &'c str> {
        self.options.iter().filter(move |(name, _)| name.text == option).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, option: &str) -> bool {
        self.values_of(option).next().is_some()
    }

    /// The name in `workspace select NAME` or `workspace new NAME`.
    pub fn workspace(&self) -> Option<&str> {
        match (self.name.as_str(), &self.operands[..]) {
            ("workspace" | "env", [verb, name, ..]) if verb == "select" || verb == "new" => Some(name),
            _ => None,
        }
    }

    /// The operand that names the module's folder, if it may be one. That of `apply` may be a plan instead.
    pub fn folder_operand(&self) -> Option<&str> {
        let takes_one = ["apply", "console", "destroy", "get", "init", "plan", "refresh"].contains(&self.name.as_str());
        self.operands.last().filter(|_| takes_one).map(String::as_str)
    }
}

pub(super) fn find(lines: &[(usize, &str)], variables: &Variables, is_make: bool) -> Vec<Command> {
    let (mut found, mut folder, mut has_moved) = (Vec::new(), None, false);
    for (number, line) in lines {
        // make gives each line a shell of its own.
        if is_make {
            folder = None;
        }
        let mut has_moved_here = false;
        let line = variables.expand(line);
        if !WORTH_READING.iter().any(|word| line.contains(word)) {
            continue;
        }
        for simple in words::commands(&line, *number) {
            if let Some(new) = change_of_folder(&simple.words) {
                (folder, has_moved_here, has_moved) = (new, !has_moved || is_make, true);
            }
            for mut command in values_from_environment(&simple.words).into_iter().chain(terraform_command(simple)) {
                command.has_plain_folder = has_moved_here || is_make || !has_moved;
                command.folder = match (&folder, command.folder) {
                    (Some(outer), Some(inner)) => Some(format!("{outer}/{inner}")),
                    (outer, inner) => inner.or(outer.clone()),
                };
                found.push(command);
            }
        }
    }
    found
}

/// The folder that a `cd`, or a CI step's setting, leads to. The inner `None` is the way back.
fn change_of_folder(words: &[Word]) -> Option<Option<String>> {
    let is_change = |word: &Word| {
        let keys = ["cd", "pushd", "popd", "dir:", "working-directory:", "working_directory:", "workingDirectory:"];
        keys.contains(&word.text.trim_start_matches('@'))
    };
    let at = words.iter().take(3).position(is_change)?;
    Some(words.get(at + 1).map(|folder| folder.text.clone()).filter(|folder| folder != "-"))
}

/// `TF_VAR_tags='{ ... }'` in a shell, and `TF_VAR_tags: '{ ... }'` in YAML. Only a map matters.
fn values_from_environment(words: &[Word]) -> Option<Command> {
    let setting = |(at, word): (usize, &Word)| {
        let (name, value) =
            word.text.strip_prefix("TF_VAR_")?.split_once(['=', ':']).or(Some((&word.text[7..], "")))?;
        let later =
            words[at + 1..].iter().map(|word| word.text.as_str()).filter(|word| !word.ends_with('=') || word.len() > 2);
        let value = if value.is_empty() { Vec::from_iter(later).join(" ") } else { value.to_owned() };
        value.starts_with('{').then(|| (Word { text: "var".into(), line: word.line }, format!("{name}={value}")))
    };
    let options = Vec::from_iter(words.iter().enumerate().filter_map(setting));
    Some(Command { line: options.first()?.0.line, options, ..Command::default() })
}

fn is_program(word: &str) -> bool {
    let word = word.trim_start_matches(['@', '-', '+']);
    // A container's image may have a tag.
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    match name.strip_prefix("${").and_then(|name| name.strip_suffix('}')).map(str::to_uppercase) {
        Some(variable) => ["TF", "TF_BIN", "TF_CMD"].contains(&&*variable) || variable.starts_with("TERRAFORM"),
        None => ["terraform", "terragrunt", "tofu"]
            .contains(&name.split(':').next().unwrap_or(name).trim_end_matches(".exe")),
    }
}

fn terraform_command(Simple { words, is_read, piped_to }: Simple) -> Option<Command> {
    let (start, name) = (0..words.len()).filter(|at| is_program(&words[*at].text)).find_map(|at| {
        let name = (at + 1..words.len()).find(|next| !words[*next].text.starts_with("-chdir="))?;
        NAMES.contains(&&*words[name].text).then_some((at, name))
    })?;
    let folder = words[start + 1].text.strip_prefix("-chdir=").map(str::to_owned);
    let (line, name, mut rest) = (words[start].line, words[name].text.clone(), words.into_iter().skip(name + 1));
    let mut command = Command { line, name, folder, is_read, piped_to, ..Command::default() };
    while let Some(word) = rest.next() {
        let Some(option) = word.text.strip_prefix('-').map(|option| option.trim_start_matches('-')) else {
            command.operands.push(word.text);
            continue;
        };
        let (name, value) = match option.split_once('=') {
            Some((name, value)) => (name, value.to_owned()),
            None if WITH_A_VALUE.contains(&option) => (option, rest.next().map(|value| value.text).unwrap_or_default()),
            None => (option, String::new()),
        };
        command.options.push((Word { text: name.into(), line: word.line }, value));
    }
    Some(command)
}
