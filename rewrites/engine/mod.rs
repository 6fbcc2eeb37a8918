//! Loads a group of modules, runs the passes over it in stages, and checks the result.

mod comments;
mod context;
mod document;
mod finding;
mod finish;
mod group;
mod load;
mod stages;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use context::Context;
pub use group::{Group, group};

use crate::passes::{self, Pass};
use crate::{Files, Migration, Options, Problem};

/// Enough for the deepest nesting that is accepted, also in a debug build.
const STACK_NEEDED: usize = 8 << 20;

/// Migrates a group of modules. One that cannot be migrated is left alone, and the others go on.
pub fn migrate(files: &dyn Files, group: &Group, options: &Options) -> Migration {
    stacker::maybe_grow(STACK_NEEDED, 2 * STACK_NEEDED, || migrate_with(passes::STAGES, files, group, options))
}

fn migrate_with(stages: &[&'static [Pass]], files: &dyn Files, group: &Group, options: &Options) -> Migration {
    let mut late_failures = Vec::new();
    let attempts = catch_unwind(AssertUnwindSafe(|| {
        loop {
            let mut workspace = load::load(files, group, options);
            for (module, problem) in &late_failures {
                workspace.freeze(*module, Problem::clone(problem));
            }
            let known = workspace.failures.len();
            let changes = stages::run(&mut workspace, stages, files, options);
            if workspace.failures.len() == known {
                let migration = finish::finish(&mut workspace, changes, options);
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

fn bug(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    // The rest of a panic's message may quote the file.
    let cause = text.unwrap_or_default().split(['`', '\n']).next().unwrap_or_default();
    format!("tflift has a bug that stopped it here ({})", cause.trim())
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::MemoryFiles;
    use crate::passes::Scope;
    use crate::syntax::Edit;

    fn pass(run: fn(&Context<'_, '_>)) -> Migration {
        let stage = Vec::leak(vec![Pass { name: "test", scope: Scope::Any, run, explanation: "", example: "" }]);
        let files = MemoryFiles::from_iter([
            ("/app/main.tf", "module \"faulty\" {\n  source = \"./faulty\"\n}\n"),
            ("/app/faulty/main.tf", "locals {}\n"),
        ]);
        let groups = group(&files, &[PathBuf::from("/app"), PathBuf::from("/app/faulty")]);
        migrate_with(&[stage], &files, &groups[0], &Options::default())
    }

    fn assert_only_the_caller_changed(migration: &Migration, cause: &str) {
        let changed: Vec<_> = migration.changes.iter().map(|change| change.path.to_str().unwrap()).collect();
        assert_eq!(changed, ["/app/main.tf"]);
        assert_eq!(migration.problems.len(), 1);
        assert!(migration.problems[0].path.starts_with("/app/faulty"));
        assert!(migration.problems[0].message.contains(cause), "{}", migration.problems[0].message);
    }

    #[test]
    fn a_pass_that_panics_fails_only_its_module() {
        let migration = pass(|cx| {
            let first = cx.module.top_level().next().unwrap();
            assert!(first.name() != "locals", "on purpose");
            cx.fix(first, [Edit::append_block(first.tree, "locals {}")]);
        });
        assert_only_the_caller_changed(&migration, "bug");
    }

    #[test]
    fn a_result_that_does_not_parse_is_never_handed_back() {
        let migration = pass(|cx| {
            let first = cx.module.top_level().next().unwrap();
            let block = if first.name() == "locals" { "locals {\na = b.2nd\n}" } else { "locals {}" };
            cx.fix(first, [Edit::append_block(first.tree, block)]);
        });
        assert_only_the_caller_changed(&migration, "would not parse");
    }
}
