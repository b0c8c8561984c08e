//! Game files, whose `game` block `script` reads.

use crate::deck::GameFile;
use crate::import::problem::Problem;
use crate::import::reading::Found;
use crate::import::source::Source;

pub(super) fn read(text: &str, source: &Source<'_>) -> Result<Found, Problem> {
    let file = source.path.rsplit(['/', '\\']).next().unwrap_or(source.path);
    let draft = crate::script::read(file, text).map_err(|flaw| Problem::of_a_flaw(&flaw, ""))?;
    let line = |word: &str| GameFile::line_of(text, word);
    let mut found = Found::new(draft, source.name, "", line("name =").unwrap_or(1));
    found.places.deck.keys.extend(line("deck =").map(|line| ("deck".into(), line)));
    Ok(found)
}
