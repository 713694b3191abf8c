use kinarow_core::spans::{LISTED, MAX_LENGTH, Spans};
use kinarow_core::{
    Board, Cell, Grid, LineGame, LineGameError, LinePlayError, Player, Rules, Stones, custom,
};

#[test]
fn a_box_has_the_published_number_of_lines() {
    for (sides, k, lines) in [
        (&[4, 4, 4][..], 4, 76),
        (&[3, 3, 3], 3, 49),
        (&[3, 3, 3, 3], 3, 272),
        (&[6, 7], 4, 69),
        (&[1, 15, 1, 15], 5, 572),
        (&[2, 2, 2], 2, 28),
        (&[2, 3], 1, 6),
        (&[2, 3], 4, 0),
    ] {
        assert_eq!(LineGame::new_box(sides, k).unwrap().lines().len(), lines, "{sides:?}");
    }
}

#[test]
fn a_flat_box_plays_as_the_board_does() {
    let mut rng = fastrand::Rng::with_seed(23);
    for _ in 0..300 {
        let (width, height, k, gravity) = (rng.u16(1..7), rng.u16(1..7), rng.u16(1..6), rng.bool());
        let rules: Rules =
            format!("{width}x{height},k={k}{}", if gravity { ",gravity" } else { "" })
                .parse()
                .unwrap();
        let game = LineGame::new_box(&[height.into(), width.into()], k.into()).unwrap();
        let (mut game, mut board) =
            (if gravity { game.with_gravity() } else { game }, Grid::new(rules));
        let start = game.clone();
        while let Some(cell) = rng.choice(game.legal_cells().collect::<Vec<_>>()) {
            assert_eq!(game.legal_cells().count(), board.legal_count());
            assert_eq!(
                game.play(cell).unwrap(),
                board.play(rules.size().cell(cell as usize).unwrap()).unwrap()
            );
        }
        let end = game.clone();
        while game.undo().is_some() {}
        assert_eq!(game, start);
        while game.redo().is_some() {}
        assert_eq!((game.outcome(), game), (board.outcome(), end));
    }
    custom::check(&LineGame::new_box(&[4, 4, 4], 4).unwrap().with_gravity(), 20).unwrap();
}

#[test]
fn bad_lines_and_moves_are_refused_by_name() {
    let refusal = |lines: &[&[u32]]| {
        LineGame::new(7, lines.iter().map(|line| line.to_vec())).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[&[0, 1], &[]]), "line 1 must have from 1 to 255 cells");
    assert_eq!(refusal(&[&[0, 7]]), "line 0 has the cell 7, but the cells go from 0 to 6");
    assert_eq!(refusal(&[&[0], &[2, 1, 2]]), "line 1 has the cell 2 twice");
    assert_eq!(LineGame::new(1, std::iter::repeat([0])), Err(LineGameError::TooManyLines));
    for sides in [&[][..], &[4, 0], &[256, 256], &[usize::MAX, 2]] {
        assert_eq!(LineGame::new_box(sides, 2), Err(LineGameError::CellCount));
    }
    assert_eq!(LineGame::new_box(&[2; 15], 2), Err(LineGameError::TooManyLines));
    let mut game = LineGame::new_box(&[2, 2, 2], 2).unwrap().with_gravity();
    assert_eq!(game.play(4), Err(LinePlayError::Floating(4)));
    assert_eq!(game.play(8), Err(LinePlayError::NoSuchCell { cell: 8, last: 7 }));
    assert_eq!((game.play(0), game.play(0)), (Ok(None), Err(LinePlayError::Taken(0))));
}

#[test]
fn layers_are_drawn_side_by_side() {
    let mut game = LineGame::new_box(&[2, 2, 2], 2).unwrap();
    [0, 2, 5].into_iter().for_each(|cell| _ = game.play(cell));
    assert_eq!(game.to_string(), "[X] 1     4 [X]\n O  3     6  7 ");
}

#[cfg(feature = "serde")]
#[test]
fn the_saved_form_opens() {
    let saved = include_str!("../saved/line-game-1.json");
    let game: LineGame = serde_json::from_str(saved).unwrap();
    assert_eq!((game.moves(), game.undone(), game.has_gravity()), (&[0][..], &[2][..], true));
    assert_eq!(serde_json::to_string(&game).unwrap(), saved.trim());
}

#[test]
fn the_counts_of_spans_follow_stones_that_are_placed_and_taken_back() {
    let mut rng = fastrand::Rng::with_seed(23);
    for rules in
        ["6x5,k=4", "5x5,k=5,wrap", "7x7,k=6", "3x3,k=1"].map(|text| text.parse::<Rules>().unwrap())
    {
        let mut board = Grid::new(rules);
        board.block([Cell::new(1, 2)]).unwrap();
        board.play(Cell::new(2, 2)).unwrap();
        let mut spans = Spans::of(rules, &board);
        let empty: Vec<_> =
            board.empty_cells().map(|cell| rules.size().index(cell).unwrap() as u32).collect();
        assert!(spans.through(rules.size().index(Cell::new(1, 2)).unwrap() as u32).is_empty());
        for _ in 0..300 {
            let (point, player) = (*rng.choice(&empty).unwrap(), Player::ALL[rng.usize(..2)]);
            if spans.stone(point).is_none() {
                spans.place(point, player)
            } else {
                _ = spans.undo()
            }
            let is_open = |span| {
                spans.points(span).iter().all(|&at| spans.stone(at) != Some(player.opponent()))
            };
            assert!(
                spans.all().all(|span| is_open(span) == (spans.lack(span, player) <= MAX_LENGTH))
            );
            for lack in 1..=LISTED {
                let mut listed: Vec<_> = spans.lacking(player, lack).collect();
                listed.sort_unstable();
                assert!(
                    spans
                        .all()
                        .filter(|&span| is_open(span) && spans.gaps(span).count() == lack)
                        .eq(listed)
                );
            }
        }
    }
}
