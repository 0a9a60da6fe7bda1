//! Whether a wrong answer is the right one to another question.
//!
//! On a shrunk grid that is often chance, so the program has to keep to it on further grids.

use std::collections::HashSet;

use super::judge::{Judge, Trial};
use super::plan::{Plan, Stage};
use crate::Error;
use crate::question::Question;
use crate::square::Square;

/// How many further grids have to tell the other question from the one that was asked.
pub const WITNESSES: usize = 4;

/// The question that the program answers, if there is one, and the runs that it took to tell.
pub fn find(
    judge: Judge<'_>,
    plan: &Plan,
    failed: &Trial,
    cancelled: &dyn Fn() -> bool,
) -> Result<(Option<Question>, usize), Error> {
    let (asked, values) = (judge.args.question(), judge.args.values());
    let answers = |questions: &[Question], grid: &Square| {
        let answer = |&question: &Question| Ok((question, question.solve(grid, values)?.value));
        questions.iter().map(answer).collect::<Result<Vec<_>, Error>>()
    };
    let agreeing = |answers: Vec<(Question, i128)>, trial: &Trial| {
        let agrees = |(_, value): &(_, i128)| trial.run.answer() == value.to_string();
        answers.into_iter().filter(agrees).map(|(question, _)| question).collect::<Vec<_>>()
    };
    let mut siblings = agreeing(answers(&asked.siblings(), &failed.grid)?, failed);
    let (mut witnesses, mut runs) = (0, 0);
    let mut seen = HashSet::from([failed.grid.fingerprint()]);
    let recipes = |stage| (0..plan.len(stage)).map(move |index| plan.recipe(stage, index));
    for recipe in recipes(Stage::Small).chain(recipes(Stage::Medium)) {
        let convinced = witnesses >= WITNESSES;
        if siblings.is_empty() || (convinced && siblings.len() == 1) || cancelled() {
            break;
        }
        let grid = recipe.grid(asked, values);
        let answers = answers(&siblings, &grid)?;
        let alike = answers.iter().all(|answer| answer.1 == answers[0].1);
        if (convinced && alike) || !seen.insert(grid.fingerprint()) {
            continue;
        }
        let Some(trial) = judge.trial(grid, cancelled)? else { break };
        runs += 1;
        witnesses += usize::from(trial.fault().is_some());
        siblings = agreeing(answers, &trial);
    }
    Ok((siblings.first().copied().filter(|_| witnesses >= WITNESSES), runs))
}
