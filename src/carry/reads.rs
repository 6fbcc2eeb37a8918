//! Which states each state reads, so that it is planned after them.

use std::collections::HashMap;
use std::path::Path;

use tflift::RootModule;

use super::estate::State;
use super::location::Location;
use super::order;

/// States are known by their positions.
pub struct Reads {
    /// For each state, those that it comes after.
    pub sources: Vec<Vec<usize>>,
    /// For each state, the `terraform_remote_state` blocks of its root that read one of them, by name.
    pub blocks: Vec<Vec<(String, usize)>>,
}

pub fn of(states: &[State<'_>], roots: &[&RootModule]) -> Reads {
    let pulled = || states.iter().enumerate().filter_map(|(id, state)| Some((id, state.source.as_ref()?)));
    let by_location: HashMap<Location, usize> =
        pulled().filter_map(|(id, source)| Some((source.backend.location(&source.workspace)?, id))).collect();
    let mut by_folder = HashMap::<&Path, Vec<usize>>::new();
    pulled().for_each(|(id, source)| by_folder.entry(&source.environment.folder).or_default().push(id));
    let roots: HashMap<&Path, &RootModule> = roots.iter().map(|root| (root.folder.as_path(), *root)).collect();

    let (mut sources, mut blocks) = (vec![Vec::new(); states.len()], vec![Vec::new(); states.len()]);
    for (id, source) in pulled() {
        // A state knows what its data sources last read, whatever variables made up their settings.
        for read in source.pulled.state.reads() {
            let Some(&other) = Location::of_read(&read, &source.environment.folder).and_then(|at| by_location.get(&at))
            else {
                continue;
            };
            sources[id].push(other);
            blocks[id].extend(read.block_in_root.map(|name| (name, other)));
        }
        // The code and Terragrunt's settings name only the folder, so it may be any state of that root.
        let in_code = roots.get(source.environment.folder.as_path()).into_iter().flat_map(|root| &root.reads);
        for others in in_code.chain(&source.dependencies).filter_map(|folder| by_folder.get(folder.as_path())) {
            if !others.iter().any(|other| sources[id].contains(other)) {
                sources[id].extend(others);
            }
        }
    }
    Reads { sources: order::without_circles(sources), blocks }
}
