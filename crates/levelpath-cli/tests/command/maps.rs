//! Maps on standard output.

use crate::support::pipe;

#[test]
fn a_map_prints_as_rows_of_numbers() {
    let grid = "[[4,3,3,2],[3,1,2,1],[3,4,4,4]]";
    for (arguments, map) in [
        ("range --from border", "0 0 0 0\n0 1 1 0\n0 0 0 0\n"),
        ("minimax --from border", "4 3 3 2\n3 2 2 1\n3 4 4 4\n"),
        ("maximin", "4 3 3 2\n3 1 2 1\n3 3 3 3\n"),
        ("longest", "1 2 1 2\n2 3 2 3\n2 1 1 1\n"),
        ("longest --falling", "3 2 3 2\n2 1 2 1\n1 2 3 2\n"),
    ] {
        assert_eq!(pipe(grid, &format!("map {arguments}")).answer(), map, "{arguments}");
    }
}

#[test]
fn blocked_and_unreachable_cells_are_nan() {
    assert_eq!(pipe("[[0.1,0.3,7,1]]", "map range --nodata 7").answer(), "0 0.2 nan nan\n");
    assert_eq!(pipe("[[1,3,7,2]]", "map range --nodata 7 --wrap cols").answer(), "0 2 nan 1\n");
}

#[test]
fn a_map_can_be_drawn() {
    assert_eq!(
        pipe("[[1,13],[7,2]]", "map range --nodata 7 --show").answer(),
        "  0   12\n  #   12\n"
    );
}

#[test]
fn a_map_that_reaches_no_cell_gives_its_reason_in_json() {
    let run = pipe("[[7,1]]", "map range --nodata 7 --json").says(1, &["blocked"]);
    assert!(run.stdout.starts_with(r#"{"objective":"range","map":null,"reason":"the start"#));
}
