//! Wrong simulators.
