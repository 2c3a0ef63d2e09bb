//! The logs on which a program is tried.
