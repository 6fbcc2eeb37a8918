//! A migration never panics, and its result can be read again.

#![no_main]

use std::collections::BTreeMap;
use std::path::PathBuf;

use tflift::{MemoryFiles, Migration, Options, Target};

/// The input is cut at each form feed into these files.
const NAMES: [&str; 4] = ["/main.tf", "/terraform.tfvars", "/child/main.tf", "/extra.tf.json"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut files: BTreeMap<PathBuf, String> =
        NAMES.iter().zip(text.split('\x0c')).map(|(name, text)| (name.into(), text.into())).collect();
    let mut options = Options::default();
    options.target = if text.len() % 2 == 0 { Target::V0_12 } else { Target::V1 };
    let first = migrate(&files, &options);
    let is_sound = first.iter().all(|migration| migration.problems.is_empty());
    files.extend(first.into_iter().flat_map(|migration| migration.changes).map(|change| (change.path, change.after)));
    for migration in migrate(&files, &options).iter().filter(|_| is_sound) {
        assert!(migration.problems.is_empty(), "{:?}", migration.problems);
    }
});

fn migrate(files: &BTreeMap<PathBuf, String>, options: &Options) -> Vec<Migration> {
    let files = MemoryFiles::from_iter(files.clone());
    let groups = tflift::group(&files, &["/".into(), "/child".into()]);
    groups.iter().map(|group| tflift::migrate(&files, group, options)).collect()
}
