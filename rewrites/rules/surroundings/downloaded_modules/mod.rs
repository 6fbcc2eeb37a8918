//! Reports a call of a module from elsewhere that is not ready for this run's releases, or that cannot be read.

mod flaws;
mod needs;
#[cfg(test)]
mod tests;

use std::path::Path;

use rustc_hash::FxHashSet;

use self::needs::Needs;
use super::terragrunt::existing::source_place;
use crate::model::{CalledClone, Download, Outline, Source};
use crate::pass::Outside;
use crate::rules::prelude::*;
use crate::{ModuleRef, Wait};

pub(crate) const PASS: Pass = Pass {
    name: "downloaded-modules",
    scope: Scope::Any,
    run: report_readable,
    explanation:
        "Reports a call of a module from elsewhere that is not ready for this run's releases, or that cannot be read.

tflift reads what `terraform get` put in `.terraform/modules`, or the called ref in a clone among the PATHs, and says
what is wrong there. A module that it cannot read gets a finding if the run changes the release of Terraform or of a
provider under it. A module gets one finding for each source and version, which goes once that is fine.

A newer release of a module usually changes resources, so `--vendor DIR` is the exact way out: it copies the module
into the tree, and migrates it with the rest.",
    example: r#"
module "name" {
  source = "git::https://example.com/name.git?ref=v1"
}
--- .terraform/modules/modules.json
{"Modules": [{"Key": "name", "Source": "git::https://example.com/name.git?ref=v1", "Dir": ".terraform/modules/name"}]}
--- .terraform/modules/name/main.tf
variable "team" {
  type = "string"
}
"#,
};

/// Only after the other rules is it known whether the run changes a release.
pub(crate) const UNSEEN: Pass = Pass { run: report_unseen, ..PASS };

/// A `module` block whose `source` is no path.
struct RemoteCall<'a> {
    block: Block<'a>,
    source: String,
    /// What `Outline::sources` knows it by.
    key: String,
}

impl<'a> RemoteCall<'a> {
    /// A call inside a download counts toward the call in the user's code.
    fn all(cx: &Context<'_, 'a>) -> Vec<Self> {
        let of = |block: Block<'a>| {
            let source = block.argument("source")?.literal()?.into_owned();
            let is_local = cx.model.callee(block).is_some() && cx.model.downloaded_callee(block).is_none();
            let version = block.argument("version").and_then(Node::literal).unwrap_or_default();
            let key = Outline::download_key(&source, &version);
            (!is_local && !is_path(&source)).then_some(Self { block, source, key })
        };
        cx.module.blocks(BlockKind::Module).filter(|_| cx.module.outline.download.is_none()).filter_map(of).collect()
    }

    /// The source as this run leaves it, without any password, and a registry's version.
    fn name(&self, cx: &Context<'_, '_>) -> String {
        let version =
            self.block.argument("version").and_then(Node::literal).filter(|_| Source::new(&self.source).is_registry());
        shown(cx, &self.source) + &version.map(|version| format!(" {version}")).unwrap_or_default()
    }

    /// Takes out what earlier runs said of the call, as far as `is_settled` holds for the ids.
    fn settle(&self, cx: &Context<'_, 'a>, is_settled: impl Fn(&str) -> bool) {
        let todos = cx.todos(PASS.name).filter(|todo| todo.is_above(self.block.node()));
        let edits = todos.filter_map(|todo| match todo.ids.is_empty() {
            true => todo.removal().filter(|_| is_settled("")),
            false => todo.without(&is_settled),
        });
        cx.propose(Fix::new(AnyDialect, self.block, Vec::from_iter(edits)));
    }
}

/// Also `C:\modules\app`, which names no host.
fn is_path(source: &str) -> bool {
    source.starts_with(['.', '/', '\\']) || source.starts_with("file::") || source.get(1..2) == Some(":")
}

fn shown(cx: &Context<'_, '_>, source: &str) -> String {
    Source::new(&ModuleRef::apply(cx.module_refs(), source).unwrap_or(source.into())).to_string()
}

