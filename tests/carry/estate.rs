//! A tree of root modules, and a backend that holds their states.

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, TFLIFT, Tree};
use crate::terraform;

pub const SECRET: &str = "planted-7f3a-secret";
pub const MARKER: &str = "resource \"null_resource\" \"marker\" {\n  triggers {\n    half = \"${7 / 2}\"\n  }\n}\n";
pub const CARRY: [&str; 4] = ["--target", "1", "--carry", "--yes"];

pub struct Estate {
    pub code: Sandbox,
    /// The stand-in's folder.
    pub cloud: Sandbox,
    /// Where tflift puts its copies and its log.
    pub temp: Sandbox,
}

/// A root module whose states are under `key`. With no key, `-backend-config` has to give one.
pub fn root(key: &str) -> String {
    let key = if key.is_empty() { String::new() } else { format!("    key    = \"{key}\"\n") };
    format!("terraform {{\n  backend \"s3\" {{\n    bucket = \"states\"\n{key}  }}\n}}\n\n{MARKER}")
}

/// A state of `MARKER` that 0.11 wrote, as 1.x pulls it.
pub fn old_state(lineage: &str) -> String {
    let instance = json!({ "attributes_flat": { "id": "1", "triggers.password": SECRET } });
    let resource = json!({
        "mode": "managed", "type": "null_resource", "name": "marker", "provider": "provider.null", "instances": [instance],
    });
    json!({ "version": 4, "serial": 1, "lineage": lineage, "resources": [resource] }).to_string()
}

impl Estate {
    /// `states` are named as `KEY@WORKSPACE`.
    pub fn new(files: &[(&str, &str)], states: &[&str]) -> Self {
        let cloud = Sandbox::with(states.iter().map(|name| (name, old_state(name))));
        Self { code: Sandbox::with(files.iter().copied()), cloud, temp: Sandbox::with(Tree::new()) }
    }

    /// One root, `app`, with the workspaces `default` and `prod`.
    pub fn simple() -> Self {
        Self::new(&[("app/main.tf", &root("app"))], &["app@default", "app@prod"])
    }

    /// Writes a file that tells the stand-in what to do.
    pub fn script(&self, name: &str, text: &str) {
        fs::write(self.cloud.path(name), text).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.code.command(TFLIFT);
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("TF_") || name.starts_with("TERRAFORM")) {
            command.env_remove(name);
        }
        command.env("TERRAFORM", std::env::current_exe().unwrap()).env(terraform::VARIABLE, self.cloud.path(""));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.temp.path("")))).args(arguments).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Each row of the table, as in `app prod default: stored`.
    #[track_caller]
    pub fn verdicts(&self, arguments: &[&str], status: i32) -> Vec<String> {
        let record = self.run(&[arguments, &["--format", "json"]].concat()).exits(status).records().remove(0);
        let describe = |row: &Value| {
            let names = Vec::from_iter(["root", "name", "workspace"].into_iter().filter_map(|key| row[key].as_str()));
            format!("{}: {}", names.join(" "), row["verdict"].as_str().unwrap())
        };
        record["states"].as_array().unwrap().iter().map(describe).collect()
    }

    /// Starts `--carry`, and gives it back when Terraform has first done `command`. It waits there until `resume`.
    pub fn paused_after(&self, command: &str) -> Child {
        self.script(&format!("pause {command}"), "");
        let mut tflift = self.command(&[&CARRY[..], &["--jobs", "1"]].concat());
        let mut child = tflift.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !self.cloud.path("paused").exists() {
            assert!(child.try_wait().unwrap().is_none(), "it never ran `{command}`");
            thread::sleep(Duration::from_millis(5));
        }
        child
    }

    pub fn resume(&self) {
        fs::remove_file(self.cloud.path("paused")).unwrap();
    }

    pub fn states(&self) -> Tree {
        self.cloud.tree().into_iter().filter(|(name, _)| name.contains('@')).collect()
    }

    pub fn is_carried(&self, state: &str) -> bool {
        let text = self.cloud.read(state);
        text.contains("hashicorp/null") && !text.contains("attributes_flat")
    }

    /// The commands so far that start with these words, each after the name of its root.
    pub fn calls(&self, command: &str) -> Vec<String> {
        let is_it = |line: &&str| line.split_once(' ').unwrap().1.starts_with(command);
        self.cloud.read("calls").lines().filter(is_it).map(str::to_owned).collect()
    }

    pub fn backups(&self) -> Vec<String> {
        let files = self.code.tree().into_iter().filter(|(name, _)| name.starts_with(".tflift/backups/"));
        files.map(|(_, text)| String::from_utf8(text).unwrap()).collect()
    }
}
