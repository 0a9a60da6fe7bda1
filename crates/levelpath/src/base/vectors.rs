//! The choice of vector instructions, made at run time.

/// Evaluates `$body`, with `$simd` as its token, in code compiled for the instructions of `$level`.
///
/// On x86-64 those are AVX-512, AVX2 or the SSE2 that every processor has. `fearless_simd`'s own macro
/// would add SSE4.2, a third more code for processors from before 2013.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        use fearless_simd::{Level, Simd};
        match ($level, Level::baseline().as_sse2()) {
            (Level::Avx512($simd), _) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (Level::Avx2($simd), _) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (_, Some($simd)) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (_, None) => unreachable!("x86-64 includes SSE2"),
        }
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
/// Elsewhere: NEON, WebAssembly's vectors, or plain code.
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;
