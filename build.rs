//! The starter decks are built into the program, so adding or editing one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=decks");
}
