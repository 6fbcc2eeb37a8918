//! Holds the embedded recipes to the schemas, the sweep and the manual.

mod check;
mod coverage;
mod table;
