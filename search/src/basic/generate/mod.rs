//! Random legal logs.
