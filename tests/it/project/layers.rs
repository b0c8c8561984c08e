//! Imports point one way, as `docs/architecture.md` says.

#![allow(clippy::string_slice, reason = "the offsets are those of matches")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the bottom up, each module with all those that it may import.
const LAYERS: &[(&str, &str)] = &[
    ("ids", ""),
    ("text", ""),
    ("cache", ""),
    ("serial", ""),
    ("config", ""),
    ("finding", ""),
    ("fingerprint", ""),
    ("network", ""),
    ("listener", ""),
    ("monitor", "listener"),
    ("heavy", ""),
    ("sandbox", ""),
    ("secrecy", "ids"),
    ("matches", "ids"),
    ("deck", "text serial fingerprint"),
    ("script", "text serial fingerprint deck"),
    ("import", "text deck script"),
    ("scene", "ids text fingerprint deck"),
    ("picture", "text cache deck scene"),
    ("collection", "text deck import"),
    ("table", "ids text serial cache secrecy matches deck scene"),
    ("games", "ids text fingerprint matches deck script import scene"),
    ("store", "ids network matches deck"),
    (
        "service",
        "ids text cache monitor heavy secrecy matches deck import scene picture collection table games store",
    ),
    ("present", "ids text network secrecy matches deck import scene picture collection table games"),
    (
        "web",
        "ids text serial fingerprint listener heavy secrecy deck scene picture table games service present",
    ),
    (
        "discord",
        "ids text config finding fingerprint network monitor heavy secrecy deck import scene picture collection table games service present web",
    ),
    (
        "cli",
        "ids text config finding network listener sandbox deck script import games store service present web discord",
    ),
    ("lib", "deck script import scene picture games"),
];

/// Every source file but the program's entry and the test modules, with its path and its code without comments.
fn sources() -> Vec<(String, String)> {
    fn walk(folder: &Path, prefix: &str, found: &mut Vec<(String, String)>) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let path = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                walk(&entry.path(), &format!("{path}/"), found);
            } else if path.ends_with(".rs") && path != "main.rs" && !path.contains("tests") {
                let text = fs::read_to_string(entry.path()).unwrap();
                found.push((
                    path,
                    text.lines()
                        .filter(|line| !line.trim_start().starts_with("//"))
                        .collect::<Vec<_>>()
                        .join("\n"),
                ));
            }
        }
    }
    let mut found = Vec::new();
    walk(&super::in_project("src"), "", &mut found);
    found
}

/// The files whose code holds any of these words.
fn using(words: &[&str]) -> Vec<String> {
    let files = sources().into_iter().filter(|(_, code)| words.iter().any(|word| code.contains(word)));
    let mut paths: Vec<_> = files.map(|(path, _)| path).collect();
    paths.sort();
    assert!(!paths.is_empty(), "nothing uses {words:?}");
    paths
}

#[test]
fn a_module_imports_only_from_the_layers_beneath_it() {
    for (path, code) in sources() {
        let module = path.split(['/', '.']).next().unwrap();
        let layer = LAYERS
            .iter()
            .position(|(name, _)| *name == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        let allowed: Vec<_> = LAYERS[layer].1.split_whitespace().collect();
        assert!(allowed.iter().all(|allowed| LAYERS[..layer].iter().any(|(name, _)| name == allowed)));
        assert!(
            !code.contains("crate::{"),
            "{path}: import each module on a line of its own, so that this test sees it"
        );
        for import in code.split("crate::").skip(1) {
            let import = import.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(import == module || allowed.contains(&import), "{path} imports {import}");
        }
    }
}

type Module = Vec<String>;

/// The paths at the start of this code: `a::{b, c::d}` is `a::b` and `a::c::d`. Returns what follows them too.
fn paths(code: &str) -> (Vec<Module>, &str) {
    let code = code.trim_start();
    if let Some(mut rest) = code.strip_prefix('{') {
        let mut all = Vec::new();
        while !rest.starts_with('}') {
            let (found, after) = paths(rest);
            all.extend(found);
            rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
        }
        return (all, &rest[1..]);
    }
    let (word, rest) = code.split_at(code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), paths);
    (tails.into_iter().map(|tail| [vec![word.to_owned()], tail].concat()).collect(), rest)
}

/// Everything that a module names by a path from `crate` or `super`, as a path from the crate's root.
fn named_by(module: &Module, code: &str) -> Vec<Module> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with("::"));
    let absolute = |path: Module| {
        let ups = path.iter().take_while(|word| *word == "super").count();
        let base = if ups == 0 { &[] } else { &module[..module.len() - ups] };
        [base, &path[ups.max(1)..]].concat()
    };
    starts.flat_map(|(at, _)| paths(&code[at..]).0).map(absolute).collect()
}

/// The module that defines an item, which a `mod.rs` may only pass on.
fn home(item: &[String], modules: &BTreeMap<Module, String>) -> Module {
    let depth = (0..=item.len()).rfind(|&depth| modules.contains_key(&item[..depth])).unwrap_or(0);
    let (module, name) = (&item[..depth], item.get(depth));
    let imports = modules.get(module).into_iter().flat_map(|code| code.split("use ").skip(1));
    let mut passed_on = imports.flat_map(|import| paths(import).0).map(|path| [module, &path].concat());
    passed_on
        .find(|path| path.len() > depth + 1 && path.last() == name && modules.contains_key(&path[..=depth]))
        .map_or_else(|| module.to_vec(), |path| home(&path, modules))
}

/// A subfolder counts as one, its `mod.rs` included. Only a file and the `mod.rs` above it may name each other.
#[test]
fn the_files_and_subfolders_of_a_folder_do_not_import_each_other_in_a_circle() {
    let module = |path: &str| {
        path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect()
    };
    let modules: BTreeMap<Module, _> =
        sources().into_iter().map(|(path, code)| (module(&path), code)).collect();
    let mut edges = BTreeSet::new();
    for (from, code) in &modules {
        for to in named_by(from, code).iter().map(|item| home(item, &modules)) {
            if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                edges.insert((from[..=fork].join("/"), to[..=fork].join("/")));
            }
        }
    }
    for (from, to) in [("service/tables", "service/live"), ("discord/table", "discord/game")] {
        assert!(edges.contains(&(from.into(), to.into())), "{from} does import {to}");
    }
    // An import of a file that imports nothing is in no circle. What cannot be peeled off like that is.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| importers.contains(to) && imported.contains(from));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:?}");
}

#[test]
fn serenity_and_sql_each_stay_in_one_module() {
    let outside = |module: &str, words| {
        using(words).into_iter().filter(|path| !path.starts_with(module)).collect::<Vec<_>>()
    };
    // The log filter names serenity's targets.
    assert_eq!(outside("discord/", &["serenity", "poise::"]), ["cli/logging.rs"]);
    assert_eq!(outside("store/", &["rusqlite", "tokio_postgres", "sql!("]), [""; 0]);
}

#[test]
fn the_rules_use_no_clock_dice_or_io_of_their_own() {
    let impure = using(&["async ", "std::fs", "tokio", "::now()", "rand::rng()"]);
    assert!(
        !impure.iter().any(|path| path.starts_with("table/") || path.starts_with("games/")),
        "{impure:?}"
    );
}

#[test]
fn only_the_code_that_sends_privately_opens_a_secret() {
    assert_eq!(
        using(&["reveal_to"]),
        [
            "discord/deliver.rs",
            "discord/follow/hand.rs",
            "discord/scene.rs",
            "discord/suggest.rs",
            "secrecy.rs",
            "web/play.rs"
        ]
    );
}
