//! The plain simulator, against which the fast engine is checked.
