//! Joins the group that reads a remote state to the group of the root module that writes it.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::engine::backend_settings;
use crate::engine::document::{self, Document};
use crate::engine::group::{Group, join_pairs, positions};
use crate::engine::guards::with_deep_stack;
use crate::engine::inspect::inspect;
use crate::model::{Module, RootLocations, StateLocation, StateOwners, backend_block};
use crate::pass::{NoWrapper, Pipeline};
use crate::syntax::Format;
use crate::{Files, Options, Origin};

/// `readers` are the folders that mention a `terraform_remote_state`. `backends` has every module's folder, with its
/// files that mention a backend.
pub(super) fn join(
    files: &dyn Files,
    groups: Vec<Group>,
    readers: &FxHashSet<&Path>,
    backends: &[(&Path, &[PathBuf])],
) -> Vec<Group> {
    if readers.is_empty() || groups.len() < 2 {
        return groups;
    }
    let places = positions(&groups);
    let located = backends.par_iter().map(|(folder, own)| (*folder, locations(files, folder, own)));
    let reading = groups.par_iter().enumerate().filter(|(_, group)| group.folders().any(|own| readers.contains(own)));
    let reads = reading.map(|(place, group)| (place, locations_read(files, group)));
    let (reads, located): (Vec<_>, Vec<_>) = rayon::join(|| reads.collect(), || located.collect());
    let owners = StateOwners::new(located);
    let mut pairs = Vec::new();
    for (reader, locations) in reads {
        let Some(tree) = groups[reader].folders().find(|own| readers.contains(own)).map(|own| files.root(own)) else {
            continue;
        };
        let is_near = |root: &&Path| files.root(root) == tree;
        for roots in locations.iter().filter_map(|location| owners.at(location, is_near)) {
            // Copies of one repository name the same bucket, so a root under the reader's own PATH comes first.
            let is_in_one_path = roots.iter().all(|root| files.root(root) == files.root(roots[0]));
            pairs
                .extend(roots.iter().filter(|root| is_in_one_path || is_near(root)).map(|root| (reader, places[root])));
        }
    }
    join_pairs(groups, pairs)
}

fn locations(files: &dyn Files, folder: &Path, with_backend: &[PathBuf]) -> RootLocations {
    let read = |path: &PathBuf| {
        let role = document::role(path).filter(|role| role.format() == Format::Configuration)?;
        with_deep_stack(|| Document::read(files, path, role, 0).ok())
    };
    let mut documents: Vec<Document> = with_backend.iter().filter_map(read).collect();
    documents.sort_by_key(|document| document.role);
    let backend = backend_block(documents.iter().flat_map(|own| own.tree.root(0).children()));
    let listed = backend.and_then(|_| files.list(folder).ok()).unwrap_or_default();
    StateLocation::of_root(folder, backend, &backend_settings::read(files, &listed))
}

