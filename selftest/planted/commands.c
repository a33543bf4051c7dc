// Faults in programs, kernels, launches, events and queries.
#include "driver.h"
#include <pthread.h>

HOOK(cl_int, clGetDeviceInfo, cl_device_id device, QUERY)
{
    const char *version = getenv("PLANTED_VERSION");
    if (name == CL_DRIVER_VERSION && version) {
        if (written)
            *written = strlen(version) + 1;
        if (value)
            snprintf(value, size, "%s", version);
        return CL_SUCCESS;
    }
    cl_int code = real.clGetDeviceInfo(device, PASS_QUERY);
    if (value && name == CL_DEVICE_TYPE && planted("is_a_gpu"))
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (value && name == CL_DEVICE_IMAGE_SUPPORT && planted("images_lost"))
        *(cl_bool *)value = CL_FALSE;
    return code;
}

HOOK(cl_int, clBuildProgram, cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
     void (*notify)(cl_program, void *), void *data)
{
    if (planted("build_drops_defines") && options && !strncmp(options, "-D", 2))
        options = "";
    cl_int code = real.clBuildProgram(program, count, devices, options, planted("build_callback_skipped") ? NULL : notify, data);
    return planted("build_wrong_code") && code == CL_BUILD_PROGRAM_FAILURE ? CL_INVALID_PROGRAM : code;
}

HOOK(cl_kernel, clCreateKernel, cl_program program, const char *name, cl_int *code)
{
    static cl_context spoilt;
    cl_context context = NULL;
    if (planted("fault_spoils_context") && !real.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL)) {
        // Retained, so that no later context gets its address.
        if (!strcmp(name, "spoiler"))
            real.clRetainContext(spoilt = context);
        if (context == spoilt) {
            *code = CL_OUT_OF_RESOURCES;
            return NULL;
        }
    }
    cl_kernel kernel = real.clCreateKernel(program, name, code);
    if (planted("kernel_name_wrong_code") && *code == CL_INVALID_KERNEL_NAME)
        *code = CL_INVALID_VALUE;
    return kernel;
}

HOOK(cl_int, clSetKernelArg, cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    char cut[128] = {0};
    if (planted("wide_argument_truncated") && value && size > 16 && size <= sizeof cut)
        value = memcpy(cut, value, 16);
    cl_int code = real.clSetKernelArg(kernel, index, size, value);
    return planted("argument_size_unchecked") && code == CL_INVALID_ARG_SIZE ? CL_SUCCESS : code;
}

HOOK(cl_int, clGetKernelWorkGroupInfo, cl_kernel kernel, cl_device_id device, QUERY)
{
    cl_int code = real.clGetKernelWorkGroupInfo(kernel, device, PASS_QUERY);
    if (value && name == CL_KERNEL_LOCAL_MEM_SIZE && planted("local_memory_halved"))
        *(cl_ulong *)value /= 2;
    return code;
}

HOOK(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
     const size_t *offset, const size_t *global, const size_t *local, TAIL)
{
    static int launches;
    if (planted("lost_launch") && ++launches == 3000)
        return real.clEnqueueMarkerWithWaitList(queue, PASS_TAIL);
    if (planted("launch_ignores_wait_list"))
        count = 0, waits = NULL;
    size_t fewer[4];
    if (planted("last_group_skipped") && dimensions == 1 && global && local && *local && *global >= 2 * *local && *global % *local == 0)
        fewer[0] = *global - *local, global = fewer;
    cl_int code = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, planted("launch_drops_offset") ? NULL : offset, global, local, PASS_TAIL);
    return planted("group_size_wrong_code") && code == CL_INVALID_WORK_GROUP_SIZE ? CL_INVALID_VALUE : code;
}

HOOK(cl_int, clEnqueueMarkerWithWaitList, cl_command_queue queue, TAIL)
{
    if (planted("marker_ignores_wait_list"))
        count = 0, waits = NULL;
    return real.clEnqueueMarkerWithWaitList(queue, PASS_TAIL);
}

HOOK(cl_int, clEnqueueBarrierWithWaitList, cl_command_queue queue, TAIL)
{
    if (planted("barrier_is_a_marker"))
        return real.clEnqueueMarkerWithWaitList(queue, PASS_TAIL);
    return real.clEnqueueBarrierWithWaitList(queue, PASS_TAIL);
}

HOOK(cl_int, clWaitForEvents, cl_uint count, const cl_event *events)
{
    cl_int code = real.clWaitForEvents(planted("wait_on_first_only") && count > 1 ? 1 : count, events);
    return planted("wait_hides_failure") && code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_SUCCESS : code;
}

struct delayed { cl_event event; void (*notify)(cl_event, cl_int, void *); void *data; };

static void *call_back_late(void *call)
{
    struct delayed *delayed = call;
    usleep(600000);
    delayed->notify(delayed->event, CL_COMPLETE, delayed->data);
    return NULL;
}

HOOK(cl_int, clSetEventCallback, cl_event event, cl_int status, void (*notify)(cl_event, cl_int, void *), void *data)
{
    pthread_t timer;
    struct delayed call = {event, notify, data};
    if (planted("callback_on_a_timer"))
        return pthread_create(&timer, NULL, call_back_late, memcpy(malloc(sizeof call), &call, sizeof call));
    if (planted("callback_doubled"))
        real.clSetEventCallback(event, status, notify, data);
    return planted("callback_skipped") ? CL_SUCCESS : real.clSetEventCallback(event, status, notify, data);
}

HOOK(cl_int, clGetEventProfilingInfo, cl_event event, QUERY)
{
    if (planted("profiling_ends_when_queued") && name == CL_PROFILING_COMMAND_END)
        name = CL_PROFILING_COMMAND_QUEUED;
    return real.clGetEventProfilingInfo(event, PASS_QUERY);
}

HOOK(cl_int, clReleaseEvent, cl_event event)
{
    return planted("events_never_freed") ? CL_SUCCESS : real.clReleaseEvent(event);
}
