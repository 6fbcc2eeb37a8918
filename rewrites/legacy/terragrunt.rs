//! What Terragrunt up to 0.18, the last for Terraform 0.11, made of `terragrunt = { ... }` in a tfvars file.

use std::path::{Path, PathBuf};

use crate::Files;
use crate::api::files::{FILE_LIMIT, repository_of, way_to, without_dots};
use crate::syntax::{self, Format, Grammar, Kind, LineEndings, Node, Tree, strings};

pub(crate) const OLD_NAME: &str = "terraform.tfvars";
pub(crate) const NEW_NAME: &str = "terragrunt.hcl";

/// Whether Terragrunt is what runs Terraform in a folder, before or after migration.
pub(crate) fn drives(files: &dyn Files, folder: &Path) -> bool {
    files.resolve(&folder.join(NEW_NAME)).is_some() || Settings::read(files, &folder.join(OLD_NAME)).is_some()
}

/// Whether a file is the `terraform.tfvars` of a folder whose settings are now in `terragrunt.hcl`.
pub(crate) fn has_lost_its_settings(files: &dyn Files, values: &Path) -> bool {
    values.ends_with(OLD_NAME) && files.resolve(&new_path(values)).is_some() && Settings::read(files, values).is_none()
}

/// Whether Terragrunt 0.18 ran Terraform in this very folder. Today's runs it in a copy.
pub(crate) fn ran_in_place(files: &dyn Files, folder: &Path) -> bool {
    Unit::read(files, &folder.join(OLD_NAME)).is_some_and(|unit| unit.source().is_none())
}

/// Where the settings of a tfvars file go: `terragrunt.hcl` for `terraform.tfvars`, and `NAME.hcl` for any other.
pub(crate) fn new_path(values: &Path) -> PathBuf {
    if values.ends_with(OLD_NAME) { values.with_file_name(NEW_NAME) } else { values.with_extension("hcl") }
}

/// One file's settings.
pub(crate) struct Settings {
    tree: Tree,
    is_wrapped: bool,
}

impl Settings {
    /// The `terragrunt = { ... }` of a tfvars file, with the comments above it.
    pub fn read(files: &dyn Files, path: &Path) -> Option<Self> {
        let text = text_of(files, path).filter(|text| text.contains("terragrunt"))?;
        let values = syntax::read(text, Format::Values, Grammar::Legacy).ok()?;
        let item = values.root(0).item("terragrunt").filter(|item| item.value().is_braces())?;
        let start = item.comments().0.first().map_or(item.start(), |comment| comment.start);
        // Terraform left `${` alone in a tfvars file, but Terragrunt did not, so the settings are read again.
        let tree = syntax::read(values.text[start..item.end()].into(), Format::Configuration, Grammar::Legacy).ok()?;
        Some(Self { tree, is_wrapped: true })
    }

    /// An included file may have been migrated before the file that includes it.
    fn read_old_or_new(files: &dyn Files, path: &Path) -> Option<Self> {
        Self::read(files, path).or_else(|| {
            let tree = syntax::read(text_of(files, &new_path(path))?, Format::Configuration, Grammar::Modern).ok()?;
            Some(Self { tree, is_wrapped: false })
        })
    }

    /// What holds `terraform`, `include` and the other settings.
    pub fn body(&self) -> Node<'_> {
        let root = self.tree.root(0);
        root.sole_child().filter(|_| self.is_wrapped).map_or(root, Node::value)
    }

    /// The value of `source` in `terraform { ... }`, for example.
    pub fn value(&self, block: &str, name: &str) -> Option<Node<'_>> {
        self.body().item(block)?.argument(name)
    }
}

fn text_of(files: &dyn Files, path: &Path) -> Option<String> {
    Some(LineEndings::strip(&String::from_utf8(files.read(path, FILE_LIMIT).ok()?).ok()?).0)
}

/// A folder that Terragrunt is run in: its own settings, and those that it includes.
pub(crate) struct Unit<'f> {
    files: &'f dyn Files,
    pub folder: PathBuf,
    pub own: Settings,
    /// The files that it includes, each with its settings.
    parents: Vec<(PathBuf, Settings)>,
}

impl<'f> Unit<'f> {
    pub fn read(files: &'f dyn Files, values: &Path) -> Option<Self> {
        Self::with_settings(files, values, Settings::read(files, values)?)
    }

    /// Also reads a folder whose settings are converted already.
    pub fn read_old_or_new(files: &'f dyn Files, values: &Path) -> Option<Self> {
        let read = if values.ends_with(OLD_NAME) { Settings::read_old_or_new } else { Settings::read };
        Self::with_settings(files, values, read(files, values)?)
    }

    fn with_settings(files: &'f dyn Files, values: &Path, own: Settings) -> Option<Self> {
        let mut unit = Self { files, folder: values.parent()?.to_owned(), own, parents: Vec::new() };
        let included = unit.includes().filter_map(|include| unit.path(include.argument("path")?));
        unit.parents =
            included.filter_map(|path| Some((path.clone(), Settings::read_old_or_new(files, &path)?))).collect();
        Some(unit)
    }

