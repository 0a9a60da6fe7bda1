//! The reasons that go with an answer are true.

use levelpath::internal::{NoPath, maximin_wall, minimax_wall, trade_offs, why_no_path};

use crate::oracle;
use crate::random::for_cases;
use crate::solve::{self, Exact, Objective, options, with_grid};

#[test]
fn trade_offs_are_the_corners_round_the_winner() {
    for_cases(1000, |case, rng| {
        let (corners, each_side) = (oracle::corners(&case), rng.usize(0..4));
        let best = oracle::narrowest(&corners);
        let Ok(Some(answer)) = solve::path(&case, Objective::Range, &options(&case)) else {
            return;
        };
        let winner = corners.iter().position(|&corner| Some(corner) == best).unwrap_or(0);
        let shown =
            |at: usize| at == 0 || at == corners.len() - 1 || at.abs_diff(winner) <= each_side;
        let row = |at: usize| {
            (
                corners[at],
                corners[at].1.minus(corners[at].0),
                at == winner,
                at > 0 && !shown(at - 1),
            )
        };
        let expected: Vec<_> = (0..corners.len()).filter(|&at| shown(at)).map(row).collect();
        let found: Vec<_> = with_grid!(&case, |grid| {
            let rows =
                trade_offs(grid, &options(&case), &answer.path, each_side).unwrap().into_iter();
            rows.map(|row| {
                ((row.floor.num(), row.ceiling.num()), row.range.num(), row.best, row.gap_before)
            })
            .collect()
        });
        assert_eq!(found, expected);
    });
}

#[test]
fn no_path_avoids_the_wall() {
    for_cases(1500, |case, rng| {
        let lowest = rng.bool();
        let objective = if lowest { Objective::Minimax } else { Objective::Maximin };
        let Some(answer) = solve::path(&case, objective, &options(&case)).unwrap() else { return };
        let wall = with_grid!(&case, |grid| {
            let wall = if lowest { minimax_wall } else { maximin_wall };
            wall(grid, &options(&case), Exact::from_num(answer.value)).unwrap()
        });
        let mut values = wall.iter().map(|&cell| case.get(cell).unwrap());
        assert!(values.all(|value| if lowest {
            value >= answer.value
        } else {
            value <= answer.value
        }));
        assert_eq!(
            oracle::shortest(&case, |cell| case.get(cell).is_some() && !wall.contains(&cell)),
            None
        );
    });
}

#[test]
fn the_reason_for_no_path() {
    for_cases(500, |case, _| {
        let stops = oracle::stops(&case);
        let expected = match stops.iter().position(Vec::is_empty) {
            _ if oracle::floors(&case).is_empty() => NoPath::AllBlocked,
            Some(0) => NoPath::StartBlocked,
            Some(stop) if stop == stops.len() - 1 => NoPath::GoalBlocked,
            Some(stop) => NoPath::ViaBlocked(case.via[stop - 1]),
            None => NoPath::Cut,
        };
        assert_eq!(with_grid!(&case, |grid| why_no_path(grid, &options(&case), false)), expected);
    });
}
