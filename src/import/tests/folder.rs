use std::fs;

use tempfile::TempDir;

use super::*;
use crate::deck::{Image, ImageId};
use crate::import::{Folder, starter_files};

fn write(root: &TempDir, path: &str, bytes: impl AsRef<[u8]>) {
    let path = root.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn open(files: &[(&str, &str)]) -> (TempDir, Folder) {
    let root = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, text)| write(&root, path, text));
    let folder = Folder::open(Some(root.path())).unwrap();
    (root, folder)
}

fn names(folder: &Folder) -> Vec<String> {
    let mut names: Vec<_> = folder.library().decks().map(|deck| deck.name().to_owned()).collect();
    names.sort();
    names
}

fn cards(folder: &Folder, deck: &str) -> Vec<String> {
    folder
        .library()
        .get(DeckId::of(deck))
        .unwrap()
        .deck()
        .unwrap()
        .cards()
        .iter()
        .map(|card| card.name.clone())
        .collect()
}

fn errors(folder: &Folder) -> usize {
    folder.problems().iter().filter(|problem| problem.is_error()).count()
}

#[test]
fn the_starter_decks_load_without_a_remark_built_in_or_written_out() {
    let starter = Folder::open(None).unwrap();
    let root = tempfile::tempdir().unwrap();
    starter_files().iter().for_each(|(path, bytes)| write(&root, path, bytes));
    let written = Folder::open(Some(root.path())).unwrap();
    assert_eq!((starter.problems(), written.problems()), (&[][..], &[][..]));
    assert_eq!(names(&starter), names(&written));
    assert!(names(&starter).contains(&"Village".to_owned()));
}

#[test]
fn a_folder_lies_over_the_decks_that_are_always_there() {
    let (_root, folder) = open(&[("deep/er/Sea.txt", "Fog"), ("Standard.txt", "Only card")]);
    assert_eq!(names(&folder), ["Last Card", "Sea", "Standard", "Standard with Jokers"]);
    assert_eq!(cards(&folder, "Standard"), ["Only card"]);
    let (library, starter) = (folder.library(), Folder::open(None).unwrap().library());
    assert_eq!(library.game_decks().count(), starter.game_decks().count());
    assert_eq!(library.layouts().count(), starter.layouts().count());
}

#[test]
fn files_that_are_not_decks_are_passed_over() {
    let clutter =
        [".hidden.txt", ".git/a.txt", "~$Sea.xlsx", ".~lock.Sea.ods#", "Sea.txt~", "README.md", "a.psd"];
    let (_root, folder) = open(&clutter.map(|path| (path, "Fog")));
    assert_eq!(names(&folder), ["Last Card", "Standard", "Standard with Jokers"]);
    assert_eq!(folder.problems(), []);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_ends() {
    let (root, mut folder) = open(&[("a/Sea.txt", "Fog")]);
    std::os::unix::fs::symlink(root.path(), root.path().join("a/up")).unwrap();
    assert!(!folder.refresh());
}

#[test]
fn a_broken_file_is_reported_and_the_others_load() {
    let (_root, folder) = open(&[("Bad.toml", "\nname = "), ("Sea.txt", "Fog")]);
    assert_eq!(cards(&folder, "Sea"), ["Fog"]);
    assert!(folder.problems()[0].to_string().contains("Bad.toml:2: "));
}

#[test]
fn additions_edits_and_deletions_are_picked_up() {
    let (root, mut folder) = open(&[("Sea.txt", "Fog\nTide")]);
    assert!(!folder.refresh());
    write(&root, "Sea.txt", "Tide");
    write(&root, "Sky.txt", "Sun");
    assert!(folder.refresh());
    assert_eq!([cards(&folder, "Sea"), cards(&folder, "Sky")], [["Tide"], ["Sun"]]);
    fs::remove_file(root.path().join("Sea.txt")).unwrap();
    assert!(folder.refresh());
    assert!(folder.library().get(DeckId::of("Sea")).is_none());
}

#[test]
fn a_file_that_became_broken_keeps_its_last_good_version() {
    let (root, mut folder) = open(&[("Sea.csv", "Name,Qty\nFog,1")]);
    for broken in ["", "Name,Qty\nTide,some", "Name,Qty\nTide,99999"] {
        write(&root, "Sea.csv", broken);
        assert!(folder.refresh());
        assert_eq!((cards(&folder, "Sea"), errors(&folder)), (vec!["Fog".to_owned()], 1), "{broken}");
    }
    write(&root, "Sea.csv", "Name\nTide");
    assert!(folder.refresh());
    assert_eq!((cards(&folder, "Sea"), folder.problems()), (vec!["Tide".to_owned()], &[][..]));
}

#[test]
fn a_stray_copy_does_not_push_out_the_deck_in_play() {
    let (root, mut folder) = open(&[("sea.toml", "name = 'Sea'\n[[cards]]\nname = 'Fog'")]);
    write(&root, "copy.toml", "name = 'Sea'\n[[cards]]\nname = 'Stale'");
    folder.refresh();
    assert_eq!((cards(&folder, "Sea"), errors(&folder)), (vec!["Fog".to_owned()], 1));
}

#[test]
fn a_folder_that_goes_out_of_reach_keeps_its_decks() {
    let (root, mut folder) = open(&[("Sea.txt", "Fog")]);
    root.close().unwrap();
    assert!(folder.refresh() && !folder.refresh());
    assert_eq!((cards(&folder, "Sea"), errors(&folder)), (vec!["Fog".to_owned()], 1));
}

#[test]
fn a_missing_folder_cannot_be_opened() {
    let root = tempfile::tempdir().unwrap();
    let problem = Folder::open(Some(&root.path().join("nope"))).err().unwrap();
    assert!(problem.to_string().contains("nope: cannot be read"));
}

#[test]
fn a_picture_that_arrives_later_is_picked_up() {
    let (root, mut folder) = open(&[("Sea.csv", "Name,Image\nFog,fog.png")]);
    write(&root, "fog.png", png(1));
    assert!(folder.refresh());
    let id = ImageId::of(&png(1));
    let image = folder.library().get(DeckId::of("Sea")).unwrap().deck().unwrap().cards()[0].image.clone();
    assert_eq!(image, Some(Image::File { id, path: "fog.png".into() }));
    write(&root, "fog.png", png(2));
    assert_eq!(folder.pictures().get(id), None, "another picture must not pass for it");
}
