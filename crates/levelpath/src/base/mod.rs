//! What every solver stands on. Nothing here knows an objective.

pub mod block;
pub mod cell_set;
pub mod coding;
pub mod field;
pub mod key_grid;
pub mod memory;
pub mod radix_queue;
pub mod scale;
pub mod tiled;
pub mod tiling;
pub mod trail;
pub mod union_find;
pub mod vectors;
pub mod work;
