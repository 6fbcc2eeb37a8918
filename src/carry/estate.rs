//! Finds every state of every environment, and pulls it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, bail};
use tflift::{Access, Files, PulledState, RootModule};
use walkdir::WalkDir;

use super::backend::{Backend, Pulled};
use super::environments::{Environment, Environments};
use super::rehearsal::Rehearsal;
use super::terragrunt::{self, Links};
use super::{Tools, order, secrets};
use crate::report::states::{Verdict, describe};

/// One row of the closing table: a state, or a place where one should be.
pub struct State<'t> {
    pub environment: Environment,
    pub workspace: Option<String>,
    /// The module in the tree that it is the state of.
    pub code: Option<PathBuf>,
    /// Such as `app (prod), workspace default`.
    pub subject: String,
    /// `None` if it could not be read, or is not there.
    pub source: Option<Source<'t>>,
    standing: Mutex<Standing>,
}

/// A state that was read, with all that it takes to plan it.
pub struct Source<'t> {
    pub environment: Environment,
    pub workspace: String,
    pub code: Option<PathBuf>,
    /// The Terragrunt units that its own depends on.
    pub dependencies: Vec<PathBuf>,
    pub backend: Arc<Backend<'t>>,
    pub pulled: Pulled,
}

/// How far a state has come.
#[derive(Default)]
pub struct Standing {
    /// `None` until it is planned.
    pub verdict: Option<Verdict>,
    /// What a person has to do, where the verdict alone does not say it.
    pub next: Option<String>,
    pub error: Option<String>,
    pub rehearsal: Option<Rehearsal>,
    pub backup: Option<PathBuf>,
}

impl<'t> State<'t> {
    fn new(tools: &Tools<'_>, environment: &Environment, workspace: Option<&str>, code: Option<&Path>) -> Self {
        Self {
            subject: describe(&tools.disk.show(&environment.folder), environment.name.as_deref(), workspace),
            environment: environment.clone(),
            workspace: workspace.map(str::to_owned),
            code: code.map(Path::to_owned),
            source: None,
            standing: Mutex::default(),
        }
    }

    pub fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.standing().verdict
    }

    pub fn end(&self, verdict: Verdict, next: impl Into<String>) {
        let mut standing = self.standing();
        (standing.verdict, standing.next) = (Some(verdict), Some(next.into()));
    }

    fn ended(self, verdict: Verdict, next: impl Into<String>) -> Self {
        self.end(verdict, next);
        self
    }

    pub fn fail(&self, error: &anyhow::Error) {
        let values = || {
            let stored = self
                .source
                .iter()
                .flat_map(|source| source.pulled.state.texts().into_iter().chain(source.backend.secrets()));
            stored.chain(values_in_files(&self.environment)).collect()
        };
        let mut standing = self.standing();
        (standing.verdict, standing.next) = (Some(Verdict::Error), None);
        standing.error = Some(secrets::describe(error, values));
    }

    fn failed(self, error: &anyhow::Error) -> Self {
        self.fail(error);
        self
    }

    /// Whether `--environment` lets it be planned. A backend that was never reached may hold any workspace.
    pub fn is_chosen(&self, names: &[String]) -> bool {
        let own = || self.environment.name.iter().chain(&self.workspace);
        names.is_empty() || own().next().is_none() || own().any(|name| names.contains(name))
    }
}

/// The strings in the files of variables that Terraform reads for an environment.
fn values_in_files(environment: &Environment) -> Vec<String> {
    let beside = std::fs::read_dir(&environment.folder).into_iter().flatten().flatten().map(|file| file.path());
    let files = beside.filter(|file| crate::disk::is_values_file(file)).chain(environment.var_files.iter().cloned());
    let strings = |text: String| Vec::from_iter(text.split('"').skip(1).step_by(2).map(str::to_owned));
    files.filter_map(|file| std::fs::read_to_string(file).ok()).flat_map(strings).collect()
}

