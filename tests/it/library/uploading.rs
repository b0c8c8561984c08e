//! Files and pasted lists: the report, corrections, replacing, pictures and limits.

use std::io::{Cursor, Write};

use futures_util::future::join_all;

use super::*;
use crate::support::Outage;

#[tokio::test]
async fn an_uploaded_csv_is_reported_and_drawn_from_after_a_restart() {
    let (world, ada) = world().await;
    let report = upload(&ada, "Old_Harbour.csv", HARBOUR).await;
    report.shows("**Old Harbour** · 3 cards").shows("Copies → copies").shows("First card");
    report.shows("Nobody sees the quay.");

    world.restart().await;
    let drawn = world.player("bo").slash("/draw", &[("deck", "Old Harbour"), ("count", "all")]).await;
    assert!(drawn.shows("Fog").shows("Gulls").is_public());
}

const RAGGED: &str = "Name,Text\nFog,Wait.\nTide,Drift, then rest.\nGulls,Duck.\nRope,Pull.\n";

#[tokio::test]
async fn the_rest_of_a_file_with_a_ragged_row_is_saved_on_request() {
    let (_world, ada) = world().await;
    let offer = upload(&ada, "Quay.csv", RAGGED).await.shows("Nothing was saved").shows("ine 3");
    ada.press(&offer, "Take the rest").await.shows("**Quay** · 3 cards").shows("left out");
    ada.say("/draw Quay count:all").await.shows("Rope").hides("Tide");
}

#[tokio::test]
async fn check_saves_the_rest_of_a_file_on_request_and_overwrites_nothing() {
    let (world, _) = world().await;
    std::fs::write(world.folder().join("Quay.csv"), RAGGED).unwrap();
    let check = |args: &[&str]| {
        let output = world.run(&[&["check"], args].concat(), "");
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let (passes, offer) = check(&["Quay.csv"]);
    assert!(!passes && offer.contains("Quay.csv:3:") && offer.contains("--take-rest"), "{offer}");
    assert!(check(&["--take-rest", "Quay.csv"]).0);
    assert!(check(&["Quay.toml"]).1.contains("Quay: 3 cards"));
    let (passes, again) = check(&["--take-rest", "Quay.csv"]);
    assert!(!passes && again.contains("could not be written"), "{again}");
}

#[tokio::test]
async fn cards_that_look_like_code_are_saved_only_after_a_warning() {
    let (_world, ada) = world().await;
    let doubt = upload(&ada, "Script.txt", "fn draw() {\nshuffle();\n").await.shows("look like code");
    ada.say("/library list").await.hides("Script");
    ada.press(&doubt, "Save anyway").await.shows("Saved 1 deck");
    ada.say("/library list").await.shows("Script");
}

#[tokio::test]
async fn a_library_is_invisible_to_other_servers_and_a_dm_has_its_users_own() {
    let (world, ada) = world_with_harbour().await;
    upload(&ada.in_dm(), "Diary.txt", "Secret wish\n").await.shows("Saved");
    let (abroad, bo) = (ada.in_server("abroad"), world.player("bo"));

    for outsider in [&abroad, &ada.in_dm(), &bo.in_dm()] {
        assert!(outsider.say("/draw Harbour").await.hides("Fog").hides("Gulls").is_private());
        assert!(outsider.say("/library export Harbour").await.files().is_empty());
        assert!(!outsider.complete("/draw Har").await.iter().any(|name| name.contains("Harbour")));
    }
    for outsider in [&ada, &abroad, &bo.in_dm(), &bo.in_group_dm()] {
        outsider.say("/library list").await.hides("Diary");
    }
    ada.in_dm().say("/draw Diary").await.shows("Secret wish");
    bo.in_channel("other").say("/draw Harbour count:all").await.shows("Gulls");
}

#[tokio::test]
async fn an_own_deck_wins_over_the_folders_until_it_is_removed() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "village.txt", "Our well\n").await.shows("instead of the built-in one");
    ada.say("/draw Village").await.shows("Our well");
    ada.in_server("abroad").say("/draw Village").await.shows("Text of Village");

    assert!(ada.press(&report, "Remove").await.shows("Deleted **village**").is_update());
    ada.in_channel("other").say("/draw Village").await.shows("Text of Village");
    ada.press(&report, "Remove").await.refuses("out of date");
}

