//! What a move is said to do, against trying every stone on its lines.

use crate::support::{any_rules, cell, played, random_game_from, rules, seeded, starts};
use kinarow_bitboard::AnyBoard;
use kinarow_core::{
    Arrangement, Board, Cell, Direction, Explanation, PlayError, Player, Reason, Shape, Stones,
    Winning,
};
use proptest::prelude::{any, proptest};

/// The words for the `*` among these points of row 8, with X to move. Each side's other stones are far off.
fn words(text: &str, row: &str) -> String {
    let rules = rules(text);
    let (mut stones, mut counts, mut target) = (Arrangement::new(rules.size()), [0, 0], None);
    for (col, mark) in (2..).zip(row.chars()) {
        let at = Cell::new(col, 7);
        if let Some(player) = Player::ALL.into_iter().find(|player| player.symbol() == mark) {
            stones.place(at, player).unwrap();
            counts[player] += 1;
        } else if mark == '#' {
            stones.block(at).unwrap();
        } else if mark == '*' {
            target = Some(at);
        }
    }
    let mut spare = (0..14).map(|at| Cell::new(2 * (at / 2), 14 * (at % 2)));
    let lead = if rules.stones_per_turn() == 2 { [5, 6] } else { [counts[0].max(counts[1]); 2] };
    for player in Player::ALL {
        (counts[player]..lead[player])
            .for_each(|_| stones.place(spare.next().unwrap(), player).unwrap());
    }
    let mut board = played(text, "").remove(0);
    board.load_stones(&stones, Some(Player::First)).unwrap();
    Explanation::of(&board, target.unwrap().into()).unwrap().text
}

#[test]
fn lines_get_the_names_that_players_give_them() {
    for (rules, row, expected) in [
        ("gomoku", "..XX.*..", "makes an open three"),
        ("gomoku", "O.XX*.O", ""),
        ("gomoku", "O.XX*..O", "makes an open three"),
        ("gomoku", "#.XX*.#", ""),
        ("gomoku", "XX.X*", "makes a four"),
        ("gomoku", ".XXX*.", "makes an open four"),
        ("gomoku", "#XXX*.", "makes a four"),
        ("gomoku", "X.X*X.X", "forks with two fours"),
        ("renju", "X.X*X.X", "is a foul (double-four)"),
        ("gomoku", "XXX*XX", "wins"),
        ("renju", "XXX*XX", "is a foul (overline)"),
        ("standard", "XXX*XX", ""),
        ("gomoku", "X.XXX*O", "makes a four"),
        ("standard", "X.XXX*O", ""),
        ("caro", "OXXX*.O", ""),
        ("caro", ".XXX*.O", "makes a four"),
        ("caro", "XOOOO.*", "blocks a four"),
        ("gomoku", "XOOOO.*", ""),
        ("gomoku", "OO*OO", "blocks a four"),
        ("gomoku", ".OOOO*", "blocks one end of an open four"),
        ("gomoku", "..OOO*.", "blocks an open three"),
        ("gomoku", "..OOO.*", ""),
        ("gomoku", "X.OOO.*", "blocks an open three"),
        ("gomoku", "O.O*O.O", "blocks a fork"),
        ("gomoku,misere", "XXXX*", "completes a line, and loses"),
        ("gomoku,misere", ".XXX*.", ""),
        ("15x15,k=4", ".XX*.", "makes an open line that lacks one stone"),
        ("connect6,15x15", "OXXX*..", "makes a line that lacks two stones"),
        ("connect6,15x15", "..XXX*..", "makes an open line that lacks two stones"),
        ("connect6,15x15", "...XX*...", "makes an open line that lacks three stones"),
    ] {
        assert_eq!(words(rules, row), expected, "{rules}: {row}");
    }
}

#[test]
fn forks_are_seen_across_lines_and_discs_must_land() {
    for (rules, moves, mv, expected) in [
        ("gomoku", "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1", "k8", "forks with a four and an open three"),
        ("gomoku", "h8 a1 i8 a3 j9 a5 j10", "j8", "blocks a fork"),
        (
            "tictactoe",
            "a1 b2 c3 a3",
            "c1",
            "forks with two lines that lack one stone and blocks a line that lacks one stone",
        ),
        ("connect4", "c1 c2 d1 d2", "e1", "makes an open line that lacks one stone"),
        ("connect4", "c1 c2 d1 d2 e1", "e2", ""),
        // Black's only way to an open four would be a foul.
        ("gomoku", "e8 c8 f8 a1 h9 a3 h10 a5 h11 h12 o1 a7", "g8", "makes an open three"),
        ("renju", "e8 c8 f8 a1 h9 a3 h10 a5 h11 h12 o1 a7", "g8", ""),
    ] {
        for board in played(rules, moves) {
            assert_eq!(Explanation::of(&board, cell(mv).into()).unwrap().text, expected, "{board}");
        }
    }
    let board = played("gomoku", "h8").remove(0);
    assert_eq!(Explanation::of(&board, cell("h8").into()), Err(PlayError::Taken(cell("h8"))));
}

