//! Reads the files for `-backend-config` in a root's folder, which say where its states are if its block does not.

use std::path::PathBuf;

use super::document;
use crate::Files;
use crate::model::BackendSettings;
use crate::syntax::{self, Format, Grammar, LineEndings};

/// A larger file holds something else.
const LARGEST: u64 = 1 << 14;

/// Of the folder's files, which are `listed`, those with a name such as `prod.backend`, `backend.hcl` or `s3.tfbackend`.
pub(super) fn read(files: &dyn Files, listed: &[(PathBuf, PathBuf)]) -> Vec<BackendSettings> {
    let settings = |(path, real): &(PathBuf, PathBuf)| {
        let is_code = document::role(path).is_some_and(|role| role.format() == Format::Configuration);
        path.file_name()?.to_str().filter(|name| name.contains("backend") && !is_code)?;
        let text = LineEndings::strip(&String::from_utf8(files.read(real, LARGEST).ok()?).ok()?).0;
        let tree = syntax::read(text, Format::Values, Grammar::Legacy).ok()?;
        Some(
            tree.root(0)
                .items()
                .filter_map(|item| Some((item.name().into(), item.value().literal()?.into())))
                .collect(),
        )
    };
    listed.iter().filter_map(settings).collect()
}
