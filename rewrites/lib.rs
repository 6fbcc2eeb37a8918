//! The core of tflift: text in, text and findings out. It never prints or writes.
//!
//! ```
//! use std::path::PathBuf;
//!
//! let files = tflift::MemoryFiles::from_iter([("/app/main.tf", r#"output "half" { value = "${7 / 2}" }"#)]);
//! let groups = tflift::group(&files, &[PathBuf::from("/app")]);
//! let migration = tflift::migrate(&files, &groups[0], &tflift::Options::default());
//! assert_eq!(migration.changes[0].after, r#"output "half" { value = floor(7 / 2) }"#);
//! ```

mod analysis;
mod catalogue;
mod engine;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod legacy;
mod model;
mod options;
mod outcome;
mod pass;
mod rules;
mod schema;
mod state_step;
mod syntax;

pub use catalogue::{Rule, rules};
pub use engine::{Group, group};
pub use files::{Access, Files, MemoryFiles};
pub use options::{Options, Origin, Target};
pub use outcome::{Change, Finding, Migration, Note, Position, Problem};
pub use state_step::{StateAction, StateStep};

/// Migrates a group of modules. One that cannot be migrated is left alone, and the others go on.
pub fn migrate(files: &dyn Files, group: &Group, options: &Options) -> Migration {
    engine::migrate(&rules::PIPELINE, files, group, options)
}
