//! Puts each root after those whose states it reads, since a changed output reaches it only then.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Root;

type Reads<'r> = BTreeMap<&'r Path, Vec<&'r Path>>;

/// Roots that read each other, or nothing, come in the order of their names.
pub fn of(roots: &BTreeMap<PathBuf, Root>) -> Vec<&Root> {
    let mut reads = Reads::new();
    for (folder, root) in roots {
        let shown = root.module.reads.iter().filter(|read| roots.contains_key(*read));
        reads.insert(folder.as_path(), shown.map(PathBuf::as_path).collect());
    }
    // Where the code does not show whose state is read, any root with those outputs goes first. That does no harm.
    for (reader, root) in roots {
        for outputs in root.module.unplaced_reads.iter().filter(|outputs| !outputs.is_empty()) {
            for (candidate, _) in roots.iter().filter(|(_, other)| outputs.is_subset(&other.module.outputs)) {
                if !reached_from(&reads, [candidate.as_path()]).contains(&reader.as_path()) {
                    reads.entry(reader).or_default().push(candidate);
                }
            }
        }
    }
    reached_from(&reads, roots.keys().map(PathBuf::as_path)).into_iter().map(|folder| &roots[folder]).collect()
}

/// These roots and all that they read, each after those that it reads.
fn reached_from<'r>(
    reads: &Reads<'r>,
    starts: impl IntoIterator<Item = &'r Path, IntoIter: DoubleEndedIterator>,
) -> Vec<&'r Path> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    let mut pending: Vec<(&Path, bool)> = starts.into_iter().rev().map(|root| (root, false)).collect();
    while let Some((root, is_ready)) = pending.pop() {
        if is_ready {
            order.push(root);
        } else if seen.insert(root) {
            pending.push((root, true));
            pending.extend(reads[root].iter().rev().map(|read| (*read, false)));
        }
    }
    order
}
