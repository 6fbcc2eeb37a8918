//! Finds the files that a root module is given with `terraform init -backend-config=FILE`.
//!
//! No code names them, so they are known by their content: every name in one is an argument of the module's backend.

use std::path::{Path, PathBuf};

use super::facts;
use crate::rules::prelude::*;
use crate::rules::surroundings::loose_file::LooseFile;

/// How many folders down from a module, and up from it, the search goes.
const REACH: usize = 3;
const ENDINGS: [&str; 7] = ["cfg", "conf", "config", "hcl", "ini", "json", "tfvars"];
/// Above a module only these names are tried, since to list a folder of many modules for each would be quadratic.
const SHARED_FILES: [&str; 6] =
    ["backend.conf", "backend.config", "backend.hcl", "backend.json", "backend.tfbackend", "backend.tfvars"];
const SHARED_FOLDERS: [&str; 4] = ["backend", "backends", "backend-config", "backend-configs"];

/// Whether the root of a file holds settings for this backend and nothing else.
pub(super) fn holds_settings(cx: &Context<'_, '_>, backend: &str, path: &Path, root: Node<'_>) -> bool {
    let backend = facts::current_name(backend);
    let names = || root.items().map(Node::name);
    // `region = "eu-west-1"` alone is as likely the value of a variable.
    let is_telling = |name: &str| {
        let is_particular = facts::locators(backend).any(|locator| locator == name)
            || (name != "region" && facts::changes(backend, name).next().is_some());
        (is_particular || is_named_for_backends(cx, path)) && cx.module.declaration(Address::Variable(name)).is_none()
    };
    names().all(|name| facts::is_argument(backend, name)) && names().any(is_telling)
}

/// The files in the module's folder, and in the folders below it that belong to no other module.
pub(super) fn own(cx: &Context<'_, '_>, backend: &str) -> Vec<LooseFile> {
    let (mut found, mut pending) = (Vec::new(), vec![(cx.module.outline.folder.clone(), 0)]);
    while let Some((folder, depth)) = pending.pop() {
        let listed = cx.files().list(&folder).unwrap_or_default();
        let is_module = listed.iter().any(|(path, _)| path.extension().is_some_and(|ending| ending == "tf"));
        if depth > 0 && is_module {
            continue;
        }
        found.extend(listed.into_iter().filter(|(path, real)| path == real).map(|(path, _)| path));
        let below = if depth < REACH { cx.files().folders(&folder).unwrap_or_default() } else { Vec::new() };
        let is_visible =
            |folder: &PathBuf| !folder.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        pending.extend(below.into_iter().filter(is_visible).map(|below| (below, depth + 1)));
    }
    recognised(cx, backend, found)
}

/// The files that other modules may be given too: those above the module, and those that it only links to.
pub(super) fn shared(cx: &Context<'_, '_>, backend: &str) -> Vec<LooseFile> {
    let (files, folder) = (cx.files(), &cx.module.outline.folder);
    let links = files.list(folder).unwrap_or_default().into_iter().filter(|(path, real)| path != real);
    let mut found: Vec<PathBuf> = links.map(|(_, real)| real).collect();
    for above in folder.ancestors().skip(1).take(REACH).take_while(|above| above.starts_with(files.root(folder))) {
        found.extend(SHARED_FILES.iter().filter_map(|name| files.resolve(&above.join(name))));
        let folders = SHARED_FOLDERS.iter().map(|name| above.join(name)).filter(|shared| !folder.starts_with(shared));
        found.extend(folders.flat_map(|shared| files.list(&shared).unwrap_or_default()).map(|(_, real)| real));
    }
    recognised(cx, backend, found)
}

fn recognised(cx: &Context<'_, '_>, backend: &str, mut paths: Vec<PathBuf>) -> Vec<LooseFile> {
    let is_candidate = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default();
        let may_hold_settings = ENDINGS.iter().any(|known| ending == *known) || is_named_for_backends(cx, path);
        may_hold_settings && ending != "tf" && cx.module.files.iter().all(|file| file.path != path)
    };
    let named = cx.module.outline.tooling.backend_files(cx.files());
    paths.retain(|path| is_candidate(path) || named.contains(path));
    paths.sort();
    paths.dedup();
    let files = paths.iter().filter_map(|path| LooseFile::read(cx, path));
    files.filter(|file| holds_settings(cx, backend, &file.path, file.root())).collect()
}

/// `prod.backend`, `backend.hcl`, `s3.tfbackend` or `backends/prod`.
fn is_named_for_backends(cx: &Context<'_, '_>, path: &Path) -> bool {
    let own_parts = path.ancestors().take_while(|part| !cx.module.outline.folder.starts_with(part));
    own_parts.filter_map(Path::file_name).any(|name| name.to_string_lossy().to_lowercase().contains("backend"))
}
