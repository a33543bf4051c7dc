//! The state of the running case, and the tidying up that lets its process run another.

use super::{
    Checks, Context, Queue, Rig, Stop, Value,
    answer::{call, create},
    object::{Handle, Kind},
};
use crate::{
    cl::trace::{self, Step},
    discover::DeviceInfo,
    execute::{
        board,
        protocol::{Ending, Order},
    },
    outcome::{CheckResults, Verdict},
    settings::Soak,
    sys::Pages,
};
use std::sync::{LazyLock, Mutex, MutexGuard};

#[derive(Default)]
pub(super) struct State {
    device: Option<DeviceInfo>,
    pub soak: Option<Soak>,
    pub patient: bool,
    pub context: Option<Context>,
    pub queue: Option<Queue>,
    /// An entry for each reference that the case holds.
    pub references: Vec<Handle>,
    pub memory: Vec<Pages>,
    /// Shared virtual memory not yet freed, with its context.
    pub svm: Vec<(Handle, usize)>,
    /// User events not yet set and regions still mapped, with which nothing may be released.
    pub unfinished: isize,
    pub checks: CheckResults,
    pub open: bool,
    /// The driver's state can no longer be trusted.
    tainted: bool,
    /// A failed check does not retire the worker.
    tolerant: bool,
}

impl State {
    pub fn device(&self) -> &DeviceInfo {
        self.device.as_ref().expect("a case is running")
    }

    pub fn has_fault(&self) -> bool {
        self.checks.all().iter().any(|check| check.verdict == Verdict::Fail)
    }
}

/// Never held across an OpenCL call, since a callback may want it.
#[inline]
pub(super) fn state() -> MutexGuard<'static, State> {
    static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);
    STATE.lock().unwrap()
}

/// Retires the worker after this case, without releasing anything.
pub(super) fn taint() {
    state().tainted = true;
}

pub(crate) fn run(order: &Order, case: impl FnOnce() -> Checks) -> Ending {
    *state() = State {
        device: Some(order.device.clone()),
        soak: order.soak,
        patient: order.patient,
        ..State::default()
    };
    let ending = conclude(case());
    trace::record(|| Step::End);
    board::set_round(None);

    let state = state();
    let sound = !(state.has_fault() && !state.tolerant || state.tainted || state.unfinished != 0);
    drop(state);
    match ending {
        // Tidying is the same with `--isolate` as without, so that a crash in it is too.
        None => Ending::Finished { reusable: sound && tidy().is_ok() },
        Some(Ending::Skipped { need, .. }) => Ending::Skipped { need, reusable: sound && tidy().is_ok() },
        Some(ending) => ending,
    }
}

/// Records a refused call as a check. Gives the ending if checks are not what the case came to.
pub(super) fn conclude(result: Checks) -> Option<Ending> {
    match result.err()? {
        Stop::Refused(refusal) => {
            Rig(()).record_refusal(refusal);
            None
        }
        Stop::Skip(need) => Some(Ending::Skipped { need, reusable: false }),
        Stop::NotRun(reason) => Some(Ending::NotRun(reason)),
        Stop::Error(reason) => Some(Ending::Error(reason)),
    }
}

impl Rig {
    pub(crate) fn record_refusal(self, refusal: super::Refusal) {
        let judged = !state().open;
        if judged {
            trace::record_fault(|| Step::Refused { call: refusal.0.id, code: refusal.code() });
        }
        let check = self.check(refusal.function(), Value::from(refusal)).judged_if(judged);
        trace::unrecorded(|| check.succeeds());
    }

    /// For searches and test files. Whatever they report is still confirmed in a fresh process.
    pub(crate) fn keep_worker_despite_faults(self) {
        state().tolerant = true;
    }
}

fn tidy() -> Checks {
    super::setup::keep_driver_warm()?;
    let queues: Vec<Handle> =
        state().references.iter().copied().filter(|held| held.kind == Kind::Queue).collect();
    for queue in queues {
        call!(clFinish(queue.raw()))?;
    }
    let svm = std::mem::take(&mut state().svm);
    for (context, address) in svm {
        create!(clSVMFree(context.raw(), address as _))?;
    }
    let references = std::mem::take(&mut state().references);
    for handle in references.into_iter().rev() {
        handle.release()?;
    }
    Ok(())
}
