//! A database that a release left behind, on either kind of database.

use rusqlite::types::Value;

const MIGRATIONS: [&str; 3] = [
    include_str!("../../../src/store/migrations/001_first.sql"),
    include_str!("../../../src/store/migrations/002_second.sql"),
    include_str!("../../../src/store/migrations/003_third.sql"),
];

/// Each table of a SQLite file with its columns, in the order of their creation.
pub fn tables(file: &rusqlite::Connection) -> Vec<(String, String)> {
    let select = "SELECT name, (SELECT group_concat(name, ', ') FROM pragma_table_info(made.name))
                  FROM sqlite_schema AS made WHERE type = 'table' ORDER BY rowid";
    file.prepare(select).unwrap().query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

/// The SQL that makes an empty PostgreSQL database what that release would have made of the same play.
pub fn for_postgres(file: &rusqlite::Connection) -> String {
    let format: u32 = file.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    let mut script = "CREATE TABLE cutdeck_migrations (format INTEGER PRIMARY KEY);".to_owned();
    for (format, migration) in (1..).zip(&MIGRATIONS[..format as usize]) {
        script += &format!("{migration}; INSERT INTO cutdeck_migrations VALUES ({format});");
    }
    for (table, _) in tables(file) {
        let mut select = file.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = select.column_count();
        let values = |row: &rusqlite::Row| (0..columns).map(|it| row.get(it).map(literal)).collect();
        for row in select.query_map([], values).unwrap() {
            let row: Vec<String> = row.unwrap();
            script += &format!("INSERT INTO {table} VALUES ({});", row.join(", "));
        }
    }
    script
}

fn literal(value: Value) -> String {
    match value {
        Value::Null | Value::Real(_) => "NULL".into(),
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("'{}'", text.replace('\'', "''")),
        Value::Blob(bytes) => {
            format!("'\\x{}'", bytes.iter().map(|it| format!("{it:02x}")).collect::<String>())
        }
    }
}
