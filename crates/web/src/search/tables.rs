//! Shares the memory among engines and solvers. JavaScript frees those that it has dropped only
//! between its tasks, so a loop that makes one for each game would soon take all there is.

use crate::input::{Input, optional};
use crate::memory;
use crate::output::Result;
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

pub const MAX_BYTES: usize = 256 << 20;
/// So many keep their tables. Any other starts its next search with empty ones.
const MAX_HOLDERS: usize = 4;

thread_local! {
    /// The one that searched last is at the back.
    static HOLDERS: RefCell<VecDeque<Weak<dyn Release>>> = RefCell::default();
}

/// An engine or a solver.
#[derive(Debug)]
pub struct Holder<T> {
    searcher: RefCell<T>,
    bytes: usize,
    /// Empties the tables, and sets their size.
    with_memory: fn(T, usize) -> T,
}

trait Release {
    fn release(&self);
}

impl<T: Default> Release for Holder<T> {
    fn release(&self) {
        if let Ok(mut searcher) = self.searcher.try_borrow_mut() {
            *searcher = (self.with_memory)(std::mem::take(&mut searcher), self.bytes);
        }
    }
}

impl<T: Default + 'static> Holder<T> {
    pub fn new(
        searcher: T,
        with_memory: fn(T, usize) -> T,
        bytes: Option<Input>,
        default_bytes: usize,
    ) -> Result<Rc<Self>> {
        memory::check_room()?;
        let bytes = optional(bytes, |bytes| bytes.whole(0..=MAX_BYTES as u64))?;
        let bytes = bytes.map_or(default_bytes, |bytes| bytes as usize);
        Ok(Rc::new(Self { searcher: with_memory(searcher, bytes).into(), bytes, with_memory }))
    }

    /// The searcher, once there is room for its tables.
    pub fn take_turn(self: &Rc<Self>) -> Result<RefMut<'_, T>> {
        let own = Rc::downgrade(self) as Weak<dyn Release>;
        let idlest = HOLDERS.with_borrow_mut(|holders| {
            holders.retain(|holder| holder.strong_count() > 0 && !holder.ptr_eq(&own));
            holders.push_back(own);
            (holders.len() > MAX_HOLDERS).then(|| holders.pop_front()?.upgrade())?
        });
        idlest.inspect(|holder| holder.release());
        memory::check_room()?;
        Ok(self.searcher.try_borrow_mut().map_err(|_| "it is in the middle of another search")?)
    }
}
