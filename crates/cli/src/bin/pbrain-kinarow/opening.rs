//! The engine's part in the openings of the Gomocup protocol and of Yixin-Board.

use crate::command::{Point, SoosyrvStep};
use crate::placement::Placement;
use anyhow::{Context, Result, ensure};
use kinarow_core::{Choice, GameTree, Opening, Rules, Step, StepError};
use kinarow_engine::{Engine, Limit};

/// One request, and what answers it.
pub(crate) struct Request<'a> {
    pub(crate) engine: &'a mut Engine,
    /// Only its size counts.
    pub(crate) placement: Placement,
    pub(crate) rules: Rules,
    pub(crate) limit: Limit<'a>,
}

/// The answer in swap2.
pub(crate) enum Swap2 {
    Stones(Vec<Point>),
    TakesBlack(bool),
}

impl Request<'_> {
    /// The answer after 0, 3 or 5 stones.
    pub(crate) fn swap2(mut self, points: &[Point]) -> Result<Swap2> {
        ensure!(
            [0, 3, 5].contains(&points.len()),
            "swap2 takes 0, 3 or 5 stones, not {}",
            points.len()
        );
        let mut tree = self.tree(Opening::Swap2, points, 0)?;
        let steps = self.act(&mut tree)?;
        Ok(match steps[..] {
            [Step::Choice(choice)] => Swap2::TakesBlack(choice == Choice::Black),
            _ => Swap2::Stones(self.points(&steps)),
        })
    }

    /// The messages that answer one of Yixin-Board's steps.
    pub(crate) fn soosyrv(
        mut self,
        SoosyrvStep { number, declared, points }: SoosyrvStep,
    ) -> Result<Vec<String>> {
        let expected = [0, 3, 3, 4, 4, 4][usize::from(number) - 1];
        let (stones, offers) = points.split_at(expected.min(points.len()));
        let fits = stones.len() == expected && offers.is_empty() == (number < 6);
        ensure!(fits, "step {number} does not take {} points", points.len());
        let count = if number == 6 { 8 } else { declared.try_into().unwrap_or(u8::MAX) };
        let mut tree = self.tree(Opening::Soosyrv8, stones, count)?;
        if matches!(number, 3 | 5 | 6) {
            tree.play(Choice::Black)?;
        }
        let swaps = |steps: Vec<Step>, to: Choice| if steps == [to.into()] { "YES" } else { "NO" };
        Ok(match number {
            1 => {
                let steps = self.act(&mut tree)?;
                moves(&self.points(&steps))
            }
            2 => vec![format!("SWAP1 {}", swaps(self.act(&mut tree)?, Choice::Black))],
            3 => {
                self.limit = self.limit.divided(2);
                let (stone, count) = (self.act(&mut tree)?, self.act(&mut tree)?);
                vec![format!("MOVE4 {} {}", spaced(self.points(&stone)[0]), count[0])]
            }
            4 => vec![format!("SWAP2 {}", swaps(self.act(&mut tree)?, Choice::White))],
            5 => {
                let steps = self.act(&mut tree)?;
                let offers = self.points(&steps).into_iter().map(spaced);
                let lines = ["REFRESH".into()].into_iter().chain(offers).chain(["DONE".into()]);
                lines.map(|line| format!("MOVE5 {line}")).collect()
            }
            _ => {
                let steps = self.pick(tree, offers)?;
                vec![format!("MOVE5C {}", spaced(self.points(&steps)[0]))]
            }
        })
    }

    /// White's pick. Yixin-Board lets a person offer symmetric twins, which count once here.
    fn pick(&mut self, mut tree: GameTree, offers: &[Point]) -> Result<Vec<Step>> {
        let before_count = tree.cursor().depth() - 2;
        for &point in offers.iter().take(tree.offers_to_make()) {
            match tree.play(self.placement.cell(point)?) {
                Err(StepError::SameOffer(_)) => {}
                played => played.with_context(|| format!("at {point}"))?,
            }
        }
        let distinct = tree.offers().to_vec();
        tree.back_to(before_count);
        tree.play(Choice::Count(distinct.len() as u8))?;
        tree.play(Choice::Black)?;
        distinct.into_iter().try_for_each(|cell| tree.play(cell))?;
        self.act(&mut tree)
    }

    /// The opening after these stones. The protocols do not say who chose which colour, and the engine need
    /// not know.
    fn tree(&self, opening: Opening, points: &[Point], count: u8) -> Result<GameTree> {
        let mut tree =
            GameTree::new(self.rules.with_size(self.placement.size)).with_opening(opening)?;
        for &point in points {
            // In swap2 that is to place two more.
            tree.choices().last().map(|&choice| tree.play(choice)).transpose()?;
            tree.play(self.placement.cell(point)?).with_context(|| format!("at {point}"))?;
        }
        if tree.choices().contains(&Choice::Count(1)) {
            tree.play(Choice::Count(count))
                .ok()
                .context("the number of offers must be from 1 to 8")?;
        }
        Ok(tree)
    }

    /// Makes the engine's next steps.
    fn act(&mut self, tree: &mut GameTree) -> Result<Vec<Step>> {
        let steps = self.engine.next_steps(tree, self.limit)?;
        steps.iter().try_for_each(|&step| tree.play(step))?;
        Ok(steps)
    }

    fn points(&self, steps: &[Step]) -> Vec<Point> {
        let cell = |step: &Step| {
            if let Step::Offer(cell) = *step { Some(cell) } else { step.as_move()?.cell() }
        };
        steps.iter().filter_map(cell).map(|cell| self.placement.point(cell)).collect()
    }
}

/// The messages for the first stones of a game.
pub(crate) fn moves(points: &[Point]) -> Vec<String> {
    (1..).zip(points).map(|(number, &point)| format!("MOVE{number} {}", spaced(point))).collect()
}

fn spaced(Point { x, y }: Point) -> String {
    format!("{x} {y}")
}
