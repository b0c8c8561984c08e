//! Nested lists and objects, as JSON and YAML hold them.

mod about;
mod card;
mod node;
mod packs;
mod search;
mod shapes;
mod tabletop;

pub(super) use node::{Node, Value};

use super::problem::{Log, Problem};
use super::source::Options;
use super::table::Table;

pub(super) fn tables(mut root: Node, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    if tabletop::recognises(&root) {
        return tabletop::tables(&root, log);
    }
    packs::join_prompts(&mut root);
    search::tables(&packs::resolve(&root, log)?.unwrap_or(root), options, log)
}
