//! Plans where each download is copied to, and turns the result of migrating the copies into new files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::package::Package;
use super::survey::{Download, Survey, configuration};
use crate::api::files::{FILE_LIMIT, repository_of, way_to};
use crate::model::version::{Constraint, Version};
use crate::model::{Source, provider_pins};
use crate::syntax::Node;
use crate::{Change, FileCopy, Files, Migration, Options, Problem};

/// Says where a copy came from. A later run knows the copy by it.
const RECORD: &str = "tflift-vendor.json";

#[derive(Default)]
pub(super) struct Plan {
    /// For the top of each download, the folder of its copy.
    places: BTreeMap<PathBuf, PathBuf>,
    /// The record for each such folder.
    records: BTreeMap<PathBuf, String>,
    /// Each file that is yet to be made, and the file that it is a copy of.
    pub copies: BTreeMap<PathBuf, PathBuf>,
}

impl Plan {
    pub fn new(files: &dyn Files, survey: &Survey, folder: &Path, options: &Options) -> Result<Self, Vec<Problem>> {
        let home = repository_of(files, folder);
        let is_abroad = |download: &&Download| {
            !survey.modules.contains_key(&download.caller) && repository_of(files, &download.caller) != home
        };
        let message = "--vendor names a folder in another repository, which this call could not reach in a clone of \
                       its own; migrate this repository in a run with its own --vendor";
        let abroad = survey.downloads.iter().filter(is_abroad).map(|download| download.call.problem(message.into()));
        let missing = survey.missing.iter().map(|(root, call)| {
            let root = call.problem(String::new()).path.parent().map(|caller| way_to(caller, root)).unwrap_or_default();
            let place = if root == "." { "this folder".into() } else { root };
            call.problem(format!(
                "--vendor finds no download of module {}; run `terraform get` in {place}, with the release that runs it now",
                call.name
            ))
        });
        let mut problems: Vec<Problem> = missing.chain(abroad).collect();
        let mut plan = Self::default();
        for download in &survey.downloads {
            plan.place(files, download, folder, options);
        }
        problems.extend(plan.disagreements(survey));
        if !problems.is_empty() {
            problems.dedup_by(|a, b| a.path == b.path && a.message == b.message);
            return Err(problems);
        }
        let mut planned = BTreeSet::new();
        for (module, top) in
            survey.modules.iter().filter(|(module, _)| planned.insert(plan.copy_of(module))).collect::<Vec<_>>()
        {
            let copies = Package { files, top }.files_for(module).into_iter().map(|file| (plan.copy_of(&file), file));
            let new: Vec<_> = copies.filter(|(copy, _)| files.resolve(copy).is_none()).collect();
            plan.copies.extend(new);
        }
        Ok(plan)
    }

    /// Gives a download the first folder that is free or that holds the same files.
    fn place(&mut self, files: &dyn Files, download: &Download, folder: &Path, options: &Options) {
        if self.places.contains_key(&download.package) {
            return;
        }
        let (source, package) =
            (Source::new(&download.call.source).whole_package(), Package { files, top: &download.package });
        let sha256 = package.sha256();
        let version = Some(&download.version).filter(|version| !version.is_empty());
        let record =
            json!({ "source": source.to_string(), "version": version, "commit": package.commit(), "sha256": sha256 });
        let module = download.folder.strip_prefix(&download.package).unwrap_or(&download.folder);
        let is_free_or_same = |place: &PathBuf| match self
            .records
            .iter()
            .find(|(planned, _)| planned.as_os_str().eq_ignore_ascii_case(place))
        {
            Some((planned, record)) => planned == place && record.contains(&sha256),
            None => {
                let earlier = files.read(&place.join(RECORD), FILE_LIMIT).unwrap_or_default();
                let is_same = String::from_utf8_lossy(&earlier).contains(&sha256);
                (is_same && !has_moved_on(files, &place.join(module), &download.folder, options))
                    || package.may_be_copied_to(place)
            }
        };
        let name = folder_name(source, &download.version);
        let mut places = std::iter::once(name.clone())
            .chain((2..).map(|number| format!("{name}_{number}")))
            .map(|name| folder.join(name));
        let place = places.find(is_free_or_same).unwrap_or_default();
        self.records.entry(place.clone()).or_insert(format!("{record:#}\n"));
        self.places.insert(download.package.clone(), place);
    }

