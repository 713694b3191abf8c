/// Why a [`Search`](crate::Search) failed. No game has changed, and the search can be run again.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// One of the [`Settings`](crate::Settings) is out of its range.
    #[error("{name} must be from {range}")]
    Setting {
        /// The field.
        name: &'static str,
        /// Its range, in words.
        range: &'static str,
    },
    /// The network gave a logit that is NaN or plus infinity.
    #[error("the network's logits for row {row} hold NaN or +inf")]
    Logits {
        /// The row of the call.
        row: usize,
    },
    /// The network gave a value that is NaN, or not from -1 to 1.
    #[error("the network's value for row {row} is {value}, but must be from -1 to 1")]
    Value {
        /// The row of the call.
        row: usize,
        /// The value.
        value: f32,
    },
    /// A slice for [`Run::advance`](crate::Run::advance) is too long or too short.
    #[error("expected {expected} values in {name}, but got {found}")]
    Length {
        /// The parameter.
        name: &'static str,
        /// The length that it must have.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// The setting `memory` does not even hold each game's root.
    #[error("memory must be at least {0} bytes for so many games of this size")]
    Memory(usize),
    /// The system does not give the memory for so many rows.
    #[error("there is not enough memory for {0} rows of this size")]
    TooLarge(usize),
    /// The system does not give so many threads.
    #[error("{0} threads cannot be started")]
    Threads(usize),
    /// A [`Run`](crate::Run) was finished too soon, or used after an error.
    #[error("the run has failed, or is not at its end")]
    Unfinished,
}
