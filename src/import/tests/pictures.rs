use super::*;
use crate::deck::{Image, ImageId};

fn images(reading: &Reading) -> Vec<Option<Image>> {
    reading.drafts().flat_map(|draft| &draft.cards).map(|card| card.image.clone()).collect()
}

#[test]
fn a_zip_brings_its_pictures_whatever_the_paths_case_or_slashes() {
    let deck =
        b"Name,Image\nFog,Art\\FOG.png\nTide,C:\\Users\\me\\tide.png\nGull,https://example.org/gull.png";
    let files = [
        ("sea/cards.csv", &deck[..]),
        ("sea/art/fog.png", &png(1)),
        ("sea/tide.png", &png(2)),
        ("sea/README.md", b"- hello"),
        ("__MACOSX/sea/._cards.csv", b"\0\0\0\0"),
    ];
    let reading = read("Sea.zip", zip(&files));
    assert_eq!(outline(&reading), "Sea: Fog | Tide | Gull");
    assert_eq!(reading.problems, []);
    let [Some(Image::File { id: fog, .. }), Some(Image::File { id: tide, .. }), Some(Image::Url(_))] =
        images(&reading)[..]
    else {
        panic!("{:?}", images(&reading));
    };
    assert_eq!([reading.pictures.get(fog).unwrap(), reading.pictures.get(tide).unwrap()], [png(1), png(2)]);
}

#[test]
fn a_card_plays_without_a_picture_that_cannot_be_used() {
    // A GIF's header says how large it is: here 65,535 pixels each way.
    let vast = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    for (image, words) in [
        ("gone.png", "not found"),
        ("../../secret.png", "outside"),
        ("fake.png", "cannot be read"),
        ("vast.gif", "too large"),
        ("http://example.org/a.png", "not an https"),
    ] {
        let deck = format!("Name,Image\nFog,{image}");
        let reading =
            read("d.zip", zip(&[("d.csv", deck.as_bytes()), ("fake.png", b"words"), ("vast.gif", vast)]));
        assert_eq!((images(&reading), reading.pictures.ids().len()), (vec![None], 0), "{image}");
        remarks(&reading, Severity::Warning, words);
    }
}

#[test]
fn an_error_inside_a_zip_names_the_inner_file_and_refuses_the_whole() {
    let error = refusal("d.zip", zip(&[("a.txt", b"Fog"), ("b.csv", b"Name,Qty\nTide,x")]));
    assert_eq!((error.file.as_str(), error.line), ("d.zip/b.csv", Some(2)));
    refused_at("d.zip", zip(&[("a.bin", &png(0))]), 1, "no deck file");
    assert!(refusal("d.zip", zip(&[("in.zip", &zip(&[("a.txt", b"Fog")]))])).cause.contains("inside a zip"));
}

#[cfg(unix)]
#[test]
fn a_picture_never_comes_from_outside_the_deck_folder() {
    let top = tempfile::tempdir().unwrap();
    let (root, secret) = (top.path().join("decks"), top.path().join("secret.png"));
    std::fs::create_dir_all(root.join("sea")).unwrap();
    std::fs::write(&secret, png(1)).unwrap();
    std::fs::write(root.join("own.png"), png(2)).unwrap();
    std::os::unix::fs::symlink(&secret, root.join("link.png")).unwrap();
    let deck = format!("Name,Image\nA,../../secret.png\nB,{}\nC,../link.png\nD,../own.png", secret.display());
    std::fs::write(root.join("sea/d.csv"), deck).unwrap();

    let folder = crate::import::Folder::open(Some(&root)).unwrap();
    let library = folder.library();
    let shown: Vec<_> = library
        .get(DeckId::of("d"))
        .unwrap()
        .deck()
        .unwrap()
        .cards()
        .iter()
        .map(|card| card.image.is_some())
        .collect();
    assert_eq!(shown, [false, false, false, true]);
    assert_eq!(folder.pictures().get(ImageId::of(&png(1))), None);
    assert_eq!(folder.pictures().get(ImageId::of(&png(2))).unwrap(), png(2));
}