pub struct Estate<'t, 'r> {
    pub states: Vec<State<'t>>,
    /// The roots that need entries in `tflift.toml`, each with the workspaces that are known to have a state.
    pub unclear: Vec<(&'r RootModule, Vec<String>)>,
}

/// An error is a mistake in `entries`. What goes wrong with one backend is in the rows for it.
pub fn survey<'t, 'r>(
    tools: &'t Tools<'t>,
    roots: &[&'r RootModule],
    entries: Vec<Environment>,
    is_sound: impl Fn(&Path) -> bool + Sync,
) -> Result<Estate<'t, 'r>> {
    let (mut states, mut links) = (Vec::new(), BTreeMap::new());
    let (mut units, mut entries) = (Vec::new(), entries);
    for unit in terragrunt::units(tools.disk, &tools.mirror) {
        let state = State::new(tools, &Environment::of(&unit), None, None);
        match terragrunt::links(tools, &unit, &state.subject) {
            Ok(found) => {
                units.push(unit.clone());
                links.insert(unit, found);
            }
            Err(error) => {
                entries.retain(|entry| entry.folder != unit);
                states.push(state.failed(&error));
            }
        }
    }
    let unit_folders = states.iter().map(|state| &state.environment.folder).chain(&units);
    let run_by_units: HashSet<&PathBuf> = unit_folders.chain(links.values().flat_map(|links| &links.code)).collect();
    let (driven, own): (Vec<_>, Vec<_>) = roots
        .iter()
        .copied()
        .filter(|root| !run_by_units.contains(&root.folder))
        .partition(|root| root.uses_terragrunt);
    let has_settings_from_outside =
        std::env::var("TF_CLI_ARGS_init").is_ok_and(|options| options.contains("-backend-config"));
    let environments = Environments::new(&own, &units, entries, has_settings_from_outside)?;

    let left = |folder: &Path, next: String| {
        State::new(tools, &Environment::of(folder), None, Some(folder)).ended(Verdict::Left, next)
    };
    if states.is_empty() {
        let next =
            "Terragrunt runs this module: give its units as PATHs too, and settle any finding about their settings";
        states.extend(driven.iter().map(|root| left(&root.folder, next.into())));
    }
    for (root, file) in &environments.unnamed_files {
        states.push(left(
            root,
            format!("add a [[state]] with {} to tflift.toml, or --exclude that file", tools.disk.show(file)),
        ));
    }
    let by_folder: HashMap<&Path, &RootModule> = roots.iter().map(|root| (root.folder.as_path(), *root)).collect();
    let found = order::map(&by_backend(&environments.known)?, tools.jobs, |sharing| {
        let folder = &sharing[0].folder;
        let direct = Links { code: Some(folder.clone()), dependencies: Vec::new() };
        if !is_sound(folder) {
            let state = State::new(tools, &Environment::of(folder), None, Some(folder));
            return vec![state.ended(Verdict::Waiting, "mend the error that keeps its code from being migrated")];
        }
        let has_var_files = by_folder.get(folder.as_path()).is_some_and(|root| !root.var_files.is_empty());
        states_of_backend(tools, sharing, links.get(folder).unwrap_or(&direct), has_var_files)
    });
    states.extend(found.into_iter().flatten());
    refuse_shared_states(&states);
    states.extend(stray_files(tools, &environments.known, &states));
    states.sort_by(|a, b| a.environment.folder.cmp(&b.environment.folder));

    let mut unclear = Vec::from_iter(environments.unclear.into_iter().map(|root| (root, Vec::new())));
    for own in states.chunk_by(|a, b| a.environment.folder == b.environment.folder) {
        let inferred = own.iter().filter(|state| state.environment.entry.is_none() && !state.environment.is_terragrunt);
        let workspaces = Vec::from_iter(inferred.filter_map(|state| Some(state.source.as_ref()?.workspace.clone())));
        let root = by_folder.get(own[0].environment.folder.as_path()).filter(|root| !root.var_files.is_empty());
        unclear.extend(root.filter(|_| !workspaces.is_empty()).map(|root| (*root, workspaces)));
    }
    unclear.sort_by_key(|(root, _)| &root.folder);
    Ok(Estate { states, unclear })
}

/// The environments that have the same root and backend settings, and so differ only in their workspace.
fn by_backend(environments: &[Environment]) -> Result<Vec<Vec<&Environment>>> {
    let mut groups = BTreeMap::<_, Vec<&Environment>>::new();
    for environment in environments {
        let group = groups.entry((&environment.folder, &environment.backend_config)).or_default();
        if let Some(twin) = group.iter().find(|other| other.workspace == environment.workspace) {
            let [first, second] = [twin, &environment].map(|each| each.entry.clone().unwrap_or_default());
            bail!(
                "{second}: this entry is for the same states as {first}; give each its own `backend_config` or `workspace`"
            );
        }
        group.push(environment);
    }
    Ok(groups.into_values().collect())
}

fn states_of_backend<'t>(
    tools: &'t Tools<'t>,
    sharing: &[&Environment],
    links: &Links,
    has_var_files: bool,
) -> Vec<State<'t>> {
    let state = |environment: &Environment, workspace: Option<&str>| {
        State::new(tools, environment, workspace, links.code.as_deref())
    };
    let as_written = |environment: &Environment| state(environment, environment.workspace.as_deref());
    let subject = describe(&tools.disk.show(&sharing[0].folder), sharing[0].name.as_deref(), None);
    let backend = match Backend::open(tools, sharing[0], subject) {
        Ok(backend) => Arc::new(backend),
        Err(error) => return sharing.iter().map(|environment| as_written(environment).failed(&error)).collect(),
    };
    let mut states = Vec::new();
    for workspace in &backend.workspaces {
        let named = sharing.iter().find(|environment| environment.workspace.as_ref() == Some(workspace));
        let own = named.or_else(|| sharing.iter().find(|environment| environment.workspace.is_none()));
        let unnamed = Environment { name: None, var_files: Vec::new(), accept: Vec::new(), ..sharing[0].clone() };
        let environment = own.map_or(&unnamed, |own| *own);
        let mut state = state(environment, Some(workspace));
        tools.tell(&state.subject, "reading");
        match backend.pull(workspace) {
            Ok(None) => continue,
            Ok(Some(pulled)) => {
                let (environment, workspace, backend) = (environment.clone(), workspace.clone(), backend.clone());
                let (code, dependencies) = (links.code.clone(), links.dependencies.clone());
                state.source = Some(Source { environment, workspace, code, dependencies, backend, pulled });
            }
            Err(error) => state.fail(&error),
        }
        let needs_variables = has_var_files || sharing.iter().any(|environment| !environment.var_files.is_empty());
        if own.is_none() && needs_variables && state.source.is_some() {
            state.end(Verdict::Left, "add a [[state]] for this workspace to tflift.toml, with its `var_files`");
        }
        states.push(state);
    }
    for environment in sharing {
        let is_its_own =
            |state: &State<'_>| environment.workspace.is_none() || state.workspace == environment.workspace;
        let row = as_written(environment);
        states.extend(match (&environment.entry, &environment.workspace) {
            _ if states.iter().any(is_its_own) => None,
            (Some(entry), Some(name)) if !backend.workspaces.contains(name) => Some(row.failed(&anyhow!(
                "{entry}: the backend has no workspace {name}, only {}",
                backend.workspaces.join(", ")
            ))),
            (Some(entry), _) => {
                Some(row.ended(Verdict::Left, format!("{entry} leads to no state; correct or delete that entry")))
            }
            // Most folders with neither a backend nor a state are modules or examples.
            (None, _) => (!backend.is_local()).then(|| row.ended(Verdict::Empty, "")),
        });
    }
    states
}

