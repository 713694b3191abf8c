//! The network's weights as a file, and an engine's own copy of them.
//!
//! | Bytes | Hold, with the low byte first |
//! | --- | --- |
//! | 8 | `KINAROWW` |
//! | 4 | the version, which stands for the shape of the network |
//! | 4 | the number of weights |
//! | 8 | their checksum |
//! | 2 each | the weights, as multiples of `STEP` |

use super::network::Network;
use super::patterns::Patterns;
use super::weights::Weights;
use kinarow_core::{Rules, splitmix};
use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

const MAGIC: &[u8; 8] = b"KINAROWW";
const VERSION: u32 = 1;
const HEADER: usize = 24;
const COUNT: usize = size_of::<Weights>() / size_of::<f32>();
const STEP: f32 = 1.0 / 2048.0;

/// The weights of the network for five in a row. The default is the one that comes with the engine.
///
/// ```no_run
/// use kinarow_engine::{Engine, Model};
///
/// let engine = Engine::new().with_model(Model::read(std::fs::File::open("weights.bin")?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Model(Cow<'static, [u8]>);

/// A file is no [`Model`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as one does.
    #[error("this is no file of kinarow's weights")]
    Foreign,
    /// It is of this version.
    #[error("the weights have version {0}, and this kinarow reads version {VERSION}")]
    Version(u32),
    /// It ends after so many bytes.
    #[error("the weights are cut short after {0} of {length} bytes", length = HEADER + 2 * COUNT)]
    CutShort(usize),
    /// It is too long, or does not fit its checksum.
    #[error("the weights are damaged")]
    Damaged,
}

impl Model {
    /// Reads a file that the repository's `train` program wrote.
    pub fn read(file: impl Read) -> Result<Self, ModelError> {
        let (length, mut bytes) = (HEADER + 2 * COUNT, Vec::new());
        file.take(length as u64 + 1).read_to_end(&mut bytes)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or(ModelError::Foreign)?;
        match rest.first_chunk().map(|&version| u32::from_le_bytes(version)) {
            Some(version) if version != VERSION => Err(ModelError::Version(version)),
            _ if bytes.len() < length => Err(ModelError::CutShort(bytes.len())),
            _ if bytes.len() > length || bytes[..HEADER] != header(&bytes[HEADER..]) => {
                Err(ModelError::Damaged)
            }
            _ => Ok(Self(bytes.into())),
        }
    }

    /// The content of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Default for Model {
    fn default() -> Self {
        Self(include_bytes!("weights.bin").into())
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}

fn header(weights: &[u8]) -> Vec<u8> {
    let checksum = weights.iter().fold(0, |sum, &byte| splitmix(sum ^ u64::from(byte)));
    [&MAGIC[..], &VERSION.to_le_bytes(), &(COUNT as u32).to_le_bytes(), &checksum.to_le_bytes()]
        .concat()
}

impl Weights {
    /// Those of a model.
    pub fn of(model: &Model) -> Box<Self> {
        let (mut weights, (stored, _)) = (Self::zero(), model.0[HEADER..].as_chunks());
        for (weight, &bytes) in weights.as_mut_slice().iter_mut().zip(stored) {
            *weight = f32::from(i16::from_le_bytes(bytes)) * STEP;
        }
        weights
    }

    /// Rounded to 16 bits each.
    #[cfg(feature = "unstable-tuning")]
    pub fn to_model(&mut self) -> Model {
        let stored = self.as_mut_slice().iter().map(|weight| (weight / STEP).round() as i16);
        let stored: Vec<_> = stored.flat_map(i16::to_le_bytes).collect();
        Model([header(&stored), stored].concat().into())
    }
}

/// All that the search looks things up in under one rule.
pub struct Tables {
    rules: Rules,
    pub(super) patterns: Arc<Patterns>,
    pub(super) network: Network,
}

impl Tables {
    /// Those of a model.
    pub fn new(rules: Rules, model: &Model) -> Self {
        Self {
            rules,
            patterns: Patterns::of(rules),
            network: Network::new(rules, &Weights::of(model)),
        }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// An engine's model, with its tables for the rules that it played last.
#[derive(Default)]
pub(crate) struct OwnModel {
    model: Model,
    tables: Option<Box<Tables>>,
}

impl OwnModel {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, tables: None }
    }

    pub(crate) fn tables(&mut self, rules: Rules) -> &Tables {
        self.tables.take_if(|tables| tables.rules != rules);
        self.tables.get_or_insert_with(|| Box::new(Tables::new(rules, &self.model)))
    }
}
