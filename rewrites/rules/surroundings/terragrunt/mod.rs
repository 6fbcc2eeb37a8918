//! Moves Terragrunt's settings from a tfvars file to `terragrunt.hcl`.

mod commands;
mod conversion;
pub(in crate::rules) mod existing;
mod functions;
mod generated;
pub(in crate::rules) mod inputs;
mod local_state;
mod secrets;
#[cfg(test)]
mod tests;
mod translate;
pub(in crate::rules) mod wrapper;

use std::path::Path;

use self::conversion::Conversion;
use crate::api::files::namesake;
use crate::legacy::terragrunt::{self, Settings};
use crate::model::{File, Source};
use crate::rules::prelude::*;
use crate::syntax::line_end;
use crate::{Access, Files};

pub(crate) const PASS: Pass = Pass {
    name: "terragrunt",
    scope: Scope::Any,
    run,
    explanation: "Moves Terragrunt's settings from a tfvars file to `terragrunt.hcl`.

From 0.12 on, a tfvars file may hold only constant values. The new file is written for today's
Terragrunt, with the same sources and state keys. The values stay where they are. Settings that cannot be
moved get a finding, and their file is left alone. So do those that may hold a secret, if git ignores or
encrypts the old file and not the new one.

For target 1, a setting that today's Terragrunt refuses, such as `skip`, is reported in a file that exists already.",
    example: r#"
terraform {
  backend "s3" {}
}
--- terraform.tfvars
terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }

  terraform {
    extra_arguments "account" {
      commands           = ["${get_terraform_commands_that_need_vars()}"]
      required_var_files = ["${get_tfvars_dir()}/${find_in_parent_folders("account.tfvars")}"]
    }
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    report_hidden_settings(cx);
    for file in cx.module.values_files() {
        let Some(settings) = file.root.item("terragrunt").filter(|item| item.value().is_braces()) else { continue };
        if !file.is_locked {
            convert(cx, file, settings);
            continue;
        }
        let reason = obstacle(cx.files(), &conversion::name_in(cx.files(), cx.module, file.path))
            .unwrap_or("this run may not change the file".into());
        let message = format!(
            "Terraform 0.12 rejects Terragrunt's settings here, and this file was not migrated, since {reason}; move \
             them to terragrunt.hcl"
        );
        cx.propose(Report::new(CannotWait, settings, message));
    }
}

/// Why the settings of a tfvars file cannot be moved.
fn obstacle(files: &dyn Files, values: &Path) -> Option<String> {
    let new = terragrunt::new_path(values);
    let name = new.file_name().unwrap_or_default().display();
    let is_sound = |settings: &Settings| {
        let translation = translate::translate(settings.body(), &translate::Additions::default());
        translation.and_then(|translation| conversion::checked(translation.text, "")).is_some()
    };
    let Some(settings) = Settings::read(files, values).filter(is_sound) else {
        return Some("they have a form or a function that tflift does not know".into());
    };
    let exposed = || {
        let secret = secrets::possible_secret(settings.body())?;
        // What a link leads to is what holds the text.
        let old = files.protection(&files.resolve(values)?);
        match old.zip(files.protection(&new)) {
            Some((old, new)) if new.is_as_good_as(&old) => None,
            Some(_) => {
                Some(format!("{secret} may hold a secret, and git ignores or encrypts this file but not {name}"))
            }
            None => {
                Some(format!("{secret} may hold a secret, and git could not be asked whether it protects this file"))
            }
        }
    };
    if namesake(files, &new).is_some() {
        Some(format!("there is a {name} already"))
    } else if files.access(&new) != Access::Writable {
        Some(format!("{name} is excluded, or outside the paths given"))
    } else {
        exposed()
    }
}

fn convert<'a>(cx: &Context<'_, 'a>, file: &File<'a>, settings: Node<'a>) {
    let conversion = Conversion::of(cx, file).expect("`obstacle` has read these settings");
    let alteration = conversion.file().expect("`obstacle` has parsed their translation");
    cx.propose(Fix { applies: AnyDialect, origin: settings, alteration });
    cx.propose(Fix::new(AnyDialect, settings, [removal(settings, &conversion.path)]));

    let name = conversion.path.file_name().unwrap_or_default().display();
    let about_the_code = [paths_outside_the_copy(cx, &conversion), undeclared_variable(cx, &conversion)];
    for doubt in conversion.doubts.iter().cloned().chain(about_the_code.into_iter().flatten()) {
        cx.propose(Report::new(AnyDialect, file.root, format!("in {name}, {doubt}")));
    }
    for (value, meaning) in values_of_old_meaning(cx, file) {
        let message = format!("this value was written for 0.11, but its module is already migrated: {meaning}");
        cx.propose(Report::new(AnyDialect, value, message));
    }
    if let Some(message) = unseen_code(cx, &conversion, file.root).filter(|_| !conversion.is_parent) {
        cx.propose(Report::new(AnyDialect, file.root, message).with_id("unseen-code"));
    }
}

/// Takes out the settings, with the comments above them and the blank lines below.
fn removal(settings: Node<'_>, new: &Path) -> Edit {
    let text = &settings.tree.text;
    let start = settings.comments().0.first().map_or(settings.start(), |comment| comment.start);
    let rest = text[settings.end()..].trim_start_matches([' ', '\t', ',']).trim_start();
    let is_last = rest.is_empty();
    let (start, end) = (if is_last { text[..start].trim_end().len() } else { start }, text.len() - rest.len());
    let left = match (start, is_last) {
        (0, true) => left_behind(new),
        (_, true) => text[line_end(text, start)..].get(..1).unwrap_or_default().to_owned(),
        _ => String::new(),
    };
    Edit { drops_comments: true, lays_out: false, ..Edit::span(settings.tree, Span::new(start, end), left) }
}

