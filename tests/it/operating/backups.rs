//! `cutdeck backup`, `restore` and `copy`.

use std::fs;

use super::*;

#[tokio::test]
async fn a_backup_of_a_running_bot_is_restored_after_a_crash() {
    let world = World::new().deck("Village", 3).start().await;
    let ada = world.player("ada");
    let first = draw(&ada).await;
    succeeds(&world.run(&["backup", "backups/nightly.db"], ""));
    let second = draw(&ada).await;
    succeeds(&world.run(&["backup", "backups/nightly.db"], ""));
    let third = draw(&ada).await;
    fails_with(&world.run(&["restore", "backups/nightly.db"], ""), "in use by another Cutdeck");

    world.kill();
    let said = succeeds(&world.run(&["restore", "backups/nightly.db"], ""));
    world.restart().await;
    assert_eq!(drawn(&ada).await, set([first, second]));
    assert_eq!(draw(&ada).await, third);

    world.kill();
    let replaced = said.split("kept as ").nth(1).unwrap().trim_end().trim_end_matches('.');
    world.start_another(&[("CUTDECK_DATABASE", replaced)]).await;
    assert_eq!(drawn(&ada).await.len(), 3);
}

#[tokio::test]
async fn backup_and_restore_destroy_nothing_when_given_the_wrong_file() {
    let world = World::new().deck("Village", 3);
    fails_with(&world.run(&["backup", "b.db"], ""), "no Cutdeck database");
    assert!(!world.database().exists());
    let world = world.start().await;
    let ada = world.player("ada");
    let first = draw(&ada).await;
    fails_with(&world.run(&["backup", "cutdeck.db"], ""), "not an earlier backup");
    fails_with(&world.run(&["backup", "decks/village.toml"], ""), "not an earlier backup");
    succeeds(&world.run(&["backup", "b.db"], ""));
    world.kill();

    let whole = fs::read(world.folder().join("b.db")).unwrap();
    fs::write(world.folder().join("cut.db"), &whole[..whole.len() / 2]).unwrap();
    fails_with(&world.run(&["restore", "cut.db"], ""), "cannot be read whole");
    fails_with(&world.run(&["restore", "decks/village.toml"], ""), "no Cutdeck database");
    world.restart().await;
    assert_eq!(drawn(&ada).await, set([first]));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn play_goes_on_after_a_copy_into_postgres() {
    let world = World::on_postgres().await;
    let world = world.deck("Village", 3).start().await;
    world.kill();
    world.start_another(&[("CUTDECK_DATABASE", "old.db")]).await;
    let ada = world.player("ada");
    let first = ada.say("/draw Village").await;
    ada.say("/note Before the move").await;
    let second = draw(&ada).await;
    fails_with(&world.run(&["copy", "old.db"], ""), "in use by another Cutdeck");
    world.kill();

    succeeds(&world.run(&["copy", "old.db"], ""));
    fails_with(&world.run(&["copy", "old.db"], ""), "holds Cutdeck's records already");
    fails_with(&world.run(&["backup", "b.db"], ""), "pg_dump");
    world.restart().await;
    ada.say("/undo").await;
    world.replay(&first);
    assert_eq!(card(&ada.press(&first, "Draw").await), second);
    assert!(journal(&ada).await.contains("Before the move"));
    assert_eq!(world.count("journal").await, 5);
}
