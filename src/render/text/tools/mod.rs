//! What the commands beside the battles print.

pub(crate) mod export;
pub(crate) mod forge;
