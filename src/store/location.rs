//! Where the database is: a SQLite file or a PostgreSQL server.

use std::fmt;
use std::path::{Path, PathBuf};

use super::OpenError;
use super::postgres::Address;

/// It displays without its password.
pub enum Location {
    File(PathBuf),
    Server(Box<Address>),
}

impl Location {
    pub fn parse(setting: &str) -> Result<Self, OpenError> {
        match setting.trim().split_once("://") {
            Some(("postgres" | "postgresql", rest)) => Ok(Self::Server(Box::new(Address::parse(rest)?))),
            None if !setting.contains("password=") && !setting.starts_with("postgres:") => {
                Ok(Self::File(setting.into()))
            }
            // Taken as a path, a mistyped URL would start an empty database and put its password in the log.
            _ => Err(OpenError::Address("it is neither a path nor a postgres:// URL".into())),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Server(_) => None,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Server(address) => address.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Location;

    #[test]
    fn no_way_of_writing_a_password_gets_it_shown() {
        for setting in [
            "postgres://ada:hunter2@db/cards",
            "postgresql://ada:hunter2@hunter2@db:5433/cards?sslmode=require",
            "postgres://ada:hunter2/hunter2?hunter2#@db/cards",
            "postgres://db/cards?user=ada&password=hunter2",
            "postgres://db/cards?user=ada&password=hunter2@hunter2",
            "postgres://ada:hunter2/cards",
            "postgres://ada:hunter2@db/cards?sslmode=maybe",
            "postgres:/ada:hunter2@db/cards",
            "postgress://ada:hunter2@db/cards",
            "host=db user=ada password=hunter2",
        ] {
            let shown = Location::parse(setting).map_or_else(|error| error.to_string(), |it| it.to_string());
            assert!(!shown.contains("hunter2"), "{shown}");
        }
    }

    #[test]
    fn a_server_is_named_by_host_port_and_database() {
        let location = Location::parse("postgres://ada:p@ss@db:5433/cards?sslmode=verify-full").unwrap();
        assert_eq!(location.to_string(), "postgres://db:5433/cards");
    }
}
