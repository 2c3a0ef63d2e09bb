//! What the benchmarks share.

use criterion::{Criterion, Throughput};

/// Times `work`, which handles this many elements.
pub fn measure<T>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    elements: u64,
    work: impl Fn() -> T,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(elements)).sample_size(20);
    group.bench_function(name, |bencher| bencher.iter(&work));
}
