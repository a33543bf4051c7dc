//! The front for `cargo test` and nextest: a test for each case and device.

use crate::{
    Status, case, names,
    outcome::{NotRun, Verdict},
    plan::{self, Job},
    present::{self, Tally},
    session::Session,
    settings::Settings,
    sys, testfile,
};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::sync::Arc;

#[derive(Parser)]
struct Variables {
    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn under_nextest() -> bool {
    std::env::var_os("NEXTEST").is_some()
}

/// nextest lists tests without saying what it will filter them by, which would load every driver to
/// rerun one test. Only the plain `cargo nextest run FILTER` is recognised, since options can widen a run.
fn filter_of_nextest() -> Option<String> {
    match &sys::parent_arguments()[..] {
        [_, nextest, run, filter] if nextest == "nextest" && run == "run" && !filter.starts_with('-') => {
            Some(filter.clone())
        }
        _ => None,
    }
}

pub(crate) fn main() -> Result<Status> {
    let mut arguments = Arguments::from_args();
    let mut settings =
        Variables::try_parse_from(["cargo test"]).context("a CLREGRESS_ variable is wrong")?.settings;
    settings.jobs = arguments.test_threads.and_then(|threads| threads.try_into().ok()).or(settings.jobs);
    arguments.test_threads = Some(settings.jobs());
    ensure!(
        settings.junit.is_none() || !under_nextest(),
        "under nextest each test is a process, so CLREGRESS_JUNIT cannot work; use nextest's own report (--profile ci)"
    );
    if arguments.list {
        settings.json = None;
        settings.junit = None;
        arguments.filter = arguments.filter.or_else(filter_of_nextest);
    }

    let cases = match std::env::var_os("CLREGRESS_FILES").filter(|paths| !paths.is_empty()) {
        Some(paths) => testfile::cases(&std::env::split_paths(&paths).collect::<Vec<_>>())?,
        None => case::registered()?,
    };
    let driver = arguments.filter.as_deref().and_then(|filter| plan::driver_named_by(filter, &cases));
    let tally = Arc::new(Tally::new(&settings)?);
    let session = Arc::new(Session::open(settings, driver)?);
    session.found.ensure_some_device()?;

    let mut trials = Vec::new();
    for failure in session.found.failures() {
        let tally = tally.clone();
        trials.push(Trial::test(failure.name(), move || {
            tally.count_driver(&failure);
            Err(failure.message().into())
        }));
    }
    for job in plan::cross(cases, &session.found) {
        let name = job.name();
        let may_match = arguments.filter.as_ref().is_none_or(|filter| name.contains(filter));
        // nextest shows a skip at run time as a pass, so it is told beforehand.
        let idle = (arguments.list || arguments.ignored) && may_match && session.is_idle(&job);
        let (session, tally) = (session.clone(), tally.clone());
        trials
            .push(Trial::ignorable_test(name, move || test(&session, &tally, &job)).with_ignored_flag(idle));
    }
    if arguments.list {
        let _ = libtest_mimic::run(&arguments, trials);
        return Ok(Status::Clean);
    }
    if let Some(filter) =
        arguments.filter.as_ref().filter(|_| trials.iter().all(|trial| arguments.is_filtered_out(trial)))
    {
        return Err(names::unknown("case", filter, trials.iter().map(Trial::name)));
    }

    let conclusion = libtest_mimic::run(&arguments, trials);
    if !under_nextest() {
        anstream::println!("{}", present::summary(&session, &tally)?);
    }
    let status = tally.status(under_nextest())?;
    // A panic of ours fails a test without being counted.
    Ok(if status == Status::Clean && conclusion.has_failed() { Status::Trouble } else { status })
}

fn test(session: &Session, tally: &Tally, job: &Job) -> Result<Completion, Failed> {
    let result = session.run(job);
    tally.count(job, &result);
    match result {
        Err(NotRun(reason)) => Ok(Completion::ignored_with(format!("not run: {reason}"))),
        Ok(judged) if judged.needs_attention() => {
            Err(present::failure(job, &judged, &session.settings, true).into())
        }
        Ok(judged) if judged.verdict() == Verdict::Skip => {
            Ok(Completion::ignored_with(&judged.attempt.outcome.lines[0]))
        }
        Ok(_) => Ok(Completion::Completed),
    }
}
