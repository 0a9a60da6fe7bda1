//! Tempting but wrong methods, grouped by kind of mistake, for selecting traps.
//!
//! They see only tiny grids of small levels, and only `range`, `minimax` and rising paths.

mod climbs;
mod labels;
mod links;
mod windows;

use crate::question::{Moves, Objective, Question};
use crate::square::Square;
use climbs::Walk;
use labels::{Keep, Order};
use links::{Edge, Links};
use windows::Choice;

/// A method's answer for a grid; `None` if it finds no path.
pub type Shortcut = Box<dyn Fn(&Square) -> Option<u64>>;

/// The versions of one kind of mistake, for grids of one side.
type Mistake = fn(Question, usize) -> Vec<Shortcut>;

fn mistakes(question: Question) -> &'static [Mistake] {
    match (question.objective, question.moves) {
        (Objective::Longest, Moves::RightDown) => &[wrong_walk, missing_move, extra_move],
        (Objective::Longest, _) => &[wrong_walk, missing_move, extra_move, few_sweeps],
        (Objective::Range, Moves::RightDown) => {
            &[one_label, wrong_window, merged_labels, few_labels, extra_move]
        }
        (Objective::Range, _) => &[
            one_label,
            wrong_window,
            merged_labels,
            few_labels,
            extra_move,
            missing_move,
            few_sweeps,
        ],
        (_, Moves::RightDown) => &[one_label, extra_move],
        _ => &[one_label, extra_move, missing_move, few_sweeps],
    }
}

/// How many kinds of mistake are known for the question.
pub fn kinds(question: Question) -> usize {
    mistakes(question).len()
}

/// The versions of the kind of mistake with this number, counted round.
pub fn versions(question: Question, side: usize, mistake: usize) -> Vec<Shortcut> {
    mistakes(question)[mistake % kinds(question)](question, side)
}

/// The right method, in the same form. On tiny grids it is cheaper than a call to the solvers.
pub fn exact(question: Question, side: usize) -> Shortcut {
    sweeping(question, Links::of(question.moves, side), usize::MAX)
}

fn sweeping(question: Question, links: Links, sweeps: usize) -> Shortcut {
    match question.objective {
        Objective::Longest => Box::new(move |grid| climbs::by_sweeps(grid, &links, sweeps)),
        Objective::Range => {
            Box::new(move |grid| windows::range(grid, &links, sweeps, Choice::Narrowest))
        }
        _ => Box::new(move |grid| windows::ceiling(grid, &links, sweeps, 0)),
    }
}

fn few_sweeps(question: Question, side: usize) -> Vec<Shortcut> {
    (1..=5).map(|sweeps| sweeping(question, Links::of(question.moves, side), sweeps)).collect()
}

fn missing_move(question: Question, side: usize) -> Vec<Shortcut> {
    let steps = question.moves.steps();
    let without = |missing| {
        let rest: Vec<_> = steps.iter().copied().filter(|step| step != missing).collect();
        sweeping(question, Links::new(&rest, side, Edge::Stops), usize::MAX)
    };
    steps.iter().map(without).collect()
}

fn extra_move(question: Question, side: usize) -> Vec<Shortcut> {
    let steps = question.moves.steps();
    let extras = Moves::Eight.steps()[steps.len()..].iter().take(4);
    let added = extras.map(|&extra| Links::new(&[steps, &[extra]].concat(), side, Edge::Stops));
    let leaky = [Edge::NegativeWraps, Edge::RowsJoin].map(|edge| Links::new(steps, side, edge));
    added.chain(leaky).map(|links| sweeping(question, links, usize::MAX)).collect()
}

fn labelling(question: Question, side: usize, rules: &[(Order, Keep)]) -> Vec<Shortcut> {
    let links = Links::of(question.moves, side);
    let both_ways = |&(order, keep): &(Order, Keep)| {
        [links.clone(), links.reordered()].map(|links| -> Shortcut {
            Box::new(move |grid| labels::search(grid, &links, question.objective, order, keep))
        })
    };
    rules.iter().flat_map(both_ways).collect()
}

fn one_label(question: Question, side: usize) -> Vec<Shortcut> {
    use {Keep::*, Order::*};
    let rules = [(Queue, First), (Stack, First), (Best, First), (Queue, Few(1)), (Best, Ties)];
    let count = if question.objective == Objective::Range { rules.len() } else { 2 };
    labelling(question, side, &rules[..count])
}

fn few_labels(question: Question, side: usize) -> Vec<Shortcut> {
    use Keep::*;
    labelling(question, side, &[Few(1), Few(2), Few(3), Extremes].map(|keep| (Order::Queue, keep)))
}

fn merged_labels(question: Question, side: usize) -> Vec<Shortcut> {
    use {Keep::*, Order::*};
    let rules = [(Best, OneAWidth), (Queue, OneAWidth), (Queue, OneAFloor), (Queue, OneACeiling)];
    labelling(question, side, &rules)
}

fn wrong_window(question: Question, side: usize) -> Vec<Shortcut> {
    use Choice::*;
    let choosing = |choice| -> Shortcut {
        let links = Links::of(question.moves, side);
        Box::new(move |grid| windows::range(grid, &links, usize::MAX, choice))
    };
    [HighestFloor, LowestCeiling, EitherEnd, Independent, FirstDip, LastDip].map(choosing).into()
}

fn wrong_walk(question: Question, side: usize) -> Vec<Shortcut> {
    use Walk::*;
    let links = Links::of(question.moves, side);
    let both_ways = |walk| {
        [links.clone(), links.reordered()]
            .map(|links| -> Shortcut { Box::new(move |grid| climbs::walk(grid, &links, walk)) })
    };
    let walks = [Breadth, Depth, Gentlest, FromLowest, ToHighest, AcrossEquals];
    walks.into_iter().flat_map(both_ways).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_exact_method_agrees_with_the_solvers() {
        let random = Random::new(1);
        for question in Question::all().filter(|question| question.upright().is_none()) {
            for seed in 0..200 {
                let side = 1 + seed as usize % 6;
                let grid = Square::from_fn(side, |r, c| random.branch(seed).at(r, c).up_to(9));
                assert_eq!(exact(question, side)(&grid), Some(question.value(&grid)), "{grid:?}");
            }
        }
    }

    #[test]
    fn one_label_a_cell_loses_the_better_placed_window() {
        let grid = Square { side: 3, levels: vec![2, 4, 9, 1, 2, 2, 9, 2, 4] };
        let links = Links::of(Moves::Four, 3);
        let answer = |keep| labels::search(&grid, &links, Objective::Range, Order::Best, keep);
        assert_eq!((answer(Keep::Few(1)), answer(Keep::Few(2))), (Some(3), Some(2)));
    }
}
