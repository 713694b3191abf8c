//! The option `book`.

use crate::input::Input;
use crate::output::Result;
use kinarow_solver::Book;
use std::cell::RefCell;

/// Many times the size of the book that comes with the package.
const MAX_MIB: u32 = 16;

thread_local! {
    /// The last book and its file, so that an engine for each game does not take a copy each.
    static LAST: RefCell<Option<(Vec<u8>, Book)>> = RefCell::default();
}

pub fn to_book(input: &Input) -> Result<Book> {
    let array = input.bytes().ok_or_else(|| input.must_be("a Uint8Array or an ArrayBuffer"))?;
    if array.length() > MAX_MIB << 20 {
        return Err(input.must_be(format_args!("at most {MAX_MIB} MiB")));
    }
    crate::memory::check_room()?;
    let bytes = array.to_vec();
    LAST.with_borrow_mut(|last| match last {
        Some((known, book)) if *known == bytes => Ok(book.clone()),
        _ => {
            let book = Book::from_bytes(&bytes)?;
            *last = Some((bytes, book.clone()));
            Ok(book)
        }
    })
}
