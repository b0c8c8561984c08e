//! Imports point one way, as `docs/architecture.md` says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// From the bottom up, each module with all those that it may import.
const LAYERS: &[(&str, &str)] = &[
    ("ids", ""),
    ("text", ""),
    ("config", ""),
    ("finding", ""),
    ("fingerprint", ""),
    ("network", ""),
    ("listener", ""),
    ("monitor", "listener"),
    ("heavy", ""),
    ("sandbox", ""),
    ("secrecy", "ids"),
    ("deck", "text fingerprint"),
    ("import", "text deck"),
    ("scene", "ids text deck"),
    ("picture", "text deck scene"),
    ("collection", "deck import"),
    ("table", "ids text secrecy deck scene"),
    ("games", "ids text fingerprint deck import scene"),
    ("store", "ids network deck"),
    ("service", "ids text monitor heavy secrecy deck import scene picture collection table games store"),
    ("present", "ids text network secrecy deck import scene picture collection table games"),
    ("web", "ids text fingerprint listener heavy secrecy deck scene picture table games service present"),
    (
        "discord",
        "ids text config finding fingerprint network monitor heavy secrecy deck import scene picture collection table games service present web",
    ),
    (
        "cli",
        "ids text config finding network listener sandbox deck import games store service present web discord",
    ),
    ("lib", "deck import scene picture games"),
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

/// The words of each import that starts with one of these prefixes.
fn imports<'a>(code: &'a str, prefixes: &[&str]) -> Vec<Vec<&'a str>> {
    let statements = code.split("use ").skip(1).filter_map(|rest| rest.split(';').next());
    let paths = statements.filter_map(|path| prefixes.iter().find_map(|prefix| path.strip_prefix(prefix)));
    let words =
        |path: &'a str| path.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    paths.map(|path| words(path).collect::<Vec<_>>()).filter(|words| !words.is_empty()).collect()
}

/// A folder's `mod.rs` ties its files together, and is not counted among them.
#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let sources = sources();
    let mut edges = BTreeSet::new();
    for (path, code) in sources.iter().filter(|(path, _)| !path.ends_with("/mod.rs")) {
        let Some((folder, _)) = path.rsplit_once('/') else { continue };
        let index = sources.iter().find(|(path, _)| *path == format!("{folder}/mod.rs"));
        let passed_on = index.map(|(_, code)| imports(code, &[""])).unwrap_or_default();
        let sibling = |name: &str| {
            let file = format!("{folder}/{name}.rs");
            sources.iter().any(|(path, _)| *path == file).then_some(file)
        };
        let by_index = |name: &str| {
            sibling(passed_on.iter().find(|words| words.iter().skip(1).any(|word| *word == name))?[0])
        };
        for words in imports(code, &["super::", &format!("crate::{}::", folder.replace('/', "::"))]) {
            let is_direct = code.contains(&format!("::{}::", words[0]));
            let names = words.iter().take(if is_direct { 1 } else { usize::MAX });
            let files = names.filter_map(|name| sibling(name).or_else(|| by_index(name)));
            edges.extend(files.filter(|file| file != path).map(|file| (path.clone(), file)));
        }
    }
    assert!(edges.contains(&("service/tables.rs".into(), "service/live.rs".into())));
    // An import of a file that imports nothing is in no circle. What cannot be peeled off like that is.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| importers.contains(to) && imported.contains(from));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:#?}");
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
