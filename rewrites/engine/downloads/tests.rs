use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::{MemoryFiles, Migration, Options, Target};

const SOURCE: &str = "git::https://git.test/team/parts.git//name?ref=v1";
const MODULE: &str = "variable \"on\" {}\noutput \"text\" {\n  value = \"${var.on}-${7 / 2}\"\n}\n";

type Tree = BTreeMap<String, Vec<u8>>;

/// A root module with one call, and the download as 0.11 left it.
fn root(name: &str, module: &str) -> Tree {
    let call = format!("module \"a\" {{\n  source = \"{SOURCE}\"\n  on     = true\n}}\n");
    let record =
        format!(r#""Source": "{SOURCE}", "Key": "1.a;{SOURCE}", "Dir": ".terraform/modules/1f", "Root": "name""#);
    let files = [
        ("main.tf", call),
        (".terraform/modules/modules.json", format!("{{\"Modules\": [{{{record}}}]}}")),
        (".terraform/modules/1f/name/main.tf", module.into()),
    ];
    files.into_iter().map(|(path, text)| (format!("/{name}/{path}"), text.into())).collect()
}

fn with_downloaded(mut tree: Tree, files: &[(&str, &[u8])]) -> Tree {
    tree.extend(files.iter().map(|(path, bytes)| (format!("/app/.terraform/modules/1f/{path}"), bytes.to_vec())));
    tree
}

fn migrate(tree: &Tree, vendor: Option<&str>) -> Migration {
    let files = MemoryFiles::from_iter(tree.clone());
    let own = tree.keys().filter(|path| path.ends_with("/main.tf") && !path.contains(".terraform"));
    let folders: Vec<PathBuf> = own.filter_map(|path| Path::new(path).parent()).map(Path::to_owned).collect();
    let options = Options { vendor: vendor.map(PathBuf::from), ..Options::default() };
    let groups = crate::group_for(&files, &folders, &options);
    crate::migrate(&files, groups.last().unwrap(), &options)
}

fn changed(migration: &Migration) -> BTreeMap<&str, &str> {
    migration.changes.iter().map(|change| (change.path.to_str().unwrap(), change.after.as_str())).collect()
}

/// The files that are copied from a download, text or not, in order.
fn copied(migration: &Migration) -> Vec<&str> {
    let texts = migration.changes.iter().filter(|change| change.made_from.is_some()).map(|change| &change.path);
    let mut paths =
        Vec::from_iter(texts.chain(migration.copies.iter().map(|copy| &copy.to)).filter_map(|path| path.to_str()));
    paths.sort_unstable();
    paths
}

#[test]
fn a_download_is_read_for_its_types_and_never_changed() {
    let migration = migrate(&root("app", MODULE), None);
    let changed = changed(&migration);
    assert_eq!(Vec::from_iter(changed.keys().copied()), ["/app/main.tf", "/app/versions.tf"]);
    assert!(changed["/app/main.tf"].contains("on     = \"1\""), "{changed:#?}");
    assert!(changed["/app/main.tf"].contains(SOURCE));
}

#[test]
fn a_missing_download_is_an_error_and_nothing_changes() {
    let mut tree = root("app", MODULE);
    tree.remove("/app/.terraform/modules/1f/name/main.tf");
    let migration = migrate(&tree, Some("/vendor"));
    assert!(migration.changes.is_empty());
    assert!(migration.problems[0].message.contains("run `terraform get` in this folder"));
}

#[test]
fn a_download_that_cannot_be_parsed_stops_its_callers_too() {
    let migration = migrate(&root("app", "locals {"), Some("/vendor"));
    assert!(migration.changes.is_empty());
    assert!(migration.problems.iter().any(|problem| problem.path.ends_with("1f/name/main.tf")));
}

#[test]
fn a_copy_is_migrated_and_called_and_has_a_record() {
    let migration = migrate(&root("app", MODULE), Some("/vendor"));
    let changed = changed(&migration);
    assert!(changed["/app/main.tf"].contains("source = \"../vendor/parts-v1/name\""), "{changed:#?}");
    assert!(changed["/vendor/parts-v1/name/main.tf"].contains("floor(7 / 2)"));
    assert!(changed["/vendor/parts-v1/tflift-vendor.json"].contains("git::https://git.test/team/parts.git?ref=v1"));
    assert!(
        migration.changes.iter().all(|change| change.before.is_some() == (change.path == Path::new("/app/main.tf")))
    );
}

#[test]
fn only_what_the_module_needs_is_copied() {
    let module = "module \"b\" {\n  source = \"../tags\"\n}\nlocals {\n  a = \"${file(\"${path.module}/../scripts/a.sh\")}\"\n}\n";
    let needed: [(&str, &[u8]); 4] =
        [("LICENSE", b""), ("name/code.zip", b"\xff"), ("scripts/a.sh", b""), ("tags/main.tf", b"")];
    let others =
        ["README.md", ".git/HEAD", "name/examples/main.tf", "name/test.tfvars", "other/main.tf", "scripts/b.sh"];
    let tree = with_downloaded(with_downloaded(root("app", module), &needed), &others.map(|path| (path, &b""[..])));
    let migration = migrate(&tree, Some("/vendor"));
    let copies = copied(&migration).into_iter().map(|path| path.trim_start_matches("/vendor/parts-v1/"));
    assert_eq!(Vec::from_iter(copies), ["LICENSE", "name/code.zip", "name/main.tf", "scripts/a.sh", "tags/main.tf"]);
    assert!(!changed(&migration).contains_key("/vendor/parts-v1/name/code.zip"));
}

#[test]
fn a_hidden_file_is_copied_unless_it_is_about_the_repository() {
    let files = ["name/.gitignore", "name/.github/a.yml", "name/site/.git/HEAD", "name/site/.htaccess"];
    let tree = with_downloaded(root("app", MODULE), &files.map(|path| (path, &b""[..])));
    let expected = ["/vendor/parts-v1/name/main.tf", "/vendor/parts-v1/name/site/.htaccess"];
    assert_eq!(copied(&migrate(&tree, Some("/vendor"))), expected);
}

#[test]
fn two_roots_share_a_copy_only_if_they_downloaded_the_same() {
    let copies = |other: &str| {
        let tree = root("app", MODULE).into_iter().chain(root("web", other)).collect();
        let migration = migrate(&tree, Some("/vendor"));
        Vec::from_iter(copied(&migration).into_iter().map(str::to_owned))
    };
    assert_eq!(copies(MODULE), ["/vendor/parts-v1/name/main.tf"]);
    assert_eq!(copies("variable \"on\" {}"), ["/vendor/parts-v1/name/main.tf", "/vendor/parts-v1_2/name/main.tf"]);
}

#[test]
fn a_later_run_reuses_the_copy() {
    let mut tree = root("app", MODULE);
    let first = migrate(&tree, Some("/vendor"));
    tree.extend(changed(&first).into_iter().map(|(path, text)| (path.into(), text.into())));
    assert!(migrate(&tree, Some("/vendor")).changes.is_empty());

    tree.extend(root("web", MODULE));
    let second = migrate(&tree, Some("/vendor"));
    assert_eq!(Vec::from_iter(changed(&second).into_keys()), ["/web/main.tf", "/web/versions.tf"]);
    assert!(changed(&second)["/web/main.tf"].contains("../vendor/parts-v1/name"));
}

#[test]
fn a_download_that_a_download_calls_is_copied_too() {
    let mut tree =
        root("app", "variable \"on\" {}\nmodule \"b\" {\n  source  = \"x/y/z\"\n  version = \"~> 1.0\"\n}\n");
    let manifest = tree.get_mut("/app/.terraform/modules/modules.json").unwrap();
    let record = r#"[{"Source": "x/y/z", "Key": "1.b;x/y/z.1.2.0", "Version": "1.2.0", "Dir": ".terraform/modules/2e", "Root": "y-abc"}, "#;
    *manifest = String::from_utf8_lossy(manifest).replace('[', record).into();
    tree.insert("/app/.terraform/modules/2e/y-abc/main.tf".into(), "locals {}\n".into());
    let migration = migrate(&tree, Some("/vendor"));
    let changed = changed(&migration);
    assert!(
        changed["/vendor/parts-v1/name/main.tf"].ends_with("{\n  source = \"../../x-y-z-1.2.0\"\n}\n"),
        "{changed:#?}"
    );
    assert_eq!(changed["/vendor/x-y-z-1.2.0/main.tf"], "locals {}\n");
}

#[test]
fn vendoring_after_a_run_without_it_ends_as_one_run_does() {
    let after = |mut tree: Tree, vendor| {
        let migration = migrate(&tree, vendor);
        tree.extend(changed(&migration).into_iter().map(|(path, text)| (path.into(), text.into())));
        tree
    };
    let texts = |tree: Tree| Vec::from_iter(tree.into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes))));
    let reported = after(root("app", MODULE), None);
    assert!(reported["/app/main.tf"].starts_with(b"# TODO(tflift): downloaded-modules"));
    pretty_assertions::assert_eq!(
        texts(after(reported, Some("/vendor"))),
        texts(after(root("app", MODULE), Some("/vendor")))
    );
}

