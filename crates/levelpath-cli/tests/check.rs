//! `check` and `generate`, with small shell and awk programs as the contestants.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const LEVELPATH: &str = env!("CARGO_BIN_EXE_levelpath");

/// For right and down moves, but keeps only the narrowest window in each cell.
const ONE_WINDOW: &str = "awk '
    function offer(l, h) {
        if ($c < l) l = $c; if ($c > h) h = $c
        if (h - l < width) { width = h - l; low = l; high = h }
    }
    NR > 1 { for (c = 1; c <= NF; c++) {
        width = 1e9
        if (NR == 2 && c == 1) offer($c, $c)
        if (c > 1) offer(lows[c - 1], highs[c - 1])
        if (NR > 2) offer(lows[c], highs[c])
        lows[c] = low; highs[c] = high
    } }
    END { print width }'";

/// An empty working folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(LEVELPATH);
        command.args(line.split_whitespace()).current_dir(&self.0).env("LEVELPATH", LEVELPATH);
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The report on a shell script, for a check that ends with this exit status.
    fn check(&self, options: &str, script: &str, status: i32) -> String {
        let mut command = self.command(&format!("check {options} -- sh -c"));
        let output = command.arg(script).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn fault(&self, options: &str, script: &str) -> Value {
        serde_json::from_str(&self.check(&format!("{options} --json"), script, 1)).unwrap()
    }

    fn pass(&self, options: &str, script: &str) -> Value {
        serde_json::from_str(&self.check(&format!("{options} --json"), script, 0)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Asserts that the processes whose ids the scripts wrote to `pids` have all ended.
    fn assert_none_left(&self) {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        eventually(|| pids.split_whitespace().all(|pid| !is_running(pid)));
    }
}

fn is_running(pid: &str) -> bool {
    // An orphan is a zombie until its new parent reaps it.
    match fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) if Path::new("/proc/self").exists() => false,
        Err(_) => Command::new("ps").args(["-p", pid]).output().unwrap().status.success(),
    }
}

fn eventually(condition: impl Fn() -> bool) {
    let poll = |_| {
        condition() || {
            std::thread::sleep(Duration::from_millis(20));
            false
        }
    };
    assert!((0..1500).any(poll));
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn a_right_program_passes_on_legal_inputs_alone() {
    let legal = "awk 'NR == 1 { n = $1; bad = NF != 1 || n < 3 || n > 4 }
        NR > 1 { bad += NF != n; for (c = 1; c <= NF; c++) bad += $c < -3 || $c > 40 }
        END { exit bad || NR != n + 1 }' in.$$";
    for question in
        ["range --moves right-down", "minimax --moves 8", "maximin", "longest --falling"]
    {
        let script = format!("cat > in.$$; {legal} && $LEVELPATH {question} in.$$");
        let options = format!("{question} --size 3..4 --values -3..40 --budget 1");
        assert_eq!(Folder::new().pass(&options, &script)["verdict"], "pass");
    }
}

#[test]
fn a_pass_says_what_was_tried_and_repeats_no_grid() {
    let report = Folder::new().check("longest --size 1 --values 1..3", "cat >&2; echo 1", 0);
    assert!(
        report.starts_with("No fault found in 3 runs. That is evidence, not proof."),
        "{report}"
    );
    for part in ["n 1..1, values 1..3, seed 1", "Slowest run: ", "Peak memory: "] {
        assert_has(&report, part);
    }
}

#[test]
fn a_wrong_method_is_shown_on_a_small_grid_whatever_the_threads() {
    let folder = Folder::new();
    let report = folder.fault("range --moves right-down --save failing.txt", ONE_WINDOW);
    assert_eq!(report["verdict"], "wrong-answer");
    assert!(report["grid"].as_array().unwrap().len() <= 4, "{report}");
    let right = folder.run("range --moves right-down failing.txt").stdout;
    assert_eq!(String::from_utf8(right).unwrap(), format!("{}\n", report["expected"]));
    assert_ne!(report["got"], report["expected"].to_string());
    let alone = folder.fault("range --moves right-down --threads 1", ONE_WINDOW);
    assert_eq!((&alone["grid"], &alone["runs"]), (&report["grid"], &report["runs"]));
}

#[test]
fn the_report_has_the_input_the_path_and_the_commands() {
    let expected = "\
Wrong answer on a grid of 2 × 2.

Input:
2
0 0
0 0

Expected: 0
Received: 7777

A best path (its values lie between 0 and 0):
";
    let report = Folder::new().check("range --seed 5", "read n; echo 7777", 1);
    assert!(report.starts_with(expected), "{report}");
    assert_has(&report, "[0]");
    assert_has(&report, r"printf '2\n0 0\n0 0\n' | sh -c 'read n; echo 7777'");
    assert_has(&report, "levelpath check range --seed 5 -- sh -c 'read n; echo 7777'\n");
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let report = Folder::new().fault("range", "read n; [ $n -lt 3 ] && exit 9; echo -1");
    assert_eq!(report["verdict"], "wrong-answer");
    assert_eq!(report["grid"], json!([[0, 0, 0], [0, 0, 0], [0, 0, 0]]));
}

#[test]
fn a_large_input_goes_to_a_file_that_replaces_no_other() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("levelpath-input-1.txt"), "mine").unwrap();
    let script = "read n; [ $n -lt 33 ]; echo $?";
    let report = folder.check("range --values 0..0", script, 1);
    assert_has(&report, "Input: saved as levelpath-input-2.txt");
    assert!(folder.read("levelpath-input-2.txt").starts_with("33\n0 0 "));
    assert_eq!(folder.read("levelpath-input-1.txt"), "mine");
}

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

