//! Support for the fuzz targets.

use std::fmt::Display;
use std::fs;
use std::path::Path;

/// Saves an oracle's finding as `fuzz/artifacts/TARGET/finding.log`, for `stoker run`.
///
/// # Panics
///
/// There is a finding: that is how libFuzzer hears of it.
pub fn report(target: &str, result: Result<(), impl Display>) {
    let Err(finding) = result else { return };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts").join(target);
    let path = folder.join("finding.log");
    match fs::create_dir_all(folder).and_then(|()| fs::write(&path, finding.to_string())) {
        Ok(()) => panic!("saved as {}:\n{finding}", path.display()),
        Err(error) => panic!("not saved ({error}):\n{finding}"),
    }
}
