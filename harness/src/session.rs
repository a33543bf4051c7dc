//! The one path of `cargo test` and `clregress run`: execute, confirm, compare, record.

use crate::{
    case::Work,
    compare::Change,
    discover::{self, Found, Target},
    execute::{Attempt, Executor, Manner, Patience},
    outcome::{NotRun, Outcome, Verdict},
    plan::Job,
    settings::Settings,
    snapshot::{Baseline, Baselines, Card, Store},
};
use anyhow::Result;
use std::{
    collections::HashSet,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

/// How often a case is run in all, once two attempts have disagreed.
const FLAKY_ATTEMPTS: usize = 5;

/// A job's outcome, and how it compares.
pub(crate) struct Judged {
    /// The first attempt, whose evidence is kept.
    pub attempt: Attempt,
    pub change: Change,
    pub baseline: Option<Baseline>,
    /// For a flaky case, each outcome and how often it came.
    pub counts: Vec<(Outcome, usize)>,
    pub time: Duration,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.attempt.outcome.verdict
    }

    pub fn needs_attention(&self) -> bool {
        self.verdict() == Verdict::Error || self.change.needs_attention(self.verdict())
    }
}

pub(crate) struct Session {
    pub settings: Settings,
    pub found: Found,
    /// There is a core to spare for each job.
    pub has_spare_cores: bool,
    store: Store,
    baselines: Baselines,
    /// The drivers whose card this run has seen to.
    carded: Mutex<HashSet<String>>,
    executor: Executor,
}

impl Session {
    pub fn open(settings: Settings, only: Option<&str>) -> Result<Self> {
        let store = Store(settings.folder.snapshots.clone());
        store.protect_from_insta()?;
        let baselines = Baselines::new(&store, settings.baseline.as_deref())?;
        let executor = Executor::new(settings.jobs())?;
        let found = discover::discover(&settings.choice, only, &executor)?;
        Ok(Self {
            settings,
            found,
            has_spare_cores: false,
            store,
            baselines,
            carded: Mutex::default(),
            executor,
        })
    }

    /// Trouble with the snapshots is that job's `error`.
    pub fn run(&self, job: &Job) -> Result<Judged, NotRun> {
        let start = Instant::now();
        let result = self.judge(job).unwrap_or_else(|error| {
            let attempt = Outcome::error(&format!("{error:#}")).into();
            Ok(Judged {
                attempt,
                change: Change::New,
                baseline: None,
                counts: Vec::new(),
                time: Duration::ZERO,
            })
        });
        result.map(|judged| Judged { time: start.elapsed(), ..judged })
    }

    /// Whether the job is a skip that its snapshot expects, or is not run at all.
    pub fn is_idle(&self, job: &Job) -> bool {
        job.foregone(&self.settings).is_some_and(|foregone| {
            let own = self
                .baselines
                .get(&job.target, &job.case.name)
                .ok()
                .flatten()
                .filter(|b| b.driver == job.target.id);
            foregone.ok().is_none_or(|skip| own.is_some_and(|own| own.accepted.contains(&skip)))
        })
    }

    fn attempt(&self, job: &Job, confirming: bool) -> Result<Attempt, NotRun> {
        let Settings { isolate, soak, .. } = self.settings;
        let patience = if confirming { Patience::Doubled } else { Patience::Usual };
        let manner = Manner { fresh: isolate || confirming, patience, soak, ..Manner::default() };
        match job.foregone(&self.settings) {
            Some(foregone) => foregone.map(Attempt::from),
            None => self.executor.attempt(&job.case, &job.target, manner),
        }
    }

