//! The mechanics that each card involves.
