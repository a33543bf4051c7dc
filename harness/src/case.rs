//! Cases, and the register that `#[scenario]` fills.

use crate::{need::Need, rig::Checks, testfile::Location};
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Where a scenario comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Report {
    /// An address, or for a thread that has none, the vendor, device and symptom.
    Public(&'static str),
    FoundHere,
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Public(report) => report,
            Self::FoundHere => "found by clregress",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Process {
    #[default]
    Shared,
    Fresh,
}

/// What `scenario(...)` says about a case. Each of its arguments is a method here.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub(crate) rule: String,
    pub(crate) reports: Vec<Report>,
    pub(crate) spec: &'static str,
    pub(crate) needs: Vec<Need<'static>>,
    pub(crate) cores: usize,
    pub(crate) process: Process,
    pub(crate) hazard: bool,
    pub(crate) exclusive: bool,
    pub(crate) slow: bool,
    pub(crate) soak_only: bool,
}

impl About {
    #[doc(hidden)]
    pub fn new(rule: &str) -> Self {
        Self { rule: rule.split_whitespace().collect::<Vec<_>>().join(" "), ..Self::default() }
    }

    /// The report that the scenario reproduces. May be given more than once.
    pub fn report(mut self, report: &'static str) -> Self {
        self.reports.push(Report::Public(report));
        self
    }

    /// No report describes this fault.
    pub fn found_here(mut self) -> Self {
        self.reports.insert(0, Report::FoundHere);
        self
    }

    /// The function or section of the specification that the expectations rest on.
    pub fn spec(self, spec: &'static str) -> Self {
        Self { spec, ..self }
    }

    /// A device that lacks any of these skips the case.
    pub fn needs<const N: usize>(self, needs: [Need<'static>; N]) -> Self {
        Self { needs: needs.into(), ..self }
    }

    /// A host with fewer cores does not run the case.
    pub fn cores(self, cores: usize) -> Self {
        Self { cores, ..self }
    }

    /// The case gets a process of its own, in which nothing has called OpenCL yet.
    pub fn fresh_process(self) -> Self {
        Self { process: Process::Fresh, ..self }
    }

    /// The case can fault or wedge a device, so by default it runs on CPUs and simulators only.
    pub fn hazard(self) -> Self {
        Self { hazard: true, ..self }
    }

    /// No other case uses the device meanwhile.
    pub fn exclusive(self) -> Self {
        Self { exclusive: true, ..self }
    }

    /// One call may rightly compute for many seconds.
    pub fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    /// The fault is too rare to repeat, so the case runs under `--soak` only.
    pub fn soak_only(self) -> Self {
        Self { soak_only: true, ..self }
    }
}

#[doc(hidden)]
pub struct Registration {
    pub module: &'static str,
    pub function: &'static str,
    pub about: fn() -> About,
    pub run: fn() -> Checks,
}

inventory::collect!(Registration);

impl Registration {
    /// `suite::scenario::case`. Files within a suite and rstest's `case_2_` do not count, so that
    /// moving a scenario or adding a case renames nothing.
    fn name(&self) -> Result<String> {
        let modules: Vec<&str> = self.module.split("::").skip(1).collect();
        let numbered = (self.function.strip_prefix("case_"))
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        match (&modules[..], numbered.map(|rest| rest.split_once('_'))) {
            ([suite, ..], None) => Ok(format!("{suite}::{}", self.function)),
            ([suite, .., scenario], Some(Some((_, case)))) => Ok(format!("{suite}::{scenario}::{case}")),
            _ => bail!(
                "{}::{} must be in a suite's module, and be written `#[case::name(...)]`",
                self.module,
                self.function
            ),
        }
    }

    pub(crate) fn find(index: usize) -> &'static Self {
        inventory::iter::<Self>().nth(index).expect("the worker is the same program as its parent")
    }
}

/// What a worker is asked to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Work {
    /// A compiled-in case, by its place in the register.
    Registered(usize),
    File(Location),
    /// A test file that was refused, and why.
    Unreadable(Location, String),
    Generated(crate::generate::Batch),
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub name: String,
    pub about: About,
    pub work: Work,
}

/// Every compiled-in case, by name.
pub(crate) fn registered() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (index, registration) in inventory::iter::<Registration>().enumerate() {
        let (name, about) = (registration.name()?, (registration.about)());
        ensure!(!about.reports.is_empty(), "{name} needs `report = ...` or `found_here`");
        ensure!(!about.spec.is_empty(), "{name} needs `spec = ...`");
        cases.push(Case { name, about, work: Work::Registered(index) });
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    if let Some([twice, _]) = cases.array_windows().find(|[a, b]| a.name == b.name) {
        bail!("two cases are named {}; write each as `#[case::name(...)]`, not with `#[values]`", twice.name);
    }
    ensure!(
        !cases.is_empty(),
        "no case is linked in: `main` must name the suites' crate (`use suites as _;`), \
         and that crate's build.rs must print `cargo::rustc-cfg=test`"
    );
    Ok(cases)
}

/// What is known of each compiled-in case, by name. A snapshot may name a case that is not here.
pub(crate) fn abouts() -> Result<HashMap<String, About>> {
    Ok(registered()?.into_iter().map(|case| (case.name, case.about)).collect())
}
