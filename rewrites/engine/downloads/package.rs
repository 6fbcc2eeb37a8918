//! One downloaded repository or archive: what tells it from another, and which of its files a module needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::survey::configuration;
use crate::Files;
use crate::api::files::{namesake, way_to, without_dots};
use crate::engine::document::role;
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Kind, Node};

const LICENCES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];

pub(super) struct Package<'p> {
    pub files: &'p dyn Files,
    pub top: &'p Path,
}

impl Package<'_> {
    /// A digest of its files. One branch, downloaded on two days, may have two.
    pub fn sha256(&self) -> String {
        let mut digest = Sha256::new();
        for file in self.files_below(self.top, |_| true) {
            let bytes = self.files.read(&file, u64::MAX).unwrap_or_default();
            let name = way_to(self.top, &file);
            digest.update(format!("{name}\0{}\0", bytes.len()));
            digest.update(bytes);
        }
        digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Whether a folder is missing, or is one of those with no files that an undone write leaves.
    pub fn may_be_copied_to(&self, folder: &Path) -> bool {
        let is_real = |found: PathBuf| found == folder && self.files.resolve(folder) == Some(found);
        namesake(self.files, folder).is_none_or(|found| is_real(found) && self.files.list(folder).is_ok())
            && Package { top: folder, ..*self }.files_below(folder, |_| true).is_empty()
    }

    /// The commit that is checked out, if it is a git repository.
    pub fn commit(&self) -> Option<String> {
        let text = |name: &str| String::from_utf8(self.files.read(&self.top.join(".git").join(name), 4096).ok()?).ok();
        let head = text("HEAD")?;
        let commit = head.trim().strip_prefix("ref: ").map_or(Some(head.clone()), text)?;
        Some(commit.trim().to_owned()).filter(|commit| commit.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    /// The files of one module: those in and below its folder, apart from other modules such as its examples; those
    /// that it names from `path.module`; and the licences above it.
    pub fn files_for(&self, module: &Path) -> BTreeSet<PathBuf> {
        let is_configuration = |file: &Path| role(file).is_some_and(|role| role.format() == Format::Configuration);
        let is_no_module = |folder: &Path| !self.files_in(folder).any(|file| is_configuration(&file));
        let is_needed = |file: &PathBuf| {
            let is_state =
                file.to_string_lossy().ends_with(".tfstate") || file.to_string_lossy().ends_with(".tfstate.backup");
            // Terraform reads no tfvars file in a called module.
            !is_state && role(file).is_none_or(|_| is_configuration(file) && file.parent() == Some(module))
        };
        let mut needed: BTreeSet<PathBuf> =
            self.files_below(module, is_no_module).into_iter().filter(is_needed).collect();
        // `.gitignore` and `.github` are about the repository. Further down, `.htaccess` may go into an archive.
        needed.retain(|file| !way_to(module, file).starts_with('.'));
        for named in self.named_paths(module) {
            match self.files.read(&named, 0) {
                Ok(_) => needed.extend([named]),
                Err(_) => needed.extend(self.files_below(&named, |_| true).into_iter().filter(is_needed)),
            }
        }
        let above = module.ancestors().take_while(|folder| folder.starts_with(self.top));
        needed.extend(above.flat_map(|folder| self.files_in(folder)).filter(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            role(file).is_none() && LICENCES.iter().any(|word| name.starts_with(word))
        }));
        needed
    }

    /// `../scripts/run.sh` for `"${path.module}/../scripts/run.sh"`, and the folder for `".../scripts/${var.name}"`.
    fn named_paths(&self, module: &Path) -> BTreeSet<PathBuf> {
        let mut named = BTreeSet::new();
        for document in configuration(self.files, module) {
            let is_source = |text: &Node<'_>| {
                text.section()
                    .is_some_and(|item| item.is_named("source") && item.owner_kind() == Some(BlockKind::Module))
            };
            for text in document.tree.nodes(0, |kind| kind == Kind::Text).filter(|text| !is_source(text)) {
                let words = text.text().split(|c: char| c.is_whitespace() || "\"'\\;".contains(c));
                let paths = words.filter_map(|word| {
                    word.trim_start_matches("%s").strip_prefix('/').or(word.starts_with("../").then_some(word))
                });
                let found = paths.filter_map(|path| {
                    let folder = path.rsplit_once('/').map(|(folder, _)| folder);
                    self.as_named(&module.join(path)).or_else(|| self.as_named(&module.join(folder?)))
                });
                named.extend(found.filter(|path| path.starts_with(self.top) && path != module));
            }
        }
        named
    }

    /// A path that exists in the package. A copy has no links, so what a link leads to is copied under the link's name.
    fn as_named(&self, path: &Path) -> Option<PathBuf> {
        let real = self.files.resolve(path).filter(|real| real.starts_with(self.top))?;
        Some(without_dots(path)).filter(|named| self.files.resolve(named).as_ref() == Some(&real)).or(Some(real))
    }

    /// A link that leads out of the package is left out, so that a download cannot bring the user's own files along.
    fn files_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let listed = self.files.list(folder).unwrap_or_default().into_iter();
        let is_inside = |real: &Path| real.starts_with(self.top) && self.files.resolve(real).is_some();
        listed.filter(move |(_, real)| is_inside(real)).map(|(path, _)| path)
    }

    /// In order, without what belongs to a tool, such as `.git`.
    fn files_below(&self, top: &Path, is_wanted: impl Fn(&Path) -> bool) -> BTreeSet<PathBuf> {
        let is_content = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            !matches!(&*name, ".git" | ".hg" | ".terraform") && !name.starts_with(".tflift-")
        };
        let (mut found, mut pending) = (BTreeSet::new(), vec![top.to_owned()]);
        while let Some(folder) = pending.pop() {
            found.extend(self.files_in(&folder).filter(is_content));
            let below = self.files.folders(&folder).unwrap_or_default().into_iter();
            pending.extend(below.filter(|below| is_content(below) && is_wanted(below)));
        }
        found
    }
}
