//! Reads text in the forms in which people save it.
