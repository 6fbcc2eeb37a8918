//! What the backends other than s3 need beyond renamed arguments.

use super::facts;
use super::settings::{Advice, Form, Settings};
use crate::model::version::Version;
use crate::rules::prelude::*;

pub(super) fn advice<'a>(settings: &Settings<'_, 'a>) -> Vec<Advice<'a>> {
    match settings.name() {
        "artifactory" | "etcd" | "http" => unknown_arguments(settings),
        "azurerm" => azure_environment(settings).into_iter().collect(),
        "gcs" => gcs_path(settings).into_iter().collect(),
        "remote" => remote_workspaces(settings).into_iter().chain(remote_hostname(settings)).collect(),
        _ => Vec::new(),
    }
}

/// These backends had no schema in 0.11, and passed over a name that they did not know.
fn unknown_arguments<'a>(settings: &Settings<'_, 'a>) -> Vec<Advice<'a>> {
    let unknown = settings.body.items().filter(|item| !facts::is_argument(settings.name(), item.name()));
    let removed = |item: Node<'a>| {
        let message =
            format!("the {} backend ignored `{}`, and now rejects it; remove it", settings.name(), item.name());
        Advice::change(item, message, [Edit::remove(item)])
    };
    unknown.filter(|_| settings.releases.is_old).map(removed).collect()
}

/// 0.11 took both `AzureChinaCloud` and `china`, and today's releases take only the short name.
fn azure_environment<'a>(settings: &Settings<'_, 'a>) -> Option<Advice<'a>> {
    let item = settings.body.item("environment").filter(|_| settings.releases.reach(Version([1, 11, 0])))?;
    let name = item.value().literal()?.to_lowercase();
    let short = name.strip_prefix("azure").and_then(|name| name.strip_suffix("cloud"));
    if short.unwrap_or(&name) == "german" {
        return Some(Advice::ask(item, "the azurerm backend no longer knows the German cloud; move the state first"));
    }
    let short = short.filter(|short| matches!(*short, "public" | "china" | "usgovernment"))?;
    let message = format!("the azurerm backend now calls this cloud `{short}`");
    Some(Advice::change(item, message, [Edit::replace(item.value(), strings::quote(short))]))
}

/// `path` named the default workspace's object. That is now always `PREFIX/default.tfstate`.
fn gcs_path<'a>(settings: &Settings<'_, 'a>) -> Option<Advice<'a>> {
    let item = settings.body.item("path").filter(|_| settings.releases.reach(Version::V0_15))?;
    let message = "the gcs backend has no `path` from 0.15 on, and keeps a state at `PREFIX/default.tfstate`";
    let removal = || Advice::change(item, format!("{message}; remove `path`"), [Edit::remove(item)]);
    if Settings::is_empty(item.value()) {
        return Some(removal());
    }
    let path = settings.text_of("path");
    let folder = path.as_deref().and_then(|path| path.strip_suffix("default.tfstate"));
    let folder =
        folder.filter(|folder| folder.is_empty() || folder.ends_with('/')).map(|folder| folder.trim_matches('/'));
    let prefix = match settings.body.item("prefix") {
        None if !settings.is_partial => Some(String::new()),
        _ => settings.text_of("prefix"),
    };
    // A new prefix would move the other workspaces' states, which a reader of the default one does not mind.
    let reads_default_only = settings.form == Form::RemoteState
        && settings.body.item("prefix").is_none()
        && settings.body.parent().and_then(Node::owner).is_some_and(|data| data.item("workspace").is_none());
    Some(match folder {
        Some(folder) if prefix.is_some_and(|prefix| prefix.trim_matches('/') == folder) => removal(),
        Some(folder) if reads_default_only => {
            let edit = Edit::replace(item, format!("prefix = {}", strings::quote(folder))).laid_out();
            Advice::change(item, format!("{message}; write the folder as `prefix`"), [edit])
        }
        _ => Advice::ask(
            item,
            format!(
                "{message}; move the state there first, with those of other workspaces beside it, and then set only `prefix`"
            ),
        ),
    })
}

/// 0.11 took `workspaces` as a block, a map or a list of one map. It is now a block, and in a `config` a map.
fn remote_workspaces<'a>(settings: &Settings<'_, 'a>) -> Option<Advice<'a>> {
    let item = settings.body.item("workspaces").filter(|item| item.is(Kind::Attribute))?;
    let value = item.value();
    let map = if value.is(Kind::Tuple) { value.sole_child()? } else { value };
    let (edit, spelling) = match settings.form {
        _ if !map.is_braces() => return None,
        Form::Block | Form::File => (Edit::replace(item, code!["workspaces ", map]), "workspaces { ... }"),
        _ if map != value => (Edit::replace(value, map), "workspaces = { ... }"),
        _ => return None,
    };
    Some(Advice::change(item, format!("`workspaces` is now written `{spelling}`"), [edit.laid_out()]))
}

/// OpenTofu has no default for `hostname`.
fn remote_hostname<'a>(settings: &Settings<'_, 'a>) -> Option<Advice<'a>> {
    let lacks_one =
        settings.releases.is_moving_to_1 && !settings.is_partial && settings.body.item("hostname").is_none();
    let organization = settings.body.item("organization").filter(|_| lacks_one)?;
    let argument = "hostname = \"app.terraform.io\"";
    Some(Advice::change(
        organization,
        format!("OpenTofu needs `{argument}`"),
        [Edit::add_after(organization, argument)],
    ))
}
