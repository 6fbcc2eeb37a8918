//! The tests that use tflift from outside. They are one crate so that they link once.

#[cfg(unix)]
mod action;
mod batches;
mod command;
mod comments;
mod dialects;
mod documentation;
mod git;
mod hostile_input;
#[cfg(target_os = "linux")]
mod kills;
mod layers;
mod memory;
mod organisation;
mod plans;
mod properties;
mod providers;
mod reports;
mod restraint;
mod sandbox;
mod saved_files;
mod states;
mod surroundings;
mod values;
mod values_files;
mod vendoring;
#[cfg(unix)]
mod writing;
