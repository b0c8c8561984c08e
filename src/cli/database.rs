//! `cutdeck backup`, `restore` and `copy`.

use std::path::Path;
use std::process::ExitCode;

use super::Fatal;
use crate::store::{self, Location, backup};

pub fn back_up(database: &Location, file: &Path) -> Result<ExitCode, Fatal> {
    let path = database.file().ok_or("This backs up SQLite only; use pg_dump for PostgreSQL.")?;
    backup::back_up(path, file)?;
    println!("Backed up {database} to {}.", file.display());
    Ok(ExitCode::SUCCESS)
}

pub fn restore(database: &Location, file: &Path) -> Result<ExitCode, Fatal> {
    let path = database.file().ok_or("This restores SQLite only; use pg_restore, or `cutdeck copy`.")?;
    let kept = backup::restore(file, path)?;
    println!("Restored {database} from {}.", file.display());
    if let Some(kept) = kept {
        println!("The database that it replaces is kept as {}.", kept.display());
    }
    Ok(ExitCode::SUCCESS)
}

pub fn copy(database: &Location, file: &Path) -> Result<ExitCode, Fatal> {
    let Location::Server(address) = database else {
        return Err("Set CUTDECK_DATABASE to the postgres:// URL of the database to copy into.".into());
    };
    let rows = tokio::runtime::Runtime::new()?.block_on(store::copy(file, address))?;
    println!("Copied {rows} rows from {} to {database}.", file.display());
    Ok(ExitCode::SUCCESS)
}
