//! Zeroed memory for the table, which the system may refuse.

use std::io;

/// The system zeroes it page by page, when it is first touched.
#[cfg(not(target_family = "wasm"))]
pub(crate) type Block = memmap2::MmapMut;

#[cfg(not(target_family = "wasm"))]
pub(crate) fn zeroed(words: usize) -> io::Result<Block> {
    let block = Block::map_anon(words * size_of::<u64>())?;
    // Probes land anywhere, so with small pages most of them would miss the TLB as well.
    #[cfg(target_os = "linux")]
    block.advise(memmap2::Advice::HugePage).ok();
    Ok(block)
}

/// WebAssembly has no pages to map, only a heap.
#[cfg(target_family = "wasm")]
pub(crate) type Block = Box<[u64]>;

#[cfg(target_family = "wasm")]
pub(crate) fn zeroed(words: usize) -> io::Result<Block> {
    zerocopy::FromZeros::new_box_zeroed_with_elems(words)
        .map_err(|_| io::ErrorKind::OutOfMemory.into())
}