/// One line through a stone, on which stones are tried out.
struct Trial<'a> {
    board: &'a AnyBoard,
    stones: Arrangement,
    anchor: Cell,
    direction: Direction,
    cells: Vec<Cell>,
}

impl Trial<'_> {
    fn player(&self) -> Player {
        self.board.stone(self.anchor).unwrap()
    }

    /// Whether the `test` holds after a stone of `player`'s on some cell.
    fn any(&mut self, player: Player, test: impl Fn(&mut Self, Cell) -> bool) -> bool {
        self.cells.clone().into_iter().any(|at| {
            self.stones.place(at, player).is_ok() && (test(self, at), self.stones.lift(at)).0
        })
    }

    fn wins_within(&mut self, stones: u16) -> bool {
        let rules = self.board.rules();
        let run = rules.run(&self.stones, self.anchor, self.direction).unwrap();
        rules.ends_game(run) == Some(Reason::Line)
            || stones > 0 && self.any(self.player(), |trial, _| trial.wins_within(stones - 1))
    }

    fn has_four(&mut self) -> bool {
        self.wins_within(self.board.rules().stones_per_turn())
    }

    fn shape_of_four(&mut self) -> Option<Shape> {
        let rules = self.board.rules();
        let length = rules.run(&self.stones, self.anchor, self.direction).unwrap().length();
        let is_split = rules.stones_per_turn() == 1 && length + 1 < rules.k();
        self.has_four().then(|| {
            let is_stopped = self.any(self.player().opponent(), |trial, _| !trial.has_four());
            if is_stopped || is_split { Shape::Four } else { Shape::OpenFour }
        })
    }

    fn shape(&mut self) -> Option<Shape> {
        let (board, player) = (self.board, self.player());
        let opens = |trial: &mut Self, at| {
            trial.shape_of_four() == Some(Shape::OpenFour)
                && board.rules().foul(board, player, at, u64::MAX) == Ok(None)
        };
        self.shape_of_four().or_else(|| self.any(player, opens).then_some(Shape::OpenThree))
    }
}

fn shapes(board: &AnyBoard, anchor: Cell) -> Vec<Shape> {
    let (rules, k) = (board.rules(), i32::from(board.rules().k()));
    let shape = |direction| {
        let can_float = rules.has_gravity() && direction != Direction::Vertical;
        let cells = (-k..=k).filter_map(|steps| rules.step(anchor, direction, steps));
        let cells = cells.filter(|&at| !can_float || board.landing(at.col) == Some(at)).collect();
        Trial { board, stones: Arrangement::of(board), anchor, direction, cells }.shape()
    };
    let mut shapes: Vec<_> = Direction::ALL.into_iter().filter_map(shape).collect();
    shapes.sort();
    shapes
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn threats_are_those_that_trying_every_stone_finds(rules in any_rules(), seed in any::<u64>()) {
        if rules.is_misere() || rules.stones_per_turn() > 2 || rules.k() > 6 {
            return Ok(());
        }
        let mut board = starts(rules, seed).remove(0);
        for mv in random_game_from(&board, seed).into_iter().take(30) {
            let (mover, before) = (board.to_move(), Winning::of(&board));
            let explanation = Explanation::of(&board, mv).unwrap();
            let winner = board.play_move(mv).unwrap().and_then(|outcome| outcome.winner());
            assert_eq!((explanation.wins, explanation.loses), (winner == Some(mover), winner == Some(mover.opponent())));
            let (Some(at), None) = (mv.cell(), board.outcome()) else { continue };
            let (mut found, mut expected): (Vec<_>, _) = (explanation.makes.iter().map(|threat| threat.shape).collect(), shapes(&board, at));
            // A line may have two fours.
            assert!(found.len() >= expected.len(), "{mv}: {explanation:?}\n{board}");
            for shapes in [&mut found, &mut expected] {
                shapes.dedup_by(|a, b| (*a, *b) == (Shape::Four, Shape::Four));
            }
            assert_eq!(found, expected, "{rules}, {mv}\n{board}");
            if rules.stones_per_turn() == 1 && rules.k() > 1 && before.cells(mover.opponent()).contains(&at) {
                assert!(explanation.blocks.iter().any(|threat| threat.missing == 1), "{rules}, {mv}\n{board}");
            }
        }
    }
}
