//! The log format.