    fn includes(&self) -> impl Iterator<Item = Node<'_>> {
        self.own.body().items().filter(|item| item.is_named("include"))
    }

    /// Whether each file that it includes could be read.
    pub fn is_complete(&self) -> bool {
        self.parents.len() == self.includes().count()
    }

    /// Its own settings, then the included ones.
    fn all_settings(&self) -> impl Iterator<Item = &Settings> {
        std::iter::once(&self.own).chain(self.parents.iter().map(|(_, settings)| settings))
    }

    /// Its `terragrunt.hcl` and the files that this includes, as far as they have `generate` blocks.
    pub fn files_that_generate(&self) -> impl Iterator<Item = PathBuf> {
        let paths =
            std::iter::once(self.folder.join(NEW_NAME)).chain(self.parents.iter().map(|(path, _)| new_path(path)));
        paths
            .zip(self.all_settings())
            .filter(|(_, settings)| settings.body().item("generate").is_some())
            .map(|(path, _)| path)
    }

    /// The first `remote_state` among its settings, which replaces the other.
    pub fn remote_state(&self) -> Option<Node<'_>> {
        self.all_settings().find_map(|settings| settings.body().item("remote_state"))
    }

    /// The string that says where its code comes from, unless the code is in its own folder.
    pub fn source(&self) -> Option<Node<'_>> {
        self.all_settings().find_map(|settings| settings.value("terraform", "source"))
    }

    /// The folder that its `source` names, if that is on this disk.
    pub fn source_folder(&self) -> Option<PathBuf> {
        let source = self.text(self.source()?)?;
        self.files.resolve(&self.folder.join(source.split('?').next()?))
    }

    /// The arguments of all its `extra_arguments` blocks.
    fn extras(&self) -> impl Iterator<Item = Node<'_>> {
        let blocks = self.all_settings().filter_map(|settings| settings.body().item("terraform")).flat_map(Node::items);
        blocks.filter(|block| block.is_named("extra_arguments")).flat_map(Node::items)
    }

    /// The strings of its `extra_arguments` that name a tfvars file for Terraform.
    pub fn var_files(&self) -> impl Iterator<Item = Node<'_>> {
        let lists = self.extras().map(Node::value).filter(|list| list.is(Kind::Tuple));
        lists.flat_map(Node::children).filter(|entry| entry.text().contains(".tfvars"))
    }

    /// The variables that its `extra_arguments` set with `-var`.
    pub fn variables_in_options(&self) -> Vec<&str> {
        let lists = self.extras().filter(|item| item.is_named("arguments")).map(Node::value);
        let words: Vec<&str> = lists.flat_map(Node::children).map(|word| word.text().trim_matches('"')).collect();
        let after_option = words.windows(2).filter(|pair| pair[0] == "-var").map(|pair| pair[1]);
        let settings = after_option.chain(words.iter().filter_map(|word| word.strip_prefix("-var=")));
        let names = settings.filter_map(|setting| Some(setting.split_once('=')?.0));
        names.filter(|name| strings::is_identifier(name)).collect()
    }

    /// The path that a string names, if its functions can be worked out here.
    pub fn path(&self, string: Node<'_>) -> Option<PathBuf> {
        let text = self.text(string)?;
        Some(without_dots(&self.folder.join(text.strip_prefix("-var-file=").unwrap_or(&text))))
    }

    /// The value of a string, with the functions' old results, which are relative paths.
    pub fn text(&self, node: Node<'_>) -> Option<String> {
        let parent = self.parents.first().and_then(|(path, _)| path.parent()).unwrap_or(&self.folder);
        let Some(call) = node.as_call() else {
            return match node.kind() {
                Kind::Quoted => node.children().map(|part| self.text(part)).collect(),
                Kind::Text => Some(strings::decode(node).into_owned()),
                _ => self.text(node.as_interpolation()?.inner()),
            };
        };
        match call.name() {
            "get_tfvars_dir" | "get_terragrunt_dir" => self.folder.to_str().map(str::to_owned),
            "get_parent_tfvars_dir" | "get_parent_terragrunt_dir" => parent.to_str().map(str::to_owned),
            "get_repo_root" => repository_of(self.files, &self.folder).to_str().map(str::to_owned),
            "get_path_to_repo_root" => Some(way_to(&self.folder, repository_of(self.files, &self.folder))),
            "dirname" => self.path(call.first_argument()?)?.parent()?.to_str().map(str::to_owned),
            "path_relative_to_include" => Some(way_to(parent, &self.folder)),
            "path_relative_from_include" => Some(way_to(&self.folder, parent)),
            "find_in_parent_folders" => {
                let name = call.first_argument().map_or(Some(OLD_NAME.into()), |name| self.text(name))?;
                let exists = |path: &PathBuf| {
                    self.files.resolve(path).is_some()
                        || (name == OLD_NAME && self.files.resolve(&new_path(path)).is_some())
                };
                let found = self.folder.ancestors().skip(1).map(|above| above.join(&name)).find(exists);
                found.map(|path| way_to(&self.folder, &path)).or_else(|| self.text(call.arguments().nth(1)?))
            }
            _ => None,
        }
    }
}
