//! What a run stores, in which order, and how later runs go on from there.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::estate::{CARRY, Estate, old_state, root};

crate::tests! {
    a_rehearsal_shows_the_diff_and_changes_nothing,
    each_workspace_is_backed_up_and_stored_once,
    code_that_an_earlier_run_wrote_ends_the_same,
    one_environment_can_go_today_and_the_other_later,
    a_run_that_is_killed_anywhere_is_finished_by_the_next,
    a_state_is_stored_before_those_that_read_it_are_planned,
    a_real_change_stops_its_state_and_its_readers_until_it_is_accepted,
    what_an_upgrade_splits_off_is_imported_and_leaves_nothing_in_the_code,
    every_format_has_the_verdicts,
}

fn a_rehearsal_shows_the_diff_and_changes_nothing() {
    let estate = Estate::simple();
    let before = (estate.code.tree(), estate.states());
    let run = estate.run(&["--target", "1", "--rehearse"]).exits(0).says("app, workspace prod     ready");
    assert!(run.stdout.contains("+    half = floor(7 / 2)"), "{}", run.stdout);
    assert_eq!((estate.code.tree(), estate.states()), before);
}

fn each_workspace_is_backed_up_and_stored_once() {
    let estate = Estate::simple();
    assert_eq!(estate.verdicts(&CARRY, 0), ["app default: stored", "app prod: stored"]);
    assert!(estate.is_carried("app@default") && estate.is_carried("app@prod"));
    assert_eq!(estate.backups(), [old_state("app@default"), old_state("app@prod")]);

    let after = (estate.code.tree(), estate.states());
    assert_eq!(estate.verdicts(&CARRY, 0), ["app default: current", "app prod: current"]);
    assert_eq!((estate.code.tree(), estate.states()), after);
}

fn code_that_an_earlier_run_wrote_ends_the_same() {
    let (at_once, later) = (Estate::simple(), Estate::simple());
    at_once.run(&CARRY).exits(0);
    later.run(&["--target", "1", "--write"]).exits(0);
    later.run(&CARRY).exits(0);
    assert_eq!((later.code.read("app/main.tf"), later.states()), (at_once.code.read("app/main.tf"), at_once.states()));
}

fn one_environment_can_go_today_and_the_other_later() {
    let estate = Estate::simple();
    let only_prod = [&CARRY[..], &["--environment", "prod"]].concat();
    assert_eq!(estate.verdicts(&only_prod, 1), ["app default: left", "app prod: stored"]);
    assert_eq!(estate.verdicts(&CARRY, 0), ["app default: stored", "app prod: current"]);
}

fn a_run_that_is_killed_anywhere_is_finished_by_the_next() {
    let clean = Estate::simple();
    clean.run(&CARRY).exits(0);
    for command in ["init", "state pull", "state replace-provider", "plan", "apply", "state push"] {
        let estate = Estate::simple();
        let mut tflift = estate.paused_after(command);
        tflift.kill().and_then(|()| tflift.wait()).unwrap();
        estate.resume();
        assert!(estate.code.tree().keys().all(|name| !name.contains("override")), "{command}");
        estate.run(&CARRY).exits(0);
        assert_eq!(estate.states(), clean.states(), "{command}");
        assert_eq!(estate.code.read("app/main.tf"), clean.code.read("app/main.tf"));
        assert!(estate.temp.tree().keys().all(|name| name.ends_with(".log")), "a copy is left after {command}");
    }
}

/// `app` reads the state of `network`, and comes first by its name.
fn with_reader() -> Estate {
    let data = "data \"terraform_remote_state\" \"network\" {\n  backend = \"s3\"\n\n  config {\n    \
                bucket = \"states\"\n    key    = \"network\"\n  }\n}\n";
    let files = [("app/main.tf", &*root("app")), ("app/data.tf", data), ("network/main.tf", &root("network"))];
    Estate::new(&files, &["app@default", "network@default"])
}

fn a_state_is_stored_before_those_that_read_it_are_planned() {
    let estate = with_reader();
    estate.run(&CARRY).exits(0);
    let calls = estate.cloud.read("calls");
    assert!(calls.find("network state push").unwrap() < calls.find("app plan").unwrap(), "{calls}");
}

fn a_real_change_stops_its_state_and_its_readers_until_it_is_accepted() {
    let estate = with_reader();
    let change = json!({ "actions": ["update"], "before": { "triggers": { "half": "3" } }, "after": { "triggers": { "half": "4" } } });
    let planned = json!([{ "address": "null_resource.marker", "mode": "managed", "change": change }]);
    estate.script("plan network", &planned.to_string());
    let before = estate.states();
    estate.run(&CARRY).exits(1).says("network/main.tf:10");
    assert_eq!(estate.verdicts(&CARRY, 1), ["app default: waiting", "network default: changes"]);
    assert_eq!(estate.states(), before);

    let entry = "[[state]]\nroot = \"network\"\naccept = [\"null_resource.marker\"]\n";
    std::fs::write(estate.code.path("tflift.toml"), entry).unwrap();
    estate.run(&CARRY).exits(0).says("accepted changes are left for your next apply");
    assert!(estate.is_carried("app@default") && estate.is_carried("network@default"));
}

fn what_an_upgrade_splits_off_is_imported_and_leaves_nothing_in_the_code() {
    let code = "terraform {\n  required_version = \">= 1.0\"\n  required_providers {\n    aws = {\n      \
                source  = \"hashicorp/aws\"\n      version = \"~> 4.0\"\n    }\n  }\n  backend \"s3\" {\n    \
                bucket = \"states\"\n    key    = \"app\"\n  }\n}\n\n\
                resource \"aws_ecs_cluster\" \"jobs\" {\n  name               = \"jobs\"\n  \
                capacity_providers = [\"FARGATE\"]\n}\n";
    let stored = json!({
        "mode": "managed", "type": "aws_ecs_cluster", "name": "jobs", "instances": [{ "attributes": { "name": "jobs-7" } }],
        "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
    });
    let kind = "aws_ecs_cluster_capacity_providers";
    let change = json!({ "actions": ["create"], "after": {} });
    let created = json!([{ "address": format!("{kind}.jobs"), "mode": "managed", "type": kind, "name": "jobs", "change": change }]);
    for is_written_first in [false, true] {
        let estate = Estate::new(&[("app/main.tf", code)], &[]);
        estate.script("app@default", &json!({ "version": 4, "serial": 1, "resources": [stored] }).to_string());
        estate.script("plan app", &created.to_string());
        if is_written_first {
            estate.run(&["--providers", "latest", "--write"]).exits(1);
            assert!(estate.code.read("app/main.tf").contains("import {"));
        }
        estate.run(&["--providers", "latest", "--carry", "--yes"]).exits(0);
        assert_eq!(estate.calls("import"), [format!("app import {kind}.jobs jobs-7")]);
        let text = estate.code.read("app/main.tf");
        assert!(text.contains(kind) && !text.contains("import {") && !text.contains("TODO"), "{text}");
    }
}

fn every_format_has_the_verdicts() {
    let estate = Estate::simple();
    for (format, text) in [
        ("markdown", "| `app, workspace prod` | ready |"),
        ("github", "app, workspace default: left"),
        ("sarif", "app, workspace default: left"),
    ] {
        let run = estate.run(&["--target", "1", "--rehearse", "--environment", "prod", "--format", format]).exits(1);
        assert!(run.stdout.contains(text), "{}", run.stdout);
    }
}
