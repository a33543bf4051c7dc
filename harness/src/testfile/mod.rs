//! Kernel test files in piglit's format, as cases.
//!
//! The parent reads each file once, to refuse it or to plan it, and keeps only its path. The worker
//! reads it again to run it, so that memory does not grow with the number of files.

mod find;

mod argument;
mod data;
mod errata;
mod format;
mod image;
mod lines;
mod number;
mod read;
mod scenario;

mod build;
mod includes;
mod launch;
mod output;

#[cfg(test)]
mod tests;

pub(crate) use find::{cases, is_path};

use crate::rig::{self, Checks, Stop};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Where a test file is. A worker has a working folder of its own, so it is told the user's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Location {
    /// As the user gave it.
    pub path: PathBuf,
    current_folder: PathBuf,
}

/// Runs a file, in a worker.
pub(crate) fn run(location: &Location) -> Checks {
    let path = location.current_folder.join(&location.path);
    let rig = rig::rig();
    if scenario::is_named(&path) {
        return scenario::read(&path).map_err(Stop::Error)?.run(rig);
    }
    let file = read::read(&path).map_err(|error| Stop::Error(error.to_string()))?;
    // Wrong values and refusals are a file's everyday faults, and a restart costs PoCL a second.
    rig.keep_worker_despite_faults();
    let folders = [path.parent().unwrap_or(&path), &location.current_folder];
    rig.in_shared_context(|| match build::build(rig, &file, folders)? {
        Some(program) => launch::run_tests(rig, program, &file),
        None => Ok(()),
    })
}
