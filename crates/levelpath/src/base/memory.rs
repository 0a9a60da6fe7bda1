//! Large allocations, which fail with an error and not an abort.

use bytemuck::Zeroable;

use crate::Error;

/// `len` zeros. Pages that are never touched cost nothing, so a search pays only for where it goes.
pub fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// [`Vec::push`] for a list that may grow as large as the grid.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
    list.push(item);
    Ok(())
}
