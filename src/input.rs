//! The files that options name, such as a schema or a list of PATHs.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;

/// The largest such file, in MiB. It is far above any real schema, state or plan.
const LIMIT: u64 = 1024;

/// Reads a file, or standard input for `-`. It may be UTF-16, which is what `>` writes in Windows PowerShell 5.
pub fn read_text(file: &Path) -> Result<String> {
    let bytes = read_bytes(file).with_context(|| format!("cannot read {}", file.display()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{} is not text in UTF-8 or UTF-16; save it as UTF-8", file.display());
    Ok(text.into_owned())
}

/// The JSON object in what Terraform printed. A wrapper, such as that of GitHub's `setup-terraform`, adds lines of its own.
/// Text that does not hold exactly one object is given back whole, so that its reader can say what is wrong.
pub fn json_in(text: &str) -> &str {
    let first_object = |text: &str| if text.starts_with('{') { Some(0) } else { text.find("\n{").map(|at| at + 1) };
    let rest = &text[first_object(text).unwrap_or(0)..];
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
    let is_object = rest.starts_with('{') && matches!(values.next(), Some(Ok(_)));
    match rest.split_at(values.byte_offset()) {
        (_, after) if !is_object || first_object(after).is_some() => text,
        // A backup keeps the final line break.
        (_, after) if after.trim().is_empty() => rest,
        (object, _) => object,
    }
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
