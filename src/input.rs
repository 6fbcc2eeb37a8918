//! The files that options name, such as a schema or a list of PATHs.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The largest such file, in MiB. It is far above any real schema, state or plan.
const LIMIT: u64 = 1024;

/// Reads a file, or standard input for `-`. It may be UTF-16, which is what `>` writes in Windows PowerShell 5.
pub fn read_text(file: &Path) -> Result<String> {
    let bytes = read_bytes(file).with_context(|| format!("cannot read {}", file.display()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{} is not text in UTF-8 or UTF-16; save it as UTF-8", file.display());
    Ok(text.into_owned())
}

fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    let check = |size: u64| {
        ensure!(size <= LIMIT << 20, "it is larger than the limit of {LIMIT} MiB");
        Ok(())
    };
    let source: Box<dyn Read> = match file == Path::new("-") {
        true => Box::new(io::stdin()),
        false => {
            check(file.metadata()?.len())?;
            Box::new(File::open(file)?)
        }
    };
    let mut bytes = Vec::new();
    check(source.take((LIMIT << 20) + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}