#[tokio::test]
async fn replacing_asks_first_and_can_be_confirmed_after_a_restart() {
    let (world, ada) = world_with_harbour().await;
    upload(&ada, "Harbour.csv", HARBOUR).await.shows("Already in the library");
    let cancelled = upload(&ada, "harbour.txt", "Rats\n").await.shows("would replace a deck of 3 cards");
    ada.press(&cancelled, "Cancel").await.shows("Nothing was replaced");
    ada.press(&cancelled, "Replace").await.refuses("out of date");

    let question = upload(&ada, "Harbour.txt", "Tar\n").await;
    assert!(exported(&ada, "Harbour").await.contains("Gulls"));
    world.restart().await;
    let report = ada.press(&question, "Replace").await.shows("replaced the old one");
    assert_eq!(report.buttons(), [""; 0], "Remove would not bring the old deck back");
    ada.say("/draw Harbour").await.shows("Tar");
}

#[tokio::test]
async fn a_confirmation_does_not_cover_what_changed_after_the_question() {
    let (_world, ada) = world_with_harbour().await;
    let question = upload(&ada, "Harbour.txt", "Tar\n").await;
    ada.submit(&ada.say("/library add Harbour").await, &["Rope", "", "", "", ""]).await;

    let again = ada.press(&question, "Replace").await.shows("would replace a deck of 4 cards");
    assert!(exported(&ada, "Harbour").await.contains("Rope"));
    ada.press(&again, "Replace").await.shows("replaced the old one");
}

#[tokio::test]
async fn new_decks_of_a_file_are_saved_while_it_asks_about_the_others() {
    let (_world, ada) = world_with_harbour().await;
    let report = upload(&ada, "both.csv", "Deck,Name\nHarbour,Tar\nCliffs,Puffin\n").await;
    ada.say("/library list").await.shows("**Cliffs** · 1 card").shows("**Harbour** · 3 cards");

    let report = ada.press(&report, "Replace").await.shows("Saved 2 decks");
    ada.press(&report, "Remove what is new").await.shows("Deleted **Cliffs** from");
    ada.say("/library list").await.hides("Cliffs").shows("**Harbour** · 1 card");
}

#[tokio::test]
async fn remove_spares_a_deck_that_was_edited_since() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "Harbour.csv", HARBOUR).await;
    ada.submit(&ada.say("/library add Harbour").await, &["Rope", "", "", "", ""]).await;
    ada.press(&report, "Remove").await.refuses("changed or deleted since");
}

#[tokio::test]
async fn deleting_a_deck_deletes_the_uploads_that_brought_it() {
    let (world, ada) = world().await;
    let other = upload(&ada, "Cliffs.txt", "Puffin\n").await;
    let report = upload(&ada, "Diary.csv", HARBOUR).await;
    let question = ada.pick(&report, "Correct a column", &["Text"]).await;
    upload(&ada, "Diary.csv", HARBOUR).await.shows("Already in the library");
    ada.press(&ada.say("/library delete Diary").await, "Delete").await.shows("Deleted **Diary**");

    assert_eq!(rows(&world, "library_uploads"), 1);
    ada.press(&question, "Back").await.refuses("out of date");
    ada.pick(&question, "This column is", &["Source"]).await.refuses("out of date");
    ada.say("/library list").await.hides("Diary");
    ada.press(&other, "Remove").await.shows("Deleted **Cliffs**");
}

#[tokio::test]
async fn renaming_or_removing_a_deck_deletes_its_uploads_too() {
    let (world, ada) = world_with_harbour().await;
    ada.slash("/library rename", &[("deck", "Harbour"), ("name", "Port")]).await.shows("has its new name");
    assert_eq!(rows(&world, "library_uploads"), 0);

    let report = upload(&ada, "Diary.csv", HARBOUR).await;
    upload(&ada, "Diary.csv", HARBOUR).await;
    ada.press(&report, "Remove").await.shows("Deleted");
    assert_eq!(rows(&world, "library_uploads"), 0);
}

