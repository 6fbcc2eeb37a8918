//! Parses every Terraform file under a folder once and does nothing else: the benchmark's floor.

use std::{env, fs, hint::black_box};

use walkdir::WalkDir;

fn main() {
    let root = env::args_os().nth(1).expect("usage: parse_floor FOLDER");
    let (mut files, mut parsed) = (0, 0);
    for entry in WalkDir::new(root).into_iter().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|e| e == "tf" || e == "tfvars")
            && let Ok(text) = fs::read_to_string(path)
        {
            files += 1;
            parsed += usize::from(black_box(hcl_edit::parser::parse_body(&text)).is_ok());
        }
    }
    println!("{parsed} of {files} files parse");
}