/// A key may come from a caller or a tfvars file, so the whole group is loaded.
fn locations_read(files: &dyn Files, group: &Group) -> FxHashSet<StateLocation> {
    // Given a dialect, nothing is spent on finding one, and with this one no file is read twice.
    let (no_passes, options) =
        (Pipeline { phases: &[], wrapper: &NoWrapper }, Options { from: Origin::V0_11, ..Options::default() });
    inspect(&no_passes, files, group, &options, |snapshot| {
        let model = &snapshot.analysis.model;
        model.modules.iter().flat_map(Module::remote_states).flat_map(|data| model.locations_read_by(data)).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use crate::MemoryFiles;

    const NET: &str = "terraform {\n  backend \"s3\" {\n    bucket = \"states\"\n    key = \"prod/net\"\n  }\n}\n";

    fn is_joined(root: &str, backend: &str, config: &str) -> bool {
        let reader = format!(
            "variable \"env\" {{ default = \"prod\" }}\nvariable \"any\" {{}}\n\
             data \"terraform_remote_state\" \"net\" {{\n  backend = \"{backend}\"\n  config {{ {config} }}\n}}\n"
        );
        let files = MemoryFiles::from_iter([("/app/main.tf", reader), ("/net/main.tf", root.to_owned())]);
        crate::group(&files, &[PathBuf::from("/app"), PathBuf::from("/net")]).len() == 1
    }

    #[test]
    fn a_key_that_is_known_in_part_joins_only_the_one_root_that_it_fits() {
        let groups = |key: &str, other: &str| {
            let reader = format!(
                "variable \"any\" {{}}\ndata \"terraform_remote_state\" \"net\" {{\n  backend = \"s3\"\n  \
                 config {{ bucket = \"${{var.any}}\", key = \"${{var.any}}{key}\" }}\n}}\n"
            );
            let partial = "terraform {\n  backend \"s3\" {}\n}\n".to_owned();
            let file = |key| format!("bucket = \"states\"\nkey = \"prod/{key}\"\n");
            let files = MemoryFiles::from_iter([
                ("/app/main.tf", reader),
                ("/net/main.tf", partial.clone()),
                ("/net/prod.backend", file("net.tfstate")),
                ("/web/main.tf", partial),
                ("/web/prod.backend", file(other)),
            ]);
            crate::group(&files, &["/app", "/net", "/web"].map(PathBuf::from)).len()
        };
        assert_eq!(groups("/net.tfstate", "net.tfstate"), 3);
        assert_eq!(groups("/terraform.tfstate", "terraform.tfstate"), 3);
        assert_eq!(groups("net.tfstate", "web.tfstate"), 3);
        assert_eq!(groups("/net.tfstate", "web.tfstate"), 2);
    }

    #[test]
    fn keeps_apart_a_root_with_another_bucket_key_or_backend() {
        assert!(!is_joined(NET, "s3", r#"bucket = "other", key = "prod/net""#));
        assert!(!is_joined(NET, "s3", r#"bucket = "states", key = "test/net""#));
        assert!(!is_joined(NET, "local", r#"path = "../net/terraform.tfstate""#));
    }

    #[test]
    fn keeps_apart_roots_whose_settings_the_tree_does_not_show() {
        assert!(!is_joined(NET, "s3", r#"bucket = "${var.any}", key = "prod/net""#));
        assert!(!is_joined(&NET.replace("bucket", "region"), "s3", r#"bucket = "states", key = "prod/net""#));
    }

    #[test]
    fn joins_roots_by_bucket_and_key() {
        assert!(is_joined(NET, "s3", r#"bucket = "states", key = "prod/net""#));
        assert!(is_joined(NET, "s3", r#"bucket = "states", key = "${var.env}/net""#));
    }

    #[test]
    fn joins_roots_by_a_local_path() {
        assert!(is_joined("locals {}", "local", r#"path = "../net/terraform.tfstate""#));
        let elsewhere = "terraform {\n  backend \"local\" { path = \"../states/net\" }\n}\n";
        assert!(is_joined(elsewhere, "local", r#"path = "${path.module}/../states/net""#));
    }

    #[test]
    fn joins_roots_by_a_formatted_key_or_the_key_of_a_workspace() {
        assert!(is_joined(NET, "s3", r#"bucket = "states", key = "${format("%s/net", var.env)}""#));
        assert!(!is_joined(NET, "s3", r#"bucket = "states", key = "${format("%.2s/net", var.env)}""#));
        assert!(is_joined(NET, "s3", r#"bucket = "states", key = "env:/${terraform.workspace}/prod/net""#));
        assert!(!is_joined(NET, "s3", r#"bucket = "states", key = "${terraform.workspace}/net""#));
    }

    #[test]
    fn joins_roots_by_a_bucket_with_no_prefix_or_by_a_hosted_workspace() {
        let root = |kind: &str, settings: &str| format!("terraform {{\n  backend \"{kind}\" {{ {settings} }}\n}}\n");
        let hosted = r#"organization = "acme", workspaces { name = "net" }"#;
        assert!(is_joined(&root("remote", hosted), "remote", hosted));
        assert!(!is_joined(&root("remote", hosted), "remote", &hosted.replace("net", "db")));
        assert!(is_joined(&root("gcs", r#"bucket = "states""#), "gcs", r#"bucket = "states""#));
        assert!(!is_joined(&root("gcs", r#"bucket = "states""#), "gcs", r#"bucket = "states", prefix = "net""#));
    }
}
