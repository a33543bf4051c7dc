//! Kernel test files in piglit's format.

use crate::support::{Ran, Sandbox};
use std::collections::BTreeMap;

const COPY: &str = "kernel void k(global int *out, int n) { *out = n; }";

fn file(config: &str, test: &str, source: &str) -> String {
    format!("/*!\n[config]\nkernel_name: k\n{config}\n[test]\n{test}\n!*/\n{source}\n")
}

/// A file whose kernel gives 7.
fn expecting(value: i32) -> String {
    file("", &format!("arg_in: 1 int 7\narg_out: 0 buffer int[1] {value}"), COPY)
}

fn verdicts(ran: &Ran) -> BTreeMap<&str, &str> {
    ran.rows.iter().map(|row| (row["case"].as_str().unwrap(), row["verdict"].as_str().unwrap())).collect()
}

/// Runs a folder of files, each named `<its verdict>-<what it shows>.cl`.
fn check_verdicts(driver: &str, files: &[(&str, String)]) -> Ran {
    let sandbox = Sandbox::with(&[driver]);
    files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("files/{name}.cl"), text));
    let ran = sandbox.clregress(&["run", "files"]);
    let expected = files.iter().map(|(name, _)| (*name, name.split('-').next().unwrap())).collect();
    assert_eq!(verdicts(&ran), expected, "{}", ran.text);
    ran
}

#[test]
fn a_file_is_recorded_and_compared_like_any_case() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.write("seven.cl", expecting(8));
    let ran = sandbox.clregress(&["run", "seven.cl"]).exits(1).judges("fail", "new");
    ran.says("[0] = 7, expected 8").says("clregress run seven.cl --driver oclgrind");
    sandbox.clregress(&["accept", "seven"]).exits(0);
    sandbox.clregress(&["run", "."]).exits(0).judges("fail", "same");
    sandbox.write("seven.cl", format!("\u{feff}{}", expecting(7).replace('\n', " \t\r\n")));
    sandbox.clregress(&["run", "seven.cl"]).exits(1).judges("pass", "fixed");
}

#[test]
fn a_file_that_does_not_parse_stops_no_other() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.write("files/good.cl", expecting(7));
    sandbox.write("files/huge.cl", file("", "arg_in: 0 buffer int[99999999999] repeat 0", COPY));
    sandbox.write("files/library.cl", "this has no header, and is not run");
    let ran = sandbox.clregress(&["run", "files"]).exits(2).says("files/huge.cl:6: too large");
    assert_eq!(verdicts(&ran), [("good", "pass"), ("huge", "error")].into());
    sandbox.clregress(&["run", "absent.cl"]).exits(2).says("no such file");
    sandbox.clregress(&["run", "./vendors"]).exits(2).says("holds no test file");
}

#[test]
fn files_share_a_context() {
    let sandbox = Sandbox::planted("oclgrind", "one_context_only");
    ["a", "b", "c"].iter().for_each(|name| _ = sandbox.write(&format!("files/{name}.cl"), expecting(7)));
    let ran = sandbox.clregress(&["run", "files", "--jobs", "1"]).exits(0);
    assert_eq!(verdicts(&ran), [("a", "pass"), ("b", "pass"), ("c", "pass")].into());
}

#[test]
fn a_context_that_saw_a_fault_is_not_handed_on() {
    let sandbox = Sandbox::planted("oclgrind", "fault_spoils_context");
    sandbox.write("first.cl", expecting(7).replace(": k\n", ": spoiler\n").replace(" k(", " spoiler("));
    sandbox.write("second.cl", expecting(7));
    let ran = sandbox.clregress(&["run", "first.cl", "second.cl", "--jobs", "1"]).judges("fail", "new");
    assert_eq!([&ran.rows[1]["verdict"], &ran.rows[1]["change"]], ["pass", "new"]);
}

#[test]
fn a_file_that_is_called_like_a_driver_runs_on_every_driver() {
    let sandbox = Sandbox::with(&["oclgrind", "rusticl-22.3"]);
    sandbox.write("files/rusticl-1234.cl", expecting(7));
    let mut command = sandbox.command(&["rusticl-1234"]);
    let ran = sandbox.finish(command.env("AS_CARGO_TEST", "1").env("CLREGRESS_FILES", "files")).exits(0);
    assert_eq!(ran.rows.len(), 2);
}

#[test]
fn cargo_test_takes_a_folder() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.write("files/right.cl", expecting(7));
    sandbox.write("files/wrong.cl", expecting(8));
    let ran = sandbox.finish(sandbox.command(&[]).env("AS_CARGO_TEST", "1").env("CLREGRESS_FILES", "files"));
    let ran = ran.exits(1).says("CLREGRESS_FILES=files/wrong.cl");
    assert_eq!(verdicts(&ran), [("right", "pass"), ("wrong", "fail")].into());
}

#[test]
fn includes_and_sources_are_found_beside_the_file() {
    let sandbox = Sandbox::with(&["oclgrind", "intel-2026", "pocl-3.1"]);
    sandbox.write("files/near.h", "#define NEAR 3\n");
    sandbox.write("files/headers/far.h", "#define FAR 4\n");
    let source =
        "#include \"near.h\"\n#include <far.h>\nkernel void k(global int *out) { *out = NEAR + FAR + N; }";
    sandbox.write("files/sum.inc", source);
    let config = "[config]\nprogram_source_file: sum.inc\nbuild_options: -I headers -D N=10\n";
    sandbox.write(
        "files/sum.program_test",
        format!("{config}[test]\nkernel_name: k\narg_out: 0 buffer int[1] 17"),
    );
    assert_eq!(sandbox.clregress(&["run", "files"]).exits(0).rows.len(), 3);
}

