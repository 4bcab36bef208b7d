//! No two modules of a crate depend on each other, directly or by way of others.
//!
//! A module counts together with its children, so this compares the children of each module.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// From the crate's root, which is empty.
type ModulePath = Vec<String>;

/// What a crate's modules name, with tests left out.
#[derive(Default)]
struct Crate {
    /// For each module, the paths that it names, as they are written.
    mentions: BTreeMap<ModulePath, Vec<Vec<String>>>,
}

#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_tree(path, &step.tree);
            }
            UseTree::Group(all) => all.items.iter().for_each(|t| self.add_tree(path.clone(), t)),
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([path, vec![ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

impl Crate {
    fn read(&mut self, module: ModulePath, file: &Path) {
        let syntax = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
        for item in &syntax.items {
            if let Item::Mod(child) = item
                && child.content.is_none()
                && !child.attrs.iter().any(|attribute| {
                    attribute
                        .meta
                        .require_list()
                        .is_ok_and(|list| list.tokens.to_string() == "test")
                })
            {
                let name = child.ident.to_string();
                let places = [format!("{name}.rs"), format!("{name}/mod.rs")];
                let place = places.map(|p| file.with_file_name(p)).into_iter().find(|p| p.exists());
                self.read([&module[..], &[name]].concat(), &place.unwrap());
            }
        }
        let mut paths = Paths::default();
        paths.visit_file(&syntax);
        self.mentions.insert(module, paths.0);
    }

    /// The module that defines what a path names, past any that only hands it on.
    fn home(&self, from: &[String], path: &[String]) -> ModulePath {
        let mut module = from.to_vec();
        for (place, step) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(step)].concat();
            match step.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.mentions.contains_key(&child) => module = child,
                _ if place == 0 || module == from => break,
                _ => {
                    let import = self.mentions[&module].iter().find(|p| p.last() == Some(step));
                    return import.map_or(module.clone(), |import| self.home(&module, import));
                }
            }
        }
        module
    }

    /// The modules that lie on a cycle, or lead to one, each with those that it uses.
    fn cycles(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, paths) in &self.mentions {
            for to in paths.iter().map(|path| self.home(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    uses.entry(from[..=fork].join("::"))
                        .or_default()
                        .insert(to[..=fork].join("::"));
                }
            }
        }
        loop {
            let left: BTreeSet<_> = uses.keys().cloned().collect();
            uses.values_mut().for_each(|used| used.retain(|module| left.contains(module)));
            uses.retain(|_, used| !used.is_empty());
            if uses.len() == left.len() {
                return uses;
            }
        }
    }
}

fn cycles(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut modules = Crate::default();
    modules.read(Vec::new(), &source.join("lib.rs"));
    modules.cycles()
}

#[test]
fn modules_depend_one_way() {
    for folder in fs::read_dir("crates").unwrap().map(|entry| entry.unwrap().path()) {
        if folder.join("src/lib.rs").exists() {
            assert_eq!(cycles(&folder.join("src")), BTreeMap::new(), "{folder:?}");
        }
    }
}

#[test]
fn a_cycle_is_found_through_a_reexport() {
    let source = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "mod a; mod b; pub use b::B;"),
        ("a.rs", "use crate::B; pub struct A;"),
        ("b.rs", "pub struct B(super::a::A);"),
    ] {
        fs::write(source.path().join(file), text).unwrap();
    }
    assert_eq!(Vec::from_iter(cycles(source.path()).into_keys()), ["a", "b"]);
}
