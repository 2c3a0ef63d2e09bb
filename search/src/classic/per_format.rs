//! Keeps what is worked out once for each format.

use std::sync::{Arc, PoisonError, RwLock};

use stoker_engine::classic::Format;

/// A sweep over many changed formats must not keep them all.
const KEPT: usize = 8;

pub(crate) struct PerFormat<T>(RwLock<Vec<(&'static Format, Arc<T>)>>);

impl<T> PerFormat<T> {
    pub const fn new() -> Self {
        PerFormat(RwLock::new(Vec::new()))
    }

    pub fn get(&self, format: &'static Format, make: impl FnOnce() -> T) -> Arc<T> {
        let find = |kept: &[(&'static Format, Arc<T>)]| {
            kept.iter().find(|(its, _)| std::ptr::eq(*its, format)).map(|(_, value)| value.clone())
        };
        let known = find(&self.0.read().unwrap_or_else(PoisonError::into_inner));
        known.unwrap_or_else(|| {
            let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
            find(&kept).unwrap_or_else(|| {
                let value = Arc::new(make());
                kept.truncate(KEPT - 1);
                kept.insert(0, (format, value.clone()));
                value
            })
        })
    }
}
