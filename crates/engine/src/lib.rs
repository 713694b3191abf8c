//! An opponent for k-in-a-row games.
