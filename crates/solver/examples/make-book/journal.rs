//! The file of all proofs so far, from which a run goes on. A line holds `solved` or `met`, the
//! position, its two bounds and the nodes.

use kinarow_solver::book_maker::{Position, Proof};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};

pub(crate) struct Journal {
    file: File,
    /// The positions that were solved for their own sake.
    pub(crate) solved: Vec<Proof>,
    /// The costly results on the way to them.
    pub(crate) met: Vec<Proof>,
}

impl Journal {
    pub(crate) fn open(path: &str) -> Result<Self, Box<dyn Error>> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let (mut text, mut solved, mut met) = (String::new(), Vec::new(), Vec::new());
        file.read_to_string(&mut text)?;
        for (line, number) in text.lines().zip(1..) {
            match parse(line) {
                Some(("solved", proof)) => solved.push(proof),
                Some(("met", proof)) => met.push(proof),
                _ => return Err(format!("line {number} is not a proof").into()),
            }
        }
        Ok(Self { file, solved, met })
    }

    /// One write, so that a run can be stopped at any time.
    pub(crate) fn add(&mut self, solved: Proof, met: Vec<Proof>) -> io::Result<()> {
        let line = |kind, &Proof { position: Position(key), low, high, nodes }| {
            format!("{kind} {key:x} {low} {high} {nodes}\n")
        };
        let lines = met.iter().map(|proof| line("met", proof)).chain([line("solved", &solved)]);
        self.file.write_all(lines.collect::<String>().as_bytes())?;
        self.solved.push(solved);
        self.met.extend(met);
        Ok(())
    }
}

fn parse(line: &str) -> Option<(&str, Proof)> {
    let [kind, key, low, high, nodes] = *line.split(' ').collect::<Vec<_>>() else { return None };
    let position = Position(u64::from_str_radix(key, 16).ok()?);
    let (low, high, nodes) = (low.parse().ok()?, high.parse().ok()?, nodes.parse().ok()?);
    Some((kind, Proof { position, low, high, nodes }))
}
