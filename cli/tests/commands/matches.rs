//! Matches and shards.
