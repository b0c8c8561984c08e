//! The starter decks and the live table's page are built into the program, so changing them must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=decks");
    println!("cargo::rerun-if-changed=src/web/bundle");
}
