//! Finds the drivers and devices to run on. Each driver is loaded in a worker, never here.

mod failure;
mod icd;
mod id;
mod selection;

pub(crate) use failure::DriverFailure;
pub(crate) use icd::Icd;
pub(crate) use id::{DriverId, family_of_id};

use crate::{
    execute::Executor,
    need::{Need, Version},
    settings::Choice,
};
use anyhow::{Result, bail, ensure};
use selection::Selection;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, path::PathBuf, thread};

/// What a device says about itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DeviceInfo {
    /// Its platform's index within the driver, and its own within the platform.
    pub place: (usize, usize),
    pub platform: String,
    pub name: String,
    pub driver_version: String,
    pub version: Version,
    /// A CPU device or a simulator.
    pub on_host: bool,
    /// Versions of OpenCL C, oldest first.
    pub languages: Vec<Version>,
    /// The names of the [`Need`]s that it meets.
    pub capabilities: BTreeSet<String>,
}

impl DeviceInfo {
    pub fn has(&self, need: Need) -> bool {
        match need {
            Need::OpenCl(major, minor) => self.version >= Version(major, minor),
            _ => self.capabilities.contains(&need.to_string()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Probed {
    /// The file that was really loaded.
    pub library: PathBuf,
    pub devices: Vec<DeviceInfo>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LoadFailure {
    pub reason: String,
    /// There is no such library.
    pub is_absent: bool,
}

impl From<String> for LoadFailure {
    fn from(reason: String) -> Self {
        Self { reason, is_absent: false }
    }
}

/// A device to run cases on.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// The end of its tests' names: the id, with `@N` for a second identical device.
    pub name: String,
    /// What it is recorded under: a label, or its own id.
    pub id: DriverId,
    /// Its number among the driver's devices.
    pub index: usize,
    pub icd: Icd,
    /// The file that was really loaded.
    loaded: PathBuf,
    pub device: DeviceInfo,
}

/// A driver that was found and that nothing runs on.
pub(crate) struct Unused {
    pub icd: Icd,
    pub reason: String,
    /// It should have loaded and did not.
    pub broken: bool,
}

#[derive(Default)]
pub(crate) struct Found {
    pub targets: Vec<Target>,
    pub unused: Vec<Unused>,
    /// Required ids that no target has.
    pub missing: Vec<String>,
}

/// `only` is the start of an id to which a filter confines the run, which spares loading other drivers.
pub(crate) fn discover(choice: &Choice, only: Option<&str>, executor: &Executor) -> Result<Found> {
    let selection = Selection::new(choice, only)?;
    let all = selection.candidates();
    let likely: Vec<Icd> = all.iter().filter(|icd| selection.is_likely(icd)).cloned().collect();
    let is_narrowed = likely.len() < all.len();
    let mut found = probe_all(likely, executor)?;
    // A file's name is only a hint: the library behind it may have been upgraded.
    if is_narrowed && !selection.is_met_by(&found) {
        found = probe_all(all, executor)?;
    }
    selection.narrow(&mut found)?;
    name_targets(&mut found.targets, choice.label.as_ref())?;
    found.missing = selection.missing_from(&found);
    Ok(found)
}

fn probe_all(candidates: Vec<Icd>, executor: &Executor) -> Result<Found> {
    let answers: Vec<_> = thread::scope(|scope| {
        let probes: Vec<_> = candidates.iter().map(|icd| scope.spawn(|| executor.probe(icd))).collect();
        probes.into_iter().map(|probe| probe.join().expect("probing does not panic")).collect::<Result<_>>()
    })?;
    let (mut found, mut libraries) = (Found::default(), BTreeSet::new());
    for (icd, answer) in candidates.into_iter().zip(answers) {
        match answer {
            Ok(probed) if !libraries.insert(probed.library.clone()) => {}
            Ok(probed) if probed.devices.is_empty() => {
                let needs_setting =
                    icd.family() == Some("rusticl") && !icd.settings.contains_key("RUSTICL_ENABLE");
                let hint = if needs_setting {
                    "; set RUSTICL_ENABLE to llvmpipe, or to your GPU's Mesa driver"
                } else {
                    ""
                };
                found.unused.push(Unused { icd, reason: format!("it has no device{hint}"), broken: false });
            }
            Ok(probed) => {
                found.targets.extend(probed.devices.into_iter().enumerate().map(|(index, device)| {
                    let id = DriverId::of(&device);
                    Target {
                        name: String::new(),
                        id,
                        index,
                        icd: icd.clone(),
                        loaded: probed.library.clone(),
                        device,
                    }
                }))
            }
            Err(failure) if icd.guessed && failure.is_absent => {}
            Err(LoadFailure { reason, .. }) => found.unused.push(Unused { icd, reason, broken: true }),
        }
    }
    found.targets.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(found)
}

fn name_targets(targets: &mut [Target], label: Option<&DriverId>) -> Result<()> {
    if let Some(label) = label {
        let alike = targets.array_windows().all(|[a, b]| a.id == b.id);
        ensure!(alike, "--label names one driver and model; choose it with --driver and --device");
        targets.iter_mut().for_each(|target| target.id = label.clone());
    }
    for twins in targets.chunk_by_mut(|a, b| a.id == b.id) {
        if let Some([a, b]) = twins.array_windows().find(|[a, b]| a.icd.library != b.icd.library) {
            bail!(
                "two libraries are both {}: {} and {}\nRun each alone with --driver PATH, one of them with --label NAME, or --exclude one",
                a.id,
                a.icd.library.display(),
                b.icd.library.display(),
            );
        }
        for (nth, target) in twins.iter_mut().enumerate() {
            target.name =
                if nth == 0 { target.id.to_string() } else { format!("{}@{}", target.id, target.index) };
        }
    }
    Ok(())
}

impl Found {
    fn has(&self, start_of_id: &str) -> bool {
        self.targets.iter().any(|target| target.id.as_str().starts_with(start_of_id))
    }

    /// The error for a run that has nothing to run on.
    pub fn ensure_some_device(&self) -> Result<()> {
        if self.targets.is_empty()
            && self.missing.is_empty()
            && !self.unused.iter().any(|unused| unused.broken)
        {
            let unused: String =
                self.unused.iter().map(|u| format!("\n{}: {}", u.icd.source.display(), u.reason)).collect();
            bail!(
                "no OpenCL device was found{unused}\nInstall a driver (on Debian or Ubuntu: `apt-get install pocl-opencl-icd`), \
                 run `ci/install-drivers` for the reference matrix, or name a library with --driver (CLREGRESS_DRIVER)"
            );
        }
        Ok(())
    }
}
