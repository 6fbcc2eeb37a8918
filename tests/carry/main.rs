//! `--rehearse` and `--carry`, from outside. tflift runs this same program as its Terraform, so it has a `main` of its own.

mod estate;
mod finding;
mod safeguards;
// The suite has uses for the rest of the sandbox.
#[allow(dead_code)]
#[path = "../suite/sandbox.rs"]
mod sandbox;
mod storing;
mod terraform;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

type Test = (&'static str, fn());

/// Lists a file's tests in `TESTS`. The compiler warns of a function that is left out.
macro_rules! tests {
    ($($name:ident,)*) => {
        pub const TESTS: &[crate::Test] = &[$((stringify!($name), $name)),*];
    };
}
use tests;

fn main() -> ExitCode {
    if let Some(cloud) = std::env::var_os(terraform::VARIABLE) {
        let played = terraform::play(cloud.into()).inspect_err(|error| eprintln!("{error}"));
        return if played.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let trial = |(name, test): Test| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = [finding::TESTS, storing::TESTS, safeguards::TESTS].concat().into_iter().map(trial);
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
