//! Tells the settings that are certainly no secret from those that may be one.

use crate::model::Source;
use crate::rules::prelude::*;

/// The settings that name a file, a command of Terraform's, or the place of a state.
const PLAIN_SETTINGS: [&str; 19] = [
    "backend",
    "bucket",
    "commands",
    "container_name",
    "dynamodb_table",
    "encrypt",
    "key",
    "lock_table",
    "optional_var_files",
    "path",
    "paths",
    "prefix",
    "prevent_destroy",
    "region",
    "required_var_files",
    "resource_group_name",
    "run_on_error",
    "skip",
    "storage_account_name",
];

/// The options whose values are durations, counts, switches or the names of files.
const PLAIN_OPTIONS: [&str; 7] =
    ["-auto-approve", "-input", "-lock", "-lock-timeout", "-no-color", "-parallelism", "-var-file"];

/// Names the first part of `terragrunt = { ... }` that may be a secret, as `secret_key` or a hook's `execute` may.
pub(super) fn possible_secret(settings: Node<'_>) -> Option<String> {
    let is_plain = |item: Node<'_>| {
        let (value, is_variable) = (item.value(), item.owner().is_some_and(|owner| owner.is_named("env_vars")));
        match item.name() {
            _ if is_variable => false,
            // A source is shown without its password, its `sshkey` and its signature.
            "source" => {
                Source::new(value.name()).to_string().trim_end_matches('/') == value.name().trim_end_matches('/')
            }
            "arguments" => value
                .children()
                .all(|word| word.name().split('=').next().is_some_and(|name| PLAIN_OPTIONS.contains(&name))),
            name => PLAIN_SETTINGS.contains(&name),
        }
    };
    let mut items = settings.descendants().filter(|item| item.is_item() && !item.value().is_braces());
    let setting = items.find(|item| !is_plain(*item)).map(|item| format!("`{}`", item.name()));
    setting.or_else(|| (!settings.tree.comments.is_empty()).then(|| "a comment".to_owned()))
}

#[cfg(test)]
mod tests {
    use crate::syntax::{self, Format, Grammar};

    fn possible_secret(settings: &str) -> Option<String> {
        super::possible_secret(syntax::read(settings.into(), Format::Configuration, Grammar::Legacy).unwrap().root(0))
    }

    #[test]
    fn a_source_an_include_and_the_place_of_a_state_are_no_secret() {
        for plain in [
            r#"terraform { source = "git::ssh://git@git.test/a.git//app?ref=v1" }"#,
            r#"include { path = "${find_in_parent_folders()}" }"#,
            r#"remote_state { config { bucket = "a", key = "b" } }"#,
            r#"terraform { extra_arguments "a" { arguments = ["-lock-timeout=5m", "-var-file=a.tfvars"] } }"#,
        ] {
            assert_eq!(possible_secret(plain), None, "{plain}");
        }
    }

    #[test]
    fn anything_else_may_be_one() {
        for (settings, part) in [
            (r#"remote_state { config { sas_token = "a" } }"#, "`sas_token`"),
            (r#"terraform { source = "git::https://me:word@git.test/a.git" }"#, "`source`"),
            (r#"terraform { source = "git::ssh://git.test/a.git?sshkey=abc" }"#, "`source`"),
            (r#"terraform { before_hook "a" { execute = ["login", "word"] } }"#, "`execute`"),
            (r#"terraform { extra_arguments "a" { arguments = ["-var", "a=b"] } }"#, "`arguments`"),
            (r#"terraform { extra_arguments "a" { env_vars = { key = "b" } } }"#, "`key`"),
            ("# It was swordfish.\nskip = false", "a comment"),
        ] {
            assert_eq!(possible_secret(settings).as_deref(), Some(part));
        }
    }
}
