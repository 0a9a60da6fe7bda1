//! The words that stand for the values of options.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use levelpath::{Moves, RouteKind, Wrap};
use levelpath_io::{Decimal, Header, Labels, Layout};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The least range of a path from the start: the minimum barrier distance
    Range,
    /// The lowest highest value on a path from the start: the flood level
    Minimax,
    /// The highest lowest value on a path from the start
    Maximin,
    /// The cells on the longest rising path that starts there
    Longest,
}

type Choices<T> = &'static [(&'static str, T)];

pub const MOVES: Choices<Moves> =
    &[("4", Moves::Four), ("8", Moves::Eight), ("right-down", Moves::RightDown)];
pub const WRAPS: Choices<Wrap> =
    &[("rows", Wrap::Rows), ("cols", Wrap::Cols), ("both", Wrap::Both)];
pub const ROUTES: Choices<RouteKind> =
    &[("shortest", RouteKind::Shortest), ("tight", RouteKind::Tight)];
pub const HEADERS: Choices<Header> =
    &[("auto", Header::Auto), ("size", Header::Size), ("none", Header::None)];
pub const LAYOUTS: Choices<Layout> =
    &[("auto", Layout::Auto), ("grid", Layout::Grid), ("table", Layout::Table)];
pub const DECIMALS: Choices<Decimal> =
    &[("auto", Decimal::Auto), ("point", Decimal::Point), ("comma", Decimal::Comma)];
pub const LABELS: Choices<Labels> = &[
    ("auto", Labels::Auto),
    ("none", Labels::None),
    ("row", Labels::Row),
    ("column", Labels::Column),
    ("both", Labels::Both),
];

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |word| {
        let choice = choices.iter().find(|&&(name, _)| name == word);
        choice.map(|&(_, value)| value).ok_or("not one of the choices")
    })
}

/// The word for a value, or nothing if it has none.
pub fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == value).map_or("", |&(name, _)| name)
}
