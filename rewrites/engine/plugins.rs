//! Reads which releases of its providers a folder was last initialised with, before there were lock files.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::Files;
use crate::model::version::Version;

/// 0.11 and 0.12 keep `PLATFORM/terraform-provider-aws_v1.60.0_x4` in `.terraform/plugins`. 0.13 keeps such a file five
/// folders down. Of several releases the newest counts, as it does for them.
pub(super) fn installed(files: &dyn Files, module: &Path) -> FxHashMap<String, Version> {
    let mut releases = FxHashMap::<String, Version>::default();
    let mut folders = files.folders(&module.join(".terraform/plugins")).unwrap_or_default();
    for _ in 0..5 {
        let listed = folders.iter().flat_map(|folder| files.list(folder).unwrap_or_default());
        for (name, release) in listed.filter_map(|(path, _)| provider_in(&path)) {
            releases.entry(name).and_modify(|known| *known = release.max(*known)).or_insert(release);
        }
        folders = folders.iter().flat_map(|folder| files.folders(folder).unwrap_or_default()).collect();
    }
    releases
}

fn provider_in(file: &Path) -> Option<(String, Version)> {
    let name = file.file_name()?.to_str()?.trim_end_matches(".exe");
    let (provider, rest) = name.strip_prefix("terraform-provider-")?.split_once("_v")?;
    Some((provider.to_owned(), Version::parse(rest.split('_').next()?)?.0))
}
