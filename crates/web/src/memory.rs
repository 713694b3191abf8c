//! Keeps the module away from the end of its memory, where Rust could only trap.

use crate::output::Result;
use kinarow_core::Rules;

/// The longest side of a board.
const MAX_SIDE: u16 = 1024;
/// The build script gives the linker the same cap.
const CAP: usize = 2 << 30;
/// More than any one call takes, within the limits on boards, files and tables.
const HEADROOM: usize = 512 << 20;

pub fn check_size(rules: Rules) -> Result<Rules> {
    let size = rules.size();
    if size.longer_side() > MAX_SIDE {
        return Err(format_args!("the board is {size}, and sides go up to {MAX_SIDE}").into());
    }
    Ok(rules)
}

/// Fails if so many objects are alive that the next call might run out.
pub fn check_room() -> Result<()> {
    let reserve = || std::hint::black_box(Vec::<u8>::new()).try_reserve(HEADROOM).is_ok();
    if grown() > CAP - HEADROOM && !reserve() {
        return Err(
            "the memory is nearly full: call free() on objects that you are done with".into()
        );
    }
    Ok(())
}

/// The most bytes that have been in use.
#[cfg(target_arch = "wasm32")]
fn grown() -> usize {
    std::arch::wasm32::memory_size(0) << 16
}

#[cfg(not(target_arch = "wasm32"))]
fn grown() -> usize {
    0
}
