//! What it takes to reach a backend: the files that complete its block, and its settings as 0.11 spells them.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::{config_files, facts, values_files_with_settings};
use crate::rules::prelude::*;

/// Whether these blocks or files together say where a state is.
fn name_a_state(backend: &str, bodies: &[Node<'_>]) -> bool {
    facts::locators(facts::current_name(backend)).all(|name| bodies.iter().any(|body| body.item(name).is_some()))
}

/// Whether a `backend` block needs no `-backend-config`. A local backend has a default for each setting.
pub(crate) fn is_complete(backend: &str, block: Node<'_>) -> bool {
    backend == "local" || name_a_state(backend, &[block])
}

/// The files that may be given to a block with `-backend-config`. With each: whether it lies in the module, and whether
/// it leads to a state of its own, unlike a file that only has the region or the credentials.
pub(crate) fn settings_files(cx: &Context<'_, '_>, backend: &str, block: Node<'_>) -> Vec<(PathBuf, bool, bool)> {
    let own = config_files::own(cx, backend);
    let shared = if is_complete(backend, block) { Vec::new() } else { config_files::shared(cx, backend) };
    let in_values = values_files_with_settings(cx, backend).map(|root| (cx.model.file_of(root).path, root, true));
    let loose = own.iter().map(|file| (file, true)).chain(shared.iter().map(|file| (file, false)));
    let loose = loose.map(|(file, is_own)| (file.path.as_path(), file.root(), is_own));
    let describe = |(path, root, is_own): (&std::path::Path, Node<'_>, bool)| {
        let names_one =
            facts::locators(facts::current_name(backend)).chain(["prefix"]).any(|name| root.item(name).is_some());
        (path.to_owned(), is_own, names_one && name_a_state(backend, &[block, root]))
    };
    loose.map(describe).chain(in_values.map(describe)).collect()
}

/// Turns a backend's settings, as today's `terraform init` has merged them, back into those of 0.11.
/// A setting that 0.11 never had stays as it is.
pub fn backend_settings_for_0_11(backend: &str, settings: &Map<String, Value>) -> Map<String, Value> {
    let mut old: Map<String, Value> = settings.clone().into_iter().filter(|(_, value)| !value.is_null()).collect();
    for (name, successor) in facts::successors(backend) {
        let (outer, inner) = successor
            .split_once('.')
            .map_or((successor.trim_end_matches("[]"), None), |(outer, inner)| (outer, Some(inner)));
        let Some(value) = settings.get(outer) else { continue };
        let value = inner.map_or(if successor.ends_with("[]") { &value[0] } else { value }, |inner| &value[inner]);
        old.remove(outer);
        if !value.is_null() {
            old.insert(name.into(), value.clone());
        }
    }
    old
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn todays_settings_are_spelled_as_0_11_had_them() {
        let today = json!({
            "bucket": "states", "acl": null, "endpoint": null, "endpoints": { "s3": "https://s3", "iam": null },
            "assume_role": { "role_arn": "arn" }, "shared_credentials_files": ["keys"], "use_path_style": true,
        });
        let old = json!({
            "bucket": "states", "endpoint": "https://s3", "role_arn": "arn", "shared_credentials_file": "keys",
            "force_path_style": true,
        });
        assert_eq!(Value::Object(backend_settings_for_0_11("s3", today.as_object().unwrap())), old);
    }
}
