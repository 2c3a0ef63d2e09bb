//! Draws boards in the terminal.
