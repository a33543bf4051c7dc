//! How a failed command shows in waits, statuses and later commands.

mod blocking;
mod later;
mod waiting;

use clregress_harness::prelude::*;

const REPORT: &str = "Arm Mali-T760: a blocking read with an empty wait list returns -14 after a kernel";
const FAILED: i32 = -1;

/// When a kernel's user event is set, and to what.
#[derive(Clone, Copy, PartialEq)]
enum Gate {
    FailsBefore,
    FailsAfter,
    Opens,
}

fn store_kernel(rig: Rig) -> Result<Kernel, Stop> {
    Ok(rig.kernel(kernel!("event_status/store.cl"), "store")?.args(&[&rig.buffer(&[0])?])?)
}

/// Launches a kernel behind a user event, which is the portable way to make a command fail.
fn gated_launch(rig: Rig, queue: Queue, gate: Gate) -> Result<Answer<Event>, Stop> {
    let kernel = store_kernel(rig)?;
    let user = rig.user_event()?;
    if gate == Gate::FailsBefore {
        user.set_status(FAILED)?;
    }
    let launch = queue.after(&[user]).launch(kernel, NdRange::group(1));
    if gate != Gate::FailsBefore {
        user.set_status(if gate == Gate::Opens { CL_COMPLETE } else { FAILED })?;
    }
    Ok(launch)
}
