//! Works out the ways in which each root is run: with which backend settings, and with which variables.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tflift::{Access, Files, RootModule};

use super::settings;
use crate::disk::Disk;

/// One way to run a root module or a Terragrunt unit. It has a state in each of its workspaces.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub folder: PathBuf,
    pub name: Option<String>,
    /// `None` stands for every workspace of the backend.
    pub workspace: Option<String>,
    pub backend_config: Vec<BackendSetting>,
    pub var_files: Vec<PathBuf>,
    pub accept: Vec<String>,
    /// Where a person has written it down, as in `tflift.toml:12`.
    pub entry: Option<String>,
    pub is_terragrunt: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BackendSetting {
    File(PathBuf),
    /// `KEY=VALUE`
    Pair(String),
}

impl Environment {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), ..Self::default() }
    }

    /// It is named for the file: `prod` for `env/prod.backend`, `prod/backend.hcl` or `backend-prod.hcl`.
    pub fn of_backend_file(folder: &Path, file: &Path) -> Self {
        let backend_config = vec![BackendSetting::File(file.to_owned())];
        Self { name: telling_name(folder, file), backend_config, ..Self::of(folder) }
    }

    /// Whether a person has read the change to this instance. `module.a` and `aws_instance.web` cover all that they hold.
    pub fn accepts(&self, address: &str) -> bool {
        let without_keys: String = address.split(['[', ']']).step_by(2).collect();
        let covers = |accepted: &str, address: &str| {
            address.strip_prefix(accepted).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        self.accept.iter().any(|accepted| covers(accepted, address) || covers(accepted, &without_keys))
    }
}

/// The part of a file's path that tells it from its siblings.
pub fn telling_name(root: &Path, file: &Path) -> Option<String> {
    const GENERIC: [&str; 12] = [
        "backend",
        "backends",
        "config",
        "env",
        "envs",
        "environments",
        "main",
        "s3",
        "state",
        "terraform",
        "variables",
        "vars",
    ];
    let own_parts = file.ancestors().take_while(|part| !root.starts_with(part));
    let stems = own_parts
        .filter_map(|part| Some(if part == file { part.file_stem()? } else { part.file_name()? }.to_string_lossy()));
    let telling =
        |stem: &str| Vec::from_iter(stem.split(['-', '.', '_']).filter(|word| !GENERIC.contains(word))).join("-");
    stems.map(|stem| telling(&stem)).find(|name| !name.is_empty())
}

/// The entries of the `tflift.toml` in each PATH, or in the nearest folder above it within its repository.
pub fn written_down(disk: &Disk) -> Result<Vec<Environment>> {
    let folders = disk.roots.iter().filter_map(|root| root.folder.as_ref().ok());
    let mut entries = Vec::new();
    for file in BTreeSet::from_iter(folders.map(|folder| settings_file(folder))).iter().filter(|file| file.exists()) {
        entries.extend(settings::read(file, &disk.show(file))?);
    }
    entries.retain(|entry| disk.access(&entry.folder) == Access::Writable);
    Ok(entries)
}

/// The `tflift.toml` for a PATH, which need not exist yet.
pub fn settings_file(path: &Path) -> PathBuf {
    let current = dunce::canonicalize(".").unwrap_or_default();
    let repository = path.ancestors().position(crate::disk::is_repository);
    let height = repository.or(path.ancestors().position(|above| above == current)).unwrap_or(0);
    let mut candidates = path.ancestors().take(height + 1).map(|folder| folder.join(settings::FILE_NAME));
    candidates.find(|file| file.is_file()).unwrap_or(path.join(settings::FILE_NAME))
}

/// What is known of the roots before any backend is asked.
#[derive(Default)]
pub struct Environments<'r> {
    pub known: Vec<Environment>,
    /// The roots whose backend cannot be reached until a person has said with which settings.
    pub unclear: Vec<&'r RootModule>,
    /// The files of backend settings, with their roots, that the entries for those roots pass over.
    pub unnamed_files: Vec<(&'r Path, &'r Path)>,
}

