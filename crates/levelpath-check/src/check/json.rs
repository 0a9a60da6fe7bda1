//! The result of a check, as one JSON object.

use std::io;
use std::time::Duration;

use levelpath::Cell;
use serde::Serialize;

use super::args::MEGABYTE;
use super::notes::notes;
use super::report::{Report, error_lines};
use super::retry::Failure;
use super::visible;

/// The most characters of standard output that `got` holds.
const LONGEST_GOT: usize = 4096;

#[derive(Serialize)]
struct Object<'a> {
    verdict: &'static str,
    runs: usize,
    seed: u64,
    seconds: f64,
    memory_mb: Option<f64>,
    notes: Vec<String>,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Pass {
        size: [usize; 2],
        families: Vec<String>,
    },
    Fault {
        message: String,
        expected: i128,
        got: String,
        stderr: String,
        command: String,
        grid: Vec<Vec<i64>>,
        path: &'a [Cell],
    },
}

pub fn json(report: &Report<'_>) -> io::Result<String> {
    let failure = report.failure.as_ref();
    let (time, memory) = match failure {
        Some(failure) => (failure.trial.run.time, failure.trial.run.memory),
        None => (report.slowest().map_or(Duration::ZERO, |it| it.time), report.peak_memory()),
    };
    let object = Object {
        verdict: failure.map_or("pass", |failure| failure.fault.verdict()),
        runs: report.records.len() + failure.map_or(0, |failure| failure.runs),
        seed: report.args.seed,
        seconds: time.as_millis() as f64 / 1000.0,
        memory_mb: memory.map(|bytes| (bytes * 10).div_ceil(MEGABYTE) as f64 / 10.0),
        notes: notes(report),
        details: match failure {
            Some(failure) => fault(report, failure),
            None => Details::Pass { size: report.sides(), families: report.families() },
        },
    };
    let mut text = String::new();
    for letter in serde_json::to_string(&object)?.chars() {
        if visible::is_hidden(letter) {
            text.push_str(&format!("\\u{:04x}", letter as u32));
        } else {
            text.push(letter);
        }
    }
    Ok(text + "\n")
}

fn fault<'a>(report: &Report<'_>, failure: &'a Failure) -> Details<'a> {
    let (grid, run) = (&failure.trial.grid, &failure.trial.run);
    Details::Fault {
        message: report.headline(failure),
        expected: failure.trial.expected.value,
        got: run.answer().chars().take(LONGEST_GOT).collect(),
        stderr: error_lines(run).join("\n"),
        command: report.args.command_line(),
        grid: grid.values(report.args.values()).chunks(grid.side).map(<[_]>::to_vec).collect(),
        path: &failure.trial.expected.path,
    }
}
