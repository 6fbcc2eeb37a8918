//! The set of recipes that a run works with.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Filling, Operation, Recipe, read};

/// Each file's name without `.hcl`, and its text. `build.rs` writes the list.
pub(crate) const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

type ByType = FxHashMap<String, Arc<[Recipe]>>;

/// Recipes by provider and type. `Options` carries them, and its clones share them.
#[derive(Clone)]
pub(crate) struct Recipes {
    providers: Arc<FxHashMap<String, OfProvider>>,
    /// The types that the judge applies, upgrades and plans, one to a line.
    planned: &'static str,
}

#[derive(Default)]
struct OfProvider {
    files: Vec<(&'static str, &'static str)>,
    /// Most runs meet one provider or none, so a provider's files are read when it is first asked for.
    read: OnceLock<ByType>,
}

impl Recipes {
    /// Reads and checks files such as `("aws-5", text)`. An error names the file and the line.
    #[cfg(test)]
    pub fn load(files: &[(&'static str, &'static str)]) -> Result<Self, String> {
        let recipes = Self::unread(files);
        for provider in recipes.providers.values() {
            let read = by_type(&provider.files)?;
            provider.read.get_or_init(|| read);
        }
        Ok(recipes)
    }

    fn unread(files: &[(&'static str, &'static str)]) -> Self {
        let mut providers = FxHashMap::<String, OfProvider>::default();
        for &(name, text) in files {
            providers.entry(name.split('-').next().unwrap_or_default().into()).or_default().files.push((name, text));
        }
        Self { providers: Arc::new(providers), planned: "" }
    }

    /// The recipes for a type such as `resource.aws_eip`, by major release and then in the order of their files.
    pub(crate) fn of_type(&self, provider: &str, key: &str) -> Arc<[Recipe]> {
        let read = |files: &[_]| by_type(files).expect("the embedded recipes are checked by a test");
        let all = self.providers.get(provider).map(|own| own.read.get_or_init(|| read(&own.files)));
        all.and_then(|all| all.get(key)).cloned().unwrap_or_default()
    }

    /// Whether a plan may fill in the argument at `path` of a type such as `aws_eip`, and leave the resource as it is.
    /// With `is_written` the value comes from the code, so only an argument that never reaches the service will do.
    pub fn is_harmless_to_fill(&self, resource_type: &str, path: &[&str], is_written: bool) -> bool {
        let provider = resource_type.split('_').next().unwrap_or_default();
        let fits = |recipe: &Recipe| match &recipe.operation {
            Operation::Harmless { name, when_filled } => {
                let own = recipe.path_to(std::slice::from_ref(name));
                match when_filled {
                    Filling::AsItWas => own == path && !is_written,
                    Filling::StateOnly => path.get(..own.len()).is_some_and(|start| own == start),
                }
            }
            _ => false,
        };
        [resource_type, "*"].iter().any(|name| self.of_type(provider, &format!("resource.{name}")).iter().any(fits))
    }

    /// Whether the judge plans some types of this type's provider, and not this one.
    pub(crate) fn is_unplanned(&self, resource_type: &str) -> bool {
        let provider = |name: &'_ str| name.split('_').next().map(str::to_owned);
        let mut of_provider = self.planned.lines().filter(|name| provider(name) == provider(resource_type)).peekable();
        of_provider.peek().is_some() && of_provider.all(|name| name != resource_type)
    }
}

/// Those of `rewrites/recipes`.
impl Default for Recipes {
    fn default() -> Self {
        Self { planned: include_str!("planned.txt"), ..Self::unread(EMBEDDED) }
    }
}

impl fmt::Debug for Recipes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.providers.keys()).finish()
    }
}

fn by_type(files: &[(&str, &str)]) -> Result<ByType, String> {
    let (mut all, mut ids) = (FxHashMap::<String, Vec<Recipe>>::default(), FxHashSet::default());
    for (name, text) in files {
        for recipe in read::file(name, text, &mut ids).map_err(|error| format!("{name}.hcl: {error}"))? {
            all.entry(recipe.key.clone()).or_default().push(recipe);
        }
    }
    all.values_mut().for_each(|recipes| recipes.sort_by_key(|recipe| recipe.major));
    Ok(all.into_iter().map(|(key, recipes)| (key, recipes.into())).collect())
}