#[test]
fn every_kind_of_argument_reaches_the_kernel() {
    let image =
        "image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT";
    let images = format!(
        "global_size: 2 0 0\narg_in: 0 image float4 1 2 3 4 5 6 7 8 {image}\n\
         arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST\n\
         arg_out: 2 image float4 repeat 5 6 7 8 {image}"
    );
    let shift = "kernel void k(read_only image2d_t from, sampler_t s, write_only image2d_t to) {\n\
         int x = get_global_id(0); write_imagef(to, (int2)(x, 0), read_imagef(from, s, (int2)(x + 1, 0))); }";
    let vectors = "global_size: 2 0 0\narg_in: 0 buffer short3[2] 1 2 3 4 5 6\narg_in: 1 short3 10 20 30\n\
         arg_out: 0 buffer short3[2] 11 22 33 14 25 36";
    let add = "kernel void k(global short3 *v, short3 w) { v[get_global_id(0)] += w; }";
    let reals = "arg_in: 0 buffer half[1] 1.5\narg_in: 1 double 0x1p-2\narg_out: 2 buffer double[1] 0.375";
    let scale =
        "kernel void k(global half *h, double d, global double *out) { *out = vload_half(0, h) * d; }";
    let nulls = "global_size: 4 0 0\nlocal_size: 4 0 0\nglobal_offset: 10 0 0\narg_in: 0 buffer int[4] NULL\n\
         arg_in: 1 buffer int[4] NULL\narg_out: 2 buffer int[4] 13 12 11 10";
    let reverse = "kernel void k(local int *shared, global int *none, global int *out) {\n\
         int i = get_local_id(0); shared[i] = get_global_id(0); barrier(CLK_LOCAL_MEM_FENCE);\n\
         out[i] = none ? -1 : shared[3 - i]; }";
    let overrun = "kernel void k(global int *out) { out[get_global_id(0)] = -1; }";
    let files = [
        ("pass-overrun", file("", "global_size: 1000 0 0\narg_out: 0 buffer int[1] -1", overrun)),
        ("pass-images", file("need_image_support: true", &images, shift)),
        ("pass-vectors", file("", vectors, add)),
        ("pass-reals", file("require_device_extensions: cl_khr_fp64", reals, scale)),
        ("pass-nulls", file("", nulls, reverse)),
    ];
    check_verdicts("intel-2026", &files).exits(0);
}

#[test]
fn verdicts_follow_what_the_file_means() {
    let (seven, one) =
        ("arg_in: 1 int 7\narg_out: 0 buffer int[1] 7", "kernel void k(global float *out) { *out = 1; }");
    let must_not_build = |source: &str| format!("/*!\n[config]\nexpect_build_fail: true\n!*/\n{source}");
    let too_wide = format!("{seven}\nglobal_size: 1048576 0 0\nlocal_size: 1048576 0 0");
    let files = [
        ("pass-tolerance", file("", "arg_out: 0 buffer float[1] 1.05 tolerance 0.1", one)),
        ("fail-tolerance", file("", "arg_out: 0 buffer float[1] 1000 tolerance 0.1", one)),
        ("fail-unwritten", file("", "arg_out: 0 buffer float[2] 1 0", one)),
        ("pass-mismatch", file("expect_test_fail: true", "arg_out: 0 buffer float[1] 2", one)),
        ("fail-mismatch", file("expect_test_fail: true", "arg_out: 0 buffer float[1] 1", one)),
        ("pass-carriage-returns", expecting(7).replace('\n', "\r")),
        ("pass-rejected", must_not_build("not C")),
        ("fail-accepted", must_not_build(COPY)),
        ("fail-build", file("", seven, "not C")),
        ("fail-argument-left-out", file("", &format!("{seven}\n[test]\narg_in: 1 int 7"), COPY)),
        ("skip-extension", file("require_device_extensions: cl_no_such", seven, COPY)),
        ("skip-platform", file("require_platform_extensions: cl_no_such", seven, COPY)),
        ("skip-device", file("device_regex: ^no such", seven, COPY)),
        ("skip-language", file("clc_version_min: 90", seven, COPY)),
        ("skip-group", file("", &too_wide, COPY)),
        ("pass-one-test-fits", file("", &format!("{too_wide}\n[test]\n{seven}"), COPY)),
    ];
    check_verdicts("oclgrind", &files).exits(1).says("CL_INVALID_KERNEL_ARGS");
}

#[test]
fn a_value_that_is_known_to_be_wrong_in_piglit_s_file_accuses_no_driver() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    let expecting = |value| {
        file(
            "",
            &format!("arg_out: 0 buffer float[1] {value}"),
            "kernel void k(global float *out) { *out = 1; }",
        )
    };
    for (name, value, verdict) in [
        ("fdiv-modifiers-f32.cl", "nan", "observed"),
        ("fdiv-modifiers-f32.cl", "2", "fail"),
        ("mine.cl", "nan", "fail"),
    ] {
        sandbox.write(name, expecting(value));
        sandbox.clregress(&["run", name]).judges(verdict, "new");
    }
}

#[test]
fn a_crash_is_that_file_s_alone() {
    let wild =
        file("# hazard: true", "arg_in: 0 buffer int[1] NULL", "kernel void k(global int *p) { *p = 1; }");
    check_verdicts("intel-2026", &[("crash-null", wild), ("pass-after", expecting(7))]).exits(1);
}

#[test]
fn any_name_reads_back_from_its_snapshot() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.write(
        &format!("files/{}.cl", "ядро".repeat(20)),
        expecting(7).replace("[test]", "[test]\nname: >>>>>>> std:: min"),
    );
    sandbox.record(&["files"]);
    sandbox.clregress(&["run", "files"]).exits(0).judges("pass", "same");
}
