//! Finds the files that a script's path can name, such as `env/${STAGE}.vars`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Files;

/// The value that each variable has for one match.
pub(crate) type Bindings = BTreeMap<String, String>;

/// A path such as `${A}/${B}/${C}` must not walk a whole disk.
const MOST_MATCHES: usize = 1000;

/// The text with these variables' values in their places.
pub(crate) fn filled_in(text: &str, bindings: &Bindings) -> String {
    bindings.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${{{name}}}"), value))
}

/// What exists of a path from `folder`. A variable stands for part of one name. At the start of the path it may also
/// stand for `folder` itself, as `$(CURDIR)` does.
pub(crate) fn expand(files: &dyn Files, folder: &Path, pattern: &str) -> Vec<(PathBuf, Bindings)> {
    let mut found = vec![(folder.to_owned(), Bindings::new())];
    let parts = Vec::from_iter(pattern.split(['/', '\\']));
    for (position, part) in parts.iter().enumerate().filter(|_| !pattern.starts_with('/')) {
        let is_top = position == 0 && parts.len() > 1 && part.starts_with("${") && part.ends_with('}');
        let below = found.iter().flat_map(|(above, bindings)| matches_in(files, above, part, bindings));
        found = below.chain(found.iter().filter(|_| is_top).cloned()).take(MOST_MATCHES).collect();
    }
    let existing = found.into_iter().filter_map(|(path, bindings)| Some((files.resolve(&path)?, bindings)));
    existing.filter(|_| !pattern.is_empty() && !pattern.starts_with('/')).collect()
}

fn matches_in(files: &dyn Files, folder: &Path, part: &str, bindings: &Bindings) -> Vec<(PathBuf, Bindings)> {
    let part = filled_in(part, bindings);
    let variable = part.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let Some((before, (name, after))) = variable else { return vec![(folder.join(part), bindings.clone())] };
    let Some(folder) = files.resolve(folder) else { return Vec::new() };
    let listed = files.list(&folder).unwrap_or_default().into_iter().map(|(path, _)| path);
    let mut paths = Vec::from_iter(listed.chain(files.folders(&folder).unwrap_or_default()));
    paths.sort();
    let bind = |path: PathBuf| {
        let rest = path.file_name()?.to_str()?.strip_prefix(before).filter(|rest| !rest.starts_with('.'))?;
        // Only one variable of a name is worked out. A second, as in `${STAGE}-${REGION}`, matches nothing.
        let value = rest.strip_suffix(after).filter(|value| !value.is_empty())?.to_owned();
        Some((path, bindings.clone().into_iter().chain([(name.to_owned(), value)]).collect()))
    };
    paths.into_iter().filter_map(bind).collect()
}
