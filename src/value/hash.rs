//! The hash that positions and collections keep.

use hashbrown::DefaultHashBuilder;
use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

/// It is the same in every thread.
pub fn hash(value: impl Hash) -> u64 {
    static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
    HASHER.hash_one(value)
}
