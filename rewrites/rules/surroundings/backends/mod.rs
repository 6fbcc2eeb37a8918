//! Rewrites a backend's settings for the target, wherever they are written, and never moves a state.

mod config_files;
mod facts;
mod others;
pub(crate) mod reach;
mod s3;
mod settings;
#[cfg(test)]
mod tests;

pub(super) use self::settings::{Advice, Form, Releases, Settings, type_advice};
use super::loose_file::LooseFile;
use crate::api::files::way_to;
use crate::model::Need;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "backends",
    scope: Scope::Any,
    run,
    explanation: "Rewrites the backend settings that the target renamed, retyped or dropped, and never moves a state.

It covers `backend` blocks, the `config` of remote states, `-backend-config` files and Terragrunt's
`remote_state`. A backend that is gone, or a setting that has no equal, gets a finding: the state has to
move first. After a change, run `terraform init -reconfigure`.",
    example: r#"
terraform {
  backend "s3" {
    bucket     = "states"
    key        = "./shop.tfstate"
    region     = "eu-west-1"
    lock_table = "locks"
    role_arn   = "arn:aws:iam::123456789012:role/deploy"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for block in backend_blocks(cx).filter(|block| migrate_backend(cx, *block)) {
        cx.propose(Notice::at(
            block,
            "the backend's settings changed, and the state stays where it is: run `terraform init -reconfigure`, \
             not `-migrate-state`",
        ));
    }
    remote_states(cx).for_each(|state| migrate_remote_state(cx, state));
    migrate_terragrunt(cx);
}

/// What the module's `-backend-config` files need of Terraform once this run has rewritten them.
pub(crate) fn need_of_files(cx: &Context<'_, '_>) -> Option<Need> {
    backend_blocks(cx).find(|block| block.first_label() == Some("s3") && cx.target == Target::V1)?;
    let loose = config_files::own(cx, "s3");
    loose.iter().filter_map(|file| s3::need_after_edits(&constant(cx, "s3", file.root(), Form::File))).max().or_else(
        || {
            let mut settings = values_files_with_settings(cx, "s3").flat_map(Node::items);
            settings.find(|item| item.is_named("assume_role")).map(|_| s3::assume_role_need())
        },
    )
}

/// What to do about the `remote_state` in the root of a `terragrunt.hcl`.
pub(super) fn terragrunt_advice<'t>(root: Node<'t>, releases: Releases) -> Vec<Advice<'t>> {
    let Some(name) = root.item("remote_state").and_then(|state| state.argument("backend")) else { return Vec::new() };
    let (backend, form) = (name.name(), Form::Terragrunt);
    let config = root.item("remote_state").and_then(|state| state.argument("config"));
    let settings =
        config.map(|body| Settings { backend, body, form, releases, is_partial: true, may_be_empty: &never });
    type_advice(name, backend, form, releases).into_iter().chain(settings.iter().flat_map(Settings::advice)).collect()
}

fn backend_blocks<'a>(cx: &Context<'_, 'a>) -> impl Iterator<Item = Block<'a>> {
    let items = cx.module.blocks(BlockKind::Terraform).flat_map(|settings| settings.items_of(BlockKind::Backend));
    items.filter_map(Node::as_block)
}

fn remote_states<'a>(cx: &Context<'_, 'a>) -> impl Iterator<Item = Block<'a>> {
    cx.module.blocks(BlockKind::Data).filter(|block| block.first_label() == Some("terraform_remote_state"))
}

/// A `backend.tfvars` was read as one of the module's tfvars files.
fn values_files_with_settings<'a>(cx: &Context<'_, 'a>, backend: &str) -> impl Iterator<Item = Node<'a>> {
    let files =
        cx.module.values_files().filter(move |file| config_files::holds_settings(cx, backend, file.path, file.root));
    files.map(|file| file.root)
}

fn never(_: Node<'_>) -> bool {
    false
}

/// Settings in a place that takes no expressions.
fn constant<'s, 'n>(cx: &Context<'_, '_>, backend: &'s str, body: Node<'n>, form: Form) -> Settings<'s, 'n> {
    Settings { backend, body, form, releases: Releases::of(cx), is_partial: form == Form::File, may_be_empty: &never }
}

/// Migrates a `backend` block and the files that complete it, and says whether anything changed.
fn migrate_backend<'a>(cx: &Context<'_, 'a>, block: Block<'a>) -> bool {
    let Some(label) = block.labels().next() else { return false };
    let (backend, releases) = (label.name(), Releases::of(cx));
    let of_type = type_advice(label, backend, Form::Block, releases);
    if let Some(gone) = of_type.as_ref().filter(|advice| advice.edits.is_empty()) {
        cx.propose(Report::new(AnyDialect, block, &gone.message));
        return false;
    }
    let own = config_files::own(cx, backend);
    let values: Vec<Node<'a>> = values_files_with_settings(cx, backend).collect();
    let is_incomplete = facts::locators(facts::current_name(backend)).any(|name| block.item(name).is_none());
    let shared = if is_incomplete { config_files::shared(cx, backend) } else { Vec::new() };
    let is_partial = !own.is_empty() || !values.is_empty() || !shared.is_empty();

    let mut advice = Vec::from_iter(of_type);
    advice.extend(Settings { is_partial, ..constant(cx, backend, block.body(), Form::Block) }.advice());
    advice.extend(values.into_iter().flat_map(|root| constant(cx, backend, root, Form::File).advice()).map(in_tfvars));
    let mut has_changed = advice.iter().any(|advice| !advice.edits.is_empty());
    advice.into_iter().for_each(|advice| follow(cx, advice));
    for file in &own {
        has_changed |= follow_in_file(cx, block.node(), file, constant(cx, backend, file.root(), Form::File).advice());
    }
    for file in &shared {
        for advice in constant(cx, backend, file.root(), Form::File).advice() {
            report_in_file(cx, block.node(), file, &advice);
        }
    }
    has_changed
}

