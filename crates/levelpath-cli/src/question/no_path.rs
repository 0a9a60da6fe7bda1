//! Why there is no path, in the user's terms.

use levelpath::internal::NoPath;
use levelpath::{Cell, Moves};

use super::{Problem, Role};
use crate::place::{Place, explain_blocked};
use crate::solver::Objective;

impl Problem<'_> {
    /// Warns of the starts and goals that an answer could not use.
    pub fn warn_of_blocked_places(&self) {
        for &(role, written, cell) in &self.cells {
            if self.grid.value(cell).is_none() {
                self.question.input.warn(self.blocked(role, Some(written), cell));
            }
        }
    }

    pub fn why_no_path(&self) -> String {
        match self.grid.why_no_path(self.question.objective, &self.options) {
            NoPath::StartBlocked => self.all_blocked(Role::Start),
            NoPath::GoalBlocked => self.all_blocked(Role::Goal),
            NoPath::ViaBlocked(cell) => {
                let written = self.cells.iter().find(|given| given.2 == cell).map(|given| given.1);
                self.blocked(Role::Waypoint, written, cell)
            }
            NoPath::AllBlocked => "every cell is blocked; check --nodata and --mask".into(),
            NoPath::Cut => self.why_cut(),
        }
    }

    fn why_cut(&self) -> String {
        let question = self.question;
        let by_way = if question.via.is_empty() { "" } else { " by way of every waypoint" };
        if question.objective == Objective::Longest {
            format!("no strictly {} path leads from the start to the goal", question.direction())
        } else if question.args.moves == Some(Moves::RightDown) {
            format!(
                "steps right and down cannot lead from the start to the goal{by_way}; --moves 4 allows more"
            )
        } else if question.via.is_empty() {
            "the goal is walled off from the start by blocked cells".into()
        } else {
            "the goal or a waypoint is walled off from the start by blocked cells".into()
        }
    }

    fn all_blocked(&self, role: Role) -> String {
        let (flag, name) = role.flag_and_name();
        let given = self.question.places().filter(|&(of, _)| of == role).count();
        let corner =
            if role == Role::Start { (0, 0) } else { (self.raster.rows - 1, self.raster.cols - 1) };
        match (given, self.cells.iter().find(|(of, ..)| *of == role)) {
            (0, _) => {
                format!("{}; choose the {name} with {flag}", self.blocked(role, None, corner))
            }
            (1, Some(&(_, written, cell))) => self.blocked(role, Some(written), cell),
            (_, Some(&(_, written, cell))) => {
                format!("every {name} is blocked: {}", self.blocked(role, Some(written), cell))
            }
            (_, None) => format!("every {name} is blocked; choose another place with {flag}"),
        }
    }

    fn blocked(&self, role: Role, written: Option<Place>, cell: Cell) -> String {
        let georeference = self.raster.georeference.as_ref();
        let blocked = explain_blocked(cell, written, &*self.grid, georeference);
        format!("the {} {blocked}", role.flag_and_name().1)
    }
}
