//! Works out which modules each script runs Terraform in, and which files of values it gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stray_values;
use crate::engine::document;
use crate::scripts::{Command, Invocation, Script, Tooling, expand};
use crate::{Access, Files};

/// `roots` are the modules that no other calls, and `members` all the folders that are migrated.
pub(super) fn attach<'s, 'g>(
    files: &dyn Files,
    scripts: impl Iterator<Item = &'s Arc<Script>>,
    roots: &BTreeSet<&'g Path>,
    members: &BTreeSet<&'g Path>,
) -> BTreeMap<&'g Path, Tooling> {
    let mut all = BTreeMap::<&Path, Tooling>::new();
    for script in scripts.filter(|script| files.access(&script.path) == Access::Writable) {
        let Some(folder) = script.path.parent() else { continue };
        // A script runs from its own folder, or from one above it, as one in `bin` or `.github/workflows` does.
        let mut homes = Vec::from_iter(folder.ancestors().take_while(|above| above.starts_with(files.root(folder))));
        homes.truncate(
            homes.iter().position(|home| files.resolve(&home.join(".git")).is_some()).map_or(usize::MAX, |at| at + 1),
        );
        let mut owner = None;
        for (position, command) in script.commands.iter().enumerate() {
            let named = modules_named(files, command, &homes, roots);
            owner = owner.or(named.first().map(|(module, _)| *module));
            let is_certain = named.len() == 1 && command.has_plain_folder;
            let is_evidence = ["var", "var-file", "backend-config"].iter().any(|option| command.has(option))
                || command.workspace().is_some();
            let modules = match named {
                _ if !is_evidence => continue,
                named if !named.is_empty() => named,
                _ => nearest(roots, &homes).map(|module| (module, module.to_owned())).collect(),
            };
            for (module, folder) in modules {
                let invocation = Invocation { script: script.clone(), position, folder, is_certain };
                all.entry(module).or_default().invocations.push(invocation);
            }
        }
        if let Some(owner) = owner.or_else(|| nearest(roots, &homes).next()).or_else(|| nearest(members, &homes).next())
        {
            all.entry(owner).or_default().scripts.push(script.clone());
        }
    }
    all
}

/// The modules that a command's folder or operand leads to, each with the folder that the command runs in.
fn modules_named<'g>(
    files: &dyn Files,
    command: &Command,
    homes: &[&Path],
    roots: &BTreeSet<&'g Path>,
) -> Vec<(&'g Path, PathBuf)> {
    let from = |home: &&Path| {
        let folders = expand(files, home, command.folder.as_deref().unwrap_or("."));
        let modules = folders.into_iter().flat_map(|(folder, _)| {
            let operands = command.folder_operand().map(|operand| expand(files, &folder, operand)).unwrap_or_default();
            let mut modules = Vec::from_iter(operands.iter().filter_map(|(path, _)| roots.get(path.as_path())));
            // `terraform plan $ARGS` runs in its own folder, if that is a module.
            let is_vague =
                modules.is_empty() || command.folder_operand().is_some_and(|operand| operand.starts_with("${"));
            if let Some(own) = roots.get(folder.as_path()).filter(|_| is_vague) {
                modules = vec![own];
            }
            Vec::from_iter(modules.into_iter().map(|module| (*module, folder.clone())))
        });
        Some(Vec::from_iter(modules)).filter(|modules| !modules.is_empty())
    };
    homes.iter().find_map(from).unwrap_or_default()
}

/// Those of some folders that lie in or below the first of `homes` that has any.
fn nearest<'s, 'g>(folders: &'s BTreeSet<&'g Path>, homes: &'s [&Path]) -> impl Iterator<Item = &'g Path> + 's {
    let below = move |home: &'s Path| {
        let from = folders.range::<Path, _>((Bound::Included(home), Bound::Unbounded));
        from.take_while(move |folder| folder.starts_with(home)).copied()
    };
    homes.iter().find(|home| below(home).next().is_some()).into_iter().flat_map(move |home| below(home))
}

/// Each file that a `-var-file` gives a module, unless it is a tfvars file in that module's own folder.
pub(super) fn values_files<'g>(files: &dyn Files, tooling: &BTreeMap<&'g Path, Tooling>) -> Vec<(&'g Path, PathBuf)> {
    let mut found = Vec::new();
    for (&module, Tooling { invocations, .. }) in tooling {
        let mut named = BTreeMap::new();
        for run in invocations {
            for (file, bindings) in
                run.command().values_of("var-file").flat_map(|path| expand(files, &run.folder, path))
            {
                *named.entry(file).or_insert(false) |= run.is_certain && bindings.is_empty();
            }
        }
        named.retain(|file, _| {
            let is_loaded = document::role(file).is_some_and(|role| {
                role.format() == crate::syntax::Format::Configuration || file.parent() == Some(module)
            });
            !is_loaded && files.access(file) != Access::Outside
        });
        // `-var-file=$STAGE.json` fits `package.json` too, so such a file has to set only what the module declares.
        let fitting =
            named.into_iter().filter(|(file, is_certain)| *is_certain || stray_values::fits(files, file, module));
        found.extend(fitting.map(|(file, _)| (module, file)));
    }
    found
}
