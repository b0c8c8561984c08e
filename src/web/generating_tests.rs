//! Writes the page's types of the protocol from the server's, so that the two cannot drift apart.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{Incoming, Outgoing};

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Lists, maps and numbers need no declaration.
        let Some(name) = T::output_path().map(|_| T::ident(&self.0)) else { return };
        if !self.1.contains_key(&name) {
            self.1.insert(name, format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_reference_of_the_protocol_is_what_the_server_speaks() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Incoming>();
    found.visit::<Outgoing>();
    let head =
        "// Made from `src/web/protocol.rs` by `UPDATE_DOCS=1 cargo test reference`. Do not edit it.\n"
            .to_owned();
    let text = [head].into_iter().chain(found.1.into_values()).collect::<Vec<_>>().join("\n");
    let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/client/generated.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == text, "{path} is out of date. Run: UPDATE_DOCS=1 cargo test reference");
}
