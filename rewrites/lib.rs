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

mod engine;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod legacy;
mod module;
mod options;
mod outcome;
mod passes;
mod rules;
mod schema;
mod syntax;

pub use engine::{Group, group, migrate};
pub use files::{Access, Files, MemoryFiles};
pub use options::{Options, Origin, Target};
pub use outcome::{Change, Finding, Migration, Note, Position, Problem};
pub use rules::{Rule, rules};
