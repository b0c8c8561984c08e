//! Statements, values and rows, as every driver takes and gives them.

use super::StoreError;
use crate::ids::{TableKey, Timestamp};

/// How many journal rows one transaction touches, so that nobody's draw waits long behind it.
pub const BATCH: u64 = 500;

/// A statement with its `$1`, `$2`, … parameters. The SQL is a literal, so no user's text can become SQL.
macro_rules! sql {
    ($sql:literal $(, $param:expr)* $(,)?) => {
        $crate::store::Statement { sql: $sql, params: vec![$($param.into()),*], guard: None }
    };
}
pub(super) use sql;

/// One step of a transaction.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) sql: &'static str,
    pub(super) params: Vec<Value>,
    pub(super) guard: Option<Precondition>,
}

impl Statement {
    /// Calls the whole transaction off if this statement changes no row.
    pub(super) fn or_stop(self, guard: Precondition) -> Self {
        Self { guard: Some(guard), ..self }
    }
}

/// What it means when a statement changes no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precondition {
    /// Somebody else wrote first.
    Conflict,
    /// The interaction has been acted on already.
    Duplicate,
    /// A deck version has to be stored first.
    MissingDeck,
    /// A newer Cutdeck has migrated the database.
    Migrated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Committed {
    Whole,
    Stopped(Precondition),
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Integer(number.cast_signed())
    }
}

impl From<Timestamp> for Value {
    fn from(moment: Timestamp) -> Self {
        Self::Integer(moment.0)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        // PostgreSQL refuses NUL in text.
        Self::Text(text.replace('\0', ""))
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.to_vec())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A result row, read from left to right.
pub(super) struct Row(std::vec::IntoIter<Value>);

impl Row {
    pub fn new(values: Vec<Value>) -> Self {
        Self(values.into_iter())
    }

    pub fn optional_number(&mut self) -> Result<Option<u64>, StoreError> {
        match self.0.next() {
            Some(Value::Integer(number)) => Ok(Some(number.cast_unsigned())),
            Some(Value::Null) => Ok(None),
            _ => Err(expected("a number")),
        }
    }

    pub fn number(&mut self) -> Result<u64, StoreError> {
        self.optional_number()?.ok_or_else(|| expected("a number"))
    }

    /// Two columns: the guild and the channel.
    pub fn key(&mut self) -> Result<TableKey, StoreError> {
        Ok(TableKey { guild: Some(self.number()?).filter(|guild| *guild != 0), channel: self.number()? })
    }

    pub fn text(&mut self) -> Result<String, StoreError> {
        match self.0.next() {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(expected("text")),
        }
    }

    pub fn optional_bytes(&mut self) -> Result<Option<Vec<u8>>, StoreError> {
        match self.0.next() {
            Some(Value::Bytes(bytes)) => Ok(Some(bytes)),
            Some(Value::Text(text)) => Ok(Some(text.into_bytes())),
            Some(Value::Null) => Ok(None),
            _ => Err(expected("bytes")),
        }
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, StoreError> {
        self.optional_bytes()?.ok_or_else(|| expected("bytes"))
    }
}

fn expected(what: &str) -> StoreError {
    StoreError::Failed(format!("a column does not hold {what}"))
}
