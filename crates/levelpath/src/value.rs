//! The ten number types.

use std::fmt::{Debug, Display};

use crate::base::coding::Kind;

/// A type that a grid may hold: `u8` to `u64`, `i8` to `i64`, `f32` and `f64`. Sealed.
pub trait Value:
    Sealed + Copy + Default + PartialOrd + Debug + Display + Send + Sync + 'static
{
    /// The type of a range: the unsigned integer of the same size, or `f64`.
    type Width: Value;
}

pub trait Sealed: bytemuck::Pod {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    fn is_finite(&self) -> bool;
}

macro_rules! values {
    ($kind:ident: $($value:ty => $width:ty),*) => {$(
        impl Value for $value {
            type Width = $width;
        }
        impl Sealed for $value {
            const KIND: Kind = Kind::$kind;
            #[inline]
            fn is_finite(&self) -> bool {
                Self::KIND != Kind::Float || (*self as f64).is_finite()
            }
        }
    )*};
}

values!(Unsigned: u8 => u8, u16 => u16, u32 => u32, u64 => u64);
values!(Signed: i8 => u8, i16 => u16, i32 => u32, i64 => u64);
values!(Float: f32 => f64, f64 => f64);

/// The value whose bit pattern is the low end of `bits`.
pub(crate) fn from_bits<T: Value>(bits: u64) -> T {
    match size_of::<T>() {
        1 => bytemuck::cast(bits as u8),
        2 => bytemuck::cast(bits as u16),
        4 => bytemuck::cast(bits as u32),
        _ => bytemuck::cast(bits),
    }
}

/// The bit pattern of `value`.
pub(crate) fn to_bits<T: Value>(value: T) -> u64 {
    match size_of::<T>() {
        1 => bytemuck::cast::<T, u8>(value).into(),
        2 => bytemuck::cast::<T, u16>(value).into(),
        4 => bytemuck::cast::<T, u32>(value).into(),
        _ => bytemuck::cast(value),
    }
}
