//! Finding, naming and choosing drivers.

use crate::support::{PASSING, Sandbox, reference};
use rstest::rstest;
use std::fs;

#[test]
fn with_no_device_both_fronts_say_how_to_get_one() {
    Sandbox::empty().clregress(&["run"]).exits(2).says("apt-get install pocl-opencl-icd");
    Sandbox::empty().cargo_test(&[]).exits(2).says("no OpenCL device");
}

#[rstest]
#[case::absent("/nonexistent/libgone.so", "cannot open shared object file")]
#[case::not_a_driver("libm.so.6", "not an OpenCL ICD")]
fn a_driver_that_does_not_load_is_a_failing_test(#[case] library: &str, #[case] reason: &str) {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.write("vendors/broken.icd", library);
    sandbox.clregress(&["drivers"]).exits(1).says(reason);
    sandbox.clregress(&["run", PASSING]).exits(1).says(reason);
    sandbox.cargo_test(&["driver::"]).exits(1).says("driver::loads::broken ... FAILED").says(reason);
    sandbox.clregress(&["run", PASSING, "--exclude", "broken.icd"]).exits(0);
    sandbox.clregress(&["run", PASSING, "--driver", "oclgrind"]).exits(0);
}

#[test]
fn a_crash_while_loading_is_named() {
    let sandbox = Sandbox::planted("oclgrind", "crash_on_load");
    sandbox.clregress(&["run"]).exits(1).says("SIGSEGV in clGetPlatformIDs while loading");
}

#[test]
fn a_driver_that_needs_a_setting_is_named_as_unused() {
    let sandbox = Sandbox::with(&["oclgrind", "rusticl-22.3"]);
    fs::remove_file(sandbox.path("vendors/rusticl-22.3.env")).unwrap();
    sandbox
        .clregress(&["run", PASSING])
        .exits(0)
        .says("found but not used: it has no device; set RUSTICL_ENABLE");
    let both = "vendors/oclgrind.icd,vendors/rusticl-22.3.icd";
    sandbox.clregress(&["run", PASSING, "--driver", both]).exits(1).says("it has no device");
}

#[test]
fn a_library_is_excluded_by_its_path_though_its_icd_file_holds_a_bare_name() {
    let sandbox = Sandbox::with(&["rusticl-22.3"]);
    sandbox.plant("oclgrind", &[]);
    let library = "/usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1";
    assert_eq!(sandbox.clregress(&["run", PASSING, "--exclude", library]).exits(0).rows.len(), 1);
}

#[rstest]
#[case::filter(&["transpose::one::oclgrind-21.10"])]
#[case::option(&[PASSING, "--driver", "oclgrind-21.10"])]
fn a_file_named_for_another_version_is_loaded_only_if_need_be(#[case] words: &[&str]) {
    let sandbox = Sandbox::with(&["oclgrind"]);
    let run = || sandbox.clregress(&[&["run"], words].concat());
    // Loaded, this second library with the same id would be refused.
    sandbox.plant("oclgrind", &[]);
    for ending in ["icd", "env"] {
        let path = |stem| sandbox.path(&format!("vendors/{stem}.{ending}"));
        fs::rename(path("planted"), path("oclgrind-19.10")).unwrap();
    }
    sandbox.clregress(&["run", PASSING]).exits(2).says("two libraries");
    assert_eq!(run().exits(0).rows.len(), 1);

    fs::remove_file(sandbox.path("vendors/oclgrind.icd")).unwrap();
    assert_eq!(run().exits(0).rows[0]["driver"], "oclgrind-21.10");
}

#[test]
fn a_required_driver_that_vanished_fails() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox
        .clregress(&["run", PASSING, "--require", "oclgrind,pocl-7.1"])
        .exits(1)
        .says("driver::present::pocl-7.1");
}

#[test]
fn one_library_found_twice_is_one_driver() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    let library = fs::read_to_string(reference("oclgrind")).unwrap();
    sandbox.write(
        "vendors/Again.ICD",
        format!("\u{feff}\r\n {} \r\n\r\n", library.trim().replace("/usr/lib", "/usr/./lib")),
    );
    assert_eq!(sandbox.clregress(&["run", PASSING]).exits(0).rows.len(), 1);
}

#[test]
fn two_libraries_with_one_id_need_a_label() {
    let sandbox = Sandbox::with(&["oclgrind"]);
    sandbox.plant("oclgrind", &[]);
    sandbox.clregress(&["run", PASSING]).exits(2).says("--label");
    let ran =
        sandbox.clregress(&["run", PASSING, "--driver", "vendors/planted.icd", "--label", "mine"]).exits(0);
    assert_eq!(ran.rows[0]["driver"], "mine");
    sandbox.clregress(&["run", PASSING, "--driver", "vendors/planted.icd", "--label", "../up"]).exits(2);
}

#[rstest]
#[case::case(&["run", "work_grop"], "the nearest is work_group")]
#[case::listed(&["list", "rimpap"], "the nearest is ripmap")]
#[case::driver(&["run", "--driver", "oclgrnd"], "the nearest is oclgrind-")]
#[case::excluded(&["run", "--exclude", "oclgrnd"], "the nearest is oclgrind-")]
#[case::twin(&["run", "--driver", "oclgrind@1"], "there is no oclgrind@1")]
#[case::excluded_library(&["run", "--exclude", "libgone.so"], "cannot exclude libgone.so")]
#[case::device(&["run", "--device", "3"], "no driver has a device 3")]
fn a_mistyped_name_is_an_error(#[case] arguments: &[&str], #[case] words: &str) {
    Sandbox::with(&["oclgrind"]).clregress(arguments).exits(2).says(words);
}
