//! The layers of `docs/architecture.md`, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::Visit;

use crate::support::*;

/// Each may use only those after it.
const LAYERS: [&str; 6] = ["export", "controller", "host", "fire", "scene", "error.rs"];

/// Every path that a file spells out, with the name that a `use` brings in last.
#[derive(Default)]
struct Paths(Vec<Vec<String>>, Vec<String>);

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                self.1.push(path.ident.to_string());
                self.visit_use_tree(&path.tree);
                self.1.pop();
            }
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([&self.1[..], &[ident.to_string()]].concat());
            }
            other => syn::visit::visit_use_tree(self, other),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    // Unit tests may use anything.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn paths_in(file: &Path) -> Vec<Vec<String>> {
    let mut paths = Paths::default();
    paths.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    paths.0
}

fn file_of(module: &Path) -> Option<PathBuf> {
    let files = ["mod.rs", "lib.rs", "main.rs"].map(|name| module.join(name));
    files.into_iter().chain([module.with_extension("rs")]).find(|file| file.is_file())
}

/// The file that defines what `path` names, seen from `module`, through any re-exports.
fn definer(root: &Path, module: &Path, path: &[String]) -> PathBuf {
    let file = file_of(module).unwrap();
    match path.split_first() {
        Some((first, rest)) if first == "crate" => definer(root, root, rest),
        Some((first, rest)) if first == "super" => definer(root, module.parent().unwrap(), rest),
        Some((first, rest)) if first == &first.to_lowercase() && file_of(&module.join(first)).is_some() => {
            definer(root, &module.join(first), rest)
        }
        Some((first, _)) if module.is_dir() => {
            let export = paths_in(&file).into_iter().find(|path| path.len() > 1 && path.last() == Some(first));
            export.map_or(file, |path| definer(root, module, &path))
        }
        _ => file,
    }
}

fn imports(root: &Path, folder: &Path, found: &mut BTreeMap<PathBuf, BTreeSet<PathBuf>>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("bin")) {
        let module = if file_of(folder).as_ref() == Some(&path) { folder.into() } else { path.with_extension("") };
        if path.is_dir() {
            imports(root, &path, found);
        // It stands in for its folder's `mod.rs`.
        } else if !path.ends_with("absent.rs") {
            let is_ours = |path: &&Vec<String>| {
                path.len() > 1 && (["crate", "super"].contains(&&*path[0]) || file_of(&module.join(&path[0])).is_some())
            };
            let used =
                paths_in(&path).iter().filter(is_ours).map(|used| definer(root, &module, used)).collect::<Vec<_>>();
            found.insert(path.clone(), used.into_iter().filter(|used| *used != path).collect());
        }
    }
}

#[test]
fn imports_point_one_way() {
    let (library, mut files) = (in_repository("src"), BTreeMap::new());
    imports(&library, &library, &mut files);
    let layer = |file: &Path| LAYERS.iter().position(|layer| file.starts_with(library.join(layer)));
    for (file, used) in &files {
        assert!(used.iter().all(|used| layer(used) >= layer(file)), "{file:?} uses {used:?}");
    }
    assert!(files[&library.join("fire/record.rs")].contains(&library.join("scene/size.rs")));

    let binary = in_repository("src/bin/lieska");
    imports(&binary, &binary, &mut files);
    while let Some(leaf) = files.keys().find(|&file| !files[file].iter().any(|used| files.contains_key(used))).cloned()
    {
        files.remove(&leaf);
    }
    assert!(files.is_empty(), "some of these import each other: {:#?}", files.keys());
}
