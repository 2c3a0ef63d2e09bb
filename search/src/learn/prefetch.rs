//! Asks for memory ahead of its use. A large batch fits in no cache, and would wait half its time.

use std::ops::Range;

use prefetch_index::prefetch_index;

const CACHE_LINE: usize = 64;

/// Starts to load the items at these indexes. It reads nothing, so they may lie past the end.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], indexes: Range<usize>) {
    let mut index = indexes.start;
    while index < indexes.end {
        prefetch_index(items, index);
        index += CACHE_LINE / size_of::<T>();
    }
    prefetch_index(items, indexes.end.saturating_sub(1));
}
