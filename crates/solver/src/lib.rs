//! Exact values of k-in-a-row positions.
