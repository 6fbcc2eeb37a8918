//! Reads `tflift.toml`, which says what the tree does not show: the files and settings that go with each state.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Deserialize;
use toml::Spanned;

use super::environments::{BackendSetting, Environment};
use crate::input::read_text;

pub const FILE_NAME: &str = "tflift.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    state: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    root: Spanned<String>,
    name: Option<String>,
    workspace: Option<String>,
    #[serde(default)]
    backend_config: Vec<Spanned<String>>,
    #[serde(default)]
    var_files: Vec<Spanned<String>>,
    #[serde(default)]
    accept: Vec<String>,
}

/// The entries of a file, which messages call `shown`. An error starts with the line of the mistake.
pub fn read(path: &Path, shown: &str) -> Result<Vec<Environment>> {
    let text = read_text(path)?;
    let line_starts = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at + 1));
    let place = |offset: usize| format!("{shown}:{}", line_starts.partition_point(|start| *start <= offset) + 1);
    // The parser's whole message would quote the line, which may hold a credential.
    let file: File = toml::from_str(&text).map_err(|error| {
        anyhow!("{}: {}", place(error.span().map_or(0, |span| span.start)), error.message().trim_end())
    })?;
    let find = |from: &Path, name: &Spanned<String>, kind: &str, fits: fn(&Path) -> bool| -> Result<PathBuf> {
        let found = dunce::canonicalize(from.join(name.get_ref())).ok().filter(|path| fits(path));
        found.ok_or_else(|| anyhow!("{}: there is no {kind} {}", place(name.span().start), name.get_ref()))
    };
    let environment = |entry: Entry| {
        let folder = find(path.parent().unwrap_or(path), &entry.root, "folder", Path::is_dir)?;
        let file = |name| find(&folder, name, "file in this root named", Path::is_file);
        let setting = |setting: &'_ Spanned<String>| match setting.get_ref().contains('=') {
            true => Ok(BackendSetting::Pair(setting.get_ref().clone())),
            false => find(&folder, setting, "file in this root named", Path::is_file).map(BackendSetting::File),
        };
        Ok(Environment {
            backend_config: entry.backend_config.iter().map(setting).collect::<Result<_>>()?,
            var_files: entry.var_files.iter().map(file).collect::<Result<_>>()?,
            entry: Some(place(entry.root.span().start)),
            name: entry.name,
            workspace: entry.workspace,
            accept: entry.accept,
            ..Environment::of(&folder)
        })
    };
    file.state.into_iter().map(environment).collect()
}
