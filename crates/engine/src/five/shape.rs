//! What a stone would make of one line, worked out from the rules for every possible segment.

use super::line::{REACH, Segment};
use kinarow_core::{Cell, Direction, Player, Reason, Rules, Stones, renju};

/// What a stone makes of one line through it. Each shape is defined by what one more stone can
/// make of it; the wider kinds have more cells that do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No five can ever pass through the stone.
    Dead,
    One,
    OpenOne,
    WideOne,
    /// An overline, or two fours on this one line, by black under renju.
    Foul,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    /// One more stone makes a four.
    Three,
    WideThree,
    /// One more stone makes an open four.
    OpenThree,
    WideOpenThree,
    /// One more stone wins, but a reply can prevent that.
    Four,
    /// One more stone wins, whatever the reply.
    OpenFour,
    Five,
}

use Shape::*;

impl Shape {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 16] = [
        Dead, One, OpenOne, WideOne, Foul, Two, OpenTwo, WideTwo, WidestTwo,
        Three, WideThree, OpenThree, WideOpenThree, Four, OpenFour, Five,
    ];
}

/// The shapes that one side's stone would make on a cell: four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cross(pub(super) u16);

impl Cross {
    pub(super) fn along(self, direction: Direction) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction as u16) & 15)]
    }

    pub(super) fn with(self, direction: Direction, shape: Shape) -> Self {
        let shift = 4 * direction as u16;
        Self(self.0 & !(15 << shift) | (shape as u16) << shift)
    }

    pub(super) fn shapes(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.along(direction))
    }
}

/// Five cells that are empty or hold a stone until the edge, if any, begins: 3^5 + 3^4 + ... + 1.
const HALVES: usize = 364;

/// Each side's [`Shape`] for every segment.
pub(super) struct ShapeTable {
    /// Numbers the possible halves of a segment, which keeps the table within the cache.
    ranks: [[u16; 1 << Segment::HALF_BITS]; 2],
    shapes: Vec<[Shape; 2]>,
}

impl ShapeTable {
    pub(super) fn new(rules: Rules) -> Self {
        let mut table = Self { ranks: [[0; _]; 2], shapes: vec![[Dead; 2]; HALVES * HALVES] };
        let possible = |halves: [usize; 2]| Segment::from_halves(halves).is_possible();
        let codes = 0..1 << Segment::HALF_BITS;
        let behind: Vec<_> = codes.clone().filter(|&half| possible([half, 0])).collect();
        let ahead: Vec<_> = codes.filter(|&half| possible([0, half])).collect();
        for (ranks, halves) in table.ranks.iter_mut().zip([&behind, &ahead]) {
            (0..).zip(halves).for_each(|(rank, &half)| ranks[half] = rank);
        }
        // Adding a stone raises a half's code, so going down finds each fuller segment done.
        for &behind in behind.iter().rev() {
            for &ahead in ahead.iter().rev() {
                let segment = Segment::from_halves([behind, ahead]);
                let index = table.index(segment);
                table.shapes[index] =
                    Player::ALL.map(|player| table.derive(rules, segment, player));
            }
        }
        table
    }

    /// What each side's stone would make in the centre of the segment.
    pub(super) fn get(&self, segment: Segment) -> [Shape; 2] {
        self.shapes[self.index(segment)]
    }

    fn index(&self, segment: Segment) -> usize {
        let [behind, ahead] = segment.halves();
        usize::from(self.ranks[0][behind]) * HALVES + usize::from(self.ranks[1][ahead])
    }

    fn derive(&self, rules: Rules, segment: Segment, player: Player) -> Shape {
        let run = segment.with(0, player).run(Cell::new(REACH as u16, 0), Direction::Horizontal);
        match run.and_then(|run| rules.ends_game(run)) {
            Some(Reason::Foul) => return Foul,
            Some(_) => return Five,
            None => {}
        }
        let after = |steps, stone| self.get(segment.with(steps, stone))[player];
        let is_stopped = |shape| shape < Four && shape != Foul;
        let gaps = segment.gaps(REACH);
        let making = |least| gaps.clone().filter(move |&steps| after(steps, player) >= least);
        match gaps.clone().map(|steps| after(steps, player)).max().unwrap_or(Dead) {
            Five if gaps.clone().any(|steps| is_stopped(after(steps, player.opponent()))) => Four,
            Five => {
                let is_straight = making(Five).any(|a| making(Five).any(|b| b - a == 5));
                let is_forbidden = rules.forbids(player, renju::Foul::DoubleFour);
                if is_forbidden && !is_straight { Foul } else { OpenFour }
            }
            OpenFour if making(OpenFour).count() > 1 => WideOpenThree,
            OpenFour => OpenThree,
            Four if making(Four).count() > 2 => WideThree,
            Four => Three,
            OpenThree | WideOpenThree => match making(OpenThree).count() {
                ..=2 => OpenTwo,
                3 => WideTwo,
                _ => WidestTwo,
            },
            Three | WideThree => Two,
            OpenTwo | WideTwo | WidestTwo if making(OpenTwo).count() > 4 => WideOne,
            OpenTwo | WideTwo | WidestTwo => OpenOne,
            Two => One,
            Dead | One | OpenOne | WideOne | Foul => Dead,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// X's shape at the `*` in the middle of eleven cells.
    fn shape(rules: Rules, picture: &str) -> Shape {
        let segment = (-REACH..).zip(picture.chars()).fold(
            Segment::from_halves([0, 0]),
            |segment, (steps, mark)| match mark {
                'X' => segment.with(steps, Player::First),
                'O' => segment.with(steps, Player::Second),
                _ => segment,
            },
        );
        ShapeTable::new(rules).get(segment)[Player::First]
    }

    #[test]
    fn shapes_follow_the_rules() {
        for (picture, expected) in [
            // gomoku, standard, renju, caro
            ("..XXX*XX...", [Five, Dead, Foul, Dead]),
            ("..OXX*XXO..", [Five, Five, Five, Dead]),
            ("...XX*X....", [OpenFour; 4]),
            (".O.XX*X....", [OpenFour, OpenFour, OpenFour, Four]),
            ("..X.X*X.X..", [OpenFour, OpenFour, Foul, OpenFour]),
            (".X.XX*X....", [OpenFour, Four, Four, Four]),
            ("..OXX*X....", [Four; 4]),
            ("....X*X....", [WideOpenThree; 4]),
            ("...O.*..O..", [Dead; 4]),
        ] {
            let rules = [Rules::GOMOKU, Rules::STANDARD, Rules::RENJU, Rules::CARO];
            assert_eq!(rules.map(|rules| shape(rules, picture)), expected, "{picture}");
        }
    }
}
