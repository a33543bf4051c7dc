//! Crosses cases with devices.

use crate::{
    case::{Case, Work},
    discover::{Found, Target},
    names,
    outcome::{NotRun, Outcome},
    settings::{self, Settings},
};
use anyhow::Result;
use std::sync::Arc;

/// One case on one device.
#[derive(Clone)]
pub(crate) struct Job {
    pub case: Arc<Case>,
    pub target: Arc<Target>,
}

impl Job {
    /// The test's name.
    pub fn name(&self) -> String {
        format!("{}::{}", self.case.name, self.target.name)
    }

    /// What comes of it without any process: a skip, or the host's reason not to run it.
    pub fn foregone(&self, settings: &Settings) -> Option<Result<Outcome, NotRun>> {
        let (about, device) = (&self.case.about, &self.target.device);
        let not_run = |reason: &str| Some(Err(NotRun(reason.into())));
        if let Work::Unreadable(_, reason) = &self.case.work {
            Some(Ok(Outcome::error(reason)))
        } else if about.hazard && !device.on_host && !settings.hazards {
            not_run("a hazard; ask for it with --hazards")
        } else if about.soak_only && settings.soak.is_none() {
            not_run("it runs under --soak only")
        } else if about.cores > 1 && about.cores > settings::cores() {
            not_run(&format!("it needs {} cores", about.cores))
        } else {
            about
                .needs
                .iter()
                .find(|need| !device.has(**need))
                .map(|need| Ok(Outcome::skip(&need.to_string())))
        }
    }
}

/// Every job, one driver after another so that its workers stay in use.
pub(crate) fn cross(mut cases: Vec<Case>, found: &Found) -> Vec<Job> {
    // Last, since one that waits to have the device alone holds up all that follow it.
    cases.sort_by_key(|case| case.about.exclusive);
    let cases: Vec<Arc<Case>> = cases.into_iter().map(Arc::new).collect();
    let targets = found.targets.iter().cloned().map(Arc::new);
    targets
        .flat_map(|target| cases.iter().map(move |case| Job { case: case.clone(), target: target.clone() }))
        .collect()
}

/// Keeps the jobs whose names hold any of the filters, as `cargo test` would. Each must match.
pub(crate) fn filter(jobs: Vec<Job>, filters: &[String]) -> Result<Vec<Job>> {
    let names: Vec<String> = jobs.iter().map(Job::name).collect();
    let mut kept = vec![filters.is_empty(); jobs.len()];
    for filter in filters.iter().filter(|_| !jobs.is_empty()) {
        let mut matches =
            names.iter().zip(&mut kept).filter(|(name, _)| name.contains(filter.as_str())).peekable();
        if matches.peek().is_none() {
            return Err(names::unknown("case", filter, names.iter().map(String::as_str)));
        }
        matches.for_each(|(_, keep)| *keep = true);
    }
    Ok(jobs.into_iter().zip(kept).filter_map(|(job, keep)| keep.then_some(job)).collect())
}

/// The start of the ids that a filter confines a run to, as `...::pocl-7.1` does.
pub(crate) fn driver_named_by<'a>(filter: &'a str, cases: &[Case]) -> Option<&'a str> {
    // A test file may be called `intel-1234.cl`.
    let names_a_case = cases.iter().any(|case| case.name.contains(filter));
    filter.rsplit("::").next().filter(|end| !names_a_case && crate::discover::family_of_id(end).is_some())
}
