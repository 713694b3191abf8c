//! Reads and writes k-in-a-row games and positions.