#[test]
fn output_is_never_passed_on_as_control_codes() {
    let script = r"printf '\033[2J\302\233'; printf '\033]0;title\007' >&2";
    for options in ["range", "range --json"] {
        let report = Folder::new().check(options, script, 1);
        assert!(
            !report.contains(|letter: char| letter.is_control() && letter != '\n'),
            "{report:?}"
        );
        assert_has(report, "[2J");
    }
}

#[test]
fn a_program_that_cannot_start_is_a_usage_error() {
    let folder = Folder::new();
    let script = folder.0.path().join("mine.py");
    fs::write(&script, "touch ran\n").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    assert_has(folder.refusal("check range -- no-such-program"), "check its name and your PATH");
    assert_has(folder.refusal("check range -- mine.py"), "-- python3 mine.py");
    assert_has(folder.refusal("check range -- ./mine.py"), "no #! line");
    assert!(!folder.0.path().join("ran").exists());
}

#[test]
fn source_files_and_compilers_get_commands_that_work() {
    let folder = Folder::new();
    for name in ["w.cpp", "w.py", "w"] {
        fs::write(folder.0.path().join(name), "source\n").unwrap();
    }
    let two = |compile, program| format!("\n  {compile}\n  levelpath check range -- {program}\n");
    for (words, advice) in [
        ("w.cpp", two("g++ -O2 w.cpp -o w", "./w")),
        ("-- w.cpp", two("g++ -O2 w.cpp -o w", "./w")),
        ("-- ./w.cpp", two("g++ -O2 ./w.cpp -o ./w", "./w")),
        ("g++ w.cpp", two("g++ w.cpp", "./a.out")),
        ("-- g++ w.cpp", two("g++ w.cpp", "./a.out")),
        ("-- /usr/bin/gcc-14 -o bin/w w.c", two("/usr/bin/gcc-14 -o bin/w w.c", "bin/w")),
        ("-- rustc src/w.rs", two("rustc src/w.rs", "./w")),
        ("-- javac Mine.java", two("javac Mine.java", "java Mine")),
        ("-- javac src/Mine.java", two("javac src/Mine.java", "java -cp src Mine")),
        ("w.py", "check range -- python3 w.py\n".into()),
        ("python3 w.py --moves 8", "check range --moves 8 -- python3 w.py\n".into()),
        ("python3 w.py --fast --seed 2", "check range --seed 2 -- python3 w.py --fast\n".into()),
        ("python3 w.py --seed 2 --fast", "check range --seed 2 -- python3 w.py --fast\n".into()),
        ("python3 w.py --json in --seed=2", "range --json '--seed=2' -- python3 w.py in\n".into()),
        ("-- x86_64-linux-gnu-g++-12 w.cpp", two("x86_64-linux-gnu-g++-12 w.cpp", "./a.out")),
        ("-- g++ w.cpp -o w && ./w", two("g++ w.cpp -o w", "./w")),
        ("-- ./c++17", "check its name".into()),
        ("--moves 8 -- w.py", "check range --moves 8 -- python3 w.py\n".into()),
        ("-- clang++ w.cpp", "\"clang++\" is a compiler".into()),
    ] {
        let message = folder.refusal(&format!("check range {words}"));
        assert_has(&message, &advice);
        assert_eq!(message.contains("No such file"), words.contains("c++17"), "{message}");
    }
    fs::rename(folder.0.path().join("w"), folder.0.path().join("my-w")).unwrap();
    for line in ["check range my-w", "check range -- my-w"] {
        assert_has(folder.refusal(line), "levelpath check range -- ./my-w\n");
    }
}