/// Two rows for one state would each plan it with their own code or variables, and both store it.
fn refuse_shared_states(states: &[State<'_>]) {
    let mut seen = HashMap::new();
    for (state, source) in states.iter().filter_map(|state| Some((state, state.source.as_ref()?))) {
        let Some(location) = source.backend.location(&source.workspace) else { continue };
        // Two stores may each have a bucket of the same name.
        if let Some(twin) = seen.insert((location, source.pulled.state.lineage()), state) {
            for (one, other) in [(state, twin), (twin, state)] {
                one.fail(&anyhow!(
                    "{} has the very same state; correct tflift.toml, or --exclude one of them",
                    other.subject
                ));
            }
        }
    }
}

/// The state files in a root that its backend does not lead to, as after `terraform apply -state=prod.tfstate`.
fn stray_files<'t>(tools: &Tools<'_>, environments: &[Environment], states: &[State<'_>]) -> Vec<State<'t>> {
    // A file with a known lineage is that state, or a copy of it.
    let known: HashSet<&str> =
        states.iter().filter_map(|state| Some(state.source.as_ref()?.pulled.state.lineage())).collect();
    let unread: HashSet<&Path> = states
        .iter()
        .filter(|state| matches!(state.verdict(), Some(Verdict::Error | Verdict::Waiting)))
        .map(|state| &*state.environment.folder)
        .collect();
    let folders = BTreeMap::from_iter(environments.iter().map(|environment| (environment.folder.as_path(), ())));
    let mut strays = Vec::new();
    for folder in folders.keys().filter(|folder| !unread.contains(*folder)) {
        let is_its_own = |entry: &walkdir::DirEntry| {
            let is_hidden =
                entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != terragrunt::CACHE;
            entry.depth() == 0 || !(is_hidden || folders.contains_key(entry.path()))
        };
        let files = WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_its_own)
            .flatten()
            .map(walkdir::DirEntry::into_path);
        for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "tfstate")) {
            let is_excluded =
                tools.disk.access(&file) == Access::Excluded && !file.iter().any(|name| name == terragrunt::CACHE);
            let state = crate::input::read_text(&file).ok().and_then(|text| PulledState::read(&text).ok());
            if !is_excluded && state.is_some_and(|state| state.holds_something() && !known.contains(state.lineage())) {
                let next = format!(
                    "no backend leads to {}; if it is in use, add a [[state]] with backend_config = [\"path=FILE\"], and if not, move it away",
                    tools.disk.show(&file)
                );
                strays.push(State::new(tools, &Environment::of(folder), None, None).ended(Verdict::Left, next));
            }
        }
    }
    strays
}