/// The text of a tfvars file that has nothing else left. It stays, since settings and scripts may name it.
fn left_behind(new: &Path) -> String {
    format!("# What this file held is now in {}.\n", new.file_name().unwrap_or_default().display())
}

/// The rules that keep 0.11's meaning pass over a module that is marked as migrated, and so over its values.
fn values_of_old_meaning<'a>(cx: &Context<'_, 'a>, file: &File<'a>) -> Vec<(Node<'a>, &'static str)> {
    let is_octal =
        |digits: &str| digits.len() > 1 && digits.starts_with('0') && digits.bytes().all(|b| b.is_ascii_digit());
    let of_literal = |node: Node<'_>| match node.kind() {
        Kind::Bool => {
            Some("a bare `true` was the text `1`, and `false` was `0`; quote that if the module uses the text")
        }
        Kind::Number if is_octal(node.text()) => Some("a leading zero made a number octal; write it in decimal"),
        Kind::Text if node.text().contains("$${") || node.text().contains("%%{") => {
            Some("`$${` and `%%{` were kept as written; add a sign to each")
        }
        _ => None,
    };
    let meaning = |item: Node<'a>| {
        let default = cx.module.argument(Address::Variable(item.name()), "default");
        let lacks_an_entry = |map: Node<'_>| map.items().any(|entry| item.item(entry.name()).is_none());
        let is_merged = item.value().is_braces() && default.is_some_and(lacks_an_entry);
        let of_map = is_merged.then_some("a map was merged with its default; add the entries that it lacks");
        of_map.into_iter().chain(item.value().descendants().filter_map(of_literal)).map(move |meaning| (item, meaning))
    };
    let values = file.root.children().filter(|item| cx.era(*item) == Era::New && !item.is_named("terragrunt"));
    values.flat_map(meaning).collect()
}

/// A module that ran in its own folder now runs in a copy of it, where `../keys/id.pub` names no file.
fn paths_outside_the_copy(cx: &Context<'_, '_>, conversion: &Conversion<'_>) -> Option<String> {
    let is_outside = |text: &Node<'_>| {
        let is_source =
            text.section().is_some_and(|item| item.is_named("source") && item.owner_kind() == Some(BlockKind::Module));
        !is_source && (text.text().starts_with("../") || text.text().starts_with("/../"))
    };
    let runs_own_code = conversion.has_code && conversion.unit.source().is_none();
    let path = cx.nodes(Kind::Text).filter(|_| runs_own_code).find(is_outside)?;
    Some(format!(
        "today's Terragrunt runs Terraform in a copy of this folder, where the path `{}` of {} may lead nowhere; give \
         `terraform` a `source` such as \"..//FOLDER\" that holds the file too, or pass its path as an input",
        path.text().lines().next().unwrap_or_default(),
        cx.model.file_of(path).path.file_name().unwrap_or_default().display(),
    ))
}

/// 0.11 passed over a `-var` that the module does not declare, so one set of arguments could serve every folder.
fn undeclared_variable(cx: &Context<'_, '_>, conversion: &Conversion<'_>) -> Option<String> {
    let unit = &conversion.unit;
    let code = if unit.source().is_some() { unit.source_folder()? } else { unit.folder.clone() };
    let is_at_hand = code == cx.module.outline.folder && cx.module.top_level().next().is_some();
    let is_undeclared = |name: &&str| is_at_hand && cx.module.declaration(Address::Variable(name)).is_none();
    let name = unit.variables_in_options().into_iter().find(is_undeclared)?;
    Some(format!(
        "`extra_arguments` pass `-var` for `{name}`, which the module does not declare, and 0.12 rejects that; declare \
         it, or set it in `inputs`"
    ))
}

/// Terragrunt up to 0.18 also read its settings from a `.terragrunt` file, and preferred that.
fn report_hidden_settings(cx: &Context<'_, '_>) {
    let exists = |name: &str| cx.files().resolve(&cx.module.outline.folder.join(name)).is_some();
    let is_file = || cx.read_file(&cx.module.outline.folder.join(".terragrunt")).is_some();
    if let Some(file) = cx.module.files.first().filter(|_| is_file() && !exists(terragrunt::NEW_NAME)) {
        let message =
            "Terragrunt no longer reads the .terragrunt file in this folder; move its settings to terragrunt.hcl";
        cx.propose(Report::new(AnyDialect, file.root, message));
    }
}

/// A unit whose `source` this run can read has given its values to that module, so the module at hand is another.
fn unseen_code(cx: &Context<'_, '_>, conversion: &Conversion<'_>, values: Node<'_>) -> Option<String> {
    let unit = &conversion.unit;
    let source = unit.source().filter(|_| unit.source_folder().is_none() && unit.folder == cx.module.outline.folder)?;
    let named = |holds: fn(Node<'_>) -> bool, meaning: &str| {
        let items = values.items().filter(|item| !item.is_named("terragrunt") && holds(item.value()));
        let names = Vec::from_iter(items.map(|item| format!("`{}`", item.name())));
        if names.is_empty() { String::new() } else { format!(". {meaning}: {}", names.join(", ")) }
    };
    Some(format!(
        "this folder's code, {}, has to support Terraform {}, and tflift cannot read it; point `source` at a release that \
         does, or migrate both in one run with its clone as a PATH{}{}",
        Source::new(source.name()),
        super::release_name(cx.target),
        named(
            |value| value.descendants().any(|part| part.is(Kind::Bool)),
            "A bare bool no longer reaches it as \"1\" or \"0\""
        ),
        named(|value| value.is_braces(), "A map no longer merges with its default"),
    ))
}