fn report_readable(cx: &Context<'_, '_>) {
    let mut reported = FxHashSet::default();
    for call in RemoteCall::all(cx) {
        let is_repointed = ModuleRef::apply(cx.module_refs(), &call.source).is_some();
        let (path, subject) = (cx.model.file_of(call.block).path, Address::declared_by(call.block));
        match obstacle(cx, &call.key, &call.source, &call.name(cx)) {
            Some(Obstacle { message, needs }) => {
                wait(cx, &call.key, &call.source, path, subject.map(|address| address.to_string()));
                let report = Report::new(AnyDialect, call.block, message);
                match needs {
                    _ if !reported.insert(call.name(cx)) => {}
                    Some(needs) => {
                        // This finding says more than one from a run that could not read the module.
                        let is_outdated = |id: &str| id != needs.id() && !id.is_empty() && Needs::are_checked(cx, id);
                        call.settle(cx, |id| is_repointed || is_outdated(id));
                        cx.propose(report.with_id(needs.id()));
                    }
                    None => cx.propose(report.without_todo()),
                }
            }
            None => match cx.model.downloaded_callee(call.block).map(|callee| callee.outline.download) {
                Some(Some(Download::Vendored)) => call.settle(cx, |_| true),
                Some(_) => call.settle(cx, |id| Needs::are_checked(cx, id)),
                // The TODO was about a ref that is no longer called.
                None if is_repointed => call.settle(cx, |_| true),
                None => {}
            },
        }
    }
    report_code_of_unit(cx);
}

/// The code that Terragrunt fetches for this folder, if a clone has it.
fn report_code_of_unit(cx: &Context<'_, '_>) -> Option<()> {
    let source = cx.module.outline.wrapper_source.as_ref()?;
    let key = Outline::download_key(source, "");
    let (Obstacle { message, .. }, (path, line)) = (obstacle(cx, &key, source, &shown(cx, source))?, source_place(cx)?);
    wait(cx, &key, source, &path, None);
    cx.propose(Outside::Finding { path, line, message });
    Some(())
}

struct Obstacle {
    message: String,
    /// `None` if it is about the clone, which the next run looks at afresh.
    needs: Option<Needs>,
}

/// Why a call cannot work, if its module or its clone could be read.
fn obstacle(cx: &Context<'_, '_>, key: &str, source: &str, name: &str) -> Option<Obstacle> {
    let clone = cx.module.outline.clones.get(key);
    if let Some(CalledClone { missing_revision: Some(revision), .. }) = clone {
        let message = format!(
            "the clone of {name} has no `{revision}`; fetch it, or merge that repository's changes and tag them"
        );
        return Some(Obstacle { message, needs: None });
    }
    let callee = &cx.model.modules[*cx.module.outline.sources.get(key)?];
    let flaws = flaws::described(cx, callee).filter(|_| callee.outline.download != Some(Download::Vendored))?;
    let way_out = match clone {
        Some(_) => format!(
            "merge and tag that repository's migrated code, and then run `tflift --module-ref {}=TAG`",
            Source::new(source).repository()
        ),
        None => "move to a release of it that is, or keep these very resources with `tflift --vendor DIR`".into(),
    };
    let needs = Needs::asked_of(cx, &cx.model.reachable([callee]));
    Some(Obstacle { message: format!("{name} is not ready for {needs}: {flaws}; {way_out}"), needs: Some(needs) })
}

fn wait(cx: &Context<'_, '_>, key: &str, source: &str, path: &Path, subject: Option<String>) {
    if let Some(clone) = cx.module.outline.clones.get(key) {
        let (source, path) = (Source::new(source), path.to_owned());
        let revision = clone.missing_revision.clone().or(source.revision().map(Into::into));
        let source = source.repository().to_string();
        cx.propose(Outside::Wait(Wait { path, subject, source, revision, clone: clone.top.clone() }));
    }
}

fn report_unseen<'a>(cx: &Context<'_, 'a>) {
    let is_unseen = |call: &RemoteCall<'a>| {
        let clone = cx.module.outline.clones.get(&call.key);
        cx.model.callee(call.block).is_none() && clone.is_none_or(|clone| clone.missing_revision.is_none())
    };
    let calls = Vec::from_iter(RemoteCall::all(cx).into_iter().filter(is_unseen));
    let Some(needs) = (!calls.is_empty() && !cx.is_fragment()).then(|| Needs::changed_by_this_run(cx)).flatten() else {
        return;
    };
    let mut reported = FxHashSet::default();
    let is_told = |call: &RemoteCall<'a>| {
        let mut todos = cx.todos(PASS.name).filter(|todo| todo.is_above(call.block.node()));
        todos.any(|todo| todo.ids.iter().any(|id| needs.are_part_of(id)))
    };
    for call in calls.iter().filter(|call| reported.insert(call.name(cx)) && !is_told(call)) {
        let message = format!(
            "{} has to support {needs}, and tflift cannot read it; run `terraform get` here, or add its clone as a PATH, \
             and run tflift again. Then move to a release of it that does, or keep these very resources with `--vendor DIR`",
            call.name(cx)
        );
        call.settle(cx, |id| needs.go_beyond(id));
        cx.propose(Report::new(AnyDialect, call.block, message).with_id(needs.id()));
    }
}
