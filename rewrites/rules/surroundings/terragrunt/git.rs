//! Whether git ignores a file, by the ignore files of its repository. A user's global ignore file is not read.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::Files;
use crate::api::files::FILE_LIMIT;

pub(super) fn is_ignored(files: &dyn Files, file: &Path) -> bool {
    // The nearest file has the last word, so it comes first.
    let mut lists = Vec::new();
    for folder in file.ancestors().skip(1) {
        lists.extend(patterns(files, folder, ".gitignore"));
        if files.resolve(&folder.join(".git")).is_some() {
            lists.extend(patterns(files, folder, ".git/info/exclude"));
            break;
        }
    }
    // Nothing in an ignored folder can be taken back in.
    file.ancestors().any(|path| {
        let above = lists.iter().filter(|list| path != list.path() && path.starts_with(list.path()));
        let mut verdicts = above.map(|list| list.matched(path, path != file));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    })
}

fn patterns(files: &dyn Files, folder: &Path, name: &str) -> Option<Gitignore> {
    let bytes = files.read(&folder.join(name), FILE_LIMIT).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
        // Git too passes over a line that is no pattern.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}

#[cfg(test)]
mod tests {
    use crate::MemoryFiles;

    fn is_ignored(lists: &[(&str, &str)]) -> bool {
        let files = MemoryFiles::from_iter(lists.iter().copied().chain([("/repo/.git/HEAD", "")]));
        super::is_ignored(&files, "/repo/live/app/terraform.tfvars".as_ref())
    }

    #[test]
    fn a_pattern_that_is_taken_back_or_lies_outside_the_repository_does_not_count() {
        assert!(!is_ignored(&[("/repo/.gitignore", "*.tfvars"), ("/repo/live/.gitignore", "!terraform.tfvars")]));
        assert!(!is_ignored(&[("/repo/.gitignore", "/terraform.tfvars"), ("/.gitignore", "*")]));
    }

    #[test]
    fn a_name_a_folder_and_the_exclude_file_count() {
        assert!(is_ignored(&[("/repo/.gitignore", "\u{feff}*.tfvars\r\n")]));
        assert!(is_ignored(&[("/repo/.gitignore", "live/\n!*.tfvars")]));
        assert!(is_ignored(&[("/repo/.git/info/exclude", "live/*/terraform.tfvars")]));
    }
}