/// A tfvars file cannot hold the block that `workspaces` has to be.
fn in_tfvars(advice: Advice<'_>) -> Advice<'_> {
    match advice.origin.name() {
        "workspaces" => Advice::ask(advice.origin, format!("{}; give this file the ending .tfbackend", advice.message)),
        _ => advice,
    }
}

fn migrate_remote_state<'a>(cx: &Context<'_, 'a>, state: Block<'a>) {
    let Some(address) = Address::declared_by(state) else { return };
    let Some(named) = cx.module.argument(address, "backend") else { return };
    let (releases, form) = (Releases::of(cx), Form::RemoteState);
    let may_be_empty = |value: Node<'a>| {
        let known = cx.value(value);
        !value.is_string() && known.may_be(Kinds::STRING) && known.has(Traits::MAYBE_EMPTY)
    };
    for name in cx.model.pieces(named).into_iter().filter(|name| name.literal().is_some()) {
        let backend = name.name();
        let of_type = type_advice(name, backend, form, releases).filter(|_| state.item("backend").is_some());
        let is_gone = of_type.as_ref().is_some_and(|advice| advice.edits.is_empty());
        let config = state.argument("config").filter(|_| !is_gone);
        if let Some(key) = config.and_then(|config| config.item("key")).filter(|_| backend == "s3") {
            s3::report_computed_key(cx, key, releases);
        }
        let maps = config.into_iter().flat_map(|config| cx.model.pieces(config)).filter(|map| map.is_braces());
        let settings = maps.map(|body| Settings {
            backend,
            body,
            form,
            releases,
            is_partial: Some(body) != config,
            may_be_empty: &may_be_empty,
        });
        for advice in of_type.into_iter().chain(settings.flat_map(|settings| settings.advice())) {
            // A variable may be given another value, and a local may have other uses.
            let is_in_place = name == named && advice.origin.parent().is_some_and(|around| Some(around) == config);
            if is_in_place || advice.origin == named {
                follow(cx, advice);
            } else {
                cx.propose(
                    Report::new(AnyDialect, state, format!("in a value that this is given, {}", advice.message))
                        .with_id(advice.origin.name()),
                );
            }
        }
    }
}

/// The `terragrunt.hcl` in the module's folder is rewritten, and one that it includes from above is reported.
fn migrate_terragrunt(cx: &Context<'_, '_>) {
    let folder = &cx.module.outline.folder;
    let Some(own) = LooseFile::read(cx, &folder.join("terragrunt.hcl")) else { return };
    let origin = backend_blocks(cx).map(Node::from).chain(cx.module.files.iter().map(|file| file.root)).next();
    let (Some(origin), releases) = (origin, Releases::of(cx)) else { return };
    follow_in_file(cx, origin, &own, terragrunt_advice(own.root(), releases));

    let Some(parent) = own.included(cx).filter(|_| own.root().item("remote_state").is_none()) else { return };
    // A folder that still has its terraform.tfvars is migrated for itself.
    if cx.files().resolve(&parent.path.with_file_name("terraform.tfvars")).is_none() {
        for advice in terragrunt_advice(parent.root(), releases) {
            report_in_file(cx, origin, &parent, &advice);
        }
    }
}

fn follow<'a>(cx: &Context<'_, 'a>, Advice { origin, message, edits }: Advice<'a>) {
    if edits.is_empty() {
        cx.propose(Report::new(AnyDialect, origin, message));
    } else {
        cx.propose(Fix::new(AnyDialect, origin, edits));
    }
}

/// Makes the edits to a file outside the module, and says whether there were any. Findings go to `origin`.
fn follow_in_file<'a>(cx: &Context<'_, 'a>, origin: Node<'a>, file: &LooseFile, advice: Vec<Advice<'_>>) -> bool {
    let edits: Vec<Edit> = advice.iter().flat_map(|advice| advice.edits.iter().cloned()).collect();
    let alteration = (!edits.is_empty()).then(|| file.altered(edits)).flatten();
    let is_altered = alteration.is_some();
    for advice in advice.iter().filter(|advice| !is_altered || advice.edits.is_empty()) {
        report_in_file(cx, origin, file, advice);
    }
    if let Some(alteration) = alteration {
        cx.propose(Fix { applies: AnyDialect, origin, alteration });
    }
    is_altered
}

fn report_in_file<'a>(cx: &Context<'_, 'a>, origin: Node<'a>, file: &LooseFile, advice: &Advice<'_>) {
    let path = way_to(&cx.module.outline.folder, &file.path);
    cx.propose(
        Report::new(AnyDialect, origin, format!("in {path}, {}", advice.message))
            .with_id(format!("{path}:{}", advice.origin.name())),
    );
}
