//! Runs the passes. Those of one stage see the same trees, and their edits are applied together.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::guards::{bug, would_not_parse};
use super::products::Products;
use super::review::{Effects, Review};
use super::workspace::Workspace;
use crate::analysis::{Analysis, Dialect};
use crate::pass::{Applies, Context, Pipeline, Scope, Stage};
use crate::{Files, Options, Problem};

pub(super) fn run(workspace: &mut Workspace, pipeline: &Pipeline, files: &dyn Files, options: &Options) -> Products {
    let mut products = Products::default();
    let mut stages = pipeline.phases.iter().flat_map(|phase| phase.stages.iter().map(move |it| (phase, it))).peekable();
    while let Some(brackets) = stages.peek().map(|(phase, _)| phase.brackets) {
        let (analysis, mut effects) = (workspace.analysis(options, brackets), Effects::default());
        // An analysis, and what it has worked out, serves until a stage changes something.
        while let Some((phase, stage)) = stages.next_if(|(phase, _)| effects.is_empty() && phase.brackets == brackets) {
            let mut review = Review::new(phase, workspace, &analysis, files, options, &mut products);
            run_stage(stage, workspace, &analysis, files, options, &mut review);
            effects = review.effects;
        }
        drop(analysis);
        apply(workspace, effects, options);
    }
    products
}

fn run_stage<'a>(
    stage: &Stage,
    workspace: &Workspace,
    analysis: &Analysis<'a>,
    files: &dyn Files,
    options: &Options,
    review: &mut Review<'_, 'a>,
) {
    for pass in stage.passes {
        let is_left_out = pass.scope.can_wait() && !options.asks_for(pass.name);
        for (module, unit) in analysis.model.modules.iter().zip(&workspace.units) {
            let is_new = unit.facts.dialect == Dialect::New;
            if unit.is_frozen || (is_new && (is_left_out || pass.scope == Scope::Meaning)) {
                continue;
            }
            let mut cx = Context::new(pass, module, unit.progress, analysis, options, files);
            cx.written = Some(&review.products.other_files);
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (pass.run)(&cx))) {
                let message = format!("{}, in the stage for {}", bug(&*panic), stage.name);
                let problem = Problem { path: module.outline.folder.clone(), message, position: None };
                review.effects.failures.push((module.id, problem));
                continue;
            }
            for proposal in cx.into_proposals() {
                if !is_left_out || proposal.applies() != Applies::AnyDialect {
                    review.consider(pass, module.id, proposal);
                }
            }
        }
        review.settle_linked_files(pass);
    }
}

fn apply(workspace: &mut Workspace, mut effects: Effects, options: &Options) {
    for (document, rule, offset) in effects.counts {
        workspace.documents[document].count(rule, offset);
    }
    for (id, edits) in effects.edits {
        let document = &mut workspace.documents[id];
        if let Err(error) = document.apply(edits) {
            let problem = document.problem(error.offset, would_not_parse(&error.message, options));
            effects.failures.extend(document.owners.iter().map(|&owner| (owner, problem.clone())));
        }
    }
    for (document, find) in effects.line_feeds {
        workspace.documents[document].line_feeds = Some(find);
    }
    for (document, settles) in effects.touched {
        for &module in &workspace.documents[document].owners {
            let unit = &mut workspace.units[module];
            unit.progress.is_touched = true;
            unit.progress.is_converted |= settles && unit.facts.dialect != Dialect::New;
        }
    }
    for (module, problem) in effects.failures {
        workspace.freeze(module, problem);
    }
}