#[test]
fn an_unknown_objective_is_told_which_problem_is_which() {
    for line in ["check 1981 -- ./a.out", "check ./a.out", "check python3 w.py"] {
        let message = Folder::new().refusal(line);
        for part in [
            "range, minimax, maximin, longest",
            "BOJ 1981: levelpath check range --",
            "Codetree: levelpath check range --moves right-down --",
            "BOJ 1937: levelpath check longest --",
        ] {
            assert_has(&message, part);
        }
    }
}

#[test]
fn options_that_went_to_the_program_are_named() {
    let report = |words| {
        let line =
            format!("check range --size 2 --values 0 -- awk END{{print(0)}}BEGIN{{exit}} {words}");
        String::from_utf8(Folder::new().run(&line).stdout).unwrap()
    };
    assert_has(report("--save f.txt --moves=8"), "Note: --moves and --save went to the program");
    let plain = report("--saved moves");
    assert!(plain.starts_with("No fault") && !plain.contains("Note"), "{plain}");
}

#[test]
fn the_right_answer_to_another_question_is_named() {
    for (asked, answered) in [
        ("range", "range --moves right-down"),
        ("range --moves right-down", "range"),
        ("range", "minimax --moves right-down"),
        ("range", "longest"),
        ("longest", "longest --moves 8"),
    ] {
        let report = Folder::new().fault(asked, &format!("$LEVELPATH {answered}"));
        let note = report["notes"][0].as_str().unwrap_or_default();
        assert_has(note, &format!("On this grid, {} is", report["got"].as_str().unwrap()));
        assert_has(note, &format!("run: levelpath check {answered} -- sh -c"));
    }
}

#[test]
fn a_chance_match_with_another_question_is_not() {
    // On their shrunk grids, 0 is the answer for maximin and 1 for longest.
    for (options, script) in [
        ("range", "read n; echo 0"),
        ("range --values 0..1", "read n; echo 0"),
        ("range", "read n; echo 1"),
        ("range", ONE_WINDOW),
    ] {
        assert_eq!(Folder::new().fault(options, script)["notes"], json!([]), "{options} {script}");
    }
}

#[test]
fn a_sketch_that_would_show_nothing_is_left_out() {
    let report = |options| Folder::new().check(options, "read n; echo 1", 1);
    for (options, words) in [
        ("range --size 30 --values 7", "\nEvery cell of the grid holds 7.\n"),
        ("longest --size 30 --values 1..2", "(2 cells, 1 up to 2) starts at row "),
    ] {
        let report = report(options);
        assert_has(&report, words);
        assert!(!report.contains("scaled to fit"), "{report}");
    }
}

#[test]
fn the_json_fields_are_fixed_and_documented() {
    let pass = "notes peak_memory_mb runs slowest_run_seconds verdict";
    let fault = "expected expected_path got grid message notes runs stderr verdict";
    for (verdict, limit, script, fields) in [
        ("pass", "", "echo 0", pass),
        ("wrong-answer", "", "echo 1", fault),
        ("crash", "", "exit 3", fault),
        ("timeout", "--time-limit 0.05", "sleep 300", fault),
        ("memory", "", "echo MemoryError >&2; exit 1", fault),
    ] {
        let options = format!("range --size 2 --values 0 --json {limit}");
        let text = Folder::new().check(&options, script, (verdict != "pass").into());
        let report: Value = serde_json::from_str(&text).unwrap();
        let mut names: Vec<_> = report.as_object().unwrap().keys().cloned().collect();
        names.sort();
        assert_eq!((&report["verdict"], &*names.join(" ")), (&json!(verdict), fields));
        assert!(verdict != "pass" || report["slowest_run_seconds"].as_f64() > Some(0.0), "{text}");
        for name in names {
            assert_has(include_str!("../../../docs/check.md"), &format!("\n| `{name}` |"));
        }
    }
}

