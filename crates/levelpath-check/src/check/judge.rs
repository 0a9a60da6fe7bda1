//! One grid, one run, one verdict.

use std::ffi::OsString;
use std::path::Path;

use super::CheckArgs;
use super::verdict::Fault;
use crate::Error;
use crate::program::{Ending, Interrupts, Program, Run};
use crate::question::Answer;
use crate::square::Square;

/// A grid, and what the program made of it.
pub struct Trial {
    pub grid: Square,
    pub expected: Answer,
    pub run: Run,
}

impl Trial {
    pub fn fault(&self) -> Option<Fault> {
        Fault::of(&self.run, self.expected.value)
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub args: &'a CheckArgs,
    pub program: Program<'a>,
    pub interrupts: &'a Interrupts,
}

impl Judge<'_> {
    /// `None` if the run was cancelled or interrupted.
    pub fn trial(
        &self,
        grid: Square,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Trial>, Error> {
        let values = self.args.values();
        let cancelled = || cancelled() || self.interrupts.arrived();
        let input = grid.input(values);
        let mut run = self.program.run(&input, &cancelled)?;
        if run.as_ref().is_some_and(|run| run.ending == Ending::OverMemory)
            && let Some(command) = thrifty_java(self.program)
        {
            run = Program { command: &command, ..self.program }.run(&input, &cancelled)?;
        }
        let Some(run) = run else { return Ok(None) };
        let expected = self.args.question().solve(&grid, values)?;
        Ok(Some(Trial { grid, expected, run }))
    }
}

/// Java lets garbage pile up in proportion to the machine's memory, which is no fault of the
/// program. Unless the user has tuned the heap, this is the command with little room for garbage.
fn thrifty_java(program: Program<'_>) -> Option<Vec<OsString>> {
    let (name, arguments) = program.command.split_first()?;
    let tunes = |argument: &OsString| {
        ["-Xm", "-XX:"].iter().any(|start| argument.to_string_lossy().starts_with(start))
    };
    let young = format!("-Xmn{}m", (program.memory_limit >> 20).div_ceil(8).clamp(2, 32));
    let start = [name.clone(), "-XX:+UseSerialGC".into(), young.into()];
    let applies = Path::new(name).file_stem()? == "java" && !arguments.iter().any(tunes);
    applies.then(|| [&start, arguments].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_java_with_an_untuned_heap_gets_a_second_run() {
        let second = |line: &str| {
            let command: Vec<_> = line.split(' ').map(OsString::from).collect();
            let (time_limit, memory_limit) = (Default::default(), 256 << 20);
            let second = thrifty_java(Program { command: &command, time_limit, memory_limit });
            second.map(|words| words.join(" ".as_ref()))
        };
        assert_eq!(
            second("/bin/java -Xss9m Main"),
            Some("/bin/java -XX:+UseSerialGC -Xmn32m -Xss9m Main".into())
        );
        assert_eq!(second("java -Xmx1g Main"), None);
        assert_eq!(second("python3 java"), None);
    }
}