#[test]
fn a_download_that_the_target_accepts_gets_no_finding() {
    let module = "variable \"on\" {}\nresource \"aws_vpc\" \"a\" {\n  count = 2\n  cidr_block = \"${var.on}\"\n}\n\
                  output \"a\" {\n  value = \"${aws_vpc.a.*.id[0]}\"\n}\n";
    let mut tree = root("app", module);
    tree.entry("/app/main.tf".into())
        .and_modify(|text| *text = String::from_utf8_lossy(text).replace("true", "\"a\"").into());
    let files = MemoryFiles::from_iter(tree);
    for providers in ["keep", "latest"] {
        let options = Options { target: Target::V1, providers: providers.parse().unwrap(), ..Options::default() };
        let migration = crate::migrate(&files, &crate::group(&files, &["/app".into()])[0], &options);
        assert_eq!(Vec::from_iter(migration.findings.iter().map(|finding| &finding.message)), [""; 0], "{providers}");
    }
}

#[test]
fn a_download_that_the_chosen_providers_reject_gets_a_finding() {
    let pinned = "provider \"aws\" {\n  version = \"~> 2.7\"\n}\nresource \"aws_vpc\" \"a\" {}\n";
    for module in [pinned, "resource \"aws_eip\" \"a\" {\n  vpc = true\n}\n"] {
        let files = MemoryFiles::from_iter(root("app", module));
        let options = Options { target: Target::V1, providers: "latest".parse().unwrap(), ..Options::default() };
        let migration = crate::migrate(&files, &crate::group(&files, &["/app".into()])[0], &options);
        let found = Vec::from_iter(migration.findings.iter().map(|finding| &finding.message));
        assert!(found.iter().any(|message| message.contains("aws 6: in ")), "{found:?}");
    }
}

#[test]
fn a_folder_after_the_revision_leads_to_the_same_download() {
    let respell =
        |(path, bytes)| (path, String::from_utf8(bytes).unwrap().replace("//name?ref=v1", "?ref=v1//name").into());
    let tree: Tree = root("app", MODULE).into_iter().map(respell).collect();
    assert!(changed(&migrate(&tree, None))["/app/main.tf"].contains(&format!("{SOURCE}\"\n  on     = \"1\"")));
    assert_eq!(changed(&migrate(&tree, Some("/vendor"))), changed(&migrate(&root("app", MODULE), Some("/vendor"))));
}
