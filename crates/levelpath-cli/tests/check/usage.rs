//! Command lines that are refused or advised against, with their remedies.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, assert_has};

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
