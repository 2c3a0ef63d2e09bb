//! `fuzz`, `gen` and `stress` under the classic rules.
