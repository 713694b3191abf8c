//! A game of tic-tac-toe with no `std` and no allocator. If a library needed either, this would not
//! link. The C library only starts and ends the process.

#![no_std]
#![no_main]

use core::hint::black_box;
use kinarow_bitboard::{Board, Outcome, Player, Rules, TicTacToe};

#[link(name = "c")]
unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let mut board = TicTacToe::default();
    assert!(black_box("3x3").parse::<Rules>() == Ok(board.rules()));
    for name in black_box(["a1", "a2", "b2", "a3", "c3"]) {
        assert!(name.parse().is_ok_and(|cell| board.play(cell).is_ok()));
    }
    assert!(board.outcome() == Some(Outcome::Win(Player::First)));
    0
}