    /// One `module` block can point at only one copy, though two roots may have downloaded two for it.
    fn disagreements(&self, survey: &Survey) -> Vec<Problem> {
        let mut chosen = BTreeMap::new();
        let differing = survey.downloads.iter().filter(|download| {
            let copy = self.copy_of(&download.folder);
            *chosen.entry((self.copy_of(&download.caller), download.call.keys())).or_insert(copy.clone()) != copy
        });
        let message = "two different downloads of this module are in use; pin its version, and run `terraform get -update` \
                       in each root module that calls it";
        differing.map(|download| download.call.problem(message.into())).collect()
    }

    /// Where a downloaded file or folder is copied to. Any other stays where it is.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let moved = path.ancestors().find_map(|top| Some(self.places.get(top)?.join(path.strip_prefix(top).ok()?)));
        moved.map_or(path.to_owned(), |copy| copy.components().collect())
    }

    /// Makes each copy a new file, whether or not a rule changed it.
    pub fn complete(self, files: &dyn Files, mut migration: Migration) -> Migration {
        for problem in &mut migration.problems {
            problem.path = self.copies.get(&problem.path).unwrap_or(&problem.path).clone();
        }
        // A call must not point at a copy that was left out.
        if !migration.problems.is_empty() {
            return Migration { problems: migration.problems, ..Migration::default() };
        }
        let mut copies = self.copies;
        for change in &mut migration.changes {
            if let Some(from) = copies.remove(&change.path) {
                (change.before, change.made_from) = (None, Some(from));
            }
        }
        let new_file = |path, after, made_from| Change::new(path, None, after, made_from);
        for (to, from) in copies {
            let bytes = files.read(&from, FILE_LIMIT + 1).ok().filter(|bytes| bytes.len() as u64 <= FILE_LIMIT);
            match bytes.and_then(|bytes| String::from_utf8(bytes).ok()).filter(|text| !text.contains('\0')) {
                Some(text) => migration.changes.push(new_file(to, text, Some(from))),
                None => migration.copies.push(FileCopy { from, to }),
            }
        }
        let records = self.records.into_iter().map(|(place, record)| new_file(place.join(RECORD), record, None));
        migration.changes.extend(records.filter(|record| files.resolve(&record.path).is_none()));
        migration.changes.sort_by(|a, b| a.path.cmp(&b.path));
        migration
    }
}

/// Whether an earlier run took a copy further than this run takes its download: to aws 6, say, while this root stays on
/// aws 2, or to 1.x while this root goes to 0.12.
fn has_moved_on(files: &dyn Files, copy: &Path, download: &Path, options: &Options) -> bool {
    let requirements = |folder: &Path| {
        let documents = configuration(files, folder);
        let blocks = || documents.iter().flat_map(|document| document.tree.root(0).children());
        let lowest = |pin: Node<'_>| Constraint::parse(pin.name()).lowest;
        let terraform = blocks().filter_map(|block| block.argument("required_version")).map(lowest).max();
        let providers = provider_pins(blocks).map(|(name, pin)| (name.to_owned(), lowest(pin).0[0]));
        // A bare `< 6.0` only says what the code can take.
        (terraform, BTreeSet::from_iter(providers.filter(|(_, major)| *major > 0)))
    };
    let ((terraform, providers), (_, at_first)) = (requirements(copy), requirements(download));
    terraform.is_some_and(|lowest| lowest > Version::newest_of(options.target))
        || providers
            .difference(&at_first)
            .any(|(name, major)| options.providers.major(name).is_none_or(|to| to < *major))
}

/// `vpc-v1.2.0` for `git::https://host/team/vpc.git?ref=v1.2.0`, and `team-vpc-aws-1.2.0` for a registry's module.
fn folder_name(source: Source<'_>, version: &str) -> String {
    let shown = source.to_string();
    let address = shown.split('?').next().unwrap_or_default().trim_end_matches('/');
    let mut words: Vec<&str> = address.rsplit(['/', ':']).take(if source.is_registry() { 3 } else { 1 }).collect();
    words.reverse();
    let stem = [".git", ".zip", ".tar.gz", ".tgz"]
        .iter()
        .fold(words.join("-"), |name, ending| name.trim_end_matches(ending).into());
    let name = [&stem, version, source.revision().unwrap_or_default()].into_iter().filter(|word| !word.is_empty());
    let name = Vec::from_iter(name).join("-").replace(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c), "-");
    Some(name.trim_start_matches(['.', '-'])).filter(|name| !name.is_empty()).unwrap_or("module").into()
}
