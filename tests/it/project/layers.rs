//! Imports point one way, as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

/// From the bottom up, each module with all those that it may import.
const LAYERS: &[(&str, &str)] = &[
    ("ids", ""),
    ("text", ""),
    ("config", ""),
    ("finding", ""),
    ("monitor", ""),
    ("heavy", ""),
    ("sandbox", ""),
    ("secrecy", "ids"),
    ("deck", "text"),
    ("import", "text deck"),
    ("scene", "ids text deck"),
    ("picture", "text deck scene"),
    ("collection", "deck import"),
    ("table", "ids text secrecy deck scene"),
    ("games", "ids text deck import scene"),
    ("store", "ids deck"),
    ("service", "ids text monitor heavy secrecy deck import scene picture collection table games store"),
    ("present", "ids text secrecy deck import scene picture collection table games"),
    ("web", "ids text heavy secrecy deck scene picture table games service present"),
    (
        "discord",
        "ids text config finding monitor heavy secrecy deck import scene picture collection table games service present web",
    ),
    ("cli", "ids config finding sandbox deck import games store service present web discord"),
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
