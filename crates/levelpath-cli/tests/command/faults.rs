//! Writes that fail halfway, and readers that go away.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, Run, TRAP, waves};

const WRITERS: [(&str, &str); 9] = [
    ("map range", "txt"),
    ("map range", "csv"),
    ("map range", "npy"),
    ("map range", "tif"),
    ("map range", "asc"),
    ("map range", "png"),
    ("range", "csv"),
    ("range", "json"),
    ("range --crs 32632", "geojson"),
];

/// Runs every writer over an earlier file, with room for only one block of the new one.
fn write_past_the_limit(setup: &str, check: impl Fn(Run)) {
    let header = "ncols 90\nnrows 90\nxllcorner 500000\nyllcorner 0\ncellsize 10\n";
    for (arguments, extension) in WRITERS {
        let name = format!("out.{extension}");
        let folder =
            Folder::with(&[("in.asc", &(header.to_owned() + &waves(90))), (&name, "earlier")]);
        let script = format!("{setup}; ulimit -f 1; exec \"$0\" {arguments} in.asc -o {name}");
        check(Run::of(
            Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path("")),
        ));
        assert_eq!(folder.read(&name), "earlier");
        if cfg!(target_os = "linux") {
            assert_eq!(folder.names(), ["in.asc", &name]);
        }
    }
}

/// To the writer, a limit on the size of files is a disk that fills up.
#[test]
fn a_full_disk_leaves_the_earlier_file_whole() {
    write_past_the_limit("trap '' XFSZ", |run| {
        run.fails(2, &["cannot write out.", "free some space"])
    });
}

/// Unless it is ignored, the limit's signal kills the process in the middle of a write.
#[test]
fn a_kill_during_a_write_leaves_the_earlier_file_whole() {
    write_past_the_limit("ulimit -c 0", |run| assert_eq!(run.status, None, "{run:?}"));
}

#[test]
fn an_unwritable_folder_leaves_the_earlier_file_whole() {
    let folder = Folder::with(&[("in.txt", TRAP), ("out.csv", "earlier")]);
    let mut command = Command::new(BINARY);
    if rustix::process::geteuid().is_root() {
        // Root may write anywhere, so a copy that anyone can reach is run as nobody.
        assert!(
            Command::new("cp").arg(BINARY).arg(folder.path("copy")).status().unwrap().success()
        );
        command = Command::new(folder.path("copy"));
        command.uid(65534);
    }
    let allow = |mode| fs::set_permissions(folder.path(""), Permissions::from_mode(mode)).unwrap();
    allow(0o555);
    let run =
        Run::of(command.args(["range", "in.txt", "-o", "out.csv"]).current_dir(folder.path("")));
    allow(0o755);
    run.fails(2, &["cannot write out.csv", "denied"]);
    assert_eq!(folder.read("out.csv"), "earlier");
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let folder = Folder::with(&[("in.txt", "[[1,2]]"), ("real.txt", "earlier")]);
    fs::set_permissions(folder.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.run("map range in.txt -o link.txt").answer();
    assert_eq!(folder.read("real.txt"), "0 1\n");
    assert_eq!(fs::metadata(folder.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("in.txt", &waves(300))]);
    for arguments in
        ["map range in.txt", "range in.txt --json", "range in.txt", "completions bash", "--help"]
    {
        let mut command = folder.command(arguments);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command.stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = String::new();
        child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        assert_eq!((child.wait().unwrap().code(), stderr.as_str()), (Some(0), ""), "{arguments}");
    }
}
