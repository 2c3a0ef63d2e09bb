//! What the system tells about running processes. For one that is gone, it tells nothing.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod facts;

pub use facts::*;
