//! `--vendor` where several roots, repositories or runs want copies.

use crate::sandbox::Sandbox;

const SOURCE: &str = "git::https://git.test/hook.git";
const ADDRESS: &str = "resource \"aws_eip\" \"a\" {\n  vpc = true\n  tags {\n    a = \"b\"\n  }\n}\n";

/// A 0.11 root in `folder` that calls one module, whose download has these files.
pub fn root_with_download(folder: &str, files: &[(&str, &[u8])]) -> Vec<(String, Vec<u8>)> {
    let main =
        format!("provider \"aws\" {{\n  version = \"~> 2.7\"\n}}\n\nmodule \"hook\" {{\n  source = \"{SOURCE}\"\n}}\n");
    let manifest = format!(
        r#"{{"Modules": [{{"Key": "1.hook;{SOURCE}", "Source": "{SOURCE}", "Dir": ".terraform/modules/a"}}]}}"#
    );
    let own =
        [("main.tf".to_owned(), main.into_bytes()), (".terraform/modules/modules.json".into(), manifest.into_bytes())];
    let downloaded = files.iter().map(|(name, bytes)| (format!(".terraform/modules/a/{name}"), bytes.to_vec()));
    own.into_iter().chain(downloaded).map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect()
}

fn two_roots() -> Vec<(String, Vec<u8>)> {
    ["east", "west"].map(|root| root_with_download(root, &[("main.tf", ADDRESS.as_bytes())])).concat()
}

#[test]
fn downloads_that_differ_only_at_the_end_of_a_large_file_get_a_copy_each() {
    let with_archive = |root: &str| {
        let archive = [&vec![0; 9 << 20], root.as_bytes()].concat();
        root_with_download(root, &[("main.tf", ADDRESS.as_bytes()), ("code.zip", &archive)])
    };
    let sandbox = Sandbox::with(["east", "west"].map(with_archive).concat());
    sandbox.run(&["--write", "--vendor", "copies", "."]).exits(0);
    assert!(sandbox.tree()["copies/hook/code.zip"].ends_with(b"east"));
    assert!(sandbox.tree()["copies/hook_2/code.zip"].ends_with(b"west"));
}

#[test]
fn a_later_run_shares_a_copy_only_if_it_goes_as_far() {
    for (first, second, copy) in [
        ("--target=1", "--target=1", "hook\""),
        ("--providers=aws=6", "--providers=aws=6", "hook\""),
        ("--providers=aws=6", "--target=1", "hook_2\""),
        ("--target=1", "--target=0.12", "hook_2\""),
    ] {
        let sandbox = Sandbox::with(two_roots());
        sandbox.run(&["--write", first, "--vendor", "copies", "--exclude", "west", "."]).exits(0);
        sandbox.run(&["--write", second, "--vendor", "copies", "--exclude", "east", "."]).exits(0);
        assert!(sandbox.read("west/main.tf").contains(&format!("../copies/{copy}")), "{first} {second}");
    }
}

#[test]
fn no_call_is_pointed_into_another_repository() {
    let heads = ["east", "west"].map(|root| (format!("{root}/.git/HEAD"), Vec::new()));
    let sandbox = Sandbox::with(two_roots().into_iter().chain(heads));
    sandbox.run(&["--write", "--vendor", "east/copies", "."]).exits(2).says("another repository");
    assert!(sandbox.read("east/main.tf").contains("./copies/hook"));
    assert!(sandbox.read("west/main.tf").contains(SOURCE));
}

#[test]
fn no_new_name_differs_from_an_old_one_only_in_case() {
    let others = [("Copies/Hook/notes.txt", ""), ("east/Versions.tf", "provider \"null\" {}\n")];
    let sandbox = Sandbox::with(two_roots().into_iter().chain(others.map(|(name, text)| (name.into(), text.into()))));
    sandbox.run(&["--write", "--vendor", "Copies", "."]).exits(0);
    assert!(sandbox.read("east/Versions.tf").contains("required_version"));
    assert!(sandbox.read("east/main.tf").contains("../Copies/hook_2"));
    assert!(!sandbox.tree().contains_key("east/versions.tf"));
}
