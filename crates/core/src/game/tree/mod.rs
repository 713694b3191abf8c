//! The game tree.

mod annotate;
mod edit;
mod nodes;
mod value;

#[cfg(feature = "serde")]
pub(crate) use nodes::Annotation;
pub use nodes::Node;
pub use value::GameTree;