impl<'r> Environments<'r> {
    /// `roots` are those that Terraform is run in, and `units` the folders that Terragrunt is run in.
    pub fn new(
        roots: &[&'r RootModule],
        units: &[PathBuf],
        entries: Vec<Environment>,
        has_settings_from_outside: bool,
    ) -> Result<Self> {
        let mut by_folder = BTreeMap::<PathBuf, Vec<Environment>>::new();
        entries.into_iter().for_each(|entry| by_folder.entry(entry.folder.clone()).or_default().push(entry));
        let mut found = Self::default();
        for unit in units {
            let own = by_folder.remove(unit).unwrap_or_else(|| vec![Environment::of(unit)]);
            found.known.extend(own.into_iter().map(|entry| Environment { is_terragrunt: true, ..entry }));
        }
        for root in roots {
            match by_folder.remove(&root.folder) {
                Some(entries) => found.add_entries(root, entries),
                None => found.infer(root, has_settings_from_outside),
            }
        }
        // A module that others call may be run on its own too, with nothing in the tree to show it.
        for entry in by_folder.into_values().flatten() {
            let files = std::fs::read_dir(&entry.folder)?.flatten();
            ensure!(
                files
                    .map(|file| file.path())
                    .any(|file| crate::disk::is_terraform_file(&file) && !crate::disk::is_values_file(&file)),
                "{}: this root is neither a module nor a Terragrunt unit",
                entry.entry.unwrap_or_default()
            );
            found.known.push(entry);
        }
        Ok(found)
    }

    fn add_entries(&mut self, root: &'r RootModule, entries: Vec<Environment>) {
        let named = BTreeSet::from_iter(entries.iter().flat_map(|entry| &entry.backend_config));
        let files =
            root.backend.iter().flat_map(|backend| &backend.files).filter(|file| file.is_own && file.names_a_state);
        let unnamed = files.filter(|file| !named.contains(&BackendSetting::File(file.path.clone())));
        self.unnamed_files.extend(unnamed.map(|file| (root.folder.as_path(), file.path.as_path())));
        self.known.extend(entries);
    }

    fn infer(&mut self, root: &'r RootModule, has_settings_from_outside: bool) {
        let Some(backend) = &root.backend else { return self.known.push(Environment::of(&root.folder)) };
        let each_file_is_whole = backend.files.iter().all(|file| file.is_own && file.names_a_state);
        match &backend.files[..] {
            [] if backend.is_complete || has_settings_from_outside => self.known.push(Environment::of(&root.folder)),
            // With no variable files, there is nothing to pair them with.
            files @ [_, ..] if each_file_is_whole && !backend.is_complete && root.var_files.is_empty() => {
                self.known.extend(files.iter().map(|file| Environment::of_backend_file(&root.folder, &file.path)))
            }
            _ => self.unclear.push(root),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accepted_address_covers_its_instances_and_no_namesake() {
        let environment = Environment {
            accept: vec!["aws_eip.a".into(), "module.m.aws_eip.b[1]".into(), "module.n.aws_eip.c".into()],
            ..Environment::default()
        };
        for address in ["aws_eip.ab", "module.x.aws_eip.a", "module.m.aws_eip.b[10]", "module.m.aws_eip.b[0]"] {
            assert!(!environment.accepts(address), "{address}");
        }
        for address in ["aws_eip.a", "aws_eip.a[\"x\"]", "module.m.aws_eip.b[1]", "module.n[0].aws_eip.c[2]"] {
            assert!(environment.accepts(address), "{address}");
        }
    }

    #[test]
    fn a_file_is_known_by_what_tells_it_from_its_siblings() {
        for file in
            ["env/prod.backend", "env/prod/backend.hcl", "backend-prod.hcl", "prod.s3.tfbackend", "vars/prod.tfvars"]
        {
            assert_eq!(telling_name("/app".as_ref(), &Path::new("/app").join(file)).as_deref(), Some("prod"), "{file}");
        }
        assert_eq!(telling_name("/app".as_ref(), "/app/backend.hcl".as_ref()), None);
    }
}
