use clregress_harness::prelude::*;

#[rstest]
#[case::complete(CL_COMPLETE, CL_SUCCESS)]
#[case::failed(-1234, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)]
#[test_attr(scenario(
    report = "https://github.com/pocl/pocl/issues/201",
    spec = "clCreateUserEvent, clGetEventInfo"
))]
/// A user event has no queue, starts as CL_SUBMITTED and takes the status that it is given. Waiting on a
/// failed one gives CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.
fn life_of_user_event(rig: Rig, #[case] status: i32, #[case] code: i32) -> Checks {
    let event = rig.user_event()?;
    rig.check("first status", event.status()?).is(CL_SUBMITTED);
    rig.check("type", event.info::<u32>(CL_EVENT_COMMAND_TYPE)?).is(CL_COMMAND_USER);
    rig.check("queue", event.info::<usize>(CL_EVENT_COMMAND_QUEUE)?).varies().is(0);
    rig.check("context", event.info::<usize>(CL_EVENT_CONTEXT)?).varies().is(rig.context()?.id());

    event.set_status(status)?;

    rig.check("last status", event.status()?).is(status);
    rig.check("wait", &event.wait()).is(code);
    Ok(())
}

#[rstest]
#[case::complete_twice(CL_COMPLETE, CL_COMPLETE)]
#[case::complete_then_failed(CL_COMPLETE, -1)]
#[case::failed_then_complete(-1, CL_COMPLETE)]
#[test_attr(scenario(found_here, spec = "clSetUserEventStatus"))]
/// Setting a user event again gives CL_INVALID_OPERATION and changes nothing.
fn status_set_again(rig: Rig, #[case] first: i32, #[case] second: i32) -> Checks {
    let event = rig.user_event()?;
    event.set_status(first)?;

    rig.check("second call", &event.set_status(second)).is(CL_INVALID_OPERATION);
    rig.check("status", event.status()?).is(first);
    Ok(())
}

#[rstest]
#[case::running(CL_RUNNING)]
#[case::queued(CL_QUEUED)]
#[test_attr(scenario(found_here, spec = "clSetUserEventStatus"))]
/// A positive status gives CL_INVALID_VALUE, and the user event can still be completed.
fn positive_status(rig: Rig, #[case] status: i32) -> Checks {
    let event = rig.user_event()?;

    rig.check("positive status", &event.set_status(status)).is(CL_INVALID_VALUE);
    rig.check("completion", &event.set_status(CL_COMPLETE)).succeeds();
    Ok(())
}

#[rstest]
#[test_attr(scenario(found_here, spec = "clSetUserEventStatus"))]
/// Setting the status of a command's event gives CL_INVALID_EVENT.
fn status_of_command_set(rig: Rig) -> Checks {
    let gate = rig.user_event()?;
    let marker = rig.queue()?.after(&[gate]).marker()?;

    // NVIDIA answers CL_SUCCESS or CL_INVALID_VALUE by chance.
    if rig.check("call", &marker.set_status(CL_COMPLETE)).varies().is(CL_INVALID_EVENT) {
        gate.set_status(CL_COMPLETE)?;
    }
    Ok(())
}
