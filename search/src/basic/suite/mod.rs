//! Small test sets.
