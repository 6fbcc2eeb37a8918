//! Which states a run finds, and what it does where the tree does not say.

use std::fs;

use pretty_assertions::assert_eq;

use crate::estate::{CARRY, Estate, MARKER, old_state, root};

crate::tests! {
    files_are_paired_in_a_draft_and_used_only_by_the_next_run,
    a_script_s_pairs_come_before_the_names_of_files,
    a_backend_file_that_no_entry_names_is_left_and_said,
    a_mistake_in_the_settings_is_named_with_its_line,
    a_misspelled_workspace_is_an_error_and_is_not_created,
    a_misspelled_environment_is_an_error_before_anything_is_written,
    local_states_are_carried_where_they_lie,
    a_state_file_that_no_backend_leads_to_is_not_passed_over,
    two_roots_with_one_state_are_both_refused,
}

fn with_environments(extra: &[(&str, &str)]) -> Estate {
    let main = root("") + "variable \"size\" {}\n";
    let files = [
        ("app/main.tf", main.as_str()),
        ("app/env/dev.backend", "key = \"dev\"\n"),
        ("app/env/dev.tfvars", "size = 1\n"),
        ("app/env/prod.backend", "key = \"prod\"\n"),
        ("app/env/prod.tfvars", "size = 3\n"),
    ];
    Estate::new(&[&files, extra].concat(), &["dev@default", "prod@default"])
}

fn files_are_paired_in_a_draft_and_used_only_by_the_next_run() {
    let estate = with_environments(&[]);
    let before = (estate.code.tree(), estate.states());
    estate.run(&CARRY).exits(1).says("check what tflift has drafted for it in tflift.toml");
    let mut code = estate.code.tree();
    code.remove("tflift.toml").unwrap();
    assert_eq!((code, estate.states()), before);

    assert_eq!(estate.verdicts(&CARRY, 0), ["app dev default: stored", "app prod default: stored"]);
    let mut files =
        Vec::from_iter(estate.calls("plan").iter().map(|call| call.rsplit(['/', '\\']).next().unwrap().to_owned()));
    files.sort();
    assert_eq!(files, ["dev.tfvars", "prod.tfvars"]);
}

fn a_script_s_pairs_come_before_the_names_of_files() {
    let script = "terraform init -backend-config=env/prod.backend -backend-config=secret_key=swordfish\n\
                  terraform apply -var-file=env/dev.tfvars\n";
    let estate = with_environments(&[("app/deploy.sh", script)]);
    estate.run(&CARRY).exits(1);
    let draft = estate.code.read("tflift.toml");
    assert!(draft.contains("[\"env/prod.backend\"]\nvar_files      = [\"env/dev.tfvars\"]"), "{draft}");
    assert!(draft.contains("has env/dev.backend yet") && !draft.contains("swordfish"), "{draft}");
}

fn a_backend_file_that_no_entry_names_is_left_and_said() {
    let entry = "[[state]]\nroot = \"app\"\nbackend_config = [\"env/dev.backend\"]\nvar_files = [\"env/dev.tfvars\"]\n";
    let estate = with_environments(&[("tflift.toml", entry)]);
    estate.run(&CARRY).exits(1).says("add a [[state]] with app/env/prod.backend");
    assert!(estate.is_carried("dev@default") && !estate.is_carried("prod@default"));
}

fn a_mistake_in_the_settings_is_named_with_its_line() {
    for (text, reason) in [
        ("[[state]]\nroot = \"app\"\nvar_file = []\n", "tflift.toml:3: unknown field `var_file`"),
        ("\u{feff}[[state]]\r\nroot = \"ap\"\r\n", "tflift.toml:2: there is no folder ap"),
        ("[[state]]\nroot = \"app\"\n\nvar_files = [\"a.tfvars\"]\n", "tflift.toml:4: there is no file"),
        ("[[state]]\nroot = app\n", "tflift.toml:2: "),
        ("[[state]]\nroot = \"app\"\n[[state]]\nroot = \"app\"\n", "tflift.toml:4: this entry is for the same states"),
    ] {
        let estate = Estate::new(&[("app/main.tf", &root("app")), ("tflift.toml", text)], &["app@default"]);
        let before = (estate.code.tree(), estate.states());
        estate.run(&CARRY).exits(2).says(reason);
        assert_eq!((estate.code.tree(), estate.states()), before);
    }
}

fn a_misspelled_workspace_is_an_error_and_is_not_created() {
    let estate = Estate::simple();
    fs::write(estate.code.path("tflift.toml"), "[[state]]\nroot = \"app\"\nworkspace = \"prd\"\n").unwrap();
    let before = estate.states();
    estate.run(&CARRY).exits(2).says("tflift.toml:2: the backend has no workspace prd, only default, prod");
    assert_eq!(estate.states(), before);
}

fn a_misspelled_environment_is_an_error_before_anything_is_written() {
    let estate = Estate::simple();
    let before = estate.code.tree();
    estate.run(&[&CARRY[..], &["--environment", "prd"]].concat()).exits(2).says("one of: default, prod");
    assert_eq!(estate.code.tree(), before);
}

fn local_states_are_carried_where_they_lie() {
    let files = [
        ("main.tf", MARKER),
        ("terraform.tfstate", &old_state("a")),
        ("terraform.tfstate.d/prod/terraform.tfstate", &old_state("b")),
    ];
    let estate = Estate::new(&files, &[]);
    assert_eq!(estate.verdicts(&CARRY, 0), [". default: stored", ". prod: stored"]);
    assert!(files[1..].iter().all(|(name, _)| estate.code.read(name).contains("hashicorp/null")));
}

fn a_state_file_that_no_backend_leads_to_is_not_passed_over() {
    let estate = Estate::new(&[("main.tf", MARKER), ("states/prod.tfstate", &old_state("a"))], &[]);
    estate.run(&CARRY).exits(1).says("no backend leads to states/prod.tfstate");
}

fn two_roots_with_one_state_are_both_refused() {
    let estate = Estate::new(&[("a/main.tf", &root("same")), ("b/main.tf", &root("same"))], &["same@default"]);
    estate.run(&CARRY).exits(2).says("has the very same state");
    assert!(!estate.is_carried("same@default"));
}