#[tokio::test]
async fn back_shows_the_report_again_and_saves_nothing() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "Harbour.csv", HARBOUR).await;
    let question = ada.pick(&report, "Correct a column", &["Text"]).await;
    ada.press(&question, "Back").await.shows("Saved 1 deck");

    let clash = upload(&ada, "Harbour.csv", "Name,Text\nTar,Sticky.\n").await.shows("would replace");
    let question = ada.pick(&clash, "Correct a column", &["Text"]).await;
    ada.press(&ada.say("/library delete Harbour").await, "Delete").await;
    let report = ada.press(&question, "Back").await.shows("Not saved yet");
    ada.say("/library list").await.hides("Harbour");
    ada.press(&report, "Save").await.shows("Saved 1 deck");
}

#[tokio::test]
async fn a_column_is_corrected_across_restarts() {
    let (world, ada) = world().await;
    let report = upload(&ada, "Loot.csv", "Name,Stock,Realm\nCoin,3,Cave\nMap,2,Sea\n").await;
    report.shows("**Loot** · 2 cards").shows("Stock → extra field");

    world.restart().await;
    let question = ada.pick(&report, "Correct a column", &["Stock"]).await;
    world.restart().await;
    let report = ada.pick(&question, "This column is", &["Copies"]).await.shows("**Loot** · 5 cards");
    let question = ada.pick(&report, "Correct a column", &["Realm"]).await;
    ada.pick(&question, "This column is", &["Deck"]).await.shows("Saved 2 decks");

    world.restart().await;
    ada.say("/library list").await.shows("**Cave** · 3 cards").shows("**Sea** · 2 cards").hides("Loot");
}

#[tokio::test]
async fn a_correction_that_spoils_the_file_changes_nothing_and_can_be_taken_back() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "Harbour.csv", HARBOUR).await;
    let question = ada.pick(&report, "Correct a column", &["Text"]).await;
    let refused = ada.pick(&question, "This column is", &["Copies"]).await.shows("stays as it was");
    ada.say("/library list").await.shows("**Harbour** · 3 cards");

    let question = ada.pick(&refused, "Correct a column", &["Text"]).await;
    ada.pick(&question, "This column is", &["Text"]).await.shows("**Harbour** · 3 cards");
}

#[tokio::test]
async fn a_file_that_is_refused_for_a_wrong_guess_can_be_corrected_too() {
    let (_world, ada) = world().await;
    let refused = upload(&ada, "Stores.csv", "Name,Amount\nSalt,a pinch\nRum,lots\n").await;
    let report = ada.press(&refused.shows("Nothing was saved"), "Just show Amount").await;
    report.shows("**Stores** · 2 cards").shows("**Amount**: a pinch");
}

#[tokio::test]
async fn a_first_row_that_was_taken_for_headings_can_be_made_a_card() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "Words.csv", "Title,Question\nMoon,Who howls?\n").await.shows("1 card");
    let report = ada.press(&report, "First row is a card").await.shows("2 cards");
    ada.press(&report, "First row is headings").await.shows("1 card");
}

#[tokio::test]
async fn a_faulty_file_is_refused_with_its_line_and_saves_nothing() {
    let (_world, ada) = world().await;
    let report = upload(&ada, "Harbour.csv", "Name,Copies\nFog,2\nGulls,many\n").await;
    report.shows("Nothing was saved").shows("Line 3").shows("many");
    let includes = "[[include]]\ndeck = \"Vilage\"\n";
    upload(&ada, "Mix.toml", includes).await.shows("Line 2").shows("Did you mean \"Village\"?");
    upload(&ada, "empty.csv", "").await.shows("no cards");
    ada.say("/library list").await.shows("No decks of its own");
}

#[tokio::test]
async fn remarks_that_do_not_fit_come_as_a_file() {
    let (_world, ada) = world().await;
    let rows: String = (1..=19).map(|row| format!("Card {row},lots of number {row}\n")).collect();
    let report = upload(&ada, "Bad.csv", format!("Name,Copies\n{rows}")).await.shows("more");
    assert!(String::from_utf8_lossy(&report.files()[0].bytes).contains("lots of number 19"));
}

#[tokio::test]
async fn a_sheet_with_a_column_for_each_deck_becomes_look_up_decks() {
    let (_world, ada) = world().await;
    let sheet = "Rank,Docks,Woods\nA-10,A quiet pier.,A quiet glade.\nJ-K,A smuggler.,A wolf.\n";
    let report = ada.upload("/library upload draws_from:Standard", "Places.csv", sheet).await;
    report.shows("Saved 2 decks").shows("draws from Standard");
    let drawn = ada.say("/draw Woods").await;
    assert!(drawn.has("A quiet glade.") || drawn.has("A wolf."), "{drawn}");
}