#[test]
fn the_input_is_never_saved_over_the_report() {
    let folder = Folder::new();
    let log = folder.0.path().join("log");
    for name in ["/dev/stdout", "/dev/stderr", "log"] {
        fs::write(&log, "earlier\n").unwrap();
        let file = fs::File::options().append(true).open(&log).unwrap();
        let mut command = folder.command(&format!("check range --save {name} -- echo 7"));
        if name == "/dev/stderr" {
            command.stderr(file)
        } else {
            command.stdout(file)
        };
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(folder.read("log").starts_with("earlier\n"));
        assert_has(
            folder.read("log") + &String::from_utf8_lossy(&output.stderr),
            "would overwrite",
        );
    }
}

#[test]
fn the_input_is_never_saved_over_the_program() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("mine.sh"), "echo 7").unwrap();
    assert_has(folder.refusal("check range --save ./mine.sh -- sh mine.sh"), "would overwrite");
    assert_eq!(folder.read("mine.sh"), "echo 7");
}

#[test]
#[cfg(target_os = "linux")]
fn a_grid_whose_tables_do_not_fit_in_memory_is_refused() {
    for family in ["shuffle", "maze", "trail"] {
        // The grid itself takes 400 MB.
        let script = format!("ulimit -v 1000000; exec \"$0\" generate {family} --size 20000");
        let output = Command::new("sh").args(["-c", &script, LEVELPATH]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert_has(String::from_utf8_lossy(&output.stderr), "does not fit in memory");
    }
}

#[test]
fn bad_options_are_refused_with_a_remedy() {
    for (line, part) in [
        ("check range --size 9..2 -- true", "2..9"),
        ("check range --size 0..2 -- true", "within 1.."),
        ("check range --values 0.5..2 -- true", "integers"),
        ("check range ./one", "levelpath check range -- ./one"),
        ("check range --budget -1 -- true", "number of seconds"),
        ("check range --falling -- true", "only for longest"),
        ("check range --save nowhere/x.txt -- true", "nowhere/x.txt"),
        ("check range --save nowhere/ -- true", "the name of a folder"),
        ("generate noise --size 3 -o nowhere/x.txt", "make the folder first"),
        ("generate noise --size 0x3", "at least one row"),
        ("generate noise --size 99999x99999", "at most"),
        ("generate noise --size 3x3 -o x.doc", ".npy"),
    ] {
        assert_has(Folder::new().refusal(line), part);
    }
}

#[test]
fn generate_prints_the_judges_form() {
    let printed = |line| String::from_utf8(Folder::new().run(line).stdout).unwrap();
    assert_eq!(printed("generate snake --size 3x3 --values 1..9"), "3\n1 2 3\n6 5 4\n7 8 9\n");
    assert_eq!(printed("generate slope --size 2x3 --values -1..2"), "2 3\n-1 0 1\n0 1 2\n");
    assert_eq!(printed("generate slope --size 1x3 --values 0..0.5"), "1 3\n0 0.25 0.5\n");
    assert_ne!(printed("generate noise --size 3"), printed("generate noise --size 3 --seed 2"));
}

#[test]
fn generated_files_hold_the_same_grid() {
    let folder = Folder::new();
    let made = folder.run("generate corridor --size 5x7 -o a.txt -o a.csv -o a.npy -o a.png");
    assert!(made.status.success() && made.stdout.is_empty(), "{made:?}");
    for name in ["a.txt", "a.csv", "a.npy"] {
        assert_eq!(folder.run(&format!("longest {name}")).stdout, b"24\n", "{name}");
    }
    for (values, descr) in [("", "<f4"), ("--values 0..255", "|u1"), ("--values -5..999", "<i2")] {
        folder.run(&format!("generate terrain --size 40x30 {values} -o t.npy"));
        assert_has(
            String::from_utf8_lossy(&fs::read(folder.0.path().join("t.npy")).unwrap()),
            descr,
        );
    }
}

#[test]
fn a_search_that_tried_every_grid_asks_for_no_more_budget() {
    let options = "longest --size 500 --values 1..1 --budget 0.01";
    let report = Folder::new().pass(options, "sleep 0.05; echo 1");
    assert!(report["runs"] == 1 && !report.to_string().contains("--budget."), "{report}");
}
