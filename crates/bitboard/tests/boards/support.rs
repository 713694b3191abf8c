use kinarow_bitboard::Planes;
use kinarow_bitboard::{AnyBoard, Strategy};
use kinarow_core::{Arrangement, Board, Cell, Move, Player, Rules, Size, Variant};
use proptest::prelude::{Strategy as Generator, any, prop, prop_oneof};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// An empty board of every strategy that serves the rules.
pub(crate) fn boards(rules: Rules) -> Vec<AnyBoard> {
    Strategy::ALL.iter().filter_map(|&strategy| AnyBoard::new(rules, strategy).ok()).collect()
}

/// Every board at the start of a game. Half of all seeds block some cells.
pub(crate) fn starts(rules: Rules, seed: u64) -> Vec<AnyBoard> {
    let (mut rng, size, mut boards) = (fastrand::Rng::with_seed(seed), rules.size(), boards(rules));
    let count = if seed.is_multiple_of(2) { 0 } else { rng.usize(1..=size.area().div_ceil(3)) };
    let cells: Vec<_> = (0..count).filter_map(|_| size.cell(rng.usize(..size.area()))).collect();
    boards.iter_mut().for_each(|board| board.block(cells.iter().copied()).unwrap());
    boards
}

/// Every board, after these moves.
pub(crate) fn played(text: &str, moves: &str) -> Vec<AnyBoard> {
    let mut boards = boards(rules(text));
    for board in &mut boards {
        for mv in moves.split_whitespace() {
            board
                .play_move(mv.parse().unwrap())
                .unwrap_or_else(|error| panic!("{mv}: {error}\n{board}"));
        }
    }
    boards
}

/// Rows of `X`, `O`, `#` and `.`, top first, between slashes.
pub(crate) fn picture(rows: &str) -> Arrangement {
    let rows: Vec<&str> = rows.split('/').rev().collect();
    let size = Size::new(rows[0].len() as u16, rows.len() as u16).unwrap();
    let mut stones = Arrangement::new(size);
    for (cell, mark) in size.cells().zip(rows.concat().chars()) {
        if let Some(player) = Player::ALL.into_iter().find(|player| player.symbol() == mark) {
            stones.place(cell, player).unwrap();
        } else if mark == '#' {
            stones.block(cell).unwrap();
        }
    }
    stones
}

/// The winning lines as names, such as `a1 b2 c3, a3 b2 c1`.
pub(crate) fn lines(board: &impl Board) -> String {
    let names = board
        .winning_lines()
        .map(|run| run.cells().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" "));
    names.collect::<Vec<_>>().join(", ")
}

/// Small sides, and sides and cell counts at and around each word size.
fn sizes() -> impl Generator<Value = (u16, u16)> {
    let edge = || {
        prop::sample::select(vec![7u16, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129])
    };
    let areas =
        vec![(3, 5), (4, 4), (4, 8), (3, 11), (7, 9), (8, 8), (5, 13), (8, 16), (3, 43), (15, 15)];
    prop_oneof![
        4 => (1..10u16, 1..10u16),
        2 => (edge(), 1..8u16),
        2 => (1..8u16, edge()),
        1 => (edge(), edge()),
        2 => prop::sample::select(areas),
    ]
}

/// Any size, k and combination of rule words; sometimes renju, omok, or a fixed board's rules.
pub(crate) fn any_rules() -> impl Generator<Value = Rules> {
    let size = || sizes().prop_map(|(width, height)| Size::new(width, height).unwrap());
    let words = (size(), prop_oneof![5 => 1..7u16, 1 => 7..13u16], any::<[bool; 6]>(), 2..5u16)
        .prop_map(|(size, k, on, stones)| {
            let variants = [
                Variant::Exact,
                Variant::Blockable,
                Variant::Gravity,
                Variant::Misere,
                Variant::Stones(stones),
                Variant::Wrap,
            ];
            let chosen = variants.into_iter().zip(on).filter(|&(_, on)| on);
            chosen.fold(Rules::new(size, k).unwrap(), |rules, (variant, _)| {
                rules.with(variant).unwrap()
            })
        });
    prop_oneof![
        6 => words,
        3 => (size(), 1..13u16).prop_map(|(size, k)| Rules::new(size, k).unwrap()),
        1 => size().prop_map(|size| Rules::RENJU.with_size(size)),
        1 => size().prop_map(|size| Rules::OMOK.with_size(size)),
        // Rings shorter than k, of just k, and through every cell.
        1 => prop::sample::select(vec!["3x4,k=4,wrap", "4x4,wrap,exact", "3x2,k=4,wrap", "5x7,k=6,wrap,blockable", "4x1,k=4,wrap"]).prop_map(rules),
        1 => prop::sample::select(vec![Rules::TICTACTOE, Rules::CONNECT4, Rules::GOMOKU]),
    ]
}

/// A random legal move, in an ongoing game. On a large board it tends to follow on from one of the
/// mover's stones, so that runs do appear, and at the edges too.
pub(crate) fn random_move(board: &impl Board, rng: &mut fastrand::Rng) -> Move {
    if board.rules().is_renju() && rng.u8(..12) == 0 {
        return Move::Pass;
    }
    let own: Vec<Cell> = board.stones(board.to_move()).collect();
    let direction = rng.choice(kinarow_core::Direction::ALL).unwrap();
    let next = rng.choice(own).and_then(|from| {
        let sign = if rng.bool() { 1 } else { -1 };
        (1..)
            .map_while(|steps| board.rules().step(from, direction, sign * steps))
            .take(200)
            .find(|&cell| board.stone(cell).is_none())
            .filter(|&cell| !board.is_blocked(cell))
    });
    let is_legal =
        |cell: &Cell| !board.rules().has_gravity() || board.landing(cell.col) == Some(*cell);
    let follow = next.filter(is_legal).filter(|_| board.size().area() > 64 && rng.u8(..8) > 0);
    follow.unwrap_or_else(|| board.nth_legal(rng.usize(..board.legal_count())).unwrap()).into()
}

/// The moves of a random game, cut short on large boards to keep the tests quick.
pub(crate) fn random_game(rules: Rules, seed: u64) -> Vec<Move> {
    random_game_from(&Planes::try_new(rules).unwrap(), seed)
}

pub(crate) fn random_game_from(start: &impl Board, seed: u64) -> Vec<Move> {
    let (mut board, mut rng, rules) =
        (Planes::of(start).unwrap(), fastrand::Rng::with_seed(seed), start.rules());
    let mut moves = Vec::new();
    while board.outcome().is_none() && moves.len() < (200_000 / rules.size().area()).max(40) {
        moves.push(random_move(&board, &mut rng));
        board.play_move(moves[moves.len() - 1]).unwrap();
    }
    moves
}