#[tokio::test]
async fn a_pasted_list_becomes_a_deck_and_a_refused_one_keeps_its_text() {
    let (world, ada) = world().await;
    let typed = ["Rumours", "2x The mayor lies\n1x The well is dry", "Nowhere"];
    let refused = ada.submit(&ada.say("/library paste").await, &typed).await.refuses("Nothing was saved");

    world.restart().await;
    let form = ada.press(&refused, "Edit text").await;
    assert_eq!(prefilled(&form), typed);
    ada.submit(&form, &[typed[0], typed[1], ""]).await.shows("**Rumours** · 3 cards");
    ada.say("/draw Rumours count:all").await.shows("The well is dry");
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[tokio::test]
async fn a_zips_pictures_are_shown_and_exported() {
    let (world, ada) = world().await;
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(4, 6).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let png = png.into_inner();
    let file = zip(&[("Omens.csv", b"Name,Image\nComet,art/comet.png\n"), ("art/comet.png", &png)]);
    let report = upload(&ada, "Omens.zip", file).await.shows("Saved 1 deck");

    world.restart().await;
    assert_eq!(ada.say("/draw Omens").await.files()[0].bytes, png);
    ada.say("/library export Omens format:csv").await.shows("picture files are not in it");
    let export = ada.say("/library export Omens").await.files().remove(0);
    ada.press(&report, "Remove").await;
    assert_eq!(rows(&world, "library_pictures WHERE retired = 0"), 0);

    upload(&ada.in_dm(), &export.name, export.bytes).await.shows("**Omens**");
    assert_eq!(ada.in_dm().say("/draw Omens").await.files()[0].bytes, png);
}

#[tokio::test]
async fn a_file_over_ten_mebibytes_is_refused_without_being_fetched() {
    let (world, ada) = world().await;
    upload(&ada, "Huge.txt", vec![b'a'; (10 << 20) + 1]).await.refuses("larger than 10 MiB");
    assert!(
        !world.requests().iter().any(|(_, route)| matches!(route, cutdeck::sandbox::Route::Attachment(_)))
    );
}

#[tokio::test]
async fn a_failed_download_says_so() {
    let (world, ada) = world().await;
    world.fail_next(1, Outage::Status(404));
    upload(&ada, "Harbour.csv", HARBOUR).await.refuses("Upload it again");
}

#[tokio::test]
async fn uploads_at_once_cannot_pass_the_limit_on_decks_together() {
    let (world, ada) = world().await;
    let decks: String = (1..=498).map(|number| format!("Deck {number},Card\n")).collect();
    upload(&ada, "many.csv", format!("Deck,Name\n{decks}")).await.shows("Saved 498 decks");

    let files = ["One.txt", "Two.txt", "Three.txt", "Four.txt", "Five.txt"];
    let reports = join_all(files.map(|file| upload(&ada, file, "Card\n"))).await;
    let (refused, saved): (Vec<_>, Vec<_>) = reports.iter().partition(|it| it.has("a library holds 500"));
    assert_eq!((saved.len(), refused.len()), (2, 3));

    world.restart().await;
    let list = ada.say("/library list").await.shows("500 of 500 decks");
    assert_eq!(ada.press(&list, "Next").await.options("Edit a deck").len(), 25);
    ada.press(saved[0], "Remove").await;
    ada.press(refused[0], "Try again").await.shows("Saved 1 deck");
}

#[tokio::test]
async fn only_the_latest_uploads_are_kept_and_only_for_a_day() {
    let (world, ada) = world().await;
    for number in 0..12 {
        upload(&ada, &format!("Deck {number}.txt"), "Card\n").await;
    }
    assert_eq!(rows(&world, "library_uploads"), 10);

    world.kill();
    let database = rusqlite::Connection::open(world.database()).unwrap();
    database.execute("UPDATE library_uploads SET at = at - 25 * 3600 * 1000", []).unwrap();
    world.restart().await;
    let fresh = upload(&ada, "Fresh.txt", "Card\n").await;
    eventually(async || rows(&world, "library_uploads") == 1).await;
    ada.press(&fresh, "Remove").await.shows("Deleted");
    ada.say("/library list").await.shows("12 of 500 decks");
}
