//! Criterion benchmarks, in `benches/`. Run them with `cargo bench -p stoker-benches`.
