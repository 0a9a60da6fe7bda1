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
    notes: Vec<String>,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Pass {
        slowest_run_seconds: f64,
        peak_memory_mb: Option<f64>,
    },
    Fault {
        message: String,
        expected: i128,
        got: String,
        stderr: String,
        grid: Vec<Vec<i64>>,
        expected_path: &'a [Cell],
    },
}

pub fn json(report: &Report<'_>) -> io::Result<String> {
    let failure = report.failure.as_ref();
    let object = Object {
        verdict: failure.map_or("pass", |failure| failure.fault.verdict()),
        runs: report.records.len() + failure.map_or(0, |failure| failure.runs),
        notes: notes(report),
        details: match failure {
            Some(failure) => fault(report, failure),
            None => pass(report),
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

fn pass(report: &Report<'_>) -> Details<'static> {
    let slowest = report.slowest().map_or(Duration::ZERO, |record| record.time);
    let megabytes = |bytes: u64| (bytes * 10).div_ceil(MEGABYTE) as f64 / 10.0;
    Details::Pass {
        slowest_run_seconds: slowest.as_micros() as f64 / 1e6,
        peak_memory_mb: report.peak_memory().map(megabytes),
    }
}

fn fault<'a>(report: &Report<'_>, failure: &'a Failure) -> Details<'a> {
    let (grid, run) = (&failure.trial.grid, &failure.trial.run);
    Details::Fault {
        message: report.headline(failure),
        expected: failure.trial.expected.value,
        got: run.answer().chars().take(LONGEST_GOT).collect(),
        stderr: error_lines(run).join("\n"),
        grid: grid.values(report.args.values()).chunks(grid.side).map(<[_]>::to_vec).collect(),
        expected_path: &failure.trial.expected.path,
    }
}
