//! An opponent for k-in-a-row games: give it a position and a limit, and get a move, a score and the
//! line that it expects.
//!
//! ```
//! use kinarow_core::{Board, Grid, Rules};
//! use kinarow_engine::{Engine, Limit, Score};
//!
//! let mut board = Grid::new(Rules::GOMOKU);
//! for name in ["h8", "a1", "i8", "a2", "j8", "a15"] {
//!     board.play(name.parse()?)?;
//! }
//! let analysis = Engine::new().search(&board, Limit::new().with_nodes(10_000))?;
//! assert_eq!(analysis.score, Score::Win { plies: 3 });
//! board.play_move(analysis.best)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It plays under every rule set and size, among blocked cells, and at a
//! [`LineGame`](kinarow_core::LineGame). Five in a row (gomoku, standard, caro,
//! renju and omok) has a search of its own, and is where it is strongest. Where the solver has a chance, it
//! gets a share of the limit first, and the move is perfect if it finishes within that.

mod analysis;
mod cover;
mod custom;
mod engine;
mod five;
mod fouls;
mod level;
mod line_game;
mod opening;
mod proof;
mod ranking;
mod review;
mod rng;
mod score;
mod skill;
mod spans;
mod stage;
mod steps;
mod tactics;
mod transposition;
mod view;

pub use analysis::{Analysis, GameOver};
pub use engine::Engine;
pub use five::{Model, ModelError};
pub use kinarow_solver::Limit;
pub use level::{Level, ParseLevelError};
pub use review::{Label, Review, ReviewedMove, Stopped};
pub use score::Score;

#[cfg(feature = "unstable-tuning")]
pub use five::tuning;
