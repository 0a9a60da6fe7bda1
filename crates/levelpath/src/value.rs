//! The ten number types.

use std::fmt::{Debug, Display};

/// A type that a grid may hold: `u8` to `u64`, `i8` to `i64`, `f32` and `f64`. Sealed.
pub trait Value:
    Sealed + Copy + Default + PartialOrd + Debug + Display + Send + Sync + 'static
{
    /// The type of a range: the unsigned integer of the same size, or `f64`.
    type Width: Value;
}

pub trait Sealed {
    fn is_finite(&self) -> bool;
}

macro_rules! values {
    ($($value:ty => $width:ty),*) => {$(
        impl Value for $value {
            type Width = $width;
        }
        impl Sealed for $value {
            fn is_finite(&self) -> bool {
                (*self as f64).is_finite()
            }
        }
    )*};
}

values!(u8 => u8, u16 => u16, u32 => u32, u64 => u64, i8 => u8, i16 => u16, i32 => u32, i64 => u64, f32 => f64, f64 => f64);
