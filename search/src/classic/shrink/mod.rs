//! Makes a failing game small.
