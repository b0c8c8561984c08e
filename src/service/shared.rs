//! What tables and games both stand on.

use std::sync::Arc;

use super::feed::Feed;
use super::uptime::Uptime;
use super::versions::Versions;
use crate::ids::Timestamp;
use crate::store::Store;

#[derive(Clone)]
pub struct Shared {
    pub store: Store,
    pub versions: Arc<Versions>,
    pub feed: Arc<Feed>,
    pub uptime: Arc<Uptime>,
}

impl Shared {
    pub fn new(store: Store) -> Self {
        Self {
            versions: Arc::new(Versions::new(store.clone())),
            feed: Arc::new(Feed::new(store.clone())),
            uptime: Arc::new(Uptime::starting(Timestamp::now())),
            store,
        }
    }
}
