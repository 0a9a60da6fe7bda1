//! One number of any of the ten types, and how it prints.

use std::fmt;
use std::io::Write;

use serde::{Serialize, Serializer};

/// A value from a grid or a map. Integers stay integers, so all 64 bits survive.
///
/// The order is meaningful only between numbers of one variant, as those of one grid are.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Number {
    /// An integer of any width.
    Integer(i128),
    /// A float; an `f32` is widened, which is exact.
    Float(f64),
}

/// How many digits of a float are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    /// Ten significant digits, for people.
    Ten,
    /// As many as it takes to read the same float back.
    All,
}

impl Number {
    /// The nearest `f64`: for colours and positions, never for an answer.
    pub fn approximate(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// The difference, exact between integers.
    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Self::Integer(a - b),
            _ => Self::Float(self.approximate() - other.approximate()),
        }
    }

    /// The sum, exact between integers.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Self::Integer(a + b),
            _ => Self::Float(self.approximate() + other.approximate()),
        }
    }

    /// A float rounded to so many significant digits; an integer as it is.
    #[must_use]
    pub fn rounded(self, digits: usize) -> Self {
        let Self::Float(value) = self else { return self };
        let mut buffer = [0; 40];
        let mut rest = &mut buffer[..];
        let written = write!(rest, "{value:.*e}", digits.clamp(1, 17) - 1).is_ok();
        let unused = rest.len();
        let text = str::from_utf8(&buffer[..buffer.len() - unused]).ok().filter(|_| written);
        let rounded = text.and_then(|text| text.parse::<f64>().ok());
        Self::Float(rounded.filter(|rounded| rounded.is_finite()).unwrap_or(value))
    }

    /// Appends the number to a line of text.
    pub fn append_to(self, line: &mut Vec<u8>, digits: Digits) {
        let number = if digits == Digits::Ten { self.rounded(10) } else { self };
        number.with_text(|text| line.extend_from_slice(text.as_bytes()));
    }

    fn with_text<R>(self, then: impl FnOnce(&str) -> R) -> R {
        match self {
            Self::Integer(value) => match i64::try_from(value) {
                Ok(small) => then(itoa::Buffer::new().format(small)),
                Err(_) => then(itoa::Buffer::new().format(value)),
            },
            Self::Float(value) => {
                let mut buffer = ryu::Buffer::new();
                // Adding zero turns −0.0 into 0.0.
                let text = buffer.format(value + 0.0);
                then(text.strip_suffix(".0").unwrap_or(text))
            }
        }
    }
}

/// Floats get ten significant digits and no trailing zeros.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded(10).with_text(|text| f.pad(text))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Integer(value) => serializer.serialize_i128(value),
            Self::Float(value) => serializer.serialize_f64(value + 0.0),
        }
    }
}

impl From<levelpath_io::Number> for Number {
    fn from(number: levelpath_io::Number) -> Self {
        match number {
            levelpath_io::Number::Int(value) => Self::Integer(value),
            levelpath_io::Number::Float(value) => Self::Float(value),
        }
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        Self::Integer(count as i128)
    }
}

/// One of the ten number types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    /// An unsigned integer of so many bytes.
    Unsigned(usize),
    /// A signed integer of so many bytes.
    Signed(usize),
    /// A float of so many bytes.
    Float(usize),
}

impl NumberType {
    /// The size of one value.
    pub fn bytes(self) -> usize {
        let (Self::Unsigned(bytes) | Self::Signed(bytes) | Self::Float(bytes)) = self;
        bytes
    }

    /// The least and greatest values of an integer type.
    pub(crate) fn limits(self) -> Option<(i128, i128)> {
        let count = 1 << (8 * self.bytes());
        match self {
            Self::Unsigned(_) => Some((0, count - 1)),
            Self::Signed(_) => Some((-count / 2, count / 2 - 1)),
            Self::Float(_) => None,
        }
    }

    /// Whether the type holds this number exactly.
    pub(crate) fn holds(self, number: Number) -> bool {
        let nearest = match self {
            Self::Float(4) => f64::from(number.approximate() as f32),
            _ => number.approximate(),
        };
        match (number, self.limits()) {
            (Number::Integer(value), Some((low, high))) => (low..=high).contains(&value),
            (Number::Integer(value), None) => nearest as i128 == value,
            (Number::Float(value), limits) => limits.is_none() && nearest == value,
        }
    }

    /// Appends, least significant byte first, a number that the type holds.
    pub(crate) fn encode(self, number: Number, bytes: &mut Vec<u8>) {
        let bits = match (self, number) {
            (Self::Float(4), _) => (number.approximate() as f32).to_bits().into(),
            (Self::Float(_), _) | (_, Number::Float(_)) => number.approximate().to_bits(),
            (_, Number::Integer(value)) => value as u64,
        };
        // Quicker than a copy whose length is not known until it runs.
        bytes.extend_from_slice(&bits.to_le_bytes());
        bytes.truncate(bytes.len() - 8 + self.bytes());
    }
}

/// NumPy's name for the type.
impl fmt::Display for NumberType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = match self {
            Self::Unsigned(_) => "uint",
            Self::Signed(_) => "int",
            Self::Float(_) => "float",
        };
        write!(f, "{family}{}", self.bytes() * 8)
    }
}

/// A type that a grid or a map may hold.
pub trait Scalar: levelpath_io::Sample + Into<Number> {
    /// Which of the ten it is.
    const TYPE: NumberType;
}

macro_rules! scalars {
    ($family:ident as $variant:ident: $($scalar:ty),*) => {$(
        impl From<$scalar> for Number {
            fn from(value: $scalar) -> Self {
                Self::$variant(value.into())
            }
        }
        impl Scalar for $scalar {
            const TYPE: NumberType = NumberType::$family(size_of::<$scalar>());
        }
    )*};
}

scalars!(Unsigned as Integer: u8, u16, u32, u64);
scalars!(Signed as Integer: i8, i16, i32, i64);
scalars!(Float as Float: f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_ten_digits_without_trailing_zeros() {
        for (value, text) in [
            (0.3 - 0.1, "0.2"),
            (-0.0, "0"),
            (442.0, "442"),
            (f64::from(282.01_f32), "282.0100098"),
            (12_345_678_901_234.0, "12345678900000"),
            (1.5e-7, "1.5e-7"),
            (1e300, "1e300"),
            (f64::MAX, "1.7976931348623157e308"),
        ] {
            assert_eq!(Number::Float(value).to_string(), text);
        }
    }

    #[test]
    fn integers_keep_every_digit() {
        assert_eq!(Number::from(u64::MAX).to_string(), "18446744073709551615");
        let range = Number::from(i64::MAX).minus(i64::MIN.into());
        assert_eq!(range, Number::from(u64::MAX));
    }
}
