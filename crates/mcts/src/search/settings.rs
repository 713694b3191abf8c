//! How a search goes about its work.

use super::error::SearchError;
use crate::rule::Rule;

/// The rule that shares out the simulations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Method {
    /// AlphaZero's. The policy target is the share of the visits.
    #[default]
    Puct,
    /// Gumbel search with sequential halving, which improves a policy even with few simulations.
    Gumbel,
}

/// The settings of a [`Search`](crate::Search). Write `..Settings::default()` for those left out, since
/// there may be more in future.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Settings {
    /// The simulations that each run adds to each game's tree, up to 2^20. The default is 64.
    pub simulations: u32,
    /// PUCT by default.
    pub method: Method,
    /// Whether there is noise at the root, and the action is drawn. By default it is the best one.
    pub explore: bool,
    /// The seed of that.
    pub seed: u64,
    /// PUCT's weight of the priors, against values from -1 to 1. The default is 2.
    pub c_puct: f32,
    /// The concentration of PUCT's Dirichlet noise. By default it is 10 over the number of moves.
    pub noise_alpha: Option<f32>,
    /// The share of that noise in the root's priors. The default is 0.25.
    pub noise_fraction: f32,
    /// PUCT draws the action by `visits ^ (1 / temperature)`. The default is 1, and 0 gives the best.
    pub temperature: f32,
    /// Once so many stones are on the board, the temperature is 0. By default it stays.
    pub temperature_stones: Option<usize>,
    /// The moves that Gumbel search draws at the root. By default they are a quarter of the
    /// simulations, and 16 at least.
    pub considered: Option<u32>,
    /// The most leaves that a game has in one call of the network. The default is 1.
    pub leaves: u32,
    /// Whether every call has `games * leaves` rows, with copies of the first to fill it.
    pub fixed_rows: bool,
    /// Whether the subtree of the position that a game has reached is kept, as by default.
    pub reuse: bool,
    /// The threads that share the games, up to 256. The default is 1. The results are the same.
    pub threads: usize,
    /// The most bytes for all trees, shared equally; the default is 2 GiB. A tree that has had its
    /// share stops growing, and the simulations go on among the nodes that it has. Beside that,
    /// each thread has room to copy one tree, or a sixteenth of them all.
    pub memory: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            simulations: 64,
            method: Method::Puct,
            explore: false,
            seed: 0,
            c_puct: 2.0,
            noise_alpha: None,
            noise_fraction: 0.25,
            temperature: 1.0,
            temperature_stones: None,
            considered: None,
            leaves: 1,
            fixed_rows: false,
            reuse: true,
            threads: 1,
            memory: 1 << 31,
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), SearchError> {
        let alpha = self.noise_alpha.unwrap_or(1.0);
        let checks = [
            ("simulations", "1 to 1048576", (1..=1 << 20).contains(&self.simulations)),
            ("c_puct", "0 to 1000", (0.0..=1e3).contains(&self.c_puct)),
            ("noise_alpha", "0.000001 to 1000", (1e-6..=1e3).contains(&alpha)),
            ("noise_fraction", "0 to 1", (0.0..=1.0).contains(&self.noise_fraction)),
            ("temperature", "0 to 1000", (0.0..=1e3).contains(&self.temperature)),
            ("considered", "1 up", self.considered != Some(0)),
            ("leaves", "1 to 65536", (1..=1 << 16).contains(&self.leaves)),
            ("threads", "1 to 256", (1..=256).contains(&self.threads)),
        ];
        let failed = checks.into_iter().find(|&(_, _, holds)| !holds);
        failed.map_or(Ok(()), |(name, range, _)| Err(SearchError::Setting { name, range }))
    }

    #[inline]
    pub(super) fn leaves(&self) -> usize {
        self.leaves.min(self.simulations) as usize
    }

    #[inline]
    pub(super) fn rule(&self) -> Rule {
        match self.method {
            Method::Puct => Rule::Puct(self.c_puct),
            Method::Gumbel => Rule::Gumbel,
        }
    }

    pub(super) fn considered(&self) -> usize {
        self.considered.unwrap_or((self.simulations / 4).max(16)) as usize
    }
}
