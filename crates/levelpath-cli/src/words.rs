//! The words that stand for the values of options, in the command and in Python alike.

#![allow(missing_docs, reason = "each table is named after its option")]

use levelpath::{Moves, Place, RouteKind, Wrap};
use levelpath_io::{Decimal, Header, Labels, Layout};

pub type Words<T> = &'static [(&'static str, T)];

pub const MOVES: Words<Moves> =
    &[("4", Moves::Four), ("8", Moves::Eight), ("right-down", Moves::RightDown)];
pub const WRAPS: Words<Wrap> = &[("rows", Wrap::Rows), ("cols", Wrap::Cols), ("both", Wrap::Both)];
pub const ROUTES: Words<RouteKind> =
    &[("shortest", RouteKind::Shortest), ("tight", RouteKind::Tight)];
pub const EDGES: Words<Place> = &[
    ("top", Place::Top),
    ("bottom", Place::Bottom),
    ("left", Place::Left),
    ("right", Place::Right),
    ("border", Place::Border),
    ("rim", Place::Rim),
];
pub const HEADERS: Words<Header> =
    &[("auto", Header::Auto), ("size", Header::Size), ("none", Header::None)];
pub const LAYOUTS: Words<Layout> =
    &[("auto", Layout::Auto), ("grid", Layout::Grid), ("table", Layout::Table)];
pub const DECIMALS: Words<Decimal> =
    &[("auto", Decimal::Auto), ("point", Decimal::Point), ("comma", Decimal::Comma)];
pub const LABELS: Words<Labels> = &[
    ("auto", Labels::Auto),
    ("none", Labels::None),
    ("row", Labels::Row),
    ("column", Labels::Column),
    ("both", Labels::Both),
];

/// The value that `word` stands for.
pub fn meaning_of<T: Copy>(words: Words<T>, word: &str) -> Option<T> {
    words.iter().find(|&&(name, _)| name == word).map(|&(_, meaning)| meaning)
}

/// The word for a value, or nothing if it has none.
pub fn name_of<T: PartialEq>(words: Words<T>, value: T) -> &'static str {
    words.iter().find(|(_, meaning)| *meaning == value).map_or("", |&(name, _)| name)
}
