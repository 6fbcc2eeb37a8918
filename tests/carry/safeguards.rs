//! What keeps a state, and the secrets in it, from harm.

use pretty_assertions::assert_eq;

use crate::estate::{CARRY, Estate, SECRET, old_state};
use crate::sandbox::Run;

crate::tests! {
    without_those_options_no_program_is_run,
    nothing_is_stored_without_a_yes,
    a_missing_or_wrong_release_is_an_error_before_anything_changes,
    a_failure_of_terraform_says_what_to_do_and_the_next_run_goes_on,
    code_is_left_alone_while_its_states_cannot_be_read,
    providers_are_not_upgraded_over_a_state_of_0_11,
    a_state_that_someone_writes_meanwhile_stays_theirs,
    options_that_would_hide_a_change_are_not_passed_on,
    a_value_of_a_state_reaches_only_its_backup,
    the_log_lists_each_command,
}

fn without_those_options_no_program_is_run() {
    let estate = Estate::simple();
    estate.run(&["--target", "1", "--write"]).exits(0);
    assert!(!estate.cloud.path("calls").exists());
}

fn nothing_is_stored_without_a_yes() {
    let estate = Estate::simple();
    let before = estate.states();
    estate.run(&["--target", "1", "--carry"]).exits(1).says("nothing was stored; run this again with --yes");
    assert_eq!(estate.states(), before);
}

fn a_missing_or_wrong_release_is_an_error_before_anything_changes() {
    let itself = std::env::current_exe().unwrap();
    for (variable, value, reason) in [
        ("TERRAFORM", "no-such-terraform", "install it, or set TERRAFORM"),
        ("STAND_IN_RELEASE", "0.12.31", "this step needs release 1.x"),
        ("TERRAFORM_0_11", itself.to_str().unwrap(), "this step needs release 0.11.x"),
    ] {
        let estate = Estate::simple();
        let before = (estate.code.tree(), estate.states());
        Run::from(estate.command(&CARRY).env(variable, value).output().unwrap()).exits(2).says(reason);
        assert_eq!((estate.code.tree(), estate.states()), before);
    }
}

fn a_failure_of_terraform_says_what_to_do_and_the_next_run_goes_on() {
    for (command, error, advice) in [
        ("workspace list", "Error: ExpiredToken", "check your credentials"),
        ("state pull", "Error: AccessDenied", "check your credentials"),
        ("plan", "Error: No value for required variable", "add its file to `var_files`"),
        ("state push", "Error: Error acquiring the state lock", "if someone holds its lock"),
    ] {
        let estate = Estate::simple();
        let before = estate.states();
        estate.script(&format!("fail {command}"), error);
        estate.run(&CARRY).exits(2).says(error).says(advice);
        assert_eq!(estate.states(), before);
        std::fs::remove_file(estate.cloud.path(&format!("fail {command}"))).unwrap();
        assert_eq!(estate.verdicts(&CARRY, 0), ["app default: stored", "app prod: stored"]);
    }
}

fn code_is_left_alone_while_its_states_cannot_be_read() {
    let estate = Estate::simple();
    let before = estate.code.tree();
    estate.script("fail state pull", "Error: AccessDenied");
    estate.run(&CARRY).exits(2).says("left alone");
    assert_eq!(estate.code.tree(), before);
}

fn providers_are_not_upgraded_over_a_state_of_0_11() {
    let estate = Estate::simple();
    let before = (estate.code.tree(), estate.states());
    estate.run(&["--providers", "latest", "--carry", "--yes"]).exits(2).says("first run `tflift --target 1 --carry`");
    assert_eq!((estate.code.tree(), estate.states()), before);
}

fn a_state_that_someone_writes_meanwhile_stays_theirs() {
    let estate = Estate::simple();
    let tflift = estate.paused_after("apply");
    let theirs = old_state("app@default").replace("\"serial\":1", "\"serial\":2");
    estate.script("app@default", &theirs);
    estate.resume();
    Run::from(tflift.wait_with_output().unwrap()).exits(2).says("someone changed the state meanwhile");
    assert_eq!(estate.cloud.read("app@default"), theirs);
    assert!(estate.is_carried("app@prod"));
}

fn options_that_would_hide_a_change_are_not_passed_on() {
    let estate = Estate::simple();
    let mut tflift = estate.command(&CARRY);
    tflift.env("TF_CLI_ARGS_plan", "-target=null_resource.other -var=size=2").env("TF_WORKSPACE", "unknown");
    Run::from(tflift.output().unwrap()).exits(0);
    assert!(estate.calls("plan").iter().all(|call| call.ends_with(" -var=size=2") && !call.contains("-target")));
    assert_eq!(Vec::from_iter(estate.states().into_keys()), ["app@default", "app@prod"]);
}

fn a_value_of_a_state_reaches_only_its_backup() {
    let estate = Estate::simple();
    estate.script("fail apply", &format!("Error: the password {SECRET} was refused"));
    let failed = estate.run(&CARRY).exits(2).says("the password (hidden) was refused");
    std::fs::remove_file(estate.cloud.path("fail apply")).unwrap();
    let stored = estate.run(&CARRY).exits(0);
    assert!(!format!("{failed:?}{stored:?}").contains(SECRET));

    let files = estate.code.tree().into_iter().chain(estate.temp.tree());
    let holders = Vec::from_iter(files.filter(|(_, text)| String::from_utf8_lossy(text).contains(SECRET)));
    assert!(holders.len() == 2 && holders.iter().all(|(name, _)| name.starts_with(".tflift/backups/")));
    assert_eq!(estate.code.read(".tflift/.gitignore"), "*\n");
    #[cfg(unix)]
    for (name, _) in holders {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&estate.code.path(&name).metadata().unwrap()) & 0o077, 0);
    }
}

fn the_log_lists_each_command() {
    let estate = Estate::simple();
    let record = estate.run(&[&CARRY[..], &["--format", "json"]].concat()).exits(0).records().remove(0);
    let log = std::fs::read_to_string(record["log"].as_str().unwrap()).unwrap();
    assert_eq!(log.lines().count(), estate.cloud.read("calls").lines().count());
}
