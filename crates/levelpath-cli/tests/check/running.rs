//! Running a program: its limits, its endings and its children.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::support::{Folder, assert_has, eventually};

#[test]
fn a_crash_names_its_signal_or_shows_standard_error() {
    let folder = Folder::new();
    let report = folder.fault("range", "kill -SEGV $$");
    assert_eq!(report["verdict"], "crash");
    assert_has(&report["message"], "SIGSEGV");
    let report = folder.check("range", "seq 100000 >&2; echo 0; exit 3", 1);
    for part in ["exit status 3", "  ...\n  99993\n", "  100000\n"] {
        assert_has(&report, part);
    }
}

#[test]
fn a_time_out_ends_the_program_and_its_children_even_past_the_budget() {
    let folder = Folder::new();
    let script = "sleep 300 & echo $$ $! >> pids; wait";
    let report = folder.fault("range --time-limit 0.5 --budget 0.01", script);
    assert_eq!(report["verdict"], "timeout");
    folder.assert_none_left();
}

#[test]
fn a_child_that_outlives_the_program_is_ended() {
    let folder = Folder::new();
    folder.pass("range --size 2 --values 0", "sleep 300 & echo $! >> pids; echo 0");
    folder.assert_none_left();
}

#[test]
fn ctrl_c_ends_the_programs_and_then_the_checker() {
    let folder = Folder::new();
    let mut command = folder.command("check range --threads 1 --time-limit 300 -- sh -c");
    command.arg("sleep 300 & echo $$ $! >> pids; wait").stdout(Stdio::null());
    let mut checker = command.spawn().unwrap();
    eventually(|| !folder.read("pids").is_empty());
    // A shell makes its background jobs ignore SIGINT, so send both.
    for signal in [Signal::INT, Signal::TERM] {
        kill_process(Pid::from_child(&checker), signal).unwrap();
    }
    assert!(checker.wait().unwrap().signal().is_some());
    folder.assert_none_left();
}

#[test]
fn too_much_memory_is_a_verdict_of_its_own() {
    let hog = "awk 'BEGIN { s = \"x\"; for (i = 0; i < 26; i++) s = s s; print 0 }'; true";
    assert_eq!(Folder::new().fault("range --memory-limit 32", hog)["verdict"], "memory");
}

#[test]
fn the_checkers_own_memory_is_not_counted() {
    let report = Folder::new().pass("range --size 1200 --values 0 --budget 0.01", "echo 0");
    assert!(report["peak_memory_mb"].as_f64().unwrap_or(0.0) < 8.0, "{report}");
}

#[test]
fn the_stack_limit_is_the_memory_limit() {
    let report = Folder::new().fault("range --memory-limit 40", "ulimit -s");
    assert_eq!(report["got"], "40960");
}

#[test]
fn odd_behaviour_is_named() {
    let notes = |script| Folder::new().fault("range --size 2 --values 0", script)["notes"].take();
    assert_has(notes("echo 5"), "never read its input");
    assert_eq!(notes("cat /dev/stdin >&2; echo 5"), json!([]));
    assert_has(notes("read n; yes"), "flooded its output");
    assert_has(notes("read n; echo n is $n; echo 0"), "The right answer is there");
    assert_has(notes("read n; echo 0.0"), "plain integer");
    assert_has(notes("read n; [ -e ran ]; echo $?; touch ran"), "did not fail in the same way");
}
