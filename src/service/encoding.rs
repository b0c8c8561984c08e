//! How snapshots and events are written: MessagePack with field names, so that fields can be added later.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Failure;

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, Failure> {
    rmp_serde::to_vec_named(value).map_err(Failure::internal)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Failure> {
    rmp_serde::from_slice(bytes).map_err(Failure::damaged)
}
