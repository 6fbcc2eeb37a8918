//! Says what is wrong in a module from elsewhere, and where.

use crate::api::files::way_to;
use crate::model::version::Version;
use crate::model::{Flaw, Module, provider_name};
use crate::rules::PIPELINE;
use crate::rules::later_releases::required_version;
use crate::rules::prelude::*;
use crate::schema::facts;

const MOST_SHOWN: usize = 3;

/// As in "in main.tf:4, `type` is in quotes". `None` if all is well.
pub(super) fn described<'a>(cx: &Context<'_, 'a>, callee: &Module<'a>) -> Option<String> {
    // The files of a module that it calls from elsewhere have no path from here, so that call stands for them.
    let (mut modules, mut flaws, mut next) = (vec![callee], Vec::new(), 0);
    while let Some(&module) = modules.get(next) {
        flaws.extend(of_module(cx, module));
        for (call, inner) in module.blocks(BlockKind::Module).filter_map(|call| Some((call, cx.model.callee(call)?))) {
            if cx.model.downloaded_callee(call).is_none() {
                modules.extend(modules.iter().all(|seen| seen.id != inner.id).then_some(inner));
            } else if cx.model.reachable([inner]).into_iter().any(|each| !of_module(cx, each).is_empty()) {
                flaws.extend(flaw_at(module, call.node(), "it calls a module that is not ready either"));
            }
        }
        next += 1;
    }
    let shown = flaws
        .iter()
        .take(MOST_SHOWN)
        .map(|flaw| format!("in {}:{}, {}", way_to(&callee.outline.folder, &flaw.file), flaw.line, flaw.what));
    let more = (flaws.len() > MOST_SHOWN).then(|| "and more".to_owned());
    (!flaws.is_empty()).then(|| Vec::from_iter(shown.chain(more)).join("; "))
}

fn of_module(cx: &Context<'_, '_>, module: &Module<'_>) -> Vec<Flaw> {
    // The mark runs with `--only` too, so it cannot have the scope of the rules that tidy.
    let is_tidying = |rule: &String| {
        rule == required_version::PASS.name
            || PIPELINE.passes().any(|pass| pass.name == rule && pass.scope == Scope::Tidying)
    };
    let found = module.outline.flaws.iter().filter(|flaw| !flaw.rule.as_ref().is_some_and(is_tidying));
    rejected_forms(cx, module).into_iter().chain(found.cloned()).collect()
}

fn flaw_at(module: &Module<'_>, place: Node<'_>, what: &str) -> Option<Flaw> {
    let file = module.files.iter().find(|file| file.root.tree.document == place.tree.document)?.path.to_owned();
    let line = place.tree.text[..place.start()].matches('\n').count() + 1;
    Some(Flaw { rule: None, file, line, what: what.into() })
}

/// The part of the tidying rules' work that the target does not accept as it stands.
fn rejected_forms(cx: &Context<'_, '_>, module: &Module<'_>) -> Vec<Flaw> {
    let (is_1, release) = (cx.target == Target::V1, Version::newest_of(cx.target).min(Version::oldest_of(Target::V1)));
    let is_shut_out = module.required_version().is_some_and(|allowed| !allowed.reaches(release));
    let mut constraints = module.blocks(BlockKind::Terraform).filter_map(|settings| settings.item("required_version"));
    let mut types = module.blocks(BlockKind::Variable).filter_map(|variable| variable.argument("type"));
    let ignored = module.resources_and_data().filter_map(|block| block.item("lifecycle")?.argument("ignore_changes"));
    let mut calls = module.function_calls().filter(|call| matches!(call.name(), "list" | "map") && !call.is_type());
    let forms = [
        (constraints.next().filter(|_| is_shut_out), "`required_version` shuts that release out"),
        (types.find(|ty| is_1 && ty.is(Kind::Quoted)), "`type` is in quotes"),
        (ignored.flat_map(Node::children).find(|it| is_1 && it.text() == "\"*\""), "`ignore_changes` has `\"*\"`"),
        (calls.find(|_| is_1).map(Node::from), "`list()` and `map()` are gone"),
        (
            without_source(module).filter(|_| cx.target >= Target::V0_13),
            "this provider is not HashiCorp's, and has no `source`",
        ),
    ];
    forms.into_iter().filter_map(|(place, what)| flaw_at(module, place?, what)).collect()
}

fn without_source<'a>(module: &Module<'a>) -> Option<Node<'a>> {
    let has_source = |name: &str| {
        module.required_providers().any(|all| all.item(name).is_some_and(|entry| entry.item("source").is_some()))
    };
    let is_foreign = |name: &str| facts::provider_source(name).is_some_and(|source| !source.starts_with("hashicorp/"));
    let mut blocks = module.resources_and_data().map(Node::from);
    blocks.find(|block| provider_name(*block).is_some_and(|name| is_foreign(name) && !has_source(name)))
}
