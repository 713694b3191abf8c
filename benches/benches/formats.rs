//! Games a second for each format.

fn main() {}
