//! Lists the files of `rewrites/recipes` for the library to embed, so that a new one needs no code.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rewrites/recipes");
    let mut names = Vec::new();
    for entry in fs::read_dir("rewrites/recipes")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".hcl").map(str::to_owned));
    }
    names.sort();
    let entry = |name| {
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/rewrites/recipes/{name}.hcl\"))),\n")
    };
    let list: String = names.iter().map(entry).collect();
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("recipes.rs"), format!("&[\n{list}]\n"))
}
