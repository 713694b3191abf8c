//! The defence by blocks alone, which plain minimax is too shallow to test.

use super::pairing::Pairing;
use super::*;
use crate::limit::Limit;
use crate::meter::Meter;
use crate::table::TableMemory;
use kinarow_core::{Grid, Rules};

fn root(rules: Rules, stones: &[Point], tries_blocks: bool) -> Root<usize, 1, 2> {
    let (board, area) = (Grid::new(rules), rules.size().area());
    let side = |side: usize| stones.iter().rev().skip(1 - side).step_by(2).copied().collect();
    let outline = Outline {
        moves: (0..area).collect(),
        stones: [side(0), side(1)],
        symmetries: Vec::new(),
        empty_count: (area - stones.len()) as Score,
        any_move: (0..area).find(|&cell| !stones.contains(&(cell as Point))),
    };
    let spans = spans::on_board(rules, &board).map(|(_, points)| points);
    Root { tries_blocks: [tries_blocks; 2], ..Root::new(outline, spans) }
}

/// With k = 4 blocks alone often fail where counter-threats hold, and both share one table.
#[test]
fn trying_blocks_first_changes_no_result() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
    for rules in ["5x5,k=4", "6x4,k=4", "4x4,k=3", "6x5,k=4"] {
        let rules: Rules = rules.parse().unwrap();
        let mut tables = [(); 2].map(|()| TableMemory::none(root(rules, &[], false).entry_size()));
        tables.iter_mut().for_each(|memory| memory.grow(1 << 20, || true).unwrap());
        let mut prove = |stones: &[Point], target, tries_blocks: bool| {
            let table = tables[usize::from(tries_blocks)].table();
            let mut worker = Worker::new(table, None, Meter::start(Limit::new()), None);
            root(rules, stones, tries_blocks).prove(target, &mut worker).unwrap()
        };
        for count in (0..2 * usize::from(rules.k()) - 2).cycle().take(24) {
            let mut stones: Vec<_> = (0..rules.size().area() as Point).collect();
            rng.shuffle(&mut stones);
            stones.truncate(count);
            for target in [0, 1] {
                let found = prove(&stones, target, true);
                assert_eq!(found.is_some(), prove(&stones, target, false).is_some(), "{stones:?}");
                counts[usize::from(found.is_some())] += 1;
                if let Some(cell) = found {
                    let after = [&stones[..], &[cell as Point]].concat();
                    assert_eq!(prove(&after, 1 - target, false), None, "{rules}: {after:?}");
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

/// Whether some pairs among `cells` block all the lines, by trying every way.
fn has_pairing(lines: &[Set<1>], cells: Set<1>) -> bool {
    let Some(&line) = lines.iter().min_by_key(|&&line| (line & cells).len()) else { return true };
    (line & cells).cells().any(|a| {
        (line & cells).cells().take_while(|&b| b < a).any(|b| {
            let pair = Set::of(a) | Set::of(b);
            let rest: Vec<_> = lines.iter().copied().filter(|line| !line.includes(pair)).collect();
            has_pairing(&rest, cells - pair)
        })
    })
}

#[test]
fn the_cells_of_a_pairing_block_every_line() {
    let (mut rng, mut pairing) = (fastrand::Rng::with_seed(2), Pairing::<1, 2>::new());
    let mut found = 0;
    for _ in 0..2000 {
        let line = |_| (0..rng.usize(1..14)).map(|_| rng.usize(..14)).collect::<Set<1>>();
        let mut spans: Vec<_> = (0..8).map(line).collect();
        let lines: Vec<_> = spans.iter().map(|&span| Line::new(span, Set::EMPTY)).collect();
        if let Ok(paired) = pairing.load(&lines).unwrap().find(Some(0), Set([rng.u64(..)]), 3) {
            spans.retain(|span| !span.contains(0));
            assert!(has_pairing(&spans, paired), "{spans:?}");
            found += 1;
        }
    }
    assert!((200..1800).contains(&found), "{found}");
}
