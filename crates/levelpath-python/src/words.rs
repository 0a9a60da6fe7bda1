//! Arguments that are one of a few words.

use levelpath::{Moves, Place, RouteKind, Wrap};
use levelpath_io::{Decimal, Header, Labels, Layout};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

type Words<T> = &'static [(&'static str, T)];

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
pub const LABELS: Words<Labels> = &[
    ("auto", Labels::Auto),
    ("none", Labels::None),
    ("row", Labels::Row),
    ("column", Labels::Column),
    ("both", Labels::Both),
];
pub const DECIMALS: Words<Decimal> =
    &[("auto", Decimal::Auto), ("point", Decimal::Point), ("comma", Decimal::Comma)];

/// What `given` means as the argument `name`. A word that is a number may be given as one.
pub fn choose<T: Copy>(name: &str, given: &Bound<'_, PyAny>, words: Words<T>) -> PyResult<T> {
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let word = match given.cast::<PyString>() {
        Ok(word) => Some(word.to_string_lossy()),
        Err(_) if !is_number(words[0].0) => None,
        Err(_) => given.extract::<i64>().ok().map(|number| number.to_string().into()),
    };
    if let Some(&(_, meaning)) = words.iter().find(|known| Some(known.0) == word.as_deref()) {
        return Ok(meaning);
    }
    let shown = |word| if is_number(word) { word.to_owned() } else { format!("'{word}'") };
    let known: Vec<_> = words.iter().map(|known| shown(known.0)).collect();
    let message = format!("{name} is {}; give one of {}", given.repr()?, known.join(", "));
    Err(if word.is_some() { PyValueError::new_err(message) } else { PyTypeError::new_err(message) })
}
