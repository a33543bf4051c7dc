//! What running a test file takes, beyond what cases use.

use super::{Checks, Context, Host, Object, Queue, Rig, ScalarType, Stop, check, lifecycle::state};
use crate::{
    cl::trace::{self, Step},
    outcome::Verdict,
};
use std::{collections::BTreeMap, sync::Mutex};

/// What the last file left for the next, by the device's place.
static HANDED_ON: Mutex<BTreeMap<(usize, usize), (Context, Queue)>> = Mutex::new(BTreeMap::new());

impl Rig {
    /// Runs a file in the context and queue of the one before it, unless that one had a fault, which may
    /// have spoilt them. On a GPU, a new context takes longer than most files.
    pub(crate) fn in_shared_context(self, file: impl FnOnce() -> Checks) -> Checks {
        let place = state().device().place;
        if let Some((context, queue)) = HANDED_ON.lock().unwrap().remove(&place) {
            self.use_context(context, queue);
            state().references.extend([context.handle(), queue.handle()]);
        }
        let result = file();

        let mut state = state();
        let is_sound = matches!(result, Ok(()) | Err(Stop::Skip(_))) && !state.has_fault();
        if is_sound && let Some((context, queue)) = state.context.take().zip(state.queue.take()) {
            state
                .references
                .retain(|held| ![context.handle().address, queue.handle().address].contains(&held.address));
            HANDED_ON.lock().unwrap().insert(place, (context, queue));
        }
        result
    }

    /// The platform's name and the device's.
    pub(crate) fn names(self) -> (String, String) {
        let state = state();
        (state.device().platform.clone(), state.device().name.clone())
    }

    /// As [`Rig::host`], for elements whose type is known only at run time.
    pub(crate) fn host_of(self, scalar: ScalarType, bytes: &[u8]) -> Host<u8> {
        let host = trace::unrecorded(|| self.host(bytes));
        trace::record(|| Step::Allocate { address: *host.address(), scalar, bytes: bytes.to_vec() });
        host
    }

    /// Adds a line to the outcome, for a check that the caller made itself.
    pub(crate) fn find(self, label: &str, verdict: Verdict, text: &str, evidence: Option<String>) {
        check::find(label, verdict, text, || evidence);
    }

    /// Runs `body`, which finishes its commands, and gives back the objects and memory that it took.
    pub(crate) fn scoped(self, body: impl FnOnce() -> Checks) -> Checks {
        self.queue()?;
        let references = state().references.len();
        let memory = state().memory.len();
        let result = body();
        // After a refusal, a command may still be using them.
        if matches!(result, Ok(()) | Err(Stop::Skip(_))) {
            let taken = state().references.split_off(references);
            taken.into_iter().rev().try_for_each(|handle| handle.release().map(drop))?;
            // A trace tells arrays apart by their addresses.
            if !trace::is_on() {
                state().memory.truncate(memory);
            }
        }
        result
    }
}
