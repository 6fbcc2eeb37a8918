//! Loads a group of modules, runs a pipeline's passes over it in stages, and checks the result. It knows no rule.

mod backend_settings;
mod document;
mod downloads;
mod finding;
mod finish;
mod group;
mod grouping;
mod guards;
mod harm;
mod inspect;
mod load;
mod places;
mod plugins;
mod products;
mod review;
mod sources;
mod stages;
mod todos;
mod unreadable;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use downloads::{join_for_vendoring, link};
pub use group::Group;
pub(crate) use grouping::group;
pub(crate) use inspect::{Snapshot, Todo, inspect};

use self::guards::{bug, with_deep_stack};
use crate::pass::Pipeline;
use crate::{Files, Migration, Options, Problem};

pub(crate) fn migrate(pipeline: &Pipeline, files: &dyn Files, group: &Group, options: &Options) -> Migration {
    let run = |files: &dyn Files, group: &Group| migrate_until_sound(pipeline, files, group, options);
    with_deep_stack(|| downloads::migrate(files, group, options, run))
}

fn migrate_until_sound(pipeline: &Pipeline, files: &dyn Files, group: &Group, options: &Options) -> Migration {
    let mut late_failures = Vec::new();
    let attempts = catch_unwind(AssertUnwindSafe(|| {
        loop {
            let mut workspace = load::load(pipeline, files, group, options);
            for (module, problem) in &late_failures {
                workspace.freeze(*module, Problem::clone(problem));
            }
            workspace.hold_back_the_rest();
            let known = workspace.failures.len();
            let changes = stages::run(&mut workspace, pipeline, files, options);
            if workspace.failures.len() == known {
                let migration = finish::finish(&mut workspace, changes, pipeline, options);
                if workspace.failures.len() == known {
                    return Migration { problems: workspace.into_problems(), ..migration };
                }
            }
            // The others were edited on the assumption that these would be, so start again.
            late_failures.extend(workspace.failures.drain(known..));
        }
    }));
    attempts.unwrap_or_else(|panic| {
        let problem = Problem {
            path: group.folders().next().unwrap_or("".as_ref()).to_owned(),
            message: bug(&*panic),
            position: None,
        };
        Migration { problems: vec![problem], ..Migration::default() }
    })
}

#[cfg(test)]
mod tests;
