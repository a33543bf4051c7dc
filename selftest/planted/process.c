// Faults that attack the process: the harness must report each as what it is.
#include "driver.h"
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <time.h>

// True for the first process that asks, by the file that PLANTED_MARK names.
static int first_time(void)
{
    return open(getenv("PLANTED_MARK"), O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0;
}

static void abort_unless_first(void)
{
    if (!first_time())
        abort();
}

void misbehave(void)
{
    static const char block[1 << 16] = "flood\n";
    if (planted("segfault") || (planted("segfault_once") && first_time()))
        *(volatile int *)8 = 1;
    static pthread_once_t asked = PTHREAD_ONCE_INIT;
    if (planted("aborts_but_in_first_process"))
        pthread_once(&asked, abort_unless_first);
    if (planted("exit"))
        exit(0);
    struct rlimit core;
    if (planted("print_core_limit") && getrlimit(RLIMIT_CORE, &core) == 0) {
        fputs(core.rlim_cur < 4096 ? "no core can be written\n" : "a core would be written\n", stderr);
        abort();
    }
    if (planted("slow"))
        for (int i = 0; i < 20; i++) {
            first_time();
            usleep(100000);
            for (clock_t end = clock() + CLOCKS_PER_SEC / 50; clock() < end;) {}
        }
    if (planted("long_sleep"))
        sleep(2);
    if (planted("stray_child")) {
        // Says that it is stuck, having left a child that no longer shares its session.
        if (fork() == 0)
            setsid(), first_time();
        for (;;)
            usleep(1);
    }
    while (planted("deadlock"))
        pause();
    while (planted("spin")) {}
    while (planted("flood"))
        fwrite(block, 1, sizeof block, stderr);
    while (planted("eat_memory")) {
        char *volatile more = malloc(16 << 20);
        memset(more, 1, 16 << 20);
    }
    for (int file = planted("eat_disk") ? open("hoard", O_CREAT | O_WRONLY, 0600) : -1, step = 0; file >= 0; step++)
        posix_fallocate(file, (off_t)step << 26, 1 << 26), usleep(20000);
}

HOOK(cl_int, clFinish, cl_command_queue queue)
{
    static int calls;
    if (planted("late_freeze") && ++calls == 4322)
        pause();
    if (planted("leak")) {
        char *volatile lost = malloc(256);
        memset(lost, 1, 256);
    }
    if (planted("leak_files") && ++calls % 20 == 0)
        open("/dev/null", O_RDONLY);
    return planted("finish_returns_early") ? real.clFlush(queue) : real.clFinish(queue);
}

HOOK(cl_context, clCreateContext, const cl_context_properties *properties, cl_uint count,
     const cl_device_id *devices, void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *code)
{
    static int contexts;
    if (!planted("unknown_code_in_set_up") && !(planted("one_context_only") && contexts++))
        return real.clCreateContext(properties, count, devices, notify, data, code);
    *code = -9999;
    return NULL;
}
