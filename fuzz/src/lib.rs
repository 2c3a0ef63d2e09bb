//! Support for the fuzz targets.
