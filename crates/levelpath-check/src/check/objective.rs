//! The objective on the command line, for users who know their problem only by its judge.

use std::ffi::OsStr;

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, ValueEnum};

use crate::question::Objective;

const TIPS: [&str; 3] = [
    "for BOJ 1981: levelpath check range -- ./a.out",
    "for Codetree: levelpath check range --moves right-down -- ./a.out",
    "for BOJ 1937: levelpath check longest -- ./a.out",
];

/// Clap's own parser, with tips under its error.
#[derive(Clone)]
pub struct ObjectiveParser;

impl TypedValueParser for ObjectiveParser {
    type Value = Objective;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        word: &OsStr,
    ) -> Result<Objective, clap::Error> {
        EnumValueParser::new().parse_ref(command, arg, word).map_err(|mut error| {
            let tips = ContextValue::StyledStrs(TIPS.map(Into::into).into());
            error.insert(ContextKind::Suggested, tips);
            error
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Objective::value_variants().iter().filter_map(Objective::to_possible_value)))
    }
}
