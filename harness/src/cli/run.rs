use crate::{
    Status,
    bisect::Vote,
    case,
    outcome::{NotRun, one_line},
    plan::{self, Job},
    present::{self, BAD, GOOD, Tally},
    session::{Judged, Session},
    settings::{self, Settings},
    testfile,
};
use anstream::println;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

/// Run cases on drivers, and compare the outcomes with the snapshots
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  clregress run event_status --driver pocl-7.1
  clregress run launch_loop::repeated_launch::finish_each --soak 1e9
  clregress run miscompiled.cl more-tests/
  clregress run --driver build/lib/libpocl.so --label my-build --baseline pocl-7.1
  git bisect run sh -c 'make -C build || exit 125; clregress run CASE --driver build/libcl.so --bisect'")]
pub(super) struct Run {
    /// Only the tests whose names hold any of these, or test files in piglit's format
    #[arg(value_name = "FILTER|FILE|DIR")]
    filters: Vec<String>,
    /// Exit as `git bisect run` expects: 0 no fault, 1 a fault, 125 a build that cannot be judged.
    /// With --baseline: 0 as that driver, 1 otherwise
    #[arg(long)]
    bisect: bool,
    #[command(flatten)]
    settings: Settings,
}

impl Run {
    /// Finds the drivers, and the jobs that the filters and files stand for.
    fn plan(self) -> Result<(Session, Vec<Job>)> {
        let cases = case::registered()?;
        let (paths, filters): (Vec<_>, Vec<_>) =
            self.filters.into_iter().partition(|word| testfile::is_path(word));
        let files = testfile::cases(&paths.iter().map(PathBuf::from).collect::<Vec<_>>())?;
        let driver = match &filters[..] {
            [filter] if files.is_empty() => plan::driver_named_by(filter, &cases),
            _ => None,
        };
        let mut session = Session::open(Settings { bisecting: self.bisect, ..self.settings }, driver)?;
        let mut jobs = plan::cross(files, &session.found);
        if paths.is_empty() || !filters.is_empty() {
            jobs.extend(plan::filter(plan::cross(cases, &session.found), &filters)?);
        }
        session.has_spare_cores = 2 * jobs.len() <= session.settings.jobs().min(settings::cores());
        Ok((session, jobs))
    }

    pub fn run(self) -> Result<Status> {
        if self.bisect {
            // To git, our usual 2 would mean a bad commit.
            return Ok(self.bisect().unwrap_or_else(|error| {
                present::error(&error);
                Status::StopBisecting
            }));
        }
        let start = Instant::now();
        let tally = Tally::new(&self.settings)?;
        let (session, jobs) = self.plan()?;
        session.found.ensure_some_device()?;
        run_all(&session, &tally, &jobs, |_| ())?;
        println!("{}", present::summary(&session, &tally)?);

        let status = tally.status(false)?;
        let (style, words) = match status {
            Status::Clean => (GOOD, "nothing to look at"),
            Status::Attention => (BAD, "something to look at"),
            _ => (BAD, "some cases could not be judged"),
        };
        println!("{style}{words}{style:#} in {} tests, after {:.1?}", jobs.len(), start.elapsed());
        Ok(status)
    }

    fn bisect(self) -> Result<Status> {
        let is_unbuilt = |driver: &&String| driver.contains('/') && !Path::new(driver).exists();
        if let Some(library) = self.settings.choice.drivers.iter().find(is_unbuilt) {
            println!("bisect: skip: there is no {library}");
            return Ok(Status::SkipCommit);
        }
        let tally = Tally::new(&self.settings)?;
        let (session, jobs) = self.plan()?;
        ensure!(
            session.found.targets.array_windows().all(|[a, b]| a.id == b.id),
            "--bisect judges one driver and model; choose it with --driver and --device"
        );
        let vote = Mutex::new(Vote::Abstains);
        run_all(&session, &tally, &jobs, |result| {
            let mut vote = vote.lock().unwrap();
            *vote = Vote::of(result).max(*vote);
        })?;
        tally.status(true)?;
        let (status, words) = vote.into_inner()?.answer(session.settings.baseline.as_deref());
        println!("bisect: {words}");
        Ok(status)
    }
}

/// Prints each failure as it comes, and shows every result to `watch`.
fn run_all(
    session: &Session,
    tally: &Tally,
    jobs: &[Job],
    watch: impl Fn(&Result<Judged, NotRun>) + Sync,
) -> Result<()> {
    for failure in session.found.failures() {
        tally.count_driver(&failure);
        println!("{BAD}FAILED{BAD:#} {}", failure.message());
    }
    let style = ProgressStyle::with_template("{elapsed_precise} {bar:24} {pos}/{len} {wide_msg}")?;
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
    progress.enable_steady_tick(Duration::from_millis(250));
    let queue = Mutex::new(jobs.iter());
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..session.settings.jobs().min(jobs.len()) {
            scope.spawn(|| {
                while let Some(job) = next() {
                    progress.set_message(one_line(&job.name()));
                    let result = session.run(job);
                    tally.count(job, &result);
                    watch(&result);
                    if let Some(judged) = result.ok().filter(|judged| judged.needs_attention()) {
                        let message = present::failure(job, &judged, &session.settings, false);
                        progress.suspend(|| println!("{BAD}FAILED{BAD:#} {message}"));
                    }
                    progress.inc(1);
                }
            });
        }
    });
    progress.finish_and_clear();
    Ok(())
}
