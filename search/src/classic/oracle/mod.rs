//! Checks that fuzzers and property tests share.
