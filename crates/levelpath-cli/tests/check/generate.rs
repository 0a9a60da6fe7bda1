//! What `generate` prints and saves.

use std::fs;
use std::process::Command;

use crate::support::{Folder, LEVELPATH, assert_has};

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
