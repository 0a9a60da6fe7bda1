//! Undoes TIFF's predictors, a row at a time.

/// Predictor 2: each sample of `size` bytes, in native order, is the difference from the one
/// `stride` samples before.
pub(super) fn add_up(row: &mut [u8], size: usize, stride: usize) {
    macro_rules! add_up {
        ($type:ty) => {
            for lane in 0..stride {
                let mut sum: $type = 0;
                let mut add = |sample: &mut _| {
                    sum = sum.wrapping_add(<$type>::from_ne_bytes(*sample));
                    *sample = sum.to_ne_bytes();
                };
                let samples = row.as_chunks_mut().0.iter_mut();
                if stride == 1 {
                    samples.for_each(&mut add);
                } else {
                    samples.skip(lane).step_by(stride).for_each(&mut add);
                }
            }
        };
    }
    match size {
        1 => add_up!(u8),
        2 => add_up!(u16),
        4 => add_up!(u32),
        _ => add_up!(u64),
    }
}

/// Predictor 3: the row holds the floats' highest bytes, then their next, and so on, as
/// differences of bytes. Leaves the floats in native order.
pub(super) fn gather_floats(row: &mut [u8], size: usize, stride: usize, planes: &mut Vec<u8>) {
    add_up(row, 1, stride);
    planes.clear();
    planes.extend_from_slice(row);
    match size {
        2 => interleave::<2>(planes, row),
        4 => interleave::<4>(planes, row),
        _ => interleave::<8>(planes, row),
    }
}

fn interleave<const SIZE: usize>(planes: &[u8], row: &mut [u8]) {
    let floats = row.as_chunks_mut::<SIZE>().0;
    let len = floats.len();
    let plane = |byte| if cfg!(target_endian = "little") { SIZE - 1 - byte } else { byte };
    let planes: [&[u8]; SIZE] = std::array::from_fn(|byte| &planes[plane(byte) * len..][..len]);
    for at in 0..len {
        floats[at] = std::array::from_fn(|byte| planes[byte][at]);
    }
}
