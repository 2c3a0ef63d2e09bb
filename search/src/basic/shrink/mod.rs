//! Makes a failing log small.
