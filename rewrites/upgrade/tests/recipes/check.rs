//! Checks every recipe against the provider's schemas before and after its major release.

use crate::api::provider_choice::UPGRADABLE;
use crate::recipes::book::EMBEDDED;
use crate::recipes::terms::{Form, Term};
use crate::recipes::{Operation, Recipe, Recipes, Reshape, Split, StateChange, Subject, Written, read};
use crate::schema::{self, BlockSchema, Member, Release};

/// The last major release that has stages.
const LAST_MAJOR: u32 = 7;

#[test]
fn every_recipe_fits_the_schemas_on_both_sides() {
    let (all, mut faults) = (Recipes::load(EMBEDDED).unwrap(), Vec::new());
    for (name, text) in EMBEDDED {
        let provider = name.split('-').next().unwrap_or_default();
        assert!(UPGRADABLE.contains(&provider), "{name}.hcl is for a provider that cannot be asked for");
        for recipe in read::file(name, text, &mut Default::default()).unwrap() {
            faults.extend(faults_of(&all, provider, &recipe).iter().map(|fault| format!("{name}.hcl: {fault}")));
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn a_recipe_that_names_what_no_schema_has_is_caught() {
    let rename = |names: &str| {
        let text = format!("rename \"aws_eip\" {{\nid = \"a\"\nnames = {{ {names} }}\nsource = \"guide\"\n}}");
        let all = Recipes::load(&[("aws-6", text.leak())]).unwrap();
        faults_of(&all, "aws", &all.of_type("aws", "resource.aws_eip")[0]).join("; ")
    };
    assert_eq!(rename("vpc = \"domain\""), "");
    assert_eq!(rename("vcp = \"domain\""), "resource.aws_eip: no earlier release has `vcp`");
    assert_eq!(rename("vpc = \"realm\""), "resource.aws_eip: the new release has no `realm`");
}

/// What Terraform itself lets a resource have.
const META_ARGUMENTS: [&str; 4] = ["count", "create_before_destroy", "for_each", "ignore_changes"];

/// A message that says "Write ttl = 60" or "`ignore_changes = [ttl]`" must name what today's release has. Advice on a
/// type that is gone is about other types, and so is not checked.
#[test]
fn what_a_finding_advises_is_in_the_newest_schema() {
    fn has(block: &'static BlockSchema, name: &str, depth: usize) -> bool {
        let inner = |member: &Member| member.ty.object().is_some_and(|inner| depth < 5 && has(inner, name, depth + 1));
        block.members.iter().any(|member| (member.name == name && !member.read_only) || inner(member))
    }
    let advised = regex::Regex::new(r"(?:[Ww]rite|[Gg]ive it|and) `?(\w+) = |ignore_changes = \[(\w+)").unwrap();
    let (mut checked, mut faults) = (0, Vec::new());
    for (file, text) in EMBEDDED {
        let releases = schema::releases(file.split('-').next().unwrap());
        for recipe in read::file(file, text, &mut Default::default()).unwrap() {
            let target = releases.clone().rfind(|release| recipe.until.is_none_or(|until| release.major < until));
            let Some(schema) = target.and_then(|release| release.get(&recipe.key)) else { continue };
            for found in advised.captures_iter(recipe.message.as_deref().unwrap_or_default()) {
                let name = found.get(1).or(found.get(2)).unwrap().as_str();
                let is_elsewhere = recipe.unless.iter().flat_map(Term::all).any(is_about_the_tree);
                checked += 1;
                if !META_ARGUMENTS.contains(&name) && !is_elsewhere && !has(schema, name, 0) {
                    faults.push(format!("{file}.hcl: {} advises `{name}` for {}", recipe.id, recipe.key));
                }
            }
        }
    }
    assert!(checked > 30 && faults.is_empty(), "{checked} checked\n{}\n", faults.join("\n"));
}

fn is_about_the_tree(term: &Term<'_>) -> bool {
    matches!(term, Term::Compound(Form::Call { name, .. }, _) if name == "tree_has")
}

fn faults_of(all: &Recipes, provider: &str, recipe: &Recipe) -> Vec<String> {
    // What a deprecation's recipe writes has to be in every later release, and the newest has the most.
    let Some(new) = schema::releases(provider).rfind(|release| release.major == recipe.major || recipe.is_deprecation)
    else {
        return vec![format!("there is no schema of major {}", recipe.major)];
    };
    let old = schema::releases(provider).filter(|release| release.version <= new.version).collect();
    let mut check = Check { peers: &all.of_type(provider, &recipe.key), recipe, old, new, faults: Vec::new() };
    check.all();
    check.faults.into_iter().map(|fault| format!("{}: {fault}", recipe.key)).collect()
}

struct Check<'r> {
    /// All the recipes of the same type.
    peers: &'r [Recipe],
    recipe: &'r Recipe,
    /// The recipe's own release is among them, since a schema may keep what its provider refuses.
    old: Vec<&'static Release>,
    new: &'static Release,
    faults: Vec<String>,
}

impl Check<'_> {
    fn all(&mut self) {
        let recipe = self.recipe;
        if recipe.major > LAST_MAJOR {
            self.faults.push("no stage runs this major release".into());
        }
        if matches!(recipe.operation, Operation::Harmless { .. }) && recipe.key == "resource.*" {
            return;
        }
        if self.has_old_schema() && self.old.iter().all(|release| release.get(&recipe.key).is_none()) {
            return self.faults.push("no earlier release has this type".into());
        }
        self.was(&recipe.inside);
        recipe.subjects().into_iter().for_each(|subject| self.was(&recipe.path_to(subject)));
        recipe.when.iter().chain(&recipe.unless).for_each(|condition| self.reads_old(condition));
        if recipe.is_deprecation {
            self.is_deprecated();
        }
        match &recipe.operation {
            Operation::Rename { to, .. } => _ = self.is_now(std::slice::from_ref(to)),
            Operation::Default { name, value } => {
                value.iter().for_each(|value| self.reads_old(value));
                self.is_settable(std::slice::from_ref(name), Some(value.is_none()));
            }
            Operation::Ignore { name } | Operation::Harmless { name, .. } => {
                _ = self.is_now(std::slice::from_ref(name))
            }
            Operation::Reshape(Reshape { split: Some(split), take, .. }) => self.splits(split, take),
            Operation::Reshape(reshape) => {
                self.writes(&reshape.write, &[]);
                reshape.ignored_moves.iter().for_each(|(_, to)| _ = self.is_now(to));
            }
            Operation::Reference { read, same_in, .. } => {
                paths(read, "new").for_each(|path| _ = self.is_now(&path[..1]));
                same_in.iter().for_each(|place| self.is_argument(place));
            }
            Operation::Report { subject: Subject::Attribute(_), same_in, .. } => {
                same_in.iter().for_each(|place| self.is_argument(place))
            }
            Operation::ReplaceType { to, state, take } => {
                take.iter().for_each(|name| self.was(std::slice::from_ref(name)));
                self.replaces(to, state);
            }
            _ => {}
        }
    }

    /// `--modernize` leaves alone what gives no warning.
    fn is_deprecated(&mut self) {
        let (recipe, key) = (self.recipe, &self.recipe.key);
        let has_warning = |path: &[String]| {
            (1..=path.len()).any(|end| self.new.member_at(key, &path[..end]).is_some_and(|member| member.deprecated))
        };
        let is_whole = self.new.get(key).is_some_and(|schema| schema.deprecated);
        if !is_whole
            && !has_warning(&recipe.inside)
            && !recipe.subjects().iter().any(|own| has_warning(&recipe.path_to(own)))
        {
            self.faults.push(format!("{} is about nothing that is deprecated", recipe.id));
        }
    }

    /// The releases before the oldest embedded one speak no protocol that can give a schema.
    fn has_old_schema(&self) -> bool {
        self.old.len() > 1
    }

    /// Earlier recipes may have written what only the recipe's own release has, so any of them will do.
    fn was(&mut self, path: &[String]) {
        if !path.is_empty()
            && self.has_old_schema()
            && self.old.iter().all(|release| release.member_at(&self.recipe.key, path).is_none())
        {
            self.faults.push(format!("no earlier release has `{}`", path.join(".")));
        }
    }

    fn reads_old(&mut self, term: &Term<'_>) {
        paths(term, "old").for_each(|path| self.was(&self.recipe.path_to(&path[..1])));
        paths(term, "top").for_each(|path| self.was(&path[..1]));
    }

    /// The blocks that the recipe's site can become, after the same release's other recipes have renamed the type or
    /// a block on the way.
    fn new_blocks(&self) -> Vec<&'static BlockSchema> {
        let Recipe { key, major, inside, .. } = self.recipe;
        let peers = || self.peers.iter().filter(|peer| peer.major == *major);
        let new_type = |peer: &Recipe| match &peer.operation {
            Operation::ReplaceType { to, .. } => self.new.get(&with_type(key, to)),
            _ => None,
        };
        let tops = self.new.get(key).into_iter().chain(peers().filter_map(new_type)).collect();
        inside.iter().enumerate().fold(tops, |blocks: Vec<&BlockSchema>, (depth, name)| {
            let renamed = peers().filter_map(|peer| match &peer.operation {
                Operation::Rename { from, to, .. } if from == name && peer.inside == inside[..depth] => Some(to),
                _ => None,
            });
            let names: Vec<_> = renamed.chain([name]).collect();
            blocks.iter().flat_map(|block| names.iter().filter_map(|name| block.get(name)?.ty.object())).collect()
        })
    }

    fn is_now(&mut self, path: &[String]) -> Option<&'static Member> {
        let (last, blocks) = path.split_last()?;
        let find = |block: &'static BlockSchema| {
            blocks.iter().try_fold(block, |block, name| block.get(name)?.ty.object())?.get(last)
        };
        let sites = self.new_blocks();
        let member = sites.iter().copied().find_map(find);
        // A `reshape` may move the whole site elsewhere.
        let is_moved = sites.is_empty() && !self.recipe.inside.is_empty();
        if member.is_none() && !is_moved {
            self.faults.push(format!("the new release has no `{}`", self.recipe.path_to(path).join(".")));
        }
        member
    }

    fn is_settable(&mut self, path: &[String], as_block: Option<bool>) {
        let fault = match self.is_now(path) {
            Some(member) if member.read_only => "is read-only",
            Some(member) if as_block == Some(true) && member.ty.object().is_none() => "is no block",
            Some(member) if as_block == Some(false) && member.is_block => "is a block",
            _ => return,
        };
        self.faults.push(format!("`{}` {fault}", path.join(".")));
    }

    fn writes(&mut self, items: &[Written], inside: &[String]) {
        for item in items {
            let at = |name: &String| [inside, std::slice::from_ref(name)].concat();
            match item {
                Written::Argument { name, value } => {
                    self.reads_old(value);
                    self.is_settable(&at(name), value.path_from("old").is_none().then_some(false));
                }
                Written::Block { name, items } | Written::Dynamic { name, items, .. } => {
                    self.is_settable(&at(name), Some(true));
                    self.writes(items, &at(name));
                }
            }
        }
    }

    fn splits(&mut self, split: &Split, take: &[Vec<String>]) {
        split.exists.iter().chain([&split.import_id]).for_each(|term| self.reads_old(term));
        split.attributes.iter().for_each(|name| self.was(std::slice::from_ref(name)));
        let mut terms: Vec<&Term<'static>> = split.exists.iter().collect();
        let parts = split.parts.iter().map(|parts| (&parts.to, &parts.write, &[][..]));
        for (kind, write, attributes) in parts.chain([(&split.to, &split.write, &split.attributes[..])]) {
            let mut paths: Vec<_> = attributes.iter().map(|name| vec![name.clone()]).collect();
            gather(write, &[], &mut paths, &mut terms);
            let key = with_type(&self.recipe.key, kind);
            let missing = paths.iter().filter(|path| self.new.member_at(&key, path).is_none());
            self.faults.extend(missing.map(|path| format!("{kind} has no `{}`", path.join("."))));
        }
        terms.iter().for_each(|term| self.reads_old(term));

        // An argument that no template reads would be lost without a word.
        let read = terms.iter().flat_map(|term| term.all()).filter_map(|term| match term {
            Term::Compound(Form::Attribute(name), _) => Some(name.as_str()),
            _ => None,
        });
        let read: Vec<&str> = read.chain(["object_lock_enabled"]).collect();
        let newest =
            |path: &Vec<String>| self.old.iter().rev().find_map(|release| release.member_at(&self.recipe.key, path));
        let mut pending: Vec<&Member> = take.iter().filter_map(newest).filter(|_| self.recipe.is_deprecation).collect();
        while let Some(member) = pending.pop() {
            if !read.contains(&member.name) {
                self.faults.push(format!("no template reads `{}`", member.name));
            }
            pending.extend(member.ty.object().iter().flat_map(|block| &block.members).filter(|inner| !inner.read_only));
        }
    }

    fn is_argument(&mut self, place: &Term<'_>) {
        let Term::Text(place) = place else { return };
        let qualified = if place.starts_with("data.") { place.clone() } else { format!("resource.{place}") };
        let words: Vec<&str> = qualified.split('.').collect();
        let has_it = |release: &'static Release| release.member_at(&words[..2].join("."), &words[2..]).is_some();
        let provider = words[1].split('_').next().unwrap_or_default();
        if place != "sets" && !schema::releases(provider).any(has_it) {
            self.faults.push(format!("no release has `{place}`"));
        }
    }

    fn replaces(&mut self, to: &str, state: &StateChange) {
        let key = &self.recipe.key;
        let faults = [
            (self.new.get(&with_type(key, to)).is_none(), format!("the new release has no {to}")),
            (
                self.new.get(key).is_some() && !self.recipe.is_deprecation,
                "the new release still has this type, and what is only deprecated stays".into(),
            ),
            (
                matches!(state, StateChange::None) != key.starts_with("data."),
                "a resource needs `state`, and a data source has none".into(),
            ),
        ];
        self.faults.extend(faults.into_iter().filter_map(|(is_wrong, fault)| is_wrong.then_some(fault)));
    }
}

/// The paths that some items write, and their templates.
fn gather<'w>(
    items: &'w [Written],
    inside: &[String],
    paths: &mut Vec<Vec<String>>,
    terms: &mut Vec<&'w Term<'static>>,
) {
    for item in items {
        let (name, term, inner) = match item {
            Written::Argument { name, value } => (name, Some(value), &[][..]),
            Written::Block { name, items } => (name, None, &items[..]),
            Written::Dynamic { name, for_each, items, .. } => (name, Some(for_each), &items[..]),
        };
        let path = [inside, std::slice::from_ref(name)].concat();
        terms.extend(term);
        gather(inner, &path, paths, terms);
        paths.push(path);
    }
}

fn with_type(key: &str, new_type: &str) -> String {
    format!("{}.{new_type}", key.split('.').next().unwrap_or_default())
}

/// The `a.b` of each `root.a.b` in a term.
fn paths<'t>(term: &'t Term<'_>, root: &'t str) -> impl Iterator<Item = Vec<String>> + 't {
    let attributes = term.all().into_iter().filter(|term| matches!(term, Term::Compound(Form::Attribute(_), _)));
    attributes.filter_map(|term| term.path_from(root)).collect::<Vec<_>>().into_iter()
}
