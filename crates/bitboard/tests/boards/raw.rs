//! Whole-position and bulk judging, on both paths, against the scan.

use kinarow_bitboard::{BitPlanes, ConnectFourStones, GomokuStones, RawStones, TicTacToeStones};
use kinarow_core::{
    Arrangement, Cell, Direction, Player, Rules, Size, Stones, Verdict, judge, scan,
};
use std::collections::HashSet;

/// Stones at any density, whether or not play can reach them. Some fill the board in a pattern
/// that has no run of three, but for a few changed stones.
fn scattered(size: Size, rng: &mut fastrand::Rng) -> Arrangement {
    let (mut stones, density, patterned) = (Arrangement::new(size), rng.u8(..), rng.u8(..8) == 0);
    for cell in size.cells() {
        if patterned {
            let changed = rng.u8(..40) == 0;
            stones
                .place(
                    cell,
                    Player::ALL[usize::from((cell.col / 2 + cell.row) % 2 == u16::from(changed))],
                )
                .unwrap();
        } else if rng.u8(..) < density {
            stones.place(cell, Player::ALL[rng.usize(..2)]).unwrap();
        }
    }
    stones
}

fn agrees_with_the_scan<R: RawStones>() {
    let mut rng = fastrand::Rng::with_seed(1);
    let stones: Vec<_> = (0..5003).map(|_| scattered(R::RULES.size(), &mut rng)).collect();
    let expected: Vec<_> = stones.iter().map(|stones| scan::judge(R::RULES, stones)).collect();
    assert_eq!(expected.iter().collect::<HashSet<_>>().len(), 5, "every verdict occurs");
    let raw: Vec<R> = stones.iter().map(|stones| R::of(stones).unwrap()).collect();
    assert!(raw.iter().map(Arrangement::of).eq(stones));
    assert!(raw.iter().map(R::judge).eq(expected.iter().copied()));
    assert!(raw.iter().map(R::judge_portable).eq(expected.iter().copied()));
    // Lengths that leave a vector loop with every kind of remainder, and slices that differ.
    for count in (0..70).chain([raw.len()]) {
        let mut verdicts = vec![Verdict::Both; count + 1];
        assert_eq!(R::judge_all(&raw[..count], &mut verdicts), &expected[..count]);
        assert_eq!(R::judge_all(&raw, &mut verdicts[..count]), &expected[..count]);
    }
    assert!(R::of(&Arrangement::new(Size::new(4, 4).unwrap())).is_none());
}

#[test]
fn raw_stones_agree_with_the_scan() {
    agrees_with_the_scan::<TicTacToeStones>();
    agrees_with_the_scan::<ConnectFourStones>();
    agrees_with_the_scan::<GomokuStones>();
}

#[test]
fn bits_are_checked() {
    assert_eq!(TicTacToeStones::from_bits([1, 2]).map(TicTacToeStones::bits), Some([1, 2]));
    assert_eq!([[1, 1], [512, 0]].map(TicTacToeStones::from_bits), [None; 2]);
    assert_eq!(
        ConnectFourStones::from_bits([0, 1 << 8]).unwrap().stone(Cell::new(1, 1)),
        Some(Player::Second)
    );
    assert_eq!([[1, 1], [1 << 6, 0], [0, 1 << 49]].map(ConnectFourStones::from_bits), [None; 3]);
    assert_eq!(
        GomokuStones::from_bits([[1; 15], [2; 15]]).map(|stones| stones.bits()),
        Some([[1; 15], [2; 15]])
    );
    assert_eq!([[[1; 15]; 2], [[1 << 15; 15], [0; 15]]].map(GomokuStones::from_bits), [None; 2]);
}

/// The pruning must not lose a run, however it lies across the tiles and the blocks of tiles.
#[test]
fn planes_find_a_lone_run_wherever_it_lies() {
    let size = Size::new(19, 270).unwrap();
    let mut planes = BitPlanes::new(size);
    for (k, start) in
        [2, 3, 4, 5, 9].into_iter().flat_map(|k| size.cells().map(move |cell| (k, cell)))
    {
        let rules = Rules::new(size, k).unwrap();
        for direction in Direction::ALL {
            let cells = (0..k.into()).map_while(|steps| size.step(start, direction, steps));
            let placed =
                cells.clone().filter(|&cell| planes.place(cell, Player::Second).is_ok()).count();
            let expected = if placed == k.into() { Verdict::Second } else { Verdict::Ongoing };
            assert_eq!(judge(rules, &planes), expected, "k={k} from {start}, {direction:?}");
            assert_eq!(cells.filter_map(|cell| planes.lift(cell)).count(), placed);
        }
    }
}

#[test]
fn planes_agree_with_the_scan() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let rules =
            Rules::new(Size::new(rng.u16(1..80), rng.u16(1..80)).unwrap(), rng.u16(1..14)).unwrap();
        let stones = scattered(rules.size(), &mut rng);
        assert_eq!(
            judge(rules, &BitPlanes::of(&stones)),
            scan::judge(rules, &stones),
            "{rules}\n{stones}"
        );
    }
}

#[test]
fn every_tictactoe_picture_is_judged_in_bulk() {
    let pictures: Vec<_> = (0..1 << 18)
        .filter_map(|bits: u32| TicTacToeStones::from_bits([bits as u16 % 512, (bits >> 9) as u16]))
        .collect();
    let mut verdicts = vec![Verdict::Both; 19_683];
    assert_eq!(TicTacToeStones::judge_all(&pictures, &mut verdicts).len(), pictures.len());
    assert!(pictures.iter().map(|stones| scan::judge(Rules::TICTACTOE, stones)).eq(verdicts));
}
