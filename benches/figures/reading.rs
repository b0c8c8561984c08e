//! Reading a spreadsheet.

use cutdeck::measured::{Options, read_file};

use crate::{Outcome, median_ms, process, report};

/// Memory is the rise of this process's peak, so this part has to run first, and the smaller file first.
pub fn csv() -> Outcome {
    read_rows(&rows(10), 10)?;
    let before = process::peak_mib(std::process::id())?;
    for count in [2000, 20_000] {
        let file = rows(count);
        report(&format!("Time for a CSV of {count} cards"), median_ms(9, || read_rows(&file, count))?, "ms");
        report(
            &format!("Memory for a CSV of {count} cards"),
            process::peak_mib(std::process::id())? - before,
            "MiB",
        );
    }
    Ok(())
}

fn rows(count: usize) -> String {
    let row = |n| {
        format!(
            "Card {n},\"Something happens, and card {n} says what to do about it.\",Book {},1,{}\n",
            n % 7,
            n % 5
        )
    };
    std::iter::once("Name,Text,Source,Copies,Cost\n".to_owned()).chain((0..count).map(row)).collect()
}

fn read_rows(file: &str, count: usize) -> Outcome {
    let (library, _) = read_file("cards.csv", file.as_bytes(), &Options::default()).link(None);
    let size = library.decks().next().map(|deck| deck.size());
    if size == Some(count) { Ok(()) } else { Err(format!("read {size:?} of {count} cards").into()) }
}
