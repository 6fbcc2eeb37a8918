//! The set of recipes that a run works with.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Recipe, read};

/// Each file's name without `.hcl`, and its text. `build.rs` writes the list.
pub(super) const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

type ByType = FxHashMap<String, Arc<[Recipe]>>;

/// Recipes by provider and type. `Options` carries them, and its clones share them.
#[derive(Clone)]
pub(crate) struct Recipes(Arc<FxHashMap<String, OfProvider>>);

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
        for provider in recipes.0.values() {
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
        Self(Arc::new(providers))
    }

    /// The recipes for a type such as `resource.aws_eip`, by major release and then in the order of their files.
    pub(in crate::upgrade) fn of_type(&self, provider: &str, key: &str) -> Arc<[Recipe]> {
        let read = |files: &[_]| by_type(files).expect("the embedded recipes are checked by a test");
        let all = self.0.get(provider).map(|own| own.read.get_or_init(|| read(&own.files)));
        all.and_then(|all| all.get(key)).cloned().unwrap_or_default()
    }
}

/// Those of `rewrites/recipes`.
impl Default for Recipes {
    fn default() -> Self {
        Self::unread(EMBEDDED)
    }
}

impl fmt::Debug for Recipes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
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
