use super::{FAILED, Gate, REPORT, gated_launch, store_kernel};
use clregress_harness::prelude::*;

/// Reads while a failure spreads through the queue, and gives the first refusal if there is one. NVIDIA
/// refuses only until it has spread, which behind a single kernel is over by chance.
fn read_during_cancellation(rig: Rig, buffer: Buffer<i32>) -> Result<Answer<Host<i32>>, Stop> {
    let kernel = store_kernel(rig)?;
    let round = || {
        let (queue, user) = (rig.context()?.queue(0)?, rig.user_event()?);
        for _ in 0..100 {
            queue.after(&[user]).launch(kernel, NdRange::group(1))?;
        }
        user.set_status(FAILED)?;
        Ok(queue.contents(buffer))
    };
    for _ in 1..10 {
        if let refused @ Err(_) = round()? {
            return Ok(refused);
        }
    }
    round()
}

#[rstest]
#[case::failed_before(Gate::FailsBefore)]
#[case::failed_after(Gate::FailsAfter)]
#[case::control(Gate::Opens)]
#[test_attr(scenario(
    report = REPORT,
    spec = "Execution Model: a terminated command leaves its queue and context to the implementation"
))]
/// What a blocking read with an empty wait list returns after a cancelled kernel. The report saw
/// CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.
fn later_read(rig: Rig, #[case] gate: Gate) -> Checks {
    let buffer = rig.buffer(&[7])?;
    if gate != Gate::Opens {
        rig.leave_open("the queue holds a terminated command");
    }
    let read = if gate == Gate::FailsAfter {
        read_during_cancellation(rig, buffer)?
    } else {
        let launch = gated_launch(rig, rig.queue()?, gate)??;
        if gate == Gate::FailsBefore {
            launch.settled_status()?;
        }
        buffer.contents()
    };

    rig.check("read", &read).judged_if(gate == Gate::Opens).succeeds();
    Ok(())
}

#[rstest]
#[test_attr(scenario(report = REPORT, spec = "undefined behaviour", hazard))]
/// How a kernel that stores outside every buffer shows in the wait, the status and a later read.
fn faulting_kernel(rig: Rig) -> Checks {
    let kernel = rig.kernel(kernel!("event_status/wild_store.cl"), "wild_store")?.args(&[&16u32])?;
    let buffer = rig.buffer(&[7])?;
    rig.leave_open("a store outside every buffer is undefined");

    let launch = rig.queue()?.launch(kernel, NdRange::group(1))?;
    rig.observe("wait", &launch.wait());
    rig.observe("status", launch.status()?);
    rig.observe("later read", &buffer.contents());
    Ok(())
}
