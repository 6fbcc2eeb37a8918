//! What git ignores, encrypts or converts, however a user has told it to.

use crate::sandbox::{Run, Sandbox, TFLIFT};

const MODULE: (&str, &str) = ("repo/db/main.tf", "terraform {\n  backend \"s3\" {}\n}\nvariable \"word\" {}\n");
const VALUES: &str = "repo/live/terraform.tfvars";
const PLAIN: &str = "terragrunt = {\n  terraform {\n    source = \"../db\"\n  }\n}\n\nword = \"swordfish\"\n";
const WITH_KEY: &str = "terragrunt = {\n  remote_state {\n    backend = \"s3\"\n    config {\n      secret_key = \"swordfish\"\n    }\n  }\n}\n";

/// Each way to keep `terraform.tfvars` from being published: a file, and its text.
const PROTECTIONS: [(&str, &str); 6] = [
    ("repo/.gitignore", "*.tfvars\n"),
    ("repo/live/.gitignore", "\u{feff}terraform.tfvars\r\n"),
    ("repo/.git/info/exclude", "live/*.tfvars\n"),
    ("home/git/ignore", "*.tfvars\n"),
    ("repo/.gitattributes", "*.tfvars filter=git-crypt\n"),
    ("home/git/attributes", "terraform.tfvars filter=vault\n"),
];

fn run(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> Run {
    let mut command = sandbox.command(program);
    command
        .env("HOME", sandbox.path("home"))
        .env("XDG_CONFIG_HOME", sandbox.path("home"))
        .env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(arguments).output().unwrap().into()
}

fn repository(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files.iter().copied());
    run(&sandbox, "git", &["init", "--quiet", "repo"]).exits(0);
    sandbox
}

fn holders_of_the_secret(sandbox: &Sandbox) -> Vec<String> {
    let holders = sandbox.tree().into_iter().filter(|(_, text)| String::from_utf8_lossy(text).contains("swordfish"));
    holders.map(|(name, _)| name).collect()
}

#[test]
fn values_stay_in_their_file_while_plain_settings_move() {
    for protection in PROTECTIONS.into_iter().chain([("repo/.gitignore", "")]) {
        let sandbox = repository(&[MODULE, (VALUES, PLAIN), protection]);
        run(&sandbox, TFLIFT, &["--write", "repo"]).exits(0);
        assert!(sandbox.read("repo/live/terragrunt.hcl").contains("../db"));
        assert_eq!(holders_of_the_secret(&sandbox), [VALUES]);
    }
}

#[test]
fn a_key_in_the_settings_moves_to_a_file_that_is_as_well_protected() {
    for protection in
        [("repo/.gitignore", ""), ("repo/.gitignore", "live/"), ("repo/.gitattributes", "live/* filter=a")]
    {
        let sandbox = repository(&[(VALUES, WITH_KEY), protection]);
        run(&sandbox, TFLIFT, &["--write", "repo"]).exits(0);
        assert_eq!(holders_of_the_secret(&sandbox), ["repo/live/terragrunt.hcl"]);
    }
}

#[test]
fn a_key_in_the_settings_stays_with_a_finding_if_the_new_file_would_be_published() {
    for protection in PROTECTIONS {
        let sandbox = repository(&[(VALUES, WITH_KEY), protection]);
        run(&sandbox, TFLIFT, &["--write", "repo"]).exits(1).says("`secret_key` may hold a secret");
        assert_eq!(holders_of_the_secret(&sandbox), [VALUES], "{protection:?}");
    }
}

#[test]
fn the_lists_of_a_tree_count_before_it_is_a_repository() {
    let sandbox = Sandbox::with([(VALUES, WITH_KEY), PROTECTIONS[0]]);
    run(&sandbox, TFLIFT, &["--write", "repo"]).exits(1).says("may hold a secret");
}

#[test]
fn a_worktree_has_the_exclude_list_of_its_repository() {
    let sandbox = repository(&[("repo/.git/info/exclude", "*.tfvars\n")]);
    let git = ["-C", "repo", "-c", "user.name=a", "-c", "user.email=a@example.com"];
    run(&sandbox, "git", &[&git[..], &["commit", "--quiet", "--allow-empty", "--message", "a"]].concat()).exits(0);
    run(&sandbox, "git", &[&git[..], &["worktree", "add", "--quiet", "../second"]].concat()).exits(0);
    std::fs::write(sandbox.path("second/terraform.tfvars"), WITH_KEY).unwrap();
    run(&sandbox, TFLIFT, &["--write", "second"]).exits(1).says("may hold a secret");
}

#[test]
fn a_tracked_file_whose_edits_git_passes_over_is_protected() {
    let sandbox = repository(&[(VALUES, "")]);
    run(&sandbox, "git", &["-C", "repo", "add", "."]).exits(0);
    run(&sandbox, "git", &["-C", "repo", "update-index", "--skip-worktree", "live/terraform.tfvars"]).exits(0);
    std::fs::write(sandbox.path(VALUES), WITH_KEY).unwrap();
    run(&sandbox, TFLIFT, &["--write", "repo"]).exits(1).says("may hold a secret");
}

#[cfg(unix)]
#[test]
fn settings_that_only_their_owner_may_read_stay_so() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = repository(&[(VALUES, WITH_KEY)]);
    std::fs::set_permissions(sandbox.path(VALUES), std::fs::Permissions::from_mode(0o600)).unwrap();
    run(&sandbox, TFLIFT, &["--write", "repo"]).exits(0);
    assert_eq!(sandbox.path("repo/live/terragrunt.hcl").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn an_ignored_tfvars_file_gets_its_note_whichever_list_names_it() {
    for protection in &PROTECTIONS[..4] {
        let files = [("repo/live/main.tf", "variable \"mode\" {}\n"), (VALUES, "mode = 0644\n"), *protection];
        run(&repository(&files), TFLIFT, &["--write", "repo"]).exits(0).says("git ignores this file");
    }
}

#[test]
fn a_heredoc_gets_a_finding_only_where_a_checkout_writes_crlf() {
    let main = ("repo/main.tf", "output \"a\" {\n  value = <<EOT\n${1 + 1}\nEOT\n}\nlocals {\n  a = \"${1}\"\n}\n");
    for (settings, attributes, status) in [
        ("autocrlf = input", "* text", 0),
        ("autocrlf = true", "*.tf eol=lf", 0),
        ("autocrlf = true", "* -text", 0),
        ("eol = crlf", "", 0),
        ("autocrlf = yes", "", 1),
        ("eol = crlf", "* text=auto", 1),
        ("", "*.tf eol=crlf", 1),
    ] {
        let settings = format!("[core]\n{settings}\n");
        let sandbox = repository(&[main, ("home/git/config", &settings), ("repo/.gitattributes", attributes)]);
        assert_eq!(run(&sandbox, TFLIFT, &["repo"]).status, status, "{settings} {attributes}");
    }
}