    fn judge(&self, job: &Job) -> Result<Result<Judged, NotRun>> {
        // The nearest version would change from commit to commit, and a known fault would count as good.
        let by_specification = self.settings.bisecting && self.settings.baseline.is_none();
        let baseline =
            if by_specification { None } else { self.baselines.get(&job.target, &job.case.name)? };
        let accepted = baseline.as_ref().map_or(&[][..], |baseline| &baseline.accepted);
        // A file with no snapshot is often run because it fails, so a spare core starts on the repeat.
        let repeats_ahead = self.has_spare_cores
            && baseline.is_none()
            && job.target.device.on_host
            && matches!(job.case.work, Work::File(_));
        let (first, ahead) = thread::scope(|scope| {
            let ahead = repeats_ahead.then(|| scope.spawn(|| self.attempt(job, true)));
            (self.attempt(job, false), ahead.map(|ahead| ahead.join().expect("an attempt does not panic")))
        });
        let mut attempt = match first {
            Ok(attempt) => attempt,
            Err(not_run) => return Ok(Err(not_run)),
        };
        let Attempt { outcome, soaked, .. } = &attempt;
        let is_doubtful = outcome.verdict != Verdict::Error
            && Change::between(accepted, outcome).needs_attention(outcome.verdict)
            && !(*soaked && outcome.verdict.is_fault());
        let counts = if is_doubtful { self.confirm(job, accepted, &mut attempt, ahead) } else { Vec::new() };
        let change =
            if counts.is_empty() { Change::between(accepted, &attempt.outcome) } else { Change::Flaky };
        if attempt.outcome.verdict != Verdict::Error && !self.settings.bisecting {
            let mut seen: Vec<Outcome> = counts.iter().map(|(outcome, _)| outcome.clone()).collect();
            seen.sort_by_key(Outcome::to_string);
            self.record(job, &attempt.outcome, seen)?;
        }
        Ok(Ok(Judged { attempt, change, baseline, counts, time: Duration::ZERO }))
    }

    /// Runs the job again in fresh processes, and counts the outcomes if they differ.
    fn confirm(
        &self,
        job: &Job,
        accepted: &[Outcome],
        first: &mut Attempt,
        mut ahead: Option<Result<Attempt, NotRun>>,
    ) -> Vec<(Outcome, usize)> {
        // A known race may be won now and then. It is mended only if it shows in no attempt.
        let known_race =
            accepted.iter().find(|known| known.is_lost_race() && first.outcome.verdict == Verdict::Pass);
        let mut counts = vec![(first.outcome.clone(), 1)];
        for repeat in 1..FLAKY_ATTEMPTS {
            let Ok(again) = ahead.take().unwrap_or_else(|| self.attempt(job, true)) else { break };
            // A driver that only needed more time was slow, and the first attempt was too hasty.
            let was_slow = repeat == 1 && again.was_late && !again.outcome.verdict.is_fault();
            let lost_again = known_race.is_some_and(|known| known.is_same_as(&again.outcome));
            if again.outcome.verdict == Verdict::Error || was_slow || lost_again {
                *first = again;
                return Vec::new();
            }
            match counts.iter_mut().find(|(outcome, _)| outcome.is_same_as(&again.outcome)) {
                Some((_, count)) => *count += 1,
                None => {
                    first
                        .evidence
                        .extend(again.evidence.iter().map(|text| format!("in a later attempt, {text}")));
                    counts.push((again.outcome, 1));
                }
            }
            if counts.len() == 1 && known_race.is_none() {
                break;
            }
        }
        if counts.len() > 1 { counts } else { Vec::new() }
    }

    /// Leaves pending whatever differs from the job's own snapshot. `flaky` is empty unless it was.
    fn record(&self, job: &Job, outcome: &Outcome, flaky: Vec<Outcome>) -> Result<()> {
        let (id, case, scratch) = (&job.target.id, &job.case.name, &self.executor.scratch);
        if self.carded.lock().unwrap().insert(id.to_string()) {
            // A read-only checkout must not fail over the card alone.
            let _ = self.store.leave_card_pending(&job.target, scratch);
        }
        let own = self.store.get(id, case)?.map(|recorded| recorded.accepted).unwrap_or_default();
        let is_known = |outcome: &Outcome| Change::between(&own, outcome) == Change::Same;
        let pending = if !flaky.is_empty() {
            own.iter().cloned().chain(flaky.into_iter().filter(|outcome| !is_known(outcome))).collect()
        } else if !is_known(outcome) {
            vec![outcome.clone()]
        } else {
            // A twin must not undo what the driver's first device left.
            if job.target.name == id.as_str() {
                self.store.drop_pending(id, case);
            }
            return Ok(());
        };

        self.store.leave_pending(id, case, &pending, scratch)
    }

    /// The card of the driver that the target is mostly compared with.
    pub fn baseline_card(&self, target: &Target) -> Result<Option<Card>> {
        self.baselines.order(target).iter().find_map(|id| self.store.card(id).transpose()).transpose()
    }
}
